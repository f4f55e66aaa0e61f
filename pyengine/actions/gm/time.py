"""Letting time pass. Only the turns in which something happens are played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.actions.care import needs_care
from pyengine.actions.step import Step
from pyengine.actions.turns import close_turn, open_turn
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, whole
from pyengine.rules import lasting, refusals
from pyengine.rules.stress import TURNS_AN_HOUR
from pyengine.runtime import notes
from pyengine.runtime.events import Declared, Event
from pyengine.runtime.scene import Scene
from pyengine.state.fight import LAST_TURN, Fight

# A week.
LONGEST_WAIT = 201_600
# Something that hurts for ever and kills nobody would otherwise fill the log.
MOST_BUSY_TURNS = 200
MOST_EVENTS = 20_000


def next_event(fight: Fight) -> int | None:
    fuses = (each.goes_off for each in fight.live_grenades)
    turns = (*fuses, *(lasting.next_event(each, fight.turn) for each in fight.fighters))
    return min((max(fight.turn, turn) for turn in turns if turn is not None), default=None)


def totalled(events: Sequence[Event]) -> list[Event]:
    """With all that one fighter has bled, or mended, told once: when it last happened."""
    totals: Counter[tuple[type, str]] = Counter()
    for each in events:
        if isinstance(each, notes.Bleeds | notes.Mends):
            totals[type(each), each.who] += each.damage
    kept: list[Event] = []
    for each in reversed(events):
        if not isinstance(each, notes.Bleeds | notes.Mends):
            kept.append(each)
        elif damage := totals.pop((type(each), each.who), 0):
            kept.append(but(each, damage=damage))
    return kept[::-1]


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
            if scene.fight.turn == end or len(scene.events) > MOST_EVENTS:
                break
            close_turn(scene, told=False)
        scene.events = totalled(scene.events)
        passed = scene.fight.turn - start
        scene.emit(notes.TimePasses("", passed, cut_short=scene.fight.turn < end))
        if passed >= TURNS_AN_HOUR and any(map(needs_care, scene.fight.fighters)):
            scene.emit(notes.NoRecovery(""))
        open_turn(scene)
