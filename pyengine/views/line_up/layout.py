"""The line-up: a party against some foes, tried with nothing done to any fight.

Its draft is `picks`, the `meters` between the sides, their `orders`, the place of the pick that is `open` for editing,
and that of the `foe` to balance.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, list_of, plain, whole
from pyengine.play.favorites import usual_means
from pyengine.replies.fights import Tag
from pyengine.replies.forms import Control, Fault
from pyengine.replies.line_up import Balancing, Camp, LineUp, Picked, Suggesting
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.colors import ENEMY, TEAM, USUAL_COLORS
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.assault import arm_name
from pyengine.views.controls import chips, edits, field, option, toggle
from pyengine.views.drafts import having, typed
from pyengine.views.form import complaint
from pyengine.views.line_up import choices, terms
from pyengine.views.line_up.baggage import BAGGAGE, brought_by, unburdened
from pyengine.views.line_up.copies import joined
from pyengine.views.line_up.orders import orders_terms
from pyengine.views.line_up.picks import FIGURES, adjusted, figures_of, original, pick_shape
from pyengine.views.line_up.scores import camp_orders
from pyengine.views.set_up.gun_lines import in_a_line
from pyengine.views.set_up.roster import Roster
from pyengine.wording import phrases
from pyengine.wording.refusals import worded

CAMPS = {TEAM: "Add to the team", ENEMY: "Add a foe"}
MOST_PICKS = 200
draft_shape = having(
    picks=list_of(pick_shape, MOST_PICKS),
    meters=typed,
    orders=camp_orders,
    open=whole(0, MOST_PICKS),
    foe=whole(0, MOST_PICKS),
)


class Entrant(NamedTuple):
    """A pick as it was read. One whose fighter cannot be found has neither `was` nor `now`, and is left out."""

    place: int
    pick: Json
    was: Fighter | None
    now: Fighter | None
    error: InputError | None
    # The words for each kind of baggage, whether or not they are tried without it.
    brought: dict[str, list[str]]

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
        laden = adjusted(was, pick)
        return Entrant(place, pick, was, unburdened(laden, pick.get("without", {})), None, brought_by(laden))
    except InputError as error:
        return Entrant(place, pick, was, was, error, {})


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
    grenades = [phrases.counted(count, "grenade")] if (count := sum(known.status.grenades.values())) else []
    return in_a_line([f"{arm_name(means)} {total or ''}".strip(), *body, *grenades])


def brings(it: Entrant) -> Iterator[Tag]:
    for name, every in it.brought.items():
        if it.pick.get("without", {}).get(name):
            yield {"text": f"what if: {BAGGAGE[name].without.lower()}", "tone": "plain"}
        else:
            yield from (Tag(text=words, tone="hindered" if BAGGAGE[name].hinders else "plain") for words in every)


def pick_controls(it: Entrant) -> Iterator[Control]:
    if it.was:
        at, figures = ("picks", it.place), figures_of(it.was)
        without = it.pick.get("without", {})
        shed = (toggle(BAGGAGE[name].without, without, (*at, "without", name)) for name in it.brought)
        yield from filter(None, [chips("What if", shed)])
        yield from (field("number", label, (*at, name), figures[name]) for name, (label, _) in FIGURES.items())
        yield choices.weapon_picker(it.was, (*at, "weapon"), it.pick.get("weapon"))


def pick_view(it: Entrant, draft: Json, room: int) -> Picked:
    is_open = draft.get("open") == it.place
    return {
        "name": it.name,
        "hint": summary(it.now) if it.now else "",
        "brings": list(brings(it)),
        "count": it.number,
        "count_path": ("picks", it.place, "count"),
        "most": it.number + max(0, room) if it.now else 0,
        "open": is_open,
        "unfold": edits(open=None if is_open else it.place),
        "remove": [(("picks", it.place), None), *edits(open=None, foe=None)],
        "controls": list(pick_controls(it)) if is_open else [],
        "fault": fault(it)["message"] if it.error else "",
    }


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


def question(place: Fight, entrants: list[Entrant]) -> Json:
    """What a search starts from."""
    return {"fight": plain(lined_up(place, entrants)), "orders": plain(place.orders)}


def can_be_faced(entrants: list[Entrant]) -> bool:
    """Whether these have a team, and leave room for one more foe."""
    here = [it for it in entrants if it.number]
    has_room = sum(it.number for it in here) < MOST_FIGHTERS
    return has_room and any(it.pick["side"] == TEAM for it in here) and not any(it.error for it in here)


def told_apart(it: Entrant, among: list[Entrant]) -> str:
    has_namesake = any(each.name == it.name and each is not it for each in among)
    return arm_name(usual_means(Fight(fighters=(it.now,)), it.now)) if it.now and has_namesake else ""


def balancing(place: Fight, entrants: list[Entrant], draft: Json) -> Balancing | None:
    foes = [it for it in entrants if it.now and not it.error and it.pick["side"] == ENEMY]
    if not foes:
        return None
    foe = next((it for it in foes if it.place == draft.get("foe")), foes[-1])
    if not can_be_faced([it for it in entrants if it is not foe]):
        return None
    before = [it for it in entrants if it.pick["side"] == TEAM or it.place < foe.place]
    after = [{"fighter": plain(it.now), "count": it.number} for it in foes if it.place > foe.place and it.number]
    which = chips(
        "How many of", (option(it.name, edits(foe=it.place), on=it is foe, hint=told_apart(it, foes)) for it in foes)
    )
    return {
        "title": "Balance" if foes[1:] else f"Balance: {foe.name}",
        "controls": [which] if which and foes[1:] else [],
        "question": question(place, before) | {"foe": plain(foe.now), "after": after},
        "count_path": ("picks", foe.place, "count"),
    }


def suggesting(place: Fight, entrants: list[Entrant]) -> Suggesting | None:
    team = [it for it in entrants if it.pick["side"] == TEAM]
    if not can_be_faced(team):
        return None
    return {"question": question(place, team), "team": [it.pick for it in team]}


def line_up_view(fight: Fight, roster: Roster, draft: Json) -> LineUp:
    """A draft without picks starts from the open fight."""
    draft = draft_shape(draft)
    draft = draft if "picks" in draft else draft | choices.from_fight(fight, roster)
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
    errors, reason, place = [fault(it) for it in entrants if it.error], refusal(entrants), None
    try:
        place = terms.place_of(fight, draft)
    except InputError as error:
        reason = complaint(terms.METERS, error.problem)
        errors.append({"path": ("meters",), "message": reason})
    tried = lined_up(place, entrants) if place and not reason else None
    meters = place.apart if place else None
    return {
        "draft": draft,
        "camps": camps,
        "errors": errors,
        "refusal": reason,
        "fight": plain(tried) if tried else None,
        "meters": meters,
        "distance": terms.distance_terms(fight, meters),
        "orders": orders_terms(tried, terms.ordering) if tried else None,
        "charting": question(but(place, apart=None), entrants) if place and tried else None,
        "balancing": balancing(place, entrants, draft) if place else None,
        "suggesting": suggesting(place, entrants) if place else None,
    }
