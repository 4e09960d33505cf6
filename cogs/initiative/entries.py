"""Getting into a fight's order and out of it."""

import re
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, initiative, names, world
from bot.core.initiative import MAX_DICE, MAX_NUMBER, Entry, Fight, Happened, Step
from bot.core.notation.rolls import roll
from bot.core.text import bold, escape, tidy
from bot.core.views import TABLE
from bot.core.world import Character
from bot.ui import Actor, Card, Field, Form, Item, Nature, Option, Turn, Visibility, action, command
from bot.ui.aftermath import TO_INITIATIVE, Fighter
from bot.ui.sheet_rolls import roll_for
from cogs.initiative import panels, rounds
from data import boards

_NUMBER = re.compile(r"[-+−]?[0-9]{1,9}")
_OPEN, _HIDDEN = "open", "hidden"


@command("initiative", Nature.CHANGES)
async def open_or_join(
    turn: Turn,
    roll: Annotated[str | None, Option("Join with these dice, or this number", 1, MAX_DICE)] = None,
    character: Actor = None,
    name: Annotated[str | None, Option("GM: someone who is no character, such as Dog")] = None,
    hidden: Annotated[bool, Option("GM: keep this entry from the players")] = False,
) -> None:
    """Begin a fight's order of turns here, bring its card down, or join it"""
    found = await _fight_here(turn)
    fight = found or initiative.begin(turn.records)
    is_joining = bool(roll or character or name or hidden)
    if found is None or not is_joining:
        turn.bring_board(fight)
    if character and name:
        raise UserError("Give a character or a name, not both.")
    if hidden:
        turn.require_gm()
    if name:
        rounds.require_say(turn)
    if is_joining:
        await _join(
            turn, fight, _named(turn, name) if name else _own(turn, character), roll or fight.dice, hidden=hidden
        )


async def _fight_here(turn: Turn) -> Fight | None:
    channels = await boards.channels(turn.db, turn.campaign.id)
    going = [fight for fight in turn.records.all(Fight) if not fight.over]
    # One that has been imported has no channel until it is asked for.
    return next((fight for fight in going if channels.get(fight.id, turn.caller.channel) == turn.caller.channel), None)


def _own(turn: Turn, character: str | None) -> Entry:
    return Entry(0, turn.acting_or_new(character).id)


def _named(turn: Turn, name: str) -> Entry:
    """The campaign's character of that name, if it has one."""
    if character := names.match(name, turn.records.all(Character)):
        roster.require_control(turn.viewer, character)
        return Entry(0, character.id)
    return Entry(0, name=names.valid_name(name))


async def _join(turn: Turn, fight: Fight, who: Entry, typed: str, *, hidden: bool) -> None:
    records = turn.records
    character = records.get(Character, who.character)
    hidden = hidden or (character is not None and records.is_hidden(character))
    earlier = next((entry for entry in fight.entries if entry.is_same_as(who)), None)
    if hidden and earlier:
        raise UserError(f"{who.called(records)} is in the open order. Take them out of it first.")
    if earlier and earlier.id == fight.up and len(fight.entries) > 1:
        # The turn would move with them, and skip or repeat everyone whom they passed.
        raise UserError(f"It is {who.called(records)}'s turn. Press Next first, and then change their number.")
    if hidden:
        turn.visibility = Visibility.GM
    entry = replace(who, number=await _number(turn, typed, character))
    _place(turn, fight, entry, hidden=hidden)
    joined = Step(Happened.JOINED, (entry.called(records),), entry.number)
    told = turn.tellers.words(joined, TABLE).text + (f" That replaces {earlier.number}." if earlier else "")
    if hidden:
        show_to_the_gm(turn, fight.id, f"{told} The players cannot see that.")
        return
    if turn.pressed_in_private:
        show_to_the_gm(turn, fight.id)
    if not turn.entry.visibility:
        turn.keep(joined)
        turn.post(told, turn.entry.channel)
        return
    # Under the roll's working, whose heading only repeats the total.
    _, _, working = turn.entry.text.partition("\n")
    turn.post(Card(f"{told}\n{working}", turn.gm_view()), turn.entry.channel)
    if not fight.entries and character and character.owner:
        records.save(replace(records.need(Fight, fight.id), dice=tidy(typed)))


