"""The `best` tactics: take out whoever is doing the most harm for the effort, by the quickest means."""

from collections.abc import Hashable
from functools import cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from pyengine.actions.gm.effects import ShakeOff
from pyengine.actions.pools import BUYING_POOLS, MOST_EXTRA_ACTIONS
from pyengine.actions.ranged.shoot import NO_COVER
from pyengine.actions.step import cannot_act
from pyengine.parsing.reading import Json
from pyengine.play.budget import TURN_SIZE, room_left
from pyengine.play.matchup import PLUS_20, at_its_mark, matchup
from pyengine.play.moves import moves_of
from pyengine.play.stand_ins import StandIn, stand_in
from pyengine.play.worth import PARTS, Appraisal, AppraisedAttack, fitness
from pyengine.rules import arms, guns, pools
from pyengine.rules.defense import defenseless
from pyengine.rules.holds import must_let_go
from pyengine.rules.places import nearest_first
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.situation import Approach, Situation, approach, situation
from pyengine.rules.whereabouts import FULL_MOVE
from pyengine.simulation.plain import Plain, guns_of
from pyengine.simulation.playout import ParsedStep, Playout, parse_step
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied

MOST_FOES_WEIGHED = 6
# A foe's danger is what they would do to so many of the fighter's side.
MOST_ALLIES_WEIGHED = 2
MOST_KNOWN = 20_000
# What is kept of an attack's worth when a reload must come first.
AFTER_A_RELOAD = 0.5
# How much less pressing a foe is for each point of their penalty, and while they can do nothing.
DANGER_PER_POINT = 0.01
DANGER_WHEN_HELPLESS = 0.4
LEAST_DANGER = 0.03
# No extra action is bought when the last foe is this likely to fall without it.
NEARLY_OVER = 0.8
# A distance that stands for each way in which a blow is hard to land.
CLOSING_METERS = {Approach.A_CHARGE: FULL_MOVE, Approach.TOO_FAR: 2 * FULL_MOVE}

# Past close range, in meters. The book's ranges are all multiples of it.
GRAIN = 5


class Footing(NamedTuple):
    """All that a fighter's own state has to do with their choice of attack."""

    stand_in: StandIn
    guns: Hashable
    penalty: int
    # Whether there is time to draw or aim as well as attack.
    has_time: bool
    gun_is_hot: bool


class Shape(NamedTuple):
    """All that a foe's state has to do with it."""

    stand_in: StandIn
    # The shift of their defense, if they have one.
    defense: int | None
    parts_left: int


class Pick(NamedTuple):
    """The best thing to do about one foe."""

    worth: float
    attack: AppraisedAttack | None
    # Whether its gun has to be filled first, which is then all that the fighter does.
    reloads: bool = False


NOTHING = Pick(0, None)


class Thinking(Exception):
    """A slow piece of work is done and kept. The go starts again, so that a batch can end in between."""


