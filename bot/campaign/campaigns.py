"""Starting campaigns, binding them to channels and naming their GMs."""

from msgspec.structs import replace

from bot.campaign.caller import Caller
from bot.core import names
from bot.core.errors import UserError
from bot.core.records import new_id
from data import campaigns as stored
from data.campaigns import Campaign
from data.store import Db

MAX_CAMPAIGNS = 100
MAX_GMS = 25
MAX_SOLO_GAMES = 5
"""For each person. A new one takes the place of the oldest."""

_DEFAULT_NAME = "Unnamed campaign"


async def current(db: Db, caller: Caller, pinned: str | None = None) -> Campaign | None:
    """The campaign that a button was made for, or else the channel's. None before the server's first command."""
    if pinned is None:
        return await stored.at(db, caller.server, caller.places)
    if pinned.startswith(stored.SOLO):
        if game := await stored.get(db, int(caller.user), pinned):
            return game
        raise UserError("That solo game is no longer stored. Start another with /play.")
    if campaign := await stored.get(db, caller.server, pinned):
        return campaign
    raise UserError("That belongs to a campaign that has been deleted, or that is not yours.")


async def ensure(db: Db, caller: Caller, pinned: str | None = None) -> Campaign:
    if campaign := await current(db, caller, pinned):
        return campaign
    campaign = Campaign(new_id(), _DEFAULT_NAME, is_default=True, channel=None)
    if caller.personal:
        campaign = replace(campaign, gms=(caller.user,))
    await stored.create(db, caller.server, campaign, personal=caller.personal)
    return campaign


async def make_room_for_solo(db: Db, caller: Caller) -> list[Campaign]:
    """Gives the oldest of the caller's solo games, which are deleted."""
    oldest = (await stored.solo_games(db, int(caller.user)))[MAX_SOLO_GAMES - 1 :]
    for old in oldest:
        await stored.delete(db, old.id)
    return oldest


async def begin_solo(db: Db, caller: Caller, name: str) -> Campaign:
    """A campaign for one solo game. It has no GM, and follows its player wherever they are."""
    campaign = Campaign(stored.SOLO + new_id(), name, is_default=False, channel=caller.channel)
    await stored.create(db, int(caller.user), campaign, personal=True)
    return campaign


def require_gm(campaign: Campaign, caller: Caller) -> None:
    if caller.user not in campaign.gms:
        raise UserError("Only a GM can do that. " + how_to_get_a_gm(campaign))


def how_to_get_a_gm(campaign: Campaign) -> str:
    if campaign.is_trial:
        return "Someone is trying a game out here. To run your own in its place, use /campaign start."
    if campaign.gms:
        return "/campaign show lists this campaign's GMs."
    if campaign.channel is None:
        return "This campaign has none yet: whoever will run the game starts it with /campaign start."
    return "This campaign has none: someone with Manage Server can appoint one with /campaign gm add."


def has_authority(campaign: Campaign, caller: Caller) -> bool:
    return caller.user in campaign.gms or caller.manages_server


def require_authority(campaign: Campaign, caller: Caller) -> None:
    if not has_authority(campaign, caller):
        raise UserError(f"That takes a GM of {campaign.name}, or the Manage Server permission.")


async def start(db: Db, caller: Caller, campaign: Campaign, name: str) -> Campaign:
    """Name a campaign that has never had a GM, and make the caller its GM. Someone else's trial is set aside."""
    if not can_be_started(campaign):
        raise UserError(
            f"{campaign.name} has been started already. Its GMs can use /campaign rename and /campaign gm add, "
            "or begin another with /campaign create."
        )
    if campaign.is_trial and caller.user not in campaign.gms:
        campaign = await _set_aside(db, caller, campaign)
    return await rename(db, caller, replace(campaign, channel=caller.channel, gms=(caller.user,)), name)


def can_be_started(campaign: Campaign) -> bool:
    return campaign.channel is None or campaign.is_trial


async def begin_trial(db: Db, caller: Caller, campaign: Campaign, name: str) -> Campaign:
    """Make the caller the GM of a campaign that has never had one, without claiming the server for good."""
    name = names.numbered(name, await stored.in_server(db, caller.server))
    campaign = replace(campaign, name=name, channel=caller.channel, gms=(caller.user,), is_trial=True)
    await stored.update(db, campaign)
    return campaign


async def keep(db: Db, campaign: Campaign) -> None:
    """A trial that is being played in earnest is a trial no longer."""
    if campaign.is_trial:
        await stored.update(db, replace(campaign, is_trial=False))


