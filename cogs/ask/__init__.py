"""`/ask`: one card on which the GM asks several players for a roll."""

from collections.abc import Collection, Sequence

from bot.core.asks import view
from bot.core.asks.records import Answered, Ask, Asked, Closed
from bot.core.records import Records
from bot.core.text import bold
from bot.core.views import TABLE
from bot.ui import Card, Feature, TableCog, Teller, Turn, Wait, Waiting
from cogs.ask import actions, rolling, wording


class Asks(Feature):
    key = "ask"
    title = "Asked-for rolls"
    kinds = (Ask,)
    game = Ask
    tellers = (
        Teller(Asked, view.asked, wording.asked, story=lambda _: []),
        Teller(Answered, view.answered, wording.answered, story=wording.answers_story),
        Teller(Closed, view.closed, wording.closed),
    )

    def board(self, records: Records, game: str) -> Card:
        return wording.card(view.ask(records, records.need(Ask, game), TABLE))

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        return [ask.id for ask in _open(records) if any(place.character in keys for place in ask.places)]

    def inbox(self, turn: Turn) -> list[Waiting]:
        waiting = []
        for ask in _open(turn.records):
            missing, what = ask.missing(turn.records), _subject(turn.records, ask)
            if any(character.owner == turn.caller.user for character in missing):
                waiting.append(Waiting(f"The GM asks you for {what}", actions.own_view.route(ask.id), subject=ask.id))
            elif turn.is_gm and not missing:
                waiting.append(Waiting(f"An ask to close: {what}", actions.gm_view.route(ask.id), subject=ask.id))
        return waiting

    def waits(self, records: Records) -> list[Wait]:
        found = []
        for ask in _open(records):
            missing, what, roll = ask.missing(records), _subject(records, ask), wording.roll_button(ask.id)
            for character in missing:
                text = f"{bold(character.name)} has yet to roll {what}"
                found.append(Wait(ask.id, character.id, character.owner, text, has_default=True, opens=roll))
            if not missing:
                found.append(Wait(ask.id, "close", None, f"An ask to close: {what}", has_default=True, silent=True))
        return found

    async def lapse(self, turn: Turn, waits: Sequence[Wait]) -> None:
        ask = turn.records.need(Ask, waits[0].subject)
        await turn.sit_at(ask)
        await rolling.roll_for_the_absent(turn, ask, "The deadline has passed.")


def _open(records: Records) -> list[Ask]:
    return [ask for ask in records.all(Ask) if not ask.closed]


def _subject(records: Records, ask: Ask) -> str:
    return wording.subject(view.ask(records, ask, TABLE).question)


class AskCog(TableCog, name="Ask"):
    feature = Asks()
