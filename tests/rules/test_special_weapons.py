import pytest

from tests.rules.fights import END_TURN, HIT, attack, grapple, play, refused, step, swing

GARROTER = {"skills": {"exotic:monowire-garrote": 50}}
FRAG = {"id": "piston-spike", "grenade": "frag"}


def shocked(roll, turns=0, **keys):
    return swing("shock-baton", HIT | {"shock": roll}, *[END_TURN] * turns, touch_only=True, **keys)


def test_shock_is_a_som_check_with_energy_armor_and_size():
    assert shocked(1, bo={"armor": {"energy": 6}, "size": "small", "worn": ["shock-proof"]}).needed["shock"] == 61


def test_a_shock_baton_either_touches_or_damages():
    touch, blow = shocked(1), swing("shock-baton", HIT | {"damage": 4, "shock": 1})
    assert (touch.needed["attack"], touch.damage, touch.bo["conditions"]) == (90, 0, ["stunned"])
    assert (blow.needed["attack"], blow.damage, blow.bo["conditions"]) == (70, 4, ["stunned"])


def test_a_resisted_shock_stuns_for_three_turns():
    assert shocked(1, turns=3).bo["conditions"] == ["stunned"]
    assert shocked(1, turns=4).bo["conditions"] == []


@pytest.mark.parametrize(("roll", "turns"), [(90, 1), (60, 3), (88, 5)])
def test_a_failed_shock_incapacitates_longer_for_each_superior(roll, turns):
    assert shocked(roll, turns).bo["conditions"] == ["incapacitated", "stunned", "prone"]
    assert shocked(roll, turns + 1).bo["conditions"] == ["stunned", "prone"]


def test_of_two_durations_the_later_end_holds():
    again = attack(HIT | {"shock": 0}, weapon="shock-baton", touch_only=True)
    assert swing("shock-baton", HIT | {"shock": 90}, again, touch_only=True).bo["until"]["stunned"] == 61


def test_shock_spares_synthmorphs_and_can_be_switched_off():
    assert shocked(90, bo={"kind": "synthmorph"}).bo["conditions"] == []
    assert shocked(90, shock=False).bo["conditions"] == []


def test_a_shock_glove_shocks_on_a_punch_a_grab_or_a_touch():
    for deed in (attack(HIT), grapple(HIT), attack(HIT, touch_only=True)):
        outcome = play(
            deed | {"weapon": "shock-glove"}, ada={"wielding": ["shock-glove"]}, bo={"armor": {"kinetic": 20}}
        )
        assert "stunned" in outcome.bo["conditions"]


def test_eelware_shocks_by_itself_or_through_an_implant():
    eel = {"ware": ["eelware"]}
    assert "shock" in play(attack(HIT, weapon="eelware"), ada=eel).needed
    assert "shock" in swing("spur", HIT, ada=eel, electrify=True).needed
    assert "shock" not in swing("spur", HIT, ada=eel).needed
    with refused("only an implanted weapon"):
        swing("knife", ada=eel, electrify=True)
    with refused("no eelware"):
        swing("spur", electrify=True)


def test_a_garrote_needs_its_exotic_skill():
    assert swing("monowire-garrote").needed["attack"] == 15
    assert swing("monowire-garrote", ada=GARROTER).needed["attack"] == 50


@pytest.mark.parametrize(
    ("roll", "superior", "breaks"),
    [(60, True, True), (70, True, False), (77, True, True), (77, False, False), (2, True, False)],
)
def test_a_garrote_breaks_on_a_superior_failure(roll, superior, breaks):
    settings = {"critical_counts_as_superior": superior}
    outcome = swing("monowire-garrote", {"attack": roll, "defense": 45}, ada=GARROTER, settings=settings)
    assert outcome.ada["wielding"] == ([] if breaks else ["monowire-garrote"])


def test_a_broken_weapon_makes_none_of_the_attacks_left():
    outcome = swing("monowire-garrote", {"attack": [40, 1]}, ada=GARROTER, on=["Bo", "Cy"])
    assert (outcome.results[1]["hit"], outcome.results[1]["needed"]) == (False, {})


def test_a_vibroblade_pierces_only_when_sawing_the_helpless():
    helpless = {"conditions": ["immobilized"], "armor": {"kinetic": 8}}
    assert swing("vibroblade", HIT | {"damage": 10}, bo=helpless).damage == 2
    sawn = swing("vibroblade", HIT | {"damage": 10}, bo=helpless, sawing=True)
    assert (sawn.damage_dice, sawn.damage) == ("3d10+1d6", 6)
    with refused("held or has no defense"):
        swing("vibroblade", sawing=True)