async def _set_aside(db: Db, caller: Caller, trial: Campaign) -> Campaign:
    """The trial keeps its GM, its secrets and its own channel, if that is another. Gives the new default."""
    _require_room(await stored.in_server(db, caller.server))
    await stored.update(db, replace(trial, is_default=False, is_trial=False))
    if trial.channel and trial.channel not in caller.places:
        played_there = await stored.at(db, caller.server, [trial.channel])
        if played_there is None:
            await stored.bind(db, caller.server, trial.channel, trial.id)
    for place in set(await stored.places(db, trial.id)).intersection(caller.places):
        await stored.unbind(db, caller.server, place)
    campaign = Campaign(new_id(), _DEFAULT_NAME, is_default=True, channel=None)
    await stored.create(db, caller.server, campaign, personal=caller.personal)
    return campaign


async def rename(db: Db, caller: Caller, campaign: Campaign, name: str) -> Campaign:
    others = [other for other in await stored.in_server(db, caller.server) if other.id != campaign.id]
    campaign = replace(campaign, name=names.unused_name(name, others, "campaign"), is_trial=False)
    await stored.update(db, campaign)
    return campaign


async def create(db: Db, caller: Caller, in_use: Campaign, name: str) -> Campaign:
    """Begin another campaign, with the caller as GM, and bind this channel to it."""
    require_authority(in_use, caller)
    return await found(db, caller, name)


async def found(db: Db, caller: Caller, name: str) -> Campaign:
    others = await stored.in_server(db, caller.server)
    _require_room(others)
    name = names.unused_name(name, others, "campaign")
    campaign = Campaign(new_id(), name, is_default=False, channel=caller.channel, gms=(caller.user,))
    await stored.create(db, caller.server, campaign, personal=caller.personal)
    await stored.bind(db, caller.server, caller.channel, campaign.id)
    return campaign


def _require_room(others: list[Campaign]) -> None:
    if len(others) >= MAX_CAMPAIGNS:
        raise UserError(f"A server holds at most {MAX_CAMPAIGNS} campaigns. Make room with /campaign delete.")


async def bind(db: Db, caller: Caller, name: str, *, category: bool) -> Campaign:
    place = await _place_to_rebind(db, caller, category=category)
    campaign = names.find(name, await stored.in_server(db, caller.server), "campaign")
    await stored.bind(db, caller.server, place, campaign.id)
    return campaign


async def unbind(db: Db, caller: Caller, *, category: bool) -> None:
    if not await stored.unbind(db, caller.server, await _place_to_rebind(db, caller, category=category)):
        raise UserError(f"This {'category' if category else 'channel'} has no binding of its own to remove.")


async def left_out_of_reach(db: Db, caller: Caller, name: str | None, *, category: bool) -> Campaign | None:
    """The caller's own campaign, if binding this place to the one named would leave them no way back to it.

    With no name, the question is of unbinding the place.
    """
    place = await _place_to_rebind(db, caller, category=category)
    own = await stored.at(db, caller.server, [place])
    if own is None or own.is_default or caller.manages_server or await stored.places(db, own.id) != [place]:
        return None
    if name is None:
        successor = await stored.at(db, caller.server, caller.places[caller.places.index(place) + 1 :])
    else:
        successor = names.find(name, await stored.in_server(db, caller.server), "campaign")
    if successor is None or successor.channel is None or caller.user in successor.gms:
        return None
    return own


async def _place_to_rebind(db: Db, caller: Caller, *, category: bool) -> int:
    if category:
        if caller.category is None:
            raise UserError("This channel is not in a category.")
        caller = replace(caller, channel=caller.category, parent=None)
    require_authority(await ensure(db, caller), caller)
    return caller.channel


async def appoint(db: Db, caller: Caller, campaign: Campaign, user: str) -> None:
    _require_say_over_gms(campaign, caller)
    if user in campaign.gms:
        raise UserError(f"They are a GM of {campaign.name} already.")
    if len(campaign.gms) >= MAX_GMS:
        raise UserError(f"A campaign can have at most {MAX_GMS} GMs.")
    home = campaign.channel or caller.channel
    await stored.update(db, replace(campaign, gms=(*campaign.gms, user), channel=home, is_trial=False))


async def dismiss(db: Db, caller: Caller, campaign: Campaign, user: str) -> None:
    _require_say_over_gms(campaign, caller)
    if user not in campaign.gms:
        raise UserError(f"They are not a GM of {campaign.name}.")
    await stored.update(db, replace(campaign, gms=tuple(gm for gm in campaign.gms if gm != user)))


def is_last_gm_leaving(caller: Caller, campaign: Campaign, user: str) -> bool:
    _require_say_over_gms(campaign, caller)
    return campaign.gms == (user,) and user == caller.user


def _require_say_over_gms(campaign: Campaign, caller: Caller) -> None:
    if caller.personal:
        raise UserError("This campaign is yours alone. To share one, add Footpad to a server.")
    require_authority(campaign, caller)
