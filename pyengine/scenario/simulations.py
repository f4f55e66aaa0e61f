"""Whole fights, played from where a scenario's steps leave off."""

from collections import deque
from collections.abc import Iterator, Mapping

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, whole, within
from pyengine.rules.objects import without_objects
from pyengine.scenario.running import played, read_scenario
from pyengine.simulation.batches import MOST_FIGHTS, Tally, estimate, forget, play_batch, summed
from pyengine.wording.refusals import wording_refusals

MOST_FIGHTER_FIGHTS = 1_000_000
BATCH_SECONDS = 0.1


def tallies(scenario: Json, fights: int, tactics: str | Mapping[str, str]) -> Iterator[Tally]:
    """The tally so far, several times a second, until every fight is played."""
    fights = within("fights", whole(1, MOST_FIGHTS), fights)
    fight, steps, random = read_scenario(scenario)
    for scene, _ in played(fight, steps, random):
        fight = scene.fight
    fight = without_objects(fight)
    if (asked := fights * len(fight.fighters)) > MOST_FIGHTER_FIGHTS:
        raise InputError(f"times fighters may be at most {MOST_FIGHTER_FIGHTS}, not {asked}", "fights")
    seed, done, so_far = random.getrandbits(64), 0, list[Tally]()
    while done < fights:
        with wording_refusals():
            batch = play_batch(
                fight, seed=seed, first=done, fights=fights - done, seconds=BATCH_SECONDS, tactics=tactics
            )
        so_far = [summed(*so_far, batch)]
        done += batch["fights"]
        yield so_far[0]
    forget()


def simulate(scenario: Json, fights: int, tactics: str | Mapping[str, str]) -> Json:
    return estimate(deque(tallies(scenario, fights, tactics), maxlen=1)[0])
