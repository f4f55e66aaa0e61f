"""Watch a fight: one of the tally's fights, played again and laid out a go at a time."""

from collections.abc import Iterator
from itertools import groupby

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, one_of, whole, within
from pyengine.play.sides import finish
from pyengine.replies.maps import Point
from pyengine.replies.replays import Beat, Chapter, LogLine, Player, Replay, Standing
from pyengine.runtime.events import Against
from pyengine.simulation.replays import Recording, most_usual, replayed
from pyengine.simulation.tallies import sides_of, usual_turns
from pyengine.state.between import stem
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.fight import tags
from pyengine.views.line_up.batch import SEED, tally_of
from pyengine.views.line_up.beats import START, Cut, cuts, log_line, plain_line
from pyengine.views.line_up.showings import sought
from pyengine.views.line_up.wins import refusal, with_sides
from pyengine.views.map import areas, badges, landing, token
from pyengine.wording import phrases
from pyengine.wording.actions import group_name
from pyengine.wording.report import only

# A reply holds whole turns, until it has this many beats.
BEATS_IN_A_STRETCH = 80
END = "End"


class Telling:
    """A recording, and what it takes to show any beat of it."""

    def __init__(self, recording: Recording) -> None:
        self.start, _, self.end = recording
        self.badges = dict(zip(self.start.places, badges(self.start.fighters), strict=True))
        self.gone = {name: "gave up" if name in self.end.fight.by_name else "fled" for name in self.end.left}

    def player(self, fighter: Fighter) -> Player:
        name, color = fighter.name, self.start.sides.get(fighter.sheet.side or "")
        return {"name": name, "badge": self.badges[name], "color": color, "durability": fighter.stats.durability}

    def standing(self, fight: Fight, name: str) -> Standing:
        here = fight.by_name.get(name)
        fighter, shown = here or self.end.left[name], None
        if here and here.status.at:
            # Nobody can be dragged here, and each beat says who is up.
            shown = token(fight, here, self.badges[name]) | {"current": False, "base": 0, "full": 0, "drops": []}
        fate = "dead" if fighter.has(Condition.DEAD) else "down" if fighter.out else "gave up" if fighter.beaten else ""
        damage, wounds = fighter.status.damage, fighter.status.wounds
        return {
            "name": name,
            "damage": damage,
            "wounds": wounds,
            "fate": fate if here else self.gone[name],
            "token": shown,
        }

    def everyone(self, fight: Fight) -> list[Standing]:
        return [self.standing(fight, name) for name in self.start.places]

    def opening(self) -> list[LogLine]:
        sides: dict[str | None, list[str]] = {}
        for each in self.start.fighters:
            sides.setdefault(each.sheet.side, []).append(each.name)
        return [plain_line(phrases.full_stop(names_of(names)), side or "") for side, names in sides.items()]

    def verdict(self) -> str:
        end, turns = self.end, phrases.counted(self.end.turns, "turn")
        if end.winner is not None:
            return f"{self.start.fighters[end.winner].sheet.side} wins in {turns}."
        if finish(end.fight):
            return f"Nobody wins: after {turns}, nobody is left standing."
        if end.fight.turn - self.start.turn < end.turns:
            return "Nobody wins: it is a stalemate, and every later turn would be like the last."
        return f"Nobody has won after {turns}."

    def closing(self) -> list[LogLine]:
        """The verdict comes last."""
        end, fates = self.end, dict[str, list[str]]()
        for name in self.start.places:
            dying = name in end.dead and not end.fight[name].has(Condition.DEAD)
            fate = "bleeds to death" if dying else "dead" if name in end.dead else "down" if name in end.down else ""
            fates.setdefault(self.gone.get(name, fate), []).append(name)
        return [
            *(
                plain_line(phrases.full_stop(names_of(fates[fate])), phrases.sentence_case(fate))
                for fate in ("dead", "bleeds to death", "down", "gave up", "fled")
                if fate in fates
            ),
            plain_line(self.verdict()),
        ]

    def lines(self, cut: Cut) -> list[LogLine]:
        if cut.steps:
            return list(map(log_line, cut.steps))
        return (
            [plain_line(f"{cut.by} does nothing.")]
            if cut.by
            else self.closing()
            if cut.chapter == END
            else self.opening()
        )

    def beat(self, cut: Cut, changed: list[Standing]) -> Beat:
        events = [event for each in cut.steps for event in each.events]
        targets = dict.fromkeys(each.target for each in only(Against, events) if each.target not in ("", cut.by))
        beat: Beat = {
            "heading": cut.heading,
            "by": cut.by,
            "targets": list(targets),
            "tags": [each for each in tags(cut.before, cut.before[cut.by]) if each["tone"] != "plain"]
            if cut.by
            else [],
            "lines": self.lines(cut),
            "changed": changed,
            "areas": list(areas(cut.after)),
        }
        landed = landing(cut.after, events)
        return beat | {"landing": landed} if landed else beat

    def chapter(self, own: list[Cut]) -> Chapter:
        first = last = self.everyone(own[0].before)
        beats = []
        for cut in own:
            now = self.everyone(cut.after)
            beats.append(self.beat(cut, [each for each, was in zip(now, last, strict=True) if each != was]))
            last = now
        return {"label": own[0].chapter, "length": len(own), "standing": first, "beats": beats}


