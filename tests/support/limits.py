"""Discord's documented limits, which the sandbox does not all enforce."""

import re

from bot.sandbox import shown


def _within(parts):
    for part in parts:
        yield part
        yield from _within(part.get("components", ()))


def _check_layout(message):
    parts = list(_within(message.components))
    assert (message.content, list(message.embeds)) == ("", [])
    assert len(parts) <= 40
    assert sum(len(part["content"]) for part in parts if part["type"] == shown.TEXT) <= 4000
    assert len(message.alt) <= 1024
    media = [part["file"] for part in parts if part["type"] == shown.FILE]
    media += [item["media"] for part in parts if part["type"] == shown.GALLERY for item in part["items"]]
    # A layout shows only the files that it names.
    assert {one["url"] for one in media} == {f"attachment://{name}" for name in message.files}


def check_message(message):
    if message.is_layout:
        _check_layout(message)
    else:
        assert len(message.content) <= 2000
        assert len(message.embeds) == 1
    assert 0 < len(message.markdown) <= 4096
    assert len(message.rows) <= 5
    controls = [control for row in message.rows for control in row]
    assert all(len(row) <= 5 for row in message.rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        assert len(control.get("label", "")) <= 80
        if "options" in control:
            assert control.get("min_values", 1) <= control.get("max_values", 1) <= len(control["options"])
            assert control["options"]
        else:
            assert control["label"].strip()
        assert len(control.get("placeholder", "")) <= 150
        options = control.get("options", [])
        assert len({option["value"] for option in options}) == len(options) <= 25
        for option in options:
            assert option["label"].strip()
            assert option["value"]
            assert all(len(option.get(key) or "") <= 100 for key in ("label", "value", "description"))
    assert all(len(content) <= 10 * 2**20 for content in message.files.values())


def check_command(node, depth=0):
    """Check one command, and give the characters that it counts toward its top-level command's 8,000."""
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 2 <= len(node["description"]) <= 100, node["name"]
    options, choices = node.get("options") or [], node.get("choices") or []
    assert len(options) <= 25
    assert len(choices) <= 25
    assert depth <= 3
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    assert all(1 <= len(choice["name"]) <= 100 for choice in choices)
    own = len(node["name"]) + len(node["description"]) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    return own + sum(check_command(option, depth + 1) for option in options)
