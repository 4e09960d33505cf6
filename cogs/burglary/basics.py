"""The quick roll, sheets, and the GM's set-up and ledger."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, counted, listed
from bot.core.world import Character, Site, amended
from bot.rules.burglary import casing, levels
from bot.rules.burglary.levels import EXAMPLES, Security, Stealth, Weight
from bot.rules.burglary.records import MAX_LOCKS, MAX_SAFES, Aftermath, BurglarySheet, Factor, Line, Sum, Trace
from bot.ui import (
    Actor,
    Audience,
    Button,
    Item,
    Nature,
    OddsOnly,
    Option,
    SiteName,
    Turn,
    Visibility,
    action,
    command,
    options,
)
from bot.ui.campaign import doubt
from bot.ui.checks import chances, forecast_then_roll
from bot.ui.paging import Row, panel
from cogs.burglary import wording


def _true_areas(turn: Turn) -> list[str]:
    site = names.match(turn.fields.get("site", ""), turn.records.all(Site))
    return [area.name for area in casing.defences(turn.records, site.id).areas if area.name] if site else []


def examples(turn: Turn) -> list[Item]:
    return [Item(f"{text} ({weight})", text) for text, weight in EXAMPLES.items()]


Count = Annotated[int, Option("How many", 0, 99)]
TrueArea = Annotated[str, Option("An inner area, such as Vault. Leave it out for the whole site", suggest=_true_areas)]
FactorText = Annotated[str, Option("An example, or your own words", suggest=examples)]
FactorWeight = Annotated[Weight | None, Option("What it counts as. An example has its own weight")]


@command("burglary quick", Nature.ROLLS, needs=())
def quick(
    turn: Turn,
    stealth: Annotated[Stealth, Option("The worst Stealth in the crew")],
    security: Annotated[Security, Option("The site's security")],
    major_advantages: Count = 0,
    minor_advantages: Count = 0,
    major_disadvantages: Count = 0,
    minor_disadvantages: Count = 0,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Roll a burglary, with no set-up"""
    counts = {
        Weight.MAJOR_ADVANTAGE: major_advantages,
        Weight.MINOR_ADVANTAGE: minor_advantages,
        Weight.MAJOR_DISADVANTAGE: major_disadvantages,
        Weight.MINOR_DISADVANTAGE: minor_disadvantages,
    }
    total = Sum(
        stealth, security, tuple(Line(weight, weight) for weight, count in counts.items() for _ in range(count))
    )
    check = levels.burglary(stealth, security, levels.net(line.weight for line in total.lines))
    given = listed(counted(count, weight) for weight, count in counts.items() if count)
    deed = f"{turn.who} breaks in{f' with {given}' if given else ''}"
    again = quick_again.route(
        stealth, security, major_advantages, minor_advantages, major_disadvantages, minor_disadvantages, visibility
    ).anywhere()
    if odds:
        subject = "\n".join([f"If {deed}:", *wording.working(total, with_factors=False)])
        turn.reply(forecast_then_roll(subject, check.odds(), again))
        return
    result = check.roll(turn.dice)
    lines = [f"### **{result.verdict}**", deed, *wording.working(total, result.actor.total, with_factors=False)]
    lines.append(f"-# The odds were: {chances(check.odds())}")
    turn.announce("\n".join(lines), wording.TONES[result.verdict], next_steps=[Button("Roll again", again)])


quick_again = quick.as_action("burglary.quick")


