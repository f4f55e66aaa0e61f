import pytest

from tests.importers.reading import SAMPLES, blows, fighters, only, picked


def test_names_are_told_from_titles_and_figures_from_prose():
    boss, first, second = fighters(SAMPLES["notes.txt"])
    assert picked(boss, "name", "kind", "durability", "melee", "som_check") == ("Ilse Marrow", "synthmorph", 45, 50, 60)
    assert picked(boss, "armor", "pools") == ({"energy": 7, "kinetic": 9}, {"threat": 3})
    assert [[each["name"] for each in boss[key]] for key in ("weapons", "ranged")] == [["Crowbar"], ["Heavy Pistol"]]
    assert (first["name"], first["fray"], blows(first)["shiv"]) == ("Lookout", 40, "1d10-1")
    assert second == {"name": "Lookout 2", "durability": 25}


@pytest.mark.parametrize(
    "text",
    [
        "Wren (DUR 35, Fray 50, AV 4/10, SOM 20)",
        "Wren - Dur 35 / Fray 50% / Armor (E/K) 4/10 / SOM 20",
        "## Wren\n- **Durability:** 35\n- **Fray:** 50\n- **Armor:** 10 kinetic, 4 energy\n- SOM = 20",
        "Name: Wren\nDUR — 35\nFray — 50\nArmor — 4/10\nREF SOM WIL\n15 20 10",
        "WREN\nDUR\n35\nFRAY\n50\nAV\n4/10\nSOM\n20",
        "# Wren\n| Stat | Value |\n|---|---|\n| DUR | 35 |\n| Fray | 50 |\n| AV | 4/10 |\n| SOM | 20 |",
        'Name,Role,DUR,Melee,Fray,Armor,SOM\nWren,"Thief, retired",35,,50,4/10,20',
        "Wren\nA thief, now retired.\nInitiative: 5 • Fray: 50 • AV: 4/10\nDUR: 35\nSOM: 20 60",
        "Wren\nDUR 35 AV 4/10\nSOM\t20\tStrong\nSKILL\tAPT\tBASE\tTOTAL\nFray\tREF\t30\t50\nClimb\tSOM\t5\t25",
    ],
)
def test_the_ways_in_which_people_write_a_fighter(text):
    figures = picked(only(text).fighter, "name", "durability", "fray", "armor", "som")
    assert figures == ("Wren", 35, 50, {"energy": 4, "kinetic": 10}, 20)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("DUR 12/35", "durability"),
        ("DUR 80+", "durability"),
        ("DUR 0", "durability"),
        ("35\nDUR\n7\nWT", "durability"),
        ("Gear: Drone (DUR 25)", "durability"),
        ("AV 6", "armor"),
        ("AV +2/+3", "armor"),
        ("Mesh Armor 5/5", "armor"),
        ("SOM 60", "som"),
        ("DUR 40 DR 20", "death_rating"),
        ("WT 7 DR 53", "death_rating"),
        ("Axe 50, DV 2d8", "weapons"),
        ("Axe 50, DV 1d10 ÷ 2", "weapons"),
        ("The trap inflicts DV 2d10.", "weapons"),
    ],
)
def test_a_figure_in_doubt_is_left_out(line, key):
    data = only(f"Wren\nFray 50, Melee 40\n{line}").fighter
    assert (data["fray"], data.get(key)) == (50, None)


def test_what_is_out_of_range_is_remarked_on():
    assert only("Wren\nDUR 30\nFray 5000").skipped == (
        "Fray was left out: must be a whole number from 0 to 999, not 5000.",
    )


def test_a_later_card_without_figures_lends_nothing_to_the_one_before():
    assert fighters("Wren\nDUR 30\n\nPassing Clerk\nMelee 15") == [{"name": "Wren", "durability": 30}]


def test_a_gun_without_a_skill_takes_guns():
    data = only("Wren\nDUR 30\nSkills: Guns 45\nWeapons: Club (DV 1d10), Laser DV 2d10, Range 30").fighter
    assert [picked(each, "name", "skill", "armor") for each in data["ranged"]] == [("Laser", 45, "energy")]
    assert blows(data)["Club"] == "1d10"


def test_a_touch_attack_at_plain_melee_does_not_include_the_touch_bonus():
    assert "skill" not in only("Wren\nDUR 30, Melee 40\nProd 40, DV 1d6, touch-only").fighter["weapons"][0]


def test_ware_can_be_a_bulleted_list():
    assert only("Wren\nDUR 30\n### Ware\n- Cortical Stack\n- Medichines").fighter["ware"] == ["medichines"]


def test_a_spreadsheet_may_have_a_title_odd_cells_and_its_names_anywhere():
    rows = "Crew,,,\nDUR,Name,Fray,Melee\n30.0,Wren,40,50\nn/a,Finch,45,55"
    assert [picked(each, "name", "durability", "fray") for each in fighters(rows)] == [
        ("Wren", 30, 40),
        ("Finch", None, 45),
    ]


@pytest.mark.parametrize("name", ["Guard 10", "Unit 731", "Dr. Wu", "Sgt. J. Smith Jr.", "K-9", "Moxie", "李"])
@pytest.mark.parametrize("figures", ["DUR 30, Fray 40", "Melee 50, Fray 40"])
@pytest.mark.parametrize("shape", ["{}: {}", "{} ({})", "{}\n{}", "- {} — {}"])
def test_a_fighter_keeps_any_name_with_or_without_a_durability(name, figures, shape):
    text = "\n".join([shape.format("Wren", figures), shape.format(name, figures), "Boss: DUR 60, Fray 70"])
    assert [picked(each, "name", "fray") for each in fighters(text)] == [("Wren", 40), (name, 40), ("Boss", 70)]


def test_a_skill_between_figures_is_no_name():
    found = only("Wren\nDUR 30\nStealth 40\nFray 50\nPersuade 65, Melee 20")
    assert picked(found.fighter, "name", "fray", "melee") == ("Wren", 50, 20)
    assert found.skipped == ("Not read: “Stealth 40”.",)
    assert found.fighter["skills"] == {"persuade": 65}


def test_a_heading_says_whose_figures_follow():
    text = "MIRA TESK\nShe would rather fine the crew than fight them.\nWANTS A BRIBE\nTESK — COMBAT PROFILE\nDUR 40"
    assert only(text).fighter["name"] == "Mira Tesk"


def test_a_weapon_of_the_books_needs_only_its_name():
    found = only("Wren: DUR 30, club\nWeapons: Knife, Chair leg, Axe DV 2d10, reach\nNotes: Owes money")
    assert picked(blows(found.fighter), "Club", "Knife", "Axe") == ("1d10", "1d10+2", "2d10")
    assert (found.fighter["notes"], found.skipped) == ("Owes money", ("Not read: “Chair leg”.",))


def test_a_second_value_for_a_figure_is_named():
    assert only("Wren\nDUR 30, Fray 40\nFray 60").skipped == ("A second Fray, 60, was skipped.",)
