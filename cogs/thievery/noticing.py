"""Looking for traps. Finding none reads the same whether or not any is there."""

from collections.abc import Sequence
from typing import Annotated

from bot.campaign import roster
from bot.core.checks import Resolution
from bot.core.text import bold, escape, listed
from bot.core.world import Site
from bot.rules.thievery import sheets, traps
from bot.rules.thievery.sheets import TOP_TIER, Thief
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.trials import Verdict
from bot.ui import (
    Actor,
    Audience,
    Button,
    Nature,
    OddsOnly,
    Option,
    SiteName,
    Tone,
    Turn,
    Visibility,
    command,
)
from bot.ui.checks import chances, working
from cogs.thievery import reporting
from cogs.thievery.reporting import Luck
from cogs.thievery.traps import disarm_again

_WITHHELD = "### **The GM knows**"


@command("thievery trap notice", Nature.CHANGES)
def notice(
    turn: Turn,
    site: SiteName | None = None,
    luck: Luck = False,
    tier: Annotated[int | None, Option("GM, with no sheet: Perception", 1, TOP_TIER)] = None,
    danger_sense: Annotated[int, Option("With tier: its level", 0, TOP_TIER)] = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Look out for traps"""
    if tier:
        turn.require_gm()
        _stranger_looks(turn, sheets.onlooker(tier, danger_sense), roster.whereabouts(turn.records, site), odds=odds)
        return
    who = turn.acting(character)
    where = roster.whereabouts(turn.records, site, who.site)
    deed = f"{turn.playing(who)} looks for traps{f' at {bold(where.name)}' if where else ''}"
    if odds:
        thief = sheets.ready(turn.records, who, luck=luck)
        _odds_of_noticing(turn, deed, thief, traps.unnoticed(turn.records, who, where), luck=luck)
        return
    turn.require_not_blind()
    told_to_all = visibility is Visibility.PUBLIC and who.owner is not None
    findings = traps.notice(turn.records, who, where, turn.dice, luck=luck, public=told_to_all)
    found = [trap for trap, result in findings if result.verdict is Verdict.SUCCESS and who.owner]
    headline = f"### {_noticed(findings)}"
    luck_line = [f"-# {reporting.luck_left(turn, who)}"] * luck
    one_try = ["-# A searcher has one try at each trap, until the GM allows another."] * (not found)
    # The dice stay with the GM: Danger Sense changes their size only when there is a trap to counter.
    text = "\n".join([headline, deed, *one_try, *luck_line] if who.owner else [_WITHHELD, deed])
    secret = "\n".join([headline, deed, *_each(findings), *luck_line])
    steps = [
        Button(f"Disarm {trap.design.name}", disarm_again.route(who.id, trap.id, False, visibility)) for trap in found
    ]
    turn.announce(text, Tone.GOOD if found else Tone.PLAIN, secret=secret, next_steps=steps[:3])


def _each(findings: Sequence[tuple[Trap, Resolution[Verdict]]]) -> list[str]:
    return [
        f"- {escape(trap.design.name)}: {working(result.actor)}, {reporting.against(result.actor, trap.dc)}"
        for trap, result in findings
    ] or ["There is no trap here that they have not tried for."]


def _stranger_looks(turn: Turn, stranger: Thief, where: Site | None, *, odds: bool) -> None:
    there, deed = traps.at(turn.records, where), f"Somebody looks for traps{f' at {bold(where.name)}' if where else ''}"
    if odds:
        _odds_of_noticing(turn, deed, stranger, there, luck=False)
        return
    turn.keep_gms_numbers_unseen()
    findings = traps.look(stranger, there, turn.dice, lucky=False)
    turn.announce(f"{_WITHHELD}\n{deed}", secret="\n".join([f"### {_noticed(findings)}", deed, *_each(findings)]))


def _noticed(findings: Sequence[tuple[Trap, Resolution[Verdict]]]) -> str:
    found = [bold(trap.design.name) for trap, result in findings if result.verdict is Verdict.SUCCESS]
    return f"**Noticed**: {listed(found)}" if found else "**Nothing noticed**"


def _odds_of_noticing(turn: Turn, deed: str, thief: Thief, there: Sequence[Trap], *, luck: bool) -> None:
    if turn.is_gm and there:
        rows = (
            f"- {escape(t.design.name)}: {chances(traps.noticing(thief, t, lucky=luck).against(t.dc).odds())}"
            for t in there
        )
        turn.reply("\n".join(["### The odds", f"{deed}:", *rows]))
    else:
        reporting.show_odds(turn, deed, traps.noticing(thief, None, lucky=luck).against, None)
