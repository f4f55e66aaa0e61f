"""An action's result as the players may hear it. An event that is not listed here is not told.

A line is made of fixed words and the players' own figures. It holds no text of the GM's, and its names are kept apart
from its words, so that it can be withheld if one of them is hidden later.
"""

from collections.abc import Iterator, Sequence

from pyengine.play.secrets import health, is_player
from pyengine.replies.reports import Line
from pyengine.runtime import notes
from pyengine.runtime.events import Blow, Declared, Event, Undecided, Verdict
from pyengine.runtime.notes import Note
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.wording import summary
from pyengine.wording.actions import verdict_words
from pyengine.wording.notes import ROWS
from pyengine.wording.report import Section, only, own_blow, sections, verdicts_for

# The actions whose verdict is told. A test that the GM calls for is not, since it may be a secret one.
IN_THE_OPEN = (
    *("attack", "grapple", "hold", "break-free", "shoot", "catch-in-fire", "blast", "detonate", "power"),
    *("stabilize", "first-aid", "finish-off", "wake", "ambush", "provoke", "fall"),
)
# Told of a player, in the log's own words.
OWN_NOTES = (notes.Afflicted, notes.Bleeds, notes.Healed, notes.Stressed, notes.Freezes)
# These can change how a foe looks.
HARMS = (
    notes.Afflicted,
    notes.Bleeds,
    notes.Healed,
    notes.Mends,
    notes.SuffersOverTime,
    notes.SwarmThins,
    notes.Affected,
    notes.Freezes,
    notes.Recovers,
)


class Teller:
    def __init__(self, before: Fight, after: Fight) -> None:
        self.before, self.after = before, after

    def sees(self, *names: str) -> bool:
        return all(name in self.after.places and not self.after[name].status.hidden for name in names)

    def knows(self, name: str) -> bool:
        return self.sees(name) and is_player(self.after, self.after[name])

    def line(self, words: str, *names: str) -> Line:
        return {"words": words, "names": list(names), "players": list(filter(self.knows, names))}

    def is_open(self, section: Section) -> bool:
        """What someone hidden does is told only by the harm that it does, as a trap's would be."""
        declared, target, events = section
        # An ambush's words name only its targets.
        seen = self.sees(target) if declared.action == "ambush" else self.sees(declared.by or target, target)
        decided = bool(only(Verdict, events)) and not only(Undecided, events)
        # A sleight cannot be seen, so only a player's own is told.
        return seen and decided and (declared.action in IN_THE_OPEN or self.is_own_sleight(declared))

    def is_own_sleight(self, declared: Declared) -> bool:
        return declared.action == "sleight" and self.knows(declared.by)

    def verdict(self, section: Section) -> Iterator[Line]:
        declared, target, events = section
        verdict, blow = only(Verdict, events)[0], next(iter(own_blow(section)), None)
        verdicts = verdicts_for(declared, events)
        if self.knows(target) or not blow:
            _, words = verdict_words(verdicts, "{1}", "{0}", verdict, blow)
        else:
            _, words = verdict_words(verdicts, "{1}", "{0}", verdict, None)
            words = f"{words[:-1]}, to no effect." if words and verdict.won and not blow.damage else words
        if words:
            yield self.line(words, target, *([declared.by or target] if "{1}" in words else []))

    def tally(self, attacks: Sequence[Section]) -> Line:
        target, hits = attacks[0].target, sum(only(Verdict, each.events)[0].won for each in attacks)
        blows = [blow for each in attacks for blow in own_blow(each)] if self.knows(target) else []
        attackers = dict.fromkeys(each.declared.by for each in attacks)
        return self.line(summary.tally("{0}", len(attacks), hits, blows), target, *attackers)

    def befalls(self, event: Event) -> Iterator[Line]:
        if isinstance(event, Blow) and event.damage and self.knows(event.target):
            yield self.line(f"{{0}} takes {summary.total_harm([event])}.", event.target)
        elif isinstance(event, notes.Holds) and not self.sees(event.who) and self.knows(event.other):
            yield self.line("{0} is grabbed.", event.other)
        elif isinstance(event, OWN_NOTES) and self.knows(event.who):
            falls_anyway = getattr(event, "condition", None) is Condition.PRONE and self.after[event.who].out
            yield from [] if falls_anyway else [self.line(f"{{0}} {ROWS[type(event)].words(event)}.", event.who)]

    def looks(self, events: Sequence[Event]) -> Iterator[Line]:
        touched = [each.target for each in only(Blow, events)]
        touched += (each.who for each in only(Note, events) if isinstance(each, HARMS))
        for name in dict.fromkeys(touched):
            is_foe = self.sees(name) and not self.knows(name) and name in self.before.places
            if is_foe and (now := health(self.after[name])) != health(self.before[name]):
                yield self.line(f"{{0}} is {now}.", name)

    def lines(self, events: Sequence[Event]) -> Iterator[Line]:
        told = list(filter(self.is_open, sections(events)))
        for target in dict.fromkeys(each.target for each in told):
            theirs = [each for each in told if each.target == target]
            is_one_deed = len(theirs) == 1 or self.is_own_sleight(theirs[-1].declared)
            yield from self.verdict(theirs[-1]) if is_one_deed else [self.tally(theirs)]
        said = [blow for each in told for blow in own_blow(each)]
        for event in events:
            if not any(event is blow for blow in said):
                yield from self.befalls(event)
        yield from self.looks(events)


def for_the_table(events: Sequence[Event], before: Fight, after: Fight) -> list[Line] | None:
    """None leaves the last result on show. An attack by someone in sight ends it, even with nothing to tell."""
    teller, declared = Teller(before, after), only(Declared, events)[0]
    in_sight = declared.action in IN_THE_OPEN and declared.by and teller.sees(declared.by)
    return list(teller.lines(events)) or ([] if in_sight else None)
