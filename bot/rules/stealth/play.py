"""The rolls of 2D Stealth in a campaign. Each leaves its marks in the records, and gives the fact to be told."""

from msgspec.structs import replace

from bot.core.checks import Check, Score, Side, Thrown
from bot.core.dice import Dice
from bot.core.records import Records
from bot.core.views import Roller
from bot.core.world import Character, sheet_of
from bot.rules.stealth import contests, marks
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.facts import Answer, Attempted, Finding, QuickRolled, RuseTried, Searched
from bot.rules.stealth.records import Distraction, Hidden, StealthSheet
from bot.rules.stealth.scenes import Scene
from bot.rules.stealth.terms import Ability, Attention, Ruse, Search, Verdict


def quick(check: Check[Verdict], attempt: Attempt, attention: Attention, roller: Roller, dice: Dice) -> QuickRolled:
    result = check.roll(dice)
    return QuickRolled(
        roller=roller,
        ability=attempt.ability,
        attention=attention,
        dice=Thrown.of(result.actor),
        against=Thrown.of(result.against),
        verdict=result.verdict,
        full_speed=attempt.full_speed,
    )


def attempt_checks(records: Records, scene: Scene, attempt: Attempt) -> list[Check[Verdict]]:
    """The actor's attempt against each observer, with the best distraction that they have not used."""
    sheet = sheet_of(records, StealthSheet, scene.actor)
    checks = []
    for observer in scene.observers:
        distraction = marks.best_help(records, scene.actor, observer)
        checks.append(attempt.against(sheet, sheet_of(records, StealthSheet, observer), distraction))
    return checks


def make_attempt(records: Records, scene: Scene, attempt: Attempt, roller: Roller, dice: Dice) -> Attempted:
    """The actor throws once, and each observer answers that throw."""
    actor = scene.actor
    checks = attempt_checks(records, scene, attempt)
    throw = attempt.side(sheet_of(records, StealthSheet, actor)).throw(dice)
    answers = []
    for observer, check in zip(scene.observers, checks, strict=True):
        result = check.answer(throw, dice)
        answer = Answer(
            observer.name,
            result.verdict,
            result.actor.total,
            Thrown.of(result.against),
            by_player=observer.owner is not None,
            distraction=marks.best_help(records, actor, observer),
            openly_distracted=any(distraction.public for distraction in marks.helping(records, actor, observer)),
            was_aware=bool(marks.awareness(records, observer.id, actor.id)),
        )
        marks.use_up_help(records, actor, observer)
        if result.verdict is Verdict.NOTICED:
            marks.notice(records, observer.id, actor.id)
        elif result.verdict is Verdict.UNCERTAIN:
            answer = replace(answer, now_searching=marks.put_on_guard(records, observer))
        answers.append(answer)
    if attempt.ability is Ability.SNEAK:
        marks.leave_hiding(records, actor)
    return Attempted(
        roller=roller,
        by_player=actor.owner is not None,
        ability=attempt.ability,
        setting=scene.setting,
        dice=Thrown.of(throw),
        answers=tuple(answers),
        full_speed=attempt.full_speed,
    )


def conceal(records: Records, scene: Scene, roll: Attempted, what: Character | str, *, public: bool) -> Attempted:
    """Keep a Hide roll for later searches, and add to it what was hidden. Those who noticed know the place already."""
    answered = zip(scene.observers, roll.answers, strict=True)
    witnesses = tuple(observer.id for observer, answer in answered if answer.verdict is Verdict.NOTICED)
    hidden = Hidden(
        site=scene.site_id,
        total=roll.dice.total,
        double_six=roll.dice.score.all_top,
        being=what.id if isinstance(what, Character) else None,
        thing=what if isinstance(what, str) else "",
        hider=scene.actor.id,
        found_by=witnesses,
        found_openly=witnesses if public else (),
    )
    marks.stash(records, hidden)
    if isinstance(what, str):
        return replace(roll, thing=what)
    for witness in witnesses:
        marks.notice(records, witness, what.id)
    if what.id != scene.actor.id:
        return replace(roll, other=what.name)
    return roll


def ruse_checks(records: Records, scene: Scene) -> list[Check[Ruse]]:
    sheet = sheet_of(records, StealthSheet, scene.actor)
    return [contests.ruse(sheet, sheet_of(records, StealthSheet, observer)) for observer in scene.observers]


def distract(records: Records, scene: Scene, roller: Roller, dice: Dice, *, public: bool) -> RuseTried:
    checks = ruse_checks(records, scene)
    throw = checks[0].actor.throw(dice)
    answers = []
    for observer, check in zip(scene.observers, checks, strict=True):
        result = check.answer(throw, dice)
        bonus = contests.distraction_bonus(result)
        if bonus:
            marks.add_distraction(records, Distraction(observer.id, bonus, scene.actor.id, public))
        against = Thrown.of(result.against)
        by_player = observer.owner is not None
        answers.append(Answer(observer.name, result.verdict, throw.total, against, by_player, gained=bonus))
    return RuseTried(roller, scene.actor.owner is not None, scene.setting, Thrown.of(throw), tuple(answers))


def searching(records: Records, searcher: Character, modifier: int) -> Side:
    return contests.watching(sheet_of(records, StealthSheet, searcher), Attention.SEARCHING, modifier)


def search_check(searcher: Side, hidden: Hidden) -> Check[Search]:
    return contests.search(searcher, Score(hidden.total, all_top=hidden.double_six))


def unsearched(records: Records, scene: Scene) -> list[Hidden]:
    """What is hidden here that the searcher does not know of and has not had their one try at."""
    return [
        hidden
        for hidden in marks.hidden_at(records, scene.site_id)
        if scene.actor.id not in (hidden.being, hidden.hider, *hidden.tried_by, *hidden.found_by)
    ]


def locate(records: Records, scene: Scene, modifier: int, roller: Roller, dice: Dice, *, public: bool) -> Searched:
    searcher = scene.actor
    before = marks.hidden_at(records, scene.site_id)
    side = searching(records, searcher, modifier)
    throw = side.throw(dice)
    findings = []
    for hidden in unsearched(records, scene):
        verdict = search_check(side, hidden).answer(throw, dice).verdict
        if verdict is Search.FOUND:
            _find(records, searcher, hidden, public=public)
        else:
            records.save(replace(hidden, tried_by=(*hidden.tried_by, searcher.id)))
        if verdict is Search.UNCERTAIN:
            marks.put_on_guard(records, searcher)
        being = records.get(Character, hidden.being)
        of_the_crew = being is not None and being.owner is not None
        findings.append(Finding(hidden.what(records), hidden.total, verdict, of_the_crew))
    return Searched(
        roller=roller,
        by_player=searcher.owner is not None,
        setting=scene.setting,
        dice=Thrown.of(throw),
        findings=tuple(findings),
        found_earlier=tuple(hidden.what(records) for hidden in before if searcher.id in hidden.found_by),
        found_earlier_openly=tuple(hidden.what(records) for hidden in before if searcher.id in hidden.found_openly),
    )


def _find(records: Records, searcher: Character, hidden: Hidden, *, public: bool) -> None:
    found = replace(hidden, found_by=(*hidden.found_by, searcher.id))
    if public:
        found = replace(found, found_openly=(*hidden.found_openly, searcher.id))
    records.save(found)
    if hidden.being:
        marks.notice(records, searcher.id, hidden.being)
