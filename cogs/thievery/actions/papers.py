"""Making and reading codes and forgeries."""

from typing import Annotated

from bot.core import UserError, names
from bot.core.world import Character
from bot.rules.thievery import papers, rolling, sheets
from bot.rules.thievery.papers import Code, Forgery, Paper
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import TOP_TIER, Job, PaperKind, Talent, Verdict
from bot.rules.thievery.view import odds, things
from bot.ui import Actor, Audience, Nature, Option, ReadyRoll, Turn, Visibility, action, command
from bot.ui.options import characters
from cogs.thievery import panels
from cogs.thievery.actions.tasks import attempt
from cogs.thievery.actions.telling import forecast, tell
from cogs.thievery.options import (
    AnnouncedDc,
    Luck,
    Message,
    Title,
    code_names,
    find_code,
    find_forgery,
    forgery_names,
    require_nobody_stored,
    require_tier_for,
)
from cogs.thievery.wording import pages

SpotTier = Annotated[int | None, Option("With no sheet: Intelligence", 1, TOP_TIER)]
SpotLevel = Annotated[int, Option("With tier: level in this discipline", 0, TOP_TIER)]


@command("thievery encode", Nature.CHANGES)
def encode(
    turn: Turn,
    name: Title,
    message: Message,
    reader: Annotated[str | None, Option("Someone who has the key", suggest=characters)] = None,
    argot: Annotated[bool, Option("Demimonde: use thieves' argot")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> None:
    """Cryptography: put a message into code"""
    turn.require_not_blind()
    maker = turn.acting(character)
    # The table is not told who has the key, so naming a hidden reader does not bring them into play.
    keyholder = names.find(reader, turn.records.all(Character), Character.noun) if reader else None
    public = visibility is Visibility.PUBLIC
    code = papers.new_code(turn.records, maker, name, message, reader=keyholder, argot=argot, public=public)
    made = papers.encode(turn.records, code, turn.roller(maker), turn.dice)
    turn.reply(pages.new_code(things.new_code(code)))
    tell(turn, made, [maker], [panels.study_button("Decipher", code.id)] if public else [])


@command("thievery decipher", Nature.CHANGES, odds=True)
def decipher(
    turn: Turn,
    code: Annotated[str | None, Option("A stored code", suggest=code_names)] = None,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    tier: SpotTier = None,
    level: SpotLevel = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll | None:
    """Cryptography: break a code or a script"""
    require_tier_for(tier, level=level > 0)
    if code is None:
        if tier is not None:
            raise UserError("tier is for the reader of a stored code, so give the code too.")
        return attempt(turn, Task(turn.acting(character).id, Job.DECIPHER, Talent.CRYPTOGRAPHY, luck=luck), dc)
    if dc is not None:
        raise UserError("A stored code has its own DC, so leave out dc.")
    found = find_code(turn, code)
    if tier is not None:
        # Otherwise a player could make up readers until one broke it.
        turn.require_gm()
        require_nobody_stored(character, luck=luck)
        return _studying(turn, found, Doer(sheets.passing_reader(tier, level)))
    return _deciphering(turn, found, turn.acting(character), luck=luck)


@command("thievery forge", Nature.CHANGES, odds=True)
def forge(
    turn: Turn,
    name: Title,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Forgery: fake a document"""
    task = Task(turn.acting(character).id, Job.FORGE, Talent.FORGERY, about=names.valid_name(name), luck=luck)
    return attempt(turn, task, dc)


@command("thievery examine", Nature.CHANGES, odds=True)
def examine(
    turn: Turn,
    forgery: Annotated[str, Option("The document", suggest=forgery_names)],
    character: Annotated[str | None, Option("Yours, or one of the GM's", suggest=characters)] = None,
    luck: Luck = False,
    tier: SpotTier = None,
    level: SpotLevel = 0,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Have someone look closely at a forgery"""
    found = find_forgery(turn, forgery)
    require_tier_for(tier, level=level > 0)
    if tier is not None:
        require_nobody_stored(character, luck=luck)
        things.require_known_forgery(turn.records, found, turn.viewer)
        return _studying(turn, found, Doer(sheets.passing_reader(tier, level)))
    named = None if character is None else turn.records.find(Character, character)
    # Anyone may show a forgery to one of the GM's characters.
    examiner = named if named and named.owner is None else turn.acting(character)
    if luck and not turn.viewer.controls(examiner):
        raise UserError(f"{examiner.name}'s luck and odds are the GM's.")
    return _studying(turn, found, _untried_reader(turn, found, examiner, luck=luck))


@action("thievery.study", Nature.CHANGES)
def study(turn: Turn, paper: str) -> ReadyRoll | None:
    """The presser's own try."""
    known = {one.id: one for one in things.known_papers(turn.records, turn.viewer)}
    if paper not in known:
        raise UserError("That is no longer there.")
    if known[paper].kind is PaperKind.CODE:
        return _deciphering(turn, turn.records.need(Code, paper), turn.acting(None), luck=False)
    forgery = turn.records.need(Forgery, paper)
    return _studying(turn, forgery, _untried_reader(turn, forgery, turn.acting(None), luck=False))


def _deciphering(turn: Turn, code: Code, reader: Character, *, luck: bool) -> ReadyRoll | None:
    """A reader who has the key needs no roll."""
    if papers.has_the_key(turn.records, code, reader):
        _show_message(turn, code)
        return None
    return _studying(turn, code, _untried_reader(turn, code, reader, luck=luck))


def _untried_reader(turn: Turn, paper: Paper, reader: Character, *, luck: bool) -> Doer:
    things.require_untried(paper, reader, turn.viewer)
    return rolling.ready(turn.records, reader, turn.roller(reader), luck=luck)


def _studying(turn: Turn, paper: Paper, reader: Doer) -> ReadyRoll:
    def roll() -> None:
        turn.require_not_blind()
        public = turn.visibility is Visibility.PUBLIC
        studied = papers.study(turn.records, paper, reader, turn.dice, public=public)
        if studied.passed_as_genuine and public and turn.is_gm:
            turn.reply("**Fooled.** The table reads only that nothing is amiss.")
        if reader.character is None:
            turn.keep_gms_numbers_unseen()
        tell(turn, studied, [reader.character])
        if isinstance(paper, Code) and studied.verdict is Verdict.SUCCESS:
            _show_message(turn, paper)

    return ReadyRoll(odds=lambda: forecast(turn, odds.study(paper, reader, turn.viewer), [reader.character]), roll=roll)


def _show_message(turn: Turn, code: Code) -> None:
    turn.reply(pages.reading(things.reading(turn.records, code.id, turn.viewer)))


@command("thievery papers", Nature.READS)
def list_papers(turn: Turn) -> None:
    """List the codes and forgeries"""
    papers_page.run(turn, 0)


@action("thievery.papers", Nature.READS)
def papers_page(turn: Turn, number: int) -> None:
    turn.refresh(panels.paper_list(things.paper_list(turn.records, turn.viewer), number))
