"""A GM who taps at random, through the page's API. It needs little of the standard library, so it runs as shipped."""

import json

from pyengine.actions.contested import Contested
from pyengine.advice.ranking import GOALS
from pyengine.api import handle
from pyengine.book.catalogue import ARMOR, GRENADES, MORPHS, SIZES, SLEIGHT_ROWS, WARE
from pyengine.book.guns import AMMO, GUNS
from pyengine.book.sleights import SLEIGHTS
from pyengine.book.weapons import WEAPONS
from pyengine.play.moves import advance, moves, table_moves
from pyengine.play.sides import finish
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited, every_control

LOADED = [
    *({"id": "knife", "coating": toxin} for toxin in ("twitch", "btx2", "necrosis", "neuropath")),
    *({"id": "piston-spike", "grenade": grenade} for grenade in GRENADES),
    {"id": "wasp-knife", "canister": "nervex"},
    {"name": "Tail", "damage": "2d10", "skill": 80, "printed": True, "traits": ["toxin-twitch", "corrosive"]},
    {"name": "Tentacle", "skill": 70, "reach": 10, "printed": True, "traits": ["grapple"]},
]
RANGED = [
    *GUNS,
    *({"id": "submachine-gun", "ammo": ammo, "rounds": 24} for ammo in AMMO if GUNS["submachine-gun"].takes(ammo)),
    *({"id": "seeker-pistol", "grenade": grenade} for grenade in GRENADES),
    {"id": "heavy-pistol", "railgun": True, "rounds": 2},
    {"id": "holdout", "rounds": 0},
    {"name": "Spit", "damage": "1d10+2", "skill": 60, "traits": ["entangling", "pain"]},
]
GEAR = [*(name for name in WARE if name not in SLEIGHT_ROWS and name != "psi"), "eelware", "claws"]
THROWN = [name for name, grenade in GRENADES.items() if grenade.area != "none"]
TYPED = ["", "0", "3", "10", "45", "-20", "1d6", "2d10+2", "Zed", "x y", "99999"]


def ask(what, fight, **request):
    answer = json.loads(handle(json.dumps({"ask": what, "fight": fight, **request})))
    assert "error" not in answer, (answer, request)
    return answer["reply"]


def random_fighter(random, name):
    fighter = {
        "name": name,
        "side": random.choice("AB"),
        "melee": random.choice([None, 50, 70, 90]),
        "fray": random.randint(10, 60),
    }
    body = {"morph": random.choice(list(MORPHS))}
    if random.random() < 0.6:
        body = {"durability": random.randint(20, 70), "size": random.choice([*SIZES, *["medium"] * 8])}
    sleights = ["psi-2", "psychic-stab", *random.sample(list(SLEIGHTS), 3)] if random.random() < 0.2 else []
    return (
        fighter
        | body
        | {
            "wielding": random.sample([*WEAPONS, *LOADED], random.randint(0, 2)),
            "weapons": random.sample([*WEAPONS, *LOADED], random.randint(0, 1)),
            "ranged": random.sample(RANGED, random.choice([0, 1, 1, 2])),
            "grenades": {name: random.randint(1, 2) for name in random.sample(THROWN, random.randint(0, 1))},
            "skills": {"guns": random.choice([30, 60, 80]), "athletics": 50} if random.random() < 0.8 else {},
            "ware": list(dict.fromkeys((*random.sample(GEAR, 3), *sleights))),
            "worn": random.sample(list(ARMOR), random.randint(0, 1)),
            "pools": {"vigor": random.randint(0, 3), "threat": random.randint(0, 1)},
            "threat_group": random.choice([None, None, "Pack"]),
        }
    )


def random_fight(random):
    fighters = [random_fighter(random, name) for name in ("Ada", "Bo", "Cy", "Di")]
    fight = ask("act", {}, step={"do": "new-fight", "fighters": fighters})["fight"]
    place = random.choice(["normal", "normal", "vacuum", "underwater"])
    gravity = random.choice([1, 1, 0.38, 0])
    fight = ask("act", fight, step={"do": "set-table", "environment": place, "gravity": gravity})["fight"]
    return ask("act", fight, step={"do": "face-off", "meters": random.choice([None, None, 1, 8, 30])})["fight"]


