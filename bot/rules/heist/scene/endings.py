"""The end of a wait, a scene, a session or a scenario."""

from msgspec.structs import replace

from bot.core.world import Character
from bot.rules.heist import fate
from bot.rules.heist.fate import MAX_COUNT, FateSheet
from bot.rules.heist.records import Heist
from bot.rules.heist.scene import compels, harm, rolls
from bot.rules.heist.scene.records import Compel, Open, OpenHit, OpenRoll
from bot.rules.heist.scene.stage import Stage
from bot.rules.heist.terms import Happened, Phase, Span, Status


def take_default(stage: Stage, question: Open) -> None:
    if isinstance(question, OpenRoll):
        rolls.stand(stage, question)
    elif isinstance(question, OpenHit):
        harm.take_gently(stage, question)
    else:
        compels.drop(stage, question)


def end(stage: Stage, span: Span) -> None:
    # It comes first, since a step is known by its first line, as when it is undone.
    stage.note(Happened.SPAN_ENDED, text=span)
    _close_questions(stage)
    for aspect in stage.scene.aspects:
        if aspect.boost:
            stage.note(Happened.BOOST_LAPSED, aspect.holder)
        elif not aspect.consequence:
            stage.note(Happened.ASPECT_REMOVED, text=aspect.name)
    stage.records.save(replace(stage.scene, aspects=(), gm_fate_points=None))
    in_a_heist = _in_a_heist_under_way(stage)
    sheets = stage.records.in_any_order(FateSheet)
    for sheet in sorted(sheets, key=lambda sheet: stage.records.need(Character, sheet.id).order()):
        if sheet.id in in_a_heist:
            stage.note(Happened.STAYS_IN_HEIST, sheet.id)
        else:
            _end_for(stage, sheet, span)


def _close_questions(stage: Stage) -> None:
    records = stage.records

    def by_name(character: str | None) -> str:
        return records.need(Character, character or "").name

    for roll in sorted(
        records.all(OpenRoll), key=lambda one: (by_name(one.attempt.roller.character), one.attempt.place)
    ):
        rolls.close(stage, roll)
    for hit in sorted(records.all(OpenHit), key=lambda one: (by_name(one.character), one.shifts)):
        harm.take_gently(stage, hit)
    for compel in sorted(records.all(Compel), key=lambda one: (by_name(one.character), one.aspect)):
        compels.drop(stage, compel)


def _in_a_heist_under_way(stage: Stage) -> set[str | None]:
    plays = [heist.play for heist in stage.records.in_any_order(Heist)]
    members = [member for play in plays if play.exchange and play.phase is not Phase.OVER for member in play.members]
    return {member.character for member in members if member.status is not Status.BENCHED}


def _end_for(stage: Stage, before: FateSheet, span: Span) -> None:
    sheet, healed = fate.after_the_end_of(span, fate.rested(before))
    if before.stress:
        stage.note(Happened.STRESS_CLEARED, sheet.id)
    if before.out:
        stage.note(Happened.BACK_IN, sheet.id)
    for consequence in healed:
        stage.note(Happened.RECOVERED, sheet.id, text=consequence.text)
    points = min(sheet.fate_points + before.fate_owed, MAX_COUNT)
    if before.fate_owed:
        stage.note(Happened.OWED_PAID, sheet.id, before.fate_owed)
    # After a scenario, points above the refresh are lost too.
    if (span is Span.SESSION and points < sheet.refresh) or (span is Span.SCENARIO and points != sheet.refresh):
        points = sheet.refresh
        stage.note(Happened.REFRESHED, sheet.id, points)
    sheet = replace(sheet, fate_points=points)
    if sheet != before:
        stage.records.save(sheet)
