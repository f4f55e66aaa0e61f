"""Initiative, passing the turn on, delaying, and the end of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from pyengine.actions.ranged.live import set_off_due
from pyengine.actions.step import Cost, Deed, Step, end_stances, names
from pyengine.book.dice import Formula
from pyengine.book.power_table import Moment
from pyengine.errors import Forbidden, Refusal, forbid
from pyengine.parsing.reading import key
from pyengine.rules import lasting, order, refusals, ticking
from pyengine.rules.breathing import breathe
from pyengine.rules.harm import bleed
from pyengine.rules.holds import keeping
from pyengine.rules.lingering import linger
from pyengine.rules.triggers import Occasion, trigger
from pyengine.rules.unknowns import as_far_as_known, check_known
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import DOWN, STANCES, Condition, all_but
from pyengine.state.fight import LAST_TURN, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Sights
from pyengine.state.status import FRESH, FURTHEST_INITIATIVE, HOLDING, ThisTurn

TICKING = frozenset((Condition.BLEEDING, Condition.SURPRISED))


@cache
def initiative_die(bonus: int) -> Formula:
    return Formula(d6=1, constant=bonus)


def roll_initiative(scene: Scene, rollers: Iterable[Fighter], shared: dict[str, int]) -> None:
    """A group rolls once. `shared` holds the rolls that groups have already made."""
    for fighter in (each for each in rollers if not each.sheet.unknown and not each.sheet.object):
        group = fighter.sheet.initiative_group
        roll, bonus = shared.get(group or ""), order.initiative_bonus(fighter)
        if roll is None:
            roll = scene.throw(Purpose.INITIATIVE, fighter.name, initiative_die(bonus)).total
        if group:
            shared[group] = roll
        is_first = fighter.status.initiative_roll is None
        scene.changing(fighter.name).status.initiative_roll = roll
        scene.emit(notes.RollsInitiative, fighter.name, roll, roll + bonus)
        if is_first and fighter.stats.powers:
            trigger(Occasion(scene, fighter.name), Moment.INITIATIVE)


def come_up(fighter: Fighter, *, for_extra_action: bool) -> None:
    """End a working copy's stances, and note which they were."""
    status, before = fighter.status, fighter.status.conditions
    end_stances(fighter, for_extra_action=for_extra_action)
    status.this_turn.stances_left = all_but(before, status.conditions)


def back_in_stance(fighter: Fighter, until: int) -> Fighter:
    """Give back the stances that a fighter lost by coming up, since they have not had their go after all."""
    for stance in filter(STANCES.__contains__, fighter.status.this_turn.stances_left):
        fighter = fighter.gaining(stance, until)
    return fighter.settled()


def give_way(scene: Scene, to: Fighter) -> None:
    """Whoever is up has not had their go after all, since another now comes before them."""
    waiting = scene[scene.fight.current or to.name]
    if waiting.name == to.name:
        return
    scene.update(back_in_stance(waiting, scene.fight.turn))
    come_up(scene.changing(to.name), for_extra_action=False)
    scene.working_copy().move_on(scene.fight.turn, to.name)


def hand_over(scene: Scene, to: Fighter | None) -> None:
    scene.working_copy().move_on(scene.fight.turn, to.name if to else None)
    if not to:
        return
    up = scene.changing(to.name)
    status, turn = up.status, up.status.this_turn
    extra, was_delaying = turn.done, turn.delaying
    if status.conditions or turn.stances_left:
        come_up(up, for_extra_action=extra)
    if status.suppressing and not extra:
        status.suppressing = None
        scene.emit(notes.CeasesFire, up.name)
    turn.delaying, turn.extra_taken = False, turn.extra_taken + extra
    if scene.logged:
        scene.emit(notes.IsUp, up.name, for_extra_action=extra)
    if not extra and not was_delaying and (status.conditions or up.stats.powers):
        trigger(Occasion(scene, up.name), Moment.UP, besides=status.conditions)


def lose_sights(scene: Scene, who: str, sights: Sights) -> None:
    if sights.aimed:
        scene.emit(notes.LosesAim, who, sights.target)
    scene.changing(who).status.sights = None


