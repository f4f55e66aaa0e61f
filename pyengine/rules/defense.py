"""The defender's side of an attack, and Reach, which both sides contest."""

from pyengine.book.catalogue import MODIFIERS
from pyengine.book.dice import half
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.rules import refusals
from pyengine.rules.arms import is_hand_weapon
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, limb_pairs, weapons_in_hand
from pyengine.rules.sizes import size_of
from pyengine.rules.target_numbers import best, can_use, hindrances, skill_test
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

DEFENSES = ("fray", "melee", "athletics", "none")
RANGED_DEFENSES = ("fray", "athletics", "none")
MOST_REACH = 30


def defenseless(defender: Fighter, attacker: Fighter | None = None) -> Condition | None:
    """The condition that leaves this fighter no defense, against this attacker if one is given."""
    if attacker and attacker.status.holding == defender.name:
        return Condition.GRAPPLED
    frozen = defender.has(Condition.DAZED) and any(each.flagged("no-defense") for each in defender.status.effects)
    return defender.has(*HELPLESS, Condition.SURPRISED) or (Condition.DAZED if frozen else None)


def hands_free(fight: Fight, defender: Fighter) -> bool:
    return not fight.is_held(defender) and not defenseless(defender)


def reach_score(fight: Fight, fighter: Fighter, weapon: Weapon) -> int:
    """The Reach that a stat block prints for a large creature's own attack includes its size."""
    step = MODIFIERS["reach"].value
    included = step * max(0, fighter.stats.size.step) if weapon.printed and not is_hand_weapon(weapon) else 0
    return max(0, weapon.reach - included) + fighter.stats.reach + step * size_of(fight, fighter).step


def reach_lead(fight: Fight, attacker: Fighter, weapon: Weapon, defender: Fighter) -> int:
    """The attacker's Reach advantage. Below zero it is the defender's."""
    long = [each for each in defender.ready_weapons if each.reach] if hands_free(fight, defender) else []
    lead = reach_score(fight, attacker, weapon) - max(reach_score(fight, defender, each) for each in long or [UNARMED])
    return max(-MOST_REACH, min(lead, MOST_REACH))


def stance(fight: Fight, attacker: Fighter | None, defender: Fighter, skill: str) -> list[Modifier]:
    """The modifiers that count against guns as well as in melee."""
    grappling = fight.is_held(defender) or defender.status.holding not in (None, attacker and attacker.name)
    return [
        modifier("full-defense", bool(defender.has(Condition.FULL_DEFENSE))),
        modifier("went-aggressive", skill == "fray" and bool(defender.has(Condition.AGGRESSIVE))),
        modifier("in-a-grapple", grappling),
        *hindrances(fight, defender),
    ]


def melee_defenses(fight: Fight, attacker: Fighter, defender: Fighter, lead: int) -> dict[str, Test]:
    """Every defense that is open to the defender."""
    if defenseless(defender, attacker):
        return {}
    skills = ["fray"]
    if not fight.is_held(defender):
        skills += ["melee", "athletics"] if defender.has(Condition.FULL_DEFENSE) else ["melee"]
    over_them = bool(attacker.has(Condition.PRONE)) and not defender.has(Condition.PRONE)
    extra = max(len(weapons_in_hand(defender)) - 1, limb_pairs(defender)) if hands_free(fight, defender) else 0
    return {
        skill: skill_test(fight, defender, skill, Purpose.DEFENSE).plus(
            modifier("reach", value=max(0, -lead)),
            modifier(
                "extra-weapons",
                min(extra, MOST_EXTRA_WEAPONS) if skill == "melee" or fight.settings.extra_weapons_aid_fray else 0,
            ),
            modifier("prone-attacker", over_them, label="" if fight.gravity else "Spinning attacker"),
            *stance(fight, attacker, defender, skill),
        )
        for skill in skills
        if can_use(defender, skill)
    }


def chosen_defense(fight: Fight, defender: Fighter, defenses: dict[str, Test], declared: str | None) -> str:
    if not defenses or declared == "none":
        return "none"
    if declared is None:
        return best({skill: test for skill, test in defenses.items() if skill != "athletics"})
    if declared in defenses:
        return declared
    if fight.is_held(defender):
        raise Forbidden(refusals.HeldDefense(defender.name))
    if declared == "athletics" and not defender.has(Condition.FULL_DEFENSE):
        raise Forbidden(refusals.AthleticsDefense(defender.name))
    raise Forbidden(refusals.CannotDefault(defender.name, declared))


def ranged_defenses(fight: Fight, attacker: Fighter | None, defender: Fighter) -> dict[str, Test]:
    """Against a shot or an area attack, a skill counts for half."""
    if defenseless(defender, attacker):
        return {}
    athletic = defender.has(Condition.FULL_DEFENSE) and not fight.is_held(defender) and can_use(defender, "athletics")
    tests = {
        skill: skill_test(fight, defender, skill, Purpose.DEFENSE)
        for skill in ("fray", "athletics")[: 1 + bool(athletic)]
    }
    return {
        skill: but(test, skill=f"Half {test.skill}", base=half(test.base)).plus(
            *stance(fight, attacker, defender, skill)
        )
        for skill, test in tests.items()
    }
