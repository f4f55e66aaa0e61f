"""Ways to call the importers. The samples are invented, in the shapes of the real formats."""

from pathlib import Path

from pyengine.importers import read_import
from pyengine.rules.damage import melee_damage
from pyengine.state.fighter import fighter

SAMPLES = {
    path.name: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("samples").iterdir())
}


def fighters(text):
    return [found.fighter for found in read_import(text).found]


def only(text):
    (found,) = read_import(text).found
    return found


def picked(data, *keys):
    return tuple(data.get(key) for key in keys)


def blows(data):
    """The dice that each melee attack rolls in a fight, with all that ware and size add."""
    made = fighter(data)
    damages = {each.name: melee_damage(made, each) for each in made.ready_weapons + made.stowed_weapons}
    return {name: damage and str(damage.formula) for name, damage in damages.items()}
