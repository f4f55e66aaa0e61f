"""The `plain` tactics: stand up, and attack the first foe with the first weapon."""

from collections.abc import Callable, Iterator

from pyengine.actions.step import cannot_act
from pyengine.parsing.reading import Json
from pyengine.rules import arms, guns
from pyengine.runtime.scene import Scene
from pyengine.simulation.performing import ParsedStep, Performer
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter

# Takes a step, and says whether the rules allowed it.
Take = Callable[[ParsedStep], bool]


def weapons_in_order(fighter: Fighter) -> Iterator[Json]:
    wielded = len(fighter.status.wielding)
    for place, (name, weapon) in enumerate(arms.by_reference(fighter.ready_weapons).items()):
        if place < wielded or weapon.always_ready:
            yield {"do": "attack", "weapon": name}
    for name, (gun, _) in guns.slots(fighter).items():
        yield {"do": "blast" if gun.bursts else "shoot", "weapon": name}
    yield {"do": "attack", "weapon": "unarmed"}


class Plain:
    def __init__(self, performer: Performer) -> None:
        self.performer, self.run = performer, performer.memory.run

    def choices(self, scene: Scene, place: int, foe: int) -> tuple[ParsedStep | None, list[ParsedStep]]:
        """What comes before any attack, and the attacks to try in turn."""
        fight, choice = scene.fight, self.performer.choice
        fighter = fight.fighters[place]
        if cannot_act(fight, fighter, even_held=True):
            return None, []
        if fight.is_held(fighter):
            return choice({"do": "break-free", "by": fighter.name}), []
        first = choice({"do": "stand", "by": fighter.name}) if fighter.has(Condition.PRONE) else None
        return first, self.attacks(scene, place, foe)

    def attacks(self, scene: Scene, place: int, foe: int) -> list[ParsedStep]:
        fighter, target = scene.fight.fighters[place], scene.fight.fighters[foe]
        aim = {"by": fighter.name, "targets": [target.name]}
        return [self.performer.choice(keys | aim) for keys in weapons_in_order(fighter)]

    def go(self, place: int, foes: list[int], take: Take) -> None:
        """A weapon that the rules forbid, such as an empty gun, is passed over."""
        first, attacks = self.run((self.choices, place, foes[0]))
        if first:
            take(first)
        any(map(take, attacks))
