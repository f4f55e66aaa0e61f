"""One short batch of fights. The page holds the tally so far, and sends it back with each request."""

from pyengine.errors import InputError
from pyengine.parsing.reading import label, list_of, map_of, whole
from pyengine.simulation.batches import MOST_FIGHTS, play_batch
from pyengine.simulation.tallies import Fate, Tally, no_fights, summed
from pyengine.state.fight import Fight
from pyengine.views.drafts import having

# A tap may have to wait for a whole batch.
BATCH_SECONDS = 0.025
# Always the same, so that the same fight gets the same answer, and an edit is all that moves it.
SEED = 0

count = whole(0, MOST_FIGHTS)
fate_shape = having(Fate.__annotations__, name=label, down=count, dead=count)
tally_shape = having(
    Tally.__annotations__,
    fights=count,
    wins=map_of(count),
    undecided=count,
    turns=map_of(count),
    fighters=list_of(fate_shape),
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
    )
    fits = (
        tally["wins"].keys() == empty["wins"].keys()
        and [each["name"] for each in tally["fighters"]] == list(fight.places)
        and all(length.isdecimal() for length in tally["turns"])
        and tally["fights"] == sum(tally["turns"].values()) == sum(tally["wins"].values()) + tally["undecided"]
        and all(max(each["down"], each["dead"]) <= tally["fights"] for each in tally["fighters"])
    )
    if not fits:
        raise InputError("is not of this fight")
    return tally


def played_on(fight: Fight, tally: Tally, until: int) -> Tally:
    so_far = tally["fights"]
    if so_far >= until:
        return tally
    return summed(tally, play_batch(fight, seed=SEED, first=so_far, fights=until - so_far, seconds=BATCH_SECONDS))
