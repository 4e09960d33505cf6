"""Codes and forgeries."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, escape, quote, tidy_prose
from bot.core.world import Character, names_of, sheet_of
from bot.rules.thievery import papers, sheets
from bot.rules.thievery.papers import MAX_MESSAGE, Code, Forgery, P, Paper
from bot.rules.thievery.sheets import TOP_TIER, Talent, Thief, with_talents
from bot.rules.thievery.tasks import Job, Task
from bot.rules.thievery.trials import MAX_DC, Attribute, Mastery, Verdict, margin_of, working_time
from bot.ui import Actor, Audience, Button, Item, Nature, OddsOnly, Option, Turn, Visibility, action, command, options
from bot.ui.paging import Row, panel
from cogs.thievery import reporting, tasks
from cogs.thievery.reporting import AnnouncedDc, Luck

Title = Annotated[str, Option("Its name")]
Message = Annotated[str, Option("What it says, in secret")]
SpotTier = Annotated[int | None, Option("With no sheet: Intelligence", 1, TOP_TIER)]
SpotLevel = Annotated[int, Option("With tier: level in this discipline", 0, TOP_TIER)]


class Change(StrEnum):
    RETRY = "Allow another try at"
    PUBLISH = "Let everyone find"
    REMOVE = "Remove"


def _known(turn: Turn, kind: type[P]) -> list[P]:
    """One that was made in secret is known only to the GM and to those who have had it in their hands."""
    mine = {character.id for character in roster.owned(turn.records, turn.caller.user)}
    return [p for p in turn.records.all(kind) if turn.is_gm or p.public or mine & {*p.known_to, *p.missed_by}]


@command("thievery encode", Nature.CHANGES)
def encode(
    turn: Turn,
    name: Title,
    message: Message,
    reader: Annotated[str | None, Option("Someone who has the key", suggest=options.characters)] = None,
    argot: Annotated[bool, Option("Demimonde: use thieves' argot")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> None:
    """Cryptography: put a message into code"""
    turn.require_not_blind()
    who, public = turn.acting(character), visibility is Visibility.PUBLIC
    maker, name = sheet_of(turn.records, Thief, who), names.unused_name(name, turn.records.all(Code), Code.noun)
    if argot and Talent.DEMIMONDE not in maker.talents:
        raise UserError(f"Argot takes Demimonde, which {who.name} does not have.")
    talent = Talent.DEMIMONDE if argot else Talent.CRYPTOGRAPHY
    code = replace(papers.make(Code, name, maker, talent, public=public), argot=argot)
    readers = {*code.known_to, *([turn.records.find(Character, reader).id] if reader else [])}
    turn.records.save(replace(code, message=tidy_prose(message, MAX_MESSAGE), known_to=tuple(sorted(readers))))
    turn.reply(f"Anyone who tries to break {bold(code.name)} must meet DC {code.dc}.")
    # Ruling: with no trial to beat, making a code takes the slowest Working Time.
    text = f"### **Encoded** in {working_time(0, turn.dice)}\n{turn.playing(who)} makes the code {bold(code.name)}"
    steps = [Button("Decipher", study.route(code.id))] * public
    turn.announce(text, secret=f"{text}, at DC {code.dc}", next_steps=steps)


@command("thievery script", Nature.CHANGES, gm=True)
def script(turn: Turn, name: Title, message: Message, dc: Annotated[int, Option("The DC", 0, MAX_DC)]) -> None:
    """Leave writing in an unknown script"""
    code = Code(
        names.unused_name(name, turn.records.all(Code), Code.noun), dc, None, message=tidy_prose(message, MAX_MESSAGE)
    )
    turn.records.save(code)
    turn.reply(f"{bold(code.name)} is there for `/thievery decipher`, at DC {dc}.")


@command("thievery decipher", Nature.CHANGES)
def decipher(
    turn: Turn,
    code: Annotated[str | None, Option("A stored code", suggest=lambda turn: options.named(_known(turn, Code)))] = None,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    tier: SpotTier = None,
    level: SpotLevel = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Cryptography: break a code or a script"""
    if code is None:
        tasks.attempt(
            turn, Task(turn.acting(character).id, Job.DECIPHER, Talent.CRYPTOGRAPHY, luck=luck), dc, odds=odds
        )
        return
    if dc is not None:
        raise UserError("A stored code has its own DC, so leave out dc.")
    found, reader = names.find(code, _known(turn, Code), Code.noun), None if tier else turn.acting(character)
    if reader is None:
        # Otherwise a player could make up readers until one broke it.
        turn.require_gm()
    has_the_key = reader is not None and papers.has_the_key(turn.records, found, reader)
    if has_the_key or _study(turn, found, reader, _stranger(tier, level), luck=luck, odds=odds):
        turn.reply(f"{bold(found.name)} says:\n{quote(found.message)}")


