"""An `Outcome` is what one roll against one target comes to: a hit, a miss that breaks the weapon, an escape.

It is a value, settled as soon as the roll is known, and it is then applied in two stages. `roll_impact` rolls its
damage, and `land` does the rest. The odds rely on both stages reading nothing but the outcome and the fight: they count
the damage dice instead of rolling them, and land equal outcomes only once.
"""

from dataclasses import dataclass
from typing import NamedTuple, final

from pyengine.rules.damage import Damage, for_the_body, roll_parts, stages, worked
from pyengine.rules.harm import inflict
from pyengine.runtime.events import DicePart, Rolled, Scaled, Scaling, Stage, WithPayload
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter

# By the payload's rule.
PAYLOAD_TRAITS = {"canister": (), "minigrenades": ("area",), "swarms": ("swarms-only",)}


class Impact(NamedTuple):
    """An outcome's damage, once it is rolled."""

    stages: tuple[Stage, ...] = ()
    # Whether the weapon itself got past armor.
    through: bool = False
    # Whether its canister was fired.
    fired: bool = False


NO_IMPACT = Impact()


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """By itself, an outcome in which nothing happens."""

    by: str
    target: str
    # None for an outcome that deals no damage.
    damage: Damage | None = None
    # Whether a canister fires if the weapon gets through. None leaves it to the table.
    trigger: bool | None = False
    # Where one damage roll serves several targets, the first of them.
    shares: str | None = None
    # Whether it is no hit at all unless some damage is left to meet the armor, as at the fringe of a blast.
    fringe: bool = False

    def payloads(self, target: Fighter, *, fired: bool) -> list[DicePart]:
        """The dice that are added after armor."""
        return []

    def connect(self, scene: Scene, impact: Impact) -> None:
        """Whatever comes before the damage is dealt."""

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        """All that the outcome does besides, with whatever checks that calls for."""

    @final
    def land(self, scene: Scene, impact: Impact) -> None:
        self.connect(scene, impact)
        if damage := self.damage:
            inflict(scene, self.target, damage.source, impact.stages, damage.parts, damage.traits, armor=damage.armor)
        self.take_effect(scene, impact)


def payload_dealt(payload: DicePart, total: int, target: Fighter) -> int:
    """A payload passes armor, but the body that it is in may still make little of it."""
    damage = Damage(payload.label, (payload,), "none", frozenset(PAYLOAD_TRAITS[payload.rule]))
    return worked(Scaled(total, Scaling.FIXED), for_the_body(damage, target))[-1].total


def roll_damage(scene: Scene, outcome: Outcome) -> Rolled | Scaled:
    """Targets may share a damage roll, but the extra die for jumping on a grenade is rolled apart."""
    assert outcome.damage
    who, parts = outcome.by or outcome.target, outcome.damage.parts
    if not parts or parts[-1].rule != "jumping":
        return roll_parts(scene, Purpose.DAMAGE, who, parts, outcome.shares)
    rolled = roll_parts(scene, Purpose.DAMAGE, who, parts[:-1], outcome.shares)
    more = roll_parts(scene, Purpose.PAYLOAD, who, parts[-1:])
    if isinstance(rolled, Rolled) and isinstance(more, Rolled):
        rolled = rolled._replace(faces=rolled.faces + more.faces)
    return rolled._replace(total=rolled.total + more.total)


def roll_impact(scene: Scene, outcome: Outcome) -> Impact:
    if outcome.damage is None:
        return NO_IMPACT
    target = scene[outcome.target]
    done = stages(outcome.damage, roll_damage(scene, outcome), target)
    through = done[-1].total > 0
    fired = (
        through
        and outcome.trigger is not False
        and scene.decide(Purpose.TRIGGER, outcome.by, outcome.trigger, usually=True)
    )
    for payload in outcome.payloads(target, fired=fired):
        rolled = roll_parts(scene, Purpose.PAYLOAD, outcome.by, (payload,))
        dealt = payload_dealt(payload, rolled.total, target)
        done.append(WithPayload(done[-1].total + dealt, payload, rolled, dealt))
    return Impact(tuple(done), through, fired)
