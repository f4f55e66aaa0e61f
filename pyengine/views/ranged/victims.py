"""The single line that a form gives each victim of one roll: those near a blast, or the targets of a burst."""

from pyengine.replies.fights import Figure
from pyengine.replies.forms import PlanView
from pyengine.rules.damage import armor_against
from pyengine.rules.plan import Plan
from pyengine.state.fight import Fight
from pyengine.views.advice import figure
from pyengine.wording import phrases

NOTHING = "–"


def victim_figures(fight: Fight, plan: Plan, *, own_number: bool) -> list[Figure]:
    damage, defense = plan.damage, plan.resisting
    found = [figure("needs", phrases.number(plan.acting.needed))] if plan.acting and own_number else []
    armor = armor_against(fight[plan.target], damage.armor, damage.traits) if damage else NOTHING
    return [
        *found,
        figure("dodge", phrases.number(defense.needed) if defense else NOTHING),
        figure("armor", str(armor)),
    ]


def as_victims(fight: Fight, plans: list[Plan], views: list[PlanView]) -> list[PlanView]:
    """The views of these plans, with a line for each target if they all share one roll."""
    if not any(plan.blast or plan.shares not in (None, plan.target) for plan in plans):
        return views
    # Cover or size can give each target a number of their own.
    differing = len({plan.acting.needed for plan in plans if plan.acting}) > 1
    return [
        view
        | {
            "victim": plan.target,
            "dice": phrases.dice(plan.damage.formula) if plan.damage else "",
            "figures": victim_figures(fight, plan, own_number=differing),
        }
        for plan, view in zip(plans, views, strict=True)
    ]
