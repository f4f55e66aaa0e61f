"""A fight written as JSON: the way in for scripts, bots and tests."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random, SystemRandom

from pyengine.actions import ACTIONS, perform, read_step
from pyengine.errors import InputError
from pyengine.events import Blow, Event, Tested, Verdict
from pyengine.reading import Json, any_object, check_keys, label, list_of, plain, schema, shown, within
from pyengine.rules.pools import sharing_all_threat
from pyengine.scene import Scene
from pyengine.state.fight import Fight, read_fight
from pyengine.state.fighter import Fighter, ThisTurn
from pyengine.table import Table
from pyengine.wording.report import by_target, lines, only, report

MOST_STEPS = 10_000


def resolve(scenario: Json) -> Json:
    """Run a scenario's steps, and return what each did and how the fighters end up.

    Raises `InputError` for anything malformed, or forbidden by the rules. The input is never modified.
    """
    fight, steps, random = read_scenario(scenario)
    done = []
    for before, scene in played(fight, steps, random):
        done.append({"results": results(scene.events), "log": lines(report(scene.events, before.turn))})
        fight = scene.fight
    return {"steps": done, "fighters": [fighter_now(fight, each) for each in fight.fighters]}


def played(fight: Fight, steps: Sequence[object], random: Random) -> Iterator[tuple[Fight, Scene]]:
    """The fight before each step, and the step's scene once it has run."""
    for index, step in enumerate(steps):
        scene = Scene(fight, Table(random))
        with in_step(index, step):
            perform(scene, read_step(step))
        yield fight, scene
        fight = scene.fight


def read_scenario(scenario: object) -> tuple[Fight, Sequence[object], Random]:
    try:
        data = any_object(scenario)
        check_keys(data, [*schema(Fight), "steps", "seed"])
    except InputError as error:
        raise error.at("the scenario") from None
    if data.get("fighters") is None:
        raise InputError("is required: a list of fighters, each with a name and a durability or a morph", "fighters")
    steps, seed = data.pop("steps", None), data.pop("seed", None)
    fight = sharing_all_threat(read_fight(data))
    return (
        fight,
        within("steps", list_of(lambda step: step, MOST_STEPS), [] if steps is None else steps),
        dice_for(seed),
    )


def dice_for(seed: object) -> Random:
    if seed is None:
        return SystemRandom()
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise InputError(f"must be a whole number or text, not {shown(seed)}", "seed")
    return Random(seed if isinstance(seed, int) else within("seed", label, seed).encode(errors="replace"))


@contextmanager
def in_step(index: int, step: object) -> Iterator[None]:
    """Name the step in any error."""
    try:
        yield
    except InputError as error:
        action = step.get("do") if isinstance(step, dict) else None
        place = f"step {index + 1}" + (f" ({action})" if isinstance(action, str) and action in ACTIONS else "")
        error.place = ", ".join(filter(None, (place, error.place)))
        raise


def results(events: Sequence[Event]) -> list[Json]:
    found = []
    for target, section in by_target(events):
        if not target:
            continue
        tests = {tested.test.purpose: tested.test for tested in only(Tested, section)}
        blow = next(iter(only(Blow, section)), None)
        found.append(
            {
                "target": target,
                "needed": {purpose: test.needed for purpose, test in tests.items()},
                "hit": only(Verdict, section)[0].won,
                "damage_dice": str(blow.dice) if blow and blow.parts else None,
                "damage": blow.damage if blow else 0,
                "wounds": blow.wounds if blow else 0,
                "rolls": {each.test.purpose: each.roll.value for each in only(Tested, section) if each.roll},
                "modifiers": {
                    purpose: [{"label": each.label, "value": each.value} for each in test.itemized]
                    for purpose, test in tests.items()
                },
            }
        )
    return found


def fighter_now(fight: Fight, fighter: Fighter) -> Json:
    """In the form that a scenario takes, with the keys that always matter spelled out."""
    # Turns are renumbered so that this one is turn 1, which is where the next scenario starts.
    past = fight.turn - 1
    until = {name: turn - past for name, turn in fighter.until.items()}
    doses = tuple(replace(dose, starts=dose.starts - past) for dose in fighter.doses)
    data: Json = plain(fighter.but(until=until, doses=doses, this_turn=ThisTurn()))
    return data | {
        "damage": fighter.damage,
        "wounds": fighter.wounds,
        "conditions": fight.conditions(fighter),
        "holding": fighter.holding,
        "pools": dict(fighter.stats.pools),
        "wielding": plain(fighter.wielding),
    }
