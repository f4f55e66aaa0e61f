"""What a side has been told about how to fight. Only the tactics read it: no rule does."""

from dataclasses import dataclass

from pyengine.parsing.reading import flag, key, one_of

TO_THE_LAST, UNTIL_LOSING = MORALES = ("to-the-last", "until-losing")


@dataclass(frozen=True, kw_only=True)
class Orders:
    # By default, as `play/morale.py` has it.
    morale: str | None = key(one_of(MORALES), None)
    holds_pools: bool = key(flag, False)
