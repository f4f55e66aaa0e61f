"""The `best` tactics: take out whoever is doing the most harm for the effort, by the quickest means."""

from collections.abc import Hashable
from operator import attrgetter

from pyengine.actions.gm.effects import ShakeOff
from pyengine.actions.pools import BUYING_POOLS, MOST_EXTRA_ACTIONS
from pyengine.actions.step import cannot_act
from pyengine.book.power_table import Moment
from pyengine.parsing.reading import Json
from pyengine.play.matchup import matchup
from pyengine.play.morale import free_spenders
from pyengine.play.moves import moves_of
from pyengine.play.sides import provoker
from pyengine.rules import arms, guns
from pyengine.rules.situation import Approach
from pyengine.simulation import retreats
from pyengine.simulation.bombing import Bombing
from pyengine.simulation.footwork import advance, best_footing
from pyengine.simulation.judgment import Judge, has_time
from pyengine.simulation.menus import Thinking
from pyengine.simulation.plain import Plain
from pyengine.simulation.playout import ParsedStep, Playout, parse_step, simple_step
from pyengine.simulation.powers import power_courses, sleight_courses
from pyengine.simulation.reasons import Why
from pyengine.simulation.sizing_up import Course, Sizing
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_STEPS_KEPT = 2000
# No extra action is bought when the last foe is this likely to fall without it.
NEARLY_OVER = 0.8
# So many points are kept for flipping rolls, which gains more than an extra action but is not always open.
KEPT_FOR_ROLLS = 1
# No move is tried for a shot that is worth less than this share of a blow.
WORTH_A_STEP = 0.6
# A foe with no more than so many parts of their Durability left is nearly down.
NEARLY_DOWN = 2

by_value = attrgetter("value")


class Best:
    is_careful = True

    def __init__(self, start: Fight) -> None:
        self.judge, self.plain, self.spenders = Judge(start), Plain(start), free_spenders(start)
        self.bombing = Bombing()
        self.steps: dict[Hashable, ParsedStep] = {}

    def go(self, scene: Playout, name: str, foes: list[str]) -> bool:
        if not self.make_ready(scene, name, foes):
            return False
        fighter = scene[name]
        if fighter.status.effects and (taunter := provoker(scene.fight, fighter, "taunted")) in foes:
            foes = [str(taunter)]
        spare = self.points_to_spare(fighter)
        # A power that costs a point gains less than an extra action, so it is for points that those cannot use up.
        has_point = spare > MOST_EXTRA_ACTIONS and Moment.OPTION in fighter.stats.powers
        try:
            now = Sizing(self.judge, scene, fighter, foes, has_point=has_point)
            course = self.choose(now)
            steps = advance(now, course.foe) if is_stranded(now, course) else []
        except Thinking:
            return True
        for step in steps:
            scene.take(step)
        if not steps and not (course.pick.attack and self.follow(scene, now, course, spare)):
            self.plain.go(scene, name, [course.foe.fighter.name])
        return False

    def choose(self, now: Sizing) -> Course:
        best, status = now.best_blow(), now.fighter.status
        if status.ranged and (shot := now.best_shot()).value >= WORTH_A_STEP * best.value:
            shot = best_footing(now, shot) if now.mapped else shot
            best = shot if shot.value > max(0, best.value) else best
        if status.grenades or now.footing.stand_in.has_seeker:
            best = max([best, *self.bombing.courses(now)], key=by_value)
        if Moment.ACTION in now.fighter.stats.powers:
            best = max([best, *power_courses(now)], key=by_value)
        if now.fighter.stats.has("psi"):
            best = max([best, *sleight_courses(now)], key=by_value)
        return best

    def make_ready(self, scene: Playout, name: str, foes: list[str]) -> bool:
        """Do what the fighter's own state calls for. Returns whether they can then attack."""
        fight, fighter = scene.fight, scene[name]
        status = fighter.status
        if status.effects or status.conditions or name in fight.holds:
            if ShakeOff.applies(fight, fighter):
                scene.take(simple_step("shake-off", by=name))
                return False
            if cannot_act(fight, fighter, even_held=True):
                return False
            if fight.is_held(fighter):
                scene.take(simple_step("break-free", by=name, reverse=True))
                return False
            if fighter.has(Condition.PRONE) and has_time(fighter):
                scene.take(simple_step("stand", by=name))
            if fighter.is_under("fleeing"):
                retreats.run_from(scene, name, foes, Why.MUST_FLEE)
                return False
            if any(each.flagged("holds-back") for each in status.effects):
                scene.take(simple_step("full-defense", Why.PROVOKED, by=name))
                return False
        if fight.live_grenades:
            retreats.gets_clear(scene, name)
        if (status.dropped or (status.ranged and guns.on_the_floor(fighter))) and has_time(scene[name]):
            own = (each for each in moves_of("pick-up", scene.fight, scene[name]) if each.step["dropped_by"] == name)
            any(scene.take(parse_step(move.step)) for move in own)
        return True

    def points_to_spare(self, fighter: Fighter) -> int:
        """Of those that can buy an extra action. Flex cannot, so it is the first to be kept for rolls."""
        if fighter.name not in self.spenders:
            return 0
        points = fighter.points
        buying = sum([points[pool] for pool in BUYING_POOLS if pool in points])
        return buying - max(0, KEPT_FOR_ROLLS - points.get("flex", 0))

    def follow(self, scene: Playout, now: Sizing, course: Course, spare: int) -> bool:
        """Returns whether the rules allowed its attack."""
        fighter, pick = now.fighter, course.pick
        assert pick.attack
        why = reason_for(now, course) if scene.logged else None
        if course.aim:
            step = parse_step(step_of(scene.fight, fighter, course))
        elif found := self.steps.get(key := (fighter.name, course.foe.fighter.name, pick.attack, pick.reloads)):
            step = found
        else:
            if len(self.steps) > MOST_STEPS_KEPT:
                self.steps.clear()
            step = self.steps[key] = parse_step(step_of(scene.fight, fighter, course))
        if course.move:
            scene.take(course.move)
        if spare > 0:
            buy(scene, scene[fighter.name], again=not pick.attack.once and (now.in_a_crowd or pick.worth < NEARLY_OVER))
        return scene.take(step._replace(why=why) if why else step)


