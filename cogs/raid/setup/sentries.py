"""Manning a zone, and the numbers of the guards who do it."""

from typing import Annotated

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.world import Site, amended, posted_at
from bot.rules.raid import sites
from bot.rules.raid.records import Sentry
from bot.rules.raid.terms import Facing, Skill
from bot.ui import Nature, Option, SiteName, Turn, command, options
from bot.ui.campaign import post_or_find_guard
from cogs.raid.options import Score, SquareName, zone_at
from cogs.raid.setup.zones import change_zone
from cogs.raid.sheet import EDITOR

_NOBODY, _ANYBODY = "nobody", "anybody"


def _guards(turn: Turn) -> list[str]:
    site = names.match(turn.fields.get("site", ""), turn.records.all(Site))
    guards = posted_at(turn.records, site.id) if site else []
    return [*(guard.name for guard in guards), _NOBODY, _ANYBODY]


def _scores(perception: int | None, attack: int | None, defence: int | None, speed: int | None) -> dict[Skill, int]:
    given = {Skill.PERCEPTION: perception, Skill.ATTACK: attack, Skill.DEFENCE: defence, Skill.SPEED: speed}
    return {skill: score for skill, score in given.items() if score is not None}


@command("raid sentry", Nature.CHANGES, gm=True)
def sentry_command(
    turn: Turn,
    site: SiteName,
    square: SquareName,
    facing: Annotated[Facing | None, Option("Which way it looks")] = None,
    perception: Score = None,
    attack: Score = None,
    defence: Score = None,
    speed: Score = None,
    asleep: Annotated[bool | None, Option("Whether it is asleep")] = None,
    light: Annotated[bool | None, Option("Whether it carries a light")] = None,
    keys: Annotated[str | None, Option("The keys that it carries: a, b, c or none")] = None,
    remove: Annotated[bool, Option("Take it away")] = False,
    guard: Annotated[str | None, Option("Which of the site's guards it is, or nobody", suggest=_guards)] = None,
) -> None:
    """Add, change or remove the sentry on a square of a zone"""
    where = turn.records.find(Site, site)
    zone = zone_at(turn, where)
    at = zone.chart.square(square)
    if remove:
        change_zone(turn, where, sites.without_sentry(zone, at))
        return
    old = next((one for one in zone.sentries if one.square == at), Sentry(at, Facing.SOUTH))
    scores = old.scores | _scores(perception, attack, defence, speed)
    carried = None if keys is None else sites.keys_from(keys)
    new = amended(old, facing=facing, asleep=asleep, light=light, keys=carried, scores=scores)
    if guard is not None:
        new = _manned_by(turn, where, new, guard)
    change_zone(turn, where, sites.with_sentry(zone, new))


def _manned_by(turn: Turn, site: Site, sentry: Sentry, name: str) -> Sentry:
    guards = posted_at(turn.records, site.id)
    if names.fold(name) in (_NOBODY, _ANYBODY) and not names.match(name, guards):
        return replace(sentry, guard=None, nameless=names.fold(name) == _NOBODY)
    if not guards:
        raise UserError(f"No guard is posted at {site.name}. Post one with /guard add.")
    return replace(sentry, guard=names.find(name, guards, f"guard at {site.name}").id, nameless=False)


@command("raid guard", Nature.CHANGES, gm=True, filled=EDITOR.filled_for_a_guard)
def guard_command(
    turn: Turn,
    name: options.NewGuard,
    site: SiteName | None = None,
    perception: Score = None,
    attack: Score = None,
    defence: Score = None,
    speed: Score = None,
    post: options.GuardPost = None,
) -> None:
    """Post a guard with their numbers, or change one"""
    guard, news = post_or_find_guard(turn, name, site, post)
    before = EDITOR.open(turn, guard)
    EDITOR.save(turn, guard, replace(before, scores=before.scores | _scores(perception, attack, defence, speed)), news)
