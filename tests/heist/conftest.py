import pytest

from bot.campaign import generation
from bot.core.games import GM
from bot.core.records import Records
from bot.core.world import Calendar, Character, Site
from bot.rules.heist import engine, layout, moves
from bot.rules.heist.design import HeistDesigner
from bot.rules.heist.fate import FateSheet, Track
from bot.rules.heist.game import Game
from bot.rules.heist.records import Guard, Heading, Heist, House, Member, Phase, Play, Task, Zone
from tests.support.dice import Faces

WEST, MIDDLE, EAST = 1, 2, 3
KINDS = (Site, Character, Calendar, FateSheet, House, Heist)
DESIGNER = HeistDesigner()


@pytest.fixture
async def ball(table):
    """The sample, with Ada as Juniper and Bo as Moth, and a Security of +2."""
    await table.gm("/campaign sample", system="heist")
    await table.gm("/heist house", site="Palazzo Lunare", security=2)
    for player in (table.ada, table.bo):
        await player.press("Join")
    return table


@pytest.fixture
async def mint(table):
    """A heist that is being planned against a House of Security +3, by Ada and Bo."""
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site="Mint", security=3)
    await table.gm("/heist plan", site="Mint")
    for player, zone in ((table.ada, "Press"), (table.bo, "Vault")):
        await player("/heist sheet", skills="Burglary 2, Fight 2")
        await player.press("Join")
        await player("/heist task", zone=zone, task=f"Rob the {zone}")
    return table


async def begin(table):
    await table.gm("/heist start")
    await table.gm.press("Begin")


def board(table):
    return [message for message in table.cy.sees if "picture.png" in message.files][-1]


def simulated(size=4, security=None):
    """The sample, with the computer in every seat."""
    records, crew, site = Records(KINDS), generation.ready_made_crew(DESIGNER, size), Site("Palazzo")
    crew.save_in(records)
    records.save(site)
    DESIGNER.furnish_sample(records, site)
    if security is not None:
        DESIGNER.set_security(records, site, security)
    return DESIGNER.open(records, site, crew.characters)


def fudge(*rolls):
    """Faces for rolls written like "++0-"."""
    return ["-0+".index(face) + 1 for roll in rolls for face in roll]


def planned(players, dice=None, sheet=None):
    play = Play(members=[Member(f"m{n}") for n in range(players)])
    play.zones += [Zone(f"Zone {n}", Task(f"Task {n}", "Burglary", list(Track)[n % 2])) for n in range(players)]
    return Game(play, House(3), [sheet or FateSheet()] * players, dice or Faces())


def corridor(*guards, at=WEST, crew=1, players=0, **sheet):
    """Outside, then three zones in a row: a task in the west, and an alarm in the east. Nobody has fate points."""
    zones = [
        Zone("Outside"),
        Zone("West", Task("Crack it", "Burglary", Track.PHYSICAL, opposition=4), (0, 0), entrance=True),
        Zone("Middle", cell=(1, 0)),
        Zone("East", cell=(2, 0), alarm="Bell"),
    ]
    posted = [Guard(number, zone, Heading.EAST) for number, zone in enumerate(guards, 1)]
    members = [Member(f"m{n}", zone=at) for n in range(crew)]
    play = Play(
        Phase.CREW, players, members, zones, guards=posted, guards_seen=len(posted), exchange=1, gm_prompts=False
    )
    numbers = FateSheet(**{"skills": {"Burglary": 3}, "fate_points": 0} | sheet)
    assert layout.neighbours(play, WEST) == [0, MIDDLE]
    return Game(play, House(3), [numbers] * crew, Faces())


def offered(game, verb, actor=0):
    return [move for move in moves.legal(game, actor) if move.verb is verb]


def do(game, verb, *rolls, actor=0, target=None, skill=None):
    game.dice = Faces(*fudge(*rolls))
    fitting = [m for m in offered(game, verb, actor) if target in (None, m.target)]
    engine.apply(game, next(m for m in fitting if skill is None or game.sheets[actor].skill_names[m.detail] == skill))
    assert game.dice.left == []


def run_guards(game, *rolls):
    do(game, moves.Verb.RUN, *rolls, actor=GM)
