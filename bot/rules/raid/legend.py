"""The characters that a zone is drawn with."""

from bot.rules.raid.geometry import Facing

LEGEND = (
    "# wall   . floor   , dark   % cover   & dark cover\n"
    "= secured   _ dark secured   * light   T trap\n"
    "+ shut door   / open door   A B C locked doors   a b c their keys\n"
    "E entry and exit   X exit   O objective   ^ > v < sentries"
)
FACINGS = {"^": Facing.NORTH, ">": Facing.EAST, "v": Facing.SOUTH, "<": Facing.WEST}
LOCKS, KEYS = "ABC", "abc"
DARK, SECURED, GROUND = ",&_", "=_", ".,%&=_"
MARKS = frozenset(f"#+/*TEXO{GROUND}{LOCKS}{KEYS}{''.join(FACINGS)}")
