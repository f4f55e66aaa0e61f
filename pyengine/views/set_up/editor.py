"""The form that adds a fighter, or changes anything about one in the fight or in the roster."""

from pyengine.actions.gm.correct import keeping_maxima
from pyengine.book.weapons import weapon
from pyengine.parsing.reading import Json, plain
from pyengine.replies.fights import Change
from pyengine.replies.forms import Control, Section
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.controls import chips, field, fields_of, figure_table, note, option, section, typed_in
from pyengine.views.menus import facts, keeping
from pyengine.views.set_up import fighter_controls as controls
from pyengine.views.set_up import gear_controls
from pyengine.views.set_up.book import gun_line, weapon_hint
from pyengine.views.set_up.form import STAND_IN, SetUp, as_far_as_readable, attempt, side_chips, switch
from pyengine.views.set_up.newcomer import Arrival, ready_made, starting_point
from pyengine.views.set_up.roster import Roster, as_object, name_taken, readable


def editable(data: Json) -> Json:
    places = (place for place in ("wielding", "weapons") if place in data)
    return data | {place: [as_object(each) for each in data[place]] for place in places}


def in_brief(fight: Fight, draft: Json, known: Fighter, arrival: Arrival) -> list[Section]:
    attacks = (f"{each.name}: {weapon_hint(each)}" for each in known.ready_weapons if each.id != "unarmed")
    needs_skill = known.sheet.bot and (known.sheet.melee is None or "melee" in draft["fighter"])
    shown: list[Control | None] = [
        figure_table(facts(known, with_wounds=False)),
        note("\n".join([*attacks, *map(gun_line, known.sheet.ranged)])),
        *arrival.copies(),
        side_chips(fight, draft["fighter"], ("fighter", "side")),
        field("text", "Name", ("fighter", "name"), span=4 if needs_skill else 6),
        controls.number("melee", "none") | {"missing": known.sheet.melee is None} if needs_skill else None,
        arrival.places(),
        chips("Before adding", [option("Change the figures", [(("in_full",), True)])]),
    ]
    return [
        section("", shown),
        section("Notes", [note(" ".join(filter(None, (known.sheet.notes, known.sheet.special))))]),
    ]


def sections(fight: Fight, roster: Roster, draft: Json, known: Fighter) -> list[Section]:
    data, by, kept = draft["fighter"], draft.get("by"), draft.get("kept")
    arrival = Arrival(fight, roster, draft, known)
    if ready_made(draft) and not draft.get("in_full"):
        return in_brief(fight, draft, known, arrival)
    also = [switch(f"{kept} in this fight", ("also",), draft.get("also", True))]
    return [
        section("Right now", controls.right_now(fight, data, by) if by else ()),
        section("Figures" if by else "", controls.basics(fight, data, known)),
        section("", gear_controls.weapon_controls(data, readable(weapon, roster.weapons), draft.get("unfolded"))),
        section("", gear_controls.ware_controls(data, known)),
        section("", () if by or kept else (*arrival.copies(), arrival.places())),
        section("", [chips("Also change", also)] if kept in fight.by_name else ()),
        section("Damage and wounds", controls.hurt() if kept else (), folded=True),
        section("Body", controls.body(data, known), folded=True),
        section("Aptitudes and skills", controls.aptitudes(data, known), folded=True),
        section("Pools", controls.pool_fields(known, fighting=bool(by)), folded=True),
        section("Guns", gear_controls.ranged_controls(data), folded=True),
        section("Side and notes", controls.notes(), folded=True),
    ]


def difference(before: Json, after: Json) -> Json:
    """The merge patch from one fighter to the other."""
    patch: Json = {}
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if old != new:
            patch[name] = dict.fromkeys(old) | new if isinstance(old, dict) and isinstance(new, dict) else new
    return patch


def editor(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    by, kept = draft.get("by"), draft.get("kept")
    original = fight.find(by, "by") if by else roster.fighter(kept) if kept else None
    start = editable(
        plain(original) if original else {} if "fighter" in draft else starting_point(fight, roster, draft)
    )
    if kept and original and original.collapse(original.status.damage):
        # The roster's form has no conditions, so those that the damage explains must follow it.
        del start["conditions"]
    draft = {"fighter": start} | draft
    in_full = sections(fight, roster, draft | {"in_full": True, "unfolded": True}, fighter(STAND_IN))
    # The fields say how to read what was typed, and what was typed then fills in the fields' hints.
    data = typed_in(draft, fields_of(in_full))["fighter"]
    data = keeping_maxima(original, data) if original else data
    known, errors = as_far_as_readable(data, "fighter")
    shown = sections(fight, roster, draft, known)
    if by:
        step = {"do": "correct", "by": by, "set": difference(start, data)}
        return SetUp(f"Edit {by}", draft, shown, "Save", step, errors)
    if kept:
        errors += [name_taken(known.name, "fighter")] * (known.name != kept and known.name in roster.fighters)
        changes = [keeping(known, kept)]
        patch = difference(start, data) if kept in fight.by_name and draft.get("also", True) else {}
        also = {"do": "correct", "by": kept, "set": patch} if patch else None
        done = f"{known.name} is saved in the roster."
        return SetUp(f"Edit {kept}", draft, shown, "Save", also, errors, changes=changes, done=done)
    arrival = Arrival(fight, roster, draft, known)
    return SetUp(
        f"Add {known.name}" if ready_made(draft) and not errors else "Add a fighter",
        draft,
        shown,
        arrival.verb(),
        arrival.step(),
        errors or arrival.errors(),
        changes=arrival.changes(),
        done=f"{known.name} is {'replaced ' * arrival.clashes}in the roster.",
    )


def weapon_editor(_: Fight, roster: Roster, draft: Json) -> SetUp:
    kept = draft.get("kept")
    draft = {"weapon": as_object(roster.weapon(kept)) if kept else {}} | draft
    shown = [section("", gear_controls.own_weapon_controls(draft["weapon"], ("weapon",)))]
    own, errors = attempt(weapon, typed_in(draft, fields_of(shown))["weapon"], "weapon")
    if own and own.name != kept and own.name in roster.weapons:
        errors.append(name_taken(own.name, "weapon"))
    title = f"Edit {kept}" if kept else "A weapon of your own"
    changes: list[Change] = []
    if own:
        changes.append({"kind": "weapon", "was": kept, "value": plain(as_object(own) | {"name": own.name})})
    return SetUp(title, draft, shown, "Save", None, errors, changes=changes, done=f"{own and own.name} is saved.")
