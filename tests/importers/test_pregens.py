import pytest

from pyengine import InputError
from tests.importers.reading import SAMPLES, blows, fighters, only, picked

CHROME = SAMPLES["pregen.txt"]
FIRST_PAGE = CHROME[: CHROME.index("GEAR\nPet")]
OTHER = CHROME.replace("TALLOW", "WICK").replace("Fray v 65", "Fray v 30").replace("5/9", "1/2")
LAYOUT = """
DAMAGE TAKEN     WOUNDS TAKEN                         TA L LOW
   [SPENT]         [SPENT]                       ODILE VAN
   i m v f                                              TONGEREN ◀▶ WRE
     1           0           2 4        3             EGO TRAITS: Pain Tolerance (Level 2)
                               ↑
  INSIGHT      MOXIE        VIGOR      FLEX
           [SAV, WIL, REP]
   10 ↑11        50 ↑ 55       75 ↑ 83          1
WOUND THRESHOLD    DURABILITY    DEATH RATING    EGO FLEX
Ware: Biomods, ↑MPHardened Skeleton,                  MUSE: Pip
  ↑GP Medichines
Notes: Large size ▶227
BRUTE                     BIOMORPH
   COG      INT      REF      SAV       SOM      WIL
  10 30    20 60    15 45   10 30 25   25 75 85  15 45
                                ↓
  Initiative: 7 • Lucidity: 30
  Padded Coat     Min/1         5/9
     AV 3/6
                          ENERGY / KINETIC
  Athletics     v 45        Melee      v 60
  Fray          v 65
\f     TALLOW
ATTACKS
Boat Hook\tLong pole, DV 2d10 + 1, reach,
     two-handed        Use Skill: Melee 60
Flare Gun     DV 1d10 + 2, SS, Ammo 1, Range 20    Use Skill: G uns 35
Unarmed\tDV 1d10 + 1d6     Use Skill:Melee 60
"""
COLUMNS = (
    "DAMAGE TAKEN|[SPENT]|i m v f|1||0||2 ↑4||3|INSIGHT|MOXIE|[SAV, WIL, REP]|VIGOR|FLEX|10 ↑11|WOUND THRESHOLD|"
    "50 ↑ 55|75 ↑ 83|DURABILITY|1|DEATH RATING|EGO FLEX|Ware: Biomods, ↑MPHardened Skeleton,|↑GP Medichines|"
    "Notes: Large size|BRUTE|TALLOW|ODILE VAN|TONGEREN ◀▶ WRE|EGO TRAITS: Pain Tolerance (Level 2)|BIOMORPH|"
    "COG|INT|REF|SAV|SOM|WIL|10 30|20 60|15 45|10 30 ↓ 25|25 75 85|15 45|Initiative: 7|"
    "Skill|Athletics|Deceive|↑85|Fray|Know: Wrecks|Melee||Total|v 45|m 55|AV 3/6|ARMOR RATING|5/9|ENERGY / KINETIC|"
    "v 65|i 40|v 60|TALLOW|ATTACKS|Boat Hook|Flare Gun|Unarmed|Follows her about. (Fray 30, Melee 20.)|"
    "DV 2d10 + 1, reach, two-handed|DV 1d10 + 2, SS, Ammo 1, Range 20|DV 1d10 + 1d6|"
    "Use Skill: Melee 60|Use Skill: Guns 35|Use Skill: Melee 60"
).replace("|", "\n")


@pytest.mark.parametrize("text", [CHROME, LAYOUT, COLUMNS], ids=["chrome", "layout", "columns"])
def test_each_order_of_the_text_gives_the_same_character(text):
    data = only(text).fighter
    assert picked(data, "name", "kind", "size", "initiative") == ("Tallow", "biomorph", "large", 7)
    assert picked(data, "wound_threshold", "durability", "death_rating") == (11, 55, 83)
    assert picked(data, "melee", "fray", "som", "som_check", "ref", "wil") == (60, 65, 25, 85, 15, 15)
    assert picked(data, "armor", "pools") == ({"energy": 5, "kinetic": 9}, {"insight": 1, "vigor": 4, "flex": 3})
    assert picked(data["skills"], "athletics", "guns") == (45, 35)
    assert set(data["ware"]) == {"biomods", "hardened-skeleton", "medichines", "pain-tolerance-2"}
    assert blows(data) == {"Boat Hook": "2d10+1", "Unarmed": "1d10+1d6"}
    assert picked(data["weapons"][0], "reach", "traits") == (10, ["two-handed"])
    assert [picked(each, "name", "skill", "damage") for each in data["ranged"]] == [("Flare Gun", 35, "1d10+2")]
    assert picked(data["ranged"][0], "modes", "capacity", "range") == (["ss"], 1, 20)


def test_a_sheet_keeps_its_grenades_and_a_gun_with_no_dice():
    rows = "Microwave Agonizer SA, Ammo 20, Range 15, pain Use Skill: Guns 35\nUnarmed DV"
    text = CHROME.replace("Unarmed DV", rows).replace("Padded Coat", "Frag Grenades (5) Mod/R/2\nPadded Coat")
    data = only(text.replace("GEAR\n", "GEAR\nFrag Grenades (5)\tThey go bang.\n")).fighter
    assert picked(data["ranged"][1], "id", "name", "skill") == ("agonizer", "Microwave Agonizer", 35)
    assert (data["grenades"], data["skills"]["hardware:industrial"]) == ({"frag": 5}, 50)


def test_several_sheets_are_several_fighters():
    assert fighters(CHROME + OTHER) == fighters(CHROME) + fighters(OTHER)


def test_a_first_page_hidden_behind_the_second_is_skipped():
    found = only(CHROME + OTHER[: OTHER.index("GEAR\nPet")])
    assert found.fighter == only(CHROME).fighter
    assert "Another character" in found.skipped[0]


def test_the_first_page_alone_has_all_but_the_attacks():
    found = only(FIRST_PAGE)
    assert picked(found.fighter, "name", "durability", "melee", "weapons") == ("Tallow", 55, 60, None)
    assert "second page" in found.skipped[0]


def test_first_pages_that_run_together_are_refused():
    with pytest.raises(InputError, match="one at a time"):
        fighters(FIRST_PAGE * 2)


def test_an_infomorphs_sheet_gives_no_body():
    assert picked(only(CHROME.replace("BIOMORPH", "INFOMORPH")).fighter, "durability", "fray") == (None, 65)
