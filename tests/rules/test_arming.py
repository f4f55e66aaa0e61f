"""Guns, ammunition and grenades on the Gear shelf and in the editor."""

import pytest

from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import AMMO, GUNS, SETTINGS
from pyengine.book.threats import THREATS
from pyengine.state.fighter import fighter
from pyengine.views.controls import edited, every_control
from tests.rules.fights import ADA, harm, play
from tests.rules.test_seating import in_seat
from tests.rules.test_set_up import ask, control, item, notes, set_up

PISTOL = {"id": "medium-pistol"}
SHOOTER = ADA | {"skills": {"guns": 50}, "ranged": [PISTOL | {"rounds": 7}, "stunner", "seeker-pistol"]}


class Editor:
    """The editor of a fighter in a fight."""

    def __init__(self, who=ADA, now=None, **changes):
        self.who = who | changes
        self.form = set_up(self.who, by=self.who["name"], now=now)

    def change(self, edits):
        self.form = ask("set-up", self.who, draft=edited(self.form["draft"], edits))
        return self

    def choose(self, under, label):
        return self.change(
            next(each for each in control(self.form, under)["options"] if each["label"] == label)["edits"]
        )

    def type(self, label, text):
        return self.change([(control(self.form, label)["path"], text or None)])

    def labels(self):
        return [each["label"] for each in every_control(self.form["sections"])]

    def saved(self):
        assert self.form["errors"] == []
        return ask("act", self.who, step=self.form["step"])["fight"]["fighters"][0]


def offers(who, kind, name):
    return ask("roster-menu", who, about={"gear": kind, "id": name})["groups"][0]["items"]


def given(who, offer):
    return ask("act", who, step=offer["step"])["fight"]["fighters"][0]


def test_the_shelf_has_every_gun_round_and_grenade():
    listed = [row["menu"] for row in ask("book")["gear"]]
    guns, rounds, grenades = (
        {each["id"] for each in listed if each["gear"] == kind} for kind in ("gun", "ammo", "grenade")
    )
    assert guns | {other for each in guns for other in SETTINGS.get(each, ())} == set(GUNS)
    assert (rounds, grenades) == (set(AMMO), set(GRENADES))


def test_ammunition_goes_only_into_a_gun_that_takes_it():
    (zap,) = offers(SHOOTER, "ammo", "zap")
    loaded = given(SHOOTER, zap)
    assert loaded["ranged"] == [PISTOL | {"rounds": 7, "ammo": "zap"}, "stunner", "seeker-pistol"]
    assert offers(loaded, "ammo", "zap") == [{"label": "Ada", "hint": "already in the Medium Pistol"}]
    assert [each["hint"] for each in offers(SHOOTER, "ammo", "homing")] == [
        "into the Medium Pistol",
        "into the Seeker Pistol",
    ]
    railgun = ADA | {"ranged": [PISTOL | {"railgun": True}]}
    assert offers(railgun, "ammo", "zap") == [{"label": "Ada", "hint": "has no gun for it"}]


def test_a_grenade_is_counted_or_loaded_into_a_seeker():
    carrier = SHOOTER | {"grenades": {"frag": 2, "stun": 1}}
    carried, loaded = offers(carrier, "grenade", "frag")
    assert given(carrier, carried)["grenades"] == {"frag": 3, "stun": 1}
    assert given(carrier, loaded)["ranged"][2] == {"id": "seeker-pistol", "grenade": "frag"}
    assert [each["hint"] for each in offers(carrier, "grenade", "heap")] == ["into the Seeker Pistol"]


def test_a_gun_given_in_the_roster_reaches_the_fight():
    offer = item(ask("roster-menu", kept=[ADA], about={"gear": "gun", "id": "holdout"}), "Ada")
    assert offer["changes"][0]["value"]["ranged"] == ["holdout"]
    assert in_seat(ADA, offer["changes"][0]["value"])["ranged"] == ["holdout"]


@pytest.mark.parametrize("name", [name for name, each in THREATS.items() if "ranged" in each.fighter])
def test_opening_each_gun_of_a_threat_changes_nothing(name):
    editor = Editor(THREATS[name].fighter)
    for gun in fighter(editor.who).status.ranged:
        assert "Own skill" in editor.choose(gun.name, "Edit").labels()
    assert editor.form["step"]["set"] == {}


