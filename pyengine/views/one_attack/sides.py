"""The two sides of One attack. Each is as much as has been typed, or a `whole` fighter with any figure typed over."""

from pyengine.advice.candidates import picked
from pyengine.book.catalogue import GRENADES, WARE
from pyengine.book.guns import GUNS
from pyengine.book.threats import THREATS
from pyengine.book.weapons import ARMOR_TYPES, UNARMED, WEAPONS, Weapon
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, flag, label, list_of, one_of, plain, text
from pyengine.play.arsenal import Means
from pyengine.state.between import alone
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.sheet import SOMEONE
from pyengine.state.skills import with_attacks_following
from pyengine.views import known
from pyengine.views.controls import as_number
from pyengine.views.drafts import having, typed
from pyengine.views.set_up.roster import Roster

ATTACKER, TARGET = ("one", "attacker"), ("one", "target")
OWN_WEAPON = "own"
# Whoever types a skill knows their own body, so it is an ordinary one until they say otherwise.
TYPED_ATTACKER = {"name": "Your fighter", "unknown": True, "size": "medium", "reach": 0, "limbs": 4}
side_shape = having(
    **known.SHAPES,
    **dict.fromkeys(("skill", "dice", "length"), typed),
    meets=one_of(ARMOR_TYPES),
    whole=text,
    weapon=one_of((*WEAPONS, *GUNS, *GRENADES, OWN_WEAPON)),
    traits=list_of(label),
    ware=list_of(one_of(WARE)),
    kind=label,
    paired=flag,
)


def whole_fighter(fight: Fight, roster: Roster, given: Json) -> Fighter | None:
    """One of the open fight comes as they stand there, but for their place, their holds and their turn."""
    shelf, _, name = given.get("whole", "").partition(":")
    if shelf == "fight" and name in fight.places:
        kept = ("conditions", "effects", "modifier")
        return alone(fight[name]).but(**{each: getattr(fight[name].status, each) for each in kept})
    if shelf == "roster" and name in roster.fighters:
        return roster.fighter(name)
    return fighter(THREATS[name].fighter) if shelf == "book" and name in THREATS else None


def typed_gear(given: Json) -> Json:
    name, body = given.get("weapon", UNARMED.id), picked(given, "ware", "kind")
    if name in GUNS:
        return body | {"ranged": [name]}
    if name in GRENADES:
        return body | {"grenades": {name: 1}}
    own = {"name": "Weapon", "damage": given.get("dice", ""), "traits": given.get("traits", [])}
    own |= {"reach": as_number(given.get("length")), "armor": given.get("meets")}
    in_hand = [own if name == OWN_WEAPON else name] * (2 if given.get("paired") else 1)
    return body if name == UNARMED.id else body | {"wielding": in_hand}


def as_seated(each: Fighter, side: str) -> Fighter:
    """The buttons say who rolls, whatever dice they use in a fight."""
    return each.with_sheet(side=side, own_dice=None, pattern=False)


def attacker_of(whole: Fighter | None, given: Json) -> tuple[Fighter, list[InputError]]:
    attacker, errors = known.described(plain(whole) if whole else TYPED_ATTACKER | typed_gear(given), given, *ATTACKER)

    def at_its_field(error: InputError) -> InputError:
        if "wielding" not in error.path:
            return error
        field = "length" if "reach" in error.path else "dice"
        return InputError(error.problem if field in given else "is required", *ATTACKER, field)

    faults = list(map(at_its_field, errors))
    return as_seated(attacker, TEAM), faults


def target_of(whole: Fighter | None, given: Json) -> tuple[Fighter, list[InputError]]:
    target, errors = known.described(plain(whole) if whole else {"name": SOMEONE, "unknown": True}, given, *TARGET)
    return as_seated(target, ENEMY), errors


def skill_of(means: Means) -> str:
    if isinstance(means.arm, Weapon):
        return means.arm.skill if isinstance(means.arm.skill, str) else "melee"
    return "athletics" if "grenade" in means.keys else "guns"


def skilled(attacker: Fighter, skill: str, total: int) -> Fighter:
    total = max(0, total - attacker.stats.on_top(skill))
    given = {"melee": total} if skill == "melee" else {"skills": attacker.sheet.skills | {skill: total}}
    return with_attacks_following(attacker, attacker.with_sheet(**given))
