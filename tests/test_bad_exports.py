"""Seeded damage to our own exports gives a preview that can be used, or a refusal."""

import json
from pathlib import Path
from random import Random

import pytest

from pyengine.api import handle
from pyengine.views.controls import edited, every_control
from tests.importers.test_own import packed
from tests.junk import JSON_JUNK, damaged
from tests.random_gm import TYPED

SAVES = Path(__file__).parent / "saves"
BACKUP = json.loads((SAVES / "backup-1.json").read_bytes())
SCENARIO = json.loads((SAVES / "scenario-1.json").read_bytes())
LINK = (SAVES / "link-1.txt").read_text(encoding="utf-8")
TRIES = 150


def ask(what, **request):
    roster = {key: BACKUP[key] for key in ("fighters", "weapons")}
    return json.loads(handle(json.dumps({"ask": what, "roster": roster, **request})))


def cut_link(random):
    start = random.randrange(len(LINK))
    return LINK[:start] + random.choice(["", "A", "_", "%", " "]) + LINK[start + random.randint(0, 3) :]


@pytest.mark.parametrize(
    "spoilt",
    [
        cut_link,
        lambda random: packed(json.dumps(damaged(random, BACKUP["fighters"][1], JSON_JUNK)).encode()),
        lambda random: json.dumps(damaged(random, SCENARIO, JSON_JUNK)),
    ],
    ids=["a link's text", "a link's fighter", "a scenario"],
)
def test_whatever_is_previewed_can_be_played_with_and_added(spoilt):
    random, added = Random(0), 0
    for _ in range(TRIES):
        found = ask("import", text=spoilt(random))
        if "error" in found:
            continue
        sheet = ask("set-up", draft=found["reply"]["draft"])["reply"]
        for _ in range(2):
            control = random.choice(
                [each for each in every_control(sheet["sections"]) if each.get("options") or "path" in each]
            )
            edits = (
                [(control["path"], random.choice(TYPED))]
                if "path" in control
                else random.choice(control["options"])["edits"]
            )
            sheet = ask("set-up", draft=edited(sheet["draft"], edits))["reply"]
        if sheet["step"] and not sheet["errors"]:
            assert ask("act", step=sheet["step"])["reply"]["view"]["rows"]
            added += 1
    assert 0 < added < TRIES
