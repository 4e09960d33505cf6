"""Burglary."""

from collections.abc import Sequence

from bot.core.world import Character, Site
from bot.rules.burglary import view
from bot.rules.burglary.design import BurglaryDesigner
from bot.rules.burglary.facts import JobResolved, QuickRoll
from bot.rules.burglary.records import KINDS
from bot.ui import Card, System, TableCog, Teller, Turn, Waiting
from bot.ui.jobs import Job
from cogs.burglary import panels, sample, sheet, story, wording
from cogs.burglary.actions import casing, crew, ledger, planning
from cogs.burglary.overrides import inquiries, review

_GUIDE = """\
A game by post. Case a site, gather a crew and hand in a plan; the GM weighs it and rolls one die. Your crew's worst \
Stealth has to match the security after factors and luck. One or two levels short is **Seen**, and \
three is **Captured**.

**Anyone** `/burglary quick` needs no set-up.
**Players**, all in secret
- `/burglary sheet` once
- `/burglary case` by rumour, stakeout or inside information. Any of them can be wrong
- `/burglary plan` opens a card: aim at an area, invite a crew, write, claim factors and **Submit**
- `/inbox` has your invitations, answers and results

**GM**
- `/burglary secure` and `/burglary factor` set up a site and its inner areas
- `/inbox` or `/burglary review`: reweigh, add hidden factors, **Resolve**, and record what follows
- `/burglary ledger` lists the evidence and debts

-# After *Horizon: City of Traitors*, a society game of the Oxford University Role Playing Games Society.
"""


class Burglary(System):
    key = "burglary"
    title = "Burglary"
    blurb = "case a site and hand in a plan, by post, against rival crews"
    guide = _GUIDE
    kinds = KINDS
    designer = BurglaryDesigner()
    tellers = (
        Teller(QuickRoll, view.quick_roll, wording.quick_roll, story=story.quick),
        Teller(JobResolved, view.result, wording.result, story=story.results),
    )

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return sample.set_up(turn, crew)

    async def open_job(self, turn: Turn, site: Site) -> None:
        turn.post(panels.job(site.id, site.name, site.description))

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        left = view.aftermath_of(turn.records, turn.viewer, character)
        return [*sheet.EDITOR.page(turn, character), *map(wording.aftermath, left)]

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        lines = wording.defences(view.defences(turn.records, turn.viewer, site.id))
        for learnt in view.intelligence(turn.records, turn.viewer, site.id):
            lines += wording.intel(learnt)
        lines += map(wording.aftermath, view.aftermath_at(turn.records, turn.viewer, site.id))
        return lines

    def jobs(self, turn: Turn) -> list[Job]:
        found = []
        for seen in view.done(turn.records, turn.viewer):
            site, told = turn.records.need(Site, seen.site_id), story.results([seen.result])
            found.append(Job(seen.id, "burglary", site, seen.result.crew, seen.result.verdict, seen.day, told))
        return found

    def inbox(self, turn: Turn) -> list[Waiting]:
        seen = view.inbox(turn.records, turn.viewer)
        return [*_gms_work(seen), *_crews_news(seen)]


def _gms_work(seen: view.InboxView) -> list[Waiting]:
    waiting = sorted(Waiting(wording.inquiry(asked), inquiries.consider.route(asked.id)) for asked in seen.inquiries)
    for plan in seen.to_resolve:
        waiting.append(Waiting(f"A plan to resolve: {wording.plan_line(plan)}", review.open_plan.route(plan.id)))
    for cased in seen.casings:
        waiting.append(Waiting(wording.casing_notice(cased), casing.read.route(cased.id), cased.id))
    return waiting


def _crews_news(seen: view.InboxView) -> list[Waiting]:
    waiting = []
    for item in seen.about_plans:
        if isinstance(item, view.InvitationView):
            waiting.append(Waiting(wording.invitation(item), crew.invitation.route(item.plan_id, item.invitee.id)))
        elif isinstance(item, view.LapseNotice):
            waiting.append(Waiting(wording.lapse(item), crew.read_lapse.route(item.news), item.news))
        else:
            waiting.append(Waiting(wording.plan_notice(item), planning.open_plan.route(item.plan.id), item.news))
    for answer in seen.answers:
        waiting.append(Waiting(wording.answer_notice(answer), casing.read.route(answer.id), answer.id))
    for debt in seen.debt_ids:
        waiting.append(Waiting("A debt", ledger.read_debt.route(debt), debt))
    return waiting


class BurglaryCog(TableCog, name="Burglary"):
    groups = {"burglary": "Burglary: case a site, hand in a plan, roll one die"}
    system = Burglary()
