"""A recorded fight, cut into turns and goes, and each step of it in the log's words."""

from typing import NamedTuple

from pyengine.play.sides import finish
from pyengine.replies.replays import LogLine
from pyengine.rules import order
from pyengine.runtime import notes
from pyengine.runtime.events import Declared, Event
from pyengine.simulation.replays import Taken
from pyengine.state.fight import Fight
from pyengine.wording import workings
from pyengine.wording.reasons import reason
from pyengine.wording.report import report

START, AFTERWARDS = "Start", "Afterwards"
PASSING = ("next", "end-turn", "wait")


class Cut(NamedTuple):
    """The steps of one beat. One with none is a go in which nothing was done."""

    chapter: str
    heading: str
    by: str | None
    steps: list[Taken]
    before: Fight
    after: Fight


def news(taken: Taken) -> list[Event]:
    """The replay itself shows who is up, and which turn it is."""
    return [each for each in taken.events if not isinstance(each, notes.IsUp | notes.TurnEnds)]


def has_news(taken: Taken) -> bool:
    return any(not isinstance(each, Declared | notes.TimePasses) for each in news(taken))


def actor(taken: Taken) -> str | None:
    """Whose go a step belongs to. Whatever happens to someone as they come up opens their go."""
    before, after, do = taken.before, taken.after, taken.chosen.step.do
    if do in PASSING:
        return after.current if after.turn == before.turn and has_news(taken) else None
    by: str | None = taken.chosen.json.get("by")
    return by or (None if do == "initiative" or finish(before) else before.current)


def chapter_of(taken: Taken, *, first: bool) -> tuple[str, str]:
    """Its label, and the heading for what happens in it outside anyone's go."""
    if taken.chosen.step.do == "initiative":
        return START if first else f"Turn {taken.before.turn}", "Initiative"
    if finish(taken.before):
        return AFTERWARDS, "After the fight"
    return f"Turn {taken.before.turn}", f"End of turn {taken.before.turn}"


def cuts(steps: list[Taken]) -> list[Cut]:
    found: list[Cut] = []
    # Whose go the last cut is, until the turn is passed on.
    going: str | None = None
    for taken in steps:
        before, do, by = taken.before, taken.chosen.step.do, actor(taken)
        chapter, heading = chapter_of(taken, first=taken is steps[0])
        up = before[before.current] if do == "next" and before.current else None
        if up and up.name != going and not up.out and not order.has_used_go(up):
            found.append(Cut(chapter, up.name, up.name, [], before, before))
        if by and by == going and chapter == found[-1].chapter and do not in PASSING:
            found[-1] = found[-1]._replace(steps=[*found[-1].steps, taken], after=taken.after)
        elif do not in PASSING or has_news(taken):
            found.append(Cut(chapter, by or heading, by, [taken], before, taken.after))
        going = by
    return found


def plain_line(text: str, title: str = "") -> LogLine:
    return {"title": title, "why": "", "text": text, "rolls": [], "asides": [], "workings": []}


def log_line(taken: Taken) -> LogLine:
    entry = report(news(taken), taken.before.turn)
    parts, passing = entry["parts"], taken.chosen.step.do in PASSING
    asides = [aside for part in parts for aside in part["asides"]]
    text = "\n".join(part["line"] for part in parts if part["line"]) if passing or parts[1:] else entry["headline"]
    if entry["action"] == "initiative" and taken.after.current:
        text = f"{taken.after.current} is up first."
    return {
        # As in the log: a contest's headline tells only how it came out.
        "title": entry["title"] if not passing and any(part["verdict"] for part in parts) else "",
        "why": reason(taken.chosen),
        "text": text or " ".join(asides),
        "rolls": [roll for part in parts for roll in part["rolls"] if roll["roll"]],
        "asides": asides if text else [],
        "workings": [workings.as_text(working) for part in parts for working in part["workings"]],
    }
