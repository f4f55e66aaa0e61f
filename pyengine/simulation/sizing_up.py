"""How things stand for one fighter at the start of their go: whom they weigh, and what a step from here would cost."""

from functools import cached_property
from typing import NamedTuple

from pyengine.parsing.reading import Json
from pyengine.rules import moving, places
from pyengine.rules.holds import must_let_go
from pyengine.rules.situation import Approach, Situation, approach, situation
from pyengine.simulation.judgment import NOTHING, Judge, Pick, Shape, roughly
from pyengine.simulation.playout import ParsedStep, Playout
from pyengine.state.fighter import Fighter, allied
from pyengine.state.status import COVERS

MOST_FOES_WEIGHED = 5
# The share of the fire on a fighter that each grade of cover stops, over the turns that they would stay in it.
A_GRADE_OF_COVER = 0.35


class Foe(NamedTuple):
    fighter: Fighter
    shape: Shape
    # How much it matters to take them out.
    danger: float
    # None without a map.
    meters: int | None


class Course(NamedTuple):
    """What to do with a go. Its `value` is its worth, less what it gives up, times the danger of its foe."""

    value: float
    foe: Foe
    pick: Pick = NOTHING
    move: ParsedStep | None = None
    # Where a blast or a power is aimed, as the keys of its step.
    aim: Json | None = None


class Sizing:
    def __init__(self, judge: Judge, scene: Playout, fighter: Fighter, foes: list[str], *, has_point: bool) -> None:
        fight, self.careless = scene.fight, scene.careless
        self.judge, self.fight, self.fighter, self.in_a_crowd = judge, fight, fighter, len(foes) > 1
        self.footing, self.at = judge.footing(fight, fighter, has_point=has_point), fighter.status.at
        standing = [fight.by_name[name] for name in foes]
        near = (places.nearest_first(fighter, standing) if self.at else standing)[:MOST_FOES_WEIGHED]
        if (held := fighter.status.holding) in foes and all(each.name != held for each in near):
            near.append(fight[held or ""])
        self.foes = list(map(self.sized_up, near))
        self.cover = self.worth_of_cover(COVERS.index(fighter.status.cover) + 1) if fighter.status.cover else 0

    def sized_up(self, foe: Fighter) -> Foe:
        shape = self.judge.shape(self.fight, foe)
        danger = shape.danger * self.judge.danger(self.fighter.name, foe.name) if self.in_a_crowd else 1
        return Foe(foe, shape, danger, places.apart(self.fighter, foe))

    def worth_of_cover(self, grade: int) -> float:
        """The foes' fire is shared among all of the fighter's side."""
        fire = sum(self.judge.menace(each.fighter.name, self.fighter.name).shot for each in self.foes)
        return A_GRADE_OF_COVER * grade * fire / (1 + sum(not each.out for each in self.friends))

    @cached_property
    def friends(self) -> list[Fighter]:
        return [each for each in self.fight.fighters if each is not self.fighter and allied(each, self.fighter)]

    @cached_property
    def left(self) -> moving.Left:
        return moving.left(self.fight, self.fighter)

    @cached_property
    def in_melee(self) -> bool:
        return places.is_in_melee(self.fight, self.fighter)

    def reach(self, foe: Foe) -> Approach:
        """Without a map nobody is known to have room for a charge, unless it takes one to get there."""
        found = approach(self.fight, self.fighter, foe.fighter)
        return Approach.AT_HAND if found is Approach.A_STEP and not self.at else found

    def blow_at(self, foe: Foe, reach: Approach) -> Course:
        held = self.fighter.status.holding == foe.fighter.name
        hold = (0 if must_let_go(self.fight, self.fighter) else 1) if held else None
        # Anyone else would only pick the weapon up again, and someone with a gun has no need to.
        theirs = foe.fighter.status
        may_disarm = foe.fighter.name in self.careless and bool(theirs.wielding) and not theirs.ranged
        pick = self.judge.blow(self.footing, foe.shape, reach, hold, in_a_crowd=self.in_a_crowd, may_disarm=may_disarm)
        stays = foe.meters is not None and foe.meters <= places.MELEE_METERS
        return Course((pick.worth if stays else pick.worth - self.cover) * foe.danger, foe, pick)

    def situation(self, foe: Foe, *, in_melee: bool) -> Situation:
        """Of a shot from where they stand, near enough. Without a map, it is as the fight remembers it."""
        status = self.fighter.status
        if foe.meters is None:
            return situation(self.fight, self.fighter, None, foe.fighter)
        running = status.this_turn.running
        return Situation(roughly(foe.meters), in_melee, bool(status.cover), foe.fighter.status.cover, False, running)

    def shot_at(self, foe: Foe, *, in_melee: bool) -> Course:
        pick = self.judge.shot(self.footing, foe.shape, self.situation(foe, in_melee=in_melee))
        return Course(pick.worth * foe.danger, foe, pick)
