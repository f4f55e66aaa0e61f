"""Rolling a d100 test at the table: pool points before and after it, the opposed roll, and offers of a point.

A test is first *put up*, which pays any point spent before the roll, and then *rolled*. Afterwards the rules try each
after-roll spend that is still open, and emit an `Offer` for those that would raise the roller's `Stake`. Taking an
offer replays the whole action with that spend as an answer.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from pyengine.book.dice import Formula, half
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.rules import pools, refusals
from pyengine.rules.plan import Plan
from pyengine.rules.senses import by_sense
from pyengine.rules.target_numbers import can_use, skill_test
from pyengine.rules.unknowns import NotKnown, as_far_as_known, called_out, is_untold, leave_undecided
from pyengine.runtime import notes
from pyengine.runtime.checks import HIGHEST_ROLL, MOST_SUPERIORS, Roll, RollGrade, Test, grade, modifier
from pyengine.runtime.events import Key, Offer, Prospect, Tested, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import NO_ANSWER, Answer, TestAsk
from pyengine.state.pending import MadeRoll
from pyengine.state.points import Point
from pyengine.state.status import LARGEST_TALLY

COIN = Formula(d6=1)
FLAW_DIE = Formula(d10=1)
# By the number of superiors.
HITS = (Prospect.HIT, Prospect.ONE_SUPERIOR, Prospect.TWO_SUPERIORS)


class Stake(NamedTuple):
    """How good a result is for whoever rolled it. Only the order of the ranks matters."""

    rank: int
    prospect: Prospect


class Scatter(NamedTuple):
    """How many meters from its mark a blast comes down, and at which point if the mark has a place."""

    meters: int = 0
    at: Point | None = None


ON_THE_MARK = Scatter()


@dataclass(frozen=True)
class Contest:
    """How an opposed test came out for the acting side."""

    roll: Roll
    won: bool
    # The roll's superior results, success or failure, as other rules count them.
    counted: int = 0
    # Whether a miss went nowhere near, whatever the dice said: it was blind, or the GM has ruled so.
    astray: bool = False
    scatter: Scatter = ON_THE_MARK
    # The other side's roll, for a plan in which `both_roll`.
    against: Roll | None = None

    @cached_property
    def dodged(self) -> bool:
        """Whether the attack was good, and only the defense undid it."""
        return self.roll.success and not self.won and not self.astray

    @cached_property
    def critical(self) -> bool:
        return self.won and self.roll.success and self.roll.critical

    @cached_property
    def superiors(self) -> int:
        return self.counted if self.won and self.roll.success else 0

    @cached_property
    def superior_dice(self) -> int:
        return 0 if self.critical else self.superiors

    @cached_property
    def superior_failure(self) -> bool:
        return not self.won and not self.roll.success and self.counted > 0

    @cached_property
    def critical_failure(self) -> bool:
        return not self.won and not self.roll.success and self.roll.critical


UNOPPOSED = Contest(Roll(0, success=True), won=True)


@cache
def graded_contest(grade: RollGrade, won: bool, criticals_count: bool, astray: bool = False) -> Contest:
    """Once the winner is known, only the grade of the roll matters, and not its digits. So there are few results."""
    roll = Roll(0, *grade)
    return Contest(roll, won, roll.counted(criticals_count), astray)


def as_answered(test: Test, answer: Answer) -> Test:
    """The test with the GM's modifier, and what a pool point does to its target number."""
    return pools.with_spend(test.plus(modifier("gm", value=answer.modifier)), answer.spend)


def put_up(
    scene: Scene, test: Test, stake: Callable[[Roll], Stake] | None = None, shares: str | None = None
) -> TestAsk:
    key, repeated = scene.key(test.purpose, test.who, shares), shares is not None and shares != scene.target
    if (answer := scene.table.answer(key)) is not NO_ANSWER:
        if answer.spend in pools.BEFORE_ROLL and not repeated:
            scene.emit(
                notes.SpendsBeforeRoll, test.who, pools.pay(scene, test.who, pools.pools_for(test)), answer.spend
            )
        test = as_answered(test, answer)
    return TestAsk(key, test.who, test, answer, stake, repeated)


def rolled(scene: Scene, pending: TestAsk) -> Roll:
    test = pending.test
    if not test.known:
        return called_out(scene, pending)
    roll = grade(scene.table.d100(pending), test)
    if pending.answer.spend in pools.AFTER_ROLL:
        roll = spent_on(scene, pending, roll, pending.answer.spend)
    if scene.logged:
        scene.emit(Tested, pending.key, test, roll)
    if roll.critical and not roll.success and not pending.repeated and scene[test.who].stats.bonus["flawed"]:
        risk_breakdown(scene, test.who)
    return roll


