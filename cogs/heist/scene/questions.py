"""Telling a step in the scene, and the questions that it leaves open: their controls, answers and waits."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import Promise, Report
from bot.core.records import Records
from bot.core.text import bold
from bot.core.views import TABLE
from bot.core.world import Character, Viewer
from bot.rules.heist.game import Invokable
from bot.rules.heist.scene import asking, compels, endings, harm, rolls
from bot.rules.heist.scene.records import Compel, Open, OpenHit, OpenRoll, asked_of, open_question, open_questions
from bot.rules.heist.scene.stage import Stage
from bot.rules.heist.terms import Happened
from bot.rules.heist.view.scene import ChoiceView, CompelAsked, HitAsked, RollAsked, WayView, see_question
from bot.ui import Button, Card, Item, Menu, Nature, Turn, action
from bot.ui.cards import MAX_ITEMS, Style, Tone
from bot.ui.features import Wait, Waiting
from bot.ui.games import narration
from bot.ui.games.driver import NO_CHANGE
from cogs.heist.wording import offers, scene
from data import waits as timers

_THE_ROLL = "roll"
_SETTLED = "That has been settled already."
_MOVED_ON = "That has changed since, so nothing was done."

Controls = list[Button | Menu]


def stage_of(turn: Turn) -> Stage:
    return Stage(turn.records, turn.dice)


async def tell(turn: Turn, stage: Stage, key: str, *, by: str = "", answers_a_roll: bool = False) -> None:
    """Journal a step in a roll, a hit or a compel, and post it with whatever is asked next."""
    question = open_question(turn.records, key)
    leaves_open = _THE_ROLL if isinstance(question, OpenRoll) else None
    report = Report(stage.step(by), continues=_THE_ROLL if answers_a_roll else None, leaves_open=leaves_open)
    told = await narration.keep_in(turn, key, report)
    gm_view = turn.gm_view() if turn.entry.visibility else []
    if question is None:
        if turn.pressed_in_private:
            turn.refresh(told)
        turn.post(Card(told.text, [*turn.offers(TABLE), *gm_view], told.tone), turn.entry.channel)
        return
    seen, who = see_question(turn.records, question, TABLE), asked_of(turn.records, question)
    has_secrets = seen != see_question(turn.records, question, turn.viewer)
    # A GM's panel does not turn into a player's, where a hasty press would answer for them.
    is_their_own = who.owner == turn.caller.user if who and who.owner else turn.is_gm
    if has_secrets or (turn.pressed_in_private and is_their_own):
        turn.refresh(_in_private(turn, question))
    elif turn.pressed_in_private:
        turn.refresh(Card(told.text or "Done.", tone=told.tone))
    text = f"{told.text}\n-# {scene.status(seen)}".strip()
    controls = [*_controls(turn.records, question, TABLE), *gm_view]
    turn.post(Card(text, controls, told.tone, turn.players_of([who]), awaits=key), turn.entry.channel)


def announce(turn: Turn, stage: Stage) -> None:
    """Journal and post a change by hand, which asks nothing."""
    if not stage.events:
        raise UserError(NO_CHANGE)
    step = stage.step(turn.caller.name)
    told, for_the_caller = turn.keep(step), turn.tellers.words(step, turn.viewer)
    if for_the_caller.text != told.text or turn.pressed_in_private:
        turn.refresh(for_the_caller)
    if told.text:
        turn.post(told)


# Controls.


def _in_private(turn: Turn, question: Open, lead: str = "") -> Card:
    text = f"{lead}\n{scene.question(see_question(turn.records, question, turn.viewer))}".strip()
    return Card(text, _controls(turn.records, question, turn.viewer), Tone.SECRET, awaits=question.id)


def _controls(records: Records, question: Open, viewer: Viewer) -> Controls:
    seen, key, stamp = see_question(records, question, viewer), question.id, records.stamp(question)
    if isinstance(seen, CompelAsked):
        buttons: Controls = [
            Button("Accept", accept.route(key, stamp), Style.MAIN),
            Button("Refuse", refuse.route(key, stamp)),
        ]
        return [*buttons, Button("Withdraw", withdraw.route(key, stamp))] if seen.agreed else buttons
    if isinstance(seen, HitAsked):
        return _ways(seen, key, stamp)
    return _invokes(seen, key, stamp)


def _invokes(seen: RollAsked, key: str, stamp: str) -> Controls:
    let_stand = Button(f"Let it stand ({seen.who or 'GM'})", stand.route(key, stamp), Style.MAIN)
    if seen.choices is None:
        return [let_stand, Button("Invoke (GM)", show.route(key))]
    aspects = [choice for choice in seen.choices if seen.may_reroll and not choice.stunt]
    return [
        let_stand,
        *_menus("Invoke for +2…", seen.choices, key, stamp, reroll=False),
        *_menus("Reroll by invoking…", aspects, key, stamp, reroll=True),
    ]


def _menus(prompt: str, choices: Sequence[ChoiceView], key: str, stamp: str, *, reroll: bool) -> list[Menu]:
    items = [Item(offers.invoke(one.name, free=one.free, stunt=one.stunt), _digest(one)) for one in choices]
    first = Menu(prompt, invoke.route(key, stamp, reroll, 1), items[:MAX_ITEMS])
    second = Menu(f"{prompt} (more)", invoke.route(key, stamp, reroll, 2), items[MAX_ITEMS : 2 * MAX_ITEMS])
    return [menu for menu in (first, second) if menu.items]


def _digest(choice: ChoiceView | Invokable) -> str:
    """A place in the list would come to mean another aspect, when someone else uses a free invoke."""
    return Promise((choice.name, choice.free, choice.stunt)).meaning


def _ways(seen: HitAsked, key: str, stamp: str) -> Controls:
    if seen.ways is None:
        return [Button("Take the hit (GM)", show.route(key), Style.MAIN)]
    buttons: Controls = []
    for way in seen.ways:
        style = Style.PLAIN if buttons else Style.MAIN
        buttons.append(Button(offers.absorption(way.box, way.slots), absorb.route(key, stamp, _code(way)), style))
    return [*buttons, Button("Be taken out", fall.route(key, stamp, False))]


def _code(way: WayView) -> str:
    return "".join(map(str, (way.box, *way.slots)))


# Answers.


def _may_answer(viewer: Viewer, who: Character | None) -> bool:
    return viewer.controls(who) if who else viewer.is_gm


def _own_question(turn: Turn, key: str) -> Open:
    question = open_question(turn.records, key)
    if question is None:
        raise UserError(_SETTLED)
    who = asked_of(turn.records, question)
    if not _may_answer(turn.viewer, who):
        raise UserError(f"That is for {f'{who.name} or the GM' if who and who.owner else 'the GM'} to press.")
    return question


async def _as_shown(turn: Turn, key: str, stamp: str) -> Open | None:
    """The question, if it is as it was when its controls were made. So a doubled press acts once."""
    question = _own_question(turn, key)
    if turn.records.stamp(question) != stamp:
        turn.refresh(_in_private(turn, question, _MOVED_ON))
        return None
    # An answer from an inbox is told where the question was asked.
    for timer in await timers.of(turn.db, turn.campaign.id, key):
        turn.entry = replace(turn.entry, channel=timer.channel, room=timer.room)
    return question


@action("heist.question", Nature.READS)
def show(turn: Turn, key: str) -> None:
    turn.refresh(_in_private(turn, _own_question(turn, key)))


@action("heist.invoke", Nature.CHANGES)
async def invoke(turn: Turn, key: str, stamp: str, reroll: bool, _menu: int) -> None:
    roll = await _as_shown(turn, key, stamp)
    if not isinstance(roll, OpenRoll):
        return
    choices = asking.available(turn.records, roll.attempt, roll.asked)
    chosen = next((one for one in choices if _digest(one) in turn.chosen), None)
    if chosen is None or (reroll and (chosen.stunt or roll.asked.character is None)):
        turn.refresh(_in_private(turn, roll, "That can no longer be invoked in that way, so nothing was done."))
        return
    stage = stage_of(turn)
    rolls.invoke(stage, roll, chosen, reroll=reroll)
    await tell(turn, stage, key, answers_a_roll=True)


@action("heist.stand", Nature.CHANGES)
async def stand(turn: Turn, key: str, stamp: str) -> None:
    if isinstance(roll := await _as_shown(turn, key, stamp), OpenRoll):
        stage = stage_of(turn)
        rolls.stand(stage, roll)
        await tell(turn, stage, key, answers_a_roll=True)


@action("heist.absorb", Nature.CHANGES)
async def absorb(turn: Turn, key: str, stamp: str, code: str) -> None:
    hit = await _as_shown(turn, key, stamp)
    if not isinstance(hit, OpenHit):
        return
    for way in harm.ways(turn.records, hit):
        if _code(WayView(way.box, tuple(slot.shifts for slot in way.slots))) == code:
            stage = stage_of(turn)
            harm.absorb(stage, hit, way)
            await tell(turn, stage, key)
            return
    turn.refresh(_in_private(turn, hit, "That way is no longer open, so nothing was done."))


@action("heist.fall", Nature.CHANGES)
async def fall(turn: Turn, key: str, stamp: str, confirmed: bool) -> None:
    hit = await _as_shown(turn, key, stamp)
    if not isinstance(hit, OpenHit):
        return
    if not confirmed and harm.ways(turn.records, hit):
        name = bold(turn.records.need(Character, hit.character).name)
        buttons = [Button("Be taken out", fall.route(key, stamp, True), Style.DANGER), Button("Back", show.route(key))]
        turn.refresh(Card(f"{name} could take this hit and go on. Be taken out instead?", buttons))
        return
    stage = stage_of(turn)
    harm.absorb(stage, hit, None)
    await tell(turn, stage, key)


@action("heist.accept", Nature.CHANGES)
async def accept(turn: Turn, key: str, stamp: str) -> None:
    if isinstance(compel := await _as_shown(turn, key, stamp), Compel):
        stage = stage_of(turn)
        compels.accept(stage, compel)
        await tell(turn, stage, key, by=_on_anothers_behalf(turn, compel))


@action("heist.refuse", Nature.CHANGES)
async def refuse(turn: Turn, key: str, stamp: str) -> None:
    if isinstance(compel := await _as_shown(turn, key, stamp), Compel):
        stage = stage_of(turn)
        compels.refuse(stage, compel)
        await tell(turn, stage, key, by=_on_anothers_behalf(turn, compel))


@action("heist.withdraw", Nature.CHANGES)
async def withdraw(turn: Turn, key: str, stamp: str) -> None:
    """With no GM, a compel is between players, and the one who is compelled can wave it away."""
    if turn.campaign.gms:
        turn.require_gm()
    if isinstance(compel := await _as_shown(turn, key, stamp), Compel):
        stage = stage_of(turn)
        compels.drop(stage, compel)
        await tell(turn, stage, key, by=turn.caller.name)


def _on_anothers_behalf(turn: Turn, compel: Compel) -> str:
    return "" if turn.records.need(Character, compel.character).owner == turn.caller.user else turn.caller.name


# Waits.


def waits(records: Records) -> list[Wait]:
    found = []
    for question in open_questions(records):
        who, text = asked_of(records, question), scene.subject(see_question(records, question, TABLE))
        opens = Button("Answer", show.route(question.id), Style.MAIN)
        found.append(Wait(question.id, _key(question), who.owner if who else None, text, True, opens))
    return found


def _key(question: Open) -> str:
    """Each invoke gives the other side its time afresh."""
    if isinstance(question, OpenRoll):
        efforts = question.attempt.roller.effort, question.attempt.against.effort
        return f"roll {Promise((question.asks_roller, *(one.total for one in efforts))).meaning}"
    return "proposal" if isinstance(question, Compel) and not question.agreed else question.kind


def inbox(turn: Turn) -> list[Waiting]:
    mine = {turn.caller.user, None} if turn.is_gm else {turn.caller.user}
    theirs = (wait for wait in waits(turn.records) if wait.user in mine)
    return sorted(Waiting(wait.text, show.route(wait.subject), subject=wait.subject) for wait in theirs)


async def lapse(turn: Turn, question: Open) -> None:
    stage = stage_of(turn)
    stage.note(Happened.TIME_UP)
    endings.take_default(stage, question)
    await tell(turn, stage, question.id, answers_a_roll=isinstance(question, OpenRoll))
