"""A threat's Stress Value, as in `Stress Test: SV 1d10/1`."""

import re

from pyengine.importers.draft import Draft
from pyengine.importers.skips import quoted
from pyengine.importers.text.attacks import DICE
from pyengine.importers.text.tidying import ANY_CASE

# The part after the slash is the stress for someone who passes the test.
STRESS_VALUE = re.compile(
    rf"\b(?:sv|stress(?: test| value)?):? ?(?:sv:? ?)?(?P<value>{DICE}(?: ?/ ?(?:half|[0-9]{{1,2}})\b)?)", ANY_CASE
)
# Text that may follow a Stress Value: when it applies, or the value of something else that the threat does.
PROVISO = r" ?\([^()]*\)(?:, sv [^,•]*)*|(?:, sv [^,•]*)+| per \w+"


def read_stress_value(draft: Draft, text: str) -> bool:
    if not (found := STRESS_VALUE.search(text)):
        return False
    draft.give("stress_value", value := found["value"].replace(" ", "").lower())
    if proviso := re.match(PROVISO, text[found.end() :], ANY_CASE):
        draft.remark(f"Stress Value {value}: {quoted(proviso[0].lstrip(', '))} was not applied.")
    return True
