"""What stands where in a building. Every place is chosen once, and hardness only says how many of them are used."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from bot.rules.raid import geometry
from bot.rules.raid.generator.building import Building
from bot.rules.raid.generator.defences import HARDEST, Defences, at
from bot.rules.raid.generator.outlines import Area, around, beside
from bot.rules.raid.geometry import ROW, Facing, Ground
from bot.rules.raid.legend import FACINGS
from bot.rules.raid.maps import flood

_SQUARES_TO_A_COVER = 8
_MARK_OF = {facing: mark for mark, facing in FACINGS.items()}


class Post(NamedTuple):
    square: int
    facing: Facing
    area: Area


class Furnishing:
    def __init__(self, building: Building, chooser: Random) -> None:
        self.building, self._chooser = building, chooser
        outline = building.outline
        self._floor = building.floor
        self._doors = [door.square for door in building.doors]
        self._marks = self._ground()
        self._taken = {building.entry, *([] if building.exit is None else [building.exit])}
        self.objective = self._far_from_the_doors(building.vault)
        self.keys = [self._far_from_the_doors(room) for room in (building.key_room, building.spare_room)]
        self._hazard()
        self.posts = self._posts()
        self._street_lamp = self._by_the_front_door()
        self._lamps = [self._by_a_wall(area) for area in (outline.hub, building.vault, outline.hub)]
        for area in (outline.outside, outline.hub, *outline.rooms):
            self._scatter_cover(area)

    def rows(self, defences: Defences) -> tuple[str, ...]:
        building, marks = self.building, dict(self._marks)
        marks[building.entry], marks[self.objective] = "E", "O"
        if building.exit is not None:
            marks[building.exit] = "X"
        marks[building.doors_of(building.vault)[0]], marks[self.keys[0]] = "A", "a"
        if defences.second_lock:
            marks[building.doors_of(building.key_room)[0]], marks[self.keys[1]] = "B", "b"
        for lamp in (self._street_lamp, *self._lamps[: defences.lamps]):
            if lamp is not None:
                marks[lamp] = "*"
        for post in self.posts[: defences.sentries]:
            marks[post.square] = _MARK_OF[post.facing]
        width, height = building.outline.width, building.outline.height
        return tuple("".join(marks.get(y * ROW + x, "#") for x in range(width)) for y in range(height))

    def _ground(self) -> dict[int, str]:
        """It is night, and a light has been left burning in one room. Doors to the outside are shut."""
        building, outline = self.building, self.building.outline
        marks = dict.fromkeys(sorted(self._floor), ",")
        lit = self._chooser.choice([room for room in outline.rooms if room != building.vault])
        marks.update(dict.fromkeys(lit, "."))
        for door in building.doors:
            left_open = outline.outside not in door.between and self._chooser.random() < 0.3
            marks[door.square] = "/" if left_open else "+"
        return marks

    def _hazard(self) -> None:
        """A secured vault, a trap that can be walked round, or both."""
        kind = self._chooser.choice(("secured", "trap", "both"))
        vault_door = self.building.doors_of(self.building.vault)[0]
        clear = [square for square in self._free(self.building.outline.hub) if self._can_be_walked_round(square)]
        if kind != "secured" and clear:
            trap = self._take(clear, key=lambda square: geometry.distance(square, vault_door))
            self._marks[trap] = "T"
        if kind != "trap" or not clear:
            self._marks.update(dict.fromkeys(self.building.vault, "_"))

    def _can_be_walked_round(self, square: int) -> bool:
        hub = self.building.outline.hub - {square}
        beside_a_door = any(door in around(square) for door in self._doors)
        return not beside_a_door and self._walls_by(square) < 2 and len(flood(Ground(hub), [min(hub)])) == len(hub)

    def _posts(self) -> list[Post]:
        """The first sentry walks the hub. The later ones are ever nearer to what the crew has come for."""
        building, outline = self.building, self.building.outline
        side_rooms = [room for room in outline.rooms if room not in (building.vault, building.key_room)]
        areas = [outline.hub, self._chooser.choice(side_rooms), outline.hub, outline.outside, building.key_room]
        # An area may have no square that will do, and then the hub takes another.
        post_count = at(HARDEST).sentries
        areas += [building.vault, *[outline.hub] * post_count]
        posts: list[Post] = []
        for area in areas:
            if len(posts) < post_count and (post := self._post_in(area, posts)):
                posts.append(post)
        return posts

    def _post_in(self, area: Area, others: list[Post]) -> Post | None:
        """On a long beat of its own, with no line to the entry or to where decoys start."""
        shut = frozenset(door for door in self._doors if self._marks[door] == "+")
        ground, entry = Ground(self._floor, shut), self.building.entry
        start = [square for square in (entry, *around(entry)) if square in self.building.outline.outside]
        # Nor does one stand guard over the far exit.
        start += [] if self.building.exit is None else [self.building.exit]
        options = [
            Post(square, facing, area)
            for square in self._free(area)
            if all(ground.blocked(seen_from, square) for seen_from in start) and not self._is_a_threshold(square)
            for facing in _MARK_OF
        ]
        if not options:
            return None

        def worth(post: Post) -> float:
            beat = [post.square]
            while beat[-1] + post.facing.offset in area:
                beat.append(beat[-1] + post.facing.offset)
            room = min((geometry.distance(post.square, other.square) for other in others), default=0)
            return min(len(beat), 4) + min(room, 3) + 2 * self._chooser.random()

        post = max(options, key=worth)
        self._taken.add(post.square)
        return post

    def _by_the_front_door(self) -> int | None:
        """A lamp outside, if there is a place where it leaves the entry in the dark."""
        door, entry = self.building.front_door, self.building.entry
        places = [
            square
            for square in self._free(self.building.outline.outside)
            if square in around(door)
            and geometry.distance(square, entry) > geometry.LIGHT_RADIUS + 1
            and not self._is_a_threshold(square)
        ]
        return self._take(places) if places else None

    def _by_a_wall(self, area: Area) -> int | None:
        places = [square for square in self._free(area) if self._walls_by(square) and not self._is_a_threshold(square)]
        lamps = self._taken & area
        if not places:
            return None
        return self._take(places, key=lambda square: -min((geometry.distance(square, at) for at in lamps), default=0))

    def _scatter_cover(self, area: Area) -> None:
        """Furniture stands in corners and along walls, often two pieces together."""
        next_to_a_lone_piece: list[int] = []

        def awkwardness(square: int) -> int:
            return -self._walls_by(square) - (2 if square in next_to_a_lone_piece else 0)

        for _ in range(round(len(area) / _SQUARES_TO_A_COVER + self._chooser.uniform(-0.3, 0.3))):
            places = [square for square in self._free(area) if not self._is_a_threshold(square)]
            if not places or self._marks[places[0]] == "_":
                return
            square = self._take(places, key=awkwardness)
            self._marks[square] = "%" if self._marks[square] == "." else "&"
            next_to_a_lone_piece = [] if next_to_a_lone_piece else beside(square)

    def _far_from_the_doors(self, room: Area) -> int:
        doors = self.building.doors_of(room)
        return self._take(self._free(room), key=lambda square: -min(geometry.distance(square, door) for door in doors))

    def _free(self, area: Area) -> list[int]:
        return sorted(area - self._taken)

    def _take(self, places: Iterable[int], key: Callable[[int], int] = lambda _: 0) -> int:
        """One of those that come first by the key, or nearly so."""
        square = min(places, key=lambda place: key(place) + 1.2 * self._chooser.random())
        self._taken.add(square)
        return square

    def _walls_by(self, square: int) -> int:
        whole = self.building.outline.squares
        return sum(other in whole and other not in self._floor for other in beside(square))

    def _is_a_threshold(self, square: int) -> bool:
        return any(door in self._doors for door in beside(square))
