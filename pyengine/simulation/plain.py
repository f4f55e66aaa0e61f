"""The `plain` tactics: stand up, and attack the first foe with the first weapon."""

from collections.abc import Iterator

from pyengine.actions import read_step
from pyengine.actions.step import cannot_act
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.rules import arms, guns
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def allowed(fight: Fight, step: Json) -> bool:
    try:
        read_step(step).plans(fight)
    except InputError:
        return False
    return True


def weapons_in_order(fighter: Fighter) -> Iterator[Json]:
    wielded = len(fighter.status.wielding)
    for place, (name, weapon) in enumerate(arms.by_reference(fighter.ready_weapons).items()):
        if place < wielded or (weapon.always_ready and weapon.id != "unarmed"):
            yield {"do": "attack", "weapon": name}
    for name, (gun, _) in guns.slots(fighter).items():
        yield {"do": "blast" if gun.bursts else "shoot", "weapon": name}
    yield {"do": "attack", "weapon": "unarmed"}


def plain_go(fight: Fight, who: str, foe: str) -> list[Json]:
    """A weapon that the rules forbid, such as an empty gun, is passed over."""
    fighter = fight[who]
    if cannot_act(fight, fighter, even_held=True):
        return []
    if fight.is_held(fighter):
        escape = {"do": "break-free", "by": who}
        return [escape] if allowed(fight, escape) else []
    steps: list[Json] = [{"do": "stand", "by": who}] if fighter.has(Condition.PRONE) else []
    attacks = (keys | {"by": who, "targets": [foe]} for keys in weapons_in_order(fighter))
    attack = next((each for each in attacks if allowed(fight, each)), None)
    return [*steps, attack] if attack else steps
