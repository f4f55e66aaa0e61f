"""Fighters who share an Initiative roll, and so can act together."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from pyengine.actions.step import cannot_act
from pyengine.actions.together import MOST_TOGETHER
from pyengine.actions.turns import has_used_go
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import arsenal, usual_means
from pyengine.rules import order
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# What a step says of its own attacker, and not of the rest of their group.
PERSONAL = (
    "draw",
    "extra_weapons",
    "electrify",
    "one_handed",
    "from_cover",
    "in_melee",
    "patch",
    "sticky",
    "powers",
    "spend",
)
# What the group's attack keeps for a member who has to use another weapon.
OF_ANY_WEAPON = ("modifier", "defense_modifier")


def is_ready(fight: Fight, fighter: Fighter) -> bool:
    """Whether they could attack with their group now. Someone in a hold has other things to do."""
    spent = order.rolled(fight) and (fighter.status.this_turn.done or has_used_go(fighter))
    busy = fighter.has(Condition.SURPRISED) or fighter.status.holding or cannot_act(fight, fighter)
    return not spent and not busy


def group_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those who are ready, this fighter first. Nobody, unless that makes at least two."""
    name = fighter.sheet.initiative_group
    if not name or not is_ready(fight, fighter):
        return []
    mates = (each for each in fight.fighters if each.sheet.initiative_group == name and each.name != fighter.name)
    ready = [each for each in mates if is_ready(fight, each)]
    return [fighter, *ready][:MOST_TOGETHER] if ready else []


def group_sizes(fight: Fight) -> dict[str, int]:
    """The length of `group_of` for each fighter who has one, in a single pass over a crowd."""
    ready = [each for each in fight.fighters if each.sheet.initiative_group and is_ready(fight, each)]
    counts = Counter(each.sheet.initiative_group for each in ready)
    return {each.name: min(size, MOST_TOGETHER) for each in ready if (size := counts[each.sheet.initiative_group]) > 1}


def step_for(fight: Fight, member: Fighter, lead: Json) -> Json:
    """The lead's attack as this member makes it: with the same weapon if they have one, and else with their own."""
    if member.name == lead["by"]:
        return lead
    aimed = [each for each in arsenal(member) if each.keys["do"] != "blast"]
    shooting = lead["do"] == "shoot"
    alike = (
        each for each in aimed if each.keys["weapon"] == lead.get("weapon") and (each.keys["do"] == "shoot") == shooting
    )
    if same := next(alike, None):
        kept = {name: value for name, value in lead.items() if name not in PERSONAL}
        return kept | same.keys | {"do": lead["do"], "by": member.name}
    kept = {name: lead[name] for name in OF_ANY_WEAPON if name in lead}
    return kept | usual_means(fight, member, aimed).keys | {"by": member.name, "targets": lead["targets"]}


def together(fight: Fight, lead: Json, members: Sequence[str], targets: Sequence[str]) -> Json:
    """One step for the group, from the attack of its lead. The targets are dealt out in turn."""

    def aimed(step: Json, target: str) -> Json:
        own = {
            name: {target: value[target]} if target in value else {}
            for name, value in step.items()
            if name in ("cover", "near_cover") and isinstance(value, dict)
        }
        declared_for_another = ("defense", "disarm") if [target] != lead["targets"] else ()
        return (
            {name: value for name, value in step.items() if name not in declared_for_another}
            | own
            | {"targets": [target]}
        )

    steps = (step_for(fight, fight.find(name, "group"), lead) for name in members)
    return {"do": "together", "steps": [aimed(step, target) for step, target in zip(steps, cycle(targets))]}
