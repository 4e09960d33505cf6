"""One person's screen for one command: its card, its forms, and the arguments that it has gathered."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.core.errors import UserError
from bot.core.text import escape, listed, shorten, tidy
from bot.ui import home, paging, suggestions
from bot.ui.cards import Button, Card, Form, Item, Menu, Route, Style
from bot.ui.handlers import Command, Nature
from bot.ui.screens import questions
from bot.ui.screens.questions import Question, Sort
from bot.ui.turn import Turn
from data.drafts import Draft

TYPE_IT, LEAVE_OUT = "type", "leave"
"""Entries in a menu, beside those of `paging.long_menu`."""

_MOST_MENUS = 3
"""The other two rows are for More options and for the buttons."""
_MOST_FORM_BUTTONS = 2
_FIELDS = 5
_SELDOM_CHANGED = ("visibility",)
_LONGEST_SHOWN = 120
_LONGEST_LABEL = 24


@dataclass(frozen=True)
class Screen:
    turn: Turn
    command: Command[...]
    draft: Draft

    @cached_property
    def questions(self) -> Mapping[str, Question]:
        return questions.of(self.command, for_a_gm=self.turn.is_gm)

    @cached_property
    def _as_typed(self) -> Turn:
        """Suggestions depend on the options so far, as they do in Discord."""
        return dataclasses.replace(self.turn, fields=self.draft.answers)

    @cached_property
    def standing(self) -> Mapping[str, str]:
        """The answers, over how things stand. Only the answers are sent."""
        filled = self.command.filled(self._as_typed) if self.command.filled else {}
        return {name: questions.spell(value) for name, value in filled.items()} | dict(self.draft.answers)

    def answer_to(self, question: Question) -> str:
        return self.standing.get(question.name, questions.spell(question.default))

    @property
    def missing(self) -> list[Question]:
        return [one for one in self.questions.values() if one.required and one.name not in self.draft.answers]

    def route(self, action: str, *arguments: object) -> Route:
        return Route.to(f"screen.{action}", self.command.name, self.draft.id, *arguments)

    def arguments(self, picked: Mapping[str, object]) -> dict[str, Any]:
        """`picked` is by option."""
        if lacking := [one.title for one in self.missing if one.name not in picked]:
            raise UserError(f"That still needs: {listed(lacking)}.")
        answered = (one for one in self.questions.values() if one.name in self.draft.answers)
        return {one.name: one.read(self.draft.answers[one.name]) for one in answered} | dict(picked)

    # Forms.

    def _of_sort(self, *sorts: Sort) -> list[Question]:
        return [one for one in self.questions.values() if one.sort in sorts]

    @property
    def is_one_form(self) -> bool:
        """Whether a form can ask all that there is to ask."""
        in_a_form = self._of_sort(Sort.TYPED, Sort.PICKED)
        return bool(self.missing) and len(in_a_form) == len(self.questions) <= _FIELDS

    @cached_property
    def _groups(self) -> list[list[Question]]:
        """The questions that share a form. One that picks a person or a file sends the command, so it stands alone."""
        typed = self._of_sort(Sort.TYPED)
        groups = [typed[start : start + _FIELDS] for start in range(0, len(typed), _FIELDS)]
        return groups + [[one] for one in self._of_sort(Sort.PICKED)]

    def form_for(self, question: Question) -> Form:
        group = next((group for group in self._groups if question in group), [question])
        return self._form(group, sends=question.sort is Sort.PICKED)

    def last_form(self) -> Form:
        """It asks for all that is missing, and sends the command."""
        others = [one for one in self._of_sort(Sort.TYPED) if one not in self.missing]
        wanted = [*self.missing, *others][:_FIELDS]
        return self._form([one for one in self.questions.values() if one in wanted], sends=True)

    def _form(self, group: Sequence[Question], *, sends: bool) -> Form:
        fields = [one.field(self.standing.get(one.name, "")) for one in group]
        return Form(self.command.name.capitalize(), self.route("fill", sends, self.draft.sent), fields)

    # The card.

    async def card(self, focus: str = "", page: int = 0, lead: str = "") -> Card:
        """`focus` is an option that must have a menu, and `page` is that menu's."""
        offers = await self._offers(focus)
        menus = [self._menu(one, items, page if one.name == focus else 0) for one, items in offers]
        form_buttons = self._groups[:_MOST_FORM_BUTTONS]
        in_sight = [*(one for one, _ in offers), *(one for group in form_buttons for one in group)]
        if others := [self._item(one) for one in self.questions.values() if one not in in_sight]:
            menus.append(Menu("More options…", self.route("option"), others))

        to_pick = [one for one, _ in offers if one in self.missing and not one.option.anything]
        buttons = self._sending(ready=not to_pick)
        blue_opens_the_form = self.missing and not to_pick and len(self._groups) == 1
        if self.command.odds or not blue_opens_the_form:
            buttons += [Button(_label(group), self.route("form", group[0].name)) for group in form_buttons]
        labels = {(one.name, item.value): item.label for one, items in offers for item in items}
        lines = [lead, f"**{escape(self.command.description)}**", *self._lines(labels)]
        for one, _ in offers:
            if one in to_pick:
                lines.append(f"- {one.title}: _to be picked_")
            elif not self.standing.get(one.name):
                lines.append(f"-# {one.title}: {escape(one.option.description)}")
        lines.append(f"-# Short cut: `/{self.command.name}`")
        return Card("\n".join(filter(None, lines)), [*menus, *buttons, home.BUTTON])

    def receipt(self) -> Card:
        """It leads back to the job that the command was for, if there is one."""
        systems = [system for system in self.turn.played if self.command.name.startswith(f"{system.key} ")]
        jobs = [job for system in systems for job in system.under_way(self.turn) if job.has_joined]
        ways_on = [*(Button(f"Back to {job.site}", job.route) for job in jobs[:1]), home.BUTTON]
        buttons = [ways_on[0]._replace(style=Style.MAIN), Button("Again", self.route("show")), *ways_on[1:]]
        return Card(f"Done.\n-# Short cut: `/{self.command.name}`", buttons)

    async def items_for(self, question: Question) -> list[Item]:
        if question.option.suggest:
            found = await suggestions.fitting(self._as_typed, question.option.suggest)
            return list({item.value: item for item in found}.values())
        return question.choices if question.sort is Sort.CHOICE else []

    async def _offers(self, focus: str) -> list[tuple[Question, list[Item]]]:
        """The questions that get a menu: the one in focus, those that are needed, and then the first of the rest."""
        pickable = self._of_sort(Sort.CHOICE, Sort.THING)
        offers: list[tuple[Question, list[Item]]] = []
        for one in sorted(pickable, key=lambda one: (one.name != focus, one not in self.missing)):
            wanted = one.name == focus or one.required
            if len(offers) < _MOST_MENUS and (wanted or one.name not in _SELDOM_CHANGED):
                items = await self.items_for(one)
                is_only_oneself = one.name == "character" and len(items) == 1 and not wanted
                if items and not is_only_oneself:
                    offers.append((one, items))
        return sorted(offers, key=lambda offer: pickable.index(offer[0]))

    def _menu(self, question: Question, items: Sequence[Item], page: int) -> Menu:
        also = [Item("Type it…", TYPE_IT)] if question.sort is Sort.THING else []
        if question.name in self.draft.answers and not question.required:
            also.append(Item("Leave it out", LEAVE_OUT))
        answer = self.answer_to(question)
        shown = next((item.label for item in items if item.value == answer), answer)
        prompt = f"{question.title}: {shown}" if answer else f"{question.title}…"
        return paging.long_menu(prompt, self.route("pick", question.name), items, page, also)

    def _item(self, question: Question) -> Item:
        answer = self.answer_to(question)
        label = f"{question.title}: {question.words(answer)}" if answer else question.title
        if question.sort is Sort.SWITCH:
            label = f"{question.title}: switch {'off' if answer == questions.YES else 'on'}"
        return Item(label, question.name, question.option.description)

    def _lines(self, labels: Mapping[tuple[str, str], str]) -> list[str]:
        lines = []
        for one in self.questions.values():
            if answer := self.standing.get(one.name):
                shown = labels.get((one.name, answer)) or one.words(answer)
                lines.append(f"- {one.title}: **{escape(shorten(tidy(shown), _LONGEST_SHOWN))}**")
        return lines

    def _sending(self, *, ready: bool) -> list[Button]:
        command = self.command
        label = "Go on" if command.nature is Nature.READS else "Do it"
        if command.odds or command.nature is Nature.ROLLS:
            label = "Roll"
        elif command.filled:
            label = "Save"
        if self.missing and ready:
            label = "Roll…" if label == "Roll" else "Fill it in…"
        buttons = [Button(label, self.route("send", self.draft.sent), Style.MAIN, enabled=ready)]
        if command.odds_option and not self.missing:
            buttons.append(Button("Odds", self.route("odds")))
        return buttons


def _label(group: Sequence[Question]) -> str:
    """As many of their names as a button has room for."""
    label = group[0].title
    for one in group[1:]:
        title = one.title if one.title.isupper() else one.title.lower()
        if len(label) + len(title) > _LONGEST_LABEL:
            break
        label += f", {title}"
    return f"{label}…"
