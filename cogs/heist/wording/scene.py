"""The scene and its questions, in words."""

from bot.core.text import bold, counted, escape, listed, signed
from bot.rules.heist.view.scene import Asked, CompelAsked, HitAsked, HurtView, SceneView
from cogs.heist.wording.board import aspect_in_play
from cogs.heist.wording.pages import aspect, consequence

_MOST_HURT = 20


def status(asked: Asked) -> str:
    """What is awaited, for under the step that led to it."""
    if isinstance(asked, HitAsked):
        return f"{bold(asked.who)} chooses how to take the hit."
    if not isinstance(asked, CompelAsked):
        return f"{bold(asked.who or 'The GM')} can still invoke."
    if asked.agreed:
        return f"For {bold(asked.who)}, accepting earns a fate point, and refusing costs one."
    return "The GM can accept the proposal or refuse it."


def subject(asked: Asked) -> str:
    """What is awaited, for an inbox or a reminder."""
    if isinstance(asked, HitAsked):
        return f"How {bold(asked.who)} takes a {asked.shifts}-shift {asked.track} hit"
    if isinstance(asked, CompelAsked):
        whose = f"{bold(asked.who)}'s answer to" if asked.agreed else f"The GM's answer, for {bold(asked.who)}, to"
        return f"{whose} the compel of {aspect(asked.aspect)}"
    whose = "their roll" if asked.who == asked.roller else f"{bold(asked.roller)}'s roll"
    about = f"{escape(asked.about)}, " if asked.about else ""
    return f"{bold(asked.who or 'The GM')}'s invokes on {whose}: {about}{asked.outcome.value} ({signed(asked.shifts)})"


def question(asked: Asked) -> str:
    """For a card that does not follow the step."""
    lines = [f"{subject(asked)}."]
    if isinstance(asked, CompelAsked):
        lines += [f"> {escape(asked.complication)}"] if asked.complication else []
        lines.append(f"-# {status(asked)}")
    return "\n".join(lines)


def scene(seen: SceneView) -> str:
    lines = ["### The scene"]
    for whose, crews in (("The crew's", True), ("The GM's", False)):
        if shown := [aspect_in_play(one) for one in seen.aspects if one.crews == crews]:
            lines.append(f"{whose}: {' · '.join(shown)}")
    if not seen.aspects:
        lines.append("It has no aspects. An advantage makes one, and so does `/heist aspect`.")
    lines += map(_hurt, seen.hurt[:_MOST_HURT])
    if len(seen.hurt) > _MOST_HURT:
        lines.append(f"- and {len(seen.hurt) - _MOST_HURT} more")
    if seen.waiting_for:
        lines.append(f"Waiting for: {listed(map(bold, seen.waiting_for))}.")
    if seen.gm_fate_points is not None:
        lines.append(f"-# You have {counted(seen.gm_fate_points, 'fate point')}. Ask about invokes: {seen.gm_invokes}")
    return "\n".join(lines)


def _hurt(one: HurtView) -> str:
    facts = [f"{track} stress {listed(map(str, boxes))}" for track, boxes in one.stress.items()]
    facts += map(consequence, one.consequences)
    if one.out:
        facts.append(one.out)
    return f"- {bold(one.name)}: {' · '.join(facts)}"
