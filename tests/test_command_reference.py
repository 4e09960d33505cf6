"""docs/commands.md is written from the real command tree. `FOOTPAD_UPDATE_DOCS=1 make test` rewrites it."""

import os
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
HEAD = """\
# Commands

Generated from the bot's command tree. An option in **bold** is required. Discord describes each option as you type.
"""
SUBCOMMAND_GROUP = 2


def option_text(option):
    name = f"**{option['name']}**" if option.get("required") else option["name"]
    choices = " / ".join(choice["name"] for choice in option.get("choices") or [])
    return f"{name} ({choices})" if choices else name


def table_rows(command, prefix="/"):
    name, options = prefix + command["name"], command.get("options") or []
    if options and options[0]["type"] <= SUBCOMMAND_GROUP:
        return [row for child in sorted(options, key=lambda o: o["name"]) for row in table_rows(child, f"{name} ")]
    return [f"| `{name}` | {command['description']} | {', '.join(map(option_text, options))} |"]


async def test_the_reference_matches_the_command_tree(table):
    lines = [HEAD, "| Command | What it does | Options |", "|---|---|---|"]
    lines += [row for command in sorted(table.commands, key=lambda c: c["name"]) for row in table_rows(command)]
    true = "\n".join(lines) + "\n"
    if os.environ.get("FOOTPAD_UPDATE_DOCS"):
        PAGE.write_text(true, "utf-8")
    assert PAGE.read_text("utf-8") == true