def spent_on(scene: Scene, pending: TestAsk, before: Roll, spend: str) -> Roll:
    """The roll once a point has been spent on it afterwards."""
    test, roll = pending.test, pools.after_roll(before, pending.test, spend)
    if pending.repeated:
        return roll
    if not pools.may_spend(scene[test.who], spend):
        raise Forbidden(refusals.BadLuck(test.who))
    pool = pools.pay(scene, test.who, pools.pools_for(test))
    if roll == before:
        scene.emit(notes.SpendsInVain, test.who, pool)
    else:
        scene.emit(notes.SpendsAfterRoll, test.who, pool, spend, before.value, roll.value, test)
    return roll


def risk_breakdown(scene: Scene, who: str) -> None:
    """One critical failure in ten wounds a flawed shell."""
    if scene.throw(Purpose.CHANCE, who, FLAW_DIE, quietly=True).total == FLAW_DIE.highest:
        scene.update(scene[who].but(wounds=min(scene[who].status.wounds + 1, LARGEST_TALLY)))
        scene.emit(notes.BreaksDown, who)


def open_spends(scene: Scene, pending: TestAsk, roll: Roll) -> Iterator[tuple[str, Roll]]:
    """Each spend that is still open on this test, with the roll that it would leave. A test takes one point."""
    fighter = scene[pending.test.who]
    pool = scene.table.attended and pools.source(fighter, pools.pools_for(pending.test))
    if pool and not pending.answer.spend:
        for spend in pools.AFTER_ROLL:
            if pools.may_spend(fighter, spend):
                test = pools.with_spend(pending.test, spend)
                yield spend, pools.after_roll(grade(roll.value, test), test, spend)


def offer_better(scene: Scene, pending: TestAsk, roll: Roll, stake: Callable[[Roll], Stake]) -> None:
    for spend, changed in open_spends(scene, pending, roll):
        if (better := stake(changed)).rank > stake(roll).rank:
            scene.emit(
                Offer,
                pending.key,
                pending.test,
                spend,
                changed.value,
                better.prospect,
                scene.target or pending.key.about,
            )


def success_or_failure(roll: Roll) -> Stake:
    return Stake(roll.success, Prospect.SUCCESS if roll.success else Prospect.FAILURE)


def by_grade(roll: Roll) -> Stake:
    """For a test in which each superior counts, and a critical failure is the worst."""
    if not roll.success:
        return Stake(-roll.critical, Prospect.LESSER_FAILURE)
    superiors = roll.counted(critical_counts_as_superior=True)
    return Stake(1 + superiors, Prospect.BETTER_SUCCESS if superiors else Prospect.SUCCESS)


def roll_check(scene: Scene, test: Test, stake: Callable[[Roll], Stake] = success_or_failure) -> Roll:
    if not test.known:
        raise NotKnown(test)
    scene.foresee(test)
    pending = put_up(scene, test, stake)
    roll = rolled(scene, pending)
    if scene.table.attended:
        offer_better(scene, pending, roll, stake)
    return roll


def passes(scene: Scene, test: Test) -> bool:
    return roll_check(scene, test).success


def as_made(roll: Roll, test: Test) -> MadeRoll:
    return MadeRoll(**roll._asdict(), base=test.base)


def as_rolled(made: MadeRoll) -> Roll:
    return Roll(made.value, made.success, made.critical, made.superiors)


def has_higher_base(acting: Test | MadeRoll, resisting: Test | None) -> bool:
    return resisting is not None and acting.base > resisting.base


def contest(scene: Scene, plan: Plan, roll: Roll, against: Roll | None, overrule: str | None = None) -> Contest:
    acting = plan.acting or plan.made
    assert acting
    won = overrule == "hit" if overrule else plan.beats(roll, against, has_higher_base(acting, plan.resisting))
    return graded_contest(roll[1:], won, scene.fight.settings.critical_counts_as_superior, overrule == "miss")


def verdict_key(scene: Scene, plan: Plan, attack: TestAsk | None) -> Key:
    """Where the GM's ruling on this target is kept. Each target has their own, even where they share a roll."""
    return attack.key if attack and not plan.shares else Key(Purpose.ATTACK, plan.target, scene.declared - 1)


