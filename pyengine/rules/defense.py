"""The defender's side of an attack, and Reach, which both sides contest."""

from collections.abc import Collection
from dataclasses import replace

from pyengine.book.catalogue import MODIFIERS
from pyengine.book.dice import half
from pyengine.book.weapons import AREA_TRAITS, UNARMED, Weapon
from pyengine.errors import Forbidden
from pyengine.rules import refusals
from pyengine.rules.arms import is_hand_weapon
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, limb_pairs, weapons_in_hand
from pyengine.rules.keeping import kept_by_kit
from pyengine.rules.plan import Plan
from pyengine.rules.sizes import size_of
from pyengine.rules.target_numbers import as_they_are, can_use, check_unblocked, hindrances, skill_test
from pyengine.runtime.checks import (
    Beats,
    Modifier,
    Test,
    catches,
    catches_unless_dodged,
    hits_unless_dodged,
    modifier,
    wins,
)
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

DEFENSES = ("fray", "melee", "athletics", "none")
RANGED_DEFENSES = ("fray", "athletics", "none")
MOST_REACH = 30
UNDEFENDED = frozenset((*HELPLESS, Condition.SURPRISED))


def defenseless(defender: Fighter, attacker: Fighter | None = None) -> Condition | None:
    """The condition that leaves this fighter no defense, against this attacker if one is given."""
    if defender.sheet.object:
        return Condition.IMMOBILIZED
    if attacker and attacker.status.holding == defender.name:
        return Condition.GRAPPLED
    for condition in defender.status.conditions:
        if condition in UNDEFENDED:
            return condition
    return frozen(defender) if defender.status.effects else None


def frozen(fighter: Fighter) -> Condition | None:
    """The daze of someone who can neither defend nor move."""
    dazed = fighter.has(Condition.DAZED)
    return dazed if dazed and any(each.flagged("no-defense") for each in fighter.status.effects) else None


def hands_free(fight: Fight, defender: Fighter) -> bool:
    return not fight.is_held(defender) and not defenseless(defender)


def reach_score(fight: Fight, fighter: Fighter, weapon: Weapon) -> int:
    """The Reach that a stat block prints for a large creature's own attack includes its size."""
    step = MODIFIERS["reach"].value
    included = step * max(0, fighter.stats.size.step) if weapon.printed and not is_hand_weapon(weapon) else 0
    return max(0, weapon.reach - included) + fighter.stats.reach + step * size_of(fight, fighter).step


def reach_lead(fight: Fight, attacker: Fighter, weapon: Weapon, defender: Fighter, *, parrying: bool) -> int:
    """The attacker's Reach advantage. Below zero it is the defender's, whose weapons count if they are `parrying`."""
    if not attacker.is_known("reach") or not defender.is_known("reach") or defender.sheet.object:
        return 0
    long = [each for each in defender.ready_weapons if each.reach] if parrying else []
    lead = reach_score(fight, attacker, weapon) - max(reach_score(fight, defender, each) for each in long or [UNARMED])
    if defender.sheet.unknown and not parrying:
        # What is known of their Reach stands for the weapon in their hand.
        lead += defender.stats.reach
    return max(-MOST_REACH, min(lead, MOST_REACH))


@kept_by_kit
def melee_guards(fight: Fight, defender: Fighter, lead: int, parrying: bool) -> dict[str, Test]:
    """Each defense that the defender could have against a blow, whether or not it is open to them now."""
    extra = min(max(len(weapons_in_hand(defender)) - 1, limb_pairs(defender)), MOST_EXTRA_WEAPONS) if parrying else 0
    return {
        skill: skill_test(fight, defender, skill, Purpose.DEFENSE).plus(
            modifier("reach", value=max(0, -lead)),
            modifier("extra-weapons", extra if skill == "melee" or fight.settings.extra_weapons_aid_fray else 0),
            *hindrances(fight, defender),
        )
        for skill in ("fray", "melee", "athletics")
        if can_use(defender, skill)
    }


@kept_by_kit
def ranged_guards(fight: Fight, defender: Fighter) -> dict[str, Test]:
    """The same against a shot or an area attack, where a skill counts for half."""
    skills = (each for each in ("fray", "athletics") if can_use(defender, each))
    tests = {skill: skill_test(fight, defender, skill, Purpose.DEFENSE) for skill in skills}
    return {
        skill: replace(test, skill=f"Half {test.skill}", base=half(test.base)).plus(*hindrances(fight, defender))
        for skill, test in tests.items()
    }


def open_defenses(
    fight: Fight, attacker: Fighter | None, defender: Fighter, guards: dict[str, Test], circumstances: list[Modifier]
) -> dict[str, Test]:
    """The defenses that are open to the defender now, each with its modifiers. `guards` are those of their bare kit."""
    status, held = defender.status, fight.is_held(defender)
    on_guard = aggressive = False
    if status.conditions:
        on_guard, aggressive = Condition.FULL_DEFENSE in status.conditions, Condition.AGGRESSIVE in status.conditions
    if on_guard:
        circumstances = [*circumstances, modifier("full-defense")]
    if held or (status.holding and status.holding != (attacker and attacker.name)):
        circumstances = [*circumstances, modifier("in-a-grapple")]
    found = {}
    for skill, test in guards.items():
        if skill == "fray":
            own = [*circumstances, modifier("went-aggressive")] if aggressive else circumstances
            found[skill] = as_they_are(fight, defender, test, own)
        elif not held and (skill == "melee" or on_guard):
            found[skill] = as_they_are(fight, defender, test, circumstances)
    return found


def chosen_defense(fight: Fight, defender: Fighter, defenses: dict[str, Test], declared: str | None) -> str:
    if not defenses or declared == "none":
        return "none"
    if declared is None:
        parry, dodge = defenses.get("melee"), defenses.get("fray")
        if not dodge:
            return next(iter(defenses))
        return "melee" if parry and parry.known and parry.needed > dodge.needed else "fray"
    if declared in defenses:
        return declared
    if fight.is_held(defender):
        raise Forbidden(refusals.HeldDefense(defender.name))
    if declared == "athletics" and not defender.has(Condition.FULL_DEFENSE):
        raise Forbidden(refusals.AthleticsDefense(defender.name))
    check_unblocked(defender, declared)
    raise Forbidden(refusals.CannotDefault(defender.name, declared))


def defended(
    fight: Fight,
    attacker: Fighter | None,
    target: Fighter,
    guards: dict[str, Test],
    declared: str | None,
    circumstances: list[Modifier],
) -> Plan:
    """The resisting half of a plan: the defense that the target has declared, or else their best."""
    if undefended := defenseless(target, attacker):
        return Plan(target.name, None, None, None, undefended)
    defenses = open_defenses(fight, attacker, target, guards, circumstances)
    defense = chosen_defense(fight, target, defenses, declared)
    return Plan(target.name, None, defenses.get(defense), None, None, defenses, defense)


def how_it_hits(fight: Fight, traits: Collection[str]) -> Beats:
    """The rule for who wins an attack at a target. For an attack at a place, see `how_it_catches`."""
    return wins if fight.settings.area_dodge_is_opposed or AREA_TRAITS.isdisjoint(traits) else hits_unless_dodged


def how_it_catches(fight: Fight) -> Beats:
    return catches if fight.settings.area_dodge_is_opposed else catches_unless_dodged
