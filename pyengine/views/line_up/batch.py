"""One short batch of fights. The page holds the tally so far, and sends it back with each request."""

import re

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, label, list_of, map_of, shown, whole, within
from pyengine.simulation.batches import MOST_FIGHTS, play_batch
from pyengine.simulation.tallies import FATES, Fate, Tally, no_fights, summed
from pyengine.state.fight import Fight
from pyengine.views.drafts import having

# A tap may have to wait for a whole batch.
BATCH_SECONDS = 0.025
# Always the same, so that the same fight gets the same answer, and an edit is all that moves it.
SEED = 0
ENDING_KEY = re.compile(r"[0-9]{0,2}/[0-9]{1,2}/[0-9]{1,2}")

count, total = whole(0, MOST_FIGHTS), whole(0, 10**12)


def endings_shape(given: object) -> Json:
    """There may be hundreds, and they are read for each batch, so this does without a reader for each number."""
    endings = any_object(given)
    for key, seen in endings.items():
        if not (ENDING_KEY.fullmatch(key) and type(seen) is list and list(map(type, seen)) == [int, int]):
            raise InputError(f"has no ending {shown(key)} of {shown(seen)}")
    return endings


fate_shape = having(Fate.__annotations__, name=label, down=count, dead=count, left=count, first=count, dealt=total)
tally_shape = having(
    Tally.__annotations__,
    fights=count,
    wins=map_of(count),
    undecided=count,
    turns=map_of(count),
    fighters=list_of(fate_shape),
    broke=map_of(count),
    spent=map_of(total),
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
        fighters=data.get("fighters") or [],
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
        and all(seen > 0 and 0 <= first < fights for seen, first in endings)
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
