from playwright.sync_api import expect


def roll_initiative(gm, **dice):
    gm.tap("Initiative")
    gm.choose("Enter dice")
    for name, die in dice.items():
        gm.key_in(f"{name.replace('_', ' ')}’s Initiative", str(die))


def typed(gm, *rolls):
    gm.choose("Enter dice")
    for question, digits in rolls:
        gm.key_in(question, digits)


def test_a_fight_of_several_turns_with_a_grapple_a_shock_and_a_toxin(sample):
    gm = sample
    roll_initiative(gm, Ada=3, Moth=6, Dock_guard=5, Enforcer=1)
    expect(gm.page.locator(".name")).to_have_text(["Moth", "Dock guard", "Ada", "Enforcer"])

    # Turn 1. Moth's knife is coated, the guard's glove shocks, and the enforcer takes hold.
    gm.tap("Attack")
    typed(gm, ("Moth’s attack", "20"), ("Dock guard’s defense", "90"), ("Moth’s damage", 7))
    expect(gm.line).to_contain_text("Dock guard is dosed with Twitch, which starts when turn 2 ends.")
    gm.choose("Done")
    gm.tap("Re-coat")
    expect(gm.row("Moth")).to_contain_text("Knife (Twitch)")
    gm.tap("Next", "Attack")
    gm.choose("Ada", "Touch only")
    typed(gm, ("Dock guard’s attack", "30"), ("Ada’s defense", "90"), ("Ada’s check against shock", "10"))
    expect(gm.line).to_have_text("Dock guard touches Ada. Ada is stunned for 3 turns.")
    gm.choose("Next")
    gm.more("Ada", "Full defense")
    expect(gm.row("Ada")).to_contain_text("stunned · 3 turns full defense")
    gm.tap("Next", "Attack")
    gm.choose("Moth", "Grapple")
    typed(gm, ("Enforcer’s attack", "34"), ("Moth’s defense", "98"))
    expect(gm.line).to_have_text("Enforcer takes hold of Moth.")
    gm.choose("Next")

    # Turn 2. Each side of the hold is offered its own action, and the toxin starts as the turn ends.
    expect(gm.page.locator("h1")).to_have_text("Turn 2")
    expect(gm.row("Moth")).to_contain_text("held by Enforcer")
    expect(gm.row("Enforcer")).to_contain_text("holds Moth · ends this turn unless kept")
    gm.tap("Break free")
    typed(gm, ("Moth’s struggle", "98"))
    gm.choose("Next")
    gm.more("Dock guard", "Edit the sheet")
    gm.choose("Player", "Save")
    gm.tap("Next", "Next", "Keep hold")
    gm.choose("Damage")
    typed(gm, ("Enforcer’s damage", 7))
    expect(gm.line).to_have_text("Enforcer keeps hold of Moth, dealing 4 damage.")
    gm.choose("Next")
    gm.key_in("Dock guard’s check against the toxin", "90")
    expect(gm.line).to_contain_text("Twitch takes hold of Dock guard. Dock guard is incapacitated for 10 minutes.")
    gm.choose("Done")

    # Turn 3. Moth reverses the hold, and the guard's turn is skipped.
    gm.tap("Break free")
    typed(gm, ("Moth’s struggle", "70"), ("Enforcer’s grip", "20"))
    gm.choose("Reverse the hold")
    expect(gm.line).to_have_text("Moth breaks free of Enforcer. Moth holds Enforcer.")
    gm.choose("Next")
    expect(gm.button("Attack")).to_contain_text("Ada")
    expect(gm.row("Ada")).to_contain_text("stunned · 1")

    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.tap("Log", "Copy as text")
    expect(gm.page.locator(".toast")).to_contain_text("copied")
    log = gm.page.evaluate("navigator.clipboard.readText()")
    assert log.index("Turn 1") < log.index("Enforcer takes hold of Moth.") < log.index("Turn 3")