def test_a_book_gun_is_picked_loaded_and_fitted():
    editor = Editor().choose("Gun or grenade", "Assault Rifle").type("Guns", "55")
    assert "Ammunition" not in editor.labels()
    editor.choose("Assault Rifle", "Edit").choose("Ammunition", "Capsule").choose("Toxin", "Twitch")
    saved = editor.choose("Fittings", "Gyromount").type("Rounds left", "12").saved()
    traits = ["long", "two-handed", "gyromount"]
    assert saved["ranged"] == [
        {"id": "assault-rifle", "traits": traits, "rounds": 12, "ammo": "capsule", "toxin": "twitch"}
    ]
    assert saved["skills"] == {"guns": 55}
    assert "toxin" not in editor.choose("Ammunition", "Biter").saved()["ranged"][0]
    assert editor.choose("Fittings", "Railgun").saved()["ranged"] == [
        {"id": "assault-rifle", "traits": traits, "railgun": True}
    ]
    assert "Ammunition" not in editor.labels()


def test_a_seeker_asks_for_its_missile():
    editor = Editor().choose("Gun or grenade", "Seeker Pistol").choose("Missile", "Gas/Smoke").choose("Toxin", "CR Gas")
    assert editor.saved()["ranged"] == [{"id": "seeker-pistol", "grenade": "gas-smoke", "toxin": "cr-gas"}]
    assert [each["label"] for each in control(editor.form, "Ammunition")["options"]] == [
        "Standard",
        "Accushot",
        "Homing",
    ]


def test_too_many_rounds_are_turned_down_at_their_field_and_the_others_stay():
    editor = Editor(SHOOTER).choose("Medium Pistol", "Edit").type("Rounds left", "17")
    assert [each["message"] for each in editor.form["errors"]] == [
        "The “Rounds left” field must be at most the capacity, 16, not 17."
    ]
    assert "Ammunition" in editor.labels()


def test_a_ranged_attack_of_ones_own():
    editor = Editor().choose("Gun or grenade", "A ranged attack of your own…").type("Attack name", "Nailer")
    editor.choose("Family", "Kinetic").choose("Ammunition", "Zap").choose("Family", "Spray")
    editor.type("Damage dice", "2d6").type("Range in m", "12").type("Capacity", "40").choose("Traits", "Cone")
    editor.choose("Modes", "FA").choose("Modes", "SA").choose("Modes", "FA")
    nailer = {"name": "Nailer", "family": "spray", "damage": "2d6", "traits": ["cone"], "modes": ["fa"]}
    assert editor.saved()["ranged"] == [nailer | {"range": 12, "capacity": 40}]


def test_a_count_of_grenades_keeps_its_field_while_it_is_retyped():
    editor = (
        Editor(grenades={"stun": 1}).choose("Gun or grenade", "Frag Grenade").choose("Gun or grenade", "Frag Grenade")
    )
    assert editor.saved()["grenades"] == {"stun": 1, "frag": 2}
    assert editor.type("Stun grenades", "").saved()["grenades"] == {"frag": 2}
    assert editor.type("Stun grenades", "12").saved()["grenades"] == {"stun": 12, "frag": 2}


@pytest.mark.parametrize(
    ("name", "book", "capacity", "reach"),
    [
        ("Medium pistol", "medium-pistol", 16, 30),
        ("SMG", "submachine-gun", 31, 50),
        ("Sub-machine gun", "submachine-gun", 31, 50),
        ("Railgun Rifle", "assault-rifle", 91, 150),
        ("Heavy Pistol (Railgun)", "heavy-pistol", 19, 52),
        ("Agonizer (roast)", "agonizer-roast", 20, 15),
    ],
)
def test_an_old_gun_takes_the_books_handling_and_keeps_its_own_figures(name, book, capacity, reach):
    editor = Editor(ranged=[{"name": name, "skill": 45, "damage": "1d10+9", "traits": ["knockdown"]}])
    (gun,) = fighter(editor.choose("The book’s modes, rounds and range", "Use these").saved()).status.ranged
    assert (gun.id, gun.modes, gun.capacity, gun.range) == (book, GUNS[book].modes, capacity, reach)
    assert (gun.name, gun.skill, str(gun.damage), "knockdown" in gun.traits) == (name, 45, "1d10+9", True)
    assert "The book’s modes, rounds and range" not in editor.labels()


