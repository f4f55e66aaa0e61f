"""The cards under a form: both target numbers, the damage and the odds of what it would roll."""

from pyengine.actions.calling import Calling
from pyengine.actions.contested import Contested
from pyengine.actions.gm.ambush import Ambush
from pyengine.actions.gm.tests import CalledFor
from pyengine.actions.incoming import TakeHit
from pyengine.actions.moving import Rush
from pyengine.actions.ranged.blast import Exploding
from pyengine.actions.sleight import UseSleight
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.play.sides import lone_player
from pyengine.replies.fights import Figure
from pyengine.replies.forms import PlanView, TestCard
from pyengine.rules import blast_areas
from pyengine.rules.damage import Damage, armor_against, stages
from pyengine.rules.lingering import is_only_smoke
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import as_answered
from pyengine.rules.unknowns import as_called, unmet_armor
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Key, Scaled, Scaling
from pyengine.runtime.table import UNUSED_DICE, Table
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.views.advice import figures
from pyengine.views.open_odds import open_figures
from pyengine.views.ranged.victims import as_rollers, as_victims
from pyengine.wording import phrases, workings
from pyengine.wording.refusals import worded


def test_card(fight: Fight, test: Test | None, target: str, table: Table) -> TestCard | None:
    if test is None:
        return None
    answer = table.answer(Key(test.purpose, target, 0))
    test = as_answered(test, answer) if test.known else as_called(test, answer)
    rolled = (
        []
        if answer.roll is None or not fight[test.who].sheet.unknown
        else [workings.row("Rolled", f"{answer.roll:02}", "someone")]
    )
    return {
        "who": test.who,
        "own_dice": bool(fight[test.who].sheet.own_dice) and not lone_player(fight),
        "needed": workings.needed(test),
        "rows": workings.test_rows(test) + rolled,
    }


def damage_line(fight: Fight, step: Step, target: str, damage: Damage) -> str:
    behind = damage.barrier.armor if damage.barrier else 0
    rating = armor_against(fight[target], damage.armor, damage.traits) + behind
    armor = f"{rating} armor{', halved' if 'armor-piercing' in damage.traits else ''}" if rating else "no armor"
    if unmet := unmet_armor(fight[target], damage.armor, damage.traits):
        armor = f"{'half ' if 'armor-piercing' in damage.traits else ''}their {unmet} armor"
    called = step.on_the_spot(damage) if isinstance(step, Calling) else damage
    if (spot := armor_against(fight[target], called.armor, called.traits) + behind) != rating:
        armor += f" ({spot} on a superior)"
    scaled = f", {phrases.SIZE_DAMAGE[damage.size]}," if damage.size < 0 else ""
    worked = stages(damage, Scaled(max(0, damage.formula.constant), Scaling.FIXED), fight[target])
    if isinstance(step, TakeHit) and not damage.formula.dice:
        armor += f": {worked[-1].total} gets through"
    in_words = map(workings.stage_words, worked)
    limits = (label for label, rule in in_words if rule in ("swarms", "ammunition", "blasts", "falling", "objects"))
    added = ", ".join(f"{phrases.added_dice(part.dice)} {part.label}" for part in damage.parts[1:])
    return ". ".join(
        [f"{phrases.dice(damage.formula)}{scaled} against {armor}", *([f"With {added}"] if added else []), *limits]
    )


def plan_note(fight: Fight, step: Step, plan: Plan) -> str:
    if plan.futile:
        return f"It can do nothing to {plan.target}"
    if step.do == "grapple":
        return "A superior success holds them"
    if plan.resisting and plan.damage and plan.damage.area and not plan.blast:
        return "A dodge can still take half"
    if isinstance(step, UseSleight) and step.reach_out and plan.target == step.targets[0]:
        meters = step.meters_to_go(fight)
        first = f"A move of {meters} m and a touch attack come first" if meters else "A touch attack comes first"
        return f"{first}. If that misses, this is at point-blank"
    return "Hits without a roll" if step.do == "attack" and not plan.acting else ""


def table_of(step: Step) -> Table:
    table = Table(UNUSED_DICE)
    table.follow(step, step.aimed_at)
    return table


def odds_of(fight: Fight, step: Contested, planned: list[Plan]) -> list[list[Figure]]:
    if has_unknown(fight, step, planned):
        return open_figures(fight, step, planned, table_of(step))
    return [figures(fight, step.do, each) for each in chances(fight, step, brief=True)]


def has_unknown(fight: Fight, step: Contested, planned: list[Plan]) -> bool:
    return any(fight[name].sheet.unknown for name in (step.by, *(plan.target for plan in planned)) if name)


def plan_view(fight: Fight, step: Step, plan: Plan) -> PlanView:
    table = table_of(step)
    contested = isinstance(step, Contested) and step.do != "break-free" and bool(plan.acting or plan.made)
    why = "held" if plan.undefended is Condition.GRAPPLED else plan.undefended
    why = None if fight[plan.target].sheet.object else why
    # Nobody resists a sleight of their own.
    contested = contested and plan.target != (plan.acting and plan.acting.who)
    lacks = "does not resist" if step.do in ("sleight", "provoke") else "has no defense"
    undefended = f"{plan.target} {lacks}" + (f" ({why})" if why else "")
    grappling = step.do == "grapple"
    return {
        "acting": test_card(fight, plan.acting, plan.shares or plan.target, table),
        "resisting": test_card(fight, plan.resisting, plan.target, table),
        "undefended": undefended if contested and not plan.resisting else "",
        "note": plan_note(fight, step, plan),
        "damage": damage_line(fight, step, plan.target, plan.damage) if plan.damage and not grappling else "",
        "odds": [],
        "victim": plan.target if plan.blast else "",
    }


def blast_cards(fight: Fight, step: Exploding) -> list[PlanView]:
    """A blast on the map has a line for each of those who are inside it if it is on its mark."""
    explosive = step.explosive(fight)
    inside = [name for name in blast_areas.near(fight, explosive, at_most=False) if name not in step.spared]
    if not inside or is_only_smoke(fight, explosive):
        view = plan_view(fight, step, step.plans(fight)[0])
        note = f"It covers {phrases.counted(len(inside), 'fighter')}" if inside else "Nobody is near it"
        return [view | {"victim": "", "resisting": None, "undefended": "", "damage": "", "note": note}]
    meters = blast_areas.measured(fight, explosive, inside).from_blast
    given = FrozenMap({name: explosive.from_blast[name] for name in inside if name in explosive.from_blast})
    views = plans(
        fight, but(step, targets=tuple(inside), spared=(), mark=step.mark or step.mark_at(fight), from_blast=given)
    )
    return [view | {"victim": f"{name}, {meters[name]:g} m"} for name, view in zip(inside, views, strict=True)]


def plans(fight: Fight, step: Step) -> list[PlanView]:
    if isinstance(step, Exploding) and not step.targets and step.mark_at(fight):
        return blast_cards(fight, step)
    planned = step.plans(fight)
    views = [plan_view(fight, step, plan) for plan in planned]
    if isinstance(step, CalledFor | Ambush | Rush) and len(planned) > 1:
        return as_rollers(planned, views)
    views = as_victims(fight, planned, views)
    if not fight.settings.show_odds or not isinstance(step, Contested):
        return views
    try:
        return [view | {"odds": each} for view, each in zip(views, odds_of(fight, step, planned), strict=True)]
    except InputError as error:
        return [view | {"note": worded(error).problem} for view in views]
