"""The scene in play: its aspects, its people's sheets, and what has just happened."""

from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.records import Records
from bot.core.world import Character, Pace
from bot.rules.heist.facts import SceneEvent, SceneStep
from bot.rules.heist.fate import MAX_COUNT, FateSheet
from bot.rules.heist.records import Heist, Member
from bot.rules.heist.scene.records import MAX_ASPECTS, MAX_QUESTIONS, Scene, SceneAspect, open_questions
from bot.rules.heist.terms import Ask, Happened, Phase, Status, Track


def scene_of(records: Records) -> Scene:
    return records.get(Scene, Scene.ID) or Scene(id=Scene.ID)


def sheet_or_blank(records: Records, character: str) -> FateSheet:
    return records.get(FateSheet, character) or FateSheet(id=character)


def gms_fate_points(records: Records) -> int:
    points = scene_of(records).gm_fate_points
    if points is not None:
        return points
    owners = {records.need(Character, sheet.id).owner for sheet in records.in_any_order(FateSheet)}
    return len(owners - {None})


def place_in_a_heist(records: Records, character: str) -> tuple[Heist, Member] | None:
    """The heist whose cards are down, and in which the character is not on the bench."""
    for heist in records.linked_to(Heist, [character]):
        if heist.play.players and heist.play.phase is not Phase.OVER:
            for member in heist.play.members:
                if member.character == character and member.status is not Status.BENCHED:
                    return heist, member
    return None


def stress_on_a_board(records: Records, character: str) -> dict[Track, list[int]]:
    place = place_in_a_heist(records, character)
    return place[1].stress if place else {}


class Stage:
    """Each change is saved to the records at once, and noted for the telling."""

    def __init__(self, records: Records, dice: Dice) -> None:
        self.records = records
        self.dice = dice
        self.events: list[SceneEvent] = []

    def step(self, by: str = "") -> SceneStep:
        return SceneStep(tuple(self.events), by)

    def note(
        self, what: Happened, character: str | None = None, number: int = 0, text: str = "", other: str | None = None
    ) -> None:
        who = self.records.get(Character, character)
        if who is None:
            self.events.append(SceneEvent(what, None, number, text, other))
            return
        # Someone hidden whom the GM has named in this command is about to come into play.
        hidden = who.hidden and who not in self.records.asked_for
        self.events.append(SceneEvent(what, who.name, number, text, other, gms=not who.owner, hidden=hidden))

    def sheet(self, character: str) -> FateSheet:
        return sheet_or_blank(self.records, character)

    def is_crew(self, character: str | None) -> bool:
        return character is not None and self.records.need(Character, character).owner is not None

    def or_usual(self, order: Ask | None) -> Ask:
        """As on a board, a campaign that has a pace asks only when it matters."""
        return order or (Ask.MATTERS if self.records.get(Pace, Pace.ID) else Ask.ALWAYS)

    def require_room_for_a_question(self) -> None:
        if len(open_questions(self.records)) >= MAX_QUESTIONS:
            raise UserError(
                f"{MAX_QUESTIONS} rolls, hits and compels are waiting for an answer, which is the most. "
                "Answer some from /inbox, or end the scene with /heist scene."
            )

    # Fate points.

    def gain_fate(self, character: str, points: int) -> None:
        sheet = self.sheet(character)
        self.records.save(replace(sheet, fate_points=min(sheet.fate_points + points, MAX_COUNT)))
        self.note(Happened.FATE_POINTS_SET, character, self.sheet(character).fate_points, str(sheet.fate_points))

    def set_gms_fate_points(self, points: int) -> None:
        if points != gms_fate_points(self.records):
            self.records.save(replace(self.scene, gm_fate_points=points))
            self.note(Happened.GMS_FATE_POINTS_SET, number=points)

    # Aspects.

    @property
    def scene(self) -> Scene:
        return scene_of(self.records)

    def keep_aspects(self, aspects: list[SceneAspect]) -> None:
        if tuple(aspects) != self.scene.aspects:
            self.records.save(replace(self.scene, aspects=tuple(aspects)))

    def require_room_for(self, name: str) -> None:
        if len(self.scene.aspects) >= MAX_ASPECTS and not names.match(name, self.scene.aspects):
            raise UserError(
                f"A scene holds at most {MAX_ASPECTS} aspects. Remove one with /heist aspect, "
                "or end the scene with /heist scene."
            )

    def add_aspect(self, aspect: SceneAspect) -> None:
        """More free invokes of one that is there already, or else a new one."""
        aspects = list(self.scene.aspects)
        for place, old in enumerate(aspects):
            is_the_same = replace(old, name=aspect.name, free=aspect.free) == aspect
            if is_the_same and names.fold(old.name) == names.fold(aspect.name):
                aspects[place] = replace(old, free=min(old.free + aspect.free, MAX_COUNT))
                break
        else:
            aspects.append(aspect)
        if len(aspects) > MAX_ASPECTS:
            self.note(Happened.CROWDED_OUT, number=MAX_ASPECTS, text=aspects.pop(0).name)
        self.keep_aspects(aspects)

    def spend(self, aspect: SceneAspect) -> None:
        """Use one of its free invokes."""
        aspects = list(self.scene.aspects)
        aspects[aspects.index(aspect)] = replace(aspect, free=aspect.free - 1)
        self.keep_aspects([one for one in aspects if one.free or not one.is_fleeting])

    def set_aspect(self, aspect: SceneAspect) -> None:
        if aspect not in self.scene.aspects:
            self.require_room_for(aspect.name)
            self._drop_aspects_called(aspect.name)
            self.add_aspect(aspect)
            what = Happened.ASPECT_SET if aspect.crew else Happened.HOUSE_ASPECT_SET
            self.note(what, number=aspect.free, text=aspect.name)

    def remove_aspect(self, name: str) -> None:
        name = names.find(name, self.scene.aspects, "aspect in the scene").name
        self._drop_aspects_called(name)
        self.note(Happened.ASPECT_REMOVED, text=name)

    def _drop_aspects_called(self, name: str) -> None:
        self.keep_aspects([one for one in self.scene.aspects if names.fold(one.name) != names.fold(name)])

    def forget_cleared_consequences(self, character: str) -> None:
        """A consequence that is cleared takes its free invoke with it."""
        still_there = {consequence.text for consequence in self.sheet(character).consequences}
        theirs = [one for one in self.scene.aspects if one.consequence and one.against == character]
        self.keep_aspects([one for one in self.scene.aspects if one not in theirs or one.name in still_there])

    def note_sheet_change(self, before: FateSheet) -> None:
        after = self.sheet(before.id)
        if after.fate_points != before.fate_points:
            self.note(Happened.FATE_POINTS_SET, before.id, after.fate_points, str(before.fate_points))
        for consequence in before.consequences:
            if consequence not in after.consequences:
                self.note(Happened.RECOVERED, before.id, text=consequence.text)