class Best:
    def __init__(self, start: Fight) -> None:
        self.start, self.place, self.plain = start, start.between(), Plain(start)
        self.deed = self.plain.deed
        self.buying = cache(lambda by, what: parse_step({"do": "buy", "by": by, "what": what}))
        # Each foe is weighed as they were armed and armored at the start.
        self.as_foe = cache(lambda name: stand_in(start, start[name]))
        self.footings: dict[Hashable, tuple[Footing, dict[Hashable, Pick]]] = {}
        self.shapes: dict[Hashable, tuple[Shape, float]] = {}
        self.menus: dict[Hashable, list[AppraisedAttack]] = {}
        self.dangers: dict[str, dict[str, float]] = {name: {} for name in start.places}
        self.picks: dict[Footing, dict[Hashable, Pick]] = {}
        self.known = 0
        self.steps: dict[Hashable, ParsedStep] = {}

    def go(self, scene: Playout, name: str, foes: list[str]) -> bool:
        if not self.make_ready(scene, name):
            return False
        fight, fighter = scene.fight, scene[name]
        if fighter.status.at:
            foes = [each.name for each in nearest_first(fighter, [fight.by_name[foe] for foe in foes])]
        try:
            foe, pick = self.choose(fight, fighter, foes)
        except Thinking:
            return True
        if pick.attack:
            again = not pick.attack.once and (len(foes) > 1 or pick.worth < NEARLY_OVER)
            plus_20 = bool(fighter.stats.pool_max) and self.spend_points(scene, fighter, again=again)
            key = name, foe, pick.attack, pick.reloads, plus_20
            if key not in self.steps:
                self.steps[key] = parse_step(step_of(fight, fighter, fight[foe], pick, plus_20=plus_20))
            if scene.take(self.steps[key]):
                return False
        self.plain.go(scene, name, foes)
        return False

    def make_ready(self, scene: Playout, name: str) -> bool:
        """Do what the fighter's own state calls for. Returns whether they can then attack."""
        fight, fighter = scene.fight, scene[name]
        status = fighter.status
        if status.effects or status.conditions or name in fight.holds:
            if ShakeOff.applies(fight, fighter):
                scene.take(self.deed("shake-off", name))
                return False
            if cannot_act(fight, fighter, even_held=True) or is_under(fighter, "fleeing"):
                return False
            if fight.is_held(fighter):
                scene.take(parse_step({"do": "break-free", "by": name, "reverse": True}))
                return False
            if fighter.has(Condition.PRONE) and has_time(fighter):
                scene.take(self.deed("stand", name))
        if (status.dropped or (status.ranged and guns.on_the_floor(fighter))) and has_time(scene[name]):
            own = (each for each in moves_of("pick-up", scene.fight, scene[name]) if each.step["dropped_by"] == name)
            any(scene.take(parse_step(move.step)) for move in own)
        return True

    def choose(self, fight: Fight, fighter: Fighter, foes: list[str]) -> tuple[str, Pick]:
        """The foe for whom the best attack's worth, times the harm that they do, is the most."""
        name, holding, loads = fighter.name, fighter.status.holding, guns_of(fighter)
        state = fight.bearing(fighter), loads, has_time(fighter)
        footing, picks = self.footings.get(state) or self.find_footing(fight, fighter, state)
        weighed = foes[:MOST_FOES_WEIGHED]
        if holding and holding in foes[MOST_FOES_WEIGHED:]:
            weighed.append(holding)
        most, best, dangers = 0.0, (foes[0], NOTHING), self.dangers[name]
        for foe in weighed:
            target = fight.by_name[foe]
            plight = fight.bearing(target), target.status.damage
            shape, danger = self.shapes.get(plight) or self.find_shape(fight, target, plight)
            if len(foes) > 1:
                danger *= dangers.get(foe) or self.danger(name, foe)
            # No attack is worth more than 1.
            if danger <= most:
                continue
            hold = None if holding != foe else 0 if must_let_go(fight, fighter) else 1
            meters = CLOSING_METERS.get(approach(fight, fighter, target))
            key = shape, hold, meters, roughly(fight, fighter, target) if loads else None
            pick = picks.get(key) or picks.setdefault(key, self.pick(fighter, footing, *key))
            if pick.worth * danger > most:
                most, best = pick.worth * danger, (foe, pick)
        return best

    def find_footing(self, fight: Fight, fighter: Fighter, state: Hashable) -> tuple[Footing, dict[Hashable, Pick]]:
        """The fighter's footing, and the picks that have been made from it so far."""
        own, loads = stand_in(fight, fighter), guns_of(fighter)
        footing = Footing(own, loads, fitness(fight, fighter), has_time(fighter), is_under(fighter, "cooling"))
        self.count_one()
        return self.footings.setdefault(state, (footing, self.picks.setdefault(footing, {})))

    def find_shape(self, fight: Fight, foe: Fighter, plight: Hashable) -> tuple[Shape, float]:
        """The foe's shape, and how much of their usual danger they still are."""
        penalty = fitness(fight, foe)
        parts_left = max(1, ceil(PARTS - PARTS * foe.status.damage / foe.stats.durability))
        shape = Shape(self.as_foe(foe.name), None if defenseless(foe) else penalty, parts_left)
        danger = DANGER_WHEN_HELPLESS if foe.has(*HELPLESS) else max(0.3, 1 + DANGER_PER_POINT * penalty)
        self.count_one()
        return self.shapes.setdefault(plight, (shape, danger))

    def count_one(self) -> None:
        """All that is quick to work out again is forgotten now and then, so that a long run takes no more memory."""
        self.known += 1
        if self.known > MOST_KNOWN:
            self.footings, self.shapes, self.picks, self.steps, self.known = {}, {}, {}, {}, 0

    def pick(
        self,
        fighter: Fighter,
        footing: Footing,
        foe: Shape,
        hold: int | None,
        meters: int | None,
        here: Situation | None,
    ) -> Pick:
        most, best, reloads = 0.0, None, False
        for attack in self.menu(footing.stand_in, foe.stand_in, hold, meters, here):
            if (attack.takes_time and not footing.has_time) or (attack.gun is not None and footing.gun_is_hot):
                continue
            left = None if attack.gun is None else fighter.status.ranged[attack.gun].left
            is_dry = left is not None and left < attack.rounds
            worth = attack.worth(footing.penalty, foe.defense, foe.parts_left) * (AFTER_A_RELOAD if is_dry else 1)
            if worth > most:
                most, best, reloads = worth, attack, is_dry
        self.count_one()
        return Pick(most, best, reloads)

    def menu(
        self, own: StandIn, foe: StandIn, hold: int | None, meters: int | None, here: Situation | None
    ) -> list[AppraisedAttack]:
        """`hold` is for how many more turns the fighter's hold on this foe lasts, if there is one.

        `meters` is how far they have to go to strike, if that is more than a step.
        """
        blows, shots = (own, foe, hold, meters), (own, foe, hold, here)
        if blows not in self.menus:
            self.menus[blows] = Appraisal(own, foe, self.place, {"meters": meters}, hold).blows()
            raise Thinking
        if here and shots not in self.menus:
            self.menus[shots] = Appraisal(own, foe, self.place, as_said(here), hold).shots()
            raise Thinking
        return self.menus[shots] + self.menus[blows] if here else self.menus[blows]

    def danger(self, name: str, foe: str) -> float:
        start, enemy = self.start, self.start[foe]
        side = list(islice((each for each in start.fighters if allied(each, start[name])), MOST_ALLIES_WEIGHED))
        harm = 0.0
        for each in side:
            here = roughly(start, enemy, each) if enemy.status.ranged else None
            menu = self.menu(self.as_foe(foe), self.as_foe(each.name), None, None, here)
            harm += max((attack.worth() for attack in menu), default=0)
        return self.dangers[name].setdefault(foe, LEAST_DANGER + harm / len(side))

    def spend_points(self, scene: Playout, fighter: Fighter, *, again: bool) -> bool:
        """Buy what is worth having. Returns whether a point is to go on the roll.

        An extra action is the most that a point can buy. They are bought one at a time, in case the fight ends.
        """
        if not pools.source(fighter, BUYING_POOLS):
            return bool(pools.source(fighter, ("flex",)))
        turn = fighter.status.this_turn
        wanted = (
            turn.extra_taken == turn.extra_bought < MOST_EXTRA_ACTIONS and fighter.status.initiative_roll is not None
        )
        if not (again and wanted and scene.take(self.buying(fighter.name, "extra-action"))) and fighter.wounds_felt:
            scene.take(self.buying(fighter.name, "ignore-wound"))
        return False


