"""The `plain` tactics: stand up, and attack the first foe with the first weapon, or else run at them."""

from bisect import bisect
from collections.abc import Hashable, Iterator

from pyengine.actions.melee.swing import Melee
from pyengine.actions.step import cannot_act
from pyengine.book.guns import MODES
from pyengine.book.weapons import UNARMED
from pyengine.play.arsenal import Means, ranged_means
from pyengine.play.matchup import at_its_mark, matchup
from pyengine.rules import arms
from pyengine.rules.moving import left
from pyengine.rules.situation import Approach, approach
from pyengine.simulation.playout import ParsedStep, Playout, parse_step, simple_step
from pyengine.simulation.reasons import Why
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

LOADS = sorted({0, *(mode.rounds for mode in MODES.values())})


def weapons_in_order(fighter: Fighter) -> Iterator[Means]:
    """This order is the definition of `plain`, and no judgment of the weapons."""
    wielded = len(fighter.status.wielding)
    for place, (name, weapon) in enumerate(arms.by_reference(fighter.ready_weapons).items()):
        if place < wielded or weapon.always_ready:
            yield Means(weapon, {"do": "attack", "weapon": name})
    yield from (each for each in ranged_means(fighter) if "weapon" in each.keys)
    yield Means(UNARMED, {"do": "attack", "weapon": "unarmed"})


class Plain:
    is_careful = False

    def __init__(self, start: Fight) -> None:
        self.known: dict[Hashable, list[ParsedStep]] = {}

    def attacks(self, fight: Fight, fighter: Fighter, foe: Fighter) -> list[ParsedStep]:
        """The attacks to try in turn."""
        steps = (matchup(fight, fighter, means, foe).step for means in weapons_in_order(fighter))
        return [parse_step(at_its_mark(fight, step)) for step in steps]

    def go(self, scene: Playout, name: str, foes: list[str]) -> None:
        """A weapon that the rules forbid, such as an empty gun, is passed over."""
        fight, fighter = scene.fight, scene[name]
        if cannot_act(fight, fighter, even_held=True):
            return
        if fight.is_held(fighter):
            scene.take(simple_step("break-free", by=name))
            return
        if fighter.status.conditions and fighter.has(Condition.PRONE):
            scene.take(simple_step("stand", by=name))
        key = fighter.kit, foes[0], guns_of(fighter)
        if key not in self.known:
            self.known[key] = self.attacks(fight, fighter, fight[foes[0]])
        steps, fighter, foe = self.known[key], scene[name], scene[foes[0]]
        if fighter.status.at and foe.status.at and approach(scene.fight, fighter, foe) is Approach.TOO_FAR:
            run = (
                [simple_step("move", Why.OUT_OF_REACH, by=name, toward=foe.name)]
                if left(scene.fight, fighter).full
                else []
            )
            steps = [step for each in steps for step in (run if isinstance(each.step, Melee) else [each])]
        any(map(scene.take, steps))


def guns_of(fighter: Fighter) -> Hashable:
    """A key for a fighter's guns, and for the most rounds that each could fire at once."""
    listed = fighter.status.ranged
    return listed and tuple(
        [(gun.full, LOADS[-1] if gun.left is None else LOADS[bisect(LOADS, gun.left) - 1]) for gun in listed]
    )
