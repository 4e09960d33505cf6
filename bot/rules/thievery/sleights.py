"""Picking pockets and cheating, where it is the watchers who roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core import Dice, UserError
from bot.core.checks import Check, worst
from bot.core.records import Records
from bot.core.world import Character, Site, guards_at
from bot.rules.thievery.facts import Glance, TrickWatched
from bot.rules.thievery.rolling import trial_roll
from bot.rules.thievery.sheets import Thief, counters, is_ordinary, numbers_of
from bot.rules.thievery.terms import Attribute, Scrutiny, Sleight, Talent
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view.deeds import Trick


class Watcher(NamedTuple):
    sheet: Thief
    character: Character | None = None
    """None is somebody whose numbers were given on the spot."""
    ordinary: bool = False

    @property
    def name(self) -> str | None:
        return self.character.name if self.character else None


@dataclass(frozen=True)
class Watch:
    """A trick, and all that its watchers' rolls depend on."""

    deed: Trick
    watchers: Sequence[Watcher]
    mastery_dc: int
    countered_at: int | None = None
    """The level of Danger Sense that counters the trick, if any does."""

    def trial(self, watcher: Thief) -> Trial:
        countered = self.countered_at is not None and counters(watcher.danger_sense, self.countered_at)
        return watcher.attribute_trial(
            Attribute.PERCEPTION, dominance=countered or self.deed.awkward, impotence=self.deed.inattentive
        )

    def check(self, watcher: Thief) -> Check[Scrutiny]:
        return self.trial(watcher).to_catch(self.mastery_dc)

    def roll(self, dice: Dice, *, by_gm: bool) -> TrickWatched:
        glances = []
        for watcher in self.watchers:
            result = self.check(watcher.sheet).roll(dice)
            roll = trial_roll(self.trial(watcher.sheet), result.against, self.mastery_dc, ordinary=watcher.ordinary)
            glances.append(Glance(roll, result.verdict))
        return TrickWatched(self.deed, tuple(glances), worst([glance.verdict for glance in glances]), by_gm)


def stored_watchers(records: Records, thief: Character, named: Character | None, site: Site | None) -> list[Watcher]:
    """The site's guards and the character named, each once. A thief does not watch their own trick."""
    if named == thief:
        raise UserError(f"{thief.name} cannot be their own target.")
    present = guards_at(records, site) if site else []
    if named and named not in present:
        present.append(named)
    return [Watcher(numbers_of(records, one), one, is_ordinary(records, one)) for one in present if one != thief]


def require_possible(sleight: Sleight) -> None:
    if sleight is Sleight.HELD:
        raise UserError("Held and strapped items cannot be taken. Purses, pouches and sheathed weapons can.")


def pickpocketing(thief: Thief, deed: Trick, watchers: Sequence[Watcher]) -> Watch:
    attribute = Attribute.PHYSIQUE if deed.sleight is Sleight.SLEEVE else Attribute.AGILITY
    return Watch(deed, watchers, thief.mastery_dc(attribute, Talent.ESCAMOTAGE), thief.level_in(Talent.ESCAMOTAGE))


def cheating(thief: Thief, deed: Trick, watchers: Sequence[Watcher], attribute: Attribute | None) -> Watch:
    return Watch(deed, watchers, thief.mastery_dc(attribute or Attribute.PHYSIQUE, Talent.DEMIMONDE))
