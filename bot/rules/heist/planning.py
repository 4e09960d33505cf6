"""Before the first exchange: the crew, the plan, and arranging the cards."""

from bot.core import UserError, names
from bot.core.text import counted
from bot.core.world import Character
from bot.rules.heist import layout, suggestions
from bot.rules.heist.facts import Event
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import MAX_MEMBERS, MAX_PLAYERS, Member, Play, Task, Zone
from bot.rules.heist.terms import OUTSIDE, Happened, Phase


def member_of(play: Play, character: Character) -> int | None:
    return next((index for index, member in enumerate(play.members) if member.character == character.id), None)


def add_member(game: Game, character: Character, sheet: FateSheet) -> int:
    """Once the cards are down, the number of players stays as it is."""
    play = game.play
    if len(play.members) >= MAX_MEMBERS or (play.phase is Phase.PLANNING and len(game.active()) >= MAX_PLAYERS):
        raise UserError(f"A heist is for at most {MAX_PLAYERS} players.")
    play.members.append(Member(character.id))
    game.sheets.append(sheet)
    if play.exchange:
        game.refresh(len(play.members) - 1)
    return len(play.members) - 1


def require_planning(play: Play) -> None:
    if play.phase is not Phase.PLANNING:
        raise UserError("The cards are down, so the plan is fixed. A GM can still change things with /heist zone.")


def require_whole_plan(game: Game) -> None:
    require_planning(game.play)
    crew, tasks = len(game.active()), len(game.play.zones) - 1
    if not crew or crew != tasks + len(suggestions.wanted(game)):
        raise UserError(
            f"A plan has one task for each player, not {counted(tasks, 'task')} and {counted(crew, 'player')}."
        )


def require_quiet(play: Play) -> None:
    if play.roll or play.hit:
        raise UserError(f"A {'hit' if play.hit else 'roll'} is waiting for an answer. Settle that first, from My turn.")
    if play.phase is Phase.OVER:
        raise UserError("That heist is over.")


def zone_called(play: Play, name: str) -> int:
    if names.fold(name) == "outside":
        return OUTSIDE
    return [zone.name for zone in play.zones].index(names.find(name, play.zones, "zone").name)


def skill_called(game: Game, name: str) -> str:
    """One of the usual skills, or one that a member has invented."""
    known = dict.fromkeys(skill for sheet in (FateSheet(), *game.sheets) for skill in sheet.skill_names)
    return names.find(name, map(names.Called, known), "skill").name


def write_task(game: Game, zone: str, task: Task, *, final: bool = False) -> None:
    play = game.play
    require_planning(play)
    if not names.match(zone, play.zones[1:]):
        if len(play.zones) > MAX_PLAYERS:
            raise UserError(f"A plan has at most {MAX_PLAYERS} tasks, one for each player.")
        play.zones.append(Zone(names.unused_name(zone, [*play.zones, names.Called("Outside")], "zone")))
    index = zone_called(play, zone)
    old, play.zones[index].task = play.zones[index].task, task
    if final:
        play.final = index
    _require_no_circle(play, index, task)
    if old and old.text != task.text:
        game.note(Event(Happened.TASK_REPLACED, zone=index, text=old.text))
    what = Happened.TASK_CHANGED if old else Happened.TASK_WRITTEN
    game.note(Event(what, zone=index, text=task.text, plan=suggestions.terms(play, index, task)))


def task_in(play: Play, zone: str) -> Task | None:
    card = names.match(zone, play.zones[1:])
    return card.task if card else None


def _require_no_circle(play: Play, index: int, task: Task) -> None:
    waits_on = task.after
    while waits_on is not None:
        if waits_on in (index, OUTSIDE):
            raise UserError("A task can wait only on another task, and never in a circle.")
        earlier = play.zones[waits_on].task
        waits_on = earlier.after if earlier else None


def drop_task(game: Game, zone: str) -> None:
    play = game.play
    require_planning(play)
    index = zone_called(play, names.find(zone, play.zones[1:], "task's zone").name)

    def renumbered(other: int | None) -> int | None:
        if other is None or other == index:
            return None
        return other - 1 if other > index else other

    struck = play.zones.pop(index)
    game.note(Event(Happened.TASK_STRUCK, text=f"{struck.name}: {struck.task.text}" if struck.task else struck.name))
    play.final = renumbered(play.final)
    for place, card in enumerate(play.zones):
        if card.task:
            waited_on_it = card.task.after == index
            card.task.after = renumbered(card.task.after)
            if waited_on_it:
                terms = suggestions.terms(play, place, card.task)
                game.note(Event(Happened.TASK_CHANGED, zone=place, text=card.task.text, plan=terms))


def on_the_table(play: Play, zone: int) -> int:
    if zone >= len(play.zones) or play.zones[zone].cell is None:
        raise UserError("That card is not on the table.")
    return zone


def swap(game: Game, one: int, other: int) -> None:
    layout.exchange(game.play, on_the_table(game.play, one), on_the_table(game.play, other))
    game.cards_moved()
    game.note(Event(Happened.SWAPPED, zone=one, text=game.play.zones[other].name))


def rename(game: Game, zone: int, name: str) -> None:
    card = game.play.zones[on_the_table(game.play, zone)]
    name = names.unused_name(name, [other for other in game.play.zones if other is not card], "zone")
    if name != card.name:
        game.note(Event(Happened.RENAMED, zone=zone, text=card.name))
        card.name = name
