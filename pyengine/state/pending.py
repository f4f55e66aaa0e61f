"""What one action leaves for a later one to settle: an aim, suppressive fire, a live grenade, a cloud."""

from dataclasses import dataclass
from typing import Literal

from pyengine.book.catalogue import GRENADES, TOXINS
from pyengine.book.effects import TURNS_A_MINUTE, turn_number
from pyengine.book.guns import EXPLOSIVE_SIZES, FURTHEST
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import amount, flag, key, label, list_of, map_of, one_of, record, whole
from pyengine.state.points import Point, point

STEEPEST_FALLOFF = 20
distance = amount(0, FURTHEST)
whole_meters = whole(0, FURTHEST)


@dataclass(frozen=True, kw_only=True)
class Sights:
    """The one target of the shooter's last complex action, if that was an aim or a shot."""

    target: str = key(label)
    aimed: bool = key(flag, False)
    beam_missed: bool = key(flag, False)
    # The `lead` that this shot followed, which the further guns of the same action follow too.
    followed: str | None = key(one_of(("aim", "missed-beam", "shot")), None)

    # If the shooter does not follow it up, it is lost when this turn ends.
    until: int | None = key(turn_number, None)

    def taken_in(self, turn: int) -> "Sights":
        return but(self, until=turn + TURNS_A_MINUTE - 1)

    @property
    def lead(self) -> str:
        """What the next shot at the target follows."""
        return "aim" if self.aimed else "missed-beam" if self.beam_missed else "shot"


@dataclass(frozen=True, kw_only=True)
class MadeRoll:
    """An attack roll that stands, for later defenses to be rolled against."""

    value: int = key(whole(0, 99))
    success: bool = key(flag, False)
    critical: bool = key(flag, False)
    superiors: int = key(whole(0, 2), 0)
    # The skill that it was made with, which breaks a tie between criticals.
    base: int = key(whole(-9999, 9999), 0)


@dataclass(frozen=True, kw_only=True)
class Suppression:
    weapon: str = key(label)
    meters: float | None = key(distance, None)
    # The far end of its cone.
    at: Point | None = key(point, None)
    roll: MadeRoll = key(record(MadeRoll))
    # If the shooter neither comes up nor acts again, it ends with this turn.
    until: int = key(turn_number)


@dataclass(frozen=True, kw_only=True)
class Explosive:
    """A grenade or a missile, and where it is: `at` a point, or so far from each of those in `from_blast`."""

    grenade: str = key(one_of(GRENADES))
    size: str = key(one_of(EXPLOSIVE_SIZES), "mini")
    # Where the blast has been dialed back.
    radius: int | None = key(whole_meters, None)
    falloff: int | None = key(whole(0, STEEPEST_FALLOFF), None)
    toxin: str | None = key(one_of(TOXINS), None)
    at: Point | None = key(point, None)
    from_blast: FrozenMap[str, float] = key(map_of(distance), {})
    near_cover: tuple[str, ...] = key(list_of(label), ())
    # The rest is for one that is still live: the turn at whose end it goes off, and how well it was thrown.
    goes_off: int | None = key(turn_number, None)
    roll: MadeRoll | None = key(record(MadeRoll), None)
    stuck_to: str | None = key(label, None)
    covered_by: str | None = key(label, None)


@dataclass(frozen=True, kw_only=True)
class Cloud:
    """Smoke, gas or a dazzler's glare, where its grenade fell. It lasts through turn `until`."""

    grenade: str = key(one_of([each.id for each in GRENADES.values() if each.lasts]))
    at: Point = key(point)
    radius: int = key(whole_meters)
    toxin: str | None = key(one_of(TOXINS), None)
    until: int = key(turn_number)
    # Those whom a gas has already dosed, or whom the glare has already met in this turn.
    met: tuple[str, ...] = key(list_of(label), ())

    @property
    def kind(self) -> Literal["gas", "glare", "smoke"]:
        return "gas" if self.toxin else "glare" if "blinding" in GRENADES[self.grenade].traits else "smoke"
