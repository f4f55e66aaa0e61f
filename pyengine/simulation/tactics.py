"""What a fighter does with their go."""

from pyengine.parsing.reading import Json
from pyengine.play.sides import foes
from pyengine.simulation.plain import plain_go
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

TACTICS = ("best", "plain")


def steps_of_go(fight: Fight, fighter: Fighter, tactics: str = "best") -> list[Json]:
    """The steps to take in order, each as `read_step` reads it. There are none if the fighter can do nothing."""
    standing = foes(fight, fighter)
    steps = plain_go(fight, fighter.name, standing[0].name) if standing else []
    eager = {"aggressive": "damage"} if tactics == "best" else {}
    return [step | eager if step["do"] == "attack" else step for step in steps]
