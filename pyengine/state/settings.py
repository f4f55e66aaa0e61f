"""The switches that a table can set for a fight."""

from dataclasses import dataclass

from pyengine.parsing.reading import (
    flag,
    key,
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The rulings that a table can switch, and whether it wants to see the odds."""

    critical_counts_as_superior: bool = key(flag, True)
    modifier_cap: bool = key(flag, True)
    extra_weapons_aid_fray: bool = key(flag, True)
    area_dodge_is_opposed: bool = key(flag, True)
    static_damage: bool = key(flag, False)
    wasp_needs_superior: bool = key(flag, False)
    show_odds: bool = key(flag, True)
