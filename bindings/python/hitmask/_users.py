"""The user values of bodies, which are 64-bit numbers in C and any object here."""

from array import array
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any, Self


def user_number(user: object) -> int:
    """Return what C holds for a user value: itself if it is a 64-bit number, and else 0."""
    number = int(user) if isinstance(user, int | Integral) else 0
    return number if 0 <= number < 1 << 64 else 0


def is_just_number(user: object) -> bool:
    """Return whether C's number says it all. It does not for a bool or an enum."""
    is_plain = type(user) is int or (isinstance(user, Integral) and not isinstance(user, int))
    return is_plain and user_number(user) == user


def split_users(users: Iterable[Any]) -> tuple["array[int]", list[Any]]:
    """Return what C holds for many user values, and the values unless all are just numbers."""
    values = users.tolist() if hasattr(users, "tolist") else list(users)
    if set(map(type, values)) <= {int}:
        with suppress(OverflowError):
            return array("Q", values), []
    return array("Q", map(user_number, values)), values


class UserObjects:
    """The user values that are not just numbers, by body id."""

    def __init__(self) -> None:
        self.now: dict[int, Any] = {}
        # As they were at the last update, with the bodies whose contacts it ended. Never changed.
        self.at_update: dict[int, Any] = {}
        self._removed: list[int] = []
        self._changed = False

    def copy(self) -> Self:
        """Return one that later changes leave alone."""
        twin = type(self)()
        twin.now, twin.at_update = self.now.copy(), self.at_update
        twin._removed, twin._changed = self._removed.copy(), self._changed
        return twin

    def set(self, id: int, user: object) -> None:
        """Note a body's user value."""
        if not is_just_number(user):
            self.now[id] = user
            self._changed = True
        elif id in self.now:
            del self.now[id]
            self._changed = True

    def remove(self, id: int) -> None:
        """Keep a removed body's object only until its last events are past."""
        if id in self.now:
            self._removed.append(id)

    def update(self) -> None:
        """Follow an update of the world."""
        if self._changed:
            self.at_update = self.now.copy()
        for id in self._removed:
            del self.now[id]
        self._changed, self._removed = bool(self._removed), []
