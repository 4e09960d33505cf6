"""The GM's last word on who is aware, who is distracted and what is hidden."""

from collections.abc import Collection
from typing import Annotated

from bot.core import UserError
from bot.core.text import bold, listed, signed
from bot.core.world import Character
from bot.rules.stealth import marks, view
from bot.rules.stealth.records import Hidden
from bot.rules.stealth.terms import MAX_DISTRACTION
from bot.ui import Nature, Option, Turn, action, command, options
from cogs.stealth import panels, wording

Anyone = Annotated[str, Option("A guard or character", suggest=options.characters)]


@command("stealth distraction", Nature.CHANGES, gm=True)
def distraction(
    turn: Turn, observer: Anyone, bonus: Annotated[int, Option("0 clears every distraction", 0, MAX_DISTRACTION)]
) -> None:
    """Set or clear how distracted an observer is"""
    target = turn.records.find(Character, observer)
    earlier = sorted(one.bonus for one in marks.distractions_of(turn.records, target))
    marks.set_distraction(turn.records, target, bonus)
    effect = f"is distracted: +{bonus} to everyone's next attempt" if bonus else "is no longer distracted"
    was = f" That replaces {listed(map(signed, earlier))}." if earlier and bonus else ""
    turn.reply(f"{bold(target.name)} {effect}.{was}")


@command("stealth aware", Nature.CHANGES, gm=True)
def aware(
    turn: Turn,
    observer: Anyone | None = None,
    of: Annotated[str | None, Option("Whom they have noticed", suggest=options.characters)] = None,
    noticed: Annotated[bool, Option("False makes them lose track")] = True,
) -> None:
    """See who has noticed whom, or change it"""
    if observer is not None and of is not None:
        watcher = turn.records.find(Character, observer)
        watched = turn.records.find(Character, of)
        if noticed:
            marks.notice(turn.records, watcher.id, watched.id)
        else:
            marks.lose_track(turn.records, watcher.id, watched.id)
    elif observer is not None or of is not None:
        raise UserError("To change who has noticed whom, give both observer and of. To see it all, give neither.")
    aware_page.run(turn, 0)


@action("stealth.aware", Nature.READS, gm=True)
def aware_page(turn: Turn, number: int) -> None:
    turn.refresh(panels.awareness(view.minds(turn.records, turn.viewer), number))


@action("stealth.clear", Nature.CHANGES, gm=True)
def clear(turn: Turn, everyone: bool = False) -> None:
    observers: Collection[str] = turn.chosen
    if everyone:
        observers = {character.id for character in turn.records.all(Character)}
    cleared = [mind for mind in view.minds(turn.records, turn.viewer) if mind.id in observers]
    marks.calm(turn.records, observers)
    turn.refresh(panels.awareness(view.minds(turn.records, turn.viewer), 0, wording.cleared(cleared)))


@action("stealth.ordinary", Nature.CHANGES, gm=True)
def read_of_ordinary_guards(turn: Turn, news: str) -> None:
    turn.seen.append(news)
    names = view.ordinary_guards(turn.records, turn.viewer)
    turn.reply(wording.ordinary(names) if names else "They all have numbers of their own now.")


@command("stealth hidden", Nature.READS, gm=True)
def hidden(turn: Turn) -> None:
    """See all that is hidden, allow another search, or remove something"""
    hidden_page.run(turn, 0)


@action("stealth.hidden", Nature.READS, gm=True)
def hidden_page(turn: Turn, number: int) -> None:
    turn.refresh(panels.hiding_places(view.hiding_places(turn.records, turn.viewer), number))


@action("stealth.retry", Nature.CHANGES, gm=True)
def allow_search(turn: Turn) -> None:
    place = turn.records.need(Hidden, turn.chosen[0])
    marks.allow_another_try(turn.records, place)
    _show_hidden(turn, f"Everyone may search afresh for {bold(place.what(turn.records))}.")


@action("stealth.unhide", Nature.CHANGES, gm=True)
def unhide(turn: Turn) -> None:
    place = turn.records.need(Hidden, turn.chosen[0])
    turn.records.delete(place)
    _show_hidden(turn, f"No longer hidden: {bold(place.what(turn.records))}.")


def _show_hidden(turn: Turn, lead: str) -> None:
    turn.refresh(panels.hiding_places(view.hiding_places(turn.records, turn.viewer), 0, lead))
