"""The rolls of 2D Stealth in a campaign. Each leaves its marks in the records, and gives the fact to be told."""

from msgspec.structs import replace

from bot.core.checks import Check, Score, Side, Thrown
from bot.core.dice import Dice
from bot.core.errors import UserError
from bot.core.records import Records
from bot.core.views import Roller
from bot.core.world import Character, Viewer
from bot.rules.stealth import contests, marks, sheets
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.facts import Answer, Attempted, Finding, QuickRolled, RuseTried, Searched
from bot.rules.stealth.records import Distraction, Hidden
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
    sheet = sheets.numbers(records, scene.actor)
    checks = []
    for observer in scene.observers:
        distraction = marks.best_help(records, scene.actor, observer)
        check = attempt.against(sheet, sheets.numbers(records, observer), distraction)
        # Ruling: nobody sneaks past an observer who is aware of them. They have to hide first.
        if attempt.ability is Ability.SNEAK and marks.awareness(records, observer.id, scene.actor.id):
            check = contests.foregone(check)
        checks.append(check)
    return checks


def make_attempt(
    records: Records, scene: Scene, attempt: Attempt, roller: Roller, dice: Dice, *, public: bool
) -> Attempted:
    """The actor throws once, and each observer answers that throw."""
    actor = scene.actor
    checks = attempt_checks(records, scene, attempt)
    throw = attempt.side(sheets.numbers(records, actor)).throw(dice)
    answers = []
    for observer, check in zip(scene.observers, checks, strict=True):
        result = check.answer(throw, dice)
        aware = marks.awareness(records, observer.id, actor.id)
        answer = Answer(
            observer.name,
            result.verdict,
            result.actor.total,
            Thrown.of(result.against),
            by_player=observer.owner is not None,
            distraction=marks.best_help(records, actor, observer),
            openly_distracted=any(distraction.public for distraction in marks.helping(records, actor, observer)),
            was_aware=bool(aware),
            openly_aware=any(pair.public for pair in aware),
        )
        marks.use_up_help(records, actor, observer)
        if result.verdict is Verdict.NOTICED:
            _give_away(records, scene, observer, public=public)
        elif result.verdict is Verdict.UNCERTAIN:
            answer = replace(answer, now_searching=sheets.put_on_guard(records, observer))
        answers.append(answer)
    left = marks.leave_hiding(records, actor) if attempt.ability is Ability.SNEAK else None
    return Attempted(
        roller=roller,
        by_player=actor.owner is not None,
        ability=attempt.ability,
        setting=scene.setting,
        dice=Thrown.of(throw),
        answers=tuple(answers),
        full_speed=attempt.full_speed,
        replaced=left.total if left else None,
        ordinary=sheets.note_the_ordinary(records, [actor, *scene.observers]),
    )


def _give_away(records: Records, scene: Scene, observer: Character, *, public: bool) -> None:
    """Whoever notices the actor also sees where they are hiding, if they are."""
    marks.notice(records, observer.id, scene.actor.id, public=public)
    for hidden in marks.hiding_places_of(records, scene.actor.id):
        marks.see(records, observer.id, hidden, public=public and hidden.public)


def place_that_stands(records: Records, viewer: Viewer, actor: Character, what: Character | str) -> Hidden | None:
    """Ruling: a hidden character is hidden again only by their own player or a GM.

    It is refused if the table saw them hide. Otherwise a refusal would give them away, so the place is given.
    """
    if isinstance(what, str) or viewer.controls(what):
        return None
    for hidden in marks.hiding_places_of(records, what.id):
        stowed_by_actor = what.owner is None and hidden.hider == actor.id
        if stowed_by_actor or records.is_hidden(hidden):
            continue
        if hidden.public:
            who = "their player or a GM" if what.owner else "a GM"
            raise UserError(f"{what.name} is hidden already. Only {who} can hide them again.")
        return hidden
    return None


def hide_in_vain(records: Records, roll: Attempted, standing: Hidden) -> Attempted:
    return replace(roll, other=standing.what(records), earlier_roll_stands=True)


