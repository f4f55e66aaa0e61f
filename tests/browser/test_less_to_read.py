"""A table where the GM runs the app: the players' dice and pools, and results that are short to read."""

from playwright.sync_api import expect

from tests.browser.skirmish import ARMS, GANGERS, open_skirmish

PARTY = "Name, Kind, Melee, Fray, DUR, Vigor\nBerk, biomorph, 50, 55, 40, 3\nCato, biomorph, 40, 45, 30, 1\n"
ROLLERS = "Who rolls their own dice"


def test_an_imported_player_is_asked_for_their_dice_and_their_row_has_their_pools(gm):
    gm.tap("Add fighters", "Import")
    gm.paste(PARTY)
    gm.choose("Cato", under=ROLLERS)
    gm.choose("Add")
    gm.tab("Fight")
    expect(gm.page.get_by_text("Berk and Cato join the fight.").and_(gm.page.locator("#fight *"))).to_have_count(1)
    gm.more("Berk", "Right now")
    gm.fill(Vigor_left=1)
    gm.choose("Prone", "Save")
    expect(gm.row("Berk")).to_contain_text("Vigor 1 prone")
    gm.more("Cato", "Test…")
    gm.choose("Roll", "Done")
    gm.more("Berk", "Test…")
    gm.choose("Roll")
    expect(gm.title).to_have_text("Berk’s test")


def expect_in_the_roster(gm, dice):
    gm.reload()
    gm.shelf("Yours", "Ada")
    gm.choose("Edit")
    expect(gm.button(dice, gm.dialog)).to_have_attribute("aria-pressed", "true")
    gm.close()


def test_four_saved_characters_get_their_own_dice_in_four_taps_and_one_undo_takes_it_back(returning_gm, host):
    gm = open_skirmish(returning_gm, host)
    gm.more("Ada", "Keep in the roster")
    gm.taps = 0
    gm.tap("Menu")
    gm.choose("Table settings", "All of them", "Save")
    assert gm.taps == 4
    expect(gm.ticker).to_contain_text("Ada, Berk, Cato and Dee now roll their own dice.")
    expect_in_the_roster(gm, "Player")
    gm.tap("Undo")
    expect_in_the_roster(gm, "Either way")


def test_an_ambush_leads_with_one_line_and_lists_initiative(returning_gm, host):
    unrolled = {"initiative_roll": None}
    gm = open_skirmish(returning_gm, host, team=unrolled, **dict.fromkeys((*ARMS, *GANGERS), unrolled))
    gm.tap("Menu")
    gm.choose("Ambush…", "Enter dice")
    gm.key_in("Ganger 1’s Infiltrate", "02")
    for name, roll in zip(ARMS, ("90", "05", "90", "90"), strict=True):
        gm.key_in(f"{name}’s Perceive", roll)
    gm.choose("Roll the rest")
    expect(gm.line).to_have_text("Ada, Cato and Dee are surprised. Berk sees it coming.")
    expect(gm.dialog.get_by_role("list", name="Initiative").get_by_role("listitem")).to_have_count(5)
