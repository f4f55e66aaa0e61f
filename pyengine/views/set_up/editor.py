"""The form that adds a fighter, or changes anything about one in the fight or in the roster."""

from collections.abc import Mapping

from pyengine.book.movement import as_text
from pyengine.book.threats import THREATS
from pyengine.book.weapons import weapon
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, plain
from pyengine.replies.fights import Change
from pyengine.replies.forms import Control, Option, Section
from pyengine.state.conditions import OUT
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import weapon_key
from pyengine.state.sheet import pool_points
from pyengine.views.controls import (
    chips,
    field,
    fields_of,
    figure_table,
    note,
    option,
    section,
    typed_in,
    value_at,
    with_value,
)
from pyengine.views.keeping import new_identity
from pyengine.views.menus import facts
from pyengine.views.set_up import fighter_controls as controls
from pyengine.views.set_up import gear_controls, gun_controls
from pyengine.views.set_up.book import weapon_hint
from pyengine.views.set_up.form import STAND_IN, SetUp, as_far_as_readable, attempt, side_chips, switch
from pyengine.views.set_up.formulas import by_formula
from pyengine.views.set_up.gun_lines import gun_in_brief, joined, ranged_lines
from pyengine.views.set_up.newcomer import Arrival, ready_made, starting_point
from pyengine.views.set_up.opening import difference, editable, opening, with_the_rest_following
from pyengine.views.set_up.roster import Roster, as_object, name_taken
from pyengine.wording.power_descriptions import power_lines


def card_line(draft: Json, known: Fighter) -> str:
    level, ours = known.sheet.level or "", "threat" in draft and THREATS[draft["threat"]].ours
    return joined(
        (
            level and f"{level.title()} threat",
            as_text(known.stats.gaits),
            "Our template, not the book’s" if ours else "",
        )
    )


def mook_switch(draft: Json, known: Fighter) -> Option | None:
    """The switch for a mook. It is offered for yellow threats, as the book suggests."""
    offered = known.sheet.level == "yellow" or "mook" in draft["fighter"]
    return switch("Drop at one solid hit", ("fighter", "mook"), known.sheet.mook) if offered else None


def in_brief(fight: Fight, draft: Json, known: Fighter, arrival: Arrival) -> list[Section]:
    attacks = (
        f"{each.name}: {weapon_hint(each)}"
        for each in (*known.ready_weapons, *known.stowed_weapons)
        if each.id != "unarmed"
    )
    needs_skill = known.sheet.bot and (known.sheet.melee is None or "melee" in draft["fighter"])
    shown: list[Control | None] = [
        note(card_line(draft, known), "muted"),
        figure_table(facts(known, with_wounds=False)),
        note("\n".join([*attacks, *ranged_lines(known, gun_in_brief)])),
        *arrival.copies(),
        side_chips(fight, draft["fighter"], ("fighter", "side")),
        field("text", "Name", ("fighter", "name"), span=4 if needs_skill else 6),
        controls.number("melee", "none") | {"missing": known.sheet.melee is None} if needs_skill else None,
        *arrival.places(),
        chips("Before adding", [mook_switch(draft, known), option("Change the figures", [(("in_full",), True)])]),
    ]
    return [
        section("", shown),
        section(
            "Notes", [note("\n".join(filter(None, (*power_lines(known), known.sheet.special, known.sheet.notes))))]
        ),
    ]


def as_they_stand(fight: Fight, draft: Json, known: Fighter) -> list[Section]:
    """What has happened to a fighter, without their sheet."""
    data, by = draft["fighter"], draft["by"]
    counts = (*controls.hurt(), *controls.points_left(known), *gun_controls.rounds_fields(data))
    return [
        section("", (*counts, *controls.right_now(fight, data))),
        section("More options", controls.circumstances(fight, data, by), folded=True),
        section("", [chips("For figures and gear", [option("Edit the sheet", [(("now",), None)])])]),
    ]


def sections(fight: Fight, roster: Roster, draft: Json, known: Fighter, *, for_fields: bool = False) -> list[Section]:
    """`for_fields` leaves out the long lists of ware, which are slow to lay out and have nothing to type in."""
    data, by, kept = draft["fighter"], draft.get("by"), draft.get("kept")
    arrival = Arrival(fight, roster, draft, known)
    if ready_made(draft) and not draft.get("in_full"):
        return in_brief(fight, draft, known, arrival)
    dice = controls.dice_chips(known.sheet.own_dice if by or kept else arrival.own_dice)
    return [
        section("", (*controls.basics(fight, data, known), dice)),
        section("", [*gear_controls.weapon_entries(data, draft.get("unfolded")), *gun_controls.gun_entries(draft)]),
        section("", [gear_controls.weapon_picker(data, roster.own_weapons.values()), gun_controls.gun_picker(data)]),
        section("", () if for_fields else gear_controls.ware_controls(data, known)),
        section("", controls.psi_controls(data, known)),
        section("", () if by or kept else (*arrival.copies(), *arrival.places())),
        section("Damage and wounds", controls.hurt() if kept else (), folded=True),
        section("Body", controls.body(data, known), folded=True),
        section(
            "Aptitudes and skills", (*controls.aptitudes(known), *controls.skill_fields(draft, known)), folded=True
        ),
        section("Pools", controls.pool_fields(known, fighting=bool(by)), folded=True),
        section("Side and notes", controls.notes(), folded=True),
        section("", [chips("For damage and conditions", [option("Right now", [(("now",), True)])])] if by else ()),
    ]


