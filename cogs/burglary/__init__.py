"""Burglary."""

from collections.abc import Sequence

from bot.campaign import roster, samples
from bot.core.text import bold
from bot.core.world import Character, Site, name_of
from bot.rules.burglary import casing
from bot.rules.burglary.levels import Security, Stealth, Weight
from bot.rules.burglary.records import (
    KINDS,
    Aftermath,
    Area,
    BurglarySheet,
    Defences,
    Factor,
    Inquiry,
    Intel,
    Method,
    Plan,
    Trace,
    area_called,
)
from bot.ui import Card, System, TableCog, Turn, Waiting
from cogs.burglary import basics, inquiries, planning, review, wording

_GUIDE = """\
A game by post. Case a site, gather a crew and hand in a plan; the GM weighs it and rolls one die. Your crew's worst \
Stealth has to match the security after factors and luck. One or two levels short is **Seen**, and \
three is **Captured**.

**Anyone** `/burglary quick` needs no set-up.
**Players**, all in secret
- `/burglary sheet` once
- `/burglary case` by rumour, stakeout or inside information. Any of them can be wrong
- `/burglary plan` opens a card: invite a crew, write, claim factors and **Submit**
- `/inbox` has your invitations, answers and results

**GM**
- `/burglary secure` and `/burglary factor` set up a site and its inner areas
- `/inbox` or `/burglary review`: reweigh, add hidden factors, **Resolve**, and record what follows
- `/burglary ledger` lists the evidence and debts

-# After *Horizon: City of Traitors*, a society game of the Oxford University Role Playing Games Society.
"""

_CREW = (
    BurglarySheet(Stealth.MASTER_THIEF),
    BurglarySheet(Stealth.INFILTRATOR, pick_locks=True),
    BurglarySheet(Stealth.AVERAGE, pick_locks=True, safecracker=True),
    BurglarySheet(Stealth.QUIET, safecracker=True),
)
_AREAS = (
    Area("", Security.MODERATELY_SECURE),
    Area("Kitchens", Security.WEAKLY_SECURE),
    Area("Vault", Security.STRONGHOLD, locks=1),
)


class Burglary(System):
    key = "burglary"
    title = "Burglary"
    blurb = "case a site and hand in a plan, by post, against rival crews"
    guide = _GUIDE
    kinds = KINDS

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        site = samples.sample_site(turn.records, "Marlowe House", "A banker's mansion, with more servants than guests.")
        geese = Factor("Geese on the lawn", Weight.MINOR_DISADVANTAGE, None)
        turn.records.save(Defences(_AREAS, Security.WEAKLY_SECURE, (geese,), id=site.id))
        samples.equip(turn.records, crew, _CREW)
        return Card(
            f"### Burglary: {bold(site.name)}\n"
            "They say that the banker keeps a vault, and that he is careless. One of those is true.\n"
            "- `/burglary case` it, then `/burglary plan` a job and **Submit**\n"
            "- GM: it comes to your `/inbox`"
        )

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        if not turn.viewer.controls(character):
            return []
        sheet = turn.records.get(BurglarySheet, character.id)
        left = [wording.aftermath(turn.records, one) for one in basics.owed(turn) if character.id in one.crew]
        return [wording.sheet(sheet), *left] if sheet else left

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        records, truth = turn.records, casing.defences(turn.records, site.id)
        mine = [character.id for character in records.all(Character) if turn.viewer.controls(character)]
        known = casing.known(records, mine, site.id)
        heard_of = (f for f in truth.factors if not f.area or area_called(f.area, casing.beliefs(known)))
        lines = wording.defences(truth) if turn.is_gm else wording.factors(heard_of, for_gm=False)
        for learnt in known:
            lines += wording.intel(records, learnt, for_gm=turn.is_gm)
        return lines + [wording.aftermath(records, left) for left in basics.owed(turn) if left.site == site.id]

    def inbox(self, turn: Turn) -> list[Waiting]:
        return [*(_for_the_gm(turn) if turn.is_gm else ()), *_for_a_player(turn)]


def _for_the_gm(turn: Turn) -> list[Waiting]:
    asked = [
        Waiting(inquiries.summary(turn, one), inquiries.consider.route(one.id)) for one in turn.records.all(Inquiry)
    ]
    noted = [
        Waiting(
            f"{bold(name_of(turn.records, one.character))} spent an action on a stakeout",
            inquiries.read.route(one.id),
            one.id,
        )
        for one in turn.records.all(Intel)
        if one.method is Method.STAKEOUT
        and not one.news
        and not any(i.character == one.character for i in turn.records.all(Inquiry))
    ]
    return (
        sorted(asked)
        + [
            Waiting(
                f"A plan to resolve: {planning.row(turn, plan).text.removeprefix('- ')}",
                review.open_plan.route(plan.id),
            )
            for plan in turn.records.all(Plan)
            if plan.submitted and not plan.outcome
        ]
        + noted
    )


def _for_a_player(turn: Turn) -> list[Waiting]:
    records, waiting = turn.records, []
    mine = {character.id: character for character in roster.owned(records, turn.caller.user)}
    for plan in records.all(Plan):
        for invitee in (mine[key] for key in plan.invited if key in mine):
            waiting.append(
                Waiting(planning.invitation_text(turn, plan, invitee), planning.invitation.route(plan.id, invitee.id))
            )
        if plan.news and mine.keys() & set(plan.crew):
            what = "The result of your job" if plan.outcome else "The GM sent back your plan"
            waiting.append(
                Waiting(f"{what}: {bold(wording.title(records, plan))}", planning.open_plan.route(plan.id), plan.news)
            )
    for intel in records.all(Intel):
        if intel.news and intel.character in mine:
            site = records.need(Site, intel.site)
            waiting.append(Waiting(f"News of {bold(site.name)}", inquiries.read.route(intel.id), intel.id))
    debts = (debt for debt in records.all(Aftermath) if debt.trace is Trace.DEBT and mine.keys() & set(debt.crew))
    return waiting + [Waiting("A debt", basics.read_debt.route(debt.id), debt.id) for debt in debts]


class BurglaryCog(TableCog, name="Burglary"):
    groups = {"burglary": "Burglary: case a site, hand in a plan, roll one die"}
    system = Burglary()
