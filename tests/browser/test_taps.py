"""How many taps the commonest actions take, from selecting the fighter to the result. Keys are not counted."""

from playwright.sync_api import expect


def type_into(gm, label, text):
    gm.touch(gm.dialog.get_by_label(label, exact=True))
    gm.page.keyboard.type(text)
    gm.settle()


def test_a_burst_at_a_target_in_cover_takes_at_most_six_taps(corridor):
    gm = corridor
    gm.select("Ada")
    gm.taps = 0
    gm.select("Vance")
    gm.tap("Shoot")
    for chip in ("Cy", "Burst +10", "Moderate"):
        expect(gm.button(chip, gm.dialog)).to_be_in_viewport(ratio=1)
        gm.choose(chip)
    gm.choose("Roll")
    expect(gm.dialog.locator("header")).to_contain_text("Vance shoots at Cy")
    expect(gm.dialog.locator(".die").first).to_contain_text("against 50")
    assert gm.taps <= 6


def test_a_grenade_on_three_takes_at_most_ten_taps(corridor):
    gm = corridor
    gm.select("Ada")
    gm.taps = 0
    gm.select("Vance")
    gm.tap("Shoot")
    gm.choose("Frag grenade")
    gm.choose("Cy", "Di", under="Who is near it")
    for name, meters in (("Bo", "1"), ("Cy", "3"), ("Di", "6")):
        type_into(gm, f"{name}, m from it", meters)
    gm.choose("In range", "Enter dice")
    gm.key_in("Vance’s attack", "20")
    for question, digits in (
        ("Bo’s defense", "90"),
        ("The blast’s damage", 20),
        ("Bo’s check against knockdown", "01"),
    ):
        gm.key_in(question, digits)
    for question, digits in (("Cy’s defense", "90"), ("Cy’s check against knockdown", "01"), ("Di’s defense", "90")):
        gm.key_in(question, digits)
    expect(gm.dialog.locator(".meters")).to_have_text(["1 m", "3 m", "6 m"])
    assert gm.taps <= 10