def conceal(records: Records, scene: Scene, roll: Attempted, what: Character | str, *, public: bool) -> Attempted:
    """Keep a Hide roll for later searches, and add to it what was hidden. Those who noticed know the place already."""
    hidden = Hidden(
        site=scene.site_id,
        total=roll.dice.total,
        double_six=roll.dice.score.all_top,
        being=what.id if isinstance(what, Character) else None,
        thing=what if isinstance(what, str) else "",
        hider=scene.actor.id,
        public=public,
    )
    earlier = marks.stash(records, hidden)
    answers = []
    for observer, answer in zip(scene.observers, roll.answers, strict=True):
        if answer.verdict is Verdict.NOTICED:
            marks.see(records, observer.id, hidden, public=public)
        if isinstance(what, Character):
            answer = _shake_off(records, scene, observer, answer, what, public=public)
        answers.append(answer)
    roll = replace(roll, answers=tuple(answers), replaced=earlier.total if earlier else None)
    if isinstance(what, str):
        return replace(roll, thing=what)
    if what.id != scene.actor.id:
        return replace(roll, other=what.name)
    return roll


def _shake_off(
    records: Records, scene: Scene, observer: Character, answer: Answer[Verdict], being: Character, *, public: bool
) -> Answer[Verdict]:
    """Ruling: an observer who does not notice someone hide loses track of them."""
    if not public:
        marks.make_secret(records, observer.id, being.id)
    if answer.verdict is not Verdict.UNNOTICED or not marks.awareness(records, observer.id, being.id):
        return answer
    marks.lose_track(records, observer.id, being.id)
    if being.id == scene.actor.id:
        return replace(answer, lost_track=True, was_aware=False)
    return replace(answer, lost_track=True)


def ruse_checks(records: Records, scene: Scene) -> list[Check[Ruse]]:
    sheet = sheets.numbers(records, scene.actor)
    return [contests.ruse(sheet, sheets.numbers(records, observer)) for observer in scene.observers]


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
    ordinary = sheets.note_the_ordinary(records, [scene.actor, *scene.observers])
    return RuseTried(roller, scene.actor.owner is not None, scene.setting, Thrown.of(throw), tuple(answers), ordinary)


def searching(records: Records, searcher: Character, modifier: int) -> Side:
    return contests.watching(sheets.numbers(records, searcher), Attention.SEARCHING, modifier)


def search_check(searcher: Side, hidden: Hidden) -> Check[Search]:
    return contests.search(searcher, Score(hidden.total, all_top=hidden.double_six))


def unsearched(records: Records, scene: Scene) -> list[Hidden]:
    """What is hidden here that the searcher does not know of and has not had their one try at."""
    return [
        hidden
        for hidden in marks.findable_at(records, scene.site_id)
        if scene.actor.id not in (hidden.being, hidden.hider, *hidden.tried_by, *hidden.found_by)
    ]


def known(records: Records, scene: Scene) -> list[Hidden]:
    """Ruling: a searcher finds again whatever they know the place of.

    A player's earlier secret search stays secret, so what it found is left out.
    """
    searcher = scene.actor
    places = []
    for hidden in marks.findable_at(records, scene.site_id):
        searched_in_secret = searcher.id in hidden.tried_by and searcher.id not in hidden.found_openly
        if searcher.id in hidden.found_by and not (searcher.owner and searched_in_secret):
            places.append(hidden)
    return places


def locate(records: Records, scene: Scene, modifier: int, roller: Roller, dice: Dice, *, public: bool) -> Searched:
    searcher = scene.actor
    side = searching(records, searcher, modifier)
    throw = side.throw(dice)
    findings = []
    for hidden in known(records, scene):
        marks.see(records, searcher.id, hidden, public=public)
        findings.append(replace(_finding(records, hidden, Search.FOUND), known=True))
    for hidden in unsearched(records, scene):
        verdict = search_check(side, hidden).answer(throw, dice).verdict
        records.save(replace(hidden, tried_by=(*hidden.tried_by, searcher.id)))
        if verdict is Search.FOUND:
            marks.see(records, searcher.id, hidden, public=public)
        findings.append(_finding(records, hidden, verdict))
    tied = any(finding.verdict is Search.UNCERTAIN for finding in findings)
    return Searched(
        roller=roller,
        by_player=searcher.owner is not None,
        setting=scene.setting,
        dice=Thrown.of(throw),
        findings=tuple(findings),
        now_searching=tied and sheets.put_on_guard(records, searcher),
        ordinary=sheets.note_the_ordinary(records, [searcher]),
    )


def _finding(records: Records, hidden: Hidden, verdict: Search) -> Finding:
    being = records.get(Character, hidden.being)
    of_the_crew = being is not None and being.owner is not None
    return Finding(hidden.what(records), hidden.total, verdict, of_the_crew=of_the_crew, is_thing=being is None)
