"""How much one scenario may ask for. The limits on single lists would multiply into hours of work."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyengine.actions.gm.correct import Correct, NewFight
from pyengine.actions.gm.rest import Rest
from pyengine.actions.gm.seats import Join
from pyengine.actions.go import deeds
from pyengine.actions.moving import AsOne
from pyengine.actions.ranged.blast import AroundAMark
from pyengine.actions.step import Step
from pyengine.actions.turns import Initiative
from pyengine.errors import InputError
from pyengine.state.fight import MOST_FIGHTERS, Fight

MOST_STEPS = 10_000
MOST_VALUES = 500_000
MOST_TARGETS_IN_ALL = 30_000
MOST_FIGHTER_STEPS = 1_000_000
MOST_CORRECTIONS = 500
# So many targets of other steps are as much work as one of a rest.
A_REST = 10
LONGEST_LOG = 10_000_000
# From a scenario down to the trait of a weapon of a fighter who joins. Readers refuse what lies deeper, unread.
LEVELS = 8


def check_values(scenario: object) -> None:
    """Data built in Python has no size in bytes, and can hold one list many times over."""
    level: list[Any] = [scenario]
    left = MOST_VALUES
    for _ in range(LEVELS):
        nested = (each for each in level if not isinstance(each, (str, int)))
        inner = [each.values() if isinstance(each, Mapping) else each for each in nested if is_container(each)]
        left -= sum(map(len, inner))
        if left < 0:
            raise InputError(f"may hold at most {MOST_VALUES} values in all")
        if not (level := [value for values in inner for value in values]):
            return


def is_container(value: object) -> bool:
    return isinstance(value, (dict, list, tuple, Mapping))


def check_steps(fight: Fight, steps: Sequence[Step]) -> None:
    present, targets, fighter_steps = len(fight.fighters), 0, 0
    for step in (deed for each in steps for deed in deeds(each)):
        if isinstance(step, Join | NewFight):
            present = min(present + len(step.fighters), MOST_FIGHTERS)
        targets += len(step.aimed_at) or (present if isinstance(step, Initiative) else 0)
        targets += present if isinstance(step, AroundAMark) and step.mark and not step.targets else 0
        # Each who rests may be healed hour by hour.
        targets += (len(step.targets) or present) * A_REST if isinstance(step, Rest) else 0
        targets += len(step.mates) if isinstance(step, AsOne) else 0
        # A step without a target, such as the end of a turn, may have to look at everyone.
        fighter_steps += 0 if step.aimed_at else present
    if fighter_steps > MOST_FIGHTER_STEPS:
        problem = f"fighters times steps without a target may be at most {MOST_FIGHTER_STEPS}, not {fighter_steps}"
        raise InputError(problem, "steps")
    if targets > MOST_TARGETS_IN_ALL:
        raise InputError(f"may have at most {MOST_TARGETS_IN_ALL} targets in all, not {targets}", "steps")
    if sum(isinstance(step, Correct) for step in steps) > MOST_CORRECTIONS:
        raise InputError(f"may hold at most {MOST_CORRECTIONS} corrections", "steps")


def check_log(length: int) -> None:
    """What toxins and bleeding will do is known only by running the steps."""
    if length > LONGEST_LOG:
        raise InputError(f"the log has passed {LONGEST_LOG} characters. Split the scenario before this step.")
