"""A stat block that is used again and again is a pattern, and each copy of it is someone else."""

import pytest

from tests.rules.test_set_up import ask, control, found, item, set_up

GUARD = {"name": "Guard", "side": "Enemy", "durability": 30}
PATTERN = GUARD | {"identity": "g1", "pattern": True}


def is_tied(form):
    return form["step"]["fighters"][0]["identity"] == form["changes"][0]["identity"]


@pytest.mark.parametrize(
    ("fighter", "pattern"),
    [
        (GUARD, True),
        (GUARD | {"name": "Dock guard", "side": "Team"}, True),
        (GUARD | {"name": "Whipper", "side": "Team"}, True),
        (GUARD | {"name": "Triad Blade"}, True),
        (GUARD | {"name": "Killjoy", "pools": {"flex": 2}}, False),
        (GUARD | {"own_dice": True}, False),
        (GUARD | {"name": "Ada", "side": "Team"}, False),
        (GUARD | {"name": "Ada", "side": "Heroes"}, False),
    ],
)
def test_the_forms_start_from_what_is_likely_and_the_gm_can_say_otherwise(fighter, pattern):
    for choice in (None, not pattern):
        typed = set_up(fighter=fighter, pattern=choice)
        pasted = set_up(do="import", format="Notes", open=0, found=[found(fighter) | {"pattern": choice}])
        for form in (typed, pasted):
            is_pattern = pattern if choice is None else choice
            assert [each["on"] for each in control(form, "The roster keeps")["options"]] == [not is_pattern, is_pattern]
            assert (form["changes"][0]["value"].get("pattern", False), is_tied(form)) == (is_pattern, not is_pattern)
            assert "pattern" not in form["step"]["fighters"][0]


def test_each_copy_is_someone_else_however_it_is_added():
    steps = [
        item(ask("roster-menu", kept=[PATTERN], about={"kept": "g1"}), "Add to the fight")["step"],
        set_up(kept=[PATTERN], copy="g1")["step"],
        set_up(kept=[PATTERN], do="import", format="Link", found=[found(PATTERN)])["step"],
    ]
    for step in steps:
        (copy,) = step["fighters"]
        assert copy == GUARD | {"identity": copy["identity"]} != GUARD | {"identity": "g1"}


def test_a_dead_copy_is_kept_as_a_whole_pattern():
    dead = GUARD | {"name": "Guard 2", "identity": "c1", "damage": 99}
    menu = ask("menu", dead, name="Guard 2")
    (kept,) = (each["value"] for each in item(menu, "Keep in the roster")["changes"])
    assert kept == PATTERN | {"identity": kept["identity"]} != PATTERN | {"identity": "c1"}
    assert item(menu, "Keep as one person")["changes"][0]["identity"] == "c1"
