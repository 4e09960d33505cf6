"""`/help`: what to do first, then a page for each topic and system."""

from typing import Annotated, NamedTuple

from bot.core import names
from bot.core.lineup import Lineup
from bot.ui import Card, Item, Menu, Nature, Option, TableCog, Turn, action, command

_START = """\
Footpad rolls your dice, keeps the GM's secrets and remembers the campaign between game nights.

**`/play` is the one command to remember.** It shows what is waiting for you and leads to everything else, with \
nothing to type. On a new server it offers to run a game, play alone or just roll.

The other commands are short cuts. `/roll dice:2d6+3` needs no set-up, `/recap` tells you what has happened, and \
`/campaign systems` lets a GM choose which games are shown.
"""

_DICE = """\
`2d6+3` `d20` `4dF` `d%` dice, Fate dice and percentiles
`4d6kh3` `2d20kl1` `4d6dl1` keep the highest, keep the lowest, drop the lowest
`1d20+5 adv` `1d20+5 dis` advantage and disadvantage
`2d6ro1` `2d6rr1` reroll 1s once, or until they are gone
`3d6!` `3d6!!` `3d6!p` explode, compound, penetrate
`5d10t7` `5d10t7f1` count 7s and up, less 1s
`2d6+3 vs 8` `3d6 <= 10` test the total
`6#4d6kh3` `1d20+5 hit; 1d8+3 damage` several rolls
`fitd3` `4cod` `sr6` `sw8` `dndstats` Dice Maiden's short cuts for games
`sword + sneak` `3#sword` rolls that you named with `/macro save`
`4dF+Rapport` `3d6 <= Subterfuge` numbers from your character's sheet
`1d20+5 pick the lock` `1d8[fire]+2` a label, and a note on one term

**Who sees it** is a roll's `visibility` option:
- `public`: everyone
- `private`: only you, as with `p 2d6`
- `gm`: you and the GMs
- `blind`: the GMs alone

A `gm` or `blind` roll leaves a notice with **View** and **Reveal**. Rolls on a board are always public.
"""

_CAMPAIGNS = """\
**The campaign.** `/campaign start` makes you its GM. `/campaign gm add` names another, `/campaign day` starts the \
next day, and `/campaign show` sums it up.
**By post.** `/campaign pace` gives whoever is waited for a deadline and one reminder. A GM's `/inbox` shows who is \
holding things up, with **Nudge**.
**More than one game.** `/campaign create` begins another in this channel. `/campaign bind` points a channel or \
category at one. Threads follow their channel.
**Characters.** `/character create` makes one, and `/character use` switches between yours. A GM can act as anyone \
with a command's `character` option.
**Sites and guards.** The GM uses `/site add` and `/guard add`. Their names are public and their numbers are not. \
With `hidden` they are secret until revealed. `/site show` is the dossier, as far as you know it.
**No time to prepare?** `/site generate` makes a whole site that is balanced for your crew, and `/site test` says how \
they would fare at any site. On a board, **GM** and then **Stand-ins** hands a seat to the computer.
"""


_TOOLS = """\
**Odds.** `/odds dice:4d6kh3 vs 15` gives exact chances and a chart. A system's rolls take `odds:True`, which shows \
the chance of each verdict from what you know, and rolls nothing.
**Saved rolls.** `/macro save name:lockpick dice:1d20+5`, then `/roll dice:lockpick+2`. A GM can save one for the \
whole campaign.
**Fights.** `/initiative` keeps the order of turns on one card, with hidden entries for the GM.
**Asking for a roll.** A GM's `/ask dice:Notice vs:Fair` posts one card, and each player presses **Roll**. The \
difficulty can be hidden, and the rolls secret or blind.
**Tracks.** `/track add` starts a clock, or a count of heat, loot, coin or a condition. `/track list` opens any of \
them, and results offer them as buttons.
**History.** `/history` searches the rolls that you may see, downloads them, and checks that the dice are fair.
**Recaps.** `/recap` tells the story since you last looked, or of one day or job. From its card a GM adds notes, \
posts “Previously…” and downloads the chronicle. `/campaign log` copies public results to a channel.
**Undo.** A GM's `/undo` steps back through the changes made in this channel. A plain `/roll` changes \
nothing, so it stands.
**Moving house.** `/campaign export` gives a GM the campaign as a file, and `/campaign import` brings it back.
**Your data.** `/privacy show` and `/privacy erase`.
"""


class Page(NamedTuple):
    key: str
    name: str
    text: str


def _pages(turn: Turn) -> list[Page]:
    systems = "".join(f"\n- `/{system.key}` **{system.title}**: {system.blurb}" for system in turn.played)
    return [
        Page("start", "Start here", f"{_START}\n**The systems**{systems}"),
        Page("dice", "Dice and secret rolls", _DICE),
        Page("campaigns", "Campaigns", _CAMPAIGNS),
        Page("tools", "Odds, saved rolls, history and undo", _TOOLS),
        *(Page(system.key, system.title, system.guide) for system in turn.played),
    ]


def _topics(turn: Turn) -> list[Item]:
    return [Item(page.name, page.key) for page in _pages(turn)]


@command("help", Nature.READS, needs=(Lineup,))
def show_help(turn: Turn, topic: Annotated[str, Option("A system or a topic", suggest=_topics)] = "start") -> None:
    """Learn how to use Footpad"""
    _show(turn, topic)


@action("help.page", Nature.READS, needs=(Lineup,))
def turn_page(turn: Turn) -> None:
    _show(turn, turn.chosen[0])


def _show(turn: Turn, topic: str) -> None:
    pages = _pages(turn)
    word = names.fold(topic).lstrip("/")
    likely = (
        *(page for page in pages if page.key == word),
        *(page for page in pages if word in names.fold(page.name)),
        *(page for page in reversed(pages) if f"`/{word}" in page.text),
    )
    page = likely[0] if likely else names.find(topic, pages, "help page")
    turn.refresh(Card(f"### {page.name}\n{page.text.strip()}", [Menu("Read about…", turn_page.route(), _topics(turn))]))


class Help(TableCog):
    pass
