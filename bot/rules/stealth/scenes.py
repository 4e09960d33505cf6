"""Where a roll is made, and who is there to see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.core.errors import UserError
from bot.core.names import fold, natural_order
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import Character, Site, guards_at
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.records import Surroundings
from bot.rules.stealth.terms import Ability, Setting

W = TypeVar("W", Site, Character)


@dataclass(frozen=True)
class Scene:
    actor: Character
    site: Site | None
    observers: Sequence[Character] = ()
    post: str = ""
    singled_out: Character | None = None
    """The only observer, if one was named."""

    @property
    def site_id(self) -> str | None:
        return self.site.id if self.site else None

    @property
    def setting(self) -> Setting:
        site = self.site.name if self.site else ""
        observer = self.singled_out.name if self.singled_out else ""
        return Setting(site, self.post, observer)


def scene(records: Records, actor: Character, site: Site | None, post: str, observer: Character | None) -> Scene:
    """The actor before one observer, or else before the guards at a site or at one post in it."""
    if observer is not None:
        if observer.id == actor.id:
            raise UserError(f"{actor.name} cannot be their own observer.")
        if post:
            raise UserError("Give a post or one observer, not both.")
        return Scene(actor, site or records.get(Site, observer.site), [observer], singled_out=observer)
    if site is None:
        if post:
            raise UserError("Give the site that the post is in.")
        return Scene(actor, None)
    guards = [guard for guard in guards_at(records, site) if guard.id != actor.id]
    if not post:
        return Scene(actor, site, guards)
    posted = _at_post(guards, post)
    return Scene(actor, site, posted, posted[0].post)


def named_by_button(records: Records, kind: type[W], key: str) -> W:
    """Undo can hide again what a button names. Then it is missing for a player, and a GM's press brings it back."""
    found = records.need(kind, key)
    if records.veiled and records.is_hidden(found):
        raise UserError(f"That {kind.noun} is no longer there.")
    records.asked_for.append(found)
    return found


def _at_post(guards: Sequence[Character], post: str) -> list[Character]:
    if posted := [guard for guard in guards if guard.post and fold(guard.post) == fold(post)]:
        return posted
    posts = sorted({guard.post for guard in guards if guard.post})
    advice = f"The posts are {listed(posts)}." if posts else "Leave it out."
    raise UserError(f"No guard stands at that post. {advice}")


def posts(records: Records, site: Site) -> dict[str, list[Character]]:
    """The guards in play, by post in order of name. Those who have no post are under an empty name."""
    by_post: dict[str, list[Character]] = {}
    for guard in sorted(guards_at(records, site), key=lambda guard: natural_order(guard.post)):
        by_post.setdefault(fold(guard.post), []).append(guard)
    return {guards[0].post: guards for guards in by_post.values()}


def require_observers(scene: Scene) -> None:
    """Only Hide and Locate make sense with nobody watching."""
    if scene.observers:
        return
    if scene.site:
        raise UserError(f"Nobody stands guard at {scene.site.name}. A GM posts guards with /stealth guard.")
    raise UserError("Say who is watching: give a site or an observer.")


def for_hiding(scene: Scene, what: Character | str) -> Scene:
    """Someone who is being hidden is no observer of it."""
    if scene.singled_out and scene.singled_out == what:
        raise UserError(f"{scene.singled_out.name} cannot be hidden from themselves.")
    return replace(scene, observers=[observer for observer in scene.observers if observer != what])


def surroundings(records: Records, site: str | None) -> int:
    found = records.get(Surroundings, site)
    return found.modifier if found else 0


def attempt_in(records: Records, scene: Scene, ability: Ability, modifier: int, *, full_speed: bool = False) -> Attempt:
    return Attempt(ability, full_speed, surroundings(records, scene.site_id), modifier)
