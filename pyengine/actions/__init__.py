"""Every step that a fight can take, by its `do`.

`ACTIONS` is the one place where an action is listed. Scenarios, the play layer, the menus and the odds all read it.
"""

from pyengine.actions import (
    breaking_off,
    care,
    finishing,
    gear,
    go,
    incoming,
    moving,
    opposing,
    pools,
    sleight,
    stance,
    together,
    turns,
    use_power,
)
from pyengine.actions.gm import (
    ambush,
    catching_up,
    correct,
    effects,
    harm,
    hiding,
    orders,
    places,
    rest,
    seats,
    several,
    tests,
    time,
)
from pyengine.actions.melee import attack, grapple
from pyengine.actions.ranged import blast, live, readying, shoot, suppress
from pyengine.actions.roles import Role, roles_of
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, one_of, record, spelled_as, within
from pyengine.rules import sustaining
from pyengine.runtime.scene import Scene

# In the order in which they are offered.
ACTIONS: dict[str, type[Step]] = {
    "shake-off": effects.ShakeOff,
    "break-free": grapple.BreakFree,
    "hold": grapple.Hold,
    "release": grapple.Release,
    "attack": attack.Attack,
    "grapple": grapple.Grapple,
    "sleight": sleight.UseSleight,
    "defend": incoming.Defend,
    "take-hit": incoming.TakeHit,
    "shoot": shoot.Shoot,
    "aim": readying.Aim,
    "suppress": suppress.Suppress,
    "catch-in-fire": suppress.CatchInFire,
    "blast": blast.Blast,
    "lob": live.Lob,
    "throw-back": live.ThrowBack,
    "jump-on": live.JumpOn,
    "detonate": live.Detonate,
    "move": moving.Move,
    "rush": moving.Rush,
    "take-cover": readying.TakeCover,
    "power": use_power.UsePower,
    "full-defense": stance.FullDefense,
    "guard-mind": sleight.GuardMind,
    "provoke": opposing.Provoke,
    "oppose": opposing.Oppose,
    "stand": stance.Stand,
    "break-off": breaking_off.BreakOff,
    "stabilize": care.Stabilize,
    "first-aid": care.FirstAid,
    "finish-off": finishing.FinishOff,
    "switch-on": use_power.Switch,
    "delay": turns.Delay,
    "cut-in": turns.CutIn,
    "reload": gear.Reload,
    "load": readying.Load,
    "pick-up": gear.PickUp,
    "draw": gear.Draw,
    "stow": gear.Stow,
    "drop": gear.Drop,
    "coat": gear.Coat,
    "buy": pools.Buy,
    "recharge": pools.Recharge,
    "test": tests.AnyTest,
    "harm": harm.Harm,
    "fall": harm.Fall,
    "effect": effects.AddEffect,
    "stress": tests.Stress,
    "end-effect": effects.EndEffect,
    "heal": care.Heal,
    "wake": care.Wake,
    "place": places.Place,
    "hide": hiding.Hide,
    "leave": seats.Leave,
    "together": together.Together,
    "go": go.Go,
    "condition": several.SetCondition,
    "remove": several.Remove,
    "ambush": ambush.Ambush,
    "face-off": places.FaceOff,
    "clear-cloud": places.ClearCloud,
    "wait": time.Wait,
    "rest": rest.Rest,
    "object": seats.PutUp,
    "initiative": turns.Initiative,
    "next": turns.Next,
    "end-turn": turns.EndTurn,
    "join": seats.Join,
    "carry-over": seats.CarryOver,
    "correct": correct.Correct,
    "catch-up": catching_up.CatchUp,
    "set-table": correct.SetTable,
    "orders": orders.GiveOrders,
    "new-fight": correct.NewFight,
}


def read_step(value: object) -> Step:
    # Every key is respelled to find a missing one, which is slow.
    data = value if isinstance(value, dict) and value.get("do") else spelled_as(value, ["do"])
    if data.get("do") is None:
        raise InputError(f"is required. Allowed: {', '.join(ACTIONS)}.", "do")
    do = within("do", one_of(ACTIONS), data["do"])
    step = record(ACTIONS[do])(data | {"do": do})
    check_lists(step)
    return step


def check_lists(step: Step) -> None:
    """Values given target by target must match the targets."""
    given = [
        ((name, purpose), value)
        for name in ("dice", "spend", "modifiers", "needs")
        for purpose, value in getattr(step, name).items()
    ]
    for path, value in [*given, (("overrule",), step.overrule)]:
        # Each target has rolls of its own, but for those that the step shares. So dice may not be given once for all.
        count = 1 if path[-1] in step.shared else max(1, len(step.aimed_at))
        if len(value) != count if isinstance(value, tuple) else count > 1 and path[0] == "dice":
            wanted = f"a list of {count}, with a value or null for each target" if count > 1 else "a single value"
            raise InputError(f"must be {wanted}", *path)


def perform(scene: Scene, step: Step) -> None:
    scene.table.follow(step, step.aimed_at)
    step.run(scene)
    sustaining.review(scene)


def part_of(step: Json, roles: Role) -> Json:
    """Those keys of a step or a draft whose roles are all among these."""
    action: type = ACTIONS[step["do"]]
    return {name: step[name] for name, role in roles_of(action).items() if name in step and role in roles}
