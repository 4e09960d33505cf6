"""Characters, guards and sites: making them, and who may act as whom."""

from typing import TypeVar

from msgspec.structs import replace

from bot.core import names
from bot.core.errors import UserError
from bot.core.records import Named, Records
from bot.core.world import Character, Site, Viewer, posted_at

MAX_CHARACTERS = 50
"""For each player."""
MAX_GUARDS = 50
"""At each site."""

N = TypeVar("N", bound=Named)


def owned(records: Records, user: str) -> list[Character]:
    return records.where(Character, lambda character: character.owner == user)


def active(records: Records, user: str) -> Character | None:
    return next((character for character in owned(records, user) if character.active), None)


def acting(records: Records, viewer: Viewer, name: str | None) -> Character:
    """The character named, if the viewer may act as them, or else the viewer's active one."""
    if name is None:
        if character := active(records, viewer.user):
            return character
        if owned(records, viewer.user):
            raise UserError("None of your characters is active. Pick one with /character use.")
        other = "name one with the character option" if viewer.is_gm else "press Join on a job"
        raise UserError(f"You have no character here yet. Make one with /character create, or {other}.")
    character = records.find(Character, name)
    require_control(viewer, character)
    return character


def require_control(viewer: Viewer, character: Character) -> None:
    if not viewer.controls(character):
        raise UserError(f"{character.name} is not your character. Only their player or a GM can do that.")


def create_character(records: Records, name: str, owner: str | None, *, hidden: bool = False) -> Character:
    character = Character(names.unused_name(name, records.all(Character), "character"), hidden=hidden)
    records.save(character)
    return give(records, character, owner)


def give(records: Records, character: Character, owner: str | None) -> Character:
    """Make a character this person's active one, or with no owner the GM's."""
    if owner is not None:
        others = [other for other in owned(records, owner) if other.id != character.id]
        if len(others) >= MAX_CHARACTERS:
            raise UserError(f"A player can have at most {MAX_CHARACTERS} characters in a campaign.")
        records.save(*(replace(other, active=False) for other in others))
        character = replace(character, site=None, post="", hidden=False, memory=None)
    character = replace(character, owner=owner, active=owner is not None)
    records.save(character)
    return character


def create_site(records: Records, name: str, description: str = "", notes: str = "", *, hidden: bool = False) -> Site:
    site = Site(names.unused_name(name, records.all(Site), "site"), description, notes, hidden)
    records.save(site)
    return site


def site_called(records: Records, name: str) -> Site:
    """The site of that name, made now if the campaign has none like it. A near miss is refused, never guessed."""
    if names.match(name, records.all(Site)):
        return records.find(Site, name)
    if near := names.near_misses(name, records.all(Site)):
        raise UserError(f"Did you mean {near[0]}? If this is a new site, add it first with /site add.")
    return create_site(records, name)


def site_or_only(records: Records, name: str | None) -> Site | None:
    """The site named, or with no name the campaign's only site."""
    if name is not None:
        return records.find(Site, name)
    sites = _sites_in_play(records)
    return sites[0] if len(sites) == 1 else None


def _sites_in_play(records: Records) -> list[Site]:
    return [site for site in records.all(Site) if not site.hidden]


def whereabouts(records: Records, name: str | None, usual: str | None = None) -> Site | None:
    """Where something happens: the site named, or else the usual one or the only one. None if there are no sites."""
    site = (name is None and records.get(Site, usual)) or site_or_only(records, name)
    if site is None and _sites_in_play(records):
        raise UserError("Say where: give a site.")
    return site


def guards(records: Records) -> list[Character]:
    return [character for character in records.all(Character) if character.site is not None]


def post_guard(records: Records, guard: Character, site: Site, post: str | None = None) -> Character:
    """Put one of the GM's characters at a site. Without a post, a guard who was there already keeps theirs."""
    if guard.owner is not None:
        raise UserError(f"{guard.name} is a player's character, and cannot be a guard.")
    others = [other for other in posted_at(records, site.id) if other.id != guard.id]
    if len(others) >= MAX_GUARDS:
        raise UserError(f"A site can have at most {MAX_GUARDS} guards.")
    if post is None:
        post = guard.post if guard.site == site.id else ""
    elif post := post.strip() and names.valid_name(post, "A post"):
        post = next((other.post for other in others if names.fold(other.post) == names.fold(post)), post)
    guard = replace(guard, site=site.id, post=post, memory=guard.memory if guard.site == site.id else None)
    records.save(guard)
    return guard


def guard_called(records: Records, name: str, site: str | None, post: str | None = None) -> Character:
    """Find or create a guard, and move them to the site or post given."""
    guard = names.match(name, records.all(Character))
    if site is not None:
        return post_guard(records, guard or create_character(records, name, None), site_called(records, site), post)
    if guard is None or guard.site is None:
        near = "".join(f" Or did you mean {other}?" for other in names.near_misses(name, guards(records))[:1])
        raise UserError(f"{names.valid_name(name)} is not a guard yet. Give a site to post them at.{near}")
    return post_guard(records, guard, records.need(Site, guard.site), post)


def rename(records: Records, record: N, name: str) -> N:
    others = [other for other in records.all(type(record)) if other.id != record.id]
    record = replace(record, name=names.unused_name(name, others, record.noun))
    records.save(record)
    return record
