"""A walk through every screen, for the checks that must hold on all of them."""

import json

from playwright.sync_api import expect

from pyengine.importers.own import link_fragment
from tests.browser.asyncs import meet_the_gang
from tests.browser.gm import PATIENCE_MS
from tests.browser.skirmish import skirmish
from tests.browser.test_fighters import MARKUP
from tests.browser.test_saving import with_fight
from tests.browser.test_sharing import STAT_BLOCK, back_up
from tests.documents import pdf

LONG_NAME = "Berk Okonkwo-Halvorsen the Third of Titan"
# The tour's lead fighter, whose name tries both the layout and the escaping.
LEAD = f"{MARKUP} Okonkwo-Halvorsen"


def nine_fighters(gm, host, lead=LONG_NAME):
    hurt = {"durability": 40, "damage": 18, "wounds": 2, "conditions": ["stunned", "prone"], "until": {"stunned": 3}}
    names = [lead, *(f"Guard {number}" for number in range(1, 9))]
    fighters = [hurt | {"name": name, "side": "Direct Action", "initiative_roll": 3} for name in names]
    fighters[1] |= {"skills": {"guns": 60}, "ranged": ["assault-rifle"], "grenades": {"frag": 2}}
    with_fight(gm, host, {"fighters": fighters, "current": lead})
    expect(gm.page.locator(".fighter")).to_have_count(9)


def fighting(gm):
    yield "fight"
    gm.tap("Attack")
    yield "attack"
    gm.choose("Best options")
    yield "best options"
    gm.choose("Close", "Enter dice")
    yield "keypad"
    gm.choose("Roll the rest")
    yield "result"
    gm.touch(gm.dialog.locator("a.item").first)
    yield "rule"
    gm.choose("Close")
    gm.choose("Done")
    gm.tap("More")
    yield "fighter's menu"
    gm.choose("Right now")
    yield "right now"
    gm.choose("Edit the sheet")
    yield "editor"
    gm.choose("Add ware")
    yield "picker"
    gm.choose("Close")
    gm.choose("Close")
    for tab, landmark in (("Log", ".log"), ("Rules", ".contents"), ("Odds", ".key")):
        gm.tab(tab)
        expect(gm.page.locator(f".pane:visible {landmark}")).to_be_visible()
        yield tab
    gm.tap("Menu")
    yield "menu"
    gm.choose("Table settings")
    yield "table settings"
    gm.choose("Close")
    gm.tap("Menu")
    gm.choose("Next fight")
    yield "next fight"
    gm.choose("Close")


def shooting(gm, lead):
    gm.tab("Fight")
    gm.select("Guard 1")
    gm.tap("Shoot")
    yield "shot"
    gm.choose("Frag grenade")
    for name in ("Guard 2", "Guard 3"):
        gm.choose(name, under="Who is near it")
    yield "grenade"
    gm.choose("Roll")
    yield "blast"
    gm.choose("Undo")
    gm.more("Guard 1", "Throw a grenade")
    gm.unfold("More options")
    gm.choose("On a timer", "Roll", "Done")
    yield "live grenade"
    gm.tap("Undo")
    gm.select(lead)


def calling_for(gm):
    for item in ("Stress…", "Ambush…", "A condition…", "Add an effect…", "Remove…", "Skip time…", "Test…"):
        gm.tap("Menu")
        gm.choose(item)
        yield item
        if item != "Test…":
            gm.close()
    gm.choose("Roll")
    yield "roll call"
    gm.choose("Undo")


def setting_up(gm, lead):
    gm.shelf("Yours")
    yield "empty roster"
    gm.tab("Fight")
    gm.more(lead, "Keep in the roster")
    backup = json.loads(back_up(gm))
    gm.shelf("Yours")
    yield "roster"
    gm.shelf("Yours", lead)
    yield "kept fighter"
    gm.choose("Share")
    yield "share"
    gm.choose("Close")
    gm.choose("Close")
    gm.shelf("Threats")
    yield "threats"
    gm.shelf("Threats", "Sentry")
    gm.choose("4")
    yield "threat"
    gm.choose("Close")
    gm.shelf("Gear", "Club")
    yield "gear"
    gm.choose("Close")
    gm.tap("Import")
    yield "import"
    gm.paste(STAT_BLOCK)
    yield "preview"
    gm.choose("Close")
    gm.upload(json.dumps([{"name": lead, "fray": 40}, {"name": "Di", "durability": 30}]))
    yield "preview of two"
    gm.choose("Close")
    gm.upload(pdf(*[""] * 9), "Eclipse Phase Second Edition.pdf")
    yield "pages"
    gm.choose("Close")
    backup["fighters"][0]["melee"] = 1
    gm.upload(json.dumps(backup))
    yield "backup"
    gm.choose("Close")
    gm.choose("Close")
    gm.shelf("Fights")
    yield "fights"
    gm.tap("New fight")
    yield "name"


