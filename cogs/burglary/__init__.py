"""Burglary."""

from collections.abc import Collection, Mapping, Sequence

from bot.core.records import Records
from bot.core.world import Character, Site, pace_of
from bot.rules.burglary import asked, plans, turns, view
from bot.rules.burglary.design import BurglaryDesigner
from bot.rules.burglary.facts import JobResolved, QuickRoll
from bot.rules.burglary.records import KINDS, GameTurn, Plan
from bot.rules.burglary.terms import Stage, Standing
from bot.ui import Card, System, TableCog, Teller, Turn, Wait, Waiting
from bot.ui.jobs import Job
from cogs.burglary import aftermath, board, panels, sample, sheet, story, waits, wording
from cogs.burglary.actions import casing, crew, ledger, planning
from cogs.burglary.actions import turns as turn_actions
from cogs.burglary.overrides import inquiries, review

_GUIDE = """\
A game by post: hand in a secret plan, and the GM rolls one die. Your crew's worst Stealth must match the security, \
after *factors* (whatever helps or hinders) and luck. One or two levels short is **Seen**, and three is **Captured**.

1. The GM picks **Burglary** in `/play`, and presses **Open**.
2. Players **Join**, and **Ask around**, **Stake it out** or **Find an insider**. What you learn can be wrong.
3. **Plan a job**: aim at an area, invite a crew, claim factors and **Submit**.
4. The GM weighs it and presses **Resolve**. The result waits in `/play`.

`/campaign pace` gives each turn a deadline, and `/burglary secure` sets up your own site.

-# After *Horizon: City of Traitors*, a society game of the Oxford University Role Playing Games Society.
"""


class Burglary(System):
    key = "burglary"
    title = "Burglary"
    blurb = "case a site and hand in a plan, by post, against rival crews"
    guide = _GUIDE
    kinds = KINDS
    game = GameTurn
    designer = BurglaryDesigner()
    editor = sheet.EDITOR
    checks = asked.BurglaryChecks()
    tellers = (
        Teller(QuickRoll, view.quick_roll, wording.quick_roll, story=story.quick),
        Teller(JobResolved, view.result, wording.result, story=story.results, aftermath=aftermath.result),
    )

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return sample.set_up(turn, crew)

    def numbers(self, records: Records, character: Character) -> Mapping[str, int]:
        return asked.numbers(records, character)

    def scene(self, turn: Turn, site: Site) -> Card:
        return panels.job(site.id, site.name, site.description)

    async def open_job(self, turn: Turn, site: Site) -> None:
        await super().open_job(turn, site)
        await turn_actions.open_with_a_job(turn)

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
        running = turns.running(turn.records)
        return [*_gms_work(seen, running), *_part_in(turn, running), *_crews_news(seen)]

    def board(self, records: Records, game: str) -> Card:
        return board.card(view.game_turn(records, records.need(GameTurn, game)))

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        running = turns.running(records)
        if running and any(character.id in keys for character in turns.players(records).values()):
            return [running.id]
        return []

    def waits(self, records: Records) -> list[Wait]:
        return waits.every(records)

    async def lapse(self, turn: Turn, waits: Sequence[Wait]) -> None:
        if waits[0].subject == GameTurn.ID:
            await turn_actions.pass_deadline(turn)
            return
        for wait in waits:
            turn.records.save(plans.time_out(turn.records.need(Plan, wait.subject), wait.key))

    def is_deserted(self, records: Records, waits: Sequence[Wait]) -> bool:
        """Pausing is announced, so it is never done to a plan's invitations."""
        return waits[0].subject == GameTurn.ID

    async def pace_changed(self, turn: Turn) -> None:
        """Nothing would call the GM to a turn that has lost its deadline."""
        running = turns.running(turn.records)
        if running and not pace_of(turn.records):
            await turn_actions.stop(turn, running)


def _part_in(turn: Turn, running: GameTurn | None) -> list[Waiting]:
    if running is None:
        return []
    name = f"Burglary's turn {running.number}"
    if running.stage is Stage.CLOSED:
        if turn.is_gm and not turns.plans_in(turn.records):
            return [
                Waiting(f"{name} has no plans left: open the next", turn_actions.gms_panel.route(), subject=running.id)
            ]
    elif turns.standings(turn.records, running).get(turn.caller.user) is Standing.AWAITED:
        return [Waiting(f"{name}: hand in a plan", turn_actions.hand_in.route(running.number), subject=running.id)]
    return []


def _gms_work(seen: view.InboxView, running: GameTurn | None) -> list[Waiting]:
    waiting = sorted(
        Waiting(wording.inquiry(asked), inquiries.consider.route(asked.id), subject=waits.QUEUE, key=asked.id)
        for asked in seen.inquiries
    )
    for plan in seen.to_resolve:
        what = "A result to send" if plan.unsent else "A plan to resolve"
        text, route = f"{what}: {wording.plan_line(plan)}", review.open_plan.route(plan.id)
        if running:
            waiting.append(Waiting(text, route, subject=running.id))
        else:
            waiting.append(Waiting(text, route, subject=waits.QUEUE, key=plan.id))
    for cased in seen.casings:
        waiting.append(Waiting(wording.casing_notice(cased), casing.read.route(cased.id), cased.id))
    return waiting


def _crews_news(seen: view.InboxView) -> list[Waiting]:
    waiting = []
    for item in seen.about_plans:
        if isinstance(item, view.InvitationView):
            route = crew.invitation.route(item.plan_id, item.invitee.id)
            waiting.append(Waiting(wording.invitation(item), route, subject=item.plan_id, key=item.invitee.id))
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