def let_go_by(scene: Scene, who: str) -> None:
    """To do nothing with a go is what the calmed and the intimidated are asked for."""
    for effect in (each for each in scene[who].status.effects if each.flagged("holds-back")):
        lasting.end(scene, who, effect)


def pass_on(scene: Scene) -> None:
    """Whoever is up is done. When everyone is, so is the turn."""
    if who := scene.fight.current:
        status = scene.changing(who).status
        turn, sights = status.this_turn, status.sights
        if sights and sights.aimed and not turn.complex_actions and not turn.delaying:
            lose_sights(scene, who, sights)
        turn.done = True
        if status.effects and not turn.complex_actions and not turn.delaying:
            let_go_by(scene, who)
        for name in () if turn.complex_actions or turn.delaying else turn.leads:
            scene.changing(name).status.this_turn.done = True
    if following := order.up_next(scene.fight):
        hand_over(scene, following)
    else:
        end_turn(scene)


def end_turn(scene: Scene) -> None:
    close_turn(scene, told=True)
    open_turn(scene)


def close_turn(scene: Scene, *, told: bool) -> None:
    if scene.fight.turn >= LAST_TURN:
        raise Forbidden(refusals.LastTurn(LAST_TURN))
    set_off_due(scene)
    if scene.fight.clouds:
        # While time is skipped, nobody stands staring into a dazzler.
        linger(scene, glaring=told)
    airless = scene.fight.environment != "normal"
    affected = [each.name for each in scene.fight.fighters if airless or has_timers(each, scene.fight.turn)]
    if told:
        scene.emit(notes.TurnEnds, "", scene.fight.turn)
    for stage in (bleed, ticking.tick, breathe, run_powers, run_out):
        for name in affected:
            as_far_as_known(scene, stage, scene, name)
    for name in scene.fight.places:
        status = scene.changing(name).status
        status.this_turn = ThisTurn(delaying=status.this_turn.delaying)
    scene.working_copy().move_on(scene.fight.turn + 1, scene.fight.current)


def open_turn(scene: Scene) -> None:
    hand_over(scene, order.up_next(scene.fight) if order.rolled(scene.fight) else None)


def has_timers(fighter: Fighter, turn: int) -> bool:
    """Whether the end of this turn may do anything to the fighter."""
    status = fighter.status
    if status.effects or status.doses or status.suppressing or Moment.TURN_END in fighter.stats.powers:
        return True
    if status.airless_since is not None or (status.sights and has_lapsed(status.sights, turn)):
        return True
    if (status.until and min(status.until.values()) <= turn) or (status.struck and has_parted(fighter, turn)):
        return True
    return not TICKING.isdisjoint(status.conditions)


def has_lapsed(sights: Sights, turn: int) -> bool:
    return sights.until is not None and sights.until <= turn


def has_parted(fighter: Fighter, turn: int) -> bool:
    """Whether their last blow no longer keeps them in melee, once this turn is over."""
    return max(fighter.status.struck.values()) <= turn


def run_powers(scene: Scene, who: str) -> None:
    trigger(Occasion(scene, who), Moment.TURN_END)


def run_out(scene: Scene, who: str) -> None:
    """End whatever lasts only to the end of this turn."""
    fighter, turn = scene[who], scene.fight.turn
    if fighter.status.suppressing and fighter.status.suppressing.until <= turn:
        scene.update(fighter.but(suppressing=None))
    if (sights := fighter.status.sights) and has_lapsed(sights, turn):
        lose_sights(scene, who, sights)
    if fighter.status.struck and has_parted(fighter, turn):
        scene.changing(who).status.struck = FRESH.struck
    ends: dict[str, int] = {Condition.SURPRISED: turn} if fighter.has(Condition.SURPRISED) else {}
    for name in (name for name, last in (ends | fighter.status.until).items() if last <= turn):
        if name == HOLDING and fighter.sheet.unknown:
            # Nobody here takes their go, so their hold lasts until it is ended.
            scene.update(keeping(scene.fight, scene[who]))
        elif name == HOLDING:
            scene.emit(notes.HoldLapses, who, str(fighter.status.holding))
            scene.update(scene[who].letting_go())
        else:
            if name not in STANCES:
                scene.emit(notes.WearsOff, who, Condition(name))
            scene.update(scene[who].losing(Condition(name)).settled())


