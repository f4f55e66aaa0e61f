"""The numbers of a group's attacks. Those that come to the same share a line, and their odds are worked out once."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.step import Step
from pyengine.parsing.reading import Json
from pyengine.replies.forms import PlanView, TestCard
from pyengine.rules.plan import Plan
from pyengine.state.fight import Fight
from pyengine.views.advice import figure
from pyengine.views.group_form import crowd_name
from pyengine.views.plan_cards import plans
from pyengine.views.ranged.victims import NOTHING, dice_of


class Alike(NamedTuple):
    """Some of a group's attacks, and the first of them."""

    attackers: list[str]
    step: Contested
    plan: Plan


def numbers_of(step: Step, plan: Plan) -> Hashable:
    """All that the odds of an attack depend on, but who makes it."""
    tests = (test and (test.base, test.needed, test.defaulting) for test in (plan.acting, plan.resisting))
    return step.do, plan.target, *tests, plan.damage, getattr(step, "called_shot", None), step.spend, plan.unseen


def sorted_by_numbers(fight: Fight, steps: Iterable[Json]) -> list[Alike]:
    found: dict[Hashable, Alike] = {}
    for step in map(read_step, steps):
        assert isinstance(step, Contested)
        plan = step.plans(fight)[0]
        # Equal totals may have different reasons, and a line itemizes only one set of them.
        key = numbers_of(step, plan), plan.acting and plan.acting.modifiers
        found.setdefault(key, Alike([], step, plan)).attackers.append(step.by)
    return list(found.values())


def difference(card: TestCard | None, first: TestCard | None) -> str:
    """Only the first attack's number is itemized, so each other one says what it has and lacks."""
    if not card or not first:
        return ""
    own, usual = ({row["label"]: row["value"] for row in each["rows"]} for each in (card, first))
    has = [f"{label} {value}" for label, value in own.items() if usual.get(label) != value]
    return ", ".join([*has, *(f"without {label}" for label in usual if label not in own)])


def group_plans(fight: Fight, steps: list[Json]) -> list[PlanView]:
    kinds = sorted_by_numbers(fight, steps)
    if len(kinds) == 1:
        note = f"Each of {len(steps)} attacks"
        return [view | {"note": ". ".join(filter(None, (view["note"], note)))} for view in plans(fight, kinds[0].step)]
    targets = {each.plan.target for each in kinds}
    views = [plans(fight, each.step)[0] for each in kinds]
    usual_dice = dice_of(kinds[0].plan)

    def line(alike: Alike, view: PlanView) -> PlanView:
        attackers, plan = alike.attackers, alike.plan
        if len(targets) == len(kinds):
            who = f"{plan.target} ×{len(attackers)}"
        else:
            who = crowd_name(attackers) + (f" at {plan.target}" if len(targets) > 1 else "")
        dice = dice_of(plan)
        own_dice = "" if dice == usual_dice else f"{dice or 'no'} damage"
        why = ", ".join(filter(None, (difference(view["acting"], views[0]["acting"]), own_dice)))
        tests = (("needs", view["acting"]), ("defense", view["resisting"]))
        numbers = [figure(name, card["needed"] if card else NOTHING) for name, card in tests]
        return view | {"victim": who, "dice": usual_dice, "figures": numbers, "why": why}

    return list(map(line, kinds, views))
