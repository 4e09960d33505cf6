"""From a fact, through a view, to words. The table, the history, the inbox and undo all go this way."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.campaign.visibility import may_see
from bot.core.facts import Fact, StoredFact
from bot.core.names import searchable
from bot.core.records import Records
from bot.core.text import escape, plain, shorten
from bot.core.views import ANY_GM, TABLE, View
from bot.core.world import Viewer
from bot.ui.aftermath import Aftermath
from bot.ui.cards import Card, Tone
from data.journal import Entry

F = TypeVar("F", bound=Fact)
V = TypeVar("V", bound=View)

_UNTOLD = Card("A result that this Footpad cannot read.")
_WORKING = re.compile(r"→|\[")
_LONGEST_DEED = 200


@dataclass(frozen=True)
class Teller(Generic[F, V]):
    """How one kind of fact is told."""

    kind: type[F]
    see: Callable[[F, Viewer], V]
    word: Callable[[V], Card]
    """Gives the text and its tone. The first line is the headline, and an empty text says that nothing is known."""
    rolls: Callable[[Sequence[V]], list[str]] | None = None
    """For steps in a game, which may hold several rolls or finish an earlier one: the text of each as it stood."""
    revealed: Callable[[Records, F], None] | None = None
    """For a secret roll that teaches the table something once it is revealed: makes that change."""
    story: Callable[[Sequence[V]], list[str]] | None = None
    """For recaps: a few lines of outcomes, without dice, from the steps of one game or a run of facts of this kind.

    The views come oldest first, and may begin or end part-way through a game. An empty list leaves them out of the
    story. Without this, each fact is told by its headline.
    """
    aftermath: Callable[[V], Aftermath] | None = None
    """What the result offers as buttons, wherever it is shown."""


def search_words(text: str, gm_text: str) -> tuple[str, str]:
    """What a roll can be found by: each word of the players' telling once, and those that only the GMs' has."""
    public = dict.fromkeys(plain(text).split())
    if not gm_text:
        return searchable(" ".join(public)), ""
    private = dict.fromkeys(word for word in plain(gm_text).split() if word not in public)
    return searchable(" ".join(public)), searchable(" ".join(private))


def headline(text: str) -> str:
    """A message in one line. A verdict alone says little, so it keeps who did what from the next, less any dice."""
    first, _, rest = text.partition("\n")
    if not first.startswith("#"):
        return first
    first = first.lstrip("# ")
    deed = _WORKING.split(plain(rest.partition("\n")[0]))[0].strip(" :")
    return f"{first}: {escape(shorten(deed, _LONGEST_DEED))}" if deed else first


class Tellers:
    def __init__(self, tellers: Iterable[Teller[Any, Any]]) -> None:
        self._tellers = {teller.kind.kind: teller for teller in tellers}

    def words(self, fact: Fact, viewer: Viewer) -> Card:
        teller = self._tellers[fact.kind]
        return teller.word(teller.see(fact, viewer))

    def see(self, fact: Fact, viewer: Viewer) -> View:
        seen: View = self._tellers[fact.kind].see(fact, viewer)
        return seen

    def story(self, kind: str, views: Sequence[View]) -> list[str]:
        """The lines of a recap, for a run of views of one kind of fact."""
        teller = self._tellers[kind]
        if teller.story:
            return teller.story(views)
        return [line for seen in views if (line := headline(teller.word(seen).text))]

    def has_secret(self, fact: Fact) -> bool:
        """Whether a GM sees more of it than the table does."""
        teller = self._tellers[fact.kind]
        return bool(teller.see(fact, ANY_GM) != teller.see(fact, TABLE))

    def fact_of(self, entry: Entry) -> Fact | None:
        """None for an entry that holds only text, or whose fact is from a system or a release that is not here."""
        if not entry.fact:
            return None
        stored = StoredFact.parse(entry.fact)
        teller = self._tellers.get(stored.kind)
        if teller is None or stored.version > teller.kind.version:
            return None
        fact: Fact = stored.as_fact(teller.kind)
        return fact

    def reveal(self, entry: Entry, records: Records) -> None:
        fact = self.fact_of(entry)
        if fact and (revealed := self._tellers[fact.kind].revealed):
            revealed(records, fact)

    def retell(self, entry: Entry, viewer: Viewer) -> Card:
        """An entry in this viewer's words. It is for the caller to know that they may see it at all."""
        if fact := self.fact_of(entry):
            return self.words(fact, viewer)
        if entry.fact:
            return _UNTOLD
        text = entry.secret if viewer.is_gm and entry.secret else entry.text
        return Card(text, tone=Tone(entry.tone or Tone.PLAIN))

    def result(self, entry: Entry, viewer: Viewer) -> str | None:
        """The text of a stored roll, if this viewer may see it."""
        return self.retell(entry, viewer).text if may_see(entry, viewer) else None

    def aftermath(self, entry: Entry, viewer: Viewer) -> Aftermath:
        fact = self.fact_of(entry)
        teller = self._tellers[fact.kind] if fact else None
        if teller is None or teller.aftermath is None:
            return Aftermath()
        return teller.aftermath(teller.see(fact, viewer))

    def has_gms_part(self, entry: Entry) -> bool:
        if fact := self.fact_of(entry):
            return self.has_secret(fact)
        return bool(entry.secret or entry.fact)

    def rolls(self, entry: Entry, followers: Sequence[Entry], viewer: Viewer) -> list[str]:
        """Each roll that began in the entry, with the verdict that stood after the entries that followed it."""
        if not may_see(entry, viewer):
            return []
        fact = self.fact_of(entry)
        teller = self._tellers[fact.kind] if fact else None
        if teller is None or teller.rolls is None:
            return [self.retell(entry, viewer).text]
        facts = filter(None, [fact, *map(self.fact_of, followers)])
        return teller.rolls([teller.see(one, viewer) for one in facts])
