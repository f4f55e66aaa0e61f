"""A choice whose control has gone from a form does not act."""

from random import Random

import pytest

from pyengine.play.moves import moves, table_moves
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited, every_control, fields_of
from tests.random_gm import ask, random_fight
from tests.rules.fights import ADA, BO, CY

POOLS = {"pools": {"vigor": 1, "insight": 1, "moxie": 1}, "side": "Team"}
FIGHT = {"fighters": [ADA | POOLS | {"wielding": ["shock-baton", "knife"]}, BO | POOLS, CY | {"side": "Enemy"}]}
# What a menu's item has settled, and what the shot form always says.
GIVEN = ("do", "by", "targets", "weapon", "power", "number", "keep_cover")


def options(form):
    return [each for control in every_control(form["sections"]) for each in control.get("options", ())]


def tapping(draft, *labels, fight=FIGHT):
    form = ask("form", fight, draft=draft)
    for label in labels:
        chip = next(each for each in options(form) if each["label"] == label)
        form = ask("form", fight, draft=edited(form["draft"], chip["edits"]))
    return form


@pytest.mark.parametrize("do", ["test", "stress"])
@pytest.mark.parametrize("others", ["Team", "Everyone"])
def test_one_rollers_point_is_not_spent_by_a_whole_side(do, others):
    draft = {"do": do, "targets": ["Ada"]}
    assert tapping(draft, "Add 20")["step"]["spend"] == {"test": "plus-20"}
    form = tapping(draft, "Add 20", others)
    assert not form["errors"]
    assert not form["step"].get("spend")
    assert not form["draft"].get("spend")


def test_a_switch_goes_with_the_weapon_that_had_it():
    draft = {"do": "attack", "by": "Ada", "weapon": "shock-baton"}
    assert tapping(draft, "Shock")["step"]["shock"] is False
    assert "shock" not in tapping(draft, "Shock", "Knife")["step"]


def test_a_defenders_point_goes_with_their_defense():
    draft = {"do": "attack", "by": "Cy", "targets": ["Bo"]}
    assert tapping(draft, "Add 20")["step"]["spend"] == {"defense": "plus-20"}
    assert not tapping(draft, "Add 20", "None")["step"].get("spend")


def test_a_choice_outlasts_a_mistake_that_hides_its_control():
    draft = {"do": "attack", "by": "Ada", "targets": ["Ada"], "spend": {"attack": "plus-20"}}
    assert tapping(draft)["errors"]
    assert tapping(draft, "Cy")["step"]["spend"] == {"attack": "plus-20"}


def choices(data, path=()):
    for name, value in data.items():
        if isinstance(value, dict):
            yield from choices(value, (*path, name))
        elif name not in GIVEN and (any(value) if isinstance(value, list) else value is not None):
            yield (*path, name)


def unseen(form):
    """The step's choices that no field holds, and that no chip sets or is the switch of."""
    paths = [each["path"] for each in fields_of(form["sections"])]
    for chip in options(form):
        paths += [path for path, value in chip["edits"] if value is not None] or [chip["edits"][0][0]]
    return [
        each for each in choices(form["step"]) if not any(each[: len(it)] == tuple(it[: len(each)]) for it in paths)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_tapped_every_choice_of_the_step_has_a_control(seed):
    random = Random(seed)
    fight, checked = random_fight(random), 0
    state = read_fight(fight)
    for move in (*moves(state, state.fighters[0]), *table_moves(state)):
        if not move.has_options or move.refusal():
            continue
        form = ask("form", fight, draft=move.step)
        for _ in range(30 if move.step["do"] in ("attack", "shoot", "blast") else 8):
            rows = [each["options"] for each in every_control(form["sections"]) if each.get("options")]
            form = ask("form", fight, draft=edited(form["draft"], random.choice(random.choice(rows))["edits"]))
            if not form["errors"]:
                assert unseen(form) == [], form["step"]
                checked += 1
    assert checked > 50
