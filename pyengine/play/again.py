"""A fighter's last attack, for as long as it makes sense to make it again. Only their own choices are repeated."""

from collections.abc import Sequence

from pyengine.actions import part_of, read_step
from pyengine.actions.roles import Role
from pyengine.actions.step import Deed
from pyengine.book.objects import OBJECTS
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import means_of
from pyengine.play.groups import can_go, group_of, is_swayed_from
from pyengine.play.last_attacks import last_step, last_targets
from pyengine.play.matchup import matchup
from pyengine.play.sides import foes
from pyengine.play.trial import fault_in_option
from pyengine.rules.places import nearest_first
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied

# A grenade is gone once it is thrown, and whoever stood near it has scattered.
REPEATABLE = ("attack", "grapple", "shoot")


def again(fight: Fight, fighter: Fighter, group: Sequence[Fighter] = ()) -> Json | None:
    """The step. One of a group moves on from a target who has fallen or changed sides."""
    last, targets = last_step(fight, fighter), last_targets(fight, fighter)
    if last.get("do") == "sleight":
        return None if group else sleight_again(fight, fighter, last, targets)
    if last.get("do") not in REPEATABLE or not targets:
        return None
    # An attack that had a patch, say, is not the same attack without it. On a map, the places decide on a charge.
    if part_of(last, Role.ONCE).keys() - ({"charging"} if fighter.status.at else set()):
        return None
    choices = part_of(last, Role.SETTING | Role.CHOICE)
    if last.get("through") in (*OBJECTS, *(each.name for each in fight.fighters if not each.out)):
        # The wall is still there.
        choices["through"] = last["through"]
    if gone := [each for each in targets if each.out or allied(each, fighter)]:
        chosen = (target for each in group for target in last_targets(fight, each))
        mates = (each for each in nearest_first(fighter, foes(fight, fighter)) if allied(each, gone[0]))
        choices.pop("through", None)
        targets = [each for each in (*chosen, *mates) if group and not each.out and not allied(each, fighter)][:1]
    try:
        means = means_of(fight, {"do": last["do"], "by": fighter.name, "targets": []} | part_of(last, Role.MEANS))
    except InputError:
        return None
    if not targets or is_swayed_from(fight, fighter, targets[0]):
        return None
    match = matchup(fight, fighter, means, targets[0])
    if not match.reaches(choices | (match.closing_in if fighter.status.at else {})):
        return None
    choices["targets"] = [each.name for each in targets]
    step = match.choosing(choices)
    return step if match.allows(choices) and keeps_any_hold(fight, step) else None


def sleight_again(fight: Fight, fighter: Fighter, last: Json, targets: Sequence[Fighter]) -> Json | None:
    """Without any push, which costs too much to be repeated unasked."""
    if not targets or targets[0].out or allied(targets[0], fighter) or is_swayed_from(fight, fighter, targets[0]):
        return None
    step = {"do": "sleight", "by": fighter.name, "targets": [targets[0].name]}
    step |= part_of(last, Role.MEANS | Role.CHOICE | Role.GRIP)
    return None if fault_in_option(fight, step) or not keeps_any_hold(fight, step) else step


def keeps_any_hold(fight: Fight, step: Json) -> bool:
    deed = read_step(step)
    assert isinstance(deed, Deed)
    grabs_again = deed.do == "grapple" and fight[deed.by].status.holding
    return not (grabs_again or deed.lets_go_of(fight) or deed.lets_lapse(fight))


def again_together(fight: Fight, fighter: Fighter) -> list[Json]:
    """The fighter's own step, then those of their group who can repeat theirs. Nothing once their go is spent."""
    group = group_of(fight, fighter)
    own = again(fight, fighter, group) if can_go(fight, fighter) else None
    return [own, *filter(None, (again(fight, each, group) for each in group[1:]))] if own else []
