"""A form's errors are sentences that name the field, whatever its label."""

import pytest

from pyengine.views.controls import edited, fields_of
from pyengine.views.form import complaint
from tests.rules.test_api import ask

ARMED = {"ranged": ["assault-rifle"], "grenades": {"frag": 2}, "damage": 5}
ON_BO = {"by": "Ada", "targets": ["Bo"]}
FORMS = [
    *(("form", ON_BO | {"do": do}) for do in ("attack", "shoot", "blast")),
    *(("form", {"do": do, "targets": ["Ada"]}) for do in ("heal", "test", "stress")),
    ("form", {"do": "effect", "targets": ["Ada"], "effect": {"name": "Dazzled"}}),
    ("form", {"do": "wait"}),
    ("form", {"do": "set-table"}),
    ("set-up", {"do": "edit", "by": "Ada"}),
]


@pytest.mark.parametrize(("what", "draft"), FORMS, ids=[draft["do"] for _, draft in FORMS])
def test_a_word_in_any_number_field_is_turned_down_by_that_fields_name(what, draft):
    form = ask(what, ARMED, draft=draft)
    numbers = [each for each in fields_of(form["sections"]) if each["kind"] == "number"]
    assert numbers
    for each in numbers:
        (error,) = ask(what, ARMED, draft=edited(form["draft"], [(each["path"], "many")]))["errors"]
        assert error["message"].startswith(f"The “{each['label']}” field must be a")
        assert error["message"].endswith(', not "many".')


def test_a_problem_with_a_subject_of_its_own_follows_a_colon():
    assert complaint("Canister", "only a wasp knife has a canister", "choice") == (
        "Check the “Canister” choice: only a wasp knife has a canister."
    )
