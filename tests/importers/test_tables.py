"""Spreadsheets as people save and paste them."""

import pytest

from pyengine.importers import read_import
from tests.importers.reading import blows, fighters, only, picked

PAIR = [("Guard", 50, 40, 35), ("Boss", 60, 50, 45)]


def figures(text):
    return [picked(each, "name", "melee", "fray", "durability") for each in fighters(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Side\tName\tMelee\tFray\tDUR\nTriad\tGuard\t50\t40\t35\n\tBoss\t60\t50\t45",
        "\tMelee\tFray\tDUR\tInit\nGuard\t50\t40\t35\t\nBoss\t60\t50\t45",
        "Melee\tFray\tDUR\nGuard\t50\t40\t35\nBoss\t60\t50\t45",
        'Name,Melee,Fray,DUR,Notes\nGuard,50,40,35,"Says ""halt"", then runs"\nBoss,60,50,45',
        'Name\tNotes\tMelee\tFray\tDUR\nGuard\t"Owes money.\n\nDUR 99, once."\t50\t40\t35\nBoss\tMean\t60\t50\t45',
        'Name,"Melee\nskill",Fray,DUR\nGuard,50,40,35\nBoss,60,50,45',
        "sep=;\nName;Melee;Fray;DUR\nGuard;50,0;40,00;35\n;;;\nBoss;60.00;50%;'45",
        "Name,Melee,Fray,DUR\nGuard,\uff15\uff10,40,35\nBoss,60,50,45",
        "#,NPC,Melee skill,Fray %,Durability (DUR)\n1,Guard,50,40,35\n2,Boss,60,50,45",
        "Name, Melee, Fray, Max DUR, Notes\nGuard, 50, 40, 35, tall, 2 knives\nBoss, 60, 50, 45",
        "Name,Melee,Fray,DUR\nGuard,50,40,35\n\nName,DUR,Fray,Melee\nBoss,45,50,60\nTotal:,80,90,110",
        "> | **Name** | Melee | Fray | DUR |\n> |:--|--|--|--|\n> |**Guard**|50|40|35|\n> | Boss | 60 | 50 | 45",
        "<tr><th>Name<th>Melee<th>Fray<th>DUR</tr>\n<tr><td>Guard<td>50<td>40<td>35</tr>\n<td>Boss<td>60<td>50<td>45",
        "Name   Melee  Fray  DUR\nGuard     50    40   35\nBoss      60    50   45\nTotal 110 90 80",
        "Crew,,\nName,Guard,Boss\nMelee,50,60\nFray,40,50\nDUR,35,45",
        "\tGuard\tBoss\tTotal\nSide\tA\tB\nMelee\t50\t60\t110\nFray\t40\t50\t90\nDUR\t35\t45\t80",
        "| Stat | Guard | Boss |\n|-|-|-|\n| Melee | 50 | 60 |\n| Fray | 40 | 50 |\n| DUR | 35 | 45 |",
        "Name,Guard\nMelee,50\nFray,40\nDUR,35\n\nName,Boss\nMelee,60\nFray,50\nDUR,45",
        "Name,Melee,Fray,DUR\nGuard,50,40,35\nBoss: DUR 45, Fray 50, Melee 60, AV 1/2",
    ],
)
def test_the_shapes_of_a_table(text):
    assert figures(text) == PAIR


@pytest.mark.parametrize("name", ["Moxie", "DUR", "Guard: north", "47", '"Red" Muller', '"Big Al', "Max", "a_b*", "李"])
def test_any_name_is_kept_as_typed(name):
    assert figures(f'Name,Melee,Fray,DUR\n{name},50,40,35\n"Boss",60,50,45') == [(name, 50, 40, 35), PAIR[1]]


def test_a_row_without_a_name_is_a_fighter_who_needs_one():
    assert figures("Name\tMelee\tFray\tDUR\nGuard\t50\t40\t35\n\t60\t50\t45") == [PAIR[0], (None, 60, 50, 45)]


@pytest.mark.parametrize("cell", ["45.5", "45,5", "30-40", "1 100", "1.000", "10-Apr", "#REF!"])
def test_a_cell_in_doubt_is_named_and_left_out(cell):
    found = only(f"Name;Fray;DUR\nGuard;40;{cell}")
    assert ("durability" in found.fighter, found.skipped) == (False, (f"DUR “{cell}” is unclear: skipped.",))


@pytest.mark.parametrize("row", ["Smith, John,50,40,35", "Smith,50,5,40,35"])
def test_a_row_that_a_stray_comma_has_shifted_is_skipped_by_name(row):
    imported = read_import(f"Name,Melee,Fray,DUR\nGuard,50,40,35\n{row}")
    assert len(imported.found) == 1
    assert imported.skipped[0].startswith("The row “Smith” was skipped: it has more cells")


def test_weapon_and_armor_columns():
    guard, boss = fighters(
        "Name,DUR,Weapon 1,DV,Weapon 2,Armor (E),Kinetic Armor,Armor\n"
        "Guard,35,Big Axe,2d10+1,Monofilament sword,4,10,\n"
        "Boss,45,,1d6,-,,,Armor Coat"
    )
    assert picked(blows(guard), "Big Axe", "Monofilament Sword") == ("2d10+1", "2d10+2")
    assert guard["armor"] == {"energy": 4, "kinetic": 10}
    assert (blows(boss)["Attack"], boss["worn"]) == ("1d6", ["armor-coat"])


def test_a_dash_in_a_spreadsheet_makes_no_swarm():
    assert only("Name,WT,DUR\nGuard,—,35").fighter == {"name": "Guard", "durability": 35}


def test_another_table_lends_nothing_to_the_last_fighter():
    imported = read_import("Name\tFray\tDUR\nGuard\t40\t35\n\nWeapon\tDV\tCost\nClub\t1d10\t2")
    assert [found.fighter for found in imported.found] == [{"name": "Guard", "durability": 35, "fray": 40}]
    assert imported.skipped == ("“Weapon, DV, Cost” (2 lines) was skipped: it has no fighter’s figures.",)
