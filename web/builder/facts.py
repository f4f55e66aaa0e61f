"""The engine's limits and names that the page needs before the engine has started. No script keeps its own copy."""

from pyengine.importers import documents
from pyengine.parsing.decoding import LARGEST_INPUT
from pyengine.parsing.reading import LONGEST_NAME
from pyengine.views.keeping import MOST_KEPT
from pyengine.views.set_up.layout import FORMS


def engine_facts() -> dict[str, object]:
    """Part of Site, in web/js/types.d.ts."""
    return {
        "limits": {
            "largestInput": LARGEST_INPUT,
            "longestName": LONGEST_NAME,
            "mostKept": MOST_KEPT,
            "largestDocument": documents.LARGEST_DOCUMENT,
            "mostPagesUnasked": documents.MOST_PAGES_UNASKED,
            "mostPages": documents.MOST_PAGES,
            "largestWorkbook": documents.LARGEST_WORKBOOK,
            "mostCells": documents.MOST_CELLS,
        },
        "setUpForms": list(FORMS),
    }
