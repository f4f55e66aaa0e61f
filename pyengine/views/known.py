"""The controls for what is known of the other side, and the fighter that they describe."""

from collections.abc import Iterator

from pyengine.book.catalogue import MODIFIERS, SIZES
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, list_of, map_of, member_of, one_of
from pyengine.replies.forms import Chips, Control, Field, Path
from pyengine.rules.defense import MOST_REACH
from pyengine.rules.plan import Plan
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.views.controls import as_number, chips, field, in_one_row, note, option, picks, toggle, toggled
from pyengine.views.drafts import having, typed
from pyengine.views.set_up.form import as_far_as_readable
from pyengine.wording import phrases
from pyengine.wording.workings import NOT_KNOWN

SHAPES = {
    **dict.fromkeys(("fray", "durability", "reach", "damage", "wounds"), typed),
    "armor": map_of(typed),
    "size": one_of(SIZES),
    "conditions": list_of(member_of(Condition)),
}
IN_A_FIGHT = (Condition.PRONE, Condition.STUNNED, Condition.BLINDED, Condition.GRAPPLED)
IN_DEFENSE = (*IN_A_FIGHT, Condition.SURPRISED, Condition.FULL_DEFENSE, Condition.AGGRESSIVE)
# The keys of any of these forms that are typed into, and so may be half done.
TYPED = ("meters", "skill", "dice", "needs")
known_shape = having(**SHAPES)


def described(start: Json, given: Json, *path: str) -> tuple[Fighter, list[InputError]]:
    """The fighter with these figures in place of their own, as far as what was typed can be read."""
    figures = {name: as_number(given[name]) for name in SHAPES if name in given}
    armor = start.get("armor", {}) | {name: as_number(each) for name, each in given.get("armor", {}).items()}
    return as_far_as_readable(
        start | {name: it for name, it in figures.items() if it is not None} | {"armor": armor}, *path
    )


def figure_fields(path: Path, whole: Fighter | None, plans: list[Plan]) -> Iterator[Field]:
    """Only the armor that this attack meets is asked for. A `whole` fighter's own figures are the placeholders."""
    armor = next((each.damage.armor for each in plans if each.damage and each.damage.armor in ARMOR_TYPES), "kinetic")
    yield field("number", "Fray", (*path, "fray"), whole.stats.fray if whole else NOT_KNOWN)
    yield field(
        "number", f"{armor.title()} armor", (*path, "armor", armor), whole.stats.armor[armor] if whole else NOT_KNOWN
    )
    yield field("number", "Durability", (*path, "durability"), whole.stats.durability if whole else NOT_KNOWN)


def what_is_missing(fighter: Fighter) -> Control | None:
    lacks = fighter.sheet.unknown and fighter.is_known("durability") and not fighter.sheet.armor
    return note("Wounds take their armor too: 0 if they have none." if lacks else "", "muted")


def reach_chips(path: Path, given: Json) -> Chips | None:
    step = MODIFIERS["reach"].value
    labels: dict[int | None, str] = {None: NOT_KNOWN}
    labels |= {each: str(each) for each in range(0, MOST_REACH + 1, step)}
    return in_one_row(chips("Their Reach", picks((*path, "reach"), labels, given.get("reach"))))


def size_chips(path: Path, given: Json) -> Chips | None:
    return chips("Size", (toggle(each.name, given, (*path, "size"), name) for name, each in SIZES.items()))


def condition_chips(path: Path, chosen: list[str], offered: tuple[Condition, ...]) -> Chips | None:
    names = dict.fromkeys((*map(str, offered), *chosen))
    at = (*path, "conditions")
    options = (option(phrases.key_name(it), [(at, toggled(chosen, it))], on=it in chosen) for it in names)
    return chips("Conditions", options)


def hurt_fields(path: Path, fighter: Fighter) -> Iterator[Field]:
    if fighter.is_known("durability"):
        yield field("number", "Damage so far", (*path, "damage"), fighter.status.damage, 3)
    yield field("number", "Wounds", (*path, "wounds"), fighter.status.wounds, 3)
