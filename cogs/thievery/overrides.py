"""The GM's part in play: setting DCs, springing and vetoing traps, allowing other tries, and granting things."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError
from bot.core.text import bold, listed
from bot.core.views import Roller
from bot.core.world import Character, Site, name_of, sheet_of
from bot.rules.thievery import notices, papers, rolling, searches, sheets, tasks, traps
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import MAX_SUPPLIES, Thief
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import COINS, MAX_DC, TOP_TIER, PaperRuling, Tidings, TrapTier
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.view import odds, things
from bot.rules.thievery.view.things import RequestView
from bot.ui import Audience, Button, Card, Nature, Option, ReadyRoll, Style, Turn, Visibility, action, command
from bot.ui.campaign import start_next_day
from bot.ui.options import characters
from cogs.thievery import panels
from cogs.thievery.actions.papers import list_papers
from cogs.thievery.actions.tasks import perform
from cogs.thievery.actions.telling import forecast, is_preparation, tell
from cogs.thievery.actions.traps import list_traps
from cogs.thievery.options import TrapName, find_trap, on_button, trap_on_button
from cogs.thievery.sheet import EDITOR
from cogs.thievery.wording import pages


@action("thievery.asked", Nature.READS, gm=True)
def consider(turn: Turn, task: str) -> None:
    turn.reply(panels.dc_choice(_request(turn, task)))


@action("thievery.exact", Nature.READS, gm=True)
def ask_exact_dc(turn: Turn, task: str) -> None:
    turn.ask(panels.dc_form(_request(turn, task)))


@action("thievery.dc", Nature.CHANGES, gm=True)
async def supply_dc(turn: Turn, task: str) -> None:
    dc = _dc_given(turn)
    asked = _waiting(turn, task)
    rolled = tasks.with_luck_that_is_left(turn.records, asked)
    if rolled.luck == asked.luck:
        turn.refresh(f"Rolled at DC {dc}.")
    else:
        turn.refresh(f"Rolled at DC {dc}, without luck, since they have none left.")
    await _answer_for(turn, asked)
    perform(turn, rolled, dc, announced=False)


@action("thievery.refuse", Nature.CHANGES, gm=True)
async def refuse(turn: Turn, task: str) -> None:
    asked = _waiting(turn, task)
    turn.records.delete(asked)
    turn.refresh("No roll, and no luck is spent.")
    gms_entry = turn.entry
    await _answer_for(turn, asked)
    asking = turn.entry
    if not is_preparation(turn):
        # The table was told who asked for a secret roll, but not for which character.
        name = name_of(turn.records, asked.character) if turn.visibility is Visibility.PUBLIC else asking.user_name
        turn.post(Card(f"{turn.who} calls for no roll from {bold(name)}.", pings=[asking.user]), asking.channel)
    turn.entry = gms_entry


async def _answer_for(turn: Turn, task: Task) -> None:
    """Make this turn the asker's. After an import, which brings no journal, that is the character's player."""
    character = on_button(turn, Character, task.character)
    if task.trap and task.trap.site:
        on_button(turn, Site, task.trap.site)
    turn.visibility = Visibility(task.audience)
    if await turn.earlier(int(task.asked)):
        await turn.on_behalf_of(int(task.asked))
        return
    if character.owner and not task.by_gm:
        turn.entry = replace(turn.entry, user=character.owner, user_name=character.name)
    home = turn.campaign.channel
    if home and home != turn.caller.channel:
        turn.entry = replace(turn.entry, channel=home, room=home)


def _dc_given(turn: Turn) -> int:
    """From the menu, or else from the form."""
    typed = turn.chosen[0] if turn.chosen else turn.fields["dc"].strip()
    if not typed.isdecimal() or int(typed) > MAX_DC:
        raise UserError(f"A DC is a whole number from 0 to {MAX_DC}.")
    return int(typed)


def _request(turn: Turn, task_id: str) -> RequestView:
    for request in things.requests(turn.records, turn.viewer):
        if request.id == task_id:
            return request
    raise UserError("That trial has been dealt with already.")


def _waiting(turn: Turn, task_id: str) -> Task:
    return turn.records.need(Task, _request(turn, task_id).id)


@command("thievery trap spring", Nature.CHANGES, gm=True, odds=True)
def spring(
    turn: Turn,
    trap: TrapName,
    victim: Annotated[str | None, Option("Who walks into it", suggest=characters)] = None,
    tier: Annotated[int | None, Option("With no sheet: resisting tier", 1, TOP_TIER)] = None,
    luck: Annotated[bool, Option("The victim spends luck")] = False,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Spring a trap on somebody"""
    caught = _victim(turn, victim, tier, luck=luck)
    found = find_trap(turn, trap)
    who = caught.character

    def roll() -> None:
        turn.require_not_blind()
        if who and found.would_avoid(who):
            knows = "set" if who.id == found.setter else "knows of"
            anyway = Button("Spring it anyway", spring_anyway.route(found.id, who.id, luck, visibility), Style.DANGER)
            warning = f"{bold(who.name)} {knows} {bold(found.design.name)}, and could avoid it. It is still set."
            turn.reply(Card(warning, [anyway]))
        else:
            _spring(turn, found, caught)

    return ReadyRoll(odds=lambda: forecast(turn, odds.resisting(found, caught, turn.viewer), [who]), roll=roll)


