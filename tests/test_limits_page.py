import re
from pathlib import Path

from pyengine import api, importers
from pyengine.actions import together
from pyengine.actions.gm import time
from pyengine.book import dice, weapons
from pyengine.importers import documents, draft, own
from pyengine.importers.text import tidying
from pyengine.odds import blows, branches, chances, spread
from pyengine.parsing import decoding, reading
from pyengine.rules import recovery
from pyengine.scenario import workload
from pyengine.simulation import batches
from pyengine.state import fight, points, sheet, status
from pyengine.views.set_up import roster

PAGE = Path(__file__).parent.parent / "docs/limits.md"
# By how each row's description starts, in the table's order.
LIMITS = (
    ("Bytes", decoding.LARGEST_INPUT),
    ("Levels of nesting", decoding.DEEPEST_NESTING),
    ("Characters", api.LARGEST_REQUEST),
    ("Values", workload.MOST_VALUES),
    ("Steps", workload.MOST_STEPS),
    ("Targets of all steps", workload.MOST_TARGETS_IN_ALL),
    ("Fighters times steps", workload.MOST_FIGHTER_STEPS),
    ("`correct` steps", workload.MOST_CORRECTIONS),
    ("Characters of log", workload.LONGEST_LOG),
    ("Fighters", fight.MOST_FIGHTERS),
    ("Turns", fight.LAST_TURN),
    ("Live grenades", fight.MOST_LIVE_GRENADES),
    ("Clouds", fight.MOST_CLOUDS),
    ("Meters from the middle", points.FURTHEST_PLACE),
    ("Attacks made", together.MOST_TOGETHER),
    ("Turns of one", time.LONGEST_WAIT),
    ("Of those", time.MOST_BUSY_TURNS),
    ("Rolls, blows", time.MOST_EVENTS),
    ("Hours of one", recovery.LONGEST_REST),
    ("Fighters", batches.MOST_FIGHTERS),
    ("Fights", batches.MOST_FIGHTS),
    ("Weapons", status.MOST_WEAPONS),
    ("Traits", weapons.MOST_TRAITS),
    ("Doses", status.MOST_DOSES),
    ("Other lasting", status.MOST_EFFECTS),
    ("Durability", sheet.LARGEST_DURABILITY),
    ("Damage and wounds", status.LARGEST_TALLY),
    ("Entries", reading.LONGEST_LIST),
    ("Characters of a name", reading.LONGEST_NAME),
    ("Characters of `notes`", reading.LONGEST_TEXT),
    ("Dice in a formula", dice.MOST_DICE),
    ("The constant", dice.LARGEST_CONSTANT),
    ("Dice in one roll", spread.MOST_DICE),
    ("Targets", chances.MOST_TARGETS),
    ("Ways", branches.MOST_REPLAYS),
    ("Durability left", blows.MOST_DURABILITY),
    ("Sums", blows.MOST_SUMS),
    ("Lines of stat blocks", tidying.MOST_LINES),
    ("Characters read", tidying.LONGEST_LINE),
    ("Melee attacks", draft.MOST_ATTACKS),
    ("Skipped parts", draft.MOST_SKIPPED),
    ("Lines of a Foundry pack", importers.MOST_PACK_LINES),
    ("Bytes of a link", own.LARGEST_LINK),
    ("Bytes", documents.LARGEST_DOCUMENT),
    ("Characters of text", decoding.LARGEST_INPUT),
    ("Pages of a PDF that is read whole", documents.MOST_PAGES_UNASKED),
    ("Pages read at a time", documents.MOST_PAGES),
    ("Sheets", reading.LONGEST_LIST),
    ("Bytes of the sheets", documents.LARGEST_WORKBOOK),
    ("Cells", documents.MOST_CELLS),
    ("Fighters and weapons", roster.MOST_KEPT),
)


def test_the_table_of_limits_matches_the_constants():
    rows = re.findall(r"(?m)^\|[^|]*\| ([^|]+) \| ([0-9,]+) \|$", PAGE.read_text(encoding="utf-8"))
    for (what, most), (start, limit) in zip(rows, LIMITS, strict=True):
        assert (what[: len(start)], most) == (start, f"{limit:,}")