def test_a_target_freed_in_mid_action_is_slashed_instead_of_sawn():
    holder = {"durability": 5, "holding": "Cy", "conditions": ["surprised"]}
    dice = {"attack": [2, 2], "defense": [None, 98], "damage": [20, 2]}
    outcome = swing("vibroblade", dice, bo=holder, sawing=True, on=["Bo", "Cy"])
    assert [each["damage_dice"] for each in outcome.results] == ["3d10+1d6", "1d10+1d6"]


@pytest.mark.parametrize(("environment", "damage"), [("vacuum", 16), ("underwater", 16), ("normal", 5)])
def test_a_wasp_knife_bursts_in_vacuum_or_underwater(environment, damage):
    assert swing("wasp-knife", HIT | {"damage": 3, "payload": 11}, environment=environment).damage == damage


def test_a_wasp_knife_fires_once_until_it_is_reloaded():
    dice = HIT | {"damage": 1, "payload": 2}
    again = attack(dice, weapon="wasp-knife")
    assert swing("wasp-knife", dice, again, environment="vacuum").damage == 3
    assert swing("wasp-knife", dice, step("reload", "Ada"), again, environment="vacuum").damage == 5


@pytest.mark.parametrize(
    "keys", [{"bo": {"armor": {"kinetic": 20}}}, {"trigger": False}, {"settings": {"wasp_needs_superior": True}}]
)
def test_a_wasp_knife_keeps_its_canister(keys):
    assert swing("wasp-knife", HIT, environment="vacuum", **keys).ada["wielding"] == ["wasp-knife"]


def test_a_loaded_wasp_knife_delivers_only_with_damage():
    loaded = {"id": "wasp-knife", "canister": "twitch"}
    assert swing(loaded, HIT).bo["doses"] == [{"toxin": "twitch", "starts": 2}]
    assert "doses" not in swing(loaded, HIT, bo={"armor": {"kinetic": 20}}).bo


@pytest.mark.parametrize("weapon", ["piston-spike", "piston-spear"])
def test_a_minigrenade_passes_armor_and_spends_the_weapon(weapon):
    dice = {"attack": 11, "defense": 98, "damage": 2, "payload": 3, "knockdown": 90}
    outcome = swing(FRAG | {"id": weapon}, dice, bo={"armor": {"kinetic": 30}})
    assert (outcome.damage, outcome.bo["conditions"], outcome.ada["wielding"]) == (9, ["prone"], [])
    assert "bystanders" in outcome.log


def test_a_touch_does_not_set_off_a_minigrenade():
    assert swing(FRAG, HIT, touch_only=True).ada["wielding"] == [FRAG]


@pytest.mark.parametrize(("roll", "until"), [(90, {"blinded": 2}), (60, {"blinded": 3}), (88, {})])
def test_a_dazzler_blinds_for_longer_the_worse_the_check(roll, until):
    bo = swing(FRAG | {"grenade": "dazzler"}, HIT | {"damage": 2, "blinding": roll}).bo
    assert (bo["conditions"], bo.get("until", {})) == (["blinded"], until)


@pytest.mark.parametrize("weapon", [FRAG, {"id": "knife", "coating": "twitch"}])
def test_a_reload_restores_the_weapon_as_it_was(weapon):
    assert swing(weapon, HIT | {"damage": 2}, step("reload", "Ada")).ada["wielding"] == [weapon]


def test_weapons_are_drawn_stowed_dropped_and_picked_up():
    def after(*deeds):
        outcome = play(*deeds, ada={"weapons": ["flex-cutter"], "ware": ["claws"]})
        return outcome.ada["wielding"], outcome.ada.get("weapons", []), outcome.bo["wielding"]

    draw = step("draw", "Ada", weapon="flex-cutter")
    assert after(draw) == (["flex-cutter"], [], [])
    assert after(draw, step("stow", "Ada")) == ([], ["flex-cutter"], [])
    assert after(draw, step("drop", "Ada"), step("pick-up", "Bo", dropped_by="Ada")) == ([], [], ["flex-cutter"])
    with refused("part of their body"):
        after(step("draw", "Ada", weapon="claws"), step("drop", "Ada"))
