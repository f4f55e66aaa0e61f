"""The defender's side of an attack, and Reach, which both sides contest."""

from dataclasses import dataclass, field

from pyengine.book.catalogue import MODIFIERS
from pyengine.book.dice import half
from pyengine.errors import Forbidden
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, Damage, limb_pairs, weapons_in_hand
from pyengine.rules.target_numbers import best, can_use, hindrances, rated_test, skill_test
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import HELPLESS, Fighter

DEFENSES = ("fray", "melee", "athletics", "none")
MOST_REACH = 30


@dataclass(frozen=True)
class Plan:
    """An opposed test as it will be rolled. The form shows this, and the action rolls it."""

    target: str
    # None where the acting side needs no roll.
    acting: Test | None
    resisting: Test | None
    damage: Damage | None = None
    # Why nobody resists, if nobody does.
    undefended: str = ""
    # Every way of resisting that is open, and the one taken.
    defenses: dict[str, Test] = field(default_factory=dict)
    defense: str = "none"


def defenseless(defender: Fighter, attacker: Fighter | None = None) -> str:
    """Why this fighter can have no defense, or nothing if they can."""
    if attacker and attacker.holding == defender.name:
        return "held"
    return defender.has(*HELPLESS, "surprised") or ""


def hands_free(fight: Fight, defender: Fighter) -> bool:
    return not fight.is_held(defender) and not defenseless(defender)


def reach_score(fighter: Fighter, weapon_reach: int) -> int:
    return weapon_reach + fighter.stats.reach + MODIFIERS["reach"].value * fighter.stats.size.step


def reach_lead(fight: Fight, attacker: Fighter, weapon_reach: int, defender: Fighter) -> int:
    """The attacker's Reach advantage. Below zero it is the defender's."""
    longest = max(each.reach for each in defender.ready_weapons) if hands_free(fight, defender) else 0
    lead = reach_score(attacker, weapon_reach) - reach_score(defender, longest)
    return max(-MOST_REACH, min(lead, MOST_REACH))


def stance(fight: Fight, attacker: Fighter, defender: Fighter, skill: str) -> list[Modifier]:
    """The modifiers that count against guns as well as in melee."""
    grappling = fight.is_held(defender) or defender.holding not in (None, attacker.name)
    return [
        modifier("full-defense", bool(defender.has("full-defense"))),
        modifier("went-aggressive", skill == "fray" and bool(defender.has("aggressive"))),
        modifier("in-a-grapple", grappling),
        *hindrances(fight, defender),
    ]


def melee_defenses(fight: Fight, attacker: Fighter, defender: Fighter, lead: int) -> dict[str, Test]:
    """Every defense that is open to the defender."""
    if defenseless(defender, attacker):
        return {}
    skills = ["fray"]
    if not fight.is_held(defender):
        skills += ["melee", "athletics"] if defender.has("full-defense") else ["melee"]
    extra = max(len(weapons_in_hand(defender)) - 1, limb_pairs(defender)) if hands_free(fight, defender) else 0
    return {
        skill: skill_test(fight, defender, skill, "defense").plus(
            modifier("reach", value=max(0, -lead)),
            modifier(
                "extra-weapons",
                min(extra, MOST_EXTRA_WEAPONS) * (skill == "melee" or fight.settings.extra_weapons_aid_fray),
            ),
            modifier("prone-attacker", bool(attacker.has("prone")) and not defender.has("prone")),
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
        raise Forbidden(f"{defender.name} is held, and a held fighter can defend only with Fray.")
    if declared == "athletics" and not defender.has("full-defense"):
        raise Forbidden(f"{defender.name} can defend with Athletics only on full defense.")
    raise Forbidden(f"{defender.name} has no {declared.title()} skill, and a bot cannot default.")


def ranged_defenses(fight: Fight, attacker: Fighter, defender: Fighter) -> dict[str, Test]:
    if defenseless(defender, attacker):
        return {}
    test = rated_test(fight, defender, "defense", "Half Fray", "ref", half(defender.stats.fray))
    return {"fray": test.plus(*stance(fight, attacker, defender, "fray"))}
