"""That the project's own shape and docs stay true."""

import ast
import re
from pathlib import Path

from pyengine.actions import ACTIONS
from pyengine.api import REQUESTS
from pyengine.book.effects import Effect
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import schema
from pyengine.replies.requests import Replies
from pyengine.runtime.purposes import SUMS, TESTS
from pyengine.state.fight import Fight
from pyengine.state.settings import Settings
from pyengine.state.sheet import Sheet
from pyengine.state.status import Status
from web.builder import reply_types
from web.builder.rulings import rulings

ROOT = Path(__file__).parent.parent
# Each may import only itself and those before it.
LAYERS = (
    *("errors", "parsing", "replies", "book", "state", "importers", "runtime", "rules", "actions", "odds"),
    *("play", "advice", "simulation", "wording", "views", "scenario", "api", "cli", "__init__", "__main__"),
)
SCENARIO_PAGES = (
    "docs/scenarios.md",
    "docs/guns.md",
    "docs/powers.md",
    "docs/places.md",
    "docs/psi.md",
    "docs/hazards.md",
)


def doc(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_imports_point_one_way():
    for path in (ROOT / "pyengine").rglob("*.py"):
        layer = LAYERS.index(path.relative_to(ROOT).parts[1].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("pyengine"):
                for name in node.module.split(".")[1:2] or [alias.name for alias in node.names]:
                    assert LAYERS.index(name) <= layer, f"{path.name} imports {name}"


def test_few_modules_lie_loose():
    assert len(list((ROOT / "pyengine").glob("*.py"))) <= 5


def test_the_map_of_the_chapter_names_real_tests():
    defined = {name for path in (ROOT / "tests").rglob("*.py") for name in re.findall(r"def (test_\w+)", doc(path))}
    named = set(re.findall(r"`(test_\w+)`", doc("docs/chapter.md")))
    assert len(named) > 40
    assert named <= defined


def test_every_key_of_a_scenario_is_documented():
    keys = {
        key for each in (Fight, Settings, Sheet, Status, Weapon, Gun, Effect, *ACTIONS.values()) for key in schema(each)
    }
    assert not {*keys, *ACTIONS, *TESTS, *SUMS} - set(re.findall(r"`([\w-]+)`", "".join(map(doc, SCENARIO_PAGES))))


def test_the_readmes_example_prints_what_it_says(capsys):
    code = re.search(r"```python\n(.*?)```", doc("README.md"), re.DOTALL)[1]
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rsplit("# ", 1)[1].strip()


def test_the_page_of_rulings_is_up_to_date():
    assert doc("docs/rulings.md") == rulings(), "Run .venv/bin/python -m web.builder.rulings"


def test_the_pages_reply_types_are_up_to_date():
    assert doc(reply_types.FILE) == reply_types.reply_types(), "Run .venv/bin/python -m web.builder.reply_types"
    assert Replies.__annotations__.keys() == REQUESTS.keys()
