"""`/initiative`: the order of turns in a fight."""

from collections.abc import Collection, Sequence

from bot.core import initiative
from bot.core.initiative import Ambush, Fight, Step
from bot.core.records import Records
from bot.core.text import bold
from bot.core.views import TABLE
from bot.ui import Card, Feature, TableCog, Teller, Turn, Wait, Waiting
from cogs.initiative import panels, rounds


class Initiative(Feature):
    key = "initiative"
    title = "Initiative"
    kinds = (Fight, Ambush)
    game = Fight
    tellers = (Teller(Step, initiative.see_step, panels.step, story=panels.story),)

    def board(self, records: Records, game: str) -> Card:
        return panels.board(initiative.view(records, records.need(Fight, game), TABLE))

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        return [fight.id for fight in records.linked_to(Fight, keys) if not fight.over]

    def inbox(self, turn: Turn) -> list[Waiting]:
        mine = (turn.caller.user, None) if turn.is_gm else (turn.caller.user,)
        theirs = (wait for wait in self.waits(turn.records) if wait.user in mine)
        return [Waiting(wait.text, rounds.bring.route(wait.subject), subject=wait.subject) for wait in theirs]

    def waits(self, records: Records) -> list[Wait]:
        found = []
        for fight in records.all(Fight):
            if (entry := fight.current) and not fight.over:
                text, opens = (
                    f"{bold(entry.called(records))}'s turn in the fight",
                    panels.next_button(fight.id, fight.round, entry.id),
                )
                key, user = f"{fight.round} {entry.id}", rounds.player_of(records, entry)
                found.append(Wait(fight.id, key, user, text, has_default=True, opens=opens))
        return found

    async def lapse(self, turn: Turn, waits: Sequence[Wait]) -> None:
        fight = await rounds.fight_called(turn, waits[0].subject)
        assert fight.current is not None
        rounds.pass_the_turn(turn, fight, f"**Time is up**, and {bold(fight.current.called(turn.records))} is skipped.")


class InitiativeCog(TableCog, name="Initiative"):
    feature = Initiative()
