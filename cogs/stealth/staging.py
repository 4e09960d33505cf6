"""Sheets, and the GM's commands for setting the scene and overruling it."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.names import valid_name
from bot.core.text import bold, escape, signed
from bot.core.world import Character, Site, amended
from bot.rules.stealth import play
from bot.rules.stealth.records import (
    LIMIT,
    MAX_DISTRACTION,
    Attention,
    Aware,
    Distraction,
    Hidden,
    StealthSheet,
    Surroundings,
)
from bot.ui import Actor, Button, Item, Nature, Option, SiteName, Turn, action, command, options
from bot.ui.campaign import post_or_find_guard
from bot.ui.paging import Row, panel
from cogs.stealth import wording

Awareness = Annotated[int | None, Option("The Awareness statistic", -LIMIT, LIMIT)]
Bonus = Annotated[int | None, Option("The bonus in this ability", -LIMIT, LIMIT)]
Willpower = Annotated[int | None, Option("For making and resisting distractions", -LIMIT, LIMIT)]
Attending = Annotated[Attention | None, Option("How hard they are looking (at first, attentive)")]
Anyone = Annotated[str, Option("A guard or character", suggest=options.characters)]


@command("stealth sheet", Nature.CHANGES)
def sheet(
    turn: Turn,
    awareness: Awareness = None,
    sneak: Bonus = None,
    hide: Bonus = None,
    swipe: Bonus = None,
    locate: Bonus = None,
    willpower: Willpower = None,
    attention: Attending = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Stealth sheet"""
    numbers = {"sneak": sneak, "hide": hide, "swipe": swipe, "locate": locate, "willpower": willpower}
    _fill_in(turn, turn.acting_or_new(character), awareness, attention=attention, **numbers)


@command("stealth guard", Nature.CHANGES, gm=True)
def guard(
    turn: Turn,
    name: Annotated[str, Option("A new guard, or one to change", suggest=options.guards)],
    site: SiteName | None = None,
    awareness: Awareness = None,
    attention: Attending = None,
    locate: Bonus = None,
    willpower: Willpower = None,
    post: options.GuardPost = None,
) -> None:
    """Post a guard with their numbers, or change one"""
    posted, news = post_or_find_guard(turn, name, site, post)
    _fill_in(turn, posted, awareness, news, attention=attention, locate=locate, willpower=willpower)


def _fill_in(turn: Turn, character: Character, awareness: int | None, news: str = "", /, **changes: object) -> None:
    before = turn.records.get(StealthSheet, character.id)
    if before is None and awareness is None:
        raise UserError(f"{character.name} has no Stealth sheet yet, so give their awareness.")
    after = amended(before or StealthSheet(0, id=character.id), awareness=awareness, **changes)
    turn.records.save(after)
    site = turn.records.get(Site, character.site)
    post = f" ({escape(character.post)})" if character.post else ""
    turn.reply(
        f"### {bold(character.name)}{f' at {escape(site.name)}{post}' if site else ''}\n{wording.sheet(after)}{news}"
    )


@command("stealth surroundings", Nature.CHANGES, gm=True)
def surroundings(
    turn: Turn,
    site: SiteName,
    modifier: Annotated[int, Option("Open street 0, bare echoing hall -10, loud jungle 5", -LIMIT, LIMIT)],
) -> None:
    """Set how a site helps or hinders Sneak and Hide"""
    where = roster.site_called(turn.records, site)
    turn.records.save(Surroundings(modifier, id=where.id))
    turn.reply(f"Sneak and Hide at {bold(where.name)} are now at {signed(modifier)}.")


@command("stealth distraction", Nature.CHANGES, gm=True)
def distraction(
    turn: Turn, observer: Anyone, bonus: Annotated[int, Option("0 clears every distraction", 0, MAX_DISTRACTION)]
) -> None:
    """Set or clear how distracted an observer is"""
    target = turn.records.find(Character, observer)
    play.set_distraction(turn.records, target, bonus)
    effect = f"is distracted: +{bonus} to everyone's next attempt" if bonus else "is no longer distracted"
    turn.reply(f"{bold(target.name)} {effect}.")


