"""The GM's word on the map: where the sides start, where someone really is, and that a cloud has gone."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.actions.step import Aimed, Group, Step
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import amount, key, label, whole
from pyengine.rules import blast_areas, places
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.fight import MOST_CLOUDS, Fight, sides_apart
from pyengine.state.fighter import Fighter
from pyengine.state.points import FURTHEST_PLACE, Point, point
from pyengine.state.status import FRESH


def forget_guesses(fighter: Fighter) -> Fighter:
    """Without what the fight remembered in place of a map."""
    return fighter.but(struck=FRESH.struck, distances=FRESH.distances, stands_off=0)


def without_map(fight: Fight) -> Fight:
    """A live grenade keeps those who were near it, and their distances."""
    near = (blast_areas.measured(fight, each, blast_areas.near(fight, each)) for each in fight.live_grenades)
    live = tuple(but(each, at=None) for each in near)
    fighters = tuple(each.but(at=None) if each.status.at else each for each in fight.fighters)
    return but(fight, fighters=fighters, live_grenades=live, clouds=(), apart=None)


def find_room(scene: Scene, newcomers: Sequence[str]) -> None:
    """Whoever joins a fight that has a map stands by their side. In a scenario, only once the sides have faced off."""
    if scene.fight.literal and scene.fight.apart is None:
        return
    for name in newcomers if places.has_map(scene.fight) else ():
        if not scene[name].status.at:
            scene.update(forget_guesses(scene[name]).but(at=places.joining_spot(scene.fight, scene[name])))


@dataclass(frozen=True, kw_only=True)
class FaceOff(Step):
    """Without `meters`, the fight has no map."""

    has_options = True

    meters: float | None = key(sides_apart, None)

    def run(self, scene: Scene) -> None:
        scene.emit(Declared, self.do)
        scene.emit(notes.FacesOff, "", self.meters)
        if self.meters is None:
            for cloud in scene.fight.clouds:
                scene.emit(notes.Clears, "", cloud)
            scene.fight = without_map(scene.fight)
            return
        fight = scene.fight
        spots = places.facing_off(fight.fighters, self.meters)
        for holder in (each for each in fight.fighters if each.status.holding):
            # A hold cannot stand across a gap.
            held = spots[holder.status.holding or ""]
            spots[holder.name] = places.at_a_distance(holder.but(at=spots[holder.name]), held, places.MELEE_METERS)
        fighters = tuple(forget_guesses(each).but(at=spots[each.name]) for each in fight.fighters)
        scene.fight = but(fight, fighters=fighters, apart=self.meters)


@dataclass(frozen=True, kw_only=True)
class Place(Aimed):
    """It is no move. They go `to` a point, or to so many `meters` away from someone."""

    group = Group.BODY
    one_target = False

    to: Point | None = key(point, None)
    away_from: str | None = key(label, None)
    meters: float | None = key(amount(0, FURTHEST_PLACE), None)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.status.at is not None or places.has_map(fight)

    def spots(self, fight: Fight) -> dict[str, Point]:
        targets = self.find_targets(fight)
        if bool(self.to) == bool(self.away_from) or bool(self.to) != (self.meters is None):
            raise InputError("is required, or else away_from and meters in its place", "to")
        if self.to:
            return {each.name: self.to for each in targets}
        there = places.place_of(fight.find(self.away_from or "", "away_from"))
        if self.away_from in self.targets:
            raise InputError("must be someone else", "away_from")
        return {each.name: places.at_a_distance(each, there, self.meters or 0) for each in targets}

    def run(self, scene: Scene) -> None:
        fight = scene.frozen()
        spots = self.spots(fight)
        carried: dict[str, Point] = {}
        for name, to in spots.items():
            # Someone in a hold can be shifted around their partner. Any further, and the partner comes along.
            partners = (each for each in places.in_the_hold(fight, fight[name]) if each.name != name)
            if not fight.literal and any(places.gap(fight[name].but(at=to), each) for each in partners):
                carried |= places.carried_to(fight, fight[name], to)
        scene.emit(Declared, self.do, targets=tuple(spots | carried))
        places.put(scene, carried | spots)
        for name in spots:
            scene.update(forget_guesses(scene[name]))
        if self.away_from:
            scene.emit(notes.IsAtADistance, self.targets[0], self.away_from, self.meters or 0)


@dataclass(frozen=True, kw_only=True)
class ClearCloud(Step):
    """A dazzler is switched off, or the wind takes the smoke. Clouds are numbered from 1, oldest first."""

    number: int = key(whole(1, MOST_CLOUDS), 1)

    def run(self, scene: Scene) -> None:
        clouds = scene.fight.clouds
        if self.number > len(clouds):
            raise InputError(f"must be at most {len(clouds)}, the number of clouds", "number")
        scene.emit(Declared, self.do)
        scene.emit(notes.Clears, "", clouds[self.number - 1])
        scene.fight = but(scene.fight, clouds=(*clouds[: self.number - 1], *clouds[self.number :]))
