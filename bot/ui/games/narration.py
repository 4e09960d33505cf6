"""Telling the table of a step in a game, and putting it in the journal."""

from msgspec.structs import replace

from bot.core.games import GM, Move, Report
from bot.core.names import searchable
from bot.core.simulation import AnyMatch
from bot.core.text import bold, escape, plain
from bot.core.views import ANY_GM, TABLE
from bot.ui.cards import Card, Post
from bot.ui.games.automatic import Dropped
from bot.ui.games.cards import GameCards
from bot.ui.requests import CLOCK
from bot.ui.telling import search_words
from bot.ui.turn import Turn
from data import boards, journal


async def keep(turn: Turn, match: AnyMatch, report: Report) -> Card:
    """Journal the step, and give the table's words for it. A step that carries on a roll is filed under that roll."""
    return await keep_in(turn, match.record.id, report)


async def keep_in(turn: Turn, game: str, report: Report) -> Card:
    """As `keep`, for any record whose roll can stay open."""
    first = None
    if report.continues:
        first = await journal.open_roll(turn.db, turn.campaign.id, game, report.continues)
    if turn.dice.drawn or (report.continues and first is None):
        turn.keep_roll(report.fact)
    told = turn.keep(report.fact)
    turn.entry = replace(turn.entry, game=game, leaves_open=report.leaves_open)
    if first is not None:
        await _index_under(turn, first, told.text, turn.tellers.words(report.fact, ANY_GM).text)
        turn.entry = replace(turn.entry, follows=first, words="", gm_words="")
    return told


async def _index_under(turn: Turn, first: int, text: str, gm_text: str) -> None:
    """A search finds a roll by what came of it too. Words that it has already are not stored again."""
    if roll := await turn.earlier(first):
        text = " ".join(word for word in plain(text).split() if searchable(word) not in roll.words)
        known_to_gms = roll.words + roll.gm_words
        gm_text = " ".join(word for word in plain(gm_text).split() if searchable(word) not in known_to_gms)
        await journal.add_words(turn.db, first, *search_words(text, gm_text))


def newly_awaited(before: AnyMatch, after: AnyMatch, report: Report, move: Move | None) -> list[int]:
    """The actors to ping: whoever is asked a new question, and those whose turn has just come."""
    told_already = [] if report.new_round else before.due()
    if before.asked() is not None:
        # A GM whose move raised the question has been waiting for its answer.
        told_already = [actor for actor in told_already if before.player(actor)]
    called = [actor for actor in after.due() if actor not in told_already]
    if (asked := after.asked()) is not None:
        # The answer will not call these players, so it is now or never.
        called = [actor for actor in called if after.player(actor)]
        if move or _question(before) != _question(after):
            called.append(asked)
    if report.needs_gm:
        called.append(GM)
    return [actor for actor in called if not after.is_computers(actor)]


def _question(match: AnyMatch) -> tuple[int, str] | None:
    asked = match.asked()
    if asked is None or (answer := match.default(asked)) is None:
        return None
    return asked, match.promise(answer).meaning


def post(turn: Turn, cards: GameCards, told: Card, called: list[int], report: Report) -> None:
    """At each new round the board comes down the channel, and then it is the board that says who is awaited."""
    match = cards.match
    board_follows = report.new_round and turn.entry.channel == turn.caller.channel
    lines = [told.text] if told.text else []
    if not match.ending and not (board_follows and lines):
        lines.append(f"-# {cards.layout.status(match.view(TABLE))}")
    controls = cards.under_a_step()
    if report.may_answer is not None:
        controls = [*cards.layout.answers(cards.seat(report.may_answer, TABLE)), *controls]
    controls += turn.offers(TABLE)
    if turn.entry.visibility:
        controls += turn.gm_view()
    pings = turn.players_of(match.character(actor) for actor in called)
    turn.post(Card("\n".join(lines), controls, told.tone, pings, awaits=match.record.id), turn.entry.channel)
    if board_follows:
        turn.bring_board(match.record)


async def add_to_page(turn: Turn, match: AnyMatch, told: Card, called: list[int], report: Report) -> None:
    """In a quiet game the board tells each step. A new one is posted for a new round, or to ping someone."""
    pings = turn.players_of(match.character(actor) for actor in called)
    board = await boards.of(turn.db, turn.campaign.id, match.record.id)
    is_first = board is None or board.since is None
    if told.text:
        turn.outbox.on_boards.append(Post(told, turn.entry.channel))
    if pings or report.new_round or match.ending or (told.text and (is_first or turn.caller.user == CLOCK)):
        turn.turn_page(match.record, pings)
    pressed_on_it = turn.pressed is not None and not turn.pressed_in_private
    board_answers = turn.outbox.page is not None and turn.entry.channel == turn.caller.channel
    if not (turn.outbox.refreshed or turn.outbox.replies or pressed_on_it or board_answers):
        turn.reply(Card(told.text or "Done.", tone=told.tone))


async def close_page(turn: Turn, match: AnyMatch) -> None:
    """In a game that is no longer quiet, by choice or by an undo, the board would tell each step a second time."""
    board = await boards.of(turn.db, turn.campaign.id, match.record.id)
    if board and board.since is not None:
        turn.turn_page(match.record, is_last=True)


def dropped(match: AnyMatch, one: Dropped) -> str:
    return f"{bold(match.name(one.held.actor))}'s held move, {escape(one.held.label)}, is dropped. {escape(one.reason)}"