def is_under(fighter: Fighter, effect: str) -> bool:
    return bool(fighter.status.effects) and any(each.id == effect for each in fighter.status.effects)


def has_time(fighter: Fighter) -> bool:
    return room_left(fighter) >= TURN_SIZE


def roughly(fight: Fight, fighter: Fighter, foe: Fighter) -> Situation:
    """The situation of a shot. A measured distance is rounded up, so that each step of a chase is not weighed anew."""
    here = situation(fight, fighter, None, foe)
    if not fighter.status.at or not here.meters:
        return here
    grain = next((band for band in (POINT_BLANK_METERS, CLOSE_METERS) if here.meters <= band), GRAIN)
    return here._replace(meters=grain * ceil(here.meters / grain))


def as_said(here: Situation) -> Json:
    """The keys that put stand-ins in the situation of the fighters whom they stand for."""
    return here._asdict() | {"cover": here.cover or NO_COVER, "near_cover": bool(here.cover), "one_handed": None}


def step_of(fight: Fight, fighter: Fighter, foe: Fighter, pick: Pick, *, plus_20: bool) -> Json:
    attack = pick.attack
    assert attack
    if pick.reloads and attack.gun is not None:
        return {
            "do": "reload",
            "by": fighter.name,
            "weapon": list(arms.by_reference(fighter.status.ranged))[attack.gun],
        }
    if not attack.means:
        return attack.choices | {"by": fighter.name}
    with_point = plus_20 and attack.means.keys["do"] != "blast"
    match = matchup(fight, fighter, attack.means, foe)
    return at_its_mark(fight, match.choosing(attack.choices | (PLUS_20 if with_point else {})))
