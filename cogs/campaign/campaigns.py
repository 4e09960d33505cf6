"""`/campaign`: starting one, its GMs, its channels and its days."""

from functools import partial
from typing import Annotated

import discord

from bot.campaign import campaigns, roster
from bot.core import UserError, names
from bot.core.text import bold, counted, listed
from bot.core.world import Character, Site, today
from bot.ui import Button, Card, Nature, Option, Style, Tone, Turn, action, command, paged
from bot.ui.campaign import start_next_day
from bot.ui.options import NewName
from bot.ui.requests import Posting
from data import campaigns as stored


async def _campaigns(turn: Turn) -> list[str]:
    return [campaign.name for campaign in await stored.in_server(turn.db, turn.caller.server)]


WholeCategory = Annotated[bool, Option("Apply it to this channel's whole category")]
Person = Annotated[discord.User, Option("Who")]


def _has_authority(turn: Turn) -> bool:
    return campaigns.has_authority(turn.campaign, turn.caller)


@command("campaign start", Nature.CHANGES, needs=(), offered=lambda turn: campaigns.can_be_started(turn.campaign))
async def start(turn: Turn, name: NewName) -> None:
    """Name this campaign and become its GM"""
    campaign = await campaigns.start(turn.db, turn.caller, turn.campaign, name)
    if campaign.id == turn.campaign.id:
        turn.post(_begun(turn, campaign.name))
        return
    trial = turn.campaign
    turn.move_to(campaign)
    kept = f"The trial, {bold(trial.name)}, is kept with its own GM, and `/campaign bind` goes back to it."
    turn.post(f"{_begun(turn, campaign.name)}\n-# {kept}")


@command("campaign create", Nature.CHANGES, needs=(), offered=_has_authority)
async def create(turn: Turn, name: NewName) -> None:
    """Begin another campaign in this channel, with you as its GM"""
    campaign = await campaigns.create(turn.db, turn.caller, turn.campaign, name)
    turn.post(f"{_begun(turn, campaign.name)}\n-# `/campaign bind` goes back to {bold(turn.campaign.name)}.")


def _begun(turn: Turn, name: str) -> str:
    return f"### {bold(name)} begins\nRun by {turn.who}.\n`/play` leads everyone to what they can do next."


@command("campaign show", Nature.READS)
async def show(turn: Turn) -> None:
    """See this channel's campaign: its GMs, day and channels"""
    campaign, characters = turn.campaign, turn.records.all(Character)
    guards = len(roster.guards(turn.records))
    places = [f"<#{place}>" for place in await stored.places(turn.db, campaign.id)]
    if campaign.is_default:
        places.append("every channel without a campaign of its own")
    counts = [
        counted(len(characters) - guards, "character"),
        counted(len(turn.records.all(Site)), "site"),
        counted(guards, "guard"),
    ]
    gms = f"GM: {listed(f'<@{gm}>' for gm in campaign.gms)}" if campaign.gms else campaigns.how_to_get_a_gm(campaign)
    lines = [f"### {bold(campaign.name)}", f"Day {today(turn.records)} · {' · '.join(counts)}", gms]
    lines.append(f"Played in {listed(places) or 'no channel'}.")
    for feature in turn.shown_features:
        if section := feature.campaign_page(turn):
            lines += [f"**{feature.title}**", *section]
    turn.reply("\n".join(lines))


@command("campaign list", Nature.READS, needs=())
async def list_campaigns(turn: Turn) -> None:
    """List this server's campaigns"""
    await _list(turn, 0)


@action("campaign.page", Nature.READS, needs=())
async def campaigns_page(turn: Turn, number: int) -> None:
    await _list(turn, number)


async def _list(turn: Turn, number: int) -> None:
    lines = []
    for campaign in await stored.in_server(turn.db, turn.caller.server):
        line = f"- {bold(campaign.name)}"
        if campaign.is_default:
            line += " (default)"
        if campaign.id == turn.campaign.id:
            line += " (here)"
        lines.append(line)
    turn.refresh(paged("### Campaigns", lines, number, campaigns_page.route))


@command("campaign rename", Nature.CHANGES, gm=True, needs=())
async def rename(turn: Turn, name: NewName) -> None:
    """Give this campaign a new name"""
    campaign = await campaigns.rename(turn.db, turn.caller, turn.campaign, name)
    turn.post(f"{turn.who} renamed {bold(turn.campaign.name)} to {bold(campaign.name)}.")


@command("campaign delete", Nature.READS, gm=True, needs=())
def delete(turn: Turn) -> None:
    """Delete this campaign for good, after confirming"""
    warning = f"Delete {bold(turn.campaign.name)}, with every character, site and roll in it? This cannot be undone."
    turn.reply(Card(warning, [Button("Delete campaign", confirm_delete.route(), Style.DANGER)], Tone.BAD))


@action("campaign.delete", Nature.CHANGES, gm=True, needs=())
async def confirm_delete(turn: Turn) -> None:
    await stored.delete(turn.db, turn.campaign.id)
    turn.journalled = False
    turn.refresh(f"{bold(turn.campaign.name)} is deleted.")
    turn.post(f"{turn.who} deleted the campaign {bold(turn.campaign.name)}.")


@command("campaign day", Nature.CHANGES, gm=True)
async def day(turn: Turn) -> None:
    """Start the next day"""
    await campaigns.keep(turn.db, turn.campaign)
    start_next_day(turn)