def random_point(random):
    return [random.randint(-30, 60) / 2, random.randint(-20, 20) / 2]


def fill_in(random, fight, draft):
    """Play with a form. Returns its step, unless the form says that it cannot be taken."""
    form = played_with(random, fight, "set-up" if draft["do"] == "edit" else "form", draft)
    return None if form["errors"] else form["step"]


def played_with(random, fight, request, draft, most=4):
    form = ask(request, fight, draft=draft)
    for _ in range(random.randint(0, most)):
        controls = [each for each in every_control(form["sections"]) if "kind" in each]
        control = random.choice(controls)
        options = [each for each in control.get("options", ()) if not each.get("refusal")]
        if control["kind"] == "map":
            taps = [[(control["path"], random_point(random)), *control["also"]], *control["on_token"].values()]
            form = ask(request, fight, draft=edited(form["draft"], random.choice(taps)))
        elif options or "path" in control:
            edits = random.choice(options)["edits"] if options else [(control["path"], random.choice(TYPED) or None)]
            form = ask(request, fight, draft=edited(form["draft"], edits))
    if form.get("advice") and random.random() < 0.1:
        ranking = ask("advice", fight, step=form["step"], goal=random.choice(list(GOALS)))["options"]
        for option in random.sample(ranking, min(1, len(ranking))):
            form = ask("form", fight, draft=edited(form["draft"], option["edits"]))
            assert not form["errors"]
    return form


def choose_step(random, fight):
    """One of the play layer's moves that the rules allow, with its form filled in, or now and then a correction."""
    state = read_fight(fight)
    fighter = random.choice([None, *state.fighters * 4])
    if fighter and random.random() < (0.3 if finish(state) else 0.05):
        return fill_in(random, fight, {"do": "edit", random.choice(["by", "like"]): fighter.name})
    offered = (
        [advance(state)]
        if fighter and random.random() < 0.25
        else moves(state, fighter)
        if fighter
        else table_moves(state)
    )
    allowed = [move for move in offered if not move.refusal()]
    move = random.choice(allowed + [move for move in allowed if issubclass(move.action, Contested)] * 6)
    return fill_in(random, fight, move.step) if move.has_options else move.step


def answer_to(random, question):
    if question["kind"] == "choice":
        return {"choice": random.choice(question["options"])["value"]}
    if question["kind"] == "call":
        return {question["what"]: random.randint(0, 99)}
    if question["kind"] == "sum":
        return {"roll": random.randint(question["lowest"], question["highest"]), "sum_of": question["dice"]}
    return {"roll": random.randint(0, 99)}


def carry_out(random, fight, step):
    """Answer every question, and now and then take an offer. Returns the last reply."""
    answers = {}
    while True:
        reply = ask("act", fight, step=step, typed="all", answers=answers)
        answers = reply["answers"]
        question = reply.get("question")
        offers = (
            reply["offers"]
            + (question or {}).get("offers", [])
            + (reply["overrulings"] if random.random() < 0.2 else [])
        )
        if scatter := reply["entry"].get("landing", {}).get("key"):
            offers.append({"key": scatter, "answer": {"at": random_point(random)}})
        if offers and random.random() < 0.3:
            offer = random.choice(offers)
            key, answer = offer["key"], offer["answer"]
        elif question:
            key, answer = question["key"], answer_to(random, question)
        else:
            return reply
        answers[key] = answers.get(key, {}) | answer


def play_a_fight(random, actions):
    """Returns how many steps were taken."""
    fight, taken = random_fight(random), 0
    for _ in range(actions):
        if step := choose_step(random, fight):
            fight, taken = carry_out(random, fight, step)["fight"], taken + 1
    if ask("odds", fight, draft={})["controls"]:
        ask("outlook", fight, draft={})
    return taken
