"""What an import gives back."""

from dataclasses import dataclass

from pyengine.parsing.reading import Json


@dataclass(frozen=True)
class Found:
    # In the scenario's form, without the import's own remarks.
    fighter: Json
    # The keys that matter in a fight, and that the source did not give.
    missing: tuple[str, ...]
    # Short sentences on what was skipped or needs checking.
    skipped: tuple[str, ...]
    # The source lists what is carried, and cannot say what is in hand.
    carried_only: bool = False


@dataclass(frozen=True)
class Imported:
    # A name for people, such as "Rulebook stat block".
    format: str
    found: tuple[Found, ...]
    # Sentences that name each row, column and block that was skipped, and is no one fighter's.
    skipped: tuple[str, ...] = ()
