"""What the map draws: nobody in an area that they are not in, and every label legible."""

import math
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.skirmish import ARMS, GANGERS
from tests.browser.test_map import LAPTOP, middle, placed, token
from tests.browser.test_saving import with_fight

BRAWL = {name: [place % 3, place // 3] for place, name in enumerate([*ARMS, *GANGERS])}
TWO_FIGHTS = BRAWL | {"Dee": [26, 1], "Ganger 1": [27, 0], "Ganger 2": [28, -2]}
SNIPER = {"Berk": [-200, 0]}
FRAG = {"grenade": "frag", "at": [28, -2], "goes_off": 1}
CLOUDS = [
    {"grenade": "gas-smoke", "at": [27, 0], "radius": 15, "until": 60},
    {"grenade": "dazzler", "at": [27, 0], "radius": 15, "until": 3},
    {"grenade": "gas-smoke", "at": [2, 2], "radius": 1, "until": 20},
]


@pytest.fixture
def gm(returning_gm):
    yield returning_gm
    assert returning_gm.faults == []


def boxes(shapes):
    expect(shapes.first).to_be_attached()
    return [each.bounding_box() for each in shapes.all()]


def overlap(one, other):
    return all(
        one[start] + 1 < other[start] + other[length] and other[start] + 1 < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_a_blasts_inset_draws_only_its_victims_in_it_and_counts_the_far_brawl(gm, host):
    far = {name: [x + 60, y] for name, (x, y) in TWO_FIGHTS.items() if x > 20}
    with_fight(gm, host, placed(TWO_FIGHTS | far | {"Cato": [80, 0]}))
    gm.more("Cato", "Throw a grenade")
    gm.choose("Ganger 1")
    inset = gm.dialog.locator("fight-map")
    blast = inset.locator(".blast .core")
    reach = blast.bounding_box()["width"] / 2
    inside = [each for each in inset.locator(".halo").all() if math.dist(middle(each), middle(blast)) < reach]
    assert len(inside) == inset.locator(".marked").count() > 0
    expect(inset.locator(".pinned")).to_have_count(1)
    expect(inset.locator(".more")).to_have_text("4 more")
    # A gutter is not ground, so a tap on it aims at nothing.
    gm.page.touchscreen.tap(*middle(inset.locator(".more")))
    gm.settle()
    expect(gm.dialog.get_by_role("group", name="At").get_by_role("button", pressed=True)).to_have_count(1)


def test_a_short_move_keeps_the_near_fight_in_view(gm, host):
    with_fight(gm, host, placed(BRAWL | {"Berk": [-9, 8], "Cato": [4, -9], "Dee": [-24, 0]}))
    gm.tap("Move")
    for name in ("Berk", "Cato", *GANGERS):
        expect(gm.dialog.locator(".token:not(.pinned)").and_(token(gm, name))).to_be_attached()


@pytest.mark.parametrize("where", ["strip", "large", "laptop"])
def test_a_sniper_and_their_distance_are_clear_of_the_brawl(gm, host, where):
    if where == "laptop":
        gm.page.set_viewport_size(LAPTOP)
    with_fight(gm, host, placed(TWO_FIGHTS | SNIPER))
    if where == "large":
        gm.tap("Map")
    drawn = (gm.dialog if where == "large" else gm.page).locator("fight-map:visible")
    expect(drawn.locator(".gutter text")).to_have_text(["200 m", "from Ad"])
    edge = max(box["x"] + box["width"] for box in boxes(drawn.locator(".pinned, .gutter text")))
    assert edge < min(box["x"] for box in boxes(drawn.locator(".token:not(.pinned)")))


def test_a_ring_is_centered_on_its_token_and_the_nudged_have_leaders(gm, host):
    with_fight(gm, host, placed(TWO_FIGHTS))
    gm.tap("Map")
    assert middle(gm.dialog.locator(".ring.base")) == pytest.approx(middle(gm.dialog.locator(".selected .halo")), abs=1)
    expect(gm.dialog.locator(".place").first).to_be_attached()


def test_a_live_grenade_shows_above_whoever_stands_on_it_and_lets_a_tap_through(gm, host):
    with_fight(gm, host, placed(TWO_FIGHTS) | {"live_grenades": [FRAG]})
    gm.tap("Map")
    charge = gm.dialog.locator(".charge")
    expect(gm.dialog.locator(".token ~ * .charge")).to_be_visible()
    assert math.dist(middle(charge), middle(gm.dialog.locator(".grenade text"))) < 45
    gm.page.touchscreen.tap(*middle(charge))
    expect(token(gm, "Ganger 2")).to_have_attribute("aria-pressed", "true")


def test_every_area_has_a_label_that_covers_no_other_and_no_token(gm, host):
    with_fight(gm, host, placed(TWO_FIGHTS) | {"clouds": CLOUDS, "live_grenades": [FRAG]})
    gm.tap("Map")
    for drawn in (gm.page.locator(".map-strip"), gm.dialog):
        expect(drawn.locator(".area-name")).to_have_count(4)
        labels, tokens = boxes(drawn.locator(".caption")), boxes(drawn.locator(".token text"))
        assert not any(overlap(*pair) for pair in combinations(labels, 2))
        assert not any(overlap(label, each) for label in labels for each in tokens)


def test_the_table_of_victims_takes_the_spare_room_but_not_the_maps(gm, host):
    def hidden(part):
        return gm.dialog.locator(part).evaluate("part => part.scrollHeight - part.clientHeight")

    # One foe makes one row of chips, and everyone is a victim.
    with_fight(gm, host, placed(BRAWL, **{name: {"side": "Team"} for name in GANGERS[1:]}))
    gm.more("Cato", "Throw a grenade")
    gm.page.set_viewport_size({"width": 360, "height": 640})
    expect(gm.dialog.locator("fight-map")).to_be_in_viewport(ratio=0.99)
    assert hidden(".plans") > 0
    gm.page.set_viewport_size({"width": 360, "height": 800})
    controls, table = (gm.dialog.locator(part).bounding_box() for part in (".scroll", ".plans"))
    assert table["height"] > 0.21 * 800 + 10
    assert table["y"] - controls["y"] - controls["height"] < 12
    assert hidden(".scroll") == 0
    expect(gm.button("Roll", gm.dialog)).to_be_in_viewport(ratio=0.99)
