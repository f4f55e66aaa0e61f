"""The ways in which input is turned down: it is malformed, the rules forbid it, or it asks for too much work."""

import re
from typing import Self


class InputError(ValueError):
    """Input that is malformed, or that the rules forbid. The message says what is wrong and where."""

    def __init__(self, problem: str, *path: str | int) -> None:
        super().__init__(problem)
        self.problem = problem
        self.path = path
        self.place = ""

    def inside(self, *path: str | int) -> Self:
        """Prefix the path, as the error travels out of nested JSON."""
        if not self.place:
            self.path = (*path, *self.path)
        return self

    def at(self, place: str) -> Self:
        """Name the fighter or step that the path starts from."""
        self.place = self.place or place
        return self

    def __str__(self) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path).removeprefix(".")
        where = ", ".join(part for part in (self.place, path) if part)
        message = f"{where}: {self.problem}" if where else self.problem
        # It quotes the input, and must still be one line that any terminal can print.
        return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda odd: f"\\u{ord(odd[0]):04x}", message)


class Refusal:
    """Why the rules forbid something, as facts. The kinds are in `rules/refusals.py`."""


class Forbidden(InputError):
    """A well-formed step that the rules do not allow.

    Its `problem` is only the name of the refusal's class, until `wording.refusals.worded` puts the sentence there.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(type(refusal).__name__)
        self.refusal = refusal


def forbid(refusal: Refusal | None) -> None:
    if refusal:
        raise Forbidden(refusal)


class TooLarge(InputError):
    """A question of odds that would take too long to answer."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The odds are too large to work out: {reason}.")