def test_delaying_extra_actions_joining_and_leaving(sample):
    gm = sample
    roll_initiative(gm, Ada=6, Moth=1, Dock_guard=2, Enforcer=1)
    gm.more("Ada", "Extra action")
    gm.more("Ada", "Delay")
    expect(gm.row("Ada")).to_contain_text("delaying")
    gm.tap("Next")
    gm.select("Ada")
    gm.tap("Cut in")
    expect(gm.row("Ada").locator(".initiative")).to_have_text("Up now, Initiative 8")
    gm.more("Enforcer", "Leave the fight")
    gm.new_fighter()
    gm.fill(Name="Di", Durability=20)
    gm.choose("Add")
    gm.key_in("Di’s Initiative", "3")
    gm.tab("Fight")
    expect(gm.row("Di").locator(".initiative")).to_be_visible()
    gm.tap("Next", "Next", "Next")
    expect(gm.ticker).to_have_text("Up now, with an extra action: Ada.")


def test_a_gun_bleeding_first_aid_healing_and_waking(sample):
    gm = sample
    gm.more("Dock guard", "Shoot")
    gm.fill(**{"Name, to keep it": "Railgun", "Skill": 50, "Damage dice": "3d10+20"})
    expect(gm.needs()).to_have_text(["50", "28"])
    typed(gm, ("Dock guard’s attack", "20"), ("Ada’s defense", "90"), ("Dock guard’s damage", 30))
    gm.key_in("Ada’s check against bleeding", "90")
    expect(gm.line).to_contain_text("Ada falls unconscious and is bleeding out.")
    gm.choose("Done")
    expect(gm.row("Ada")).to_contain_text("bleeding · dead in 4")
    gm.tap("More")
    expect(gm.button("Shoot", gm.dialog)).to_contain_text("Railgun")
    gm.choose("Close")
    gm.tap("Menu")
    gm.choose("End the turn")
    expect(gm.line).to_contain_text("Ada bleeds for 5 damage.")
    gm.choose("Done")
    gm.more("Moth", "Stabilize")
    gm.choose("Meds")
    # Her five wounds take 50 off.
    typed(gm, ("Moth’s test to stabilize", "20"))
    expect(gm.line).to_have_text("Moth stops Ada’s bleeding.")
    gm.choose("Done")
    gm.more("Ada", "Heal")
    gm.fill(**{"Damage, of 45": 10})
    gm.choose("Heal")
    gm.more("Ada", "Wake")
    gm.choose("A stimulant", "Wake", "Done")
    gm.tap("Stand up")
    expect(gm.row("Ada")).to_contain_text("Monofilament Sword")


def test_a_disarms_second_superior_is_a_choice(sample):
    gm = sample
    gm.select("Enforcer")
    gm.tap("Attack")
    gm.unfold("More options")
    gm.choose("Disarm")
    typed(gm, ("Enforcer’s attack", "22"), ("Ada’s defense", "90"))
    gm.choose("Snatch the weapon")
    gm.key_in("Enforcer’s damage", 2)
    gm.key_in("Ada’s check to keep the weapon", "90")
    expect(gm.line).to_contain_text("Enforcer snatches the Monofilament Sword.")


def test_a_minigrenade_is_spent_and_reloaded_in_one_tap(sample):
    gm = sample
    gm.more("Ada", "Edit the sheet")
    gm.choose("Remove Monofilament Sword")
    expect(gm.dialog.get_by_role("group", name="Monofilament Sword")).to_have_count(0)
    gm.look_up("Add a weapon", "Piston Spear")
    gm.pick("Single-use minigrenade", "Frag")
    gm.choose("Save")
    gm.tap("Attack")
    typed(gm, ("Ada’s attack", "20"), ("Dock guard’s defense", "90"), ("Ada’s damage", 20), ("Ada’s payload", 30))
    expect(gm.line).to_have_text("Ada hits Dock guard for 54 damage and 9 wounds. Dock guard is dead.")
    gm.choose("Done")
    expect(gm.row("Ada")).to_contain_text("Unarmed")
    gm.tap("Reload")
    expect(gm.row("Ada")).to_contain_text("Piston Spear (Frag)")


def test_spent_points_come_back_with_a_recharge(sample):
    gm = sample
    gm.more("Ada", "+5 SOM skills")
    gm.more("Ada", "Recharge")
    typed(gm, ("Ada’s recharge", 3))
    expect(gm.ticker).to_contain_text("Ada regains 1 Vigor.")
