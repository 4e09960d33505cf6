"""Discord plumbing shared by the cogs. A cog's handlers import what they need from here."""

from bot.campaign.visibility import Visibility
from bot.ui.cards import Button, Card, Field, File, Form, Item, Menu, Picture, Route, Style, Tone
from bot.ui.cog import Host, TableCog
from bot.ui.handlers import action, command
from bot.ui.options import Actor, Audience, OddsOnly, Option, SiteName
from bot.ui.paging import paged
from bot.ui.turn import System, Turn, Waiting

__all__ = [
    "Actor",
    "Audience",
    "Button",
    "Card",
    "Field",
    "File",
    "Form",
    "Host",
    "Item",
    "Menu",
    "OddsOnly",
    "Option",
    "Picture",
    "Route",
    "SiteName",
    "Style",
    "System",
    "TableCog",
    "Tone",
    "Turn",
    "Visibility",
    "Waiting",
    "action",
    "command",
    "paged",
]