@pytest.mark.parametrize("gun", [{"name": "Nail gun"}, {"name": "Railgun Torch"}, {"name": "SMG", "capacity": 5}])
def test_the_books_handling_is_not_offered_on_a_guess_or_over_ones_own(gun):
    assert "The book’s modes, rounds and range" not in Editor(ranged=[gun | {"damage": "2d10"}]).labels()


def test_lasting_effects_are_removed_and_a_net_takes_its_grapple_along():
    editor = Editor(now=True, effects=["burning", "entangled", "foam"], conditions=["grappled", "prone"])
    assert control(editor.form, "On fire")["hint"] == "2d10 a turn"
    saved = editor.choose("Entangled", "Remove Entangled").saved()
    assert (saved["effects"], saved["conditions"]) == ([{"id": "burning"}], ["prone"])
    assert "effects" not in editor.choose("On fire", "Remove On fire").saved()


def test_an_edit_in_the_roster_leaves_fired_rounds_gone():
    now = in_seat(ADA | {"ranged": [PISTOL | {"rounds": 4}]}, ADA | {"ranged": [PISTOL | {"ammo": "zap"}]})
    assert now["ranged"] == [PISTOL | {"rounds": 4, "ammo": "zap"}]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("snapper", "Red threat · Roller 8/40, Walker 4/20"),
        ("ganger", "Yellow threat · Walker 4/20 · Our template, not the book’s"),
    ],
)
def test_a_threats_card_has_its_level_movement_and_perceive(name, line):
    form = set_up(threat=name)
    assert line in notes(form).splitlines()
    assert {"label": "Perceive", "value": str(THREATS[name].fighter["skills"]["perceive"])} in control(form, "")[
        "facts"
    ]


def test_an_effect_takes_along_the_condition_that_it_brought():
    editor = Editor(now=True, effects=["disoriented"], conditions=["dazed", "prone"])
    assert editor.choose("Disoriented", "Remove Disoriented").saved()["conditions"] == ["prone"]


def test_only_a_yellow_threat_is_offered_to_drop_at_one_hit_and_every_copy_does():
    def offered(form):
        return {each["label"]: each["edits"] for each in control(form, "Before adding")["options"]}

    assert "Drop at one solid hit" not in offered(set_up(threat="soldier"))
    form = set_up(threat="ganger", count=3)
    form = ask("set-up", draft=edited(form["draft"], offered(form)["Drop at one solid hit"]))
    gang = form["step"]["fighters"]
    assert [each["mook"] for each in gang] == [True] * 3
    assert "unconscious" in play(harm(5), bo=gang[0] | {"name": "Bo"}).bo["conditions"]


def test_rounds_with_a_trait_reach_a_gun_that_is_in_use():
    was = ADA | {"ranged": [PISTOL]}
    ask("form", was, ADA | {"name": "Bo"}, draft={"do": "shoot", "by": "Ada"})
    now = was | {"ranged": [PISTOL | {"ammo": "zap"}]}
    assert in_seat(was, now)["ranged"] == now["ranged"]


def test_a_gun_that_becomes_a_railgun_loses_the_rounds_loaded_in_the_fight():
    now = ADA | {"ranged": [PISTOL | {"railgun": True}]}
    copy = ADA | {"ranged": [PISTOL | {"ammo": "zap", "rounds": 3}]}
    assert in_seat(copy, now)["ranged"] == [PISTOL | {"rounds": 3, "railgun": True}]


def test_renaming_a_gun_of_ones_own_leaves_its_copy_the_rounds_that_it_has():
    gun = {"name": "Zip gun", "damage": "1d10", "capacity": 6}
    now, copy = (ADA | {"ranged": [gun | each]} for each in ({"name": "Slam gun"}, {"rounds": 2}))
    assert in_seat(copy, now)["ranged"] == [gun | {"name": "Slam gun", "rounds": 2}]


@pytest.mark.parametrize(
    "pending",
    [
        {"sights": {"target": "Bo", "aimed": True}},
        {"suppressing": {"weapon": "medium-pistol", "roll": {"value": 12}, "until": 2}},
    ],
)
def test_someone_who_is_aiming_or_suppressing_can_be_edited(pending):
    fighters = ADA | {"ranged": [PISTOL]} | pending, ADA | {"name": "Bo"}
    draft = ask("set-up", *fighters, draft={"do": "edit", "by": "Ada"})["draft"]
    assert ask("set-up", *fighters, draft=draft | {"fighter": draft["fighter"] | {"damage": "3"}})["step"]["set"] == {
        "damage": 3
    }
