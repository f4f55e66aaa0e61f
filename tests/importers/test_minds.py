"""Stress, checks and psi-chi sleights."""

import pytest

from pyengine.state.fighter import fighter
from tests.importers.reading import SAMPLES, only, picked
from tests.importers.test_foundry_guns import eclipsephase, ep2e, item


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ghoul\nStress Test: SV 1d10/1\nDUR 30", "1d10/1"),
        ("Ghoul\nSTRESS: SV 1d6 + 2 THREAT POOL: 3 DUR: 30", "1d6+2"),
        ("Ghoul: DUR 30, SV 1d6 − 2, Fray 40", "1d6-2"),
        ("Ghoul\nDUR 30\nSV 1d10/half", "1d10/half"),
        ("Name,DUR,SV\nGhoul,30,2d6", "2d6"),
    ],
)
def test_a_stress_value(text, wanted):
    found = only(text)
    assert (picked(found.fighter, "name", "stress_value", "weapons"), found.skipped) == (("Ghoul", wanted, None), ())


def test_what_limits_a_stress_value_is_named():
    found = only("Ghoul\nStress Test: SV 1d6 (feeding), SV 2d6/1 (birth)\nDUR 30")
    assert found.fighter["stress_value"] == "1d6"
    assert found.skipped == ("Stress Value 1d6: “(feeding), SV 2d6/1 (birth)” was not applied.",)


def test_foundry_keeps_the_stress_that_was_taken():
    horror = {"stress": {"sv": "1d10 + 1", "minStressOption": "value", "minSV": 2}}
    first = ep2e(mentalHealth={"damage": 9, "wounds": 1}, threatDetails=horror)
    second = eclipsephase(health={"mental": {"value": 9}}, mental={"trauma": 1}, stresstest="SV 1d10+1/2")
    for found in (first, second):
        assert picked(found.fighter, "stress", "traumas", "stress_value") == (9, 1, "1d10+1/2")


def test_every_aptitude_check_is_kept():
    data = only("Sage: DUR 30, COG 20/70, INT 15/55, SAV 10").fighter
    assert picked(data, "cog_check", "int_check", "sav") == (70, 55, 10)


def test_sleights_change_only_the_figures_that_are_not_printed():
    sleights = "Psi-Chi Sleights: Predictive Boost, Heightened Awareness, High Pain Threshold, Eidetic Recall"
    found = only(f"Async\nDUR 30, Initiative 8, Perceive 60, REF 15, INT 15\n{sleights}")
    stats = fighter(found.fighter).stats
    assert (stats.initiative, stats.perceive, stats.wounds_ignored) == (8, 60, 1)
    assert found.skipped == ("Not applied: Eidetic Recall.",)


def test_a_sheets_sleights_are_not_added_to_its_figures():
    rows = "PSI SLEIGHTS\nPredictive Boost +2 Initiative.\nSomatic Control Gain 1 Vigor.\nGEAR\nCharisma Pills Sweet.\n"
    data = only(SAMPLES["pregen.txt"].replace("GEAR\n", rows)).fighter
    assert set(data["ware"]) - set(only(SAMPLES["pregen.txt"]).fighter["ware"]) == {
        "predictive-boost",
        "somatic-control",
    }
    assert (fighter(data).stats.initiative, fighter(data).points["vigor"]) == (7, 4)


@pytest.mark.parametrize("effects", [[], [{"type": "initiative", "modifier": 2}]])
def test_a_foundry_sleight_counts_once_with_or_without_an_effect(effects):
    data = ep2e(item("sleight", "Predictive Boost", sleightType="chi", effectsToSelf=effects)).fighter
    assert (data["ware"], fighter(data).stats.initiative) == (["predictive-boost"], 9)


def test_an_async_comes_with_their_sleights_infection_and_strain():
    lines = ("Psychic Stab: 65, DV 2d10", "Psi-Gamma Sleights: Spam, Déjà Vu", "Infection: 28", "Sub-strain: The Beast")
    found = only("\n".join(("Async", "DUR 30, WIL 20", *lines)))
    assert set(found.fighter["ware"]) == {"psi-2", "psychic-stab", "spam", "deja-vu"}
    assert picked(found.fighter, "skills", "infection", "strain") == ({"psi": 65}, 28, "beast")


def test_a_word_such_as_pain_is_a_sleight_only_in_a_list_of_them():
    assert "ware" not in only("Thug\nDUR 30\nTraits: Pain, Static").fighter


def test_foundrys_doubled_figures_are_not_doubled_again():
    boost = item(
        "sleight", "Predictive Boost", sleightType="chi", effectsToSelf=[{"type": "initiative", "modifier": 2}]
    )
    actor = ep2e(boost, item("sleight", "Spam", sleightType="gamma")).fighter
    assert set(actor["ware"]) == {"predictive-boost", "spam", "psi-2"}
    infected = actor | {"initiative": 11, "infection": 40, "chi_doubled": True}
    assert fighter(infected).stats.initiative == 11
