"""Who wins, the line-up, its balance, and Play for them."""

import re

from playwright.sync_api import expect

from tests.browser.gm import PATIENCE_MS
from tests.browser.stores import kept_snapshot
from tests.browser.test_saving import with_fight

ADA = {"name": "Ada", "side": "Team", "melee": 70, "fray": 50, "durability": 40, "wielding": ["monofilament-sword"]}
THUG = {"name": "Thug", "side": "Gang", "melee": 40, "fray": 30, "durability": 20, "wielding": ["club"]}
GANG = [THUG | {"name": f"Thug {number}", "initiative_group": "Thug"} for number in (1, 2, 3)]
SAMPLED = re.compile(r"(about \d+% ±\d+|(over|under) \d+%)")
COUNT_BATCHES = """window.batches = 0;
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message, ...rest) {
    if (/^{"ask":"(wins|balance)"/.test(message?.request)) window.batches++;
    return post.call(this, message, ...rest);
};"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def sides(gm):
    return gm.page.locator(".sides li")


def answered(gm):
    expect(gm.page.locator(".sides[aria-busy=false] li").first).to_contain_text(SAMPLED, timeout=PATIENCE_MS)


def finished(gm):
    expect(gm.button("Sharpen")).to_be_visible(timeout=PATIENCE_MS)


def teams_chance(gm):
    finished(gm)
    return int(sides(gm).first.locator("b").inner_text()[:-1])


def odds_of(gm, host, *fighters):
    with_fight(gm, host, {"fighters": list(fighters)})
    gm.tab("Odds")


def batches_in_a_while(gm):
    """A batch that was already out may still come back, but none may follow it."""
    before = gm.page.evaluate("batches")
    gm.page.wait_for_timeout(400)
    return gm.page.evaluate("batches") - before


def test_the_tab_leads_with_who_wins_and_follows_the_fight(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG | {"durability": 45, "melee": 70})
    before = teams_chance(gm)
    expect(gm.page.locator(".who-wins")).to_contain_text(re.compile(r"Usually \d+ turns?.*\s+1,000 fights"))
    expect(gm.page.locator(".fates tbody th")).to_have_text(["Ada", "Thug"])
    expect(gm.page.locator(".fates td:nth-child(-n+3)")).to_have_text([re.compile(r"^[~<>]\d\d?%$")] * 4)
    assert gm.page.locator(".fates").bounding_box()["y"] < gm.page.locator(".chart").first.bounding_box()["y"]
    gm.tab("Fight")
    gm.more("Ada", "Right now")
    gm.fill(Damage=35, Wounds=3)
    gm.choose("Save")
    gm.tab("Odds")
    assert teams_chance(gm) < before - 20
    gm.tap("Undo")
    assert teams_chance(gm) == before
    assert gm.faults == []


def test_nothing_runs_while_it_is_stopped_hidden_or_out_of_sight(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script(COUNT_BATCHES)
    crowd = [each | {"name": f"{each['name']} {number}"} for each in (ADA, THUG) for number in range(15)]
    odds_of(gm, host, *crowd)
    answered(gm)
    gm.tap("Stop")
    assert batches_in_a_while(gm) == 0
    gm.tap("Go on")
    gm.page.evaluate(SET_HIDDEN, True)
    assert batches_in_a_while(gm) == 0
    so_far = gm.page.evaluate("batches")
    gm.page.evaluate(SET_HIDDEN, False)
    gm.page.wait_for_function("so_far => batches > so_far + 2", arg=so_far)
    gm.tab("Log")
    assert batches_in_a_while(gm) == 0
    assert gm.faults == []


def test_hiding_the_odds_hides_this_too(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script(COUNT_BATCHES)
    with_fight(gm, host, {"fighters": [ADA, THUG], "settings": {"show_odds": False}})
    gm.tab("Odds")
    expect(gm.page.locator("#odds-pane")).not_to_contain_text("Line-up")
    assert gm.page.evaluate("batches") == 0
    gm.tab("Fight")
    gm.more("Thug", "Play for them")
    expect(gm.dialog).not_to_contain_text("%")


def test_a_finished_fight_says_so_and_can_be_tried_again_as_a_line_up(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG | {"damage": 25})
    expect(gm.page.locator(".who-wins")).to_contain_text("only Team is left standing")
    gm.tap("Try a line-up")
    answered(gm)


def test_a_line_up_from_nothing_becomes_a_prepared_fight_and_that_is_undone(gm):
    gm.tab("Odds")
    gm.tap("Try a line-up", "Add to the team")
    gm.choose("Commando")
    expect(gm.page.locator(".who-wins")).to_contain_text("Add a foe")
    gm.tap("Add a foe")
    gm.choose("Whipper")
    gm.tap("More: Whipper", "More: Whipper", "Make it a fight")
    expect(gm.page.locator(".fates tbody th")).to_have_count(4)
    gm.tap("Undo")
    gm.shelf("Fights")
    expect(gm.page.locator("#roster-pane")).not_to_contain_text("Whipper")
    gm.tab("Odds")
    gm.tap("Make it a fight", "Open the fight")
    expect(gm.page.locator(".fighter .name")).to_have_text(["Commando", "Whipper 1", "Whipper 2", "Whipper 3"])


def test_an_edit_moves_the_answer_leaves_the_fight_alone_and_survives_a_reload(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG)
    gm.tap("Line-up")
    before = teams_chance(gm)
    gm.tap("Thug")
    gm.page.get_by_label("Melee", exact=True).fill("ninety")
    expect(gm.page.locator(".picked [role=alert]")).to_contain_text("The “Melee” field must be")
    gm.page.get_by_label("Melee", exact=True).fill("90")
    gm.tap("Weapon")
    gm.choose("Diamond Axe")
    expect(gm.button("Thug")).to_contain_text("Diamond Axe 90")
    expect(gm.page.locator(".who-wins")).to_be_in_viewport(ratio=0.9)
    after = teams_chance(gm)
    assert after < before - 10
    gm.reload()
    assert teams_chance(gm) == after
    gm.tap("Clear the line-up")
    expect(gm.page.locator(".picked")).to_have_count(0)
    gm.touch(gm.button("Undo", gm.page.locator(".toast")))
    expect(gm.button("Thug")).to_contain_text("Diamond Axe 90")
    gm.tab("Fight")
    expect(gm.row("Thug")).to_contain_text("Club")
    assert gm.faults == []


def test_a_line_up_that_was_only_looked_at_goes_on_following_the_fight(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG)
    gm.tap("Line-up", "Thug")
    expect(gm.page.get_by_label("Melee", exact=True)).to_have_attribute("placeholder", "40")
    gm.tab("Fight")
    gm.more("Thug", "Edit the sheet")
    gm.fill(Melee=55)
    gm.choose("Save")
    gm.tab("Odds")
    expect(gm.button("Thug")).to_contain_text("Club 55")


def test_a_damaged_line_up_can_be_cleared(sample):
    sample.tab("Odds")
    sample.tap("Line-up", "More: Ada")
    key = sample.page.evaluate("Object.keys(localStorage).find((key) => key.endsWith(':line-up'))")
    sample.page.evaluate("key => localStorage.setItem(key, '{\"picks\": [7]}')", key)
    sample.reload()
    expect(sample.page.locator(".who-wins")).to_contain_text("cannot be read")
    sample.tap("Copy this fight")
    answered(sample)


def test_play_for_them_takes_a_groups_whole_go_as_one_action(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [ADA | {"durability": 500}, GANG[0] | {"conditions": ["prone"]}, *GANG[1:]]})
    gm.select("Ada")
    gm.tap("More")
    expect(gm.button("Play for them")).to_have_count(0)
    gm.close()
    gm.more("Thug 1", "Play for them")
    expect(gm.title).to_have_text("Play for Thug 1, 2 and 3")
    expect(gm.dialog.locator(".entry b").first).to_have_text("Thug 1 stands up")
    gm.choose("Roll")
    expect(gm.dialog).to_contain_text("Thug 1 stands up.")
    gm.choose("Done")
    expect(gm.row("Thug 1")).not_to_contain_text("prone")
    gm.tap("Undo")
    expect(gm.row("Thug 1")).to_contain_text("prone")
    expect(gm.row("Ada")).to_contain_text("0/500")
    assert gm.faults == []


def test_a_player_still_rolls_their_own_defense_even_after_a_reload(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [ADA | {"own_dice": True}, THUG | {"melee": 200, "conditions": ["prone"]}]})
    gm.more("Thug", "Play for them")
    gm.choose("Roll")
    # A 99 misses even at this skill, and then nobody is asked to defend.
    while gm.line.count():
        gm.choose("Undo")
        gm.more("Thug", "Play for them")
        gm.choose("Roll")
    expect(gm.title).to_have_text("Ada’s defense")
    gm.reload()
    gm.choose("Roll the rest")
    expect(gm.dialog).to_contain_text("Thug stands up.")


def test_its_first_use_can_be_offline(new_gm, own_host):
    gm = new_gm()
    with_fight(gm, own_host, {"fighters": [ADA, THUG]})
    gm.wait_for_mark("offline-ready")
    kept_snapshot(gm)
    gm.page.context.set_offline(True)
    gm.reload()
    gm.tab("Odds")
    answered(gm)
    gm.tap("Line-up", "More: Thug")
    expect(gm.page.locator(".fates tbody th")).to_have_count(3)


def test_play_for_them_says_why_and_has_a_losing_gang_break_off(returning_gm, host):
    gm, places = returning_gm, ([1, 0], [10, 0], [10, 2])
    gang = [each | {"at": at, "damage": 12, "own_dice": False} for each, at in zip(GANG, places, strict=True)]
    with_fight(gm, host, {"fighters": [ADA | {"at": [0, 0]}, *gang]})
    gm.more("Thug 1", "Play for them")
    expect(gm.dialog).to_contain_text("Thug 1 gives up")
    expect(gm.dialog).to_contain_text("losing: runs from Ada")
    gm.choose("Fight on")
    expect(gm.dialog).to_contain_text("Ada is within a charge")
    gm.choose("Break off")
    gm.choose("Do it")
    expect(gm.page.locator("main")).to_contain_text("Thug 1, 2 and 3 take their go. Thug 1 gives up.")
    gm.reload()
    expect(gm.row("Thug 1")).to_contain_text("Gave up")
    expect(gm.row("Thug 2")).to_contain_text("Fleeing")
    gm.more("Thug 2", "Play for them")
    expect(gm.dialog).to_contain_text("Thug 2 and 3 leave the fight")
    gm.choose("Do it")
    expect(gm.row("Thug 1")).to_be_visible()
    expect(gm.button("Next fight")).to_be_visible()
