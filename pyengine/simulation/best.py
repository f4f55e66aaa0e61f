"""The `best` tactics: take out whoever is doing the most harm for the effort, by the quickest means."""

from collections.abc import Hashable
from math import ceil
from typing import Any, NamedTuple

from pyengine.actions.gm.effects import ShakeOff
from pyengine.actions.pools import BUYING_POOLS
from pyengine.actions.step import Cost, cannot_act
from pyengine.book.guns import MODES
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.play.budget import affords
from pyengine.play.moves import moves_of
from pyengine.play.options import PLUS_20
from pyengine.play.sides import allied
from pyengine.rules import arms, guns, pools
from pyengine.rules.defense import defenseless
from pyengine.rules.holds import must_let_go
from pyengine.runtime.scene import Scene
from pyengine.simulation.appraisal import PARTS, AppraisedAttack, Appraiser, fitness
from pyengine.simulation.board import Box
from pyengine.simulation.performing import ParsedStep, Performer
from pyengine.simulation.plain import Plain, Take
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import HOLDING, Status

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
# Said ahead, since all that has been remembered is lost when a field first changes.
CHANGED_BY_TACTICS = ("spent", "wounds_shrugged", "weapons", "ranged", "sights", "holding", "hold_rank", "effects")
LOADS = sorted({0, *(mode.rounds for mode in MODES.values())})


class Arms(NamedTuple):
    """The fields of a status that say what a fighter can attack with. Guns are taken as full."""

    wielding: Any
    weapons: Any
    ranged: Any


class Footing(NamedTuple):
    """What a fighter's own state calls for."""

    # Steps to take before looking again, and those of which the first that is allowed is the whole go.
    first: ParsedStep | None = None
    instead: tuple[ParsedStep, ...] | None = None
    # Whether there is time to draw or aim as well as attack.
    has_time: bool = True
    gun_is_hot: bool = False
    # The place of whoever they hold, and whether another action would let go of them.
    holding: int | None = None
    lets_go: bool = False


class Shape(NamedTuple):
    """How a fighter is doing."""

    penalty: int
    # The shift of their defense, if they have one.
    defense: int | None
    danger: float


class Points(NamedTuple):
    extra_action: ParsedStep | None
    ignore_wound: ParsedStep | None
    plus_20: bool


class Pick(NamedTuple):
    """The best thing to do about one foe."""

    worth: float
    choice: ParsedStep | None
    # Whether it could be done again in this turn.
    repeats: bool


NOTHING = Pick(0, None, False)


def arms_of(fighter: Fighter) -> Arms:
    status = fighter.status
    filled = [each if guns.is_spent(each) else each.holding(None) for each in status.ranged]
    return Arms(status.wielding, status.weapons, tuple(filled))


def rested(fighter: Fighter) -> Fighter:
    status = fighter.status
    fresh = Status(armor_lost=status.armor_lost, cover=status.cover, boosts=status.boosts)
    return but(fighter, status=fresh).but(**arms_of(fighter)._asdict())