async def _number(turn: Turn, typed: str, character: Character | None) -> int:
    """A roll goes into the history."""
    if _NUMBER.fullmatch(tidy(typed)):
        number = int(tidy(typed).replace("−", "-"))
    else:
        rolled = await roll_for(turn, typed, character, "Initiative")
        if len(rolled.roll.totals) > 1:
            raise UserError("That is several rolls. Give one, such as 1d20+2.")
        number = rolled.roll.totals[0]
        turn.record_roll(rolled.text, rolled.tone, secret=rolled.secret)
    if abs(number) > MAX_NUMBER:
        raise UserError(f"A place in the order runs from −{MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    return number


def _place(turn: Turn, fight: Fight, entry: Entry, *, hidden: bool) -> None:
    records = turn.records
    fight, ambush = records.need(Fight, fight.id), initiative.ambush_of(records, fight)
    if hidden:
        records.save(replace(ambush, entries=initiative.placed(ambush.entries, entry)))
        return
    records.save(replace(fight, entries=initiative.placed(fight.entries, entry)))
    if any(other.is_same_as(entry) for other in ambush.entries):
        records.save(replace(ambush, entries=tuple(one for one in ambush.entries if not one.is_same_as(entry))))


@action("initiative.join", Nature.READS)
async def ask_for_roll(turn: Turn, fight: str) -> None:
    found = await rounds.fight_called(turn, fight)
    if turn.is_gm and roster.active(turn.records, turn.caller.user) is None:
        turn.ask(_form_for_anyone(turn, found))
    else:
        turn.ask(Form("Join the fight", join.route(fight), [_roll_field(found.dice)]))


def _roll_field(value: str) -> Field:
    return Field("roll", "Dice, or a number", value, MAX_DICE)


@action("initiative.joined", Nature.CHANGES)
async def join(turn: Turn, fight: str) -> None:
    await _join(turn, await rounds.fight_called(turn, fight), _own(turn, None), turn.fields["roll"], hidden=False)


@action("initiative.add", Nature.READS)
async def ask_whom(turn: Turn, fight: str) -> None:
    rounds.require_say(turn)
    turn.ask(_form_for_anyone(turn, await rounds.fight_called(turn, fight)))


def _form_for_anyone(turn: Turn, fight: Fight) -> Form:
    fields = [Field("name", "A character, a guard or any name", limit=names.MAX_NAME), _roll_field(fight.dice)]
    if turn.is_gm:
        choices = [Item("Everyone", _OPEN, chosen=True), Item("Only the GMs", _HIDDEN)]
        fields.append(Field("seen", "Who sees them in the order?", items=choices))
    return Form("Add to the fight", add.route(fight.id), fields)


@action("initiative.added", Nature.CHANGES)
async def add(turn: Turn, fight: str) -> None:
    rounds.require_say(turn)
    hidden = turn.is_gm and turn.fields.get("seen") == _HIDDEN
    await _join(
        turn,
        await rounds.fight_called(turn, fight),
        _named(turn, turn.fields["name"]),
        turn.fields["roll"],
        hidden=hidden,
    )


@action("initiative.gm", Nature.READS)
async def gms_panel(turn: Turn, fight: str, page: int) -> None:
    rounds.require_say(turn)
    found = await rounds.fight_called(turn, fight)
    turn.refresh(panels.for_the_gm(initiative.view(turn.records, found, turn.viewer), page))


def show_to_the_gm(turn: Turn, fight: str, lead: str = "") -> None:
    seen = initiative.view(turn.records, turn.records.need(Fight, fight), turn.viewer)
    turn.refresh(panels.for_the_gm(seen, 0, lead))


def _entry(turn: Turn, fight: Fight, key: str) -> Entry:
    hidden = initiative.ambush_of(turn.records, fight).entries if turn.is_gm else ()
    for entry in (*fight.entries, *hidden):
        if entry.id == key:
            return entry
    raise UserError("They are no longer in the order.")


@action("initiative.edit", Nature.READS)
async def ask_for_number(turn: Turn, fight: str) -> None:
    rounds.require_say(turn)
    entry = _entry(turn, await rounds.fight_called(turn, fight), turn.chosen[0])
    turn.ask(Form(entry.called(turn.records), change.route(fight, entry.id), [_roll_field(str(entry.number))]))


@action("initiative.edited", Nature.CHANGES)
async def change(turn: Turn, fight: str, key: str) -> None:
    rounds.require_say(turn)
    found = await rounds.fight_called(turn, fight)
    entry = _entry(turn, found, key)
    await _join(turn, found, entry, turn.fields["roll"], hidden=entry not in found.entries)


@action("initiative.reveal", Nature.CHANGES, gm=True)
async def reveal(turn: Turn, fight: str) -> None:
    found = await rounds.fight_called(turn, fight)
    entry = _entry(turn, found, turn.chosen[0])
    if entry in found.entries:
        raise UserError("They are in the open already.")
    if character := turn.records.get(Character, entry.character):
        world.reveal(turn.records, character)
    _place(turn, found, entry, hidden=False)
    show_to_the_gm(turn, fight)
    turn.post(f"{bold(entry.called(turn.records))} comes out of hiding, at **{entry.number}**.", turn.entry.channel)


@action("initiative.remove", Nature.CHANGES)
async def remove(turn: Turn, fight: str) -> None:
    rounds.require_say(turn)
    found = await rounds.fight_called(turn, fight)
    entry, ambush = _entry(turn, found, turn.chosen[0]), initiative.ambush_of(turn.records, found)
    if entry in found.entries:
        _take_out(turn, found, entry)
    else:
        turn.records.save(replace(ambush, entries=tuple(other for other in ambush.entries if other != entry)))
    show_to_the_gm(turn, fight)


@action("initiative.leave", Nature.CHANGES)
async def leave(turn: Turn, fight: str) -> None:
    found = await rounds.fight_called(turn, fight)
    own = [entry for entry in found.entries if rounds.player_of(turn.records, entry) == turn.caller.user]
    if not own:
        raise UserError("None of your characters is in this fight.")
    _take_out(turn, found, next((entry for entry in own if entry.id == found.up), own[-1]))


def _take_out(turn: Turn, before: Fight, entry: Entry) -> None:
    after, told = before.leaving(entry), turn.keep(Step(Happened.LEFT, (entry.called(turn.records),))).text
    turn.records.save(after)
    if after.up and after.up != before.up:
        rounds.call_whoever_is_up(turn, before, after, told)
    else:
        turn.post(told, turn.entry.channel)


@action(TO_INITIATIVE, Nature.CHANGES)
async def take_offer(turn: Turn, entry: int) -> None:
    """Everyone whom a result names is rolled for, unless they are in this channel's fight already."""
    rounds.require_say(turn)
    result = await turn.earlier(entry)
    if result is None or result.undone:
        raise UserError("That result has been undone, or is no longer stored. /initiative begins a fight by hand.")
    fight = await _fight_here(turn) or initiative.begin(turn.records)
    fighters = turn.tellers.aftermath(result, turn.viewer).fighters
    # Searching thousands of characters for each fighter would hold the write lock for too long.
    by_name = {names.fold(character.name): character for character in turn.records.all(Character)}
    newcomers = [one for one in fighters if _roll_in(turn, fight, one, by_name.get(names.fold(one.name)))]
    if any(fighter.hidden for fighter in newcomers):
        show_to_the_gm(turn, fight.id, "Those whom the players have not seen are hidden.")
    if turn.records.need(Fight, fight.id).entries != fight.entries:
        dice = escape(initiative.USUAL_DICE)
        turn.post(f"{turn.who} rolls {dice} for initiative, for everyone who was there. **Join** replaces your number.")
    turn.bring_board(fight)


def _roll_in(turn: Turn, fight: Fight, fighter: Fighter, character: Character | None) -> bool:
    records = turn.records
    who = Entry(0, character.id) if character else Entry(0, name=fighter.name)
    present = (*records.need(Fight, fight.id).entries, *initiative.ambush_of(records, fight).entries)
    if any(entry.is_same_as(who) for entry in present):
        return False
    number = roll(initiative.USUAL_DICE, turn.dice).totals[0]
    hidden = fighter.hidden or (character is not None and records.is_hidden(character))
    _place(turn, fight, replace(who, number=number), hidden=hidden)
    return True
