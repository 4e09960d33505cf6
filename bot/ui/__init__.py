"""Discord plumbing shared by the cogs. A cog's handlers import what they need from here."""

from bot.campaign.visibility import Visibility
from bot.ui.cards import Button, Card, Field, File, Form, Item, Menu, Picture, Route, Style, Tone
from bot.ui.cog import Host, TableCog
from bot.ui.features import Feature, System, Wait, Waiting
from bot.ui.handlers import Nature, ReadyRoll, action, command
from bot.ui.options import Actor, Audience, OddsOnly, Option, SiteName
from bot.ui.paging import paged
from bot.ui.sheets import SheetEditor
from bot.ui.telling import Teller
from bot.ui.turn import Turn

__all__ = [
    "Actor",
    "Audience",
    "Button",
    "Card",
    "Feature",
    "Field",
    "File",
    "Form",
    "Host",
    "Item",
    "Menu",
    "Nature",
    "OddsOnly",
    "Option",
    "Picture",
    "ReadyRoll",
    "Route",
    "SheetEditor",
    "SiteName",
    "Style",
    "System",
    "TableCog",
    "Teller",
    "Tone",
    "Turn",
    "Visibility",
    "Wait",
    "Waiting",
    "action",
    "command",
    "paged",
]
