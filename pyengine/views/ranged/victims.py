"""The single line that a form gives each of several: those near a blast, in a burst or an ambush, or at one test."""

from pyengine.replies.fights import Figure
from pyengine.replies.forms import PlanView
from pyengine.rules.damage import armor_against
from pyengine.rules.plan import Plan
from pyengine.rules.unknowns import unmet_armor
from pyengine.state.fight import Fight
from pyengine.views.advice import figure
from pyengine.wording import phrases, workings

NOTHING = "–"


def dice_of(plan: Plan) -> str:
    return phrases.dice(plan.damage.formula) if plan.damage else ""


def victim_figures(fight: Fight, plan: Plan, *, own_number: bool) -> list[Figure]:
    damage, defense = plan.damage, None if plan.no_way_out else plan.resisting
    found = [figure("needs", phrases.number(plan.acting.needed))] if plan.acting and own_number else []
    armor = armor_against(fight[plan.target], damage.armor, damage.traits) if damage else NOTHING
    if damage and unmet_armor(fight[plan.target], damage.armor, damage.traits):
        armor = workings.NOT_KNOWN
    return [
        *found,
        figure("dodge", workings.needed(defense) if defense else NOTHING),
        figure("armor", str(armor)),
    ]


def roller_figures(plan: Plan, *, own_number: bool) -> list[Figure]:
    """The number that one of several has to roll under, and how it comes about."""
    test = plan.resisting if plan.shares else plan.acting
    values = (NOTHING,) * 3
    if test:
        added = test.needed - test.base
        values = (str(test.base), phrases.signed(added) if added else NOTHING, phrases.number(test.needed))
    if own_number and plan.acting:
        # Camouflage fools one watcher and not another. There is no room for a fourth figure.
        return [{"label": "Perceive", "value": values[-1]}, {"label": "Infiltrate", "value": str(plan.acting.needed)}]
    labels = ("Perceive" if plan.shares else "Base", "Modifiers", "Needs")
    return [{"label": label, "value": value} for label, value in zip(labels, values, strict=True)]


def numbers_differ(plans: list[Plan]) -> bool:
    return len({plan.acting.needed for plan in plans if plan.acting and plan.shares}) > 1


def as_rollers(plans: list[Plan], views: list[PlanView]) -> list[PlanView]:
    """A line for each fighter who rolls a test. Only a roll that all of them face, an ambusher's, keeps its card."""
    differing = numbers_differ(plans)
    return [
        view
        | {
            "victim": plan.target,
            "acting": view["acting"] if plan.shares else None,
            "figures": roller_figures(plan, own_number=differing),
        }
        for plan, view in zip(plans, views, strict=True)
    ]


def as_victims(fight: Fight, plans: list[Plan], views: list[PlanView]) -> list[PlanView]:
    """The views of these plans, with a line for each target if they all share one roll."""
    if not any(plan.blast or plan.shares not in (None, plan.target) for plan in plans):
        return views
    # Cover or size can give each target a number of their own.
    differing = numbers_differ(plans)
    return [
        view
        | {
            "victim": plan.target,
            "dice": dice_of(plan),
            "figures": victim_figures(fight, plan, own_number=differing),
        }
        for plan, view in zip(plans, views, strict=True)
    ]