@command("thievery forge", Nature.CHANGES)
def forge(
    turn: Turn,
    name: Title,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Forgery: fake a document"""
    task = Task(turn.acting(character).id, Job.FORGE, Talent.FORGERY, about=names.valid_name(name), luck=luck)
    tasks.attempt(turn, task, dc, odds=odds)


@command("thievery examine", Nature.CHANGES)
def examine(
    turn: Turn,
    forgery: Annotated[str, Option("The document", suggest=lambda turn: options.named(_known(turn, Forgery)))],
    character: Annotated[str | None, Option("Yours, or one of the GM's", suggest=options.characters)] = None,
    luck: Luck = False,
    tier: SpotTier = None,
    level: SpotLevel = 0,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Have someone look closely at a forgery"""
    found = names.find(forgery, _known(turn, Forgery), Forgery.noun)
    named = None if character is None else turn.records.find(Character, character)
    examiner = None if tier else named if named and named.owner is None else turn.acting(character)
    if examiner and not turn.viewer.controls(examiner):
        if luck or odds:
            raise UserError(f"{examiner.name}'s luck and odds are the GM's.")
        if examiner.id in (*found.known_to, *found.missed_by):
            # How it went may have been a secret.
            raise UserError(f"{examiner.name} has had their one try at {found.name}.")
    if examiner and examiner.id in found.known_to:
        raise UserError(f"{examiner.name} knows already that {found.name} is a forgery.")
    _study(turn, found, examiner, _stranger(tier, level), luck=luck, odds=odds)


@action(tasks.STUDY)
def study(turn: Turn, paper: str) -> None:
    """The presser's own try."""
    found = next((one for one in _every(turn) if one.id == paper), None)
    if found is None:
        raise UserError("That is no longer there.")
    (decipher if isinstance(found, Code) else examine).run(turn, found.name)


def _stranger(tier: int | None, level: int) -> Thief:
    stranger = Thief(Mastery(level or 1), {Attribute.INTELLIGENCE: tier or 1})
    return with_talents(stranger, (Talent.CRYPTOGRAPHY, Talent.FORGERY) * bool(level))


def _study(turn: Turn, paper: Paper, reader: Character | None, stranger: Thief, *, luck: bool, odds: bool) -> bool:
    """One reader's try at a paper. Gives whether they saw through it."""
    if reader:
        papers.require_untried(paper, reader)
    sheet = sheets.ready(turn.records, reader, luck=luck) if reader else stranger
    trial = papers.study(paper, sheet, lucky=luck and reader is not None, knowing_the_maker=turn.is_gm or not odds)
    coded = isinstance(paper, Code)
    deed = f"{turn.playing(reader) if reader else 'Somebody'} {'works on' if coded else 'examines'} {bold(paper.name)}"
    if odds:
        reporting.show_odds(turn, deed, trial.against, paper.dc if turn.is_gm else None)
        return False
    turn.require_not_blind()
    if reader is None:
        turn.keep_gms_numbers_unseen()
    result = trial.against(paper.dc).roll(turn.dice)
    succeeded = result.verdict is Verdict.SUCCESS
    if reader:
        turn.records.save(papers.tried(paper, reader, succeeded=succeeded, public=turn.visibility is Visibility.PUBLIC))
    headline = (("**Fooled**", "**Spotted**"), ("**Baffled**", "**Deciphered**"))[coded][succeeded]
    if succeeded and paper.level is None:
        headline += f" in {working_time(margin_of(result), turn.dice)}"
    reporting.report(turn, headline, deed, reader, trial, result)
    return succeeded


@command("thievery papers", Nature.READS)
def list_papers(turn: Turn) -> None:
    """List the codes and forgeries"""
    papers_page.run(turn, 0)


def _every(turn: Turn) -> list[Paper]:
    return [*_known(turn, Code), *_known(turn, Forgery)]


@action("thievery.papers", Nature.READS)
def papers_page(turn: Turn, number: int) -> None:
    rows = []
    for paper in _every(turn):
        facts = [paper.noun, *["secret"] * (not paper.public)]
        if turn.is_gm:
            people = (("known to", paper.known_to), ("missed by", paper.missed_by))
            facts += [f"DC {paper.dc}", *(f"{how} {escape(names_of(turn.records, who))}" for how, who in people if who)]
        says = f"\n{quote(paper.message)}" if turn.is_gm and isinstance(paper, Code) else ""
        rows.append(Row(f"- {bold(paper.name)}: {' · '.join(facts)}{says}", Item(paper.name, paper.id, paper.noun)))
    menus = {f"{way}…": change.route(way) for way in Change} if turn.is_gm else {}
    turn.refresh(panel("### Codes and forgeries", rows, number, papers_page.route, menus=menus, empty="None yet."))


@action("thievery.paper", Nature.CHANGES, gm=True)
def change(turn: Turn, way: Change) -> None:
    for paper in (paper for paper in _every(turn) if paper.id in turn.chosen):
        if way is Change.REMOVE:
            turn.records.delete(paper)
        elif way is Change.PUBLISH:
            turn.records.save(replace(paper, public=True))
        else:
            turn.records.save(replace(paper, missed_by=()))
    papers_page.run(turn, 0)
