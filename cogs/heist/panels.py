"""The layout of a heist's board and panels."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from bot.core.games import GM, Move
from bot.core.text import bold, counted, escape, listed, plain
from bot.rules.heist.terms import ORDERS, ROLLED, TAKEN_OUT, Ending, Phase, Status, Verb, rung
from bot.rules.heist.view.board import HeistView
from bot.rules.heist.view.offers import HeistOffer
from bot.ui.cards import MAX_ITEMS, Button, Card, Item, Menu, Picture, Route, Style, Tone
from bot.ui.games.layout import Controls, Layout, Piece, Routes, Seat
from cogs.heist import picture
from cogs.heist.wording import board, glossary, offers, pages

HeistSeat = Seat[HeistView, HeistOffer]

_MOST_SHORTCUTS = 5
_GMS_BUTTONS = (Verb.LAY_OUT, Verb.BEGIN, Verb.RUN, Verb.PROMPTS, Verb.END)
_OTHER_CHANGES = {
    "The alarm, and your fate points": "heist alarm",
    "Deal a hit": "heist hit",
    "Add a guard": "heist guard",
    "Add a member": "heist crew",
    "Add an aspect": "heist aspect",
}
_CASING_SKILLS = ("Burglary", "Investigate", "Contacts", "Notice")
"""The button uses the character's best of these. The screen beside it takes any skill."""


class HeistLayout(Layout[HeistView, HeistOffer]):
    terms = glossary.TERMS
    secrets = "the House's Security, and the dice and skills of every guard who rolled"

    def status(self, view: HeistView) -> str:
        return board.status(view)

    def board(self, view: HeistView) -> str:
        return board.board(view)

    def label(self, offer: HeistOffer) -> str:
        return offers.label(offer)

    def picture(self, view: HeistView) -> Picture:
        return Picture(picture.draw(view), board.alt_text(view))

    def shaded(self, view: HeistView, grief: Mapping[int, float]) -> Picture:
        return Picture(picture.draw(view, grief), plain(board.grief(view, grief)))

    def in_text(self, view: HeistView) -> str:
        return board.in_full(view)

    def lines(self, seat: HeistSeat) -> list[str]:
        return _gms_lines(seat.view) + _about_prompts(seat) if seat.actor == GM else _members_lines(seat)

    def controls(self, seat: HeistSeat) -> Controls:
        if seat.actor == GM:
            return [*_gms_controls(seat), seat.refresh()]
        return [*self.answers(seat), *_members_controls(seat), *_before_the_job(seat), seat.refresh()]

    def pieces(self, view: HeistView) -> list[Piece]:
        figure, card, other = "A figure…", "A card…", "Something else…"
        crew = [member.name for member in view.members if not member.removed]
        pieces = [Piece(figure, name, "heist crew", {"character": name}) for name in crew]
        for zone in view.zones:
            for guard in zone.guards:
                label = f"{guard.name}, in {zone.name}"
                pieces.append(Piece(figure, label, "heist guard", {"number": str(guard.number)}))
        pieces += [Piece(card, zone.name, "heist zone", {"zone": zone.name}) for zone in view.zones if zone.cell]
        if view.phase is Phase.PLANNING:
            return [*pieces, Piece(other, "Write a task", "heist task"), Piece(other, "Add a member", "heist crew")]
        pieces += [Piece(other, label, command) for label, command in _OTHER_CHANGES.items()]
        return pieces + [Piece(other, one.name, "heist aspect", {"name": one.name}) for one in view.aspects]

    def answers(self, seat: HeistSeat) -> Controls:
        return [
            *_buttons(seat, Verb.STAND, Verb.ABSORB),
            *_menu(seat, "Invoke for +2…", Verb.INVOKE),
            *_menu(seat, "Reroll by invoking…", Verb.REROLL),
        ]

    def shortcuts(self, moves: Sequence[HeistOffer], view: HeistView, routes: Routes) -> Controls:
        buttons: Controls = []
        errands, steps = [], []
        for offer in moves:
            verb, actor, target, _ = offer.move
            own = f"{view.members[actor].name}: {offers.label(offer)}"
            lies_there = offers.what_lies_in(view.zones[target])
            if verb is Verb.PASS:
                buttons.append(routes.for_anyone("Pass", offer))
            elif verb is Verb.TASK:
                buttons.append(routes.button(own, offer))
            elif verb is Verb.HEAD:
                errands.append(routes.item(offer.subject, offer, lies_there))
            elif verb is Verb.WALK:
                steps.append(routes.item(f"Step to {offer.subject}, and keep your action", offer, lies_there))
            elif verb is Verb.CALM:
                steps.append(routes.item(f"{own}, with {offer.skill}", offer))
            else:
                steps.append(routes.item(own, offer, offers.odds(offer)))
        return [
            *buttons[:_MOST_SHORTCUTS],
            *routes.menu("Head for… (ends your turn)", errands, action="yours"),
            *routes.menu("Step or dash, help or calm…", steps, action="yours"),
        ]

    def is_for_anyone(self, move: Move) -> bool:
        return move.verb in (Verb.PASS, Verb.HEAD, Verb.WALK)

    def confirmation(self, view: HeistView, offer: HeistOffer) -> str | None:
        if offer.move.verb is Verb.HEAD and offer.other:
            return f"The way there is through {bold(offer.other)}, and there is a guard in it. Go on?"
        if offer.move.verb is Verb.CONCEDE:
            return f"{bold(offer.subject)} is captured and leaves the heist, earning fate points. Concede?"
        if offer.move.verb is Verb.ABSORB and offer.move.target == TAKEN_OUT:
            return f"{bold(offer.subject)} could take this hit and go on. Be taken out of the heist instead?"
        if offer.move.verb is Verb.HELP and not offer.helps_with:
            return "Help counts only with a skill that you have at +1 or better, and you have none. Help anyway?"
        if offer.move.verb is Verb.HELP and offer.skill and offer.skill not in offer.helps_with:
            return (
                f"The task here takes {escape(offer.skill)}, and your help **will not count** with that. "
                f"It adds 1 only to {escape(listed(offer.helps_with, 'or'))}. Help anyway?"
            )
        if offer.move.verb is Verb.END and not view.finished:
            return end_now(view)
        return None

    def leads_to_panel(self, move: Move) -> bool:
        return move.verb is Verb.LAY_OUT


