"""A draft into the form that the page shows, from its controls, its cards and its faults."""

from collections.abc import Sequence
from dataclasses import replace

from pyengine.actions import read_step
from pyengine.advice.ranking import ADVISED
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import Json
from pyengine.play.trial import trial
from pyengine.replies.forms import FormView
from pyengine.state.fight import Fight
from pyengine.views.controls import fields_of, typed_in
from pyengine.views.drafts import action_draft
from pyengine.views.faults import error_view, mark_refused, too_few_points, under_fire, warning
from pyengine.views.form import Form, as_step
from pyengine.views.form_table import FORMS
from pyengine.views.group_form import group_form, group_keys, group_steps, lead_draft, party_of
from pyengine.views.group_plans import group_plans
from pyengine.views.plan_cards import plans
from pyengine.views.unseen import seen_draft
from pyengine.wording.refusals import is_mendable


def laid_out(form: Form, errors: Sequence[InputError]) -> FormView:
    """What every form has."""
    return {
        "title": form.title,
        "draft": form.draft,
        "step": form.step,
        "sections": [each for each in form.sections if each["controls"]],
        "errors": [error_view(error, form) for error in errors],
        "forbidden": any(isinstance(error, Forbidden) for error in errors),
        "mendable": any(map(is_mendable, errors)),
        "verb": form.verb,
        "plans": [],
    }


def with_errors(view: FormView, errors: Sequence[InputError]) -> FormView:
    """For the faults in controls that were added to a form after it was laid out."""
    form = Form(view["title"], view["draft"], view["sections"])
    return view | {"errors": [*(error_view(each, form) for each in errors), *view["errors"]]}


def in_sight(fight: Fight, draft: Json) -> tuple[Form, Json]:
    """The form without any choice whose control has gone, and its draft with those choices."""
    form = FORMS[draft["do"]](fight, draft)
    whole = form.draft
    # A choice that goes can take the controls of others with it.
    while (seen := seen_draft(form)) not in (form.draft, draft):
        form, draft = FORMS[seen["do"]](fight, seen), seen
    return form, whole


def form_view(fight: Fight, draft: Json) -> FormView:
    of_group = group_keys(fight, draft)
    draft = action_draft(fight, draft, FORMS)
    party = party_of(fight, draft, of_group)
    form, whole = in_sight(fight, lead_draft(fight, party, draft) if party else draft)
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
                "warning": warning(fight, read_step(up), [outcome, *under_fire((fight, each) for each in steps[1:])]),
            }
    weighable = not any(each.sheet.unknown for each in fight.fighters)
    return laid_out(form, errors) | {
        "step": data,
        "plans": plans(fight, step) if step else [],
        "advice": bool(step and step.do in ADVISED and "by" in data and fight.settings.show_odds and weighable),
        "warning": warning(fight, step, [outcome]),
        # Without a verb, the form offers to roll or to take typed dice.
        "verb": None if outcome.needs_dice and not form.only_checks else form.verb,
    }
