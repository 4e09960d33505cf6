"""Opening a screen, and all that can be pressed on one."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager

from bot.core.errors import UserError
from bot.core.records import new_id
from bot.core.text import escape
from bot.ui import paging
from bot.ui.cards import Card, Tone
from bot.ui.handlers import Command, Nature, action
from bot.ui.handover import Handover
from bot.ui.screens import questions
from bot.ui.screens.questions import Question, Sort
from bot.ui.screens.screen import LEAVE_OUT, Screen
from bot.ui.turn import Turn
from data import drafts
from data.drafts import Draft
from data.store import Db

_EXPIRED = "That screen had expired, so here is a fresh one."


async def begin(turn: Turn, name: str, answers: Mapping[str, str] | None = None) -> None:
    """Open a command's screen. If the command only reads and there is nothing to ask, it is run at once."""
    screen = await _fresh(turn, _command(turn, name), answers or {})
    if _needs_no_asking(screen):
        await _send(screen)
    elif screen.is_one_form:
        turn.ask(screen.last_form())
    else:
        turn.refresh(await screen.card())


@action("screen.open", Nature.READS)
async def open_screen(turn: Turn, name: str) -> None:
    await begin(turn, name)


@action("screen.run", Nature.READS)
async def run(turn: Turn, name: str) -> None:
    """For a command that needs no option, as if it had been typed with none."""
    await _send(await _fresh(turn, _command(turn, name), {}))


@action("screen.ask", Nature.READS)
async def open_form(turn: Turn, name: str) -> None:
    """Straight to the form for what the command needs."""
    turn.ask((await _fresh(turn, _command(turn, name), {})).last_form())


@action("screen.show", Nature.READS)
async def show(turn: Turn, name: str, draft: str) -> None:
    if screen := await _screen(turn, name, draft):
        turn.refresh(await screen.card())


@action("screen.pick", Nature.READS)
async def pick(turn: Turn, name: str, draft: str, option: str) -> None:
    if (screen := await _screen(turn, name, draft)) is None:
        return
    question, page = _question(screen, option), paging.page_asked_for(turn.chosen)
    value = paging.value_picked(turn.chosen)
    if page is not None:
        turn.refresh(await screen.card(option, page))
    elif value is None and turn.chosen[0] != LEAVE_OUT:
        turn.ask(screen.form_for(question))
    elif _needs_no_asking(screen := await _amended(screen, {option: value})):
        await _send(screen)
    else:
        turn.refresh(await screen.card("" if screen.missing else option))


@action("screen.option", Nature.READS)
async def choose_option(turn: Turn, name: str, draft: str) -> None:
    if (screen := await _screen(turn, name, draft)) is None:
        return
    question = _question(screen, turn.chosen[0])
    if question.sort is Sort.SWITCH:
        flipped = screen.answer_to(question) != questions.YES
        screen = await _amended(
            screen, {question.name: None if flipped == question.default else questions.spell(flipped)}
        )
        turn.refresh(await screen.card())
    elif await screen.items_for(question):
        turn.refresh(await screen.card(question.name))
    else:
        turn.ask(screen.form_for(question))


@action("screen.form", Nature.READS)
async def ask_about(turn: Turn, name: str, draft: str, option: str) -> None:
    if screen := await _screen(turn, name, draft):
        turn.ask(screen.form_for(_question(screen, option)))


@action("screen.fill", Nature.READS)
async def fill(turn: Turn, name: str, draft: str, sends: bool, sent: int) -> None:
    """What was typed is kept even if the rest of the screen has expired."""
    command = _command(turn, name)
    stored = await drafts.get(turn.db, turn.caller.user, draft)
    screen = Screen(turn, command, stored) if stored else await _fresh(turn, command, {})
    answers, picked = {}, {}
    for key, answer in turn.fields.items():
        if _question(screen, key).sort is not Sort.PICKED:
            answers[key] = answer.strip() or None
        elif answer in turn.picked:
            picked[key] = turn.picked[answer]
    screen = await _amended(screen, answers)
    if sends and stored:
        await _send(screen, sent, picked)
    else:
        turn.refresh(await screen.card(lead="" if stored else _EXPIRED))


@action("screen.send", Nature.READS)
async def send(turn: Turn, name: str, draft: str, sent: int) -> None:
    screen = await _screen(turn, name, draft)
    if screen and screen.missing:
        turn.ask(screen.last_form())
    elif screen:
        await _send(screen, sent)


@action("screen.odds", Nature.READS)
async def odds(turn: Turn, name: str, draft: str) -> None:
    if screen := await _screen(turn, name, draft):
        if screen.command.odds_option is None:
            raise UserError("That has no odds to give.")
        arguments = screen.arguments({}) | {screen.command.odds_option: True}
        turn.handover = Handover(screen.command, arguments, await screen.card(), screen.receipt(), keeps_screen=True)


async def _send(screen: Screen, sent: int = 0, picked: Mapping[str, object] | None = None) -> None:
    turn = screen.turn
    try:
        arguments = screen.arguments(picked or {})
    except UserError as error:
        turn.refresh(await screen.card())
        turn.reply(Card(escape(str(error)), tone=Tone.REFUSAL))
        return
    if screen.command.nature is not Nature.READS:
        async with _writing(turn) as db:
            if not await drafts.claim(db, turn.caller.user, screen.draft.id, sent):
                turn.refresh(await screen.card(lead="That press has been sent already."))
                return
        screen = Screen(turn, screen.command, screen.draft._replace(sent=sent + 1))
    turn.handover = Handover(screen.command, arguments, await screen.card(), screen.receipt())


def _needs_no_asking(screen: Screen) -> bool:
    return screen.command.nature is Nature.READS and screen.questions.keys() <= screen.draft.answers.keys()


def _command(turn: Turn, name: str) -> Command[...]:
    if name not in turn.commands:
        raise UserError("This Footpad no longer has that command.")
    command = turn.commands[name]
    if command.gm:
        turn.require_gm()
    return command


def _question(screen: Screen, name: str) -> Question:
    if name not in screen.questions:
        raise UserError("That option is no longer there. Please open the screen again.")
    return screen.questions[name]


async def _screen(turn: Turn, name: str, draft: str) -> Screen | None:
    """None if it has expired, in which case the caller has been given a fresh one."""
    command = _command(turn, name)
    if stored := await drafts.get(turn.db, turn.caller.user, draft):
        return Screen(turn, command, stored)
    turn.refresh(await (await _fresh(turn, command, {})).card(lead=_EXPIRED))
    return None


async def _fresh(turn: Turn, command: Command[...], answers: Mapping[str, str]) -> Screen:
    draft = Draft(new_id(), command.name, answers)
    async with _writing(turn) as db:
        await drafts.add(db, turn.caller.user, turn.campaign.id, turn.entry.at, draft)
    return Screen(turn, command, draft)


async def _amended(screen: Screen, answers: Mapping[str, str | None]) -> Screen:
    async with _writing(screen.turn) as db:
        draft = await drafts.amend(db, screen.turn.caller.user, screen.draft.id, answers)
    if draft is None:
        raise UserError("That screen has expired. Please open it again.")
    return Screen(screen.turn, screen.command, draft)


def _writing(turn: Turn) -> AbstractAsyncContextManager[Db]:
    """A draft is no part of the campaign, so it has a short transaction of its own, with no records loaded in it."""
    return turn.db.store.transaction()
