"""Fighters who share an Initiative roll, and so can act together."""

from collections import Counter

from pyengine.actions import part_of, read_step
from pyengine.actions.roles import Role
from pyengine.actions.step import cannot_act
from pyengine.actions.together import MOST_TOGETHER
from pyengine.errors import Forbidden
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.favorites import usual_means
from pyengine.play.matchup import matchup
from pyengine.play.sides import mates_of, provoker
from pyengine.rules import order, refusals
from pyengine.rules.situation import Approach
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, band


def can_go(fight: Fight, fighter: Fighter) -> bool:
    """Whoever is delaying has to cut in first."""
    return order.has_go(fight, fighter) and not fighter.status.this_turn.delaying


def is_ready(fight: Fight, fighter: Fighter) -> bool:
    """Whether they could attack with their group now. Someone in a hold has other things to do."""
    return (
        can_go(fight, fighter) and not fighter.status.holding and not fighter.beaten and not cannot_act(fight, fighter)
    )


def group_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The fighter, then the rest of their group who can attack now. Empty unless that makes at least two."""
    if not fighter.sheet.initiative_group or not is_ready(fight, fighter):
        return []
    ready = [each for each in mates_of(fight, fighter) if each.name != fighter.name and is_ready(fight, each)]
    return [fighter, *ready][:MOST_TOGETHER] if ready else []


def group_sizes(fight: Fight) -> dict[str, int]:
    """The length of `group_of` for each fighter who has one, in a single pass over a crowd."""
    ready = [each for each in fight.fighters if each.sheet.initiative_group and is_ready(fight, each)]
    counts = Counter(map(band, ready))
    return {each.name: min(size, MOST_TOGETHER) for each in ready if (size := counts[band(each)]) > 1}


def is_swayed_from(fight: Fight, member: Fighter, target: Fighter) -> bool:
    taunter, feared = (provoker(fight, member, each) for each in ("taunted", "intimidated"))
    return member.is_under("calmed") or feared == target.name or taunter not in (None, target.name)


def step_for(fight: Fight, member: Fighter, lead: Json, target: Fighter) -> Json:
    """The lead's attack as this member makes it: with the same weapon if they have one, and else with their own.

    What the GM has said holds for all of them, and each takes those of the lead's choices that are open to them.
    It raises if they cannot attack at all.
    """
    if is_swayed_from(fight, member, target):
        raise Forbidden(refusals.SwayedFromJoining(member.name))
    aimed, shooting = [each for each in arsenal(member) if each.keys["do"] != "blast"], lead["do"] == "shoot"
    same = next(
        (each for each in aimed if (each.keys["weapon"], each.is_ranged) == (lead.get("weapon"), shooting)), None
    )
    means = same or usual_means(fight, member, aimed)
    roles = Role.CHOICE | Role.ONCE
    if same:
        roles |= Role.SETTING
    if [target.name] == lead["targets"]:
        roles |= Role.TARGET
    if alike := means.is_ranged == shooting:
        means = Means(means.arm, means.keys | {"do": lead["do"]})
    match = matchup(fight, member, means, target, lead)
    if not alike and not match.reaches(match.closing_in):
        raise Forbidden(refusals.TooFarToStrike(member.name, target.name))
    if not means.is_ranged and member.status.at and match.approach is Approach.TOO_FAR and "meters" not in lead:
        raise Forbidden(refusals.TooFarToJoin(member.name))
    choices = part_of(lead, roles) if alike else match.closing_in
    step = match.taking_over(choices)
    read_step(step).plans(fight)
    return step
