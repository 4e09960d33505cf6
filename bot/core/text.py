"""Users' text: tidied on the way in, escaped on the way out. Also the small phrases that every message needs."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.core.errors import UserError

# Controls, lone surrogates, zero-width spaces and the marks that reorder the text around them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
                        "\ud800-\udfff\ufeff]")  # fmt: skip
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^[#>+-]|:(?=//)", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)\.(?= )", re.MULTILINE)
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_MAY_BE_MARKUP = re.compile(r"[\\*_~|`\[\]<#>+:@-]|\d\. ")
"""Whatever the three above match has one of these in it, and most names have none."""
_MARKDOWN = re.compile(r"\\(.)|```\n?|`([^`]*)`|~(~)|[*_]|^(?:-#|#+) ", re.MULTILINE)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines())).strip()


def tidy_prose(text: str, limit: int) -> str:
    """Like `tidy`, but line breaks stay, and text over the limit is refused."""
    prose = tidy_lines(text)
    if len(prose) > limit:
        raise UserError(f"That text has {len(prose):,} characters, and the most is {limit:,}.")
    return prose


def escape(text: str) -> str:
    """Make text show as typed in a Discord message: no formatting, links or mentions."""
    if not _MAY_BE_MARKUP.search(text):
        return text
    return _MENTION.sub("@\u200b", _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text)))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """An inline code span. Backslashes escape nothing there, so a backtick becomes an apostrophe."""
    text = text.replace("`", "'")
    if text.startswith("/"):
        # Or it could be taken for the name of a command, and become a mention.
        text = "\u200b" + text
    return "`" + (_MENTION.sub("@\u200b", text) if "@" in text else text) + "`"


def quote(prose: str) -> str:
    return "\n".join(f"> {escape(line)}" for line in prose.splitlines())


def plain(markdown: str) -> str:
    """One of our messages without its formatting, for a terminal, a search or a file. Struck text is ~like this~."""
    return _MARKDOWN.sub(lambda match: match[1] or match[2] or match[3] or "", markdown).replace("\u200b", "")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """Never rounds to 0% or 100% what is not impossible or certain."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
