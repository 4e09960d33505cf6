"""A whole zone for a site: its map, its named guards, and the GM's notes on what is where."""

from msgspec.structs import replace

from bot.core.design import Draft
from bot.core.themes import Shape
from bot.rules.raid import geometry, sites
from bot.rules.raid.generator import building, defences, outlines
from bot.rules.raid.generator.furnishing import Furnishing
from bot.rules.raid.generator.outlines import Area
from bot.rules.raid.records import Placed, RaidSheet, Sentry
from bot.rules.raid.terms import Measure

_HUB_AND_OUTSIDE = {
    Shape.BLOCK: ("Entrance Hall", "Grounds"),
    Shape.HULL: ("Main Deck", "Quay"),
    Shape.COURTYARD: ("Courtyard", "Gate"),
    Shape.HALL: ("Great Hall", "Front Steps"),
}


def furnish(draft: Draft, hardness: int) -> None:
    built = building.build(outlines.draw(draft.theme.shape, draft.chooser), draft.chooser)
    furnishing, wanted = Furnishing(built, draft.chooser), defences.at(hardness)
    called = _names(draft, built)
    sentries = []
    for number, post in enumerate(furnishing.posts[: wanted.sentries]):
        guard = draft.post_guard(called[post.area])
        draft.records.save(RaidSheet(wanted.scores, id=guard.id))
        on_the_hub = [other for other in furnishing.posts if other.area == built.outline.hub]
        light = post in on_the_hub[: wanted.lanterns]
        asleep = wanted.sleeper and number == 1
        sentries.append(Sentry(post.square, post.facing, asleep=asleep, light=light, guard=guard.id))
    zone = sites.with_rows(None, draft.site.id, furnishing.rows(wanted))
    for sentry in sentries:
        zone = sites.with_sentry(zone, sentry)
    # The client has told the crew this much, so that the job is not a search of every room.
    told = (Placed(Measure.LOCK, built.doors_of(built.vault)[0]), Placed(Measure.KEY, furnishing.keys[0]))
    zone = replace(zone, cased=True, known=told)
    where = f"Make for the {draft.prize.room}. Its key is kept in the {called[built.key_room]}."
    rooms = ", ".join(f"{called[room]} at {geometry.name(min(room))}" for room in sorted(built.outline.rooms, key=min))
    site = replace(draft.site, description=f"{draft.site.description} {where}", notes=f"Rooms: {rooms}.")
    draft.records.save(zone, site)


def _names(draft: Draft, built: building.Building) -> dict[Area, str]:
    outline = built.outline
    hub, outside = _HUB_AND_OUTSIDE[draft.theme.shape]
    free = [name for name in draft.theme.rooms if name not in (hub, outside, draft.prize.room)]
    called = dict(zip(outline.rooms, draft.chooser.sample(free, len(outline.rooms)), strict=True))
    return called | {outline.hub: hub, outline.outside: outside, built.vault: draft.prize.room}
