"""Arming fighters, and adding ordinary people."""

import json

from playwright.sync_api import expect

from tests.browser.test_looking_up import search


def gun(gm, name):
    return gm.dialog.get_by_role("group", name=name, exact=True)


def edit_gun(gm, name):
    gm.touch(gm.button("Edit", gun(gm, name)))


def add_shooter(gm):
    gm.new_fighter()
    gm.fill(Name="Ada", Guns=60, Durability=35)
    gm.look_up("Gun or grenade", "Medium Pistol")
    gm.look_up("Gun or grenade", "Frag Grenade")
    gm.choose("Raise: Frag grenades", "Add")
    gm.tab("Fight")


def test_five_gangers_join_in_five_taps(sample):
    sample.taps = 0
    sample.shelf("Threats")
    expect(sample.listing("Ganger")).to_be_in_viewport()
    sample.touch(sample.listing("Ganger"))
    expect(sample.dialog).to_contain_text("Yellow threat · Walker 4/20 · Our template, not the book’s")
    sample.choose("5", "Add 5")
    assert sample.taps <= 5
    sample.tab("Fight")
    expect(sample.page.locator(".fighter .name", has_text="Ganger")).to_have_count(5)


def test_a_yellow_threat_is_set_to_drop_at_one_hit_as_it_joins(gm):
    gm.shelf("Threats", "Street Thug")
    gm.choose("Drop at one solid hit", "Add")
    gm.tab("Fight")
    gm.more("Street Thug", "Edit the sheet")
    gm.unfold("Body")
    expect(gm.button("Drops at one solid hit", gm.dialog)).to_have_attribute("aria-pressed", "true")


def test_gang_and_thug_find_the_templates(gm):
    gm.tab("Roster")
    for typed in ("gang", "thug"):
        gm.page.get_by_role("searchbox", name="Search your roster").fill(typed)
        expect(gm.listing("Ganger")).to_be_visible()
        expect(gm.listing("Street Thug")).to_be_visible()
        expect(gm.page.locator("#roster-pane")).to_contain_text("not from the book")


def test_the_shelf_gives_a_gun_then_its_rounds_and_a_grenade(gm):
    gm.new_fighter()
    gm.fill(Name="Ada", Durability=35)
    gm.choose("The roster", "Add")
    gm.shelf("Gear", "Zap Rounds")
    expect(gm.button("Ada", gm.dialog)).to_be_disabled()
    gm.back()
    for gear in ("Heavy Pistol", "Zap Rounds", "Stun Grenade", "Stun Grenade"):
        gm.shelf("Gear", gear)
        gm.choose("Ada")
    gm.tab("Fight")
    gm.more("Ada", "Edit the sheet")
    expect(gun(gm, "Heavy Pistol")).to_contain_text("Zap rounds")
    expect(gm.dialog.get_by_label("Stun grenades", exact=True)).to_have_value("2")


def test_a_roster_edit_leaves_the_rounds_that_were_fired_through_undo_and_a_reload(gm):
    add_shooter(gm)
    gm.more("Ada", "Edit the sheet")
    edit_gun(gm, "Medium Pistol")
    gm.fill(Rounds_left=4)
    gm.choose("Save")
    gm.shelf("Yours", "Ada")
    gm.choose("Edit")
    edit_gun(gm, "Medium Pistol")
    expect(gm.dialog.get_by_label("Rounds left")).to_have_count(0)
    gm.pick("Ammunition", "Biter")
    gm.choose("Save")
    gm.reload()
    gm.tab("Fight")
    gm.more("Ada", "Edit the sheet")
    expect(gun(gm, "Medium Pistol")).to_contain_text("4 of 16 rounds · 30 m · Biter rounds")
    gm.back()
    gm.tap("Undo")
    gm.more("Ada", "Edit the sheet")
    expect(gun(gm, "Medium Pistol")).to_contain_text("4 of 16 rounds")
    expect(gun(gm, "Medium Pistol")).not_to_contain_text("Biter")


def test_the_next_fight_fills_the_gun_but_not_the_grenades(gm):
    add_shooter(gm)
    gm.more("Ada", "Edit the sheet")
    edit_gun(gm, "Medium Pistol")
    gm.fill(Rounds_left=4, Frag_grenades=1)
    gm.choose("Save")
    gm.tap("Menu")
    gm.choose("Next fight", "Go on")
    gm.more("Ada", "Edit the sheet")
    expect(gun(gm, "Medium Pistol")).to_contain_text("SA/BF/FA · 16 rounds")
    expect(gm.dialog.get_by_label("Frag grenades", exact=True)).to_have_value("1")


def test_an_old_gun_takes_the_books_modes_in_one_tap(gm):
    old = {"name": "Ada", "durability": 30, "ranged": [{"name": "SMG", "skill": 55, "damage": "2d10+1"}]}
    gm.tab("Roster")
    gm.tap("Import")
    gm.paste(json.dumps({"fighters": [old]}))
    gm.choose("Add")
    gm.tab("Fight")
    gm.more("Ada", "Edit the sheet")
    gm.choose("Use these")
    expect(gun(gm, "SMG")).to_contain_text("skill 55 · 2d10+1 · SA/BF/FA · 31 rounds · 50 m")
    gm.choose("Save")
    expect(gm.row("Ada")).to_contain_text("31")


def test_a_guns_traits_open_their_rules(gm):
    gm.tab("Rules")
    assert search(gm, "shredder") == ["Shredder"]
    gm.touch(gm.page.get_by_role("link", name="Cone"))
    expect(gm.dialog).to_contain_text("It is an area attack")
