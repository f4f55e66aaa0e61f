"""How many weapons a fighter can have in hand, and what has to be put away to take another."""

from pyengine.book.weapons import Weapon
from pyengine.rules import arms
from pyengine.state.fighter import Fighter

LEGS = 2
FEWEST_HANDS = 2


def hands(fighter: Fighter) -> int:
    """How many hands the fighter has for weapons, after those that a shield takes."""
    return max(0, max(FEWEST_HANDS, fighter.stats.limbs - LEGS) - fighter.stats.bonus["hands"])


def needs_two_hands(fighter: Fighter, weapon: Weapon) -> bool:
    return "two-handed" in weapon.traits and fighter.stats.size.step <= 0


def hands_taken(fighter: Fighter, weapon: Weapon) -> int:
    """Implants and gloves leave the hands free, and a printed attack already allows for whatever holds it."""
    return 0 if weapon.part_of_body or weapon.paired or weapon.printed else 1 + needs_two_hands(fighter, weapon)


def free_hands(fighter: Fighter) -> int:
    """Below zero for a fighter who was given more than they can hold."""
    return hands(fighter) - sum(hands_taken(fighter, each) for each in fighter.status.wielding)


def in_the_way(fighter: Fighter, weapon: Weapon, *, one_handed: bool = False) -> list[Weapon]:
    """What the fighter must stow to take up this weapon: whatever they have held the longest."""
    wanted, free, found = hands_taken(fighter, weapon), free_hands(fighter), []
    for each in fighter.status.wielding:
        if wanted and free < (1 if one_handed else wanted) and (freed := hands_taken(fighter, each)):
            found.append(each)
            free += freed
    return found


def making_room(fighter: Fighter, weapons: list[Weapon]) -> Fighter:
    for each in weapons:
        fighter = arms.stowing(fighter, each)
    return fighter


def short_of_hands(fighter: Fighter) -> bool:
    """Whether a two-handed weapon that they hold must be in one hand."""
    return free_hands(fighter) < 0 and any(hands_taken(fighter, each) > 1 for each in fighter.status.wielding)
