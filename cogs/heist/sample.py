"""A heist that is ready to play."""

from collections.abc import Sequence
from copy import copy

from bot.campaign import samples
from bot.core.games import Move
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.heist import layout, planning
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import Detail, Heist, House, Play, Task
from bot.rules.heist.terms import OUTSIDE, Status, Track, Verb
from bot.ui import Card, Turn

_CREW = (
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
_PLAN = (
    ("Garden Wall", Task("Get a rope over the spikes", "Athletics", Track.PHYSICAL)),
    ("Ballroom", Task("Keep the Duke talking", "Deceive", Track.MENTAL)),
    ("Steward's Room", Task("Lift the vault key", "Stealth", Track.MENTAL)),
    ("Moon Vault", Task("Open the moon lock", "Burglary", Track.PHYSICAL, after=3)),
)
_DETAILS = (Detail("A Masked Ball in Full Swing", known=True), Detail("The Steward Drinks"))


def set_up(turn: Turn, crew: Sequence[Character]) -> Card:
    site = samples.sample_site(turn.records, "Palazzo Lunare", "The Duke's pearl has not left its vault in a century.")
    samples.equip(turn.records, crew, _CREW)
    turn.records.save(House(2, _DETAILS, id=site.id))
    match = HeistMatch(turn.records, Heist(site.id, Play(gm_prompts=False)), turn.dice)
    for character, (zone, task) in zip(crew, _PLAN, strict=True):
        match.add(character)
        planning.write_task(match.game, zone, copy(task))
    match.apply(Move(Verb.LAY_OUT))
    planning.swap(match.game, 1, layout.neighbours(match.play, OUTSIDE)[0])
    match.apply(Move(Verb.BEGIN))
    for character, member in zip(crew, match.play.members, strict=True):
        member.status = Status.ACTIVE if character.owner else Status.BENCHED
    match.store()
    turn.bring_board(match.record)
    return Card(
        f"### Fate heist: {bold(site.name)}\n"
        "The Duke is giving a ball, and his pearl is upstairs. Do all four tasks and get out.\n"
        "- Press **My turn** on the board, then move and act\n"
        "- GM: press **Run guards** when they have all gone"
    )
