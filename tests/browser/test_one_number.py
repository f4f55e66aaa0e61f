"""One situation has one number on the page, whichever button starts the attack."""

from playwright.sync_api import expect

from tests.browser.test_saving import with_fight

# Too tough to be wounded, so that no check follows a hit.
ADA = {"name": "Ada", "side": "Team", "durability": 900, "melee": 60, "fray": 50, "wielding": ["knife"]}
BO = ADA | {"name": "Bo"}
FOE = {"side": "Foes", "own_dice": False, "durability": 900, "melee": 5, "skills": {"guns": 60}}
ROOK = FOE | {"name": "Rook", "ranged": [{"id": "assault-rifle", "capacity": 200}]}
GUARD = FOE | {"initiative_group": "Guard", "ranged": ["medium-pistol"]}
GUARDS = [GUARD | {"name": f"Guard {number}"} for number in (1, 2, 3)]


def knife(gm, target):
    gm.more("Ada", "Attack")
    gm.choose(target, "Enter dice")
    gm.key_in("Ada’s attack", "98")
    gm.choose("Done")


def attack_die(gm):
    return gm.dialog.locator(".die").first


def test_a_rifleman_who_was_just_knifed_fires_in_melee_every_way(gm, host):
    with_fight(gm, host, {"fighters": [ADA, BO, ROOK]})
    gm.more("Rook", "Shoot")
    gm.choose("Auto +30")
    expect(gm.needs().first).to_have_text("90")
    gm.choose("Roll", "Done")
    knife(gm, "Rook")
    gm.reload()
    gm.select("Rook")
    gm.tap("Again")
    expect(attack_die(gm)).to_contain_text("against 60")
    gm.choose("Undo")
    gm.more("Rook", "Shoot")
    expect(gm.needs().first).to_have_text("60")
    gm.close()
    gm.more("Rook", "Play for them")
    expect(gm.dialog.locator(".plans")).to_contain_text("Long gun in melee")


def test_a_distance_holds_for_again_and_play_for_them_until_it_is_undone(gm, host):
    with_fight(gm, host, {"fighters": [ADA, BO, ROOK]})
    gm.more("Rook", "Shoot")
    gm.fill(Meters=300)
    expect(gm.needs().first).to_have_text("30")
    gm.choose("Roll", "Done")
    gm.tap("Again")
    expect(attack_die(gm)).to_contain_text("against 30")
    gm.choose("Done")
    gm.more("Rook", "Play for them")
    expect(gm.dialog.locator(".plans")).to_contain_text("Past its range")
    gm.close()
    gm.tap("Undo", "Undo")
    gm.more("Rook", "Shoot")
    expect(gm.needs().first).to_have_text("60")


def test_the_row_says_who_stands_off_and_the_gm_corrects_it(gm, host):
    with_fight(gm, host, {"fighters": [ADA, BO, ROOK]})
    gm.more("Rook", "Shoot")
    gm.fill(Meters=300)
    gm.choose("Roll", "Done")
    expect(gm.row("Rook")).to_contain_text("300 m off")
    gm.more("Rook", "Right now")
    gm.unfold("More options")
    gm.fill(Meters_from_the_others=50)
    gm.choose("Save")
    gm.reload()
    gm.select("Rook")
    expect(gm.button("Again")).to_contain_text("Assault Rifle, 50 m")
    gm.tap("Undo")
    expect(gm.row("Rook")).to_contain_text("300 m off")


def test_a_group_shows_each_members_number_where_they_differ_and_rolls_it(gm, host):
    with_fight(gm, host, {"fighters": [ADA, BO, *GUARDS]})
    knife(gm, "Guard 2")
    gm.select("Guard 1")
    gm.tap("Shoot")
    gm.choose("Bo")
    lines = gm.dialog.locator(".victims tbody tr:not(.why)")
    expect(lines.locator("th")).to_have_text(["Guard 1 and 3", "Guard 2"])
    expect(gm.dialog.locator(".why")).to_have_text("In melee −10")
    expect(lines.locator("td:first-of-type")).to_have_text(["60", "50"])
    gm.unfold("More options")
    gm.choose("From cover")
    expect(lines.locator("td:first-of-type")).to_have_text(["50", "40"])
    gm.choose("Roll")
    expect(gm.title).to_have_text("Guard 1, 2 and 3 shoot at Bo")
    expect(gm.dialog.locator(".attack .die:first-child")).to_contain_text(["against 50", "against 40", "against 50"])


def test_a_power_shows_its_odds(gm, host):
    imp = FOE | {"name": "Imp", "size": "small", "ware": ["scale-assault"], "skills": {"athletics": 60}}
    with_fight(gm, host, {"fighters": [ADA, imp]})
    gm.more("Imp", "Scale Assault")
    expect(gm.dialog.locator(".plans")).to_contain_text("works 47%")
