"""One pick of a line-up: where its fighter comes from, and what the GM has changed about them."""

from collections.abc import Iterator

from pyengine.book.guns import GUNS
from pyengine.book.threats import THREATS
from pyengine.book.weapons import WEAPONS, skill_rating
from pyengine.parsing.reading import Json, any_object, flag, label, map_of, one_of, plain, whole, within
from pyengine.rules.resleeving import is_carried
from pyengine.rules.target_numbers import rating
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.between import alone, healed
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.sheet import LARGEST_DURABILITY
from pyengine.state.skills import shifted, totals
from pyengine.views.controls import as_number, with_value
from pyengine.views.drafts import having, typed
from pyengine.views.line_up.baggage import BAGGAGE
from pyengine.views.set_up.opening import opening
from pyengine.views.set_up.roster import Roster

NO_GUNS = "no-guns"
# Each figure that can be typed over, with its label and its key on the sheet.
FIGURES = {
    "melee": ("Melee", "melee"),
    "guns": ("Guns", "skills.guns"),
    "fray": ("Fray", "fray"),
    "durability": ("Durability", "durability"),
    "energy": ("Energy armor", "armor.energy"),
    "kinetic": ("Kinetic armor", "armor.kinetic"),
}
pick_shape = having(
    ["side"],
    side=one_of((TEAM, ENEMY)),
    threat=label,
    kept=label,
    fighter=any_object,
    count=whole(0, MOST_FIGHTERS),
    weapon=one_of((NO_GUNS, *WEAPONS, *GUNS)),
    without=map_of(flag, BAGGAGE),
    **dict.fromkeys(FIGURES, typed),
)


def fresh(known: Fighter) -> Fighter:
    return healed(alone(known))


def threat_fighter(threat: str) -> Fighter:
    return fighter(THREATS[one_of(THREATS)(threat)].fighter | {"own_dice": False})


def original(roster: Roster, pick: Json) -> Fighter:
    """A roster's character is looked up each time, so that the line-up follows an edit to them."""
    if "threat" in pick:
        return threat_fighter(pick["threat"])
    known = roster.fighter(pick["kept"]) if "kept" in pick else fighter(pick.get("fighter"))
    return fresh(known)


def skill_in_force(known: Fighter, skill: str) -> int:
    """A stat block may print attacks and no skill. The best of them then stands for it."""
    untrained = known.sheet.som if skill == "melee" else known.sheet.ref
    rated = rating(known, skill)
    return max((total for _, total in totals(known, skill)), default=untrained) if rated is None else rated


def figures_of(known: Fighter) -> dict[str, int]:
    skills = {skill: skill_in_force(known, skill) for skill in ("melee", "guns")}
    return skills | {"fray": known.stats.fray, "durability": known.stats.durability, **known.stats.armor}


def typed_figures(pick: Json) -> Iterator[tuple[str, int]]:
    for name in FIGURES:
        if (value := as_number(pick.get(name))) is not None:
            yield name, within(name, whole(1, LARGEST_DURABILITY) if name == "durability" else skill_rating, value)


def rearmed(known: Fighter, weapon: str | None) -> Fighter:
    """The fighter with only this weapon. With others at hand, the tactics might never use it."""
    if weapon is None:
        return known
    data = {name: value for name, value in plain(known).items() if name not in ("ranged", "grenades")}
    if weapon != NO_GUNS:
        own = [each for each in known.status.wielding + known.status.weapons if not is_carried(each)]
        data |= {
            "wielding": [],
            "weapons": plain(own),
            "used": [],
            "wielding" if weapon in WEAPONS else "ranged": [weapon],
        }
    return fighter(data)


def adjusted(known: Fighter, pick: Json) -> Fighter:
    """Each typed figure is the one in force. A threshold that follows no formula keeps its share of the Durability."""
    before, changes = figures_of(known), dict(typed_figures(pick))
    if not changes:
        return rearmed(known, pick.get("weapon"))
    data = opening(known)
    for name, value in changes.items():
        key = FIGURES[name][1]
        on_top = known.stats.on_top(key.removeprefix("skills."))
        data = with_value(data, tuple(key.split(".")), max(name == "durability", value - on_top))
    for key in ("wound_threshold", "death_rating"):
        if key in data and "durability" in changes:
            data[key] = max(1, round(data[key] * changes["durability"] / before["durability"]))
    now = fighter(data)
    for skill in changes.keys() & {"melee", "guns"}:
        now = shifted(known, now, skill, changes[skill] - before[skill])
    return rearmed(now, pick.get("weapon"))
