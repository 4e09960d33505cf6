"""The layout of a raid's board and panels."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.core.games import GM, Move, Offer, Promise
from bot.core.text import bold, listed
from bot.rules.raid import geometry
from bot.rules.raid.terms import Facing, Verb
from bot.rules.raid.view.board import RaidView
from bot.rules.raid.view.offers import RaidOffer
from bot.ui.cards import MAX_ITEMS, Button, Card, Item, Menu, Picture, Style
from bot.ui.checks import chances
from bot.ui.games.layout import Controls, Layout, Piece, Routes, Seat
from cogs.raid import picture
from cogs.raid.wording import board, offers
from cogs.raid.wording.pages import squares
from cogs.raid.wording.terms import TERMS

RaidSeat = Seat[RaidView, RaidOffer]

# The selector keeps the diagonals from being shown as emoji, which the other four never are.
_ARROWS = {
    Facing.NORTH_WEST: "↖\ufe0e",
    Facing.NORTH: "↑",
    Facing.NORTH_EAST: "↗\ufe0e",
    Facing.WEST: "←",
    Facing.EAST: "→",
    Facing.SOUTH_WEST: "↙\ufe0e",
    Facing.SOUTH: "↓",
    Facing.SOUTH_EAST: "↘\ufe0e",
}
_MIDDLE_ROW = 3
"""The pad takes the last three of Discord's five rows, under the two menus."""
_ACTS = (
    Verb.OBJECTIVE, Verb.CHECK, Verb.TAKE, Verb.UNLOCK, Verb.VANISH, Verb.DOOR, Verb.SEARCH, Verb.SPOT, Verb.ATTACK,
    Verb.FACE, Verb.DISTRACT,
)  # fmt: skip
"""In the order of the menu, which may not hold them all."""
_MOST_RULINGS = 4
_LEAVES = "leaves the zone"


class RaidLayout(Layout[RaidView, RaidOffer]):
    terms = TERMS
    secrets = (
        "every sentry on this map with their names, moves and scores, and its keys, locks, traps and secured areas, "
        "found or not"
    )

    def status(self, view: RaidView) -> str:
        return board.status(view)

    def board(self, view: RaidView) -> str:
        return board.board(view)

    def label(self, offer: RaidOffer) -> str:
        return offers.label(offer)

    def picture(self, view: RaidView) -> Picture:
        return map_of(view)

    def shaded(self, view: RaidView, grief: Mapping[int, float]) -> Picture:
        worst = sorted(grief, key=lambda square: (-grief[square], square))[:5]
        places = listed(f"{geometry.name(square)} ({grief[square]:.0%} of games)" for square in worst)
        alt = f"Crews came to grief most at {places}." if worst else "No crew came to grief."
        return Picture(picture.draw_grief(view, grief), f"A map of {view.title}. {alt}")

    def in_text(self, view: RaidView) -> str:
        return "\n".join([*board.grid(view), *board.described(view)])

    def ways_in(self, view: RaidView) -> list[Item]:
        if view.players_watch or len(view.entries) < 2:
            return []
        watched = view.watched()
        return [Item(f"{geometry.name(at)}: {'seen' if at in watched else 'safe'}", str(at)) for at in view.entries]

    def lines(self, seat: RaidSeat) -> list[str]:
        if seat.actor == GM:
            return [*board.described(seat.view), *_gms_notes(seat)]
        figure = seat.view.figures[seat.actor]
        lines = [board.figure(figure).removeprefix("- ")]
        if _has_the_turn(seat) and figure.allowance:
            switch = " **Switch** moves the other decoy." if len(figure.spots) > 1 else ""
            left = board.allowance(figure.allowance, _decoy(seat))
            lines.append(f"Moving from {geometry.name(_start(seat))}. {left}{switch}")
        if _has_the_turn(seat):
            lines += _about_the_arrows(seat)
        if snap := next((offer.snap for offer in seat.offers if offer.snap), None):
            lines.append(f"-# Acting hidden takes a subterfuge snap: {chances(snap.odds)}")
        return lines

    def drawing(self, seat: RaidSeat) -> Callable[[], Picture]:
        return partial(map_of, seat.view, moving=_start(seat) if _has_the_turn(seat) else None)

    def controls(self, seat: RaidSeat) -> Controls:
        return _gms_controls(seat) if seat.actor == GM else _figures_controls(seat)

    def pieces(self, view: RaidView) -> list[Piece]:
        pieces = [Piece("A figure…", one.name, "raid figure", {"name": one.name}) for one in view.figures.values()]
        return [*pieces, Piece("Something else…", "A light, a door or a trap", "raid square")]

    def answers(self, seat: RaidSeat) -> Controls:
        return [*_buttons(seat, _offers(seat, Verb.ANSWER)), *_shoving(seat, seat.offers)]

    def shortcuts(self, offers: Sequence[RaidOffer], view: RaidView, routes: Routes) -> Controls:
        errands = [_errand(routes, offer) for offer in offers if offer.move.verb is Verb.HEAD]
        endings = [routes.for_anyone(self.label(offer), offer) for offer in offers if offer.move.verb is Verb.DONE]
        return [*routes.menu("Head for…", errands, "yours"), *endings]

    def follow_ups(self, view: RaidView, routes: Routes) -> Controls:
        can_shove = any(figure.shovable for figure in view.figures.values())
        return [Button("Shove", routes.to("shove"))] if can_shove else []

    def focus_after(self, view: RaidView, move: Move) -> int:
        """The decoy that has just moved, until it can go no further and the other can."""
        if move.verb not in (Verb.GO, Verb.DOOR):
            return 0
        allowance, other = view.figures[move.actor].allowance, 1 - move.detail
        left = allowance.movement if allowance else ()
        return other if len(left) > 1 and left[other] and not left[move.detail] else move.detail

    def focus_for(self, move: Move) -> int:
        return move.detail if move.verb in (Verb.GO, Verb.DOOR) else 0


