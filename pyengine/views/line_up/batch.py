"""One short batch of fights. The page holds the tally so far, and sends it back with each request."""

import re
from collections.abc import Iterable
from typing import cast

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, list_of, map_of, shown, whole, within
from pyengine.simulation.batches import MOST_FIGHTS, play_batch
from pyengine.simulation.tallies import FATES, FIGURES, Fate, Tally, no_fights, summed
from pyengine.state.fight import Fight
from pyengine.views.drafts import having

# A tap may have to wait for a whole batch.
BATCH_SECONDS = 0.04
# Always the same, so that the same fight gets the same answer, and an edit is all that moves it.
SEED = 0
ENDING_KEY = re.compile(r"[0-9]{0,2}/[0-9]{1,2}/[0-9]{1,2}")
LARGEST_TOTAL = 10**12

count = whole(0, MOST_FIGHTS)


def are_totals(values: Iterable[object]) -> bool:
    """Hundreds are read for each batch, so they do without a reader each."""
    return all(type(each) is int and 0 <= each <= LARGEST_TOTAL for each in values)


def endings_shape(given: object) -> Json:
    endings = any_object(given)
    for key, seen in endings.items():
        if not (ENDING_KEY.fullmatch(key) and isinstance(seen, list) and len(seen) == 2 and are_totals(seen)):
            raise InputError(f"has no ending {shown(key)} of {shown(seen)}")
    return endings


def fate_shape(given: object) -> Fate:
    fate = any_object(given)
    if fate.keys() != Fate.__annotations__.keys() or not are_totals(map(fate.get, FIGURES)):
        raise InputError(f"must have a name, and a whole number each for {', '.join(FIGURES)}")
    return cast("Fate", fate)


tally_shape = having(
    Tally.__annotations__,
    fights=count,
    wins=map_of(count),
    undecided=count,
    turns=map_of(count),
    broke=map_of(count),
    spent=map_of(whole(0, LARGEST_TOTAL)),
)


def tally_of(fight: Fight, given: object) -> Tally:
    empty = no_fights(fight)
    if given is None:
        return empty
    data = tally_shape(given)
    tally = Tally(
        fights=data["fights"],
        wins=data.get("wins") or {},
        undecided=data["undecided"],
        turns=data.get("turns") or {},
        fighters=list(within("fighters", list_of(fate_shape), data["fighters"])),
        broke=data.get("broke") or {},
        spent=data.get("spent") or {},
        endings=within("endings", endings_shape, data["endings"]),
    )
    fights, sides, endings = tally["fights"], empty["wins"].keys(), tally["endings"].values()
    fits = (
        tally["wins"].keys() == sides >= {*tally["broke"], *tally["spent"]}
        and [each["name"] for each in tally["fighters"]] == list(fight.places)
        and all(length.isdecimal() for length in tally["turns"])
        and fights == sum(tally["turns"].values()) == sum(tally["wins"].values()) + tally["undecided"]
        and fights == sum(seen for seen, _ in endings)
        and all(seen > 0 and first < fights for seen, first in endings)
        and all(each[fate] <= fights for each in tally["fighters"] for fate in FATES)
        and max([sum(each["first"] for each in tally["fighters"]), *tally["broke"].values()]) <= fights
    )
    if not fits:
        raise InputError("is not of this fight")
    return tally


def played_on(fight: Fight, tally: Tally, until: int) -> Tally:
    so_far = tally["fights"]
    if so_far >= until:
        return tally
    return summed(tally, play_batch(fight, seed=SEED, first=so_far, fights=until - so_far, seconds=BATCH_SECONDS))
