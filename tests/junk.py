"""Good input with something bad put somewhere in it."""

import json
from decimal import Decimal
from random import Random

from pyengine.actions import ACTIONS
from pyengine.api import handle
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import schema
from pyengine.runtime.purposes import SUMS, TESTS
from pyengine.runtime.table import SPENDS, Answer
from pyengine.state.conditions import CONDITIONS
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from tests import random_gm

KEYS = sorted(
    {key for each in (Fight, Fighter, Weapon, Answer, *ACTIONS.values()) for key in schema(each)}
    | {*TESTS, *SUMS, "recall", "several", "new", "target", "tactic", "answer", "kept", "like", "copy", "count"}
)
WORDS = [*ACTIONS, *CONDITIONS, *SPENDS, "Ada", "Bo", "bo", "Cy", "knife", "twitch", "fray", "2d6", "100d10", "hit"]
NUMBERS = [
    0,
    1,
    -1,
    2,
    7,
    99,
    100,
    999,
    -999,
    10_000,
    10**6,
    3 * 10**6,
    10**8,
    10**9,
    -(10**9),
    10**30,
    1.0,
    0.5,
    1e308,
]
TEXTS = ["", " ", "\0", "a\nb\x1b", "\ud800", "\u200b", "İ" * 200, "x" * 20_000, "{0}{by}", "²", "9" * 200, "#2"]
JSON_JUNK = [None, True, False, float("nan"), float("inf"), [], {}, [None], [[]], [{}], {"": ""}, *NUMBERS, *TEXTS]


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def python_junk():
    """What only a caller in Python can pass."""
    loop, knot, bomb = [], {}, []
    loop.append(loop)
    knot.update(name=knot, fighters=[knot], armor=knot)
    for _ in range(60):
        bomb = [bomb, bomb]
    huge = 10**5000
    odd_keys = [{1: 2}, {None: 1}, {(1, 2): 3}, {b"do": 1}, {huge: 1}]
    return [b"Ada", {huge}, ("Bo",), (), huge, 1j, Decimal(3), object, loop, knot, bomb, nested(5000), *odd_keys]


def paths_in(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for place, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(item, (*path, place))


def damaged(random, good, junk):
    """A copy with one to three values replaced, added or removed."""
    data, originals = json.loads(json.dumps(good)), [value for _, value in paths_in(good)]
    holders = [(path, value) for path, value in paths_in(data) if isinstance(value, dict | list)]
    # First a top-level key, so that a small part is tried as often as a large one.
    top = random.choice(sorted({path[:1] for path, _ in holders}))
    for _ in range(random.choice((1, 1, 2, 3))):
        holder = random.choice([value for path, value in holders if path[:1] == top])
        value = random.choice(random.choice((junk, junk, WORDS, NUMBERS, originals)))
        value = random.choice([value] * 6 + [[value], {random.choice(KEYS): value}])
        places = list(holder) if isinstance(holder, dict) else range(len(holder))
        if places and random.random() < 0.1:
            del holder[random.choice(places)]
        elif places and random.random() < 0.6:
            holder[random.choice(places)] = value
        elif isinstance(holder, dict):
            holder[random.choice(KEYS)] = value
        else:
            holder.append(value)
    return data


def set_up_requests(fight):
    roster = {"fighters": fight["fighters"], "weapons": [{"name": "Rock", "damage": "1d6", "traits": ["knockdown"]}]}
    name, text = fight["fighters"][0]["name"], "Guard\nDUR 35, Fray 50, Armor 4/7\nClub: 50, DV 1d10+2"
    picks = [{"side": "Team", "kept": name, "count": 1, "melee": 9}, {"side": "Enemy", "threat": "ganger", "count": 2}]
    drafts = [
        *({"do": "edit", key: name} for key in ("by", "kept", "like", "copy")),
        {"do": "edit", "morph": "fury", "count": 2},
        {"do": "weapon", "kept": "Rock"},
        {"do": "next-fight", "prepared": [["a", "Docks"]], "into": "a"},
        {"do": "make-fight", "line_up": {"picks": picks}, "stand_ins": {name: True}},
        random_gm.ask("import", {}, text=text)["draft"],
    ]
    drafts += [random_gm.ask("set-up", fight, roster=roster, draft=draft)["draft"] for draft in drafts]
    drafts.append({"do": "next-fight", "into": "a", "there": fight, "along": [name], "doubles": {name: "both"}})
    moves = [{"was": each, "now": each | {"stress": 1}} for each in fight["fighters"]]
    saves = {"fighters": [{"value": each} for each in fight["fighters"]], "fights": [{"name": "Docks", "fight": fight}]}
    about = [{"kept": name}, {"gear": "own", "id": "Rock"}, {"gear": "weapon", "id": "knife"}]
    arriving = [
        {"kind": kind, "name": each["name"], "value": each, "twin": each, "replaces": kind == "weapon"}
        for kind in ("fighter", "weapon")
        for each in roster[f"{kind}s"][:1]
    ]
    return [
        *({"ask": "set-up", "fight": fight, "roster": roster, "draft": draft} for draft in drafts),
        *({"ask": "roster-menu", "fight": fight, "roster": roster, "about": each} for each in about),
        {"ask": "roster", "roster": roster},
        {"ask": "restore", "roster": roster, "backup": {"arriving": arriving, "fights": [fight]}},
        {"ask": "seat", "fight": fight, "seating": {"characters": fight["fighters"], "moves": moves}},
        {"ask": "upgrade", "saves": saves | {"weapons": roster["weapons"]}},
        {"ask": "import", "text": text},
        {"ask": "import", "file": "RFVSIDM1LCBGcmF5IDUw"},
        {"ask": "link", "fighter": fight["fighters"][0]},
    ]


def requests_of_a_fight(seed, actions):
    """What the page asks in the course of a random fight, by kind."""
    asked = []

    def recording(request):
        asked.append(json.loads(request))
        return handle(request)

    random_gm.handle = recording
    try:
        random_gm.play_a_fight(Random(seed), actions)
    finally:
        random_gm.handle = handle
    fight = next(each["fight"] for each in reversed(asked) if each["fight"].get("fighters"))
    asked += set_up_requests(fight)
    asked.append({"ask": "odds", "fight": fight, "draft": random_gm.ask("odds", fight, draft={})["draft"]})
    kinds = {}
    for each in asked:
        kinds.setdefault((each["ask"], each.get("draft", each.get("step", {})).get("do")), []).append(each)
    return list(kinds.values())


def as_scenario(request):
    return request["fight"] | {"seed": 1, "steps": [request["step"]]}
