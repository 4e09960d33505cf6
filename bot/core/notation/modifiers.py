"""What a written modifier means for the dice it is given to, or why it cannot be what was meant."""

from itertools import takewhile

from bot.core.errors import UserError
from bot.core.notation.arithmetic import dice_count, too_few_faces
from bot.core.notation.syntax import (
    Burst,
    Clamp,
    Explode,
    Faces,
    Filter,
    Group,
    Implode,
    Middle,
    Modifiable,
    Modifier,
    Order,
    Pool,
    Rank,
    Reroll,
    RerollRank,
    Selection,
    Unique,
)
from bot.core.notation.written import Written

SELECTIONS = {"k", "kh", "kl", "km", "d", "dh", "dl", "p", "ph", "pl"}
_BURSTS = {"e": Burst.CHAIN, "ie": Burst.CHAIN, "ra": Burst.ONCE} | {burst.spelling: burst for burst in Burst}
_SINGLE_REROLLS = {"r", "ro", "rg"}
_ORDERS = {"s": Order.RISING, "sa": Order.RISING, "sd": Order.FALLING, "ns": None}


def attach(term: Modifiable, written: Written) -> None:
    name = written.name
    if name in SELECTIONS:
        term.modifiers += (_selection(term, written),)
    elif not isinstance(term, Pool):
        raise UserError(f"{written} works on dice, not on a group's totals. Put it inside the brackets.")
    elif name in _ORDERS:
        term.order = _ORDERS[name]
    elif name == "c":
        term.critical = reachable(term, written, written.faces).low
    else:
        term.modifiers += (_per_die(term, written),)


def give_advantage(pools: list[Pool], written: Written) -> None:
    d20s = [pool for pool in pools if pool.count == 1 and pool.sides == 20]
    if len(d20s) != 1:
        raise UserError(
            "Advantage and disadvantage need exactly one 1d20. "
            f"For one extra die of another kind, write {written.name}1 after the dice."
        )
    (d20,) = d20s
    # Rerolls and clamps are for both dice, but a keep after an explosion would throw the explosion away.
    first = tuple(takewhile(lambda modifier: not isinstance(modifier, Explode | Implode), d20.modifiers))
    d20.count = 2
    d20.modifiers = (*first, Rank(True, written.name == "adv", 1), *d20.modifiers[len(first) :])


def give_extra_dice(term: Modifiable, all_written: list[Written]) -> None:
    """`adv2` and `dis1` cancel each other, and the spare dice are dropped before anything else happens."""
    if not isinstance(term, Pool) or not isinstance(term.count, int) or term.count == 0:
        raise UserError(f"{all_written[0]} needs a fixed number of dice, as in 2d6 {all_written[0]}.")
    advantage = sum(written.number or 0 for written in all_written if written.name == "adv")
    disadvantage = sum(written.number or 0 for written in all_written if written.name == "dis")
    if advantage != disadvantage:
        term.modifiers = (Rank(True, advantage > disadvantage, term.count), *term.modifiers)
        term.count = dice_count(term.count + abs(advantage - disadvantage))


def reachable(term: Modifiable, written: Written, faces: Faces) -> Faces:
    """The faces that a modifier selects, provided that a die can show one of them."""
    if not faces.meets(_values(term)):
        offer = f" To test the total, put a space before {written.comparison}." if written.comparison else ""
        raise UserError(f"No face of these dice meets {written}.{offer}")
    return faces


def _selection(term: Modifiable, written: Written) -> Selection:
    name = written.name
    keep = name[0] == "k"
    if written.comparison or name == "p":
        faces = reachable(term, written, written.faces)
        if not keep and faces.covers(_values(term)):
            raise UserError(f"{written} would drop every die.")
        return Filter(keep, faces)
    count = 1 if written.number is None else written.number
    if keep:
        drops_all = count == 0
    else:
        dice = _survivors(term)
        drops_all = dice is not None and 0 < dice <= count
    if drops_all:
        offer = f" To add a die, write +{written}." if name == "d" else ""
        raise UserError(f"{written} would drop every die.{offer}")
    if name == "km":
        return Middle(count)
    return Rank(keep, name in ("k", "kh", "dh", "ph"), count)


def _per_die(pool: Pool, written: Written) -> Modifier:
    name, number = written.name, written.number
    if name in _BURSTS:
        burst = _BURSTS[name]
        return Explode(burst, _trigger(pool, written, pool.highest, once=burst.once))
    if name in ("mi", "min"):
        return Clamp(Faces(number, None))
    if name in ("ma", "max"):
        return Clamp(Faces(None, number))
    if name in ("rol", "roh", "ral", "rah"):
        return RerollRank(highest=name.endswith("h"), count=number or 0, add=name.startswith("ra"))
    if name in ("u", "uo"):
        if name == "u" and not pool.modifiers and isinstance(pool.count, int) and pool.count > pool.sides:
            raise too_few_faces()
        return Unique(once=name == "uo")
    if name == "i":
        if pool.fate:
            raise UserError("Fate dice cannot implode.")
        if pool.tally:
            raise imploded_count()
        return Implode(Faces(None, 1) if number is None else reachable(pool, written, written.faces))
    once = name in _SINGLE_REROLLS
    return Reroll(_trigger(pool, written, pool.lowest, once=once), once)


def imploded_count() -> UserError:
    return UserError("Imploding does nothing to a count. To take one off for each 1, write f1.")


def _trigger(pool: Pool, written: Written, default: int, *, once: bool) -> Faces:
    faces = Faces(default, default) if written.number is None else reachable(pool, written, written.faces)
    if not once and pool.lowest in faces and pool.highest in faces:
        raise UserError(f"{written} would never end: every face sets it off again.")
    return faces


def _values(term: Modifiable) -> Faces:
    """Bounds on what one die can be worth after the modifiers so far."""
    if not isinstance(term, Pool):
        return Faces(None, None)
    low, high = term.lowest, term.highest
    for modifier in term.modifiers:
        if isinstance(modifier, Clamp):
            low, high = min(low, modifier.apply(low)), max(high, modifier.apply(high))
        elif isinstance(modifier, Explode):
            low = min(low, term.lowest - modifier.burst.penalty)
            if modifier.burst.compounds:
                return Faces(None if term.fate else low, None)
    return Faces(low, high)


def _survivors(term: Modifiable) -> int | None:
    """The most dice that can be left after the modifiers so far, where that is known before rolling."""
    if isinstance(term, Group):
        count = len(term.members)
    elif not isinstance(term, Pool):
        counts = [_survivors(pool) for pool in term.pools]
        if None in counts:
            return None
        count = sum(filter(None, counts))
    elif isinstance(term.count, int):
        count = term.count
    else:
        return None
    for modifier in term.modifiers:
        match modifier:
            case Rank(keep=True) | Middle():
                count = min(count, modifier.count)
            case Rank():
                count -= modifier.count
            case RerollRank(add=True):
                count += min(count, modifier.count)
            case Explode() if not modifier.burst.compounds:
                return None
    return count