def begun(start: Json, draft: Json) -> Json:
    draft = {"fighter": start} | draft
    if own := [each for each in start.get("skills", ()) if each not in (*controls.USUAL_SKILLS, "guns")]:
        draft = {"skills": own} | draft
    return draft | ({"counted": counted} if (counted := gun_controls.counted_grenades(draft)) else {})


def with_points_left(data: Json, known: Fighter, left: Mapping[str, int], start: Json | None) -> Json:
    """Apply the pool points that were typed.

    For a new fighter, who has a `start`, they also set an untouched pool's size.
    """
    for pool, points in left.items():
        size, path = known.stats.pool_max.get(pool, 0), ("pools", pool)
        if points > size or (start is not None and value_at(data, path) == value_at(start, path)):
            data, size = with_value(data, path, max(0, points - known.stats.on_top(f"pools.{pool}"))), points
        data = with_value(data, ("spent", pool), size - points or None)
    return data


def as_typed(fight: Fight, roster: Roster, draft: Json, start: Json | None) -> tuple[Json, Fighter, list[InputError]]:
    """Read the draft's fighter. Returns its JSON, the fighter as far as it can be read, and the errors."""
    in_full = sections(fight, roster, draft | {"in_full": True, "unfolded": True}, fighter(STAND_IN), for_fields=True)
    # What was typed in one of a fighter's two forms is still in the draft when the other is on show.
    now = as_they_stand(fight, draft, fighter(STAND_IN)) if draft.get("by") else []
    typed = typed_in(draft, fields_of(in_full + now))
    data = typed["fighter"]
    left, faults = attempt(pool_points, typed.get("left", {}), "left")
    if left:
        data = with_points_left(data, as_far_as_readable(data)[0], left, start)
    known, errors = as_far_as_readable(data, "fighter")
    return data, known, errors + faults


def editor(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    by, kept = draft.get("by"), draft.get("kept")
    original = fight.find(by, "by") if by else roster.fighter(kept) if kept else None
    if original is None:
        return adding(fight, roster, draft)
    start = opening(original)
    if kept and original.out and original.collapse(original.status.damage) is original.has(*OUT):
        # The roster's form shows no conditions, so they are derived again from the damage.
        del start["conditions"]
    draft = begun(start, draft)
    data, known, errors = as_typed(fight, roster, draft, None)
    data, known = with_the_rest_following(original, data, known)
    if by and draft.get("now"):
        shown, title = as_they_stand(fight, draft, known), f"{original.name}, right now"
    else:
        shown, title = sections(fight, roster, draft, known), f"Edit {original.name}"
    # A renamed fighter keeps their identity, even if that was only their old name.
    identity = {"identity": original.identity} if known.name != original.name else {}
    # Put back each figure that was left blank and has the same value, so that it does not count as edited.
    unmoved = {key: value for key, value in by_formula(plain(original), known).items() if key not in data}
    namesake = roster.identities.get(known.name, original.identity)
    if known.name != original.name and original.identity in roster.fighters and namesake != original.identity:
        errors.append(name_taken(known.name, "fighter"))
    if by:
        patch = difference(editable(plain(original)), data | identity | unmoved)
        patch = {"spent": {}} | patch if "pools" in patch else patch
        return SetUp(title, draft, shown, "Save", {"do": "correct", "by": by, "set": patch}, errors)
    known = known.with_sheet(**identity | unmoved)
    # Each fight has its own sides. But a GM who changes the side here means it for the open fight too.
    seat = next((each for each in fight.fighters if each.identity == kept), None)
    turning = seat and known.sheet.side not in (original.sheet.side, seat.sheet.side)
    step = {"do": "correct", "by": seat.name, "set": {"side": known.sheet.side}} if seat and turning else None
    return SetUp(
        title, draft, shown, "Save", step, errors, changes=[roster.keeping(known)], done=f"{known.name} is saved."
    )


def adding(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    start = editable(starting_point(fight, roster, draft))
    draft = begun(opening(fighter(start)) if ready_made(draft) else start, draft)
    data, known, errors = as_typed(fight, roster, draft, start)
    known = with_the_rest_following(fighter(start), data, known)[1] if ready_made(draft) else known
    arrival = Arrival(fight, roster, draft, known)
    return SetUp(
        f"Add {known.name}" if ready_made(draft) and not errors else "Add a fighter",
        draft,
        sections(fight, roster, draft, known),
        arrival.verb(),
        arrival.step(),
        errors or arrival.errors(),
        changes=arrival.changes(),
        done=f"{known.name} is {'replaced ' if arrival.clashes else ''}in the roster.",
    )


def weapon_editor(_: Fight, roster: Roster, draft: Json) -> SetUp:
    kept = draft.get("kept")
    was = roster.weapon(kept) if kept else None
    draft = {"weapon": as_object(was) if was else {}} | draft
    shown = [section("", gear_controls.own_weapon_controls(draft["weapon"], ("weapon",)))]
    title = f"Edit {was.name}" if was else "A weapon of your own"
    own, errors = attempt(weapon, typed_in(draft, fields_of(shown))["weapon"], "weapon")
    if own is None:
        return SetUp(title, draft, shown, "Save", None, errors)
    own = own if own == was else but(own, identity=kept or new_identity())
    if any(each.get("name") == own.name for identity, each in roster.weapons.items() if identity != kept):
        errors.append(name_taken(own.name, "weapon"))
    changes: list[Change] = [
        {"kind": "weapon", "identity": weapon_key(own), "value": plain(as_object(own) | {"name": own.name})}
    ]
    changes += roster.rearmed([(was, own)] if was else [])
    return SetUp(title, draft, shown, "Save", None, errors, changes=changes, done=f"{own.name} is saved.")
