"""What an import gives back."""

from dataclasses import dataclass

from pyengine.parsing.reading import Json


@dataclass(frozen=True)
class Found:
    # As a scenario takes a fighter, without the import's remarks.
    fighter: Json
    # The keys that matter in a fight, and that the source did not give.
    missing: tuple[str, ...]
    # Short sentences on what was skipped or needs checking.
    skipped: tuple[str, ...]
    # Whether the source only lists what is carried, and cannot say what is in hand.
    carried_only: bool = False


@dataclass(frozen=True)
class Imported:
    # A name for people, such as "Rulebook stat block".
    format: str
    found: tuple[Found, ...]
    # A sentence for each skipped row, column or block that belongs to no fighter.
    skipped: tuple[str, ...] = ()