@command("campaign bind", Nature.CHANGES, needs=(), offered=_has_authority)
async def bind(
    turn: Turn, campaign: Annotated[str, Option("The campaign", suggest=_campaigns)], category: WholeCategory = False
) -> None:
    """Play a different campaign in this channel. No data moves"""
    if own := await campaigns.left_out_of_reach(turn.db, turn.caller, campaign, category=category):
        other = names.find(campaign, await stored.in_server(turn.db, turn.caller.server), "campaign")
        _ask_before_leaving(turn, own.name, Button("Bind anyway", confirm_bind.route(other.id, category), Style.DANGER))
    else:
        await _bind(turn, campaign, category=category)


@action("campaign.bind", Nature.CHANGES, needs=())
async def confirm_bind(turn: Turn, campaign: str, category: bool) -> None:
    other = await campaigns.ensure(turn.db, turn.caller, campaign)
    await _bind(turn, other.name, category=category)
    turn.refresh("Bound.")


def _ask_before_leaving(turn: Turn, own: str, button: Button) -> None:
    warning = (
        f"{bold(own)} is played nowhere else, and you are not a GM of the campaign that would take its place. "
        "To bring it back here you would need one of that campaign's GMs, or someone with Manage Server."
    )
    turn.reply(Card(warning, [button], Tone.BAD))


async def _bind(turn: Turn, campaign: str, *, category: bool) -> None:
    bound = await campaigns.bind(turn.db, turn.caller, campaign, category=category)
    turn.post(f"{turn.who} bound this {'category' if category else 'channel'} to {bold(bound.name)}.")


@command("campaign unbind", Nature.CHANGES, needs=(), offered=_has_authority)
async def unbind(turn: Turn, category: WholeCategory = False) -> None:
    """Let this channel follow its category, or the server's default campaign"""
    if own := await campaigns.left_out_of_reach(turn.db, turn.caller, None, category=category):
        _ask_before_leaving(turn, own.name, Button("Unbind anyway", confirm_unbind.route(category), Style.DANGER))
    else:
        await _unbind(turn, category=category)


@action("campaign.unbind", Nature.CHANGES, needs=())
async def confirm_unbind(turn: Turn, category: bool) -> None:
    await _unbind(turn, category=category)
    turn.refresh("Unbound.")


async def _unbind(turn: Turn, *, category: bool) -> None:
    await campaigns.unbind(turn.db, turn.caller, category=category)
    now = await campaigns.ensure(turn.db, turn.caller)
    turn.post(f"{turn.who} removed a binding. This channel now plays {bold(now.name)}.")


@command("campaign gm add", Nature.READS, needs=(), offered=_has_authority)
async def add_gm(turn: Turn, user: Person) -> None:
    """Make someone a GM, who sees all of this campaign's secrets"""
    if user.bot:
        raise UserError("A GM has to be a person.")
    turn.sequel = partial(_appoint, str(user.id), await _home_to_tell(turn))


async def _appoint(user: str, home: int | None, turn: Turn) -> None:
    await campaigns.appoint(turn.db, turn.caller, turn.campaign, user)
    _tell_the_table(turn, f"{turn.who} made <@{user}> a GM of {bold(turn.campaign.name)}.", home)


@command("campaign gm remove", Nature.READS, needs=(), offered=_has_authority)
async def remove_gm(turn: Turn, user: Person) -> None:
    """Stop someone being a GM of this campaign"""
    if not campaigns.is_last_gm_leaving(turn.caller, turn.campaign, str(user.id)):
        turn.sequel = partial(_dismiss, str(user.id), await _home_to_tell(turn))
        return
    warning = (
        f"You are the only GM of {bold(turn.campaign.name)}. If you step down, nobody can see its secrets or run its "
        "games until someone with Manage Server appoints another. To hand it over, use `/campaign gm add` first."
    )
    turn.reply(Card(warning, [Button("Step down", confirm_step_down.route(), Style.DANGER)], Tone.BAD))


@action("campaign.resign", Nature.CHANGES, gm=True, needs=())
async def confirm_step_down(turn: Turn) -> None:
    await _dismiss(turn.caller.user, None, turn)
    turn.refresh(f"You are no longer a GM of {bold(turn.campaign.name)}.")


async def _dismiss(user: str, home: int | None, turn: Turn) -> None:
    await campaigns.dismiss(turn.db, turn.caller, turn.campaign, user)
    news = f"{turn.who} removed <@{user}> as a GM of {bold(turn.campaign.name)}."
    if turn.campaign.gms == (user,):
        news += " It now has none: someone with Manage Server can appoint one with `/campaign gm add`."
    _tell_the_table(turn, news, home)


async def _home_to_tell(turn: Turn) -> int | None:
    """Where the campaign was started is told too, so that Manage Server cannot open its secrets from a back room."""
    home = turn.campaign.channel
    if home is None or home == turn.caller.channel or turn.is_gm or not turn.caller.manages_server:
        return None
    posting = await turn.access.ask_about(home)
    if posting is Posting.REFUSED:
        raise UserError("I cannot announce that in the channel where this campaign was started. Run the command there.")
    return home if posting is Posting.ALLOWED else None


def _tell_the_table(turn: Turn, news: str, home: int | None) -> None:
    turn.post(news)
    if home:
        turn.post(news, home)
