"""A heist in play: its state, its people's sheets, and what has just happened."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.core import Dice
from bot.core.checks import Throw
from bot.core.games import Flow
from bot.core.names import fold
from bot.rules.heist import fate, layout
from bot.rules.heist.facts import Event, Rolled, spell
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.floor import Floor
from bot.rules.heist.records import Aspect, Guard, House, Member, NamedGuard, Play, Roll
from bot.rules.heist.terms import ACTIVE, ALERTED, CALM, OUTSIDE, SECURITY, Ending, Happened, Mood, Party, Status

MAX_ASPECTS = 40
"""Beyond this the oldest are forgotten."""


def faces_of(throw: Throw) -> list[int]:
    """Each Fate die as −1, 0 or +1."""
    return [chain[0] + die.offset for die, chain in zip(throw.side.dice, throw.chains, strict=True)]


def rolled(throw: Throw) -> Rolled:
    (skill,) = throw.side.modifiers
    return Rolled(skill.name, skill.value, spell(faces_of(throw)))


class Staff(NamedTuple):
    """One of the campaign's guards, who serves in this House."""

    character: str
    name: str
    post: str = ""
    sheet: FateSheet | None = None


class Invokable(Struct, frozen=True):
    name: str
    free: bool
    source: Aspect | Guard | None = None
    """What holds its free invokes."""
    stunt: bool = False
    """It is no aspect: it is free, adds 2 once, and gives no reroll."""


class Asking(Struct, frozen=True):
    roll: Roll
    party: Party
    choices: list[Invokable]