def map_of(view: RaidView, state: str = "", moving: int | None = None) -> Picture:
    """`state` is for a map that is not of a raid in play."""
    return Picture(picture.draw(view, state, moving), board.alt_text(view))


def shoving(seat: RaidSeat, wanted: int | None) -> Card:
    """One sentry at a time, since each has a menu's worth of squares."""
    shoves = _offers(seat, Verb.TURN, Verb.SHOVE)
    sentries = {offer.move.target: offer.other for offer in shoves}
    chosen = wanted if wanted in sentries else next(iter(sentries))
    controls: Controls = []
    if len(sentries) > 1:
        items = [Item(name, str(index), chosen=index == chosen) for index, name in sentries.items()]
        controls.append(Menu("Which sentry…", seat.routes.to("shove"), items[:MAX_ITEMS]))
    controls += _shoving(seat, [offer for offer in shoves if offer.move.target == chosen])
    controls.append(seat.routes.panel("Back", seat.actor))
    text = "A sentry that lost its check is yours to move and turn, until one of you next moves or acts."
    return Card(text, controls, drawing=partial(map_of, seat.view))


def vanishing(seat: RaidSeat) -> Card:
    choices = [offer for offer in _offers(seat, Verb.VANISH) if _names_its_squares(offer)]
    controls = [*_menu(seat, "Put the decoys at…", choices), seat.routes.panel("Back", seat.actor)]
    text = "Where do you vanish to? The safest come first, and `/raid vanish` takes any squares next to you."
    return Card(text, controls, drawing=partial(map_of, seat.view, moving=_start(seat)))


def _names_its_squares(offer: RaidOffer) -> bool:
    return offer.move.verb is Verb.VANISH and offer.move.target != offer.move.detail


