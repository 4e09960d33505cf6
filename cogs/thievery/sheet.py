"""Sheets and guards' numbers: tiers, talents and luck."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from bot.campaign import roster
from bot.core.world import Character, amended, sheet_of
from bot.rules.thievery import sheets
from bot.rules.thievery.sheets import MAX_PURSE, Thief
from bot.rules.thievery.terms import TOP_TIER, Attribute, Mastery, Talent, TalentGroup
from bot.rules.thievery.view import sheets as see
from bot.ui import Actor, Menu, Nature, Option, SheetEditor, SiteName, Turn, action, command
from bot.ui.campaign import post_or_find_guard
from bot.ui.options import GuardPost, NewGuard
from cogs.thievery import panels
from cogs.thievery.wording import pages

MasteryOption = Annotated[Mastery | None, Option("The level")]
TierOption = Annotated[int | None, Option("Its tier", 1, TOP_TIER)]
DangerSense = Annotated[int | None, Option("Its level, or 0", 0, TOP_TIER)]


class ThiefEditor(SheetEditor[Thief]):
    blank = Thief(Mastery.UNSKILLED)

    def lines(self, turn: Turn, owner: Character, sheet: Thief) -> list[str]:
        return pages.sheet(see.sheet(turn.records, sheet))

    def menus(self, owner: Character, sheet: Thief) -> Sequence[Menu]:
        return [panels.talent_menu(choice) for choice in see.talent_choices(sheet)]

    def as_options(self, sheet: Thief) -> Mapping[str, object]:
        tiers = {attribute.name.lower(): tier for attribute, tier in sheet.tiers.items()}
        return {**tiers, "mastery": sheet.mastery, "danger_sense": sheet.danger_sense, "purse": sheet.purse}


EDITOR = ThiefEditor()


@command("thievery sheet", Nature.CHANGES, filled=EDITOR.filled)
def sheet(
    turn: Turn,
    mastery: MasteryOption = None,
    intelligence: TierOption = None,
    agility: TierOption = None,
    perception: TierOption = None,
    physique: TierOption = None,
    strength: TierOption = None,
    endurance: TierOption = None,
    wisdom: TierOption = None,
    charisma: TierOption = None,
    danger_sense: DangerSense = None,
    purse: Annotated[int | None, Option("Coin, in silver pennies (240 to a gs)", 0, MAX_PURSE)] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Thievery sheet"""
    owner = turn.acting_or_new(character)
    tiers = {
        Attribute.STRENGTH: strength,
        Attribute.AGILITY: agility,
        Attribute.PHYSIQUE: physique,
        Attribute.ENDURANCE: endurance,
        Attribute.INTELLIGENCE: intelligence,
        Attribute.WISDOM: wisdom,
        Attribute.CHARISMA: charisma,
        Attribute.PERCEPTION: perception,
    }
    thief = sheets.with_tiers(EDITOR.open(turn, owner, mastery=mastery), tiers)
    EDITOR.save(turn, owner, amended(thief, mastery=mastery, danger_sense=danger_sense, purse=purse))


@command("thievery guard", Nature.CHANGES, gm=True, filled=EDITOR.filled_for_a_guard)
def guard(
    turn: Turn,
    name: NewGuard,
    site: SiteName | None = None,
    perception: TierOption = None,
    intelligence: TierOption = None,
    strength: TierOption = None,
    endurance: TierOption = None,
    danger_sense: DangerSense = None,
    mastery: MasteryOption = None,
    post: GuardPost = None,
) -> None:
    """Post a guard with their tiers, or change one"""
    posted, news = post_or_find_guard(turn, name, site, post)
    tiers = {
        Attribute.PERCEPTION: perception,
        Attribute.INTELLIGENCE: intelligence,
        Attribute.STRENGTH: strength,
        Attribute.ENDURANCE: endurance,
    }
    numbers = sheets.with_tiers(EDITOR.open(turn, posted), tiers)
    EDITOR.save(turn, posted, amended(numbers, mastery=mastery, danger_sense=danger_sense), news)


@action("thievery.talents", Nature.CHANGES)
def choose_talents(turn: Turn, character: str, group: TalentGroup) -> None:
    owner = turn.records.need(Character, character)
    roster.require_control(turn.viewer, owner)
    chosen = [Talent(name) for name in turn.chosen]
    EDITOR.save(turn, owner, sheets.with_choice(sheet_of(turn.records, Thief, owner), group, chosen))


@command("thievery learn", Nature.CHANGES)
def learn(turn: Turn, talent: Annotated[Talent, Option("A discipline or an ability")], character: Actor = None) -> None:
    """Choose a discipline or an ability"""
    owner = turn.acting(character)
    EDITOR.save(turn, owner, sheets.after_learning(turn.records, owner, talent))


@command("thievery luck", Nature.READS)
def luck(turn: Turn, character: Actor = None) -> None:
    """See the uses of luck left today"""
    thief = sheets.require_ability(turn.records, turn.acting(character), Talent.LUCK_POOL)
    turn.reply(pages.luck(see.luck(turn.records, thief)))