def is_stranded(now: Sizing, course: Course) -> bool:
    return not course.pick.attack and now.mapped and now.reach(course.foe) is Approach.TOO_FAR


def buy(scene: Playout, fighter: Fighter, *, again: bool) -> None:
    """An extra action is the most that a point can buy. They are bought one at a time, in case the fight ends."""
    turn, name = fighter.status.this_turn, fighter.name
    wanted = turn.extra_taken == turn.extra_bought < MOST_EXTRA_ACTIONS and fighter.status.initiative_roll is not None
    if not (again and wanted and scene.take(simple_step("buy", by=name, what="extra-action"))) and fighter.wounds_felt:
        scene.take(simple_step("buy", by=name, what="ignore-wound"))


def step_of(fight: Fight, fighter: Fighter, course: Course) -> Json:
    attack = course.pick.attack
    assert attack
    if course.pick.reloads and attack.gun is not None:
        gun = list(arms.by_reference(fighter.status.ranged))[attack.gun]
        return {"do": "reload", "by": fighter.name, "weapon": gun}
    if course.aim or not attack.means:
        return (attack.means.keys if attack.means else {}) | attack.choices | {"by": fighter.name} | (course.aim or {})
    return matchup(fight, fighter, attack.means, course.foe.fighter).choosing(attack.choices)


def reason_for(now: Sizing, course: Course) -> Why:
    """The first of the reasons that hold."""
    attack, foe = course.pick.attack, course.foe
    assert attack
    shoots = attack.gun is not None
    reasons = {
        Why.EMPTY: course.pick.reloads,
        Why.POWER: attack.choices.get("do") == "power",
        Why.SLEIGHT: attack.choices.get("do") == "sleight",
        Why.BLAST: attack.explosive and now.mapped,
        Why.KEEPS_HOLD: not attack.means,
        Why.GRABS: attack.grabs,
        Why.KEEPS_COVER: shoots and now.fighter.status.cover and not course.move,
        Why.DISARMS: attack.choices.get("called_shot") == "disarm",
        Why.THICK_ARMOR: attack.choices.get("called_shot") == "bypass-armor",
        Why.NEARLY_DOWN: foe.shape.parts_left <= NEARLY_DOWN,
        Why.CHARGES: attack.choices.get("charging"),
        Why.TOO_FAR_TO_STRIKE: shoots and not course.move and now.reach(foe) is Approach.TOO_FAR,
        Why.GREATEST_DANGER: now.in_a_crowd and all(foe.danger > each.danger for each in now.foes if each is not foe),
        Why.BEST_TARGET: now.in_a_crowd,
    }
    return next((why for why, holds in reasons.items() if holds), Why.BEST_ATTACK)
