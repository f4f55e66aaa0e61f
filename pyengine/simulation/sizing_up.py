"""How things stand for one fighter at the start of their go, and the best blow and shot from where they are."""

from typing import NamedTuple

from pyengine.parsing.reading import Json
from pyengine.rules import moving, places
from pyengine.rules.holds import must_let_go
from pyengine.rules.situation import Approach, approach, situation
from pyengine.simulation.judgment import NOTHING, Firing, Judge, Pick, Shape, firing
from pyengine.simulation.playout import ParsedStep, Playout
from pyengine.simulation.retreats import danger_at
from pyengine.state.fighter import Fighter
from pyengine.state.points import Point, meters_between
from pyengine.state.status import COVERS

MOST_FOES_WEIGHED = 4
# The share of the fire on a fighter that each grade of cover stops, over the turns that they would stay in it.
A_GRADE_OF_COVER = 0.35
# Cover is worth keeping even where nobody is seen to have a gun.
LEAST_FIRE = 0.1
# Stands for everyone's place where there is no map.
NOWHERE = (0, 0)
ROOTED = moving.Left(0, 0)


class Foe(NamedTuple):
    fighter: Fighter
    shape: Shape
    # How much it matters to take them out.
    danger: float
    at: Point
    meters: int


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
        fight, status = scene.fight, fighter.status
        self.judge, self.fight, self.fighter, self.careless = judge, fight, fighter, scene.careless
        self.footing, self.in_a_crowd = judge.footing(fight, fighter, has_point=has_point), len(foes) > 1
        self.mapped, self.at = bool(status.at), status.at or NOWHERE
        self.foes = self.weighed([fight.by_name[name] for name in foes])
        self.left = moving.left(fight, fighter) if self.mapped else ROOTED
        # Nobody crawls to a foe, or goes where a move could end by a grenade that is about to go off.
        mined = fight.live_grenades and danger_at(fight, self.at, self.left.full)
        self.stays_put = self.mapped and bool(mined or (status.conditions and moving.is_crawling(fight, fighter)))
        self.left = ROOTED if self.stays_put else self.left
        self.in_melee = (
            self.mapped and self.foes[0].meters <= places.MELEE_METERS and places.is_in_melee(fight, fighter)
        )
        self.cover = self.worth_of_cover(COVERS.index(status.cover) + 1) if status.cover else 0

    def weighed(self, standing: list[Fighter]) -> list[Foe]:
        """The nearest few, and whoever the fighter holds."""
        fighter, judge, found = self.fighter, self.judge, []
        near = (places.nearest_first(fighter, standing) if self.mapped else standing)[:MOST_FOES_WEIGHED]
        if held := fighter.status.holding:
            near += [each for each in standing if each.name == held and each not in near]
        dangers = judge.dangers[fighter.name]
        for each in near:
            shape, at = judge.shape(self.fight, each), each.status.at or NOWHERE
            danger = (dangers.get(each.name) or judge.danger(fighter.name, each.name)) if self.in_a_crowd else 1
            found.append(Foe(each, shape, danger * shape.danger, at, meters_between(self.at, at)))
        return found

    def friends(self) -> list[Fighter]:
        now = self.fight.by_name
        return [now[name] for name in self.judge.friends[self.fighter.name] if name in now]

    def worth_of_cover(self, grade: int) -> float:
        """The foes' fire is shared among all of the fighter's side."""
        fire = sum(self.judge.menace(each.fighter.name, self.fighter.name).shot for each in self.foes)
        return A_GRADE_OF_COVER * grade * max(LEAST_FIRE, fire / (1 + sum(not each.out for each in self.friends())))

    def reach(self, foe: Foe) -> Approach:
        """Without a map nobody is known to have room for a charge, unless it takes one to get there."""
        if not self.mapped:
            found = approach(self.fight, self.fighter, foe.fighter)
            return Approach.AT_HAND if found is Approach.A_STEP else found
        if self.stays_put:
            return Approach.AT_HAND if foe.meters <= places.MELEE_METERS else Approach.TOO_FAR
        turn, known = self.fighter.status.this_turn, self.judge.approaches
        key = foe.meters, self.left, turn.running, turn.acted_at_ease
        return known.get(key) or known.setdefault(key, approach(self.fight, self.fighter, foe.fighter))

    def best_blow(self) -> Course:
        """With nothing else to do, even a fighter in cover has to leave it. So its value may be below zero."""
        most, best, pick = -1.0, self.foes[0], NOTHING
        for foe in self.foes:
            # No attack is worth more than 1.
            if foe.danger <= most or (reach := self.reach(foe)) is Approach.TOO_FAR:
                continue
            moves = not self.mapped or foe.meters > places.MELEE_METERS
            found = self.blow_at(foe, reach)
            if found.attack and (value := (found.worth - moves * self.cover) * foe.danger) > most:
                most, best, pick = value, foe, found
        return Course(most if pick.attack else 0, best, pick)

    def blow_at(self, foe: Foe, reach: Approach) -> Pick:
        other, hold = foe.fighter, None
        if self.fighter.status.holding == other.name:
            hold = 0 if must_let_go(self.fight, self.fighter) else 1
        # Anyone else would only pick the weapon up again, and someone with a gun has no need to.
        may_disarm = other.name in self.careless and bool(other.status.wielding) and not other.status.ranged
        return self.judge.blow(self.footing, foe.shape, reach, hold, self.in_a_crowd, may_disarm)

    def situation(self, foe: Foe, meters: int, in_melee: bool) -> Firing:
        """Of a shot from where they stand, near enough. Without a map, it is as the fight remembers it."""
        if not self.mapped:
            return situation(self.fight, self.fighter, None, foe.fighter)
        status = self.fighter.status
        return firing(meters, foe.fighter, in_melee, bool(status.cover), status.this_turn.running)

    def best_shot(self) -> Course:
        """As if out of melee, for someone who can step out of it."""
        most, best, pick, in_melee = 0.0, self.foes[0], NOTHING, self.in_melee and not self.left.base
        for foe in self.foes:
            if foe.danger > most:
                found = self.judge.shot(self.footing, foe.shape, self.situation(foe, foe.meters, in_melee))
                if (value := found.worth * foe.danger) > most:
                    most, best, pick = value, foe, found
        return Course(most, best, pick)
