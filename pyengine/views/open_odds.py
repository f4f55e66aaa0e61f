"""The odds against someone unknown: those figures, and only those, that follow from what is known."""

from collections.abc import Callable
from fractions import Fraction

from pyengine.actions.contested import Contested
from pyengine.odds.chances import Chances, chances
from pyengine.replies.fights import Figure
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import as_answered, has_higher_base
from pyengine.rules.unknowns import graded_call, is_counted, unmet_armor
from pyengine.runtime.checks import HIGHEST_ROLL, Roll, Test, grade
from pyengine.runtime.events import Key
from pyengine.runtime.table import Table
from pyengine.state.fight import Fight
from pyengine.views.advice import figure, shown_chances
from pyengine.wording import phrases


def share(test: Test, counts: Callable[[Roll], object]) -> Fraction:
    rolls = [grade(value, test) for value in range(HIGHEST_ROLL + 1)]
    return Fraction(sum(bool(counts(each)) for each in rolls), len(rolls))


def one_sided(plan: Plan, table: Table) -> dict[str, Fraction]:
    """The chances of the one test that is known. Once the attack's roll is called out, that decides the contest."""
    own = next((each for each in (plan.acting, plan.resisting) if each and each.known), None)
    if own is None:
        return {}
    test = as_answered(own, table.answer(Key(own.purpose, plan.target, 0)))
    if own is plan.resisting and (attack := plan.acting):
        said = table.answer(Key(attack.purpose, plan.target, 0))
        if said.roll is not None:
            called, tie = graded_call(said.roll, said.needs), has_higher_base(attack, test)
            return {"defends": share(test, lambda it: not plan.beats(called, it, tie))}
    return {
        "succeeds" if own is plan.acting else "defense succeeds": share(test, lambda it: it.success),
        "superior": share(test, lambda it: it.success and it.superiors),
        "critical": share(test, lambda it: it.success and it.critical),
    }


def contested(fight: Fight, step: Contested, plan: Plan, odds: Chances) -> dict[str, Fraction]:
    target, damage = fight[plan.target], plan.damage
    shown = shown_chances(fight, step.do, odds)
    if not target.sheet.unknown:
        return shown
    found = {name: chance for name, chance in shown.items() if name not in ("wound", "down", "prone")}
    if not damage or step.do == "grapple":
        return found
    if is_counted(target, damage.armor, damage.traits):
        # Their checks are not rolled, so only the damage itself can bring them down.
        return found | {"wound": odds.wound, "down by damage": odds.down}
    if unmet_armor(target, damage.armor, damage.traits):
        return found
    return found | {"past armor": 1 - Fraction(odds.damage_ways.get(0, 0), odds.out_of)}


def open_figures(fight: Fight, step: Contested, plans: list[Plan], table: Table) -> list[list[Figure]]:
    """For each plan. One test that is not known leaves every later target's odds open too."""
    if any(test and not test.known for plan in plans for test in (plan.acting, plan.resisting)):
        found = [one_sided(plan, table) for plan in plans]
    else:
        found = [contested(fight, step, *each) for each in zip(plans, chances(fight, step, brief=True), strict=True)]
    return [[figure(name, phrases.percent(chance)) for name, chance in each.items()] for each in found]
