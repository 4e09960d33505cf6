"""The sample heist's crew, House and plan, and dealing it for those who have joined."""

from bot.rules.heist import layout, planning
from bot.rules.heist.facts import Event
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import Detail, House, Play, Task, Zone
from bot.rules.heist.terms import OUTSIDE, Happened, Track

CREW = (
    FateSheet(
        {"Burglary": 4, "Stealth": 3, "Notice": 3, "Athletics": 2, "Will": 1},
        ("No Lock Has Said No Twice", "Counts Everything"),
    ),
    FateSheet(
        {"Stealth": 4, "Athletics": 3, "Burglary": 3, "Fight": 2, "Physique": 1},
        ("Raised on the Rooftops", "Drawn to Bright Things"),
    ),
    FateSheet(
        {"Deceive": 4, "Rapport": 3, "Empathy": 3, "Will": 2, "Stealth": 1}, ("A Face for Every Door", "Owes Everybody")
    ),
    FateSheet(
        {"Fight": 4, "Physique": 3, "Athletics": 3, "Crafts": 2, "Stealth": 2},
        ("Small, and Hits First", "Once a Guard Herself"),
    ),
)
HOUSE = House(2, (Detail("A Masked Ball in Full Swing", known=True), Detail("The Steward Drinks")))

_WALL, _BALLROOM, _STEWARD, _VAULT = "Garden Wall", "Ballroom", "Steward's Room", "Moon Vault"
_TASKS = {
    _WALL: Task("Get a rope over the spikes", "Athletics", Track.PHYSICAL),
    _BALLROOM: Task("Keep the Duke talking", "Deceive", Track.MENTAL),
    _STEWARD: Task("Lift the vault key", "Stealth", Track.MENTAL),
    _VAULT: Task("Open the moon lock", "Burglary", Track.PHYSICAL),
}
_PLANS = {
    1: (_VAULT,),
    2: (_WALL, _VAULT),
    3: (_WALL, _BALLROOM, _VAULT),
    4: (_WALL, _BALLROOM, _STEWARD, _VAULT),
}
_WAY_IN = 1
"""The wall is this card at every size, so that a panel stays good when somebody else joins."""
_BEFORE_THE_FIRST_MOVE = {
    Happened.ADDED,
    Happened.BENCHED,
    Happened.RETURNED,
    Happened.REFRESHED,
    Happened.FATE_POINTS_SET,
    Happened.RECOVERED,
}


def deal(game: Game, players: int) -> None:
    """Lay the cards out afresh."""
    play, plan = game.play, _PLANS[players]
    play.zones = [*Play().zones, *(Zone(name, _TASKS[name].copy()) for name in plan)]
    play.final, play.guards, play.guards_seen, play.named = None, [], 0, []
    vault = play.zones[-1].task
    if vault and _STEWARD in plan:
        vault.after = planning.zone_called(play, _STEWARD)
    layout.deal(play, game.house.zones if _WALL in plan else [_WALL])
    layout.place_the_rest(play)
    layout.furnish(play, game.house.alarms)
    if _WALL not in plan:
        play.zones[1:] = reversed(play.zones[1:])
        play.final = planning.zone_called(play, _VAULT)
    layout.exchange(play, _WAY_IN, layout.neighbours(play, OUTSIDE)[0])
    game.man_the_house()


def fit_to_crew(game: Game) -> None:
    """Anything but a change of crew is a first move, which a new deal would wipe out."""
    play = game.play
    if any(event.what not in _BEFORE_THE_FIRST_MOVE for event in game.events):
        play.sample = False
    players = min(len(game.active()), len(CREW))
    if play.sample and players not in (0, play.players):
        deal(game, players)
        game.note(Event(Happened.DEALT_FOR, number=players))
