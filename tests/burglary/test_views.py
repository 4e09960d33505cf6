"""The views keep their secrets by themselves, whatever a handler checks first."""

import pytest

from bot.core import UserError
from bot.core.views import TABLE
from bot.core.world import Site
from bot.rules.burglary import view
from bot.rules.burglary.records import Inquiry, Intel, Plan
from tests.burglary.steps import hand_in
from tests.support.state import records_of


async def test_an_outsider_is_given_no_view_of_a_crews_business(hall):
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    await hand_in(hall, hall.bo)
    records = records_of(hall)
    [plan], [asked], [learnt] = records.all(Plan), records.all(Inquiry), records.all(Intel)
    site = records.find(Site, "Hall")

    with pytest.raises(UserError, match="not in its crew"):
        view.crew_plan(records, TABLE, plan.id)
    with pytest.raises(UserError, match="Only a GM"):
        view.review(records, TABLE, plan)
    with pytest.raises(UserError, match="Only a GM"):
        view.inquiry(records, TABLE, asked)
    with pytest.raises(UserError, match="no longer there"):
        view.news(records, TABLE, learnt.id)
    assert view.known_areas(records, TABLE, site.id) == ()
    assert view.defences(records, TABLE, site.id) == view.DefencesView((), (), None)
    assert view.inbox(records, TABLE) == view.InboxView((), (), (), (), (), ())