def destinations(view: RaidView, walks: Sequence[RaidOffer]) -> list[tuple[str, RaidOffer]]:
    """Each walk with its label. A menu shows only the first, so landmarks lead, and then the furthest safe squares."""
    landmarks = _landmarks(view)

    def landmark(walk: RaidOffer) -> str:
        return landmarks.get(walk.move.target, "") if view.figures[walk.move.actor].intruder else ""

    def rank(walk: RaidOffer) -> tuple[bool, bool, int]:
        wanted = not view.objectives if landmark(walk) == _LEAVES else bool(landmark(walk))
        return not wanted, walk.seen > 0, -len(walk.path)

    return [(_destination(view, walk, landmark(walk)), walk) for walk in sorted(walks, key=rank)]


def _destination(view: RaidView, walk: RaidOffer, landmark: str) -> str:
    notes = []
    if view.figures[walk.move.actor].intruder:
        notes.append("seen" if walk.seen else "safe")
    if landmark:
        notes.append(landmark)
    if walk.traps or walk.move.target in view.traps:
        notes.append("trap")
    if not view.ground.shut.isdisjoint(walk.path):
        notes.append("through a door")
    square = geometry.name(walk.move.target)
    return f"{square}: {', '.join(notes)}" if notes else square


def _landmarks(view: RaidView) -> dict[int, str]:
    """What an intruder would find at a square."""
    found = {}
    for goal in view.objectives:
        for square in (goal, *(goal + facing.offset for facing in Facing)):
            if square not in found and view.ground.in_reach(square, goal):
                found[square] = "by an objective"
    return found | dict.fromkeys(view.keys, "a key") | dict.fromkeys(view.ways_out, _LEAVES)


def _offers(seat: RaidSeat, *verbs: Verb) -> list[RaidOffer]:
    return [offer for verb in verbs for offer in seat.offers if offer.move.verb is verb]


def _has_the_turn(seat: RaidSeat) -> bool:
    return bool(_offers(seat, Verb.DONE))


def _decoy(seat: RaidSeat) -> int:
    """The decoy that the panel moves. The one that it was for may have been lost."""
    return min(seat.focus, len(seat.view.figures[seat.actor].spots) - 1)


def _start(seat: RaidSeat) -> int:
    return seat.view.figures[seat.actor].spots[_decoy(seat)]


def _buttons(seat: RaidSeat, these: Sequence[RaidOffer]) -> Controls:
    return [seat.routes.button(offers.label(offer), offer, seat.style(offer)) for offer in these]


def _menu(seat: RaidSeat, prompt: str, these: Sequence[RaidOffer]) -> Controls:
    items = [seat.routes.item(offers.label(offer), offer, offers.odds(offer.chance)) for offer in these[:MAX_ITEMS]]
    return seat.routes.menu(prompt, items)


def _errand(routes: Routes, offer: RaidOffer) -> Item:
    return routes.item(offers.label(offer), offer, "Move safely and end each turn, until something happens")


def _shoving(seat: RaidSeat, these: Sequence[RaidOffer]) -> Controls:
    return [
        *_menu(seat, "Move the sentry…", [offer for offer in these if offer.move.verb is Verb.SHOVE]),
        *_menu(seat, "Turn the sentry…", [offer for offer in these if offer.move.verb is Verb.TURN]),
    ]


def _gms_notes(seat: RaidSeat) -> list[str]:
    lines = []
    if seat.view.still_to_act:
        lines.append(f"Unseen, and yet to act: {listed(map(bold, seat.view.still_to_act))}.")
    for run in _offers(seat, Verb.RUN):
        if run.skips:
            lines.append(f"**{run.run}** now would skip {listed(map(bold, run.skips))}.")
    return lines


def _gms_controls(seat: RaidSeat) -> Controls:
    return [
        *seat.play_for(),
        *_menu(seat, "End the raid…", _offers(seat, Verb.END)),
        *_buttons(seat, _offers(seat, Verb.RUN)),
        *_buttons(seat, _offers(seat, Verb.RULE)[:_MOST_RULINGS]),
        seat.refresh(),
    ]


