"""Users' text at its worst."""

import re

NASTY = "@everyone <@1> **b** _i_ `c` ||s|| [x](https://e.test) \\"


def nasty(tag):
    return f"# {tag} {NASTY}"


def assert_inert(table):
    """Nothing from `nasty` came through as markup or pinged anyone, in any message so far."""
    shown = 0
    for message in table.log:
        assert set(message.pings) <= set(table.seats)
        assert re.fullmatch(r"(<@\d+> ?)*", message.content)
        assert all(re.fullmatch(r"(<@\d+> ?)*", part.get("content", "")) for part in message.components)
        live = re.sub(r"\\.|```.*?```|`[^`]*`", "·", message.markdown, flags=re.DOTALL)
        for markup in ("@everyone", "<@1>", "**b**", "_i_", "`", "||", "[x](", "://e.test"):
            assert markup not in live, message.markdown
        assert not re.search(r"^(- |> )?# ", live, re.MULTILINE), message.markdown
        assert live.count("**") % 2 == 0, message.markdown
        shown += NASTY in message.text
    assert shown, "the text was never shown as typed"
