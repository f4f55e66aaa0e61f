"""Looking one step ahead, without any dice."""

from pyengine.actions import perform, read_step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.runtime.notes import IsUp
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, Question, Table
from pyengine.state.fight import Fight


def rehearsed(fight: Fight, step: Json) -> Scene | None:
    """The step as far as its first roll. None if the rules forbid it."""
    scene = Scene(fight, Table(UNUSED_DICE, asks=lambda _: True))
    try:
        perform(scene, read_step(step))
    except Question:
        pass
    except InputError:
        return None
    return scene


def next_up(fight: Fight) -> tuple[int, str | None]:
    """The turn and the fighter that Next leads to. Nobody, if a roll at the end of the turn comes first."""
    scene = rehearsed(fight, {"do": "next"})
    if scene and any(isinstance(event, IsUp) for event in scene.events):
        return scene.fight.turn, scene.fight.current
    return fight.turn + 1, None
