"""What the cogs of games with a board share: who plays which actor, and controls that carry a move."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from bot.core.errors import UserError
from bot.core.games import GM
from bot.core.world import Character, Viewer
from bot.ui.cards import MAX_ITEMS, Button, Item, Menu
from bot.ui.handlers import Action

Controls = list[Button | Menu]

NO_CHANGE = "That would change nothing. Add an option for what you want to set."


class Seated(ABC):
    """A game in play, with the campaign's characters as its actors."""

    @property
    @abstractmethod
    def step(self) -> tuple[str, str]:
        """The game's id, and a stamp that goes stale when the game changes."""

    @property
    @abstractmethod
    def cast(self) -> Sequence[Character | None]:
        """The character of each actor, where it has one."""

    @abstractmethod
    def name(self, actor: int) -> str: ...

    def character(self, actor: int) -> Character | None:
        return self.cast[actor] if 0 <= actor < len(self.cast) else None

    def played_by(self, user: str) -> list[int]:
        return [actor for actor, character in enumerate(self.cast) if character and character.owner == user]

    def actor_of(self, character: Character) -> int:
        if character not in self.cast:
            raise UserError(f"{character.name} is not in this game. Press Join on its board.")
        return self.cast.index(character)

    def may_move(self, viewer: Viewer, actor: int) -> bool:
        character = self.character(actor)
        return viewer.is_gm or (character is not None and viewer.controls(character))

    def require_say(self, viewer: Viewer, actor: int) -> int:
        if actor >= len(self.cast):
            raise UserError("They are no longer in this game.")
        if not self.may_move(viewer, actor):
            raise UserError(f"That is for {'the GM' if actor == GM else self.name(actor) + ' or the GM'} to press.")
        return actor

    def menu(self, action: Action[str, str, str], prompt: str, items: Sequence[Item]) -> Controls:
        """A menu of moves, if there are any. The start of its prompt keeps its custom id apart from the others'."""
        return [Menu(prompt, action.route(*self.step, prompt[:12]), items[:MAX_ITEMS])] if items else []