def end_now(view: HeistView) -> str:
    if view.outlook is Ending.CALLED_OFF:
        return "This heist has not begun. **Call it off**, leaving no record?"
    return f"End the heist now, as **{view.outlook}**?"


def which_skill(seat: HeistSeat, move: Move) -> Card:
    """The same deed with each skill that it can be tried with."""
    group = _best_first(offer for offer in seat.offers if _deed(offer.move) == _deed(move))
    items = [seat.routes.item(offers.skill(offer), offer, offers.odds(offer)) for offer in group]
    controls = [*seat.routes.menu("Skill…", items), seat.routes.panel("Back", seat.actor)]
    return Card(f"{escape(offers.label(group[0]))}. With which skill?", controls, Tone.SECRET)


def one_guards_orders(seat: HeistSeat, number: int) -> Card:
    theirs = [offer for offer in _offers(seat, *ORDERS) if offer.move.target == number]
    menu = seat.routes.menu("Give the order…", [seat.routes.item(offers.label(offer), offer) for offer in theirs])
    text = f"{escape(theirs[0].subject)} awaits orders." if theirs else "That guard can do nothing now."
    return Card(text, [*menu, seat.routes.panel("Back", GM)], Tone.SECRET)


def _deed(move: Move) -> tuple[str, int]:
    return move.verb, move.target


def _offers(seat: HeistSeat, *verbs: Verb) -> list[HeistOffer]:
    return [offer for offer in seat.offers if offer.move.verb in verbs]


def _best_first(group: Iterable[HeistOffer]) -> list[HeistOffer]:
    return sorted(group, key=lambda offer: (not offer.usual, -offer.rating))


def _buttons(seat: HeistSeat, *verbs: Verb) -> Controls:
    return [seat.routes.button(offers.label(offer), offer, seat.style(offer)) for offer in _offers(seat, *verbs)]


def _menu(seat: HeistSeat, prompt: str, *verbs: Verb) -> Controls:
    return seat.routes.menu(prompt, [seat.routes.item(offers.label(offer), offer) for offer in _offers(seat, *verbs)])


def _members_lines(seat: HeistSeat) -> list[str]:
    view, member = seat.view, seat.view.members[seat.actor]
    lines = [board.member(view, member), board.zone_and_ways(view, view.zones[member.zone])]
    if tasks := _best_first(_offers(seat, Verb.TASK)):
        lines.append(f"-# {escape(offers.skill_and_odds(tasks[0]))}")
    if member.may_invoke_casing:
        lines.append("An invoke can still improve their casing, until the heist begins.")
    return [line for line in lines if line]


