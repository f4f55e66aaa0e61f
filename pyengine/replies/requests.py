"""Which reply answers each of the page's requests."""

from typing import TypedDict

from pyengine.replies.fights import Acted, Again, Book, FightView, Menu, Restored, RosterRows, Seated, Upgraded
from pyengine.replies.forms import FormView, ImportedBackup, ImportedDraft, Link
from pyengine.replies.line_up import Balance, ByDistance, LineUp, Suggestions, Terms
from pyengine.replies.odds import Advice, Odds, Outlook
from pyengine.replies.replays import Replay
from pyengine.replies.table import TableView
from pyengine.replies.wins import Wins

Replies = TypedDict(
    "Replies",
    {
        "view": FightView,
        "table": TableView,
        "menu": Menu,
        "form": FormView,
        "one-attack": FormView,
        "act": Acted,
        "seat": Seated,
        "again": Again | None,
        "advice": Advice,
        "odds": Odds,
        "outlook": Outlook,
        "wins": Wins,
        "watch": Replay,
        "line-up": LineUp,
        "balance": Balance,
        "distances": ByDistance,
        "suggestions": Suggestions,
        "orders": Terms | None,
        "book": Book,
        "roster": RosterRows,
        "roster-menu": Menu,
        "set-up": FormView,
        "import": ImportedDraft | ImportedBackup,
        "restore": Restored,
        "upgrade": Upgraded,
        "link": Link,
    },
)
