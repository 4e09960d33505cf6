"""What waits for one person."""

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, Site, Viewer, name_of
from bot.rules.burglary.records import Inquiry, Intel, Plan
from bot.rules.burglary.terms import Method
from bot.rules.burglary.view import access
from bot.rules.burglary.view.characters import own_debts
from bot.rules.burglary.view.plans import InvitationView, PlanSummary, invitation, review_queue, summary
from bot.rules.burglary.view.sites import InquiryView, inquiry


class IntelNotice(View, frozen=True):
    id: str
    character: str
    site: str
    method: Method | None


class LapseNotice(View, frozen=True):
    invitee: str
    site: str
    news: str
    timed_out: bool = False


class PlanNotice(View, frozen=True):
    """A plan has been resolved or sent back."""

    plan: PlanSummary
    news: str


class InboxView(View, frozen=True):
    inquiries: tuple[InquiryView, ...]
    to_resolve: tuple[PlanSummary, ...]
    casings: tuple[IntelNotice, ...]
    about_plans: tuple[InvitationView | PlanNotice | LapseNotice, ...]
    answers: tuple[IntelNotice, ...]
    debt_ids: tuple[str, ...]


def inbox(records: Records, viewer: Viewer) -> InboxView:
    mine = access.owned(records, viewer)
    answers = [intel for intel in records.all(Intel) if intel.news and intel.character in mine]
    return InboxView(
        inquiries=_inquiries(records, viewer),
        to_resolve=tuple(review_queue(records, viewer)),
        casings=_casings(records, viewer),
        about_plans=_about_plans(records, viewer),
        answers=tuple(_notice(records, intel) for intel in answers),
        debt_ids=tuple(debt.id for debt in own_debts(records, viewer)),
    )


def _inquiries(records: Records, viewer: Viewer) -> tuple[InquiryView, ...]:
    if not viewer.is_gm:
        return ()
    return tuple(inquiry(records, viewer, asked) for asked in records.all(Inquiry))


def _casings(records: Records, viewer: Viewer) -> tuple[IntelNotice, ...]:
    """Casing that needed no answer, if it cost an action or has a note. A clumsy stakeout is an inquiry first."""
    if not viewer.is_gm:
        return ()
    clumsy = {(asked.character, asked.site) for asked in records.all(Inquiry) if asked.answered}
    notices = []
    for intel in records.all(Intel):
        is_stakeout = intel.method is Method.STAKEOUT
        if intel.news or (is_stakeout and (intel.character, intel.site) in clumsy):
            continue
        if is_stakeout or intel.note:
            notices.append(_notice(records, intel))
    return tuple(notices)


def _about_plans(records: Records, viewer: Viewer) -> tuple[InvitationView | PlanNotice | LapseNotice, ...]:
    mine = access.owned(records, viewer)
    items: list[InvitationView | PlanNotice] = []
    for plan in records.all(Plan):
        for invitee in plan.invited:
            if invitee in mine:
                items.append(invitation(records, viewer, plan.id, records.need(Character, invitee)))
        if plan.news and mine.intersection(plan.crew):
            items.append(PlanNotice(summary(records, viewer, plan.id), plan.news))
    return (*items, *lapses(records, viewer))


def lapses(records: Records, viewer: Viewer) -> list[LapseNotice]:
    """The crew may have changed since the invitation, so none of it is named. It is told too, of a deadline."""
    mine = access.owned(records, viewer)
    notices = []
    for plan in records.all(Plan):
        for lapse in plan.lapsed:
            if lapse.invitee in mine or (lapse.timed_out and mine.intersection(plan.crew)):
                site = records.need(Site, plan.site).name
                notices.append(LapseNotice(name_of(records, lapse.invitee), site, lapse.news, lapse.timed_out))
    return notices


def _notice(records: Records, intel: Intel) -> IntelNotice:
    return IntelNotice(intel.id, name_of(records, intel.character), records.need(Site, intel.site).name, intel.method)