def _members_controls(seat: HeistSeat) -> Controls:
    routes = seat.routes
    ways = [
        routes.item(offers.label(walk), walk, offers.what_lies_in(seat.view.zones[walk.move.target]))
        for walk in _offers(seat, Verb.WALK)
    ]
    ways += [routes.item(offers.label(dash), dash, offers.skill_and_odds(dash)) for dash in _offers(seat, Verb.DASH)]
    jobs = [*_best_first(_offers(seat, Verb.TASK))[:1], *_offers(seat, Verb.DISARM)]
    return [
        *routes.menu("Move…", ways),
        *routes.menu("Head for…", [routes.item(offers.label(way), way, _errand(seat, way)) for way in seat.errands]),
        *routes.menu("Do something else…", _other_deeds(seat), action="deed"),
        *_menu(seat, "Claim authority…", Verb.AUTHORITY),
        *_menu(seat, "Place the card…", Verb.PLACE),
        *(routes.button(offers.label(job), job, Style.MAIN if job is jobs[0] else Style.PLAIN) for job in jobs),
        *(routes.button(offers.label(offer), offer, _style_of_pass(offer)) for offer in _offers(seat, Verb.PASS)),
    ]


def _before_the_job(seat: HeistSeat) -> Controls:
    member = seat.view.members[seat.actor]
    buttons: Controls = []
    if member.may_case and member.sheet:
        skills = member.sheet.skills
        best = max(_CASING_SKILLS, key=lambda skill: skills.get(skill, 0))
        buttons.append(Button(f"Case the House ({best})", seat.routes.to("case", seat.actor, best), Style.MAIN))
    if not (seat.view.exchange or member.may_invoke_casing):
        buttons.append(Button("Case, or get authority…", Route.to("screen.open", "heist case")))
    if seat.view.phase is Phase.PLANNING:
        buttons.append(Button("Write a task…", Route.to("screen.open", "heist task")))
    return buttons


def _style_of_pass(offer: HeistOffer) -> Style:
    """After an action, the guards are waiting only to hear that there will be no step."""
    return Style.MAIN if offer.switched_on else Style.PLAIN


def _errand(seat: HeistSeat, offer: HeistOffer) -> str:
    lies_there = "" if offer.switched_on else offers.what_lies_in(seat.view.zones[offer.move.target])
    return " · ".join(filter(None, ["Ends your turn", lies_there]))


def _other_deeds(seat: HeistSeat) -> Sequence[Item]:
    """One entry for each deed that has no button. Where a skill is to be chosen, that is asked next."""
    items = []
    for (verb, _), grouped in groupby(seat.offers, key=lambda offer: _deed(offer.move)):
        first, *others = _best_first(grouped)
        if verb is Verb.TASK:
            items.append(seat.routes.item("The task, with another skill", first))
        elif verb is Verb.HELP:
            items.append(seat.routes.item(offers.label(first), first, offers.worth_of_help(first)))
        elif (verb in ROLLED and others) or verb in (Verb.NO_BODY, Verb.CONCEDE):
            items.append(seat.routes.item(offers.label(first), first))
    if len(items) > MAX_ITEMS:
        # Conceding comes last, and is never the one to be left out.
        return [*items[: MAX_ITEMS - 1], items[-1]]
    return items


def _gms_lines(view: HeistView) -> list[str]:
    defences = view.house.defences
    if defences is None or view.gm_fate_points is None:
        return []
    lines = [
        f"Security {rung(defences.security)} · {counted(view.gm_fate_points, 'fate point')}",
        pages.guard_skills(defences),
        *board.staff(view),
        *(board.member(view, member) for member in view.members if member.status is Status.ACTIVE),
        *filter(None, [board.aspects(view)]),
    ]
    return lines if view.exchange else lines + pages.warning(defences)


def _about_prompts(seat: HeistSeat) -> list[str]:
    if any(not offer.switched_on for offer in _offers(seat, Verb.PROMPTS)):
        return ["-# Your invoke prompts are off, so guards invoke by themselves to detect someone."]
    return []


def _gms_controls(seat: HeistSeat) -> Controls:
    controls = [*_menu(seat, "Place the card…", Verb.PLACE), *_orders(seat)]
    if seat.view.phase is Phase.READY:
        cards = [Item(zone.name, str(index)) for index, zone in enumerate(seat.view.zones) if zone.cell]
        controls.append(Menu("Swap two cards…", seat.routes.to("swap"), cards, exactly=2))
        controls.append(Menu("Rename…", seat.routes.to("rename"), cards))
    return [
        *controls,
        *seat.play_for(),
        *_menu(seat, "Rule on a body…", Verb.RULE_ON_BODY),
        *_buttons(seat, *_GMS_BUTTONS),
    ]


def _orders(seat: HeistSeat) -> list[Button | Menu]:
    """Every order in one menu, or where they would not fit, one guard at a time."""
    prompt = "Give a guard an order…"
    orders = sorted(_offers(seat, *ORDERS), key=lambda offer: offer.move.target)
    if len(orders) <= MAX_ITEMS:
        return seat.routes.menu(prompt, [seat.routes.item(offers.label(order), order) for order in orders])
    guards = {order.move.target: Item(order.subject, str(order.move.target)) for order in orders}
    return [Menu(prompt, seat.routes.to("orders"), list(guards.values())[:MAX_ITEMS])]