@action("thievery.spring", Nature.CHANGES, gm=True)
def spring_anyway(turn: Turn, trap: str, victim: str, luck: bool, visibility: Visibility) -> None:
    found = trap_on_button(turn, trap)
    character = on_button(turn, Character, victim)
    _spring(turn, found, rolling.ready(turn.records, character, Roller(character.name), luck=luck))


def _spring(turn: Turn, trap: Trap, victim: Doer) -> None:
    turn.keep_gms_numbers_unseen()
    tell(turn, traps.spring(turn.records, trap, victim, turn.dice), [victim.character])


def _victim(turn: Turn, name: str | None, tier: int | None, *, luck: bool) -> Doer:
    if name is not None and tier is None:
        character = turn.records.find(Character, name)
        return rolling.ready(turn.records, character, Roller(character.name), luck=luck)
    if tier is not None and name is None:
        return Doer(sheets.passing_victim(tier), lucky=luck)
    raise UserError("Give a victim, or the resisting tier of one who has no sheet.")


@action("thievery.laid", Nature.CHANGES, gm=True)
def review(turn: Turn, trap: str) -> None:
    """Open a new trap from the inbox, which it then leaves."""
    turn.seen.append(trap)
    list_traps.run(turn)


@action("thievery.veto", Nature.CHANGES, gm=True)
def veto(turn: Turn) -> None:
    trap = turn.records.need(Trap, turn.chosen[0])
    told = traps.veto(turn.records, trap)
    list_traps.run(turn)
    done = f"{bold(trap.design.name)} is removed."
    if trap.setter:
        done += f" {bold(name_of(turn.records, trap.setter))} has the supplies back."
    if trap.public and not turn.records.is_hidden(trap):
        turn.post(f"{turn.who} removes the trap {bold(trap.design.name)}.")
    _send_word(turn, done, told)


def _send_word(turn: Turn, done: str, told: Sequence[Character]) -> None:
    """What the ruling was about may be a secret, so the channel hears only that there is something to read."""
    if told:
        done += f" Word of it is in the inbox of {listed(bold(character.name) for character in told)}."
    turn.reply(done)
    if players := turn.players_of(told):
        turn.notify("There is word from the GM.", players)


@action("thievery.notice", Nature.CHANGES)
def read_notice(turn: Turn, notice: str) -> None:
    for seen in things.news(turn.records, turn.viewer):
        if seen.id == notice:
            turn.seen.append(notice)
            turn.reply(f"{pages.notice(seen)}.")
            return
    raise UserError("That is no longer there.")


@action("thievery.reminder", Nature.CHANGES, gm=True)
def read_reminder(turn: Turn, character: str) -> None:
    for seen in things.reminders(turn.records, turn.viewer):
        if seen.id == character:
            turn.seen.append(seen.news)
            turn.reply(pages.ordinary_numbers([seen.name]))
            return
    raise UserError("That has been dealt with already.")


@action("thievery.look", Nature.CHANGES, gm=True)
def allow_another_look(turn: Turn) -> None:
    searches.allow_another_look(turn.records, turn.records.need(Trap, turn.chosen[0]))
    list_traps.run(turn)


@action("thievery.paper", Nature.CHANGES, gm=True)
def rule_on_paper(turn: Turn, ruling: PaperRuling) -> None:
    for paper in papers.every(turn.records):
        if paper.id in turn.chosen:
            told = papers.rule_on(turn.records, paper, ruling)
            if told:
                _send_word(turn, "Done.", told)
            elif ruling is PaperRuling.PUBLISH and turn.records.is_hidden(paper):
                turn.reply(f"The players will find {bold(paper.name)} once its site is revealed.")
    turn.page_after = list_papers.run


@command("thievery dawn", Nature.CHANGES, gm=True)
def dawn(turn: Turn) -> None:
    """Start the next day, and bring luck back"""
    start_next_day(turn)


@command("thievery grant", Nature.CHANGES, gm=True)
def grant(
    turn: Turn,
    character: Annotated[str, Option("Who gets it", suggest=characters)],
    gs: Annotated[int, Option("Gold; below 0 takes it", -99_999, 99_999)] = 0,
    sp: Annotated[int, Option("Pennies; below 0 takes them", -99_999, 99_999)] = 0,
    supplies: Annotated[TrapTier | None, Option("Trap supplies of this tier")] = None,
    sets: Annotated[int, Option("How many sets of supplies", -MAX_SUPPLIES, MAX_SUPPLIES)] = 1,
) -> None:
    """Give or take coin and trap supplies"""
    if not gs and not sp and supplies is None:
        raise UserError("Give some coin or supplies.")
    if supplies is None and sets != 1:
        raise UserError("sets is a number of trap supplies, so give their tier too, or leave it out.")
    owner = turn.acting(character)
    pennies = gs * COINS["gs"] + sp
    thief = sheets.paid(sheet_of(turn.records, Thief, owner), pennies)
    if supplies is not None:
        thief = sheets.supplied(thief, int(supplies), sets)
    what = pages.granted(pennies, None if supplies is None else int(supplies), sets)
    if what and owner.owner not in (None, turn.caller.user):
        # A ping would hint to the table that somebody can now set a trap.
        notices.send(turn.records, [owner.id], Tidings.GRANTED, what)
        EDITOR.save(turn, owner, thief, "\n-# Word of it is in their `/inbox`. Nothing was posted.")
    else:
        EDITOR.save(turn, owner, thief)