def names_of(names: list[str]) -> str:
    """Numbered copies are named once: Ada; Ganger 1, 2 and 3."""
    alike = [[name for name in names if stem(name) == kind] for kind in dict.fromkeys(map(stem, names))]
    return phrases.listed(names) if len(alike) == len(names) else "; ".join(map(group_name, alike))


def frame_of(every: list[Cut]) -> list[Point]:
    places = {each.status.at for cut in every for each in cut.after.fighters if each.status.at}
    places.update(area["at"] for cut in every for area in areas(cut.after))
    if not places:
        return []
    xs, ys = zip(*places, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def stretches(lengths: list[int]) -> Iterator[range]:
    """The chapters that are sent together."""
    first = 0
    for last in range(1, len(lengths) + 1):
        if last == len(lengths) or sum(lengths[first:last]) >= BEATS_IN_A_STRETCH:
            yield range(first, last)
            first = last


def replay_view(fight: Fight, request: Json) -> Replay:
    fight = with_sides(fight)
    if reason := refusal(fight):
        raise InputError(reason)
    tally = within("tally", lambda given: tally_of(fight, given), request.get("tally"))
    offered, sides = sought(fight, tally), sides_of(fight)
    which = within("which", one_of(offered), request.get("which"))
    asked = offered[which]
    # A typical fight is as long as the answer says that they usually are.
    turns = usual_turns(tally) if which == "typical" and tally["fights"] else None
    number = most_usual(tally, [sides.index(side) if side else None for side in asked.winners], turns)
    if number is None:
        raise InputError(f"{asked.title} was not seen in {phrases.counted(tally['fights'], 'fight')}.")
    start, steps, end = recording = replayed(fight, SEED, number)
    every = [
        Cut(START, "Who fights", None, [], start, start),
        *cuts(steps),
        Cut(END, "How it ended", None, [], end.fight, end.fight),
    ]
    chapters = [list(own) for _, own in groupby(every, lambda cut: cut.chapter)]
    wanted = within("chapter", whole(0, len(chapters) - 1), request.get("chapter", 0))
    sent, telling = next(each for each in stretches(list(map(len, chapters))) if wanted in each), Telling(recording)
    return {
        "title": asked.title,
        "subtitle": f"Fight {number + 1:,} of {tally['fights']:,}",
        "players": [telling.player(each) for side in start.sides for each in start.fighters if each.sheet.side == side],
        "frame": frame_of(every),
        "chapters": [
            telling.chapter(own)
            if place in sent
            else {"label": own[0].chapter, "length": len(own), "standing": [], "beats": []}
            for place, own in enumerate(chapters)
        ],
    }
