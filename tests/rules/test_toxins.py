import pytest

from tests.rules.fights import END_TURN, HIT, attack, play, refused, step, swing

STAB = HIT | {"damage": 1}
PROBE = attack(by="Cy", defense="fray")


def coated(toxin):
    return {"id": "knife", "coating": toxin}


def onset(**dice):
    return END_TURN, END_TURN | {"dice": dice}


def test_a_coating_is_used_up_by_the_first_blow_through_armor():
    assert swing(coated("twitch"), STAB).ada["wielding"] == ["knife"]
    assert swing(coated("twitch"), STAB, bo={"armor": {"kinetic": 3}}).ada["wielding"] == [coated("twitch")]


def test_a_toxin_starts_at_the_end_of_the_next_turn():
    assert swing(coated("twitch"), STAB, END_TURN, PROBE).needed["defense"] == 50
    assert swing(coated("twitch"), STAB, *onset(toxin=90)).bo["conditions"] == ["incapacitated"]


def test_a_resisted_toxin_still_impairs_until_it_runs_out():
    assert swing(coated("twitch"), STAB, *onset(toxin=45), *[END_TURN] * 199, PROBE).needed["defense"] == 30
    assert swing(coated("twitch"), STAB, *onset(toxin=45), *[END_TURN] * 200, PROBE).needed["defense"] == 50


def test_toxin_damage_is_a_blow_past_armor_for_its_turns():
    tick = END_TURN | {"dice": {"toxin_damage": 2, "toxin": 1, "wound": 1}}
    bo = swing(coated("btx2"), HIT | {"damage": 4}, *[tick] * 6, bo={"armor": {"kinetic": 5}}).bo
    assert (bo["damage"], bo["wounds"]) == (1 + 3 * 12, 3)


def test_a_stunned_wil_check_takes_only_ten():
    assert (
        "WIL check 45, Stunned −10." in swing(coated("neuropath"), STAB, *onset(), bo={"conditions": ["stunned"]}).log
    )


def test_a_critical_failure_doses_the_wielder():
    ada = swing(coated("twitch"), {"attack": 88}).ada
    assert (ada["doses"], ada["wielding"]) == ([{"toxin": "twitch", "starts": 2}], ["knife"])


@pytest.mark.parametrize(
    ("toxin", "bo", "roll", "halved"),
    [
        ("twitch", {"kind": "synthmorph"}, 90, None),
        ("twitch", {"gland": "twitch"}, 90, None),
        ("twitch", {"ware": ["toxin-filters"]}, 45, None),
        ("twitch", {"ware": ["toxin-filters"]}, 46, True),
        ("twitch", {"ware": ["medichines"]}, 1, True),
        ("twitch", {"ware": ["medichines", "toxin-filters"]}, 90, None),
        ("twitch", {"ware": ["nanophages"]}, 1, False),
        ("necrosis", {"ware": ["nanophages"]}, 45, None),
        ("necrosis", {"ware": ["nanophages"]}, 46, True),
        ("necrosis", {"ware": ["medichines", "toxin-filters"]}, 1, False),
    ],
)
def test_defenses_negate_or_halve_a_dose(toxin, bo, roll, halved):
    doses = swing(coated(toxin), STAB | {"toxin": roll}, bo=bo).bo.get("doses", [])
    assert [dose.get("halved", False) for dose in doses] == ([] if halved is None else [halved])


def test_a_halved_toxin_has_half_the_modifier_damage_and_duration():
    filtered = swing(coated("twitch"), STAB | {"toxin": 90}, *onset(toxin=75), PROBE, bo={"ware": ["toxin-filters"]})
    assert (filtered.needed["defense"], filtered.bo["conditions"]) == (40, [])
    tick = END_TURN | {"dice": {"toxin_damage": 3, "toxin": 1}}
    assert swing(coated("btx2"), STAB, *[tick] * 6, bo={"ware": ["medichines"]}).bo["damage"] == 3 + 2 * 7


def test_a_slap_patch_delivers_a_dermal_dose_on_a_touch():
    assert play(attack(HIT, touch_only=True, patch="twitch"), bo={"armor": {"kinetic": 20}}).bo["doses"]
    assert "doses" not in play(attack(HIT, touch_only=True, patch="twitch"), bo={"worn": ["immunogenic"]}).bo
    with refused("dermal vector"):
        play(attack(touch_only=True, patch="necrosis"))
    with refused("touch-only"):
        play(attack(patch="twitch"))


def test_a_weapon_or_an_implant_is_coated_from_a_vial_or_a_gland():
    assert play(step("coat", "Ada", toxin="btx2"), ada={"wielding": ["knife"]}).ada["wielding"] == [coated("btx2")]
    from_gland = play(step("coat", "Ada"), ada={"wielding": ["claws"], "gland": "necrosis"})
    assert from_gland.ada["wielding"] == [{"id": "claws", "coating": "necrosis"}]
    with refused("dermal or injection"):
        swing(coated("flight"))


def test_nervex_kills_when_its_time_is_up():
    assert "dead" in play(END_TURN, bo={"doses": [{"toxin": "nervex", "starts": -199}]}).bo["conditions"]


def test_a_venomous_attack_never_runs_dry():
    sting = {"name": "Sting", "damage": "1d6", "traits": ["toxin-twitch"], "printed": True}
    assert len(swing(sting, STAB, attack(STAB, weapon="Sting")).bo["doses"]) == 2
