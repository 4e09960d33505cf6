"""`/help`: what to do first, then a page for each topic and system."""

from typing import Annotated, NamedTuple

from bot.core import names
from bot.core.lineup import Lineup
from bot.ui import Card, Item, Menu, Nature, Option, TableCog, Turn, action, command

_START = """\
Footpad rolls your dice, keeps the GM's secrets and remembers the campaign between game nights.

**`/play` is the one command to remember.** It shows what is waiting for you, and its blue button is the next step. \
On a new server it offers to run a game, play alone or just roll.

The other commands are short cuts, such as `/roll dice:2d6+3`. All are in `/play`, under **Everything else…**.
"""

_DICE = """\
Press **Roll** in `/play`, or use `/roll`.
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
**Starting.** In `/play`, pick a system and press **Open**. That is a trial, which anyone can replace until you press \
**Name it**.
**Sites.** **A new site for…** makes one that suits your crew, hidden until you open it. **Sites…** has each one's \
page, and `/site add` starts your own.
**Characters.** **Join** gives you one. `/character create` makes another, and `/character use` switches.
**By post.** `/campaign pace` gives whoever is waited for a deadline and one reminder.
**Systems.** `/campaign systems` chooses which games are shown.
**GMs.** `/campaign gm add` names another.
**More than one game.** `/campaign create` begins another in this channel, and `/campaign bind` switches between \
them.
"""


_TOOLS = """\
All of these are in `/play`, under **Everything else…**.
- `/odds` gives exact chances, as does **Odds** on a roll's screen
- `/macro save` names a roll
- `/ask` gets one roll from every player (GM)
- `/initiative` keeps a fight's order of turns
- `/track add` starts a clock, or a count of heat, loot or coin
- `/recap` tells the story since you last looked
- `/history` searches past rolls, and checks that the dice are fair
- `/undo` takes back this channel's latest change (GM)
- `/campaign export` and `/campaign import` move a campaign (GM)
- `/privacy show` and `/privacy erase` are for your data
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
