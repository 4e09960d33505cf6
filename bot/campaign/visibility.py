"""Who may see a roll."""

from enum import StrEnum

from bot.campaign.caller import Caller
from bot.campaign.campaigns import how_to_get_a_gm
from bot.core.errors import UserError
from bot.core.world import Viewer
from data.campaigns import Campaign
from data.journal import Entry


class Visibility(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    GM = "gm"
    BLIND = "blind"

    @property
    def for_gms(self) -> bool:
        return self in (Visibility.GM, Visibility.BLIND)


def require_keepable(visibility: Visibility, campaign: Campaign, caller: Caller, *, in_game: bool) -> None:
    """Refuse an audience that cannot be honoured. Nothing ever falls back to public."""
    if visibility.for_gms and caller.personal:
        raise UserError(f"A {visibility} roll needs a server with Footpad in it. Here you can use private.")
    if visibility.for_gms and not campaign.gms:
        raise UserError(f"A {visibility} roll needs a GM to see it. " + how_to_get_a_gm(campaign))
    # Free rolls against the GM's numbers, which no GM sees, would give those numbers away.
    if visibility is Visibility.PRIVATE and in_game and caller.user not in campaign.gms:
        raise UserError("This roll counts in the game, so it cannot be kept from the GM. Use visibility gm.")


def may_see(entry: Entry, viewer: Viewer) -> bool:
    """Whether a stored roll is for this viewer. How much of it they see is for its view to say."""
    own = entry.user == viewer.user
    if entry.visibility is None:
        return False
    if entry.visibility == Visibility.PRIVATE:
        return own
    if viewer.is_gm or entry.revealed or entry.visibility == Visibility.PUBLIC:
        return True
    if viewer.user in entry.told.split():
        return True
    return own and entry.visibility != Visibility.BLIND


def may_reveal(entry: Entry, viewer: Viewer) -> bool:
    if entry.visibility == Visibility.GM:
        return viewer.is_gm or entry.user == viewer.user
    return entry.visibility == Visibility.BLIND and viewer.is_gm
