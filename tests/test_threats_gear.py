"""Every book threat's gear comes off and goes back on. It is not in tests/rules, which is run again in Pyodide."""

import pytest

from pyengine.book.threats import THREATS
from tests.rules.test_included_gear import check_giving_back

WITH_GEAR = [each.fighter for each in THREATS.values() if each.fighter.keys() & {"ware", "worn"}]


@pytest.mark.parametrize("threat", WITH_GEAR, ids=lambda threat: threat["name"])
def test_giving_a_threats_gear_back_restores_its_figures_exactly(threat):
    check_giving_back(threat)
