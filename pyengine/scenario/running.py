"""A fight written as JSON: the way in for scripts, bots and tests."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random, SystemRandom

from pyengine.actions import ACTIONS, perform, read_step
from pyengine.actions.step import Step
from pyengine.book.guns import Gun
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, label, list_of, plain, schema, shown, with_keys, within
from pyengine.rules.misfits import misfits
from pyengine.rules.pools import sharing_all_threat
from pyengine.runtime import notes
from pyengine.runtime.events import Blow, Declared, Event, Tested, Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.scenario import workload
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.state.status import FRESH
from pyengine.state.validation import read_fight
from pyengine.wording.refusals import sentence, wording_refusals
from pyengine.wording.report import only, sections, spoken, with_its_lines


def resolve(scenario: Json) -> Json:
    """Run a scenario's steps, and return what each did and how the fighters end up.

    Raises `InputError` for anything malformed, or forbidden by the rules. The input is never modified.
    """
    fight, steps, random = read_scenario(scenario)
    done, warnings = [], [sentence(each) for fighter in fight.fighters for each in misfits(fighter)]
    for scene, log in played(fight, steps, random):
        done.append({"results": results(scene.events), "log": log})
        fight = scene.fight
        warnings += (f"Step {len(done)}: {line}" for line in spoken(only(notes.TargetsApart, scene.events)))
    fighters = [fighter_now(fight, each) for each in fight.fighters]
    sometimes = {
        "live_grenades": [grenade_now(fight, each) for each in fight.live_grenades],
        "clouds": [plain(but(each, until=each.until - fight.turn + 1)) for each in fight.clouds],
        "warnings": warnings,
    }
    return {"steps": done, "fighters": fighters} | {name: found for name, found in sometimes.items() if found}


def played(fight: Fight, steps: Sequence[Step], random: Random) -> Iterator[tuple[Scene, list[str]]]:
    """Each step's scene once it has run, and its log."""
    logged = 0
    for index, step in enumerate(steps):
        scene = Scene(fight, Table(random))
        with in_step(index, step.do):
            perform(scene, step.addressed(fight))
            _, log = with_its_lines(scene.events, fight.turn)
            logged += sum(map(len, log))
            workload.check_log(logged)
        yield scene, log
        fight = scene.fight


def read_scenario(scenario: object) -> tuple[Fight, list[Step], Random]:
    """Every step is read before any is run, so that a fault in the last is found at once."""
    try:
        data = with_keys(scenario, [*schema(Fight), "steps", "seed"])
        workload.check_values(data)
    except InputError as error:
        raise error.at("the scenario") from None
    if data.get("fighters") is None:
        raise InputError("is required: a list of fighters, each with a name and a durability or a morph", "fighters")
    given, random = data.pop("steps", None), dice_for(data.pop("seed", None))
    listed = within("steps", list_of(lambda step: step, workload.MOST_STEPS), [] if given is None else given)
    fight = but(sharing_all_threat(read_fight(data)), literal=True, last_attacks=FrozenMap())
    for side in data.get("orders") or ():
        fight.check_side(side, "orders")
    steps = [numbered_step(index, step) for index, step in enumerate(listed)]
    workload.check_steps(fight, steps)
    return fight, steps, random


def numbered_step(index: int, given: object) -> Step:
    with in_step(index, given.get("do") if isinstance(given, dict) else None):
        return read_step(given)


def dice_for(seed: object) -> Random:
    if seed is None:
        return SystemRandom()
    if isinstance(seed, float) and seed.is_integer():
        seed = int(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise InputError(f"must be a whole number or text, not {shown(seed)}", "seed")
    return Random(seed if isinstance(seed, int) else within("seed", label, seed).encode())


@contextmanager
def in_step(index: int, action: object) -> Iterator[None]:
    """Name the step in any error, and word any refusal."""
    try:
        with wording_refusals():
            yield
    except InputError as error:
        place = f"step {index + 1}" + (f" ({action})" if isinstance(action, str) and action in ACTIONS else "")
        error.place = ", ".join(filter(None, (place, error.place)))
        raise


def results(events: Sequence[Event]) -> list[Json]:
    found = []
    in_a_group = any(each.action == "together" for each in only(Declared, events))
    for declared, target, section in sections(events):
        if not target:
            continue
        tests = {str(tested.test.purpose): tested.test for tested in only(Tested, section)}
        blow = next((each for each in only(Blow, section) if each.target == target), None)
        found.append(
            {
                **({"by": declared.by} if in_a_group else {}),
                "target": target,
                "needed": {purpose: test.needed if test.known else None for purpose, test in tests.items()},
                "hit": only(Verdict, section)[0].won,
                "damage_dice": str(blow.dice) if blow and blow.parts else None,
                "damage": blow.damage if blow else 0,
                "wounds": blow.wounds if blow else 0,
                "rolls": {str(each.test.purpose): each.roll.value for each in only(Tested, section) if each.roll},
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
    status = fighter.status.renumbered(fight.turn - 1)
    status = but(status, struck=FRESH.struck, distances=FRESH.distances, stands_off=0)
    data = fighter.with_status(status).as_scenario()
    return (
        data
        | {
            "damage": fighter.status.damage,
            "wounds": fighter.status.wounds,
            "conditions": plain(fight.conditions(fighter)),
            "holding": fighter.status.holding,
            "pools": fighter.points,
            "wielding": plain(fighter.status.wielding),
        }
        | ({"infection": fighter.infection} if fighter.stats.has("psi") else {})
        | ({"ranged": [gun_now(each) for each in fighter.status.ranged]} if fighter.status.ranged else {})
    )


def gun_now(gun: Gun) -> Json:
    data = gun.as_json()
    return ({"id": data} if isinstance(data, str) else data) | ({} if gun.left is None else {"rounds": gun.left})


def grenade_now(fight: Fight, explosive: Explosive) -> Json:
    """Its timer is renumbered, as a fighter's are."""
    goes_off = None if explosive.goes_off is None else max(1, explosive.goes_off - fight.turn + 1)
    data: Json = plain(but(explosive, goes_off=goes_off))
    return data
