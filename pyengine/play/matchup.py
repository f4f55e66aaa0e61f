"""A matchup: one fighter, with one weapon, against one target. Every attack that the app proposes is built from one.

A form, Again, a group, Best options, the Odds tab and the tactics each pick a means and some choices. None of them
fills in a circumstance: the step that comes back leaves those to `rules/situation.py`, unless the GM has said
otherwise. So the same attack has the same number, whichever button starts it.
"""

from dataclasses import dataclass
from functools import cached_property

from pyengine.actions import ACTIONS, part_of, read_step
from pyengine.actions.melee.swing import Melee
from pyengine.actions.ranged.blast import by_hand
from pyengine.actions.ranged.firing import Loosing
from pyengine.actions.roles import Role
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import Means
from pyengine.play.last_attacks import MELEE, last_with
from pyengine.play.trial import fault_in_option
from pyengine.rules.places import MELEE_METERS, apart
from pyengine.rules.plan import Plan
from pyengine.rules.situation import Approach, Situation, approach
from pyengine.rules.whereabouts import are_engaged
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

OF_A_BLAST = ("mark", "spared")
# What can be added to a plain attack, by id.
STRIKING: dict[str, Json] = {
    "plain": {},
    "aggressive-hit": {"aggressive": "hit"},
    "aggressive-damage": {"aggressive": "damage"},
    "charge": {"charging": True},
    "charge-hit": {"charging": True, "aggressive": "hit"},
    "charge-damage": {"charging": True, "aggressive": "damage"},
    "bypass-armor": {"called_shot": "bypass-armor"},
    "disarm": {"called_shot": "disarm"},
    "knockdown": {"called_shot": "knockdown"},
    "touch": {"touch_only": True},
    "saw": {"sawing": True},
    "plus-20": {"spend": {"attack": "plus-20"}},
}
# What can be added to a plain shot.
FIRING: dict[str, Json] = {
    "plain": {},
    "quick-aim": {"quick_aim": True},
    "burst-hit": {"mode": "bf", "concentrate": "hit"},
    "burst-damage": {"mode": "bf", "concentrate": "damage"},
    "auto-hit": {"mode": "fa", "concentrate": "hit"},
    "auto-damage": {"mode": "fa", "concentrate": "damage"},
    "bypass-armor": {"called_shot": "bypass-armor"},
}


@dataclass(frozen=True)
class Matchup:
    fight: Fight
    attacker: Fighter
    means: Means
    target: Fighter
    # The plain attack. It names the three above, and has only what the GM has said besides.
    step: Json
    # What it would take to strike a blow.
    approach: Approach

    @cached_property
    def situation(self) -> Situation:
        """Hands, engagement, distance and cover, as the attack will find them."""
        step = read_step(self.step)
        if isinstance(step, Melee):
            return step.situation(self.fight, self.target)
        assert isinstance(step, Loosing)
        gun = self.means.arm if isinstance(self.means.arm, Gun) else by_hand(self.attacker)
        return step.situation(self.fight, gun)

    @property
    def is_mapped(self) -> bool:
        return apart(self.attacker, self.target) is not None

    def choosing(self, choices: Json) -> Json:
        return merged(self.step, choices)

    def plan(self, choices: Json | None = None) -> Plan:
        """It raises if the rules forbid these choices."""
        return read_step(self.choosing(choices or {})).plans(self.fight)[0]

    def allows(self, choices: Json) -> bool:
        return fault_in_option(self.fight, self.choosing(choices)) is None

    def reaches(self, choices: Json) -> bool:
        """Whether the attacker can get to the target in this way. Nobody charges a foe who is at arm's length."""
        if self.means.is_ranged:
            return True
        if choices.get("charging"):
            return self.approach in (Approach.A_STEP, Approach.A_CHARGE)
        return self.approach in (Approach.AT_HAND, Approach.A_STEP)

    @property
    def closing_in(self) -> Json:
        """The choice that a blow cannot do without, from where the attacker stands."""
        return STRIKING["charge"] if self.approach is Approach.A_CHARGE and not self.means.is_ranged else {}

    @cached_property
    def options(self) -> dict[str, Json]:
        """The step of each tactic or way of firing that the rules allow, by its id."""
        named = {"attack": STRIKING, "grapple": STRIKING, "shoot": FIRING}.get(self.step["do"], {"plain": {}})
        return {name: self.choosing(choices) for name, choices in named.items() if self.allows(choices)}

    def taking_over(self, choices: Json) -> Json:
        """The step with as many of another attack's choices as are open to this one."""
        if self.allows(choices):
            return self.choosing(choices)
        taken: Json = {}
        # Twice, since one choice may need another that comes later.
        for name in [*choices] * 2:
            if self.allows(taken | {name: choices[name]}):
                taken[name] = choices[name]
        return self.choosing(taken)


