"""What a form shows of the places: the map to tap on, and what it takes to reach a target."""

from collections.abc import Iterator, Mapping, Sequence

from pyengine.parsing.reading import Json
from pyengine.replies.forms import Chips, Control, Edit, MapControl, Option
from pyengine.replies.maps import Area
from pyengine.rules import moving, places
from pyengine.rules.situation import Approach
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import Point
from pyengine.views.controls import chips, edits, field, option

APPROACHES = {Approach.A_CHARGE: "a charge", Approach.TOO_FAR: "too far"}


def map_control(
    label: str,
    key: str,
    by: Fighter | None,
    point: Point | None,
    *,
    also: Sequence[Edit] = (),
    on_token: Mapping[str, list[Edit]],
    marked: Sequence[str] = (),
    areas: Sequence[Area] = (),
) -> MapControl:
    return {
        "kind": "map",
        "label": label,
        "path": (key,),
        "also": [edit for edit in also if edit[0] != (key,)],
        "on_token": dict(on_token),
        "by": by.name if by and by.status.at else None,
        "point": point,
        "areas": list(areas),
        "marked": list(marked),
    }


def approach_words(meters: int, approach: Approach) -> str:
    return f"{meters} m: {APPROACHES.get(approach, 'steps up' if meters > places.MELEE_METERS else 'in reach')}"


def ways_to_close(fight: Fight, attacker: Fighter, target: Fighter, draft: Json) -> Iterator[Option]:
    """Each turns the draft of an attack into a move at its target."""
    if not (left := moving.left(fight, attacker)).full:
        return
    # The form of a move lists any group for itself.
    going = dict.fromkeys(draft) | {"by": attacker.name, "toward": target.name, "mates": [attacker.name]}
    yield option("Run at them", edits(**going | {"do": "move"}), hint=f"{left.full} m")
    if left.full > left.base:
        yield option("Rush at them", edits(**going | {"do": "rush"}), hint="a test")


def reaching(fight: Fight, draft: Json, targets: Chips, meters: int, approach: Approach) -> list[Control | None]:
    """The row of targets, which says how a blow gets to the chosen one, and the ways out if it cannot."""
    found: list[Control | None] = [targets | {"label": f"{targets['label']}, {approach_words(meters, approach)}"}]
    if approach is Approach.TOO_FAR:
        found.append(chips("Instead", ways_to_close(fight, fight[draft["by"]], fight[draft["targets"][0]], draft)))
    return found


def meters_field(meters: float | None) -> Control:
    """Typing over a distance mends the places."""
    return field("number", "Really this many meters off", ("meters",), meters, 6)
