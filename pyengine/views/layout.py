"""A draft into the form that the page shows: its controls, its live target numbers, and why it cannot be taken."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pyengine.actions import read_step
from pyengine.actions.calling import Calling
from pyengine.actions.contested import Assault, AtOnce, Contested
from pyengine.actions.gm.ambush import Ambush
from pyengine.actions.gm.tests import CalledFor
from pyengine.actions.step import Deed, Step
from pyengine.errors import Forbidden, InputError
from pyengine.odds.advice import ADVISED
from pyengine.odds.chances import chances
from pyengine.parsing.reading import Json
from pyengine.play.budget import caution
from pyengine.play.trial import fault_in_option, trial
from pyengine.replies.forms import Fault, FormView, PlanView, TestCard
from pyengine.rules import pools, refusals
from pyengine.rules.damage import Damage, armor_against, stages
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import as_answered
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Key, Scaled, Scaling
from pyengine.runtime.table import UNUSED_DICE, Table
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.views import action_forms, gm_forms
from pyengine.views.advice import figure, figures
from pyengine.views.attack_form import attack_form
from pyengine.views.controls import edited, every_control, fields_of, typed_in
from pyengine.views.drafts import action_draft, having
from pyengine.views.form import Form, as_step, complaint, own_rolls
from pyengine.views.group_form import GROUP_KEYS, group_form, group_steps, lead_draft, party_of
from pyengine.views.ranged import blast_form, gun_forms
from pyengine.views.ranged.shot_form import shot_form
from pyengine.views.ranged.victims import as_rollers, as_victims
from pyengine.views.unseen import seen_draft
from pyengine.wording import phrases, workings
from pyengine.wording.actions import CAUTIONS, side_effects
from pyengine.wording.refusals import worded

FORMS: dict[str, Callable[[Fight, Json], Form]] = {
    "attack": attack_form,
    "grapple": attack_form,
    "hold": action_forms.hold_form,
    "break-free": action_forms.break_free_form,
    "shoot": shot_form,
    "aim": gun_forms.aim_form,
    "suppress": gun_forms.suppress_form,
    "catch-in-fire": gun_forms.catch_in_fire_form,
    "load": gun_forms.load_form,
    "take-cover": gun_forms.cover_form,
    "blast": blast_form.blast_form,
    "lob": blast_form.blast_form,
    "throw-back": blast_form.throw_back_form,
    "detonate": blast_form.detonate_form,
    "harm": action_forms.harm_form,
    "stabilize": action_forms.stabilize_form,
    "first-aid": action_forms.first_aid_form,
    "power": action_forms.power_form,
    "finish-off": action_forms.finish_off_form,
    "test": gm_forms.test_form,
    "stress": gm_forms.stress_form,
    "ambush": gm_forms.ambush_form,
    "effect": gm_forms.effect_form,
    "wait": gm_forms.wait_form,
    "condition": gm_forms.condition_form,
    "remove": gm_forms.remove_form,
    "wake": action_forms.wake_form,
    "heal": action_forms.heal_form,
    "coat": action_forms.coat_form,
    "recharge": action_forms.recharge_form,
    "initiative": action_forms.initiative_form,
    "set-table": action_forms.table_form,
}


def test_card(fight: Fight, test: Test | None, target: str, table: Table) -> TestCard | None:
    if test is None:
        return None
    test = as_answered(test, table.answer(Key(test.purpose, target, 0)))
    return {
        "who": test.who,
        "own_dice": bool(fight[test.who].sheet.own_dice),
        "needed": phrases.number(test.needed),
        "rows": workings.test_rows(test),
    }


def damage_line(fight: Fight, step: Step, target: str, damage: Damage) -> str:
    rating = armor_against(fight[target], damage.armor, damage.traits)
    armor = f"{rating} armor{', halved' if 'armor-piercing' in damage.traits else ''}" if rating else "no armor"
    called = step.on_the_spot(damage) if isinstance(step, Calling) else damage
    if (spot := armor_against(fight[target], called.armor, called.traits)) != rating:
        armor += f" ({spot} on a superior)"
    scaled = f", {phrases.SIZE_DAMAGE[damage.size]}," if damage.size < 0 else ""
    worded = map(workings.stage_words, stages(damage, Scaled(0, Scaling.FIXED), fight[target]))
    limits = (label for label, rule in worded if rule in ("swarms", "ammunition", "blasts"))
    added = ", ".join(f"{phrases.added_dice(part.dice)} {part.label}" for part in damage.parts[1:])
    return ". ".join(
        [f"{phrases.dice(damage.formula)}{scaled} against {armor}", *([f"With {added}"] if added else []), *limits]
    )


def plan_note(step: Step, plan: Plan) -> str:
    if plan.futile:
        return f"It can do nothing to {plan.target}"
    if step.do == "grapple":
        return "A superior success holds them"
    return "Hits without a roll" if step.do == "attack" and not plan.acting else ""


def plan_view(fight: Fight, step: Step, plan: Plan) -> PlanView:
    table = Table(UNUSED_DICE)
    table.follow(step, step.aimed_at)
    contested = isinstance(step, Assault | AtOnce) and (plan.acting or plan.made)
    why = "held" if plan.undefended is Condition.GRAPPLED else plan.undefended
    undefended = f"{plan.target} has no defense" + (f" ({why})" if why else "")
    grappling = step.do == "grapple"
    return {
        "acting": test_card(fight, plan.acting, plan.shares or plan.target, table),
        "resisting": test_card(fight, plan.resisting, plan.target, table),
        "undefended": undefended if contested and not plan.resisting else "",
        "note": plan_note(step, plan),
        "damage": damage_line(fight, step, plan.target, plan.damage) if plan.damage and not grappling else "",
        "odds": [],
        "victim": plan.target if plan.blast else "",
    }


def plans(fight: Fight, step: Step) -> list[PlanView]:
    planned = step.plans(fight)
    views = [plan_view(fight, step, plan) for plan in planned]
    if isinstance(step, CalledFor | Ambush) and len(planned) > 1:
        return as_rollers(planned, views)
    views = as_victims(fight, planned, views)
    if not fight.settings.show_odds or not isinstance(step, Contested):
        return views
    try:
        return [
            view | {"odds": figures(fight, step.do, each)}
            for view, each in zip(views, chances(fight, step, brief=True), strict=True)
        ]
    except InputError as error:
        return [view | {"note": worded(error).problem} for view in views]


def group_plans(fight: Fight, steps: list[Json]) -> list[PlanView]:
    """The first attack on each target stands for the rest. Spread targets take a line each."""
    shares = Counter(step["targets"][0] for step in steps)
    firsts = [read_step(next(step for step in steps if step["targets"] == [name])) for name in shares]
    if len(firsts) == 1:
        return [
            view | {"note": ". ".join(filter(None, (view["note"], f"One of {len(steps)} attacks")))}
            for view in plans(fight, firsts[0])
        ]
    return [
        plans(fight, step)[0]
        | {
            "victim": f"{plan.target} ×{shares[plan.target]}",
            "dice": phrases.dice(plan.damage.formula) if plan.damage else "",
            "figures": [
                figure(name, phrases.number(test.needed) if test else "–")
                for name, test in (("needs", plan.acting), ("defense", plan.resisting))
            ],
        }
        for step in firsts
        for plan in step.plans(fight)[:1]
    ]


def warning(fight: Fight, step: Step | None) -> str:
    if not isinstance(step, Deed):
        return ""
    besides, unusual = phrases.listed(side_effects(fight, step)), caution(fight, step)
    warnings = [f"This {besides}"] if besides else []
    if unusual:
        warnings.append(CAUTIONS[unusual].format(current=fight.current))
    return ". ".join(warnings)


def error_view(error: InputError, form: Form) -> Fault:
    error = worded(error)
    """An error in the words of the form: the label of its field, if it has one."""
    path = ("fighter", *error.path[1:]) if error.path[:1] == ("set",) else error.path
    fields = (each for each in fields_of(form.sections) if tuple(each["path"]) == path)
    if found := next(fields, None):
        return {"path": path, "message": complaint(found["label"], error.problem)}
    named = [part for part in path if isinstance(part, str) and part not in ("fighter", "found")]
    if named and not isinstance(error, Forbidden):
        return {"path": None, "message": complaint(phrases.key_name(named[-1]), error.problem, "choice")}
    return {"path": None, "message": phrases.full_stop(error.problem)}


def too_few_points(fight: Fight, step: Step) -> list[InputError]:
    """A trial stops at its first roll, so it cannot tell that the points will run out before the last target."""
    tests = [plan.acting for plan in own_rolls(step.plans(fight)) if plan.acting] if len(step.aimed_at) > 1 else []
    if (
        not tests
        or any(each.who != tests[0].who for each in tests)
        or step.spend.get(tests[0].purpose) not in pools.BEFORE_ROLL
    ):
        return []
    most = sum(pools.drawn(fight[tests[0].who], pools.pools_for(tests[0]), len(tests)).values())
    return [Forbidden(refusals.TooFewPoints(tests[0].who, most, len(tests)))] if most < len(tests) else []


def mark_refused(fight: Fight, form: Form, draft: Json) -> None:
    """Give each option that asks for it the reason why the rules forbid it."""
    for control in every_control(form.sections):
        for option in control["options"] if control["kind"] == "chips" and control.pop("tried", False) else ():
            if not option["on"]:
                fault = fault_in_option(fight, as_step(edited(draft, option["edits"])))
                option["refusal"] = worded(fault).problem if fault else ""


def laid_out(form: Form, errors: Sequence[InputError]) -> FormView:
    """What every form has."""
    return {
        "title": form.title,
        "draft": form.draft,
        "step": form.step,
        "sections": [each for each in form.sections if each["controls"]],
        "errors": [error_view(error, form) for error in errors],
        "forbidden": any(isinstance(error, Forbidden) for error in errors),
        "verb": form.verb,
        "plans": [],
    }


def in_sight(fight: Fight, draft: Json) -> tuple[Form, Json]:
    """The form without any choice whose control has gone, and its draft with those choices."""
    form = FORMS[draft["do"]](fight, draft)
    whole = form.draft
    # A choice that goes can take the controls of others with it.
    while (seen := seen_draft(form)) not in (form.draft, draft):
        form, draft = FORMS[seen["do"]](fight, seen), seen
    return form, whole


def form_view(fight: Fight, draft: Json) -> FormView:
    of_group = having(**GROUP_KEYS)({name: draft[name] for name in GROUP_KEYS if name in draft})
    draft = action_draft(fight, draft, FORMS)
    party = party_of(fight, draft, of_group)
    form, whole = in_sight(fight, lead_draft(party, draft) if party else draft)
    form = replace(form, draft=form.draft | of_group)
    typed = typed_in(form.draft, fields_of(form.sections))
    data = as_step(typed)
    outcome = trial(fight, data)
    errors = form.errors or ([outcome.error] if outcome.error else too_few_points(fight, read_step(data)))
    step = None if errors else read_step(data)
    if step:
        mark_refused(fight, form, typed)
    else:
        # Nothing can act yet, and a control may be away only until a half-typed field is finished.
        form = replace(form, draft=whole | of_group)
    if party:
        steps, refused = group_steps(fight, party, data) if step and party.joining else ([], {})
        form = group_form(fight, party, form, steps, refused)
        if len(steps) > 1:
            up = next((each for each in steps if each["by"] == fight.current), data)
            return laid_out(form, errors) | {
                "step": {"do": "together", "steps": steps},
                "plans": group_plans(fight, steps),
                "warning": warning(fight, read_step(up)),
            }
    return laid_out(form, errors) | {
        "step": data,
        "plans": plans(fight, step) if step else [],
        "advice": bool(step and step.do in ADVISED and "by" in data and fight.settings.show_odds),
        "warning": warning(fight, step),
        # Without a verb, the form offers to roll or to take typed dice.
        "verb": None if outcome.needs_dice else form.verb,
    }