def _figures_controls(seat: RaidSeat) -> Controls:
    routes, decoy = seat.routes, _decoy(seat)
    walks = _walks(seat)
    places = [_errand(routes, errand) for errand in seat.errands if seat.quiet]
    for label, walk in destinations(seat.view, walks)[:MAX_ITEMS]:
        places.append(routes.item(label, walk, f"By {squares(walk.path)}"))
    acts = [act for act in _offers(seat, *_ACTS) if act.move.verb is not Verb.DOOR or act.move.detail == decoy]
    acts = [act for act in acts if not _names_its_squares(act)]
    controls = [
        *routes.menu("Go to…", places),
        *_menu(seat, "Act…", acts),
    ]
    shove = [Button("Shove", routes.to("shove"))] if _offers(seat, Verb.TURN) else []
    if not _has_the_turn(seat):
        return [*controls, *shove, seat.refresh()]
    return [*controls, *_pad(seat), *_beside_the_pad(seat, shove)]


def _walks(seat: RaidSeat) -> list[RaidOffer]:
    return [walk for walk in _offers(seat, Verb.GO) if walk.move.detail == _decoy(seat)]


def _steps(seat: RaidSeat) -> dict[Facing, RaidOffer]:
    """The walk that each arrow stands for, if it can be pressed."""
    start, walks = _start(seat), {walk.move.target: walk for walk in _walks(seat)}
    near = walks.keys() & set(seat.view.ground.steps(start))
    return {facing: walks[start + facing.offset] for facing in _ARROWS if start + facing.offset in near}


def _pad(seat: RaidSeat) -> list[Button]:
    """Three rows of three, each with one sign for a label, so that they line up."""
    steps = _steps(seat)
    arrows = [_arrow(seat, facing, steps.get(facing)) for facing in _ARROWS]
    middle = len(arrows) // 2
    return [*arrows[:middle], seat.small_refresh(_MIDDLE_ROW), *arrows[middle:]]


def _beside_the_pad(seat: RaidSeat, shove: Sequence[Button]) -> list[Button]:
    """A phone has room for one short label after three arrows. Only the last row can wrap without breaking the pad."""
    routes, figure = seat.routes, seat.view.figures[seat.actor]
    top, bottom = _MIDDLE_ROW - 1, _MIDDLE_ROW + 1
    (done,) = _offers(seat, Verb.DONE)
    buttons = [routes.button("End turn", done, Style.MAIN, _MIDDLE_ROW)]
    if len(figure.spots) > 1:
        buttons.append(routes.panel("Switch", seat.actor, 1 - _decoy(seat), top))
    elif _offers(seat, Verb.VANISH):
        buttons.append(Button("Vanish…", routes.to("vanish", seat.actor), row=top))
    last_row = [Button("Head for…", routes.to("head", seat.actor))] if figure.intruder else []
    return [*buttons, *(button._replace(row=bottom) for button in (*last_row, *shove))]


def _arrow(seat: RaidSeat, facing: Facing, walk: RaidOffer | None) -> Button:
    row, label = _MIDDLE_ROW + facing.step[1], _ARROWS[facing]
    if walk is None:
        # Even a button that cannot be pressed needs an id of its own.
        nowhere = Offer(Move(Verb.GO, seat.actor, _start(seat) + facing.offset, _decoy(seat)), Promise())
        return seat.routes.button(label, nowhere, row=row)._replace(enabled=False)
    return seat.routes.button(label, walk, Style.DANGER if walk.seen or _leaves(seat, walk) else Style.PLAIN, row)


def _leaves(seat: RaidSeat, walk: RaidOffer) -> bool:
    return seat.view.figures[seat.actor].intruder and walk.move.target in seat.view.ways_out


def _about_the_arrows(seat: RaidSeat) -> list[str]:
    """Why an arrow is red, which its label has no room to say."""
    steps = _steps(seat)
    reasons = {
        "Into sight": [_ARROWS[facing] for facing, walk in steps.items() if walk.seen],
        "Out of the zone": [_ARROWS[facing] for facing, walk in steps.items() if _leaves(seat, walk)],
    }
    return [f"**{reason}:** {' '.join(arrows)}" for reason, arrows in reasons.items() if arrows]
