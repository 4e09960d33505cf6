"""The board: note cards on a dark table."""

from PIL import Image, ImageDraw

from bot.core.text import signed
from bot.rules.heist.records import OUTSIDE, Mood, Phase, Status, Zone
from bot.ui import drawing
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
    put,
    token,
    write,
)
from cogs.heist.seating import Job

_CARD_W, _CARD_H, _GAP, _MARGIN = 216, 186, 18, 20
_HEADER, _STRIP, _ROW, _TOKEN = 72, 74, 44, 52
_NARROWEST = 3
_PLAIN_CARD, _RULE, _FADED = "#d9d5c9", "#c9705f", "#6b6a66"
_MOODS = {Mood.CALM: ("#4a5266", ""), Mood.SUSPICIOUS: (AMBER, "?"), Mood.ALERTED: (RED, "!")}


def draw(job: Job) -> bytes:
    play = job.play
    cells = {index: zone.cell for index, zone in enumerate(play.zones) if zone.cell}
    if play.phase is Phase.PLANNING or not cells:
        cells = {index: ((index - 1) % _NARROWEST, (index - 1) // _NARROWEST) for index in range(1, len(play.zones))}
    xs, ys = ([cell[axis] for cell in cells.values()] or [0] for axis in (0, 1))
    columns, rows = max(xs) - min(xs) + 1, (max(ys) - min(ys) + 1) * bool(cells)
    width = 2 * _MARGIN + max(columns, _NARROWEST) * (_CARD_W + _GAP) - _GAP
    crew = [index for index, member in enumerate(play.members) if member.status is not Status.BENCHED]
    strip = _HEADER + rows * (_CARD_H + _GAP) + 6
    across = width // 300
    image = Image.new("RGB", (width, strip + _STRIP + 16 + -(-len(crew) // across) * _ROW + 8), NIGHT)
    left = (width - columns * (_CARD_W + _GAP) + _GAP) // 2
    corners = {
        i: (left + (x - min(xs)) * (_CARD_W + _GAP), _HEADER + (y - min(ys)) * (_CARD_H + _GAP))
        for i, (x, y) in cells.items()
    }
    painter = _Painter(job, image)
    painter.header()
    if play.players:
        painter.doorways(corners, strip)
    for index, corner in corners.items():
        painter.card(index, *corner)
    painter.outside(strip)
    for place, member in enumerate(crew):
        painter.roll_call(
            member,
            _MARGIN + place % across * (width - _MARGIN) // across,
            strip + _STRIP + 14 + place // across * _ROW,
            width // across - 80,
        )
    return drawing.png(image)


class _Painter:
    def __init__(self, job: Job, image: Image.Image) -> None:
        self.job, self.play, self.image, self.pen = job, job.play, image, ImageDraw.Draw(image)
        self.initials = drawing.initials([job.name(index) for index in range(len(job.play.members))])

    def header(self) -> None:
        play = self.play
        state = play.ending or (f"Exchange {play.exchange}" if play.exchange else play.phase.capitalize())
        state = f"ALARM · {state}" if play.sounded and not play.ending else state
        drawing.header(self.image, self.job.title, state, urgent=play.sounded)

    def doorways(self, corners: dict[int, tuple[int, int]], strip: int) -> None:
        taken = set(corners.values())
        for index, (x, y) in corners.items():
            middle_x, middle_y = x + _CARD_W // 2, y + _CARD_H // 2
            if (x + _CARD_W + _GAP, y) in taken:
                self.pen.rectangle((x + _CARD_W, middle_y - 20, x + _CARD_W + _GAP, middle_y + 20), STEEL)
            if (x, y + _CARD_H + _GAP) in taken:
                self.pen.rectangle((middle_x - 20, y + _CARD_H, middle_x + 20, y + _CARD_H + _GAP), STEEL)
            if self.play.zones[index].entrance and not any(other == x and below > y for other, below in taken):
                self.pen.rectangle((middle_x - 20, y + _CARD_H, middle_x + 20, strip), GOLD)

    def card(self, index: int, x: int, y: int) -> None:
        zone, pen = self.play.zones[index], self.pen
        final = index == (self.play.final or self.play.players)
        pen.rounded_rectangle(
            (x, y, x + _CARD_W, y + _CARD_H), 9, PAPER if zone.task else _PLAIN_CARD, GOLD if final else None, 4
        )
        lines, face = fitted(zone.name, _CARD_W - 22, 24, bold=True)
        if lines[0].endswith("…"):
            lines, face = fitted(zone.name, _CARD_W - 22, 17, lines=2, bold=True)
        for number, line in enumerate(lines):
            write(self.image, (x + 11, y + 24 + 18 * number - 9 * (len(lines) - 1)), line, INK, face, "lm")
        pen.line((x + 10, y + 45, x + _CARD_W - 10, y + 45), _RULE, 2)
        self._task(zone, x, y)
        notes = ["FINAL"] * final + ["WAY IN"] * zone.entrance
        write(self.image, (x + 11, y + 112), " · ".join(notes) or " ", _FADED, font(14, bold=True))
        if zone.alarm:
            top = y + (110 if zone.task else 56)
            self._bell(x + (120 if zone.task else 12), top)
            if not zone.task:
                lines, face = fitted(zone.alarm, _CARD_W - 56, 19, lines=2, bold=True)
                for number, line in enumerate(lines):
                    write(self.image, (x + 44, top + 22 * number), line, RED, face)
        self._tokens(index, x + 6, y + _CARD_H - _TOKEN - 3, _CARD_W - 12)

    def _task(self, zone: Zone, x: int, y: int) -> None:
        if (task := zone.task) is None:
            return
        lines, face = fitted(task.text, _CARD_W - 72, 19, lines=2)
        if lines[-1].endswith("…"):
            lines, face = fitted(task.text, _CARD_W - 72, 16, lines=3)
        for number, line in enumerate(lines):
            write(self.image, (x + 11, y + 50 + (face.size + 4) * number), line, _FADED if task.done else INK, face)
        badge = "" if task.done else "?" if task.opposition is None else signed(task.opposition)
        put(self.image, token(Shape.SQUARE, badge, GREEN if task.done else INK, 54), (x + _CARD_W - 60, y + 49))
        if task.done:
            self.pen.line(
                [(x + _CARD_W - 45, y + 76), (x + _CARD_W - 36, y + 86), (x + _CARD_W - 20, y + 65)], PAPER, 5, "curve"
            )

    def _bell(self, x: int, y: int) -> None:
        self.pen.pieslice((x + 3, y + 1, x + 21, y + 25), 180, 360, RED)
        self.pen.polygon([(x + 3, y + 12), (x + 21, y + 12), (x + 25, y + 21), (x - 1, y + 21)], RED)
        self.pen.ellipse((x + 9, y + 20, x + 15, y + 26), RED)

    def _member(self, index: int, size: int) -> Image.Image:
        shape = Shape.ROUND if self.play.members[index].status is Status.ACTIVE else Shape.RING
        return token(shape, self.initials[index], CREW[index % len(CREW)] if shape is Shape.ROUND else MIST, size)

    def _tokens(self, zone: int, x: int, y: int, room: int) -> None:
        """Crew, then guards, then bodies. A crowd overlaps, and what still does not fit is counted."""
        play = self.play
        pieces = [self._member(index, _TOKEN) for index in self.job.game.active() if play.members[index].zone == zone]
        for guard in self.job.game.guards_in(zone):
            colour, mark = _MOODS[guard.mood]
            pieces.append(
                token(Shape.SQUARE, str(guard.number), colour, _TOKEN, None if mark else guard.heading.step, mark)
            )
        pieces += [token(Shape.CROSS, "", INK, _TOKEN) for body in play.bodies if body.zone == zone]
        most = 1 + (room - _TOKEN) // 30
        if len(pieces) > most:
            pieces[most - 1 :] = [token(Shape.SQUARE, f"+{len(pieces) - most + 1}", SLATE, _TOKEN)]
        step = min(_TOKEN - 2, (room - _TOKEN) / max(1, len(pieces) - 1))
        for place, piece in enumerate(pieces):
            put(self.image, piece, (x + place * step, y))

    def outside(self, y: int) -> None:
        right = self.image.width - _MARGIN
        self.pen.rounded_rectangle((_MARGIN, y, right, y + _STRIP), 9, SLATE)
        lines, face = fitted(self.play.zones[OUTSIDE].name, 210, 22, lines=2, bold=True)
        for number, line in enumerate(lines):
            write(
                self.image,
                (_MARGIN + 14, y + _STRIP // 2 + 24 * number - 12 * (len(lines) - 1)),
                line,
                PAPER,
                face,
                "lm",
            )
        self._tokens(OUTSIDE, _MARGIN + 234, y + (_STRIP - _TOKEN) // 2, right - _MARGIN - 244)

    def roll_call(self, index: int, x: int, y: int, room: int) -> None:
        member = self.play.members[index]
        to_act = self.play.phase is Phase.CREW and not member.acted
        state = member.status if member.status is not Status.ACTIVE else "to act" * to_act
        put(self.image, self._member(index, _ROW - 4), (x, y))
        tag = font(17, bold=True)
        (name,), face = fitted(self.job.name(index), room - tag.getlength(state), 21)
        write(self.image, (x + _ROW + 2, y + 20), name, PAPER, face, "lm")
        write(
            self.image,
            (x + _ROW + 12 + face.getlength(name), y + 21),
            state or " ",
            GOLD if state == "to act" else MIST,
            tag,
            "lm",
        )
