"""Initiative order, and whose turn it is."""

from pyengine.book.catalogue import MODIFIERS
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

SKIPPED = frozenset((*DOWN, Condition.SURPRISED))
# What being ambushed takes off Initiative, and so does being deafened.
SLOWED_BY = 3


def initiative_bonus(fighter: Fighter) -> int:
    status, bonus = fighter.status, fighter.stats.initiative
    if status.wounds or status.traumas:
        bonus -= fighter.wounds_felt + fighter.traumas_felt
    if status.ambushed:
        bonus -= SLOWED_BY
    if status.conditions and Condition.DEAFENED in status.conditions:
        bonus -= SLOWED_BY
    if status.effects:
        heavy = (fighter.weight_felt(each) for each in status.effects if each.flagged("slows"))
        bonus -= sum(heavy) // MODIFIERS["wounds"].value
    return bonus


def count(fighter: Fighter) -> int | None:
    """The fighter's place in the order, once rolled."""
    return (
        None if fighter.status.initiative_roll is None else fighter.status.initiative_roll + initiative_bonus(fighter)
    )


def rolled(fight: Fight) -> bool:
    return any(each.status.initiative_roll is not None for each in fight.fighters)


def rank(fighter: Fighter) -> tuple[bool, bool, int, int]:
    """Highest first, ties to the higher REF. Those who have not rolled come last, in the order they joined."""
    status = fighter.status
    roll, later = status.initiative_roll, not status.this_turn.goes_first
    return (
        (later, True, 0, 0) if roll is None else (later, False, -roll - initiative_bonus(fighter), -fighter.sheet.ref)
    )


def ranking(fight: Fight) -> list[Fighter]:
    return sorted(fight.fighters, key=rank)


def up_next(fight: Fight) -> Fighter | None:
    """Whoever has yet to act, then whoever bought an extra action. Who has acted is stored, so order may change."""
    everyone = [
        each
        for each in fight.fighters
        if SKIPPED.isdisjoint(each.status.conditions)
        and not (each.status.effects and each.beaten)
        and not each.sheet.unknown
        and not each.sheet.object
    ]
    if waiting := [each for each in everyone if not each.status.this_turn.done]:
        return min(waiting, key=rank) if len(waiting) > 1 else waiting[0]
    extras = [each for each in everyone if (turn := each.status.this_turn).extra_taken < turn.extra_bought]
    return min(extras, key=lambda each: (each.status.this_turn.extra_taken, rank(each)), default=None)


def has_used_go(fighter: Fighter) -> bool:
    """Whether the fighter who is up has taken the complex action that they are up for."""
    turn = fighter.status.this_turn
    return turn.complex_actions > turn.extra_taken


def has_go(fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter has a complex action still to take in this turn. Before Initiative is rolled, anyone has."""
    if fighter.has(Condition.SURPRISED):
        return False
    turn = fighter.status.this_turn
    # Whoever is up for an extra action is done with their first.
    passed = turn.done and not turn.delaying and fight.current != fighter.name
    return not (passed or has_used_go(fighter)) or not rolled(fight)
