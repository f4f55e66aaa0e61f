"""Why a form cannot be taken as it stands, or why it deserves a second look."""

from collections.abc import Iterable

from pyengine.actions.step import Deed, Step
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import Json
from pyengine.play.budget import caution
from pyengine.play.trial import Trial, fault_in_option, trial
from pyengine.replies.forms import Fault
from pyengine.rules import pools, refusals
from pyengine.runtime import notes
from pyengine.state.fight import Fight
from pyengine.views.controls import edited, every_control, fields_of
from pyengine.views.form import Form, as_step, complaint, own_rolls
from pyengine.wording import phrases
from pyengine.wording.actions import CAUTIONS, side_effects
from pyengine.wording.refusals import worded
from pyengine.wording.report import spoken

# What a step does to the map, or runs into there, that the GM would want to know before the tap.
FORETOLD = (notes.Shifted, notes.UnderFire)


def under_fire(steps: Iterable[tuple[Fight, Json]]) -> list[Trial]:
    """A trial of each of a group's steps. Only suppressive fire makes those worth their time."""
    return [trial(fight, step) for fight, step in steps if any(each.status.suppressing for each in fight.fighters)]


def warning(fight: Fight, step: Step | None, trials: Iterable[Trial]) -> str:
    if not isinstance(step, Deed):
        return ""
    besides, unusual = phrases.listed(side_effects(fight, step)), caution(fight, step)
    warnings = [f"This {besides}"] if besides else []
    foretold = [event for each in trials for event in each.events if isinstance(event, FORETOLD)]
    warnings += (each.removesuffix(".") for each in spoken(foretold))
    if unusual:
        prone = ("Prone", "stand up") if fight.gravity else ("Spinning", "re-orient")
        warnings.append(CAUTIONS[unusual].format(*prone, current=fight.current))
    return ". ".join(warnings)


def error_view(error: InputError, form: Form) -> Fault:
    """An error in the words of the form: the label of its field, if it has one."""
    error = worded(error)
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
