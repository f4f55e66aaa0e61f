"""Letting time pass. Only the turns in which something happens are played."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from pyengine.actions.care import needs_care
from pyengine.actions.pools import without_boosts
from pyengine.actions.step import Step
from pyengine.actions.turns import close_turn, open_turn
from pyengine.book.effects import TURNS_A_DAY, TURNS_A_MINUTE, TURNS_AN_HOUR
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, whole
from pyengine.rules import breathing, recovery, refusals, sustaining, ticking
from pyengine.rules.harm import aged
from pyengine.runtime import notes
from pyengine.runtime.events import Blow, Declared, Event
from pyengine.runtime.scene import Scene
from pyengine.state.fight import LAST_TURN, Fight
from pyengine.state.fighter import Fighter

LONGEST_WAIT = 7 * TURNS_A_DAY
# Something that hurts for ever and kills nobody would otherwise fill the log.
MOST_BUSY_TURNS = 200
MOST_EVENTS = 20_000


def next_event(fight: Fight) -> int | None:
    fuses = (each.goes_off for each in fight.live_grenades)
    turns = (
        *fuses,
        *(each.until for each in fight.clouds),
        *(ticking.next_event(each, fight.turn) for each in fight.fighters),
        *(breathing.next_event(fight, each) for each in fight.fighters),
    )
    return min((max(fight.turn, turn) for turn in turns if turn is not None), default=None)


def recurring(event: Event) -> Hashable | None:
    """What the event has in common with its repeats in other turns, if it is of a kind that has any."""
    if isinstance(event, Blow):
        return event.target, event.source
    if isinstance(event, notes.Bleeds | notes.Freezes | notes.Mends | notes.LosesArmor):
        return event.who, type(event).__name__
    return None


def in_all(repeats: Sequence[Event]) -> Event:
    last, damage = repeats[-1], sum(getattr(each, "damage", 0) for each in repeats)
    if isinstance(last, Blow):
        wounds = sum(each.wounds for each in repeats if isinstance(each, Blow))
        return notes.SuffersOverTime(last.target, last.source, len(repeats), damage, wounds)
    return but(last, damage=damage) if isinstance(last, notes.Bleeds | notes.Freezes | notes.Mends) else last


def totalled(events: Sequence[Event]) -> list[Event]:
    """The events, with whatever happened to a fighter turn after turn added up and told once."""
    places: dict[Hashable, list[int]] = {}
    for place, each in enumerate(events):
        places.setdefault(recurring(each) or place, []).append(place)
    told = {at[-1]: in_all([events[place] for place in at]) if at[1:] else events[at[0]] for at in places.values()}
    return [told[place] for place in sorted(told)]


def grow_older(scene: Scene, was: Fighter, turns: int) -> None:
    now = scene[was.name]
    if now.status.wounds <= was.status.wounds:
        now = aged(now, turns)
    if turns >= TURNS_A_DAY and (rested := without_boosts(now)).status != now.status:
        scene.emit(notes.BoostsEnd, was.name)
        now = rested
    if turns >= TURNS_A_DAY:
        now = recovery.treated(now)
    scene.update(now)


def pass_time(scene: Scene, turns: int) -> int:
    """Returns how many turns have passed, which is fewer if something happened in too many of them."""
    start, before = scene.fight.turn, scene.frozen().fighters
    end = start + turns
    if end > LAST_TURN:
        raise Forbidden(refusals.LastTurn(LAST_TURN))
    for _ in range(MOST_BUSY_TURNS):
        close_turn(scene, told=False)
        sustaining.review(scene)
        busy = min(end, next_event(scene.fight) or end)
        for name in scene.fight.places:
            ticking.count_down(scene, name, busy - scene.fight.turn)
        scene.fight = but(scene.fight, turn=busy)
        if busy == end or len(scene.events) > MOST_EVENTS:
            break
    for name in scene.fight.places if turns >= TURNS_A_MINUTE else ():
        ticking.round_off(scene, name)
    scene.events = totalled(scene.events)
    for each in before:
        grow_older(scene, each, scene.fight.turn - start)
    return scene.fight.turn - start


@dataclass(frozen=True, kw_only=True)
class Wait(Step):
    has_options = True

    turns: int = key(whole(1, LONGEST_WAIT))

    def run(self, scene: Scene) -> None:
        scene.emit(Declared, self.do)
        passed = pass_time(scene, self.turns)
        scene.emit(notes.TimePasses, "", passed, cut_short=passed < self.turns)
        if passed >= TURNS_AN_HOUR and any(map(needs_care, scene.fight.combatants)):
            scene.emit(notes.NoRecovery, "")
        open_turn(scene)