class Best:
    def __init__(self, performer: Performer) -> None:
        memory, start = performer.memory, performer.board.start
        self.choice, self.run, self.state, self.board = performer.choice, memory.run, memory.state, memory.board
        self.board.expect_changes(*CHANGED_BY_TACTICS)
        self.appraiser, self.plain = Appraiser(performer), Plain(performer)
        self.rested = but(start, fighters=tuple(map(rested, start.fighters)), current=None, live_grenades=())
        self.fitness = [fitness(self.rested, each) for each in self.rested.fighters]
        self.damage_slots = [self.board.slot(place, "damage") for place in range(len(start.fighters))]
        self.durability = [each.stats.durability for each in start.fighters]
        self.menus: dict[Hashable, list[AppraisedAttack]] = {}
        self.dangers: dict[tuple[int, int], float] = {}
        self.picks: dict[Hashable, Pick] = {}
        self.boosted: dict[ParsedStep, ParsedStep] = {}

    def footing(self, scene: Scene, place: int) -> Footing:
        fight, fighter = scene.fight, scene.fight.fighters[place]
        by, effects = {"by": fighter.name}, {each.id for each in fighter.status.effects}
        if ShakeOff.applies(fight, fighter):
            return Footing(instead=(self.choice({"do": "shake-off", **by}),))
        if cannot_act(fight, fighter, even_held=True) or "fleeing" in effects:
            return Footing(instead=())
        if fight.is_held(fighter):
            return Footing(instead=(self.choice({"do": "break-free", **by, "reverse": True}),))
        has_time = affords(fighter, (Cost.COMPLEX, Cost.QUICK))
        if has_time and fighter.has(Condition.PRONE):
            return Footing(first=self.choice({"do": "stand", **by}))
        if has_time and (fighter.status.dropped or guns.on_the_floor(fighter)):
            own = (each for each in moves_of("pick-up", fight, fighter) if each.step["dropped_by"] == fighter.name)
            if move := next((each for each in own if not each.refusal()), None):
                return Footing(first=self.choice(move.step))
        victim = fight.places[fighter.status.holding] if fighter.status.holding else None
        return Footing(None, None, has_time, "cooling" in effects, victim, must_let_go(fight, fighter))

    def arms(self, scene: Scene, place: int) -> tuple[Box, tuple[int, ...]]:
        """With the most rounds that each gun could fire at once."""
        fighter = scene.fight.fighters[place]
        loads = (max(n for n in LOADS if gun.left is None or n <= gun.left) for gun in fighter.status.ranged)
        return self.board.boxed(arms_of(fighter)), tuple(loads)

    def shape(self, scene: Scene, place: int) -> Shape:
        fighter = scene.fight.fighters[place]
        penalty = fitness(scene.fight, fighter) - self.fitness[place]
        danger = DANGER_WHEN_HELPLESS if fighter.has(*HELPLESS) else max(0.3, 1 + DANGER_PER_POINT * penalty)
        return Shape(penalty, None if defenseless(fighter) else penalty, danger)

    def points(self, scene: Scene, place: int) -> Points:
        """An extra action is the most that a point can buy. They are bought one at a time, in case the fight ends."""
        fighter = scene.fight.fighters[place]
        if not pools.source(fighter, BUYING_POOLS):
            return Points(None, None, bool(pools.source(fighter, ("flex",))))
        buy, turn = {"do": "buy", "by": fighter.name}, fighter.status.this_turn
        wanted = turn.extra_taken == turn.extra_bought and fighter.status.initiative_roll is not None
        return Points(
            self.choice(buy | {"what": "extra-action"}) if wanted else None,
            self.choice(buy | {"what": "ignore-wound"}) if fighter.status.wounds > fighter.wounds_ignored_now else None,
            False,
        )

    def menu(self, place: int, armed: Arms, foe: int, hold: int | None = None) -> list[AppraisedAttack]:
        """`hold` is for how many more turns the fighter's hold on this foe lasts, if there is one."""
        key = place, armed, foe, hold
        if key not in self.menus:
            fighter, name = self.rested.fighters[place].but(**armed._asdict()), self.rested.fighters[foe].name
            if hold is not None:
                fighter = fighter.but(holding=name, until=FrozenMap({HOLDING: self.rested.turn + hold}))
            fight: Fight = self.rested.with_fighter(fighter)
            self.menus[key] = self.appraiser.options(fight, fighter.name, name)
            raise Thinking
        return self.menus[key]

    def danger(self, place: int, foe: int) -> float:
        everyone = self.rested.fighters
        side = [at for at, each in enumerate(everyone) if allied(each, everyone[place])][:MOST_ALLIES_WEIGHED]
        menus = [self.menu(foe, arms_of(everyone[foe]), at) for at in side]
        harm = sum(max((each.worth(0, 0, PARTS) for each in menu), default=0) for menu in menus)
        return self.dangers.setdefault((place, foe), LEAST_DANGER + harm / len(side))

    def reload(self, place: int, armed: Arms, gun: int) -> ParsedStep:
        fighter = self.rested.fighters[place].but(**armed._asdict())
        name = list(arms.by_reference(fighter.status.ranged))[gun]
        return self.choice({"do": "reload", "by": fighter.name, "weapon": name})

    def pick(self, own: tuple[Any, ...], foe: int, defense: int | None, left: int) -> Pick:
        place, (armed, loads), footing, penalty = own
        best = NOTHING
        for option in self.menu(place, armed.value, foe, 1 - footing.lets_go if footing.holding == foe else None):
            json = option.choice.json
            if not footing.has_time and (json.get("draw") or json.get("quick_aim")):
                continue
            worth, choice = option.worth(penalty, defense, left), option.choice
            if option.gun is not None and footing.gun_is_hot:
                continue
            if option.gun is not None and loads[option.gun] < option.rounds:
                worth, choice = worth * AFTER_A_RELOAD, self.reload(place, armed.value, option.gun)
            if worth > best.worth:
                best = Pick(worth, choice, not option.once)
        if len(self.picks) > MOST_KNOWN:
            self.picks.clear()
        return self.picks.setdefault((own, foe, defense, left), best)

    def go(self, place: int, foes: list[int], take: Take) -> bool:
        run, state = self.run, self.state
        footing: Footing = run((self.footing, place))
        while footing.first and take(footing.first):
            footing = run((self.footing, place))
        if footing.instead is not None:
            any(map(take, footing.instead))
            return False
        own = place, run((self.arms, place)), footing, run((self.shape, place)).penalty
        weighed = foes[:MOST_FOES_WEIGHED]
        if footing.holding in foes[MOST_FOES_WEIGHED:]:
            weighed.append(footing.holding)
        most, best = 0.0, NOTHING
        try:
            for foe in weighed:
                _, defense, danger = run((self.shape, foe))
                left = max(1, ceil(PARTS - PARTS * state[self.damage_slots[foe]] / self.durability[foe]))
                pick = self.picks.get((own, foe, defense, left)) or self.pick(own, foe, defense, left)
                if foes[1:]:
                    danger *= self.dangers.get((place, foe)) or self.danger(place, foe)
                if pick.worth * danger > most:
                    most, best = pick.worth * danger, pick
        except Thinking:
            return True
        worth, choice, repeats = best
        if not choice or not take(
            self.with_points(place, choice, take, repeats and (len(foes) > 1 or worth < NEARLY_OVER))
        ):
            self.plain.go(place, foes, take)
        return False

    def with_points(self, place: int, choice: ParsedStep, take: Take, again: bool) -> ParsedStep:
        """Buy what is worth having, and return the step with any point that goes on its roll."""
        points: Points = self.run((self.points, place), True)
        if not (again and points.extra_action and take(points.extra_action)) and points.ignore_wound:
            take(points.ignore_wound)
        if not points.plus_20 or choice.json["do"] not in ("attack", "grapple", "shoot"):
            return choice
        return self.boosted.get(choice) or self.boosted.setdefault(choice, self.choice(choice.json | PLUS_20))


class Thinking(Exception):
    """A slow piece of work is done and kept. The go starts again, so that a batch can end in between."""
