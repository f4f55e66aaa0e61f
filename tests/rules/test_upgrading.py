"""Saves in which each fight had its own copy of a character."""

from tests.rules.test_seating import BERK, HOOK
from tests.rules.test_set_up import ANY, ask

FOE = {"name": "Foe", "side": "Enemy", "durability": 30}
WOUNDED, SUITED = BERK | {"damage": 9}, BERK | {"worn": ["vacsuit-light"]}


def fought(name, *fighters, **more):
    return {"name": name, "fight": {"fighters": [*fighters, FOE]}, "actions": ["join", "attack"], **more}


def prepared(name, *fighters):
    return fought(name, *fighters, actions=["join", "correct"])


def upgraded(kept, *fights, weapons=()):
    return ask("upgrade", saves={"fighters": [{"value": kept}], "fights": fights, "weapons": weapons})


def test_copies_that_are_alike_become_the_character_and_nothing_is_said():
    fight = fought("Docks", BERK | {"side": "Enemy", "conditions": ["prone"]})
    assert upgraded(BERK, fight) == {
        "fighters": [BERK],
        "fights": [{"fight": fight["fight"], "identities": {}, "left": False}],
        "notes": [],
    }


def test_every_version_is_kept_and_the_one_who_last_fought_is_the_character():
    reply = upgraded(BERK, prepared("Airlock", SUITED), fought("Docks", WOUNDED), prepared("Pit", BERK))
    assert reply["fighters"] == [WOUNDED, BERK | {"name": "Berk 2", "identity": ANY}]
    assert [list(each["identities"]) for each in reply["fights"]] == [["b1"], [], []]
    assert reply["fights"][0]["fight"]["fighters"][0] == SUITED | {"identity": reply["fights"][0]["identities"]["b1"]}
    assert reply["notes"] == [
        "Berk is as in Docks, and the roster’s version is kept as Berk 2.",
        "Airlock keeps its own version of Berk.",
    ]


def test_a_fight_that_is_over_is_a_record_and_displaces_nobody_unless_it_is_open():
    over = {"name": "Docks", "fight": {"fighters": [WOUNDED, FOE | {"damage": 99}]}}
    reply = upgraded(SUITED, over, prepared("Pit", BERK))
    assert (reply["fighters"], reply["fights"][0]) == (
        [SUITED],
        {"fight": over["fight"], "identities": {}, "left": True},
    )
    reply = upgraded(SUITED, over | {"is_open": True})
    assert ([each.get("damage") for each in reply["fighters"]], reply["fights"][0]["left"]) == ([9, None], False)


def test_someone_who_has_yet_to_fight_is_as_a_prepared_fight_has_them():
    assert upgraded(BERK, prepared("Pit", BERK), prepared("Airlock", SUITED))["fighters"][0] == SUITED


def test_a_guard_becomes_a_pattern_and_its_copies_their_own():
    guard = {"name": "Guard", "side": "Enemy", "durability": 30}
    reply = upgraded(guard, fought("Docks", BERK, guard | {"damage": 9}), prepared("Pit", guard))
    assert (reply["fighters"], reply["notes"]) == ([guard | {"pattern": True}], [])
    assert len({each["identities"]["Guard"] for each in reply["fights"]}) == 2


def test_a_holders_version_of_a_weapon_stays_theirs():
    heavy = {"name": "Hook", "damage": "3d10"}
    reply = upgraded(BERK | {"weapons": [HOOK, HOOK | heavy]}, weapons=[HOOK])
    assert reply["fighters"][0]["weapons"] == [HOOK, heavy]


def test_what_is_damaged_is_left_as_it_is():
    kept, fight = {"name": "Berk", "durability": "x"}, {"name": "Docks", "fight": {"turn": "x"}}
    reply = upgraded(kept, fight)
    assert (reply["fighters"], reply["fights"][0]["fight"]) == ([kept], fight["fight"])
