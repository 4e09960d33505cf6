"""The board: note cards on a dark table."""

from collections.abc import Mapping
from math import ceil

from PIL import Image, ImageColor, ImageDraw

from bot.core.text import signed
from bot.rules.heist.terms import OUTSIDE, Mood, Phase, Status
from bot.rules.heist.view.board import HeistView, TaskView, ZoneView
from bot.ui.crowds import packed
from bot.ui.drawing import (
    AMBER,
    CREW,
    GOLD,
    GREEN,
    INK,
    MIST,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    STEEL,
    Shape,
    fitted,
    font,
    header,
    initials,
    png,
    put,
    token,
    write,
)

_CARD_W, _CARD_H, _GAP, _MARGIN = 216, 186, 18, 20
_HEADER, _STRIP, _ROW, _TOKEN = 72, 74, 44, 52
_NARROWEST = 3
_SHARE = 84
"""The width that a card's share of the grief takes from its tokens."""
_PLAIN_CARD, _RULE, _FADED = "#d9d5c9", "#c9705f", "#6b6a66"
_MOODS = {Mood.CALM: ("#4a5266", ""), Mood.SUSPICIOUS: (AMBER, "?"), Mood.ALERTED: (RED, "!")}
_GRIEF, _DEEPEST_GRIEF, _KEY = "#ec7a5c", 0.4, 76
"""The colour of a card where that share of heists, or more, go wrong, and the height of the key."""


