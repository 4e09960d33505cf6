"""A quiet game's one message a round. It is the board, under the story so far, and is left behind as that story."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.text import plain
from bot.core.views import TABLE
from bot.core.world import Viewer
from bot.ui.cards import Button, Card, File, Route, Tone
from bot.ui.games.cards import GameCards
from bot.ui.telling import Tellers
from data.journal import Entry

MOST_STEPS = 100
"""On one page."""
_LONGEST_PAGE = 3_700
"""Characters, which leaves room in the message for a deadline."""
_MOST_OFFERS = 2
_SHORTEST_STORY = 600


def story(tellers: Tellers, steps: Sequence[Entry], viewer: Viewer) -> Card:
    """What the driver said of a step comes before the game's own words for it."""
    lines, tone = [], Tone.PLAIN
    for step in steps:
        told = tellers.retell(step, viewer)
        lines += [step.text if step.fact else "", told.text]
        tone = told.tone if told.text else tone
    return Card("\n".join(filter(None, lines)), tone=tone)


def end_of(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return "…\n" + text[-longest:].partition("\n")[2]


def live(cards: GameCards, tellers: Tellers, steps: Sequence[Entry]) -> Card:
    told, board = story(tellers, steps, TABLE), cards.quiet_board()
    controls = [*board.controls, *_offers(tellers, steps), *_gm_view(cards.system, tellers, steps)]
    if cards.match.ending and told.text:
        # No later page will tell what is cut from this one.
        whole = File("story.txt", plain(told.text).encode()) if len(told.text) > _LONGEST_PAGE else None
        return replace(board, text=end_of(told.text, _LONGEST_PAGE), controls=controls, download=whole)
    # Where the picture cannot be attached, its words take its place.
    in_words = board.picture.alt if board.picture else ""
    room = max(_LONGEST_PAGE - len(board.text) - len(in_words), _SHORTEST_STORY)
    return replace(board, text=f"{end_of(told.text, room)}\n{board.text}".strip(), controls=controls, tone=told.tone)


def left_behind(system: str, tellers: Tellers, steps: Sequence[Entry]) -> Card | None:
    told = story(tellers, steps, TABLE)
    return replace(told, controls=[*_offers(tellers, steps), *_gm_view(system, tellers, steps)]) if told.text else None


def _offers(tellers: Tellers, steps: Sequence[Entry]) -> list[Button]:
    """The latest, since a board has little room."""
    return [button for step in steps for button in tellers.aftermath(step, TABLE).buttons(step.id)][-_MOST_OFFERS:]


def _gm_view(system: str, tellers: Tellers, steps: Sequence[Entry]) -> list[Button]:
    """It is there for the same steps as it would be on messages of their own."""
    with_a_part = [step for step in steps if step.visibility and tellers.has_gms_part(step)]
    if not with_a_part:
        return []
    return [Button("GM view", Route.to(f"{system}.page", with_a_part[0].id, with_a_part[-1].id))]
