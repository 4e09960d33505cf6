"""`/track`: clocks, heat, loot, coin and conditions."""

from bot.campaign import tracks as keeping
from bot.core import tracks
from bot.core.records import Records
from bot.core.tracks import Track
from bot.core.world import Character, Site
from bot.ui import Card, Feature, TableCog, Teller, Tone, Turn
from cogs.tracks import cards, facts, story, wording


class Tracks(Feature):
    key = "track"
    title = "Tracks"
    kinds = (Track,)
    game = Track
    tellers = (Teller(facts.Changed, facts.see, wording.change, story=story.changes),)

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        return _rows(turn, character.id)

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        return _rows(turn, site.id)

    def campaign_page(self, turn: Turn) -> list[str]:
        return _rows(turn, None)

    def board(self, records: Records, game: str) -> Card:
        return cards.public(records, records.need(Track, game))

    def dawn(self, turn: Turn) -> list[str]:
        shifts = keeping.dawn(turn.records)
        unseen = [shift for shift in shifts if shift.now.hidden]
        if unseen and turn.is_gm:
            lines = ["Dawn changes hidden tracks too:", *wording.dawn(unseen)]
            turn.outbox.postscripts.append(Card("\n".join(lines), tone=Tone.SECRET))
        return wording.dawn([shift for shift in shifts if not shift.now.hidden])


def _rows(turn: Turn, holder: str | None) -> list[str]:
    return [wording.row(seen) for seen in tracks.seen_on(turn.records, holder, turn.viewer)]


class TracksCog(TableCog):
    groups = {"track": "Clocks, heat, loot, coin and conditions"}
    feature = Tracks()
