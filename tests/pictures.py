"""Takes the pictures of the guide and the README from the built site: python3 build.py pictures.

One GM plays the sample fight. Every die is typed, so a picture changes only when the page does.
"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.asyncs import meet_the_gang
from tests.browser.gm import GM, PATIENCE_MS, PHONE
from tests.browser.host import Host
from web.builder.chromium import chromium
from web.builder.prepare import ROOT, SITE

FOLDER = ROOT / "docs/pictures"
IN_THE_README = ("fight", "attack", "result", "who-wins")
GAP = 24
COLORS = 128
PARTY = """Name, Kind, Melee, Fray, Guns, Init, SOM, DUR, Armor, Vigor, Gun
Berk, biomorph, 50, 55, 60, 7, 20, 40, 4/10, 3, Assault Rifle
Cato, synthmorph, 40, 45, 50, 6, 15, , 6/4, 1, Medium Pistol
"""
INITIATIVE = {"Ada": 6, "Moth": 3, "Dock guard": 2, "Enforcer": 1, "Ganger 1": 4}


def importing(gm):
    gm.tap("Add fighters", "Import")
    gm.paste(PARTY)
    yield "import"
    gm.close()
    gm.close()
    gm.tab("Fight")


def set_up(gm):
    gm.start_sample()
    gm.shelf("Threats", "Ganger")
    gm.choose("3", under="How many")
    gm.choose("Add")
    gm.tab("Fight")
    gm.tap("10 m", "Initiative")
    gm.choose("Enter dice")
    for name, die in INITIATIVE.items():
        gm.key_in(f"{name}’s Initiative", str(die))


def attacking(gm):
    gm.tap("Attack")
    gm.choose("Dock guard")
    yield "attack"
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "45")
    yield "keypad"
    gm.key_in("Dock guard’s defense", "70")
    gm.key_in("Ada’s damage", 13)
    gm.key_in("Dock guard’s wound check", "80")
    yield "result"
    gm.choose("Next")
    yield "fight"


def moving(gm):
    gm.more("Moth", "Move")
    gm.choose("Away")
    yield "move"
    gm.close()
    gm.tap("Map")
    yield "map"
    gm.close()


def shooting(gm):
    gm.more("Moth", "Shoot")
    gm.choose("Enforcer", "Burst +10", "Minor")
    yield "shot"
    gm.close()
    gm.more("Moth", "Throw a grenade")
    yield "grenade"
    gm.close()


def as_a_group(gm):
    gm.tap("Next", "Shoot")
    gm.choose("Knife", "Spread")
    yield "group"
    gm.close()


def who_wins(gm):
    gm.tab("Odds")
    expect(gm.page.locator(".who-wins")).to_contain_text("Sharpen", timeout=5 * PATIENCE_MS)
    yield "who-wins"
    gm.tap("Watch a fight")
    gm.choose("Next", "Next")
    yield "watch"
    gm.close()
    gm.tap("Line-up", "Distance")
    expect(gm.page.locator(".by-distance .spinner")).to_be_visible()
    expect(gm.page.locator(".by-distance .spinner")).to_have_count(0, timeout=10 * PATIENCE_MS)
    yield "line-up"
    gm.tap("This fight")
    gm.tab("Fight")


def ending(gm):
    gm.tap("Menu")
    gm.choose("A condition…", "Unconscious", "Security", "Apply")
    gm.close()
    gm.tap("Next fight")
    yield "next-fight"


def screens(gm):
    """Yields the name of each picture while its screen is on show."""
    yield from importing(gm)
    set_up(gm)
    for part in (attacking, moving, shooting, as_a_group, who_wins, ending):
        yield from part(gm)


def for_a_player(gm):
    gm.tap("One attack")
    gm.fill(Melee=60)
    gm.choose("Sword", "Charge")
    yield
    gm.choose("Enter dice")
    gm.key_in("Your fighter’s attack", "45")
    gm.key_in("Your fighter’s damage", 13)
    yield
    gm.choose("Done")
    gm.close()
    gm.tap("Play my character")
    gm.choose("Import my sheet")
    gm.paste("\n".join(PARTY.splitlines()[:2]))
    gm.choose("Add")
    yield
    gm.tap("Take a hit")
    gm.fill(Damage=19)
    yield


def with_an_async(gm, host):
    meet_the_gang(gm, host, {"Bo": {"damage": 20, "wounds": 2}, "Cy": {"damage": 12, "wounds": 1}})
    gm.more("Ada", "Use a sleight")
    yield "sleight"
    gm.close()
    gm.tap("Menu")
    gm.choose("Rest…")
    yield "rest"


def screenshot(gm):
    gm.page.evaluate("document.activeElement.blur()")
    gm.settle()
    return Image.open(BytesIO(gm.page.screenshot(animations="disabled"))).convert("RGB")


def side_by_side(pictures):
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, picture in enumerate(pictures):
        strip.paste(picture, (place * (width + GAP), 0))
    return strip


def save(picture, path):
    picture.quantize(COLORS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


def new_phone(browser, host):
    gm = GM(browser.new_context(**PHONE, color_scheme="dark", reduced_motion="reduce").new_page())
    gm.visit(host.url)
    gm.wait_for_mark("offline-ready")
    return gm


def main():
    with sync_playwright() as playwright, Host(SITE) as host:
        browser = playwright.chromium.launch(executable_path=chromium())
        gm, other, player = (new_phone(browser, host) for _ in range(3))
        pictures = {name: screenshot(gm) for name in screens(gm)}
        pictures |= {name: screenshot(other) for name in with_an_async(other, host)}
        pictures["player"] = side_by_side([screenshot(player) for _ in for_a_player(player)])
    assert gm.faults == other.faults == player.faults == []
    FOLDER.mkdir(exist_ok=True)
    for name, picture in pictures.items():
        save(picture, FOLDER / f"{name}.png")
    save(side_by_side([pictures[name] for name in IN_THE_README]), ROOT / "docs/screenshot.png")


if __name__ == "__main__":
    main()