def draw(view: HeistView, grief: Mapping[int, float] | None = None) -> bytes:
    """With `grief`, the cards are shaded by it, and a key takes the place of the crew's names."""
    cells = _cells(view)
    columns = max((x + 1 for x, _ in cells.values()), default=0)
    rows = max((y + 1 for _, y in cells.values()), default=0)
    width = 2 * _MARGIN + max(columns, _NARROWEST) * (_CARD_W + _GAP) - _GAP
    left = (width - columns * (_CARD_W + _GAP) + _GAP) // 2
    corners = {zone: (left + x * (_CARD_W + _GAP), _HEADER + y * (_CARD_H + _GAP)) for zone, (x, y) in cells.items()}

    crew = [index for index, member in enumerate(view.members) if member.status is not Status.BENCHED]
    across = width // 300
    strip = _HEADER + rows * (_CARD_H + _GAP) + 6
    roll_call = strip + _STRIP + 14
    foot = ceil(len(crew) / across) * _ROW if grief is None else _KEY
    image = Image.new("RGB", (width, roll_call + foot + 10), NIGHT)

    painter = _Painter(view, image, grief)
    painter.header()
    if view.dealt:
        painter.doorways(corners, strip)
    for index, corner in corners.items():
        painter.card(index, *corner)
    painter.outside(strip)
    if grief is not None:
        painter.key(roll_call)
        return png(image)
    for place, member in enumerate(crew):
        row, column = divmod(place, across)
        x = _MARGIN + column * (width - _MARGIN) // across
        painter.roll_call(member, x, roll_call + row * _ROW, width // across - 80)
    return png(image)


def _cells(view: HeistView) -> dict[int, tuple[int, int]]:
    """Each card's column and row, from 0. Before they are laid out, the tasks lie in rows."""
    cells = {index: zone.cell for index, zone in enumerate(view.zones) if zone.cell}
    if not cells:
        return {index: ((index - 1) % _NARROWEST, (index - 1) // _NARROWEST) for index in range(1, len(view.zones))}
    west = min(x for x, _ in cells.values())
    north = min(y for _, y in cells.values())
    return {index: (x - west, y - north) for index, (x, y) in cells.items()}


def _shade(share: float) -> tuple[int, ...]:
    depth = min(1, share / _DEEPEST_GRIEF)
    ends = zip(ImageColor.getrgb(PAPER), ImageColor.getrgb(_GRIEF), strict=True)
    return tuple(round(pale + (deep - pale) * depth) for pale, deep in ends)


class _Painter:
    def __init__(self, view: HeistView, image: Image.Image, grief: Mapping[int, float] | None) -> None:
        self.view = view
        self.grief = grief
        self.image = image
        self.pen = ImageDraw.Draw(image)
        self.initials = initials([member.name for member in view.members])
        guards = [guard for zone in view.zones for guard in zone.guards]
        named = sorted((guard for guard in guards if guard.named), key=lambda guard: guard.number)
        self.guard_labels = {guard.number: str(guard.number) for guard in guards}
        self.guard_labels.update(zip([g.number for g in named], initials([g.name for g in named]), strict=True))

    def header(self) -> None:
        view = self.view
        state = f"Exchange {view.exchange}" if view.exchange else view.phase.capitalize()
        if self.grief is not None:
            state = "Trouble spots"
        elif view.recap:
            state = view.recap.ending
        elif view.sounded:
            state = f"ALARM · {state}"
        header(self.image, view.title, state, urgent=view.sounded)

    def doorways(self, corners: dict[int, tuple[int, int]], strip: int) -> None:
        taken = set(corners.values())
        for index, (x, y) in corners.items():
            middle_x, middle_y = x + _CARD_W // 2, y + _CARD_H // 2
            if (x + _CARD_W + _GAP, y) in taken:
                self.pen.rectangle((x + _CARD_W, middle_y - 20, x + _CARD_W + _GAP, middle_y + 20), STEEL)
            if (x, y + _CARD_H + _GAP) in taken:
                self.pen.rectangle((middle_x - 20, y + _CARD_H, middle_x + 20, y + _CARD_H + _GAP), STEEL)
            if self.view.zones[index].entrance and not any(other == x and below > y for other, below in taken):
                self.pen.rectangle((middle_x - 20, y + _CARD_H, middle_x + 20, strip), GOLD)

    def card(self, index: int, x: int, y: int) -> None:
        pen, zone = self.pen, self.view.zones[index]
        plain = PAPER if zone.task else _PLAIN_CARD
        paper = plain if self.grief is None else _shade(self.grief.get(index, 0))
        pen.rounded_rectangle((x, y, x + _CARD_W, y + _CARD_H), 9, paper, GOLD if zone.final else None, 4)
        lines, face = fitted(zone.name, _CARD_W - 22, 24, bold=True)
        if lines[0].endswith("…"):
            lines, face = fitted(zone.name, _CARD_W - 22, 17, lines=2, bold=True)
        for number, line in enumerate(lines):
            write(self.image, (x + 11, y + 24 + 18 * number - 9 * (len(lines) - 1)), line, INK, face, "lm")
        pen.line((x + 10, y + 45, x + _CARD_W - 10, y + 45), _RULE, 2)
        if zone.task:
            self._task(zone.task, x, y)
        if zone.alarm and zone.task:
            self._bell(x + _CARD_W - 36, y + 104)
        elif zone.alarm:
            self._bell(x + 12, y + 56)
            lines, face = fitted(zone.alarm, _CARD_W - 56, 19, lines=2, bold=True)
            for number, line in enumerate(lines):
                write(self.image, (x + 44, y + 56 + 22 * number), line, RED, face)
        self._notes(zone, x + 11, y + 119)
        is_bare = not (zone.task or zone.alarm or zone.final or zone.entrance)
        depth = 2 * _TOKEN if is_bare else _TOKEN
        self._tokens(zone, x + 4, y + _CARD_H - depth - 3, _CARD_W - 8, depth)
        self._share(index, x + _CARD_W - 10, y + _CARD_H - 26, INK)

    def _notes(self, zone: ZoneView, x: int, y: int) -> None:
        notes = [zone.task.skill] if zone.task and not zone.task.done else []
        notes += [note for note, applies in (("FINAL", zone.final), ("WAY IN", zone.entrance)) if applies]
        if notes:
            beside_a_bell = zone.alarm and zone.task
            (line,), face = fitted(" · ".join(notes), _CARD_W - (56 if beside_a_bell else 22), 18, bold=True)
            write(self.image, (x, y), line, _FADED, face, "lm")

    def _share(self, zone: int, x: int, y: int, colour: str) -> None:
        if self.grief is not None:
            write(self.image, (x, y), f"{self.grief.get(zone, 0):.0%}", colour, font(30, bold=True), "rm")

    def key(self, y: int) -> None:
        meaning = "Heists in which a guard was alerted or a thief was lost there"
        write(self.image, (_MARGIN, y), meaning, PAPER, font(21))
        for step in range(5):
            share, x = _DEEPEST_GRIEF * step / 4, _MARGIN + 112 * step
            label = f"{share:.0%}" if share < _DEEPEST_GRIEF else f"{share:.0%}+"
            self.pen.rounded_rectangle((x, y + 34, x + 104, y + 70), 6, _shade(share))
            write(self.image, (x + 52, y + 52), label, INK, font(21, bold=True), "mm")

    def _task(self, task: TaskView, x: int, y: int) -> None:
        lines, face = fitted(task.text, _CARD_W - 72, 19, lines=2)
        if lines[-1].endswith("…"):
            lines, face = fitted(task.text, _CARD_W - 72, 16, lines=3)
        for number, line in enumerate(lines):
            write(self.image, (x + 11, y + 50 + (face.size + 4) * number), line, _FADED if task.done else INK, face)
        corner = x + _CARD_W - 60, y + 49
        if task.done:
            put(self.image, token(Shape.SQUARE, "", GREEN, 54), corner)
            tick = [(x + _CARD_W - 45, y + 76), (x + _CARD_W - 36, y + 86), (x + _CARD_W - 20, y + 65)]
            self.pen.line(tick, PAPER, 5, "curve")
        else:
            badge = "?" if task.opposition is None else signed(task.opposition)
            put(self.image, token(Shape.SQUARE, badge, INK, 54), corner)

    def _bell(self, x: int, y: int) -> None:
        self.pen.pieslice((x + 3, y + 1, x + 21, y + 25), 180, 360, RED)
        self.pen.polygon([(x + 3, y + 12), (x + 21, y + 12), (x + 25, y + 21), (x - 1, y + 21)], RED)
        self.pen.ellipse((x + 9, y + 20, x + 15, y + 26), RED)

    def _member(self, index: int, size: int) -> Image.Image:
        if self.view.members[index].status is Status.ACTIVE:
            return token(Shape.ROUND, self.initials[index], CREW[index % len(CREW)], size)
        return token(Shape.RING, self.initials[index], MIST, size)

    def _tokens(self, zone: ZoneView, x: int, y: int, room: int, depth: int = _TOKEN) -> None:
        """Crew, then guards, then bodies. A crowd is drawn smaller, and what still does not fit is counted."""
        if self.grief is not None:
            room -= _SHARE
        count = len(zone.crew) + len(zone.guards) + zone.bodies
        places = packed(count, room, depth, largest=_TOKEN, smallest=_TOKEN // 2)
        size = places.size
        pieces = [self._member(index, size) for index in zone.crew]
        for guard in zone.guards:
            colour, mark = _MOODS[guard.mood]
            arrow = guard.heading.step if guard.mood is Mood.CALM else None
            pieces.append(token(Shape.SQUARE, self.guard_labels[guard.number], colour, size, arrow, mark))
        pieces += [token(Shape.CROSS, "", INK, size) for _ in range(zone.bodies)]
        for piece, (across, down) in places.of(pieces):
            put(self.image, piece, (x + across, y + down))

    def outside(self, y: int) -> None:
        right = self.image.width - _MARGIN
        self.pen.rounded_rectangle((_MARGIN, y, right, y + _STRIP), 9, SLATE)
        lines, face = fitted(self.view.zones[OUTSIDE].name, 210, 22, lines=2, bold=True)
        for number, line in enumerate(lines):
            write(
                self.image,
                (_MARGIN + 14, y + _STRIP // 2 + 24 * number - 12 * (len(lines) - 1)),
                line,
                PAPER,
                face,
                "lm",
            )
        self._tokens(self.view.zones[OUTSIDE], _MARGIN + 234, y + (_STRIP - _TOKEN) // 2, right - _MARGIN - 244)
        self._share(OUTSIDE, right - 10, y + _STRIP // 2, PAPER)

    def roll_call(self, index: int, x: int, y: int, room: int) -> None:
        member = self.view.members[index]
        state, colour = "", MIST
        if member.status is not Status.ACTIVE:
            state = member.status
        elif self.view.phase is Phase.CREW and not member.acted:
            state, colour = "to act", GOLD
        put(self.image, self._member(index, _ROW - 4), (x, y))
        tag = font(17, bold=True)
        (name,), face = fitted(member.name, room - tag.getlength(state), 21)
        write(self.image, (x + _ROW + 2, y + 20), name, PAPER, face, "lm")
        if state:
            write(self.image, (x + _ROW + 12 + face.getlength(name), y + 21), state, colour, tag, "lm")