@command("stealth aware", Nature.CHANGES, gm=True)
def aware(
    turn: Turn,
    observer: Anyone | None = None,
    of: Annotated[str | None, Option("Whom they have noticed", suggest=options.characters)] = None,
    noticed: Annotated[bool, Option("False makes them lose track")] = True,
) -> None:
    """See who has noticed whom, or change it"""
    if (observer is None) != (of is None):
        raise UserError("To change who has noticed whom, give both observer and of. To see it all, give neither.")
    if observer is not None and of is not None:
        watcher, watched = turn.records.find(Character, observer), turn.records.find(Character, of)
        play.set_aware(turn.records, watcher.id, watched.id, aware=noticed)
    aware_page.run(turn, 0)


@action("stealth.aware", Nature.READS, gm=True)
def aware_page(turn: Turn, number: int) -> None:
    records, rows = turn.records, []
    for observer in records.all(Character):
        numbers = records.get(StealthSheet, observer.id)
        searching = ["searching"] if numbers and numbers.attention is Attention.SEARCHING else []
        if state := wording.state_of_mind(records, observer) + searching:
            rows.append(Row(f"- {bold(observer.name)}: {' · '.join(state)}", Item(observer.name, observer.id)))
    turn.refresh(
        panel(
            "### Who has noticed whom",
            rows,
            number,
            aware_page.route,
            menus={"Clear an observer…": clear.route()},
            buttons=[Button("Clear all", clear.route(True))],
            empty="Nobody has noticed anybody.",
        )
    )


@action("stealth.clear", Nature.CHANGES, gm=True)
def clear(turn: Turn, everyone: bool = False) -> None:
    marks: list[Aware | Distraction] = [*turn.records.all(Aware), *turn.records.all(Distraction)]
    turn.records.delete(*(mark for mark in marks if everyone or mark.observer in turn.chosen))
    for numbers in turn.records.all(StealthSheet):
        if numbers.attention is Attention.SEARCHING and (everyone or numbers.id in turn.chosen):
            turn.records.save(replace(numbers, attention=Attention.ATTENTIVE))
    aware_page.run(turn, 0)


@command("stealth stash", Nature.CHANGES, gm=True)
def stash(
    turn: Turn,
    thing: Annotated[str, Option("What is hidden")],
    site: SiteName,
    total: Annotated[int, Option("What a search must beat", -LIMIT, LIMIT)],
) -> None:
    """Hide something at a site, with no roll and no word to the players"""
    where = turn.records.find(Site, site)
    play.stash(turn.records, Hidden(where.id, total, thing=valid_name(thing)))
    turn.reply(f"Hidden at {bold(where.name)}: {bold(valid_name(thing))}. A search must beat {total}.")


@command("stealth hidden", Nature.READS, gm=True)
def hidden(turn: Turn) -> None:
    """See all that is hidden, allow another search, or remove something"""
    hidden_page.run(turn, 0)


@action("stealth.hidden", Nature.READS, gm=True)
def hidden_page(turn: Turn, number: int) -> None:
    records, rows = turn.records, []
    for what in play.hidden_things(records):
        where = site.name if (site := records.get(Site, what.site)) else "no site"
        item = Item(play.what_is(records, what), what.id, where)
        rows.append(Row(f"- {escape(where)}: {wording.hidden(records, what)}", item))
    menus = {"Allow another try at…": allow_search.route(), "Remove…": unhide.route()}
    turn.refresh(panel("### Hidden", rows, number, hidden_page.route, menus=menus, empty="Nothing is hidden."))


@action("stealth.retry", Nature.CHANGES, gm=True)
def allow_search(turn: Turn) -> None:
    turn.records.save(replace(turn.records.need(Hidden, turn.chosen[0]), tried_by=(), found_by=()))
    hidden_page.run(turn, 0)


@action("stealth.unhide", Nature.CHANGES, gm=True)
def unhide(turn: Turn) -> None:
    turn.records.delete(turn.records.need(Hidden, turn.chosen[0]))
    hidden_page.run(turn, 0)
