"""Every step that a fight can take, by its `do`."""

from pyengine.actions import care, gear, pools, stance, turns
from pyengine.actions.gm import correct
from pyengine.actions.melee import attack, grapple
from pyengine.actions.ranged import shoot
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.reading import one_of, record, spelled_as, within
from pyengine.runtime.scene import Scene

ACTIONS: dict[str, type[Step]] = {
    "attack": attack.Attack,
    "grapple": grapple.Grapple,
    "hold": grapple.Hold,
    "break-free": grapple.BreakFree,
    "release": grapple.Release,
    "shoot": shoot.Shoot,
    "harm": shoot.Harm,
    "stand": stance.Stand,
    "full-defense": stance.FullDefense,
    "draw": gear.Draw,
    "stow": gear.Stow,
    "drop": gear.Drop,
    "pick-up": gear.PickUp,
    "reload": gear.Reload,
    "coat": gear.Coat,
    "stabilize": care.Stabilize,
    "wake": care.Wake,
    "heal": care.Heal,
    "buy": pools.Buy,
    "recharge": pools.Recharge,
    "initiative": turns.Initiative,
    "next": turns.Next,
    "delay": turns.Delay,
    "cut-in": turns.CutIn,
    "end-turn": turns.EndTurn,
    "join": correct.Join,
    "carry-over": correct.CarryOver,
    "leave": correct.Leave,
    "correct": correct.Correct,
    "set-table": correct.SetTable,
    "new-fight": correct.NewFight,
}


def read_step(value: object) -> Step:
    data = spelled_as(value, ["do"])
    if data.get("do") is None:
        raise InputError(f"is required. Allowed: {', '.join(ACTIONS)}.", "do")
    do = within("do", one_of(ACTIONS), data["do"])
    step = record(ACTIONS[do])(data | {"do": do})
    check_lists(step)
    return step


def check_lists(step: Step) -> None:
    """Values given target by target must match the targets."""
    count = max(1, len(step.aimed_at))
    given = [
        ((name, purpose), value)
        for name in ("dice", "spend", "modifiers")
        for purpose, value in getattr(step, name).items()
    ]
    for path, value in [*given, (("overrule",), step.overrule)]:
        # Each target has rolls of its own, so only dice may not be given once for all.
        if len(value) != count if isinstance(value, tuple) else count > 1 and path[0] == "dice":
            wanted = f"a list of {count}, with a value or null for each target" if count > 1 else "a single value"
            raise InputError(f"must be {wanted}", *path)


def perform(scene: Scene, step: Step) -> None:
    scene.table.follow(step, step.aimed_at)
    step.run(scene)
