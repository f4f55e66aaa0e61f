"""What an import found, to check and complete before anything is added."""

from collections.abc import Iterator

from pyengine.book.movement import WALKING, as_text, gaits_in
from pyengine.errors import InputError
from pyengine.importers.found import Imported
from pyengine.importers.movement import HOW_TO_WRITE, unreadable
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Chips, Control, Edit, Field, ListEntry, Section
from pyengine.rules.arms import drawing
from pyengine.rules.misfits import misfits
from pyengine.state.between import at_rest
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.differences import Difference
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.patterns import is_likely_pattern
from pyengine.state.sheet import KINDS
from pyengine.state.stats import total
from pyengine.views.action_forms import titled
from pyengine.views.controls import chips, entry, field, note, option, picks, section, typed_in, value_at
from pyengine.views.own_dice import is_likely_player, roller_chips
from pyengine.views.set_up.arrivals import Arrivals, Twin
from pyengine.views.set_up.book import weapon_hint
from pyengine.views.set_up.form import (
    SetUp,
    as_far_as_readable,
    difference_lines,
    enemy_side,
    kind_chips,
    side_chips,
    switch,
)
from pyengine.views.set_up.gun_lines import in_a_line, ranged_lines
from pyengine.views.set_up.roster import Roster, hurt_text
from pyengine.wording import phrases
from pyengine.wording.refusals import sentence

FIGURES = {
    "initiative": "Initiative",
    "melee": "Melee",
    "skills.guns": "Guns",
    "fray": "Fray",
    "durability": "Durability",
    "armor.energy": "Energy armor",
    "armor.kinetic": "Kinetic armor",
    "som": "SOM",
    "wound_threshold": "Threshold",
    "death_rating": "Death Rating",
}
MANY = 3
MOST_UNFOLDED = 3
CLASHES = {None: "Keep both", "theirs": "Replace"}


def preview_draft(imported: Imported) -> Json:
    found = [dict(vars(each)) for each in imported.found]
    source = {"format": imported.format, "skipped": imported.skipped}
    return {"do": "import", **source, "found": found, "open": 0 if len(found) == 1 else None}


def fields(item: Json, index: int, known: Fighter | None, *, whole: bool) -> Iterator[Field]:
    """A field for each figure that is missing, or for all of them."""
    for key, label in ({"name": "Name"} | FIGURES).items():
        path = tuple(key.split("."))
        missing = key in item["missing"] or path[0] in item["missing"]
        if whole or missing:
            blank = missing and value_at(item["fighter"], path) is None
            derived = total(known.stats.origins[key]) if known and key in known.stats.origins else ""
            yield field(
                "text" if key == "name" else "number",
                label,
                ("found", index, "fighter", *path),
                "missing" if missing else derived,
                (4 if whole else 6) if key == "name" else 2,
            ) | {"missing": blank}
    if whole:
        rate = as_text(known.stats.gaits) if known else WALKING
        yield field("text", "Movement", ("found", index, "fighter", "movement"), rate, 6)


def what_was_read(data: Json) -> str:
    """The key figures that the source gave.

    Defaults are left out, so that they are not mistaken for imported figures.
    """
    labels = {"melee": "Melee", "fray": "Fray", "durability": "DUR"}
    armor = [f"AV {data['armor'].get('energy', '?')}/{data['armor'].get('kinetic', '?')}"] if data.get("armor") else []
    rates = map(str, gaits_in(str(data.get("movement"))))
    return in_a_line([*(f"{label} {data[key]}" for key, label in labels.items() if key in data), *armor, *rates])


def further(data: Json, known: Fighter) -> str:
    body = [str(data[key]).replace("-", " ").capitalize() for key in ("morph", "kind", "size") if key in data]
    pools = [f"{pool.title()} {points}" for pool, points in known.points.items()]
    lines = [", ".join([*body, *pools])]
    lines += (
        f"{phrases.weapon_name(each)}: {weapon_hint(each)}" for each in known.status.wielding + known.status.weapons
    )
    lines += ranged_lines(known)
    lines += (", ".join(item.name for item, _ in known.stats.items), known.sheet.notes)
    return "\n".join(filter(None, lines))


def card(
    draft: Json, index: int, known: Fighter, name: str, clash: list[Control | None], pattern: bool | None
) -> ListEntry:
    """The preview's card for one fighter.

    `pattern` is whether the roster would keep a pattern, or None if they are not new to it.
    """
    item, opened = draft["found"][index], draft.get("open") == index
    data, wanted = item["fighter"], item.get("wanted", True)
    buttons = [option("Check", [(("open",), None if opened else index)], on=opened)] if wanted else []
    buttons.append(switch("Include", ("found", index, "wanted"), wanted))
    # The importer's own warning about the movement gives way to one that follows the field.
    remarks = [each for each in item["skipped"] if not each.endswith(HOW_TO_WRITE)]
    remarks += filter(None, (unreadable(known.sheet.movement), *map(sentence, misfits(known.but(at=None)))))
    to_check = f"{phrases.counted(len(remarks), 'remark')} to check" if remarks else ""
    kinds = picks(("found", index, "fighter", "kind"), titled(*KINDS), data.get("kind"))
    controls = [
        *clash,
        note(f"That name is taken, so this one will be {name}." if name != known.name else "", "warning"),
        *fields(item, index, known if "durability" in data or known.sheet.morph else None, whole=opened),
        chips("Kind, which is missing", kinds) if "kind" in item["missing"] else None,
        kind_chips(("found", index, "pattern"), pattern=pattern) if opened and pattern is not None else None,
        note(further(data, known)) if opened else None,
        note("\n".join(remarks) if opened else to_check, "warning"),
    ]
    lone = len(draft["found"]) == 1
    role = "Pattern" if pattern else "Own dice" if known.sheet.own_dice else ""
    return entry(
        str(data.get("name", "No name")),
        " · ".join(filter(None, (what_was_read(data), known.sheet.side, role, hurt_text(known)))),
        [] if lone else buttons,
        controls if wanted else [],
    )


