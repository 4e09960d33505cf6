"""What is wrong with the application's settings in Discord's developer portal, and how to mend it."""

from collections.abc import Iterator

import discord
import yarl

_DEFAULTS = "under Installation > Default Install Settings > Guild Install"
_PORTAL_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


def faults(application: discord.AppInfo, invite_link: str) -> Iterator[str]:
    """One sentence for each fault. A setting that Discord did not report is taken to be right."""
    if application.interactions_endpoint_url:
        yield (
            "Discord sends every command to the Interactions Endpoint URL and none to Footpad, "
            "so clear that field under General Information."
        )
    if application.bot_require_code_grant:
        yield "The invite link cannot add the bot, so turn off Requires OAuth2 Code Grant under Bot."
    try:
        server, user = application.guild_integration_config, application.user_integration_config
    except (AttributeError, TypeError):
        # discord.py cannot read a null among these settings, which is no reason not to start.
        return
    if user and not server:
        yield "No server can add Footpad, so tick Guild Install under Installation."
    elif application.custom_install_url:
        yield from _custom_link_faults(application.custom_install_url, invite_link)
    elif defaults := (server.oauth2_install_params if server else application.install_params):
        yield from _default_faults(defaults, invite_link)
    if server and not user:
        yield "Nobody can add Footpad to their own account, so tick User Install under Installation."


def _default_faults(defaults: discord.AppInstallParams, invite_link: str) -> Iterator[str]:
    missing = _missing(defaults.permissions, invite_link)
    if "bot" not in defaults.scopes:
        permissions = f", with the permissions {missing}" if missing else ""
        yield f"Add App installs Footpad without its bot user, so add the scope bot {_DEFAULTS}{permissions}."
    elif missing:
        yield f"Add App gives Footpad too few permissions, so add {missing} {_DEFAULTS}."


def _custom_link_faults(link: str, invite_link: str) -> Iterator[str]:
    """Only a link straight to Discord that names its scopes can be judged. Any other may lead anywhere."""
    if not link.startswith("https://discord.com/") or "scope" not in (asked := yarl.URL(link).query):
        return
    mend = f"so set Installation > Install Link to {invite_link} instead."
    bits = asked.get("permissions", "")
    if "bot" not in asked["scope"].split():
        yield f"Add App installs Footpad without its bot user, {mend}"
    elif missing := _missing(discord.Permissions(int(bits) if bits.isdecimal() else 0), invite_link):
        yield f"Add App does not ask for {missing}, {mend}"


def _missing(granted: discord.Permissions, invite_link: str) -> str:
    """The permissions that the invite link asks for and these lack, as the portal names them."""
    if granted.administrator:
        return ""
    needed = discord.Permissions(int(yarl.URL(invite_link).query["permissions"]))
    names = (name for name, lacking in needed & ~granted if lacking)
    return ", ".join(_PORTAL_NAMES.get(name, name.replace("_", " ").title()) for name in names)