class Game:
    def __init__(
        self, play: Play, house: House, sheets: list[FateSheet], dice: Dice, staff: Sequence[Staff] = ()
    ) -> None:
        self.play = play
        self.house = house
        self.sheets = sheets
        self.dice = dice
        self.staff = staff
        self.events: list[Event] = []
        self.computer_gm = False
        """The computer has the GM's seat."""
        self.flow = Flow()
        self.asking: Asking | None = None
        """Whom the open roll waits for, if that has been worked out since it last changed."""
        self.grief: list[int] = []
        """The zones where a guard was alerted or a member was lost, since the game was loaded."""

    @cached_property
    def floor(self) -> Floor:
        return layout.floor(self.play)

    def cards_moved(self) -> None:
        """Whatever moves a card or a way in must say so."""
        self.floor = layout.floor(self.play)

    def note(self, event: Event) -> None:
        self.events.append(event)

    def active(self) -> list[int]:
        return [index for index, member in enumerate(self.play.members) if member.status is ACTIVE]

    def yet_to_act(self) -> list[int]:
        return [index for index, one in enumerate(self.play.members) if not one.acted and one.status is ACTIVE]

    def may_still_step(self, member: Member) -> bool:
        """Whether they have acted, and have neither taken their free step nor given it up."""
        if member.moved or member.passed or not member.acted:
            return False
        return member.status is ACTIVE and self.blocker(member, member.zone) is None

    def waits_for_steps(self) -> bool:
        """A person gives the crew a moment for a step after their action. Guards who run themselves must be told."""
        return self.computer_gm or self.flow.guards_run

    def guard(self, number: int | None) -> Guard:
        for guard in self.play.guards:
            if guard.number == number:
                return guard
        raise LookupError(f"there is no guard {number}")

    def staff_member(self, number: int) -> Staff | None:
        """None for a guard who has only a number."""
        for named in self.play.named:
            if named.number == number:
                return next((one for one in self.staff if one.character == named.character), None)
        return None

    def reserve(self) -> list[Staff]:
        """The site's guards who have yet to take a place on the board."""
        serving = {named.character for named in self.play.named}
        return [one for one in self.staff if one.character not in serving]

    def enlist(self, guard: Guard, who: Staff | None = None) -> None:
        """Ruling: the site's own guards take the board's places first."""
        if who := who or next(iter(self.reserve()), None):
            self.play.named.append(NamedGuard(guard.number, who.character))

    def man_the_house(self) -> None:
        """Name the first guards. One whose post is a card on the table starts there."""
        cards = {fold(zone.name): index for index, zone in enumerate(self.play.zones) if zone.cell}
        for guard in self.play.guards:
            self.enlist(guard)
            if who := self.staff_member(guard.number):
                guard.zone = cards.get(fold(who.post), guard.zone)

    def guard_name(self, number: int) -> str:
        who = self.staff_member(number)
        return who.name if who else f"Guard {number}"

    def guard_skill(self, number: int, skill: str) -> int:
        """What their own sheet lists, up to Security, or else the House's ordinary number."""
        who = self.staff_member(number)
        if who and who.sheet and skill in who.sheet.skills:
            return min(who.sheet.skills[skill], self.house.security)
        return self.house.guard_skill(skill)

    def guard_aspects(self, number: int) -> tuple[str, ...]:
        who = self.staff_member(number)
        if who and who.sheet and who.sheet.aspects:
            return who.sheet.aspects
        return self.house.guard_aspects

    def remove_guard(self, guard: Guard) -> None:
        self.play.guards.remove(guard)
        self.play.aspects = [aspect for aspect in self.play.aspects if aspect.guard != guard.number]

    def guards_in(self, zone: int) -> list[Guard]:
        return [guard for guard in self.play.guards if guard.zone == zone]

    def targets_in(self, zone: int) -> list[int]:
        """The members whom a guard there may target."""
        targets = []
        for index, member in enumerate(self.play.members):
            if member.zone == zone and member.status is ACTIVE and zone not in member.authority:
                targets.append(index)
        return targets

    def blocker(self, member: Member, zone: int) -> Guard | None:
        """Ruling: only an alerted guard blocks."""
        for guard in self.play.guards:
            if guard.zone == zone and guard.mood is ALERTED and zone not in member.authority:
                return guard
        return None

    def ending(self) -> Ending:
        play = self.play
        if not play.exchange or play.sample:
            return Ending.CALLED_OFF
        crew = [member for member in play.members if member.status is not Status.BENCHED]
        got_out = [member for member in crew if member.status is ACTIVE and member.zone == OUTSIDE]
        if not got_out or not all(zone.task.done for zone in play.zones if zone.task):
            return Ending.FOILED
        if len(got_out) < len(crew):
            return Ending.COSTLY
        if play.sounded or any(guard.mood is ALERTED for guard in play.guards):
            return Ending.NOISY
        return Ending.CLEAN

    def finished(self) -> bool:
        """Whether all that is left is for the GM to confirm the end."""
        members = self.play.members
        for member in members:
            if member.zone != OUTSIDE and member.status is ACTIVE:
                return False
        if not self.active():
            return any(member.status is not Status.BENCHED for member in members)
        return self.ending() not in (Ending.FOILED, Ending.CALLED_OFF)

    def gain_fate(self, member: int, points: int) -> None:
        self.sheets[member] = replace(self.sheets[member], fate_points=self.sheets[member].fate_points + points)

    def refresh(self, member: int) -> None:
        """Ruling: casing is part of the job, so what was paid for it does not come back."""
        self.play.members[member].awaits_refresh = False
        points = self.sheets[member].refresh - self.play.members[member].paid_for_casing
        if self.sheets[member].fate_points < points:
            self.sheets[member] = replace(self.sheets[member], fate_points=points)
            self.note(Event(Happened.REFRESHED, member, number=points))

    def activate(self, member: int) -> None:
        self.play.members[member].status = ACTIVE
        if self.play.members[member].awaits_refresh:
            self.refresh(member)

    def add_aspect(self, aspect: Aspect) -> None:
        for old in self.play.aspects:
            if old.name == aspect.name and replace(old, free=aspect.free) == aspect:
                old.free += aspect.free
                return
        self.play.aspects = [*self.play.aspects[1 - MAX_ASPECTS :], aspect]

    def enter(self, member: int, zone: int) -> None:
        self.play.members[member].zone = zone
        self.note(Event(Happened.WALKED, member, zone=zone))
        task = self.play.zones[zone].task
        if task and task.opposition is None:
            security = self.roll_security()
            task.opposition = security.total
            self.note(Event(Happened.OPPOSITION, number=security.total, text=task.text, security=security))

    def roll_security(self) -> Rolled:
        return Rolled(SECURITY, self.house.security, spell(fate.faces(self.dice)))

    def alert(self, guard: Guard) -> None:
        if guard.mood is not ALERTED:
            guard.mood, guard.invokes, guard.disturbance = ALERTED, ALERTED.invokes, None
            self.note(Event(Happened.ALERTED, guard=guard.number))
            if not self.play.sounded:
                self.grief.append(guard.zone)

    def make_suspicious(self, guard: Guard, of: int) -> None:
        if guard.mood is not ALERTED:
            guard.mood, guard.invokes, guard.disturbance = Mood.SUSPICIOUS, Mood.SUSPICIOUS.invokes, of
            self.note(Event(Happened.SUSPICIOUS, guard=guard.number))

    def calm(self, guard: Guard) -> None:
        guard.mood, guard.invokes, guard.disturbance = CALM, 0, None
        self.note(Event(Happened.CALMED, guard=guard.number))

    def disturb(self, zone: int) -> None:
        """A task went badly here: it alerts the guards who are present, or else the nearest grows suspicious."""
        for guard in self.guards_in(zone):
            self.alert(guard)
        if self.play.guards and not self.guards_in(zone):
            ways = self.floor.ways(zone)
            steps = {there: len(way) for there, way in ways.items()}
            nearest = min(self.play.guards, key=lambda guard: (steps.get(guard.zone, len(ways)), guard.number))
            self.make_suspicious(nearest, zone)