def clash_controls(
    item: Json, index: int, twin: Twin, differing: list[Difference], *, can_join: bool
) -> list[Control | None]:
    """What differs from the character who is here already, and then the choice between the two."""
    if not twin.mine or not differing:
        return []
    lines = difference_lines(differing)
    where = "The roster" if twin.kept else "This fight"
    choices = CLASHES | ({"mine": "Use mine"} if can_join else {})
    return [
        note("\n".join([f"{where} has a different {twin.mine.name}. Replacing changes:", *lines])),
        chips("Which to keep", picks(("found", index, "keeping"), choices, item.get("keeping"))),
    ]


def all_or_none(count: int) -> Chips | None:
    def each(wanted: bool) -> list[Edit]:
        return [(("found", index, "wanted"), wanted) for index in range(count)]

    return chips("Include", [option("All", each(True)), option("None", each(False))]) if count >= MANY else None


def skipped_parts(skipped: list[str]) -> Section:
    """The parts of the input that went into no fighter. A long list is folded."""
    heading = f"Skipped: {phrases.counted(len(skipped), 'part')} of the input"
    return section(heading, [note("\n".join(skipped), "warning")], folded=len(skipped) > MOST_UNFOLDED)


def placed(fight: Fight, draft: Json, item: Json, known: Fighter) -> Fighter:
    """The fighter on the chosen side. With no side chosen or given, a fighter with a Threat pool is an enemy."""
    usual = enemy_side(fight) if "threat" in known.points else TEAM
    known = known.with_sheet(side=draft.get("side") or known.sheet.side or usual)
    # An export only lists what is carried, so the first weapon is put in hand.
    carried = [each for each in known.status.weapons if not each.always_ready and not each.part_of_body]
    return drawing(known, carried[0]) if carried and not known.status.wielding and item.get("carried_only") else known


def with_dice(fight: Fight, item: Json, known: Fighter) -> Fighter:
    """A new character with the dice that the GM chose, or else the source, or else their side."""
    given = known.sheet.own_dice
    rolls = item.get("own_dice", is_likely_player(fight, known) if given is None else given)
    return known if rolls == bool(given) else known.with_sheet(own_dice=rolls or None)


def preview(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    joins, keeps = draft.get("joins", True), draft.get("keeps", True)
    arrivals = Arrivals(fight, roster, joins, keeps)
    cards, errors, wanted, rollers = [], [], [], []
    for index, item in enumerate(draft["found"]):
        typed = typed_in({"found": [item]}, fields(item, 0, None, whole=True))["found"][0]["fighter"]
        known, faults = as_far_as_readable(typed, "found", index, "fighter")
        known = placed(fight, draft, item, at_rest(known).but(ranged=known.status.ranged))
        known = known if faults else arrivals.as_known(known)
        twin = arrivals.twin_of(known)
        differing = arrivals.differences(known, twin)
        can_join = joins and twin.copy is None
        clash = clash_controls(item, index, twin, differing, can_join=can_join)
        known = twin.mine if twin.mine and can_join and item.get("keeping") == "mine" else known
        same = twin.mine is not None and (not differing or known is twin.mine or item.get("keeping") == "theirs")
        name = known.name if faults else arrivals.name_for(known, twin, same=same)
        # A link already says whether the fighter is a pattern.
        pattern = item.get("pattern", known.sheet.pattern or (not known.sheet.identity and is_likely_pattern(known)))
        is_new = keeps and not (same and twin.kept)
        # Whoever is here already keeps their dice.
        if item.get("wanted", True) and not (same or pattern) and (known.sheet.own_dice or known.sheet.side != ENEMY):
            known = with_dice(fight, item, known)
            rollers.append((name, ("found", index, "own_dice"), bool(known.sheet.own_dice)))
        cards.append(card(draft, index, known, name, clash, pattern if is_new else None))
        if item.get("wanted", True):
            errors += faults
            wanted.append(arrivals.take(known, twin, same=same, pattern=pattern))
    sides = {each.sheet.side for each in wanted}
    names = [each["value"]["name"] for each in arrivals.changes if each["value"]]
    if not wanted or not (joins or keeps):
        errors.append(InputError("Choose who to add, and whether to the fight or the roster."))
    elif (room := MOST_FIGHTERS - len(fight.fighters)) < len(arrivals.joining):
        errors.append(InputError(f"A fight holds at most {MOST_FIGHTERS} fighters, so this one has room for {room}."))
    elif not (arrivals.joining or arrivals.changes or arrivals.in_place_of):
        errors.append(
            InputError(f"{phrases.listed([each.name for each in wanted])}: already here, with the same figures.")
        )
    places = [switch("This fight", ("joins",), joins), switch("The roster", ("keeps",), keeps)]
    return SetUp(
        f"{phrases.counted(len(cards), 'fighter')} found",
        draft,
        [
            *([skipped_parts(draft["skipped"])] if draft.get("skipped") else []),
            section(draft["format"], [all_or_none(len(cards)), *cards]),
            section(
                "",
                [
                    chips("Add to", places),
                    side_chips(fight, {"side": sides.pop()} if len(sides) == 1 else {}, ("side",)),
                    roller_chips(rollers),
                ],
            ),
        ],
        f"Add {len(wanted)}" if len(wanted) > 1 else "Add",
        arrivals.step(),
        errors,
        changes=arrivals.changes,
        done=f"{phrases.listed(names)} {'are' if len(names) > 1 else 'is'} in the roster." if names else "",
    )
