"""The sample heist's crew, House and plan, and dealing it for those who have joined."""

from bot.core.themes import Shape
from bot.rules.heist import layout, suggestions
from bot.rules.heist.facts import Event
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import Design, Detail, House, Play, Suggestion
from bot.rules.heist.terms import Happened, Track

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
_WALL = "Garden Wall"
HOUSE = House(
    4,
    (Detail("A Masked Ball in Full Swing", known=True), Detail("The Steward Drinks")),
    zones=(_WALL, "Great Hall", "Kitchens", "Gallery", "Barracks"),
    suggestions=(
        Suggestion(_WALL, "Get a rope over the spikes", "Athletics", Track.PHYSICAL),
        Suggestion("Ballroom", "Keep the Duke talking", "Deceive", Track.MENTAL),
        Suggestion("Steward's Room", "Lift the vault key", "Stealth", Track.MENTAL),
        Suggestion("Moon Vault", "Open the moon lock", "Burglary", Track.PHYSICAL, after="Steward's Room"),
    ),
    design=Design(Shape.BLOCK, 40),
    way_in=_WALL,
)
"""Its design was picked by simulation, as one that is a fair job for each size of crew."""
_BEFORE_THE_FIRST_MOVE = {
    Happened.DEALT_FOR,
    Happened.ADDED,
    Happened.BENCHED,
    Happened.RETURNED,
    Happened.REFRESHED,
    Happened.FATE_POINTS_SET,
    Happened.RECOVERED,
}


def deal(game: Game, players: int) -> None:
    """Lay the cards out afresh."""
    play = game.play
    play.zones = Play().zones
    play.final, play.guards, play.guards_seen, play.named = None, [], 0, []
    suggestions.write(play, suggestions.choose(HOUSE.suggestions, play, players))
    layout.deal(play, [_WALL, *game.house.zones])
    layout.arrange(play, HOUSE)
    layout.furnish(play, game.house.alarms)
    if players == 1:
        # The wall is the first card at every size, so that a panel stays good when somebody else joins.
        play.zones[1:] = reversed(play.zones[1:])
        play.final = len(play.zones) - 1
    game.cards_moved()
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
