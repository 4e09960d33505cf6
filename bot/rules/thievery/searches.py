"""Looking for traps."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from bot.core import Dice
from bot.core.checks import Throw
from bot.core.records import Records
from bot.core.world import Site
from bot.rules.thievery.facts import Finding, TrapsSought, TrialRoll
from bot.rules.thievery.rolling import Doer, trial_roll
from bot.rules.thievery.sheets import counters
from bot.rules.thievery.terms import Attribute, Verdict
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view.deeds import Searching

MOST_AT_ONCE = 100
"""Traps that one search tries. The next search takes up the rest."""


def searching(searcher: Doer, site: Site | None) -> Searching:
    return Searching(searcher.roller, site.name if site else None)


def left_to_find(records: Records, searcher: Doer, site: Site | None) -> list[Trap]:
    """A trap with no site can be found anywhere. Ruling: a character has one try at each trap."""
    site_id = site.id if site else None
    there = records.where(Trap, lambda trap: trap.design.site in (None, site_id))
    character = searcher.character
    if character is None:
        return there[:MOST_AT_ONCE]
    untried = [trap for trap in there if not trap.known_to(character) and character.id not in trap.missed_by]
    return untried[:MOST_AT_ONCE]


def plain_trial(searcher: Doer) -> Trial:
    """The trial where Danger Sense counters nothing."""
    return searcher.sheet.attribute_trial(Attribute.PERCEPTION, lucky=searcher.lucky)


def noticing_trial(searcher: Doer, trap: Trap) -> Trial:
    countered = counters(searcher.sheet.danger_sense, trap.level)
    return searcher.sheet.attribute_trial(Attribute.PERCEPTION, dominance=countered, lucky=searcher.lucky)


def search(records: Records, searcher: Doer, site: Site | None, dice: Dice, *, public: bool) -> TrapsSought:
    """Ruling: a trap that a player's character notices in public is known to the whole table."""
    searcher.spend_luck(records)
    findings = _look(searcher, left_to_find(records, searcher, site), dice)
    if searcher.character:
        for finding in findings:
            _remember(records, finding, searcher.character.id, public=public and searcher.is_players)
    return TrapsSought(searching(searcher, site), findings, searcher.is_players, searcher.luck_to_report(records))


def _look(searcher: Doer, traps: Sequence[Trap], dice: Dice) -> tuple[Finding, ...]:
    """One throw serves for every trap that calls for the same dice."""
    if not traps:
        # The dice are thrown even so, or the lack of a roll would show that there is nothing to find.
        plain_trial(searcher).side.throw(dice)
    throws: dict[Trial, Throw] = {}

    # A site may have a great many traps, but they differ in few ways.
    @cache
    def against(trial: Trial, dc: int) -> tuple[TrialRoll, Verdict]:
        if trial not in throws:
            throws[trial] = trial.side.throw(dice)
        result = trial.against(dc).answer(throws[trial], dice)
        return trial_roll(trial, result.actor, dc, ordinary=searcher.ordinary), result.verdict

    findings = []
    for trap in traps:
        roll, verdict = against(noticing_trial(searcher, trap), trap.dc)
        findings.append(Finding(trap.id, trap.design.name, roll, verdict))
    return tuple(findings)


def _remember(records: Records, finding: Finding, searcher: str, *, public: bool) -> None:
    trap = records.need(Trap, finding.trap_id)
    if finding.verdict is Verdict.SUCCESS:
        records.save(replace(trap, noticed_by=(*trap.noticed_by, searcher), public=public))
    else:
        records.save(replace(trap, missed_by=(*trap.missed_by, searcher)))


def allow_another_look(records: Records, trap: Trap) -> None:
    records.save(replace(trap, missed_by=()))
