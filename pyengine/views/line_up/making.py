"""Make it a fight. A line-up has everyone unhurt, and perhaps changed, but a what-if never changes a character."""

from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_NAME, Json, plain, within
from pyengine.replies.forms import Control
from pyengine.state.between import alone
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.differences import differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.controls import chips, note, picks, section
from pyengine.views.keeping import as_new, new_identity
from pyengine.views.line_up.copies import joined, so_many
from pyengine.views.line_up.layout import Entrant, draft_shape, entrant, refusal
from pyengine.views.line_up.terms import place_of
from pyengine.views.set_up.form import SetUp, difference_lines
from pyengine.views.set_up.roster import Roster

VERSIONS = {None: "As they are", True: "As tried"}
VERSION_HINTS = {None: "not as lined up", True: "a stand-in fights"}
STAND_IN = " (what-if)"


def person(fight: Fight, roster: Roster, it: Entrant) -> Fighter | None:
    """Who a pick really is: one of the roster's characters, or someone on the team in the open fight."""
    if not it.was or it.number != 1 or "threat" in it.pick:
        return None
    if it.was.identity in roster.characters:
        return roster.character(it.was.identity).with_sheet(side=it.pick["side"])
    here = (each for each in fight.fighters if each.identity == it.was.identity and it.pick["side"] == TEAM)
    return next((alone(each).with_sheet(side=TEAM) for each in here), None)


def name_of(entrants: list[Entrant]) -> str:
    foes = (it for it in entrants if it.pick["side"] == ENEMY)
    name = ", ".join(so_many(it.name, it.number) for it in foes)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def making(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    """The form has no controls if there is nothing to choose."""
    line_up, stand_ins = within("line_up", draft_shape, draft["line_up"]), draft.get("stand_ins", {})
    everyone = (entrant(roster, *each) for each in enumerate(line_up.get("picks", ())))
    entrants = sorted((it for it in everyone if it.number), key=lambda it: it.pick["side"] != TEAM)
    if reason := refusal(entrants):
        raise InputError(reason)
    controls: list[Control | None] = []
    lined, people = [], set[str]()
    for it in entrants:
        assert it.now
        real, fighting = person(fight, roster, it), as_new(it.now, it.now.name)
        if real and real.identity not in people:
            chosen, lines = stand_ins.get(real.identity), difference_lines(differences(real, it.now))
            if lines:
                controls += [
                    chips(real.name, picks(("stand_ins", real.identity), VERSIONS, chosen, VERSION_HINTS)),
                    note("\n".join(("The line-up differs:", *lines)), "muted"),
                ]
            people.add(real.identity)
            stand_in = as_new(it.now, real.name[: LONGEST_NAME - len(STAND_IN)] + STAND_IN)
            fighting = stand_in if lines and chosen else real
        lined.append((fighting, it.number))
    made = joined(place_of(fight, line_up), lined)
    fighters = tuple(
        each if each.identity in people else each.with_sheet(identity=new_identity()) for each in made.fighters
    )
    return SetUp(
        "Make it a fight",
        draft,
        [section("", controls)],
        "Make it",
        prepared={"name": name_of(entrants), "fight": plain(but(made, fighters=fighters))},
    )