@dataclass(frozen=True, kw_only=True)
class Initiative(Step):
    """Roll for the targets and those who share their rolls, or for everyone."""

    has_options = True

    targets: tuple[str, ...] = key(names, ())

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def run(self, scene: Scene) -> None:
        if not scene.fight.fighters:
            raise Forbidden(refusals.NobodyToRollFor())
        rollers = [scene.fight.find(name, "targets") for name in self.targets] or scene.fight.fighters
        check_known(rollers if self.targets else ())
        scene.emit(Declared, self.do)
        groups, named = {each.sheet.initiative_group for each in rollers} - {None}, {each.name for each in rollers}
        mates = (
            each for each in scene.fight.fighters if each.sheet.initiative_group in groups and each.name not in named
        )
        roll_initiative(scene, (*rollers, *mates), {})
        first = order.up_next(scene.fight)
        if first and first.name == scene.fight.current and not self.targets and not first.status.this_turn.done:
            # They are still in their go, rather than up again.
            scene.emit(notes.IsUp, first.name, for_extra_action=False)
        elif not self.targets or not scene.fight.current:
            hand_over(scene, first)


@dataclass(frozen=True, kw_only=True)
class Next(Step):
    def run(self, scene: Scene) -> None:
        if not order.rolled(scene.fight):
            raise Forbidden(refusals.NoInitiativeYet())
        scene.emit(Declared, self.do)
        pass_on(scene)


@dataclass(frozen=True, kw_only=True)
class EndTurn(Step):
    def run(self, scene: Scene) -> None:
        scene.emit(Declared, self.do)
        end_turn(scene)


def cannot_wait(fighter: Fighter) -> Refusal | None:
    """The immobilized can still take a mental action."""
    condition = fighter.has(*DOWN, Condition.DAZED, Condition.SURPRISED)
    return refusals.CannotCutIn(fighter.name, condition) if condition else None


@dataclass(frozen=True, kw_only=True)
class Delay(Deed):
    cost = Cost.FREE
    physical = False

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fight.current == fighter.name

    def run(self, scene: Scene) -> None:
        if self.actor(scene.fight).name != scene.fight.current:
            raise Forbidden(refusals.NotTheirTurn(self.by))
        if order.has_used_go(scene[self.by]):
            raise Forbidden(refusals.GoIsSpent(self.by))
        self.begin(scene)
        forbid(cannot_wait(scene[self.by]))
        scene.update(back_in_stance(scene[self.by], scene.fight.turn + 1).in_turn(delaying=True))
        pass_on(scene)


@dataclass(frozen=True, kw_only=True)
class CutIn(Deed):
    cost = Cost.FREE
    physical = False

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.status.this_turn.delaying

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        forbid(cannot_wait(fighter))
        if not fighter.status.this_turn.delaying:
            raise Forbidden(refusals.NotDelaying(self.by))
        self.begin(scene)
        if scene.fight.current:
            interrupted = scene[scene.fight.current]
            scene.update(after_interruption(interrupted))
            if (count := order.count(interrupted)) is not None:
                roll = count - order.initiative_bonus(fighter)
                fighter = fighter.but(initiative_roll=max(-FURTHEST_INITIATIVE, min(roll, FURTHEST_INITIATIVE)))
        scene.update(fighter.in_turn(done=False))
        hand_over(scene, scene[self.by])


def after_interruption(fighter: Fighter) -> Fighter:
    """Someone interrupted before they act keeps that action, even an extra one."""
    if order.has_used_go(fighter):
        return fighter.in_turn(done=True)
    return fighter.in_turn(extra_taken=max(0, fighter.status.this_turn.extra_taken - 1))
