"""The forms of going somewhere: a move, a rush, taking cover, the GM's placing, and where the sides start."""

from collections.abc import Iterator, Sequence
from typing import Any

from pyengine.actions import ACTIONS, read_step
from pyengine.actions.gm.places import Place
from pyengine.actions.moving import WAYS, Heading
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, schema
from pyengine.play.groups import group_of
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Chips, Control, Edit, Option
from pyengine.rules import moving, places
from pyengine.rules.moving import Pace
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import heading, meters_between, onward
from pyengine.state.status import COVERS
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.controls import as_number, chips, edits, field, in_one_row, note, option, picks, section
from pyengine.views.form import Form, effect
from pyengine.views.group_form import crowd_name
from pyengine.views.map import NO_MAP, STARTS, areas
from pyengine.views.map_controls import map_control
from pyengine.views.ranged.distance import COVER_HINTS, USUAL_COVER

NOWHERE = dict.fromkeys((*WAYS, "meters"))
PACES = {Pace.BASE: "a base move", Pace.FULL: f"a full move, {effect('moving')} to shoot", Pace.TOO_FAR: "too far"}


def with_mates(fight: Fight, draft: Json) -> tuple[Json, Chips | None]:
    """A group goes as one, unless the GM says otherwise."""
    lead = fight[draft["by"]]
    mates = [each.name for each in group_of(fight, lead)[1:] if bool(each.status.at) == bool(lead.status.at)]
    # The menu is one fighter's own, so only the buttons under the list bring the group along unasked.
    draft = draft | {"mates": mates if draft.get("mates") else []}
    together = option(f"All {len(mates) + 1}", edits(mates=mates), on=bool(draft["mates"]))
    alone = option(f"Only {lead.name}", edits(mates=None), on=not draft["mates"])
    return draft, in_one_row(chips("Who", (together, alone))) if mates else None


def others_of(fight: Fight, mover: Fighter, draft: Json) -> list[Fighter]:
    going = draft.get("mates", ())
    return [each for each in likely_targets(fight, mover) if each.status.at and each.name not in going]


def whom_of(others: Sequence[Fighter], draft: Json) -> str | None:
    return draft.get("toward") or draft.get("away_from") or next((each.name for each in others), None)


def direction_chips(draft: Json, whom: str | None, going: Json) -> Iterator[Option]:
    """`going` is what else a draft needs in order to go somewhere."""
    for key, label in {"toward": "Toward", "away_from": "Away"}.items() if whom else ():
        yield option(label, edits(**dict.fromkeys(WAYS) | going | {key: whom}), on=key in draft)


def whom_chips(fight: Fight, mover: Fighter, others: Sequence[Fighter], draft: Json) -> Chips | None:
    key = next((each for each in WAYS[1:] if each in draft), None)
    label = "From whom" if key == "away_from" else "Toward whom"
    return form.fighter_chips(fight, mover, label, others, key, draft[key]) if key else None


def ground(fight: Fight, draft: Json, others: Sequence[Fighter], step: Heading | None, most: int) -> Control:
    """A tap on the map goes to that point, or toward that fighter."""
    key, mover = "away_from" if "away_from" in draft else "toward", fight[draft["by"]]
    on_token = {each.name: edits(**{"to": None, key: each.name}) for each in others}
    to = step.way(fight, mover, most).to if step else None
    marked = [draft[key]] if key in draft else []
    return map_control("Or tap the map", "to", mover, to, also=edits(**NOWHERE), on_token=on_token, marked=marked)


def heading_in(fight: Fight, draft: Json) -> Heading | None:
    """The draft's step, if it leads anywhere."""
    step = form.rough_step(draft, "meters")
    assert isinstance(step, Heading)
    try:
        step.way(fight, fight[draft["by"]], 0)
    except InputError:
        return None
    return step


def pace_chips(left: moving.Left, draft: Json) -> Iterator[Option]:
    meters, moves = as_number(draft.get("meters")), draft["do"] == "move"
    if "to" in draft:
        yield option("Move", edits(do="move"), on=moves)
    else:
        if 0 < left.base < left.full:
            on = moves and meters == left.base
            yield option("Base", edits(do="move", meters=left.base), on=on, hint=f"{left.base} m")
        label = "Full" if left.full > left.base else "All"
        yield option(label, edits(do="move", meters=None), on=moves and meters is None, hint=f"{left.full} m")
    yield option("Rush", edits(do="rush", meters=None), on=not moves, hint="a test")


def outlook(fight: Fight, mover: Fighter, step: Heading | None) -> Control | None:
    """What the move comes to, and how far off it leaves them."""
    if not step or step.do == "rush":
        return None
    to, meters = step.way(fight, mover, most := moving.left(fight, mover).full)
    if not meters and not most:
        return note("No move is left in this turn.")
    other = step.toward or step.away_from
    then = f". Then {places.apart(mover.but(at=to), fight[other])} m from {other}" if other else ""
    return note(f"{meters} m: {PACES[moving.pace(fight, mover, meters)]}{then}.")


def escapes(fight: Fight, mover: Fighter, draft: Json) -> Iterator[Option]:
    """Straight out of each cloud or live grenade's reach that they are in, as far as their move goes."""
    here, most = places.place_of(mover), moving.left(fight, mover).full
    for area in (each for each in areas(fight) if each["kind"] != "fire"):
        needed = area.get("fringe", area["radius"]) + 1 - meters_between(here, area["at"])
        if needed > 0 and most:
            to = onward(here, heading(area["at"], here), min(needed, most))
            on, name = tuple(draft.get("to", ())) == to, area["label"].partition(",")[0]
            yield option(name, edits(**NOWHERE | {"to": list(to)}), on=on, hint=f"{needed} m")


