"""A heist as a board game."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from bot.core import UserError, world
from bot.core.games import GM, Choice, Match, Move, Promise, Report, StandingOrder
from bot.core.records import Records
from bot.core.world import Befell, Character, Site, Viewer, sheet_of
from bot.rules.heist import computer, engine, errands, moves, orders, planning, rolls, sample
from bot.rules.heist.facts import Event, Step
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game, Staff
from bot.rules.heist.records import Guard, Heist, House, Play
from bot.rules.heist.terms import OUTSIDE, Ask, Ending, Happened, Mood, Phase, Status, Verb
from bot.rules.heist.view import offers, seat
from bot.rules.heist.view.board import HeistView, recap_of, see_heist
from bot.rules.heist.view.offers import HeistOffer

_THE_ROLL = "roll"
_SHOWN_BY_THE_BOARD = (Happened.SWAPPED, Happened.RENAMED)
_OWN_SHORTCUTS = (Verb.CALM, Verb.HELP, Verb.DASH)
_BEFELL = {Mood.CALM: Befell.UNAWARE, Mood.SUSPICIOUS: Befell.SUSPICIOUS, Mood.ALERTED: Befell.ALERTED}


class HeistMatch(Match[Heist, HeistView, HeistOffer]):
    kind = Heist
    verbs = Verb
    has_latecomers = True

    @staticmethod
    def is_over(record: Heist) -> bool:
        return record.play.phase is Phase.OVER

    @classmethod
    def open_sample(cls, records: Records, site: Site, crew: Sequence[Character]) -> Self:
        """In its first exchange, with a place on the bench for each character whom nobody has taken yet."""
        match = cls(records, Heist(site.id, Play(Phase.READY, gm_prompts=False)))
        for character in crew:
            match.add(character)
        sample.deal(match.game, len(crew))
        match.apply(Move(Verb.BEGIN))
        for character, member in zip(crew, match.play.members, strict=True):
            member.status = Status.ACTIVE if character.owner else Status.BENCHED
        match.play.sample = True
        match.game.events.clear()
        match.store()
        return match

    @cached_property
    def game(self) -> Game:
        play = self.record.play.copy()
        sheets = [self.records.get(FateSheet, member.character) or FateSheet() for member in play.members]
        game = Game(play, self.records.need(House, self.record.site), sheets, self.dice, self._staff())
        game.computer_gm, game.flow = GM in self.record.computer, self.flow
        return game

    def _staff(self) -> list[Staff]:
        """Hidden guards come last. One who has been posted elsewhere in mid-heist serves this one out."""
        guards = sorted(world.posted_at(self.records, self.record.site), key=lambda guard: guard.hidden)
        serving = [self.records.need(Character, named.character) for named in self.record.play.named]
        guards += [guard for guard in serving if guard not in guards]
        return [Staff(guard.id, guard.name, guard.post, self.records.get(FateSheet, guard.id)) for guard in guards]

    @property
    def play(self) -> Play:
        return self.game.play

    def store(self) -> None:
        if self.play.sample and not self.ending:
            sample.fit_to_crew(self.game)
        self.record = replace(self.record, play=self.play.copy())
        if self.ending and self.record.day is None:
            self.record = replace(self.record, day=world.today(self.records))
        self.game.computer_gm, self.game.asking = GM in self.record.computer, None
        self.game.flow = self.flow
        self.records.save(self.record, self.game.house)
        for member, sheet in zip(self.play.members, self.game.sheets, strict=True):
            if sheet.id == member.character:
                self.records.save(sheet)
        for named in self.play.named:
            world.reveal(self.records, self.records.need(Character, named.character))
        if self.ending is Ending.CALLED_OFF:
            self.records.delete(self.record)
        elif self.ending:
            self._remember_the_guards()

    def _remember_the_guards(self) -> None:
        still_there = {guard.number: guard for guard in self.play.guards}
        for named in self.play.named:
            if named.taken_out:
                world.remember(self.records, named.character, Befell.TAKEN_OUT, Heist.noun)
            elif named.number in still_there:
                world.remember(self.records, named.character, _what_befell(still_there[named.number]), Heist.noun)

    @property
    def title(self) -> str:
        return self.records.need(Site, self.record.site).name

    @property
    def ending(self) -> str | None:
        return self.game.play.ending

    @property
    def round(self) -> int:
        return self.play.exchange

    def grief(self) -> list[int]:
        return self.game.grief

    @property
    def cast(self) -> list[Character | None]:
        return [self.records.get(Character, member.character) for member in self.play.members]

    @property
    def names(self) -> list[str]:
        return [character.name if character else "Somebody" for character in self.cast]

    def join(self, character: Character, by: Viewer, way_in: int | None = None) -> None:
        index = planning.member_of(self.play, character)
        if index is None:
            sheet_of(self.records, FateSheet, character)
            if self.play.players and not by.is_gm:
                raise UserError("The cards are down, so only the GM can add a player now, with /heist crew.")
            self.add(character)
        elif self.play.members[index].status is not Status.BENCHED:
            raise UserError(f"{character.name} is in this heist already.")
        elif not by.is_gm:
            raise UserError(f"{character.name} is on the bench until the GM brings them back, with /heist crew.")
        else:
            self.game.activate(index)

    def add(self, character: Character) -> int:
        return planning.add_member(self.game, character, sheet_of(self.records, FateSheet, character))

    def welcome(self, character: Character) -> bool:
        index = planning.member_of(self.play, character)
        if index is None or self.play.members[index].status is not Status.BENCHED:
            return False
        self.game.activate(index)
        return True

    def needs_admitting(self, character: Character) -> bool:
        index = planning.member_of(self.play, character)
        if index is None:
            return self.begun and self.records.get(FateSheet, character.id) is not None
        return self.is_benched(index)

    def is_benched(self, actor: int) -> bool:
        return actor != GM and self.play.members[actor].status is Status.BENCHED

    def bench(self, actor: int) -> None:
        member = self.play.members[actor]
        if member.status is not Status.ACTIVE:
            raise UserError(f"That character is {member.status}.")
        if self.game.blocker(member, member.zone):
            raise UserError("Nobody can slip off to the bench from under an alerted guard. Take a stand-in.")
        member.status = Status.BENCHED

    def unbench(self, actor: int) -> None:
        self.game.activate(actor)

    def is_last_one_in(self, actor: int) -> bool:
        return self.game.active() == [actor]

    def must_borrow(self, own: Character, by: Viewer) -> bool:
        one_is_free = any(other and other.ready_made and other.owner is None for other in self.cast)
        return one_is_free and self.begun and own not in self.cast and not by.is_gm

    @property
    def begun(self) -> bool:
        return self.play.players > 0

    def asked(self) -> int | None:
        return moves.asked(self.game)

    def due(self) -> list[int]:
        return moves.due(self.game)

    def to_play(self) -> list[int]:
        game = self.game
        play = game.play
        if play.roll or play.hit:
            return moves.waiting_for(game)
        if play.phase is Phase.CREW and not game.finished():
            # A person who is the GM need not wait for a step after an action, but the computer may want to take it.
            actors = moves.still_to_move(game)
            if not actors or not (game.waits_for_steps() or game.yet_to_act()):
                actors.append(GM)
        else:
            actors = moves.due(game)
        return [GM, *actors] if play.bodies and self.rulings() else actors

    def choose(self, actor: int) -> Choice | None:
        game = self.game
        play = game.play
        if play.roll or play.hit:
            return computer.answer(seat.see_question(game, actor)) if moves.asked(game) == actor else None
        legal = seat.Legal(game, actor)
        if not play.exchange:
            people = not all(map(self.is_computers, game.active()))
            return computer.set_up(seat.see_planning(game, actor, people=people), legal)
        if actor == GM:
            return computer.direct(seat.see_direction(game), legal)
        turn = seat.see_turn(game, actor)
        return computer.take_turn(turn, legal) if turn else None

    def legal(self, actor: int) -> list[Move]:
        return moves.legal(self.game, actor)

    def refusal(self, move: Move) -> str | None:
        return errands.refusal(self.game, move) if move.verb is Verb.HEAD else moves.refusal(self.game, move)

    def default(self, actor: int) -> Move | None:
        return moves.default(self.game, actor)

    def rulings(self) -> list[Move]:
        return moves.legal_with(self.game, GM, Verb.RULE_ON_BODY)

    def promise(self, move: Move) -> Promise:
        return offers.promise(self.game, move)

    def apply(self, move: Move, *, opposition: int | None = None, text: str = "") -> None:
        engine.apply(self.game, move, opposition=opposition, text=text)

    def apply_with(self, move: Move, words: str, number: int | None) -> None:
        self.apply(move, opposition=number, text=words)

    def as_if_free(self) -> Self:
        free = type(self)(self.records, self.record)
        free.play.roll = free.play.hit = None
        if free.play.running:
            engine.next_exchange(free.game)
        return free

    def routine(self) -> Move | None:
        game = self.game
        if not (self.play.exchange and game.finished()) and (move := errands.next_move(game)):
            return move
        # A GM who has begun to give orders by hand is left to finish.
        is_the_guards_turn = self.play.phase is Phase.CREW and self.due() == [GM] and not self.is_computers(GM)
        return self._guards_turn() if self.flow.guards_run and is_the_guards_turn else None

    def _guards_turn(self) -> Move | None:
        """They would run for ever with everyone on the bench, or with only stand-ins who have given up."""
        crew = self.game.active()
        if not crew and not self.game.finished():
            return None
        if all(map(self.is_computers, crew)) and (choice := self.choose(GM)) and choice.move.verb is Verb.END:
            return choice.move
        return self.default(GM)

    def errands(self, actor: int) -> list[Move]:
        return errands.destinations(self.game, actor)

    def errand_of(self, actor: int) -> str | None:
        errand = self.play.members[actor].errand
        if errand is None:
            return None
        return "waiting" if errand.waits else f"heading for {self.play.zones[errand.goal].name}"

    def drop_errand(self, actor: int) -> None:
        self.play.members[actor].errand = None

    def shortcuts(self) -> list[Move]:
        crew = [actor for actor in self.due() if actor != GM]
        if self.play.phase is not Phase.CREW or not crew:
            return []
        zones = [*range(OUTSIDE + 1, len(self.play.zones)), OUTSIDE]
        steps = {move.target for actor in crew for move in self._steps_before_an_action(actor)}
        return [
            Move(Verb.PASS, crew[0]),
            *(Move(Verb.HEAD, crew[0], zone) for zone in zones),
            *(Move(Verb.WALK, crew[0], zone) for zone in zones if zone in steps),
            *(task for actor in crew for task in self._task_as_written(actor)),
            *(move for verb in _OWN_SHORTCUTS for actor in crew for move in moves.legal_with(self.game, actor, verb)),
        ]

    def _steps_before_an_action(self, actor: int) -> list[Move]:
        return [] if self.play.members[actor].acted else moves.legal_with(self.game, actor, Verb.WALK)

    def _task_as_written(self, actor: int) -> list[Move]:
        """With the skill that the plan names."""
        task, skills = self.play.zones[self.play.members[actor].zone].task, self.game.sheets[actor].skill_names
        tries = moves.legal_with(self.game, actor, Verb.TASK)
        return [move for move in tries if task and skills[move.detail] == task.skill]

    def standing_orders(self, actor: int) -> list[StandingOrder]:
        return orders.of(self.game, actor)

    def give_order(self, actor: int, key: str, value: str) -> None:
        game, order = self.game, Ask(value)
        if actor == GM:
            game.play.gm_prompts = order is not Ask.NEVER
            game.play.gm_invokes = order if game.play.gm_prompts else None
        elif key == orders.INVOKES:
            game.sheets[actor] = replace(game.sheets[actor], invokes=order)
        else:
            game.sheets[actor] = replace(game.sheets[actor], hits=order)
        game.asking = None
        if game.play.hit:
            rolls.follow_order(game, game.play.hit)
        engine.carry_on(game)

    def view(self, viewer: Viewer) -> HeistView:
        return see_heist(self.game, self.title, self.cast, viewer)

    def offer(self, move: Move, viewer: Viewer) -> HeistOffer:
        return offers.see_offer(self.game, move, self.names, viewer)

    def offers(self, actor: int, viewer: Viewer) -> list[HeistOffer]:
        names = self.names
        return [offers.see_offer(self.game, move, names, viewer) for move in self.legal(actor)]

    def report(self, move: Move | None) -> Report:
        events = self.game.events
        happened = {event.what for event in events}
        answers_a_roll = move is not None and move.verb in (Verb.STAND, Verb.INVOKE, Verb.REROLL)
        caser = next((event.roll.member for event in events if event.roll and not self.play.exchange), None)
        if caser is not None and self.play.members[caser].casing is None:
            caser = None
        leaves_open = None
        if caser is not None or (self.play.roll and Happened.ROLLED in happened):
            leaves_open = self._name_of_roll(caser)
        return Report(
            self._step(move, events),
            new_round=Happened.EXCHANGE in happened,
            needs_gm=Happened.BODY_DISPUTED in happened,
            quiet=happened.issubset(_SHOWN_BY_THE_BOARD) and not answers_a_roll,
            continues=self._name_of_roll(move.actor) if move and answers_a_roll else None,
            leaves_open=leaves_open,
            may_answer=caser,
        )

    def _name_of_roll(self, actor: int | None) -> str:
        """A heist under way has one roll open at most. Before it, each member can have their casing."""
        return _THE_ROLL if self.play.exchange else f"casing {actor}"

    def _step(self, move: Move | None, events: list[Event]) -> Step:
        names = self.names
        members = {member for event in events for member in (event.member, event.other) if member is not None}
        members |= {event.roll.member for event in events if event.roll}
        guards = {event.roll.guard if event.roll else event.guard for event in events}
        named = [one.number for one in self.play.named if one.number in guards]
        return Step(
            events=tuple(events),
            move=str(move) if move else "",
            members={member: names[member] for member in sorted(members)},
            zones={event.zone: self.play.zones[event.zone].name for event in events if event.zone is not None},
            guards={number: self.game.guard_name(number) for number in named},
            by=self.by,
            recap=recap_of(self.game, self.title, names),
        )


def _what_befell(guard: Guard) -> Befell:
    return Befell.HURT if guard.hurt else _BEFELL[guard.mood]
