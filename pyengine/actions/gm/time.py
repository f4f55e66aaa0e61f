"""Letting time pass. Only the turns in which something happens are played."""

from dataclasses import dataclass

from pyengine.actions.step import Step
from pyengine.actions.turns import close_turn, open_turn
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, whole
from pyengine.rules import lasting, refusals
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.fight import LAST_TURN, Fight

# A week.
LONGEST_WAIT = 201_600
# Something that hurts for ever and kills nobody would otherwise fill the log.
MOST_BUSY_TURNS = 200


def next_event(fight: Fight) -> int | None:
    fuses = (each.goes_off for each in fight.live_grenades)
    turns = (*fuses, *(lasting.next_event(each, fight.turn) for each in fight.fighters))
    return min((max(fight.turn, turn) for turn in turns if turn is not None), default=None)


@dataclass(frozen=True, kw_only=True)
class Wait(Step):
    has_options = True

    turns: int = key(whole(1, LONGEST_WAIT))

    def run(self, scene: Scene) -> None:
        start = scene.fight.turn
        end = start + self.turns
        if end > LAST_TURN:
            raise Forbidden(refusals.LastTurn(LAST_TURN))
        scene.emit(Declared(self.do))
        close_turn(scene, told=False)
        for _ in range(MOST_BUSY_TURNS):
            scene.fight = but(scene.fight, turn=min(end, next_event(scene.fight) or end))
            if scene.fight.turn == end:
                break
            close_turn(scene, told=False)
        scene.emit(notes.TimePasses("", scene.fight.turn - start, cut_short=scene.fight.turn < end))
        open_turn(scene)
