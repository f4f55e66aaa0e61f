"""Laying out the form for a set-up draft."""

from collections.abc import Callable

from pyengine.parsing.reading import Json, one_of, within
from pyengine.play.trial import trial
from pyengine.replies.forms import FormView
from pyengine.state.fight import Fight
from pyengine.views.layout import laid_out
from pyengine.views.set_up.catching_up import catch_up
from pyengine.views.set_up.drafts import SHAPES
from pyengine.views.set_up.editor import editor, weapon_editor
from pyengine.views.set_up.form import SetUp
from pyengine.views.set_up.next_fight import next_fight
from pyengine.views.set_up.preview import preview
from pyengine.views.set_up.roster import Roster


def make_fight(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    from pyengine.views.line_up.making import making  # The line-up loads on first use.

    return making(fight, roster, draft)


FORMS: dict[str, Callable[[Fight, Roster, Json], SetUp]] = {
    "edit": editor,
    "weapon": weapon_editor,
    "import": preview,
    "catch-up": catch_up,
    "next-fight": next_fight,
    "make-fight": make_fight,
}


def set_up_view(fight: Fight, roster: Roster, draft: Json) -> FormView:
    do = within("do", one_of(FORMS), draft.get("do"))
    form = FORMS[do](fight, roster, SHAPES[do](draft))
    # A step for another fight is not tried until it is taken. Nor is an import's: its preview has checked each fighter,
    # and reading them all again would slow a long paste.
    waits = form.errors or form.into or do == "import"
    refused = trial(fight, form.step).error if form.step and not waits else None
    return laid_out(form, [refused] if refused else form.errors) | {
        "changes": list(form.changes),
        "done": form.done,
        "into": form.into,
        "prepared": form.prepared,
    }
