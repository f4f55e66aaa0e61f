"""The line-up: a party against some foes, tried with nothing done to any fight.

Its draft is `picks`, the place of the one that is `open` for editing, and that of the `foe` to balance.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, list_of, plain, whole
from pyengine.play.favorites import usual_means
from pyengine.replies.forms import Control, Fault
from pyengine.replies.line_up import Balancing, Camp, LineUp, Picked
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.colors import ENEMY, TEAM, USUAL_COLORS
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.assault import arm_name
from pyengine.views.controls import chips, edits, field, option
from pyengine.views.drafts import having
from pyengine.views.form import complaint
from pyengine.views.line_up import choices
from pyengine.views.line_up.copies import joined
from pyengine.views.line_up.picks import FIGURES, adjusted, figures_of, original, pick_shape
from pyengine.views.set_up.gun_lines import in_a_line
from pyengine.views.set_up.roster import Roster
from pyengine.wording import phrases
from pyengine.wording.refusals import worded

CAMPS = {TEAM: "Add to the team", ENEMY: "Add a foe"}
MOST_PICKS = 200
draft_shape = having(picks=list_of(pick_shape, MOST_PICKS), open=whole(0, MOST_PICKS), foe=whole(0, MOST_PICKS))


class Entrant(NamedTuple):
    """A pick as it was read. One whose fighter cannot be found has neither `was` nor `now`, and is left out."""

    place: int
    pick: Json
    was: Fighter | None
    now: Fighter | None
    error: InputError | None

    @property
    def number(self) -> int:
        return int(self.pick.get("count", 0)) if self.now else 0

    @property
    def name(self) -> str:
        return self.was.name if self.was else "Someone who is gone"


def entrant(roster: Roster, place: int, pick: Json) -> Entrant:
    was = None
    try:
        was = original(roster, pick).with_sheet(side=pick["side"])
        return Entrant(place, pick, was, adjusted(was, pick), None)
    except InputError as error:
        return Entrant(place, pick, was, was, error)


def fault(it: Entrant) -> Fault:
    assert it.error
    if it.was and (name := str(next(iter(it.error.path), ""))) in FIGURES:
        return {"path": ("picks", it.place, name), "message": complaint(FIGURES[name][0], worded(it.error).problem)}
    return {"path": None, "message": phrases.full_stop(phrases.sentence_case(str(worded(it.error))))}


def summary(known: Fighter) -> str:
    """What they would attack with, and the figures that count."""
    means, figures = usual_means(Fight(fighters=(known,)), known), figures_of(known)
    skill = "melee" if means.keys["do"] in ("attack", "grapple") else "guns"
    total = own if isinstance(own := getattr(means.arm, "skill", None), int) else figures[skill]
    body = (f"DUR {figures['durability']}", f"AV {figures['energy']}/{figures['kinetic']}")
    return in_a_line([f"{arm_name(means)} {total or ''}".strip(), *body])


def pick_controls(it: Entrant) -> Iterator[Control]:
    if it.was:
        at, figures = ("picks", it.place), figures_of(it.was)
        yield from (field("number", label, (*at, name), figures[name]) for name, (label, _) in FIGURES.items())
        yield choices.weapon_picker(it.was, (*at, "weapon"), it.pick.get("weapon"))


def pick_view(it: Entrant, draft: Json, room: int) -> Picked:
    is_open = draft.get("open") == it.place
    return {
        "name": it.name,
        "hint": summary(it.now) if it.now else "",
        "count": it.number,
        "count_path": ("picks", it.place, "count"),
        "most": it.number + max(0, room) if it.now else 0,
        "open": is_open,
        "unfold": edits(open=None if is_open else it.place),
        "remove": [(("picks", it.place), None), *edits(open=None, foe=None)],
        "controls": list(pick_controls(it)) if is_open else [],
        "fault": fault(it)["message"] if it.error else "",
    }


def place_of(fight: Fight) -> Fight:
    return Fight(settings=fight.settings, environment=fight.environment, gravity=fight.gravity)


def lined_up(place: Fight, entrants: list[Entrant]) -> Fight:
    in_order = sorted(entrants, key=lambda it: it.pick["side"] != TEAM)
    return joined(place, ((it.now, it.number) for it in in_order if it.now))


def refusal(entrants: list[Entrant]) -> str:
    party, foes = (sum(it.number for it in entrants if it.pick["side"] == side) for side in CAMPS)
    if wrong := next((it for it in entrants if it.error and it.number), None):
        return f"Correct the figures of {wrong.name} below."
    if party + foes > MOST_FIGHTERS:
        return f"A line-up holds up to {MOST_FIGHTERS} fighters, and this one has {party + foes}."
    missing = [words for words, count in (("someone to the team", party), ("a foe", foes)) if not count]
    return f"Add {phrases.listed(missing)} to see who wins." if missing else ""


def balancing(place: Fight, entrants: list[Entrant], draft: Json) -> Balancing | None:
    foes = [it for it in entrants if it.now and not it.error and it.pick["side"] == ENEMY]
    if not foes:
        return None
    foe = next((it for it in foes if it.place == draft.get("foe")), foes[-1])
    rest = [it for it in entrants if it is not foe]
    others = lined_up(place, rest)
    if TEAM not in others.sides or len(others.fighters) >= MOST_FIGHTERS or any(it.error and it.number for it in rest):
        return None
    which = chips("How many of", (option(it.name, edits(foe=it.place), on=it is foe) for it in foes))
    return {
        "title": "Balance" if foes[1:] else f"Balance: {foe.name}",
        "controls": [which] if which and foes[1:] else [],
        "question": {"fight": plain(others), "foe": plain(foe.now)},
        "count_path": ("picks", foe.place, "count"),
    }


def line_up_view(fight: Fight, roster: Roster, draft: Json) -> LineUp:
    """A draft without picks starts from the open fight. The table's switches and the place are always that fight's."""
    draft = draft_shape(draft)
    draft = draft if "picks" in draft else draft | {"picks": choices.from_fight(fight, roster)}
    place = place_of(fight)
    entrants = [entrant(roster, *each) for each in enumerate(draft["picks"])]
    room, offered = MOST_FIGHTERS - sum(it.number for it in entrants), list(choices.candidates(fight, roster))
    camps: list[Camp] = [
        {
            "label": side,
            "color": USUAL_COLORS[side],
            "picks": [pick_view(it, draft, room) for it in entrants if it.pick["side"] == side],
            "adder": choices.adder(adding, side, ("picks", len(entrants)), offered),
        }
        for side, adding in CAMPS.items()
    ]
    reason = refusal(entrants)
    tried = None if reason else lined_up(place, entrants)
    return {
        "draft": draft,
        "camps": camps,
        "errors": [fault(it) for it in entrants if it.error],
        "refusal": reason,
        "fight": plain(tried) if tried else None,
        "balancing": balancing(place, entrants, draft),
    }