def roll_plan(scene: Scene, plan: Plan, stake: Callable[[Contest], Stake]) -> Contest:
    """Roll a plan's opposed test. The resisting side rolls only if that could matter."""
    if not plan.acting and not plan.made:
        scene.emit(Verdict, won=True)
        return UNOPPOSED
    if plan.acting:
        scene.foresee(plan.acting, plan.resisting, plan.beats)
    attack = put_up(scene, plan.acting, None, plan.shares) if plan.acting else None
    defense = put_up(scene, plan.resisting) if plan.resisting else None
    untold = defense if defense and is_untold(defense.test, defense.answer) else None
    ruled_at = verdict_key(scene, plan, attack)
    overrule = scene.table.answer(ruled_at).overrule
    roll, against = attack_roll(scene, plan, attack), None
    rescue = rescue_of(scene, attack, roll) if attack and not roll.success and scene.table.attended else None
    # Points are spent with both rolls on show, but a miss never stops to ask for a defense unless told to.
    if (
        defense
        and not untold
        and (roll.success or plan.both_roll or (rescue and (defense.answer.reveal or scene.table.at_hand(defense))))
    ):
        against = rolled(scene, defense)
    elif defense and scene.logged:
        scene.emit(Tested, defense.key, defense.test, None)
    result = contest(scene, plan, roll, against, overrule)
    if overrule:
        scene.emit(notes.Overruled, "", result.won)
    elif attack and untold:
        offer_better(scene, attack, roll, lambda it: harder_to_beat(stake(contest(scene, plan, it, None)), it))
    elif attack and defense and rescue and not against:
        scene.emit(Offer, defense.key, attack.test, "reveal", rescue.value, Prospect.SUCCESS, plan.target)
    elif scene.table.attended:
        outcome = partial(contest, scene, plan)
        if attack:
            offer_better(scene, attack, roll, lambda changed: stake(outcome(changed, against)))
        if defense and against and result.won:
            offer_better(scene, defense, against, lambda changed: opposite(stake(outcome(roll, changed))))
    if plan.unseen and attack and not overrule and must_find(plan, result):
        found = as_far_as_known(scene, finds_target, scene, attack.who)
        result = but(result, won=False, astray=True) if found is False else result
    if untold and result.won and not overrule:
        leave_undecided(scene, untold, plan.beats, roll, halves=bool(plan.damage and plan.damage.area))
    if scene.logged:
        scene.emit(Verdict, result.won, result.critical, result.superior_dice, ruled_at)
    return but(result, against=against) if plan.both_roll and not overrule else result


def harder_to_beat(stake: Stake, roll: Roll) -> Stake:
    """While the other side's roll is not known, a higher success is worth more."""
    return Stake(stake.rank * (HIGHEST_ROLL + 1) + roll.value * roll.success, stake.prospect)


def rescue_of(scene: Scene, attack: TestAsk, roll: Roll) -> Roll | None:
    """The success that a pool point would make of a failed roll."""
    return next((changed for _, changed in open_spends(scene, attack, roll) if changed.success), None)


def attack_roll(scene: Scene, plan: Plan, attack: TestAsk | None) -> Roll:
    if attack:
        return rolled(scene, attack)
    assert plan.made
    return as_rolled(plan.made)


def must_find(plan: Plan, result: Contest) -> bool:
    """Whether it matters that the attacker cannot see. An area attack hurts even those who dodge."""
    return plan.unseen and (result.won or (result.dodged and bool(plan.damage and plan.damage.area)))


def opposite(stake: Stake) -> Stake:
    return Stake(-stake.rank, stake.prospect)


def finds_target(scene: Scene, who: str) -> bool:
    """An attacker who cannot see their target, and fails a Perceive test, misses half the time."""
    attacker = scene[who]
    test = skill_test(scene.fight, attacker, "perceive", Purpose.PERCEIVE) if can_use(attacker, "perceive") else None
    if test and passes(scene, test.plus(*by_sense(scene.fight, attacker, "hearing"))):
        return True
    lucky = scene.throw(Purpose.BLIND_MISS, who, COIN).total > half(COIN.highest)
    scene.emit(notes.GuessesRight if lucky else notes.MissesBlindly, who)
    return lucky


def by_damage(result: Contest) -> Stake:
    """For an attack in which each superior adds a die, and a critical doubles the total."""
    if result.critical:
        return Stake(MOST_SUPERIORS + 2, Prospect.CRITICAL)
    return Stake(1 + result.superiors, HITS[result.superiors]) if result.won else Stake(0, Prospect.MISS)


def by_winning(result: Contest) -> Stake:
    """For a test in which superiors change nothing."""
    return Stake(result.won, Prospect.SUCCESS if result.won else Prospect.RESISTED)


def by_margin(result: Contest) -> Stake:
    """For one in which each of them counts."""
    if not result.won:
        return Stake(-result.critical_failure, Prospect.RESISTED if result.roll.success else Prospect.LESSER_FAILURE)
    better = result.superiors + result.critical
    return Stake(1 + better, Prospect.BETTER_SUCCESS if better else Prospect.SUCCESS)