@command("burglary sheet", Nature.CHANGES)
def sheet(
    turn: Turn,
    stealth: Annotated[Stealth | None, Option("How stealthy you are")] = None,
    pick_locks: Annotated[bool | None, Option("Whether you have Pick Locks")] = None,
    safecracker: Annotated[bool | None, Option("Whether you have Safecracker")] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Burglary sheet"""
    owner = turn.acting_or_new(character)
    before = turn.records.get(BurglarySheet, owner.id)
    if before is None and stealth is None:
        raise UserError(f"{owner.name} has no Burglary sheet yet, so give their stealth.")
    blank = BurglarySheet(Stealth.AVERAGE, id=owner.id)
    after = amended(before or blank, stealth=stealth, pick_locks=pick_locks, safecracker=safecracker)
    turn.records.save(after)
    turn.reply(f"### {bold(owner.name)}\n{wording.sheet(after)}")


@command("burglary secure", Nature.CHANGES, gm=True)
def secure(
    turn: Turn,
    site: SiteName,
    level: Annotated[Security, Option("Its true security")],
    area: TrueArea = "",
    reputation: Annotated[Security | None, Option("What rumour says of the site, true or not")] = None,
    locks: Annotated[int | None, Option("Locks in the way here", 0, MAX_LOCKS)] = None,
    safes: Annotated[int | None, Option("Safes in the way here", 0, MAX_SAFES)] = None,
) -> None:
    """Set the security of a site, or of an area inside it"""
    where = roster.site_called(turn.records, site)
    hint = doubt(area, casing.defences(turn.records, where.id).areas, "use `/burglary unsecure` on this one")
    casing.secure(turn.records, where, casing.area_name(area), level, locks=locks, safes=safes)
    turn.records.save(amended(casing.defences(turn.records, where.id), reputation=reputation))
    _show_defences(turn, where)
    if area and hint:
        turn.reply(f"That is a new area.{hint}")


@command("burglary unsecure", Nature.CHANGES, gm=True)
def unsecure(turn: Turn, site: SiteName, area: Annotated[str, Option("The inner area", suggest=_true_areas)]) -> None:
    """Remove an inner area from a site"""
    where = turn.records.find(Site, site)
    truth = casing.defences(turn.records, where.id)
    gone = names.find(area, [one for one in truth.areas if one.name], "area")
    factors = tuple(factor for factor in truth.factors if factor.area != gone.name)
    turn.records.save(replace(truth, areas=tuple(one for one in truth.areas if one != gone), factors=factors))
    _show_defences(turn, where)


@command("burglary factor", Nature.CHANGES, gm=True)
def standing_factor(
    turn: Turn,
    site: SiteName,
    factor: FactorText,
    weight: Annotated[Weight | None, Option("What it counts as. Choose nothing to remove it")] = None,
    area: TrueArea = "",
    known: Annotated[bool, Option("Everyone knows of it. Otherwise it is hidden")] = False,
) -> None:
    """Give a site a standing factor, which bears on every plan against it"""
    where = turn.records.find(Site, site)
    truth, (text, weight) = casing.defences(turn.records, where.id), casing.weighed(factor, weight)
    inner = casing.area_name(area) and names.find(area, truth.areas, "area").name
    added = Factor(text, weight, weight if known else None, inner)
    turn.records.save(replace(truth, factors=casing.with_factor(truth.factors, added)))
    _show_defences(turn, where)


def _show_defences(turn: Turn, site: Site) -> None:
    turn.reply("\n".join([f"### {bold(site.name)}", *wording.defences(casing.defences(turn.records, site.id))]))


@command("burglary forget", Nature.CHANGES, gm=True)
def forget(turn: Turn, character: Annotated[str, Option("Whose", suggest=options.characters)], site: SiteName) -> None:
    """Wipe what a character has learnt or earned at a site"""
    who, where = turn.records.find(Character, character), turn.records.find(Site, site)
    turn.records.delete(*casing.known(turn.records, [who.id], where.id))
    turn.reply(f"{bold(who.name)} now knows nothing of {bold(where.name)}.")


def owed(turn: Turn) -> list[Aftermath]:
    """What the caller may know of: for a player, only their own debts."""
    mine = {character.id for character in roster.owned(turn.records, turn.caller.user)}
    return [a for a in turn.records.all(Aftermath) if turn.is_gm or (a.trace is Trace.DEBT and mine & set(a.crew))]


@command("burglary ledger", Nature.READS)
def ledger(turn: Turn) -> None:
    """See your debts. A GM sees all the evidence and debts, and can clear them"""
    ledger_page.run(turn, 0)


@action("burglary.ledger", Nature.READS)
def ledger_page(turn: Turn, number: int) -> None:
    rows = [Row(wording.aftermath(turn.records, left), Item(left.text, left.id)) for left in owed(turn)]
    menus = {"Clear…": clear.route()} if turn.is_gm else {}
    turn.refresh(panel("### The ledger", rows, number, ledger_page.route, menus=menus, empty="Nothing is owed."))


@action("burglary.debt", Nature.CHANGES)
def read_debt(turn: Turn, debt: str) -> None:
    turn.seen.append(debt)
    ledger_page.run(turn, 0)


@action("burglary.clear", Nature.CHANGES, gm=True)
def clear(turn: Turn) -> None:
    turn.records.delete(turn.records.need(Aftermath, turn.chosen[0]))
    ledger_page.run(turn, 0)