def matchup(fight: Fight, attacker: Fighter, means: Means, target: Fighter, said: Json | None = None) -> Matchup:
    """`said` is a step in which the GM has said things outright. Those that bear on this attack hold for it too."""
    word = carried_over(said, attacker, means, target) if said else {}
    if not said or (said["by"], said.get("weapon", "unarmed")) != (attacker.name, means.keys.get("weapon")):
        word = last_with(fight, attacker, means.keys, Role.GRIP) | word
    known = schema(ACTIONS[means.keys["do"]])
    step = means.keys | {"by": attacker.name, "targets": [target.name]}
    step |= {name: value for name, value in word.items() if name in known}
    if not means.is_ranged and apart(attacker, target) is None:
        # A blow has a distance only on a map.
        step.pop("meters", None)
    return Matchup(fight, attacker, means, target, step, approach(fight, attacker, target, word.get("meters")))


def carried_over(said: Json, attacker: Fighter, means: Means, target: Fighter) -> Json:
    alike = (said["do"] not in MELEE) == means.is_ranged
    word = part_of(said, Role.SITUATION | Role.GRIP if alike else Role.SITUATION)
    if isinstance(means.arm, Weapon) and means.arm.part_of_body:
        word |= {"oversized": None, "undersized": None}
    if target.name in said["targets"]:
        word |= of_the_target(said, attacker, target, alike=alike)
    if said["by"] != attacker.name and (are_engaged(attacker, target) or apart(attacker, target) in (0, MELEE_METERS)):
        # How far off the target is from the lead, and behind what, says nothing of a mate who is trading blows.
        word |= {"meters": None, "cover": None, "take_cover": None}
    return {name: value for name, value in word.items() if value not in (None, {})}


def of_the_target(said: Json, attacker: Fighter, target: Fighter, *, alike: bool) -> Json:
    """`alike` is whether both attacks are blows, or both are made from afar."""

    def theirs(value: object) -> object:
        """The target's part of a value that may be given target by target."""
        if isinstance(value, dict):
            return value.get(target.name)
        return value[min(said["targets"].index(target.name), len(value) - 1)] if isinstance(value, list) else value

    word = {name: theirs(value) for name, value in part_of(said, Role.TARGET).items() if name not in OF_A_BLAST}
    if not alike:
        # Only to put up no defense at all means the same against a blow and against a shot.
        word |= {"defense": "none" if word.get("defense") == "none" else None, "defense_specialized": None}
    word["modifiers"] = {purpose: theirs(each) for purpose, each in said.get("modifiers", {}).items()}
    # The target's point is for one attack, and not for each of a group's.
    if said["by"] == attacker.name and (point := theirs(said.get("spend", {}).get("defense"))):
        word["spend"] = {"defense": point}
    return word


def merged(step: Json, more: Json) -> Json:
    """The step with more options. The attacker's pool point joins the defender's."""
    return step | more | ({"spend": step.get("spend", {}) | more["spend"]} if "spend" in more else {})


def at_its_mark(fight: Fight, step: Json) -> Json:
    """A blast is weighed against one target, but on a map it is made at them, and catches all whom it reaches."""
    if step["do"] != "blast" or "from_blast" in step or len(targets := step.get("targets", ())) != 1:
        return step
    unaimed = {name: value for name, value in step.items() if name != "targets"}
    return {"mark": targets[0]} | unaimed if fight[targets[0]].status.at else step
