"""Who may hold whom, and what size and limbs count for in a grapple."""

from pyengine.rules.target_numbers import can_use, check, skill_test
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import LARGEST_TALLY, Fighter

SIZE_STEPS_TOO_MANY = 2
LIMBS_FOR_ADVANTAGE = 2
WAYS_TO_STRUGGLE = ("melee", "som")


def cannot_hold(grappler: Fighter, target: Fighter) -> str | None:
    if target.stats.swarm:
        return f"{target.name} is a swarm, and a swarm cannot be grappled."
    if target.has("dead"):
        return f"{target.name} is dead, and a hold ends with death."
    if target.stats.size.step - grappler.stats.size.step >= SIZE_STEPS_TOO_MANY:
        return f"{target.name} is two or more sizes larger than {grappler.name}, and cannot be grappled."
    return None


def leverage(fighter: Fighter, other: Fighter) -> list[Modifier]:
    """Size and limbs, as seen from this fighter's side."""
    limbs = fighter.stats.limbs - other.stats.limbs
    return [
        modifier("grapple-size", fighter.stats.size.step - other.stats.size.step),
        modifier("grapple-limbs", (limbs >= LIMBS_FOR_ADVANTAGE) - (limbs <= -LIMBS_FOR_ADVANTAGE)),
    ]


def struggles(fight: Fight, fighter: Fighter, purpose: str, *modifiers: Modifier) -> dict[str, Test]:
    """The fighter's Melee test and SOM check, either of which serves in a grapple."""
    tests = {"melee": skill_test(fight, fighter, "melee", purpose)} if can_use(fighter, "melee") else {}
    tests["som"] = check(fight, fighter, "som", purpose)
    return {way: test.plus(*modifiers) for way, test in tests.items()}


def keeping(fight: Fight, holder: Fighter) -> Fighter:
    """The hold now lasts until the end of the next turn."""
    return holder.but(until=holder.until | {"holding": fight.turn + 1})


def take_hold(scene: Scene, who: str, target: str) -> None:
    holder = scene[who]
    if holder.holding not in (None, target):
        scene.note("hold-ends", who, other=holder.holding)
    if holder.holding != target:
        rank = max((each.hold_rank + 1 for each in scene.fight.holders(scene[target])), default=0)
        holder = holder.but(holding=target, hold_rank=min(rank, LARGEST_TALLY))
    scene.note("holds", who, other=target)
    scene.update(keeping(scene.fight, holder))
    scene.update(scene[target].losing("grappled"))