def who_wins(gm, host, lead):
    def stopped(landmark):
        expect(gm.page.locator(landmark)).to_contain_text("%", timeout=PATIENCE_MS)
        gm.page.locator(".who-wins .link").evaluate("link => link.textContent === 'Stop' && link.click()")

    gm.close()
    guard = {"template": "security-guard", "side": "Direct Action Security Services", "initiative_group": "Guard"}
    guards = [guard | {"name": f"Guard {number}"} for number in (1, 2)]
    with_fight(
        gm, host, {"fighters": [{"template": "gang-enforcer", "name": lead, "side": "Team", "traumas": 1}, *guards]}
    )
    gm.more("Guard 1", "Play for them")
    yield "play for them"
    gm.close()
    gm.tab("Odds")
    stopped(".sides")
    yield "who wins"
    gm.tap("Watch a fight")
    gm.choose("Next", "Next")
    yield "watch a fight"
    gm.close()
    gm.tap("Line-up", "Guard", "Balance")
    stopped(".grades")
    yield "line-up"
    gm.tap("Suggest a fight")
    stopped(".suggestions ul")
    yield "suggested fights"
    gm.tap("Distance")
    stopped(".by-distance table")
    yield "chance by distance"
    gm.tap("Orders")
    yield "orders"
    gm.tab("Fight")
    gm.tap("Menu")
    gm.choose("Next fight", "Go on")
    gm.shelf("Fights", "Fight 1")
    yield "left behind"


def rounds(gm, host, lead):
    fight = skirmish(team={"pools": {"vigor": 2}})
    fight["fighters"][0]["name"] = fight["current"] = lead
    with_fight(gm, host, fight)
    # The upgrade of this planted save has left a notice.
    gm.reload()
    gm.select("Ganger 1")
    gm.tap("Attack")
    gm.choose("Spread")
    yield "group"
    gm.choose("Roll")
    yield "group's result"
    gm.choose("Done")
    gm.tap("Menu")
    gm.choose("End the turn")
    gm.select("Ganger 1")
    expect(gm.button("Again")).to_be_visible()
    yield "again"
    with_fight(gm, host, skirmish(gang={"damage": 400, "wounds": 1, "conditions": ["unconscious", "bleeding"]}))
    yield "the end"


def mapping(gm, host, lead):
    fight = skirmish()
    fight["fighters"][0]["name"] = fight["current"] = lead
    with_fight(gm, host, fight)
    gm.reload()
    gm.tap("20 m")
    yield "small map"
    gm.tap("Map")
    gm.touch(gm.dialog.locator("fight-map"))
    expect(gm.button("Move here")).to_be_visible()
    yield "large map"
    for button in ("Move", "Place…", "Start again…"):
        gm.choose(button)
        yield button
        gm.close()
    gm.close()
    gm.more("Cato", "Throw a grenade")
    yield "grenade on the map"
    gm.choose("Enter dice")
    gm.key_in("Cato’s attack", "98")
    gm.choose("Roll the rest")
    expect(gm.dialog.locator(".handle")).to_be_visible()
    yield "where it fell"
    gm.choose("Undo")
    gm.select(lead)
    gm.tap("Attack")
    gm.choose("Roll")
    expect(gm.button("Shoot", gm.dialog)).to_be_visible()
    yield "on to the next fighter"


def one_attack(gm):
    gm.tap("One attack")
    gm.fill(Melee=60)
    gm.choose("Sword")
    yield "one attack"
    gm.choose("Enter dice")
    gm.key_in("Your fighter’s attack", "45")
    gm.choose("Roll the rest")
    yield "undecided result"
    gm.choose("Type their roll")
    gm.key_in("Someone’s defense", "34")
    yield "a roll that is called out"
    gm.close()
    gm.close()


def playing_alone(gm, host, lead):
    gear = {
        "ranged": ["assault-rifle"],
        "grenades": {"frag": 2},
        "pools": {"vigor": 3, "flex": 1, "insight": 2, "moxie": 1},
    }
    holder = {"name": "Someone", "unknown": True, "holding": lead}
    with_fight(gm, host, {"fighters": [gear | {"name": lead, "durability": 40, "damage": 18, "wounds": 2}, holder]})
    yield "card"
    for button in ("Defend", "Take a hit"):
        gm.tap(button)
        yield button
        gm.close()


def to_their_phone(gm, host, lead):
    player = {"name": lead, "side": "Team", "durability": 40, "damage": 5}
    with_fight(gm, host, {"fighters": [player, {"name": "Bo", "durability": 9}]})
    gm.reload()
    gm.more(lead, "To their phone")
    yield "to their phone"
    gm.page.goto(host.url + link_fragment(player | {"identity": "theirs", "damage": 9, "standing": True}))
    gm.reload()
    expect(gm.dialog).to_contain_text("What changes")
    yield "update"


def minds_and_hazards(gm, host, lead):
    meet_the_gang(gm, host, {"Ada": {"name": lead, "damage": 20, "wounds": 2}, "Cy": {"damage": 9}})
    for item in ("Use a sleight", "Provoke…", "A fall…"):
        gm.more(lead, item)
        yield item
        gm.close()
    gm.more(lead, "Test…")
    gm.pick("Against", "Rat")
    yield "opposed test"
    gm.close()
    for item in ("An object…", "Rest…"):
        gm.tap("Menu")
        gm.choose(item)
        yield item
        gm.close()


def tour(gm, host, lead=LEAD):
    """Yields the name of each screen once it is on show, with everything on it unfolded."""

    def screens():
        gm.visit(host.url)
        yield "welcome"
        yield from one_attack(gm)
        nine_fighters(gm, host, lead)
        yield from fighting(gm)
        yield from shooting(gm, lead)
        yield from calling_for(gm)
        yield from setting_up(gm, lead)
        yield from who_wins(gm, host, lead)
        yield from rounds(gm, host, lead)
        yield from mapping(gm, host, lead)
        yield from minds_and_hazards(gm, host, lead)
        yield from playing_alone(gm, host, lead)
        yield from to_their_phone(gm, host, lead)

    for name in screens():
        gm.settle()
        gm.dialog.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
        yield name