def cover_chips(label: str, draft: Json) -> Chips | None:
    covers: dict[Any, str] = {None: "None", **titled(*COVERS)}
    return in_one_row(chips(label, picks(("cover",), covers, draft.get("cover"), COVER_HINTS)))


def title_of(draft: Json, one: str, several: str) -> str:
    return f"{crowd_name([draft['by'], *draft['mates']])} {several if draft['mates'] else one}"


def move_form(fight: Fight, draft: Json) -> Form:
    draft, who = with_mates(fight, draft)
    mover, moves = fight[draft["by"]], draft["do"] == "move"
    others, left = others_of(fight, mover, draft), moving.left(fight, mover)
    whom = whom_of(others, draft)
    if draft.keys().isdisjoint(WAYS) and whom:
        leaving = places.is_in_melee(fight, mover) or any(each.id == "fleeing" for each in mover.status.effects)
        draft |= {"away_from" if leaving else "toward": whom}
    draft = {name: value for name, value in draft.items() if name in schema(ACTIONS[draft["do"]])}
    step = heading_in(fight, draft)
    hide = option("Into cover", edits(**NOWHERE | {"do": "take-cover", "cover": draft.get("cover", USUAL_COVER)}))
    in_view = [
        who,
        in_one_row(chips("Where", (*direction_chips(draft, whom, {}), hide))),
        chips("Get clear of", escapes(fight, mover, draft)),
        whom_chips(fight, mover, others, draft),
        in_one_row(chips("How far", pace_chips(left, draft)), 6 if "to" in draft else 4),
        None if "to" in draft else field("number", "Meters", ("meters",), left.full if moves else ""),
        outlook(fight, mover, step),
        ground(fight, draft, others, step, left.full),
    ]
    more = [cover_chips("It ends behind cover", draft)] if moves else [form.gm_modifiers("Rush")[0]]
    more += form.spend_chips(fight, draft, form.rough_plans(fight, draft, "meters"))
    title = title_of(draft, *(("moves", "move") if moves else ("rushes", "rush")))
    return Form(title, draft, [section("", in_view), section("More options", more, folded=True)], verb="Move")


def cover_form(fight: Fight, draft: Json) -> Form:
    draft, who = with_mates(fight, draft)
    fighter = fight[draft["by"]]
    if not draft.get("opened"):
        draft = {"opened": True} | ({} if fighter.status.cover else {"cover": USUAL_COVER}) | draft
    whom = whom_of(others_of(fight, fighter, draft), draft) if fighter.status.at else None
    ways = (
        *direction_chips(draft, whom, {"do": "move", "cover": None}),
        option("Into cover", edits(do="take-cover"), on=True),
    )
    controls = [who, in_one_row(chips("Where", ways)) if whom else None, cover_chips("Cover", draft)]
    title = title_of(draft, "", "take cover") if draft["mates"] else f"{fighter.name}’s cover"
    return Form(title, draft, [section("", controls)], verb="Save")


def drag_controls(fight: Fight, draft: Json) -> tuple[Json, list[Control | None]]:
    """Where a holder takes the one whom they hold."""
    holder = fight[draft["by"]]
    others = [each for each in others_of(fight, holder, draft) if each.name != holder.status.holding]
    most, whom = moving.left(fight, holder, dragging=True).full, whom_of(others, draft)
    if draft.keys().isdisjoint(WAYS) and whom:
        draft = draft | {"away_from": whom}
    return draft, [
        in_one_row(chips("Where", direction_chips(draft, whom, {})), 4),
        None if "to" in draft else field("number", "Meters", ("meters",), most),
        whom_chips(fight, holder, others, draft),
        ground(fight, draft, others, heading_in(fight, draft), most),
    ]


def place_form(fight: Fight, draft: Json) -> Form:
    if not draft.get("targets"):
        raise InputError("must name a fighter", "targets")
    first = fight.find(draft["targets"][0], "targets")
    others = [each for each in likely_targets(fight, first) if each.status.at and each.name not in draft["targets"]]
    if "to" not in draft and others and draft.get("away_from") not in [each.name for each in others]:
        draft = draft | {"away_from": others[0].name}
    other = fight.by_name.get(draft.get("away_from", ""))
    on_token: dict[str, list[Edit]] = {each.name: edits(to=None, away_from=each.name) for each in others}
    try:
        step = read_step(form.as_step(draft) | {"meters": as_number(draft.get("meters"))})
        assert isinstance(step, Place)
        to = step.spots(fight)[first.name]
    except InputError:
        to = None
    controls = [
        field("number", "Meters", ("meters",), other and places.apart(first, other), 6) if other else None,
        form.fighter_chips(fight, first, "From", others, "away_from", draft.get("away_from"), edits(to=None)),
        map_control("Or tap the map", "to", first, to, also=edits(away_from=None, meters=None), on_token=on_token),
    ]
    more = [form.target_chips(fight, draft, fight.fighters, several=True, label="Who")]
    unsaid = [InputError("is required", "meters")] if other and draft.get("meters") in (None, "") else []
    sections = [section("", controls), section("Several", more, folded=True)]
    return Form(f"Place {crowd_name(draft['targets'])}", draft, sections, verb="Place", errors=unsaid)


def face_off_form(fight: Fight, draft: Json) -> Form:
    if not draft.get("opened"):
        draft = {"opened": True, "meters": fight.apart or places.USUAL_APART} | draft
    starts: dict[Any, str] = {**STARTS, None: NO_MAP}
    controls = [
        in_one_row(chips("The sides start", picks(("meters",), starts, as_number(draft.get("meters"))))),
        field("number", "Or any meters apart", ("meters",), "no map", 6),
        note("Each side stands in a loose line. Undo puts everyone back.", "muted"),
    ]
    return Form("Places", draft, [section("", controls)], verb="Set up")
