"""An action's events as a report: a line to read aloud for each target, and the arithmetic behind it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pyengine.parsing.reading import Json
from pyengine.runtime.events import Against, Blow, Declared, Event, Note, Offer, Tested, Verdict
from pyengine.wording import phrases, sentences, workings

T = TypeVar("T")
OPPOSED = ("attack", "defense")
# Notes that only move the order along. A report of nothing else needs no sheet.
ROUTINE = ("is-up", "turn-ends", "extra-action", "initiative", "changed", "releases", "coated", "healed", "regains")
# Actions whose sentences say all that their titles would.
SELF_EXPLAINED = ("next", "end-turn", "release", "buy", "heal", "coat")


def only(kind: type[T], events: Iterable[Event]) -> list[T]:
    return [event for event in events if isinstance(event, kind)]


def by_target(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """Split the events at each target. Whatever comes before the first belongs to it."""
    sections: list[tuple[str, list[Event]]] = [("", [])]
    for event in events:
        if not isinstance(event, Against):
            sections[-1][1].append(event)
        elif sections[-1][0]:
            sections.append((event.target, []))
        else:
            sections[-1] = (event.target, sections[-1][1])
    return sections


def test_working(tested: Tested, action: str) -> Json:
    test, roll = tested.test, tested.roll
    outcome = f"rolled {roll.value:02}: {phrases.grade(roll)}" if roll else "not rolled"
    return {
        "heading": sentences.roll_name(test.who, test.purpose, action),
        "rows": workings.test_rows(test),
        "result": f"Needs {phrases.number(test.needed)}, {outcome}",
        "key": str(tested.key) if roll else None,
    }


def blow_working(blow: Blow) -> Json:
    result = sentences.harm_done(blow) if blow.damage else "No damage"
    return {"heading": f"Damage to {blow.target}", "rows": workings.blow_rows(blow), "result": result, "key": None}


def roll_summary(tested: Tested, action: str) -> Json:
    test, roll = tested.test, tested.roll
    return {
        "who": test.who,
        "name": sentences.roll_name(test.who, test.purpose, action),
        "opposed": test.purpose in OPPOSED,
        "skill": test.skill,
        "needed": phrases.number(test.needed),
        "roll": f"{roll.value:02}" if roll else None,
        "success": bool(roll and roll.success),
        "grade": phrases.grade(roll) if roll else "not rolled",
    }


def spoken(events: Sequence[Note | Blow]) -> list[str]:
    """Sentences in a row about one fighter become one: Bo falls prone and is stunned."""
    said: list[tuple[str, list[str]]] = []
    knocked_out = {note.who for note in only(Note, events) if note.kind == "unconscious"}
    for event in events:
        if isinstance(event, Note) and event.kind == "prone" and event.who in knocked_out:
            continue
        who = event.who if isinstance(event, Note) else event.target
        sentence = sentences.note_sentence(event) if isinstance(event, Note) else sentences.blow_sentence(event)
        subject = f"{who} " if who and sentence.startswith(f"{who} ") and isinstance(event, Note) else ""
        clause = sentence.removeprefix(subject).removesuffix(".")
        if subject and said and said[-1][0] == subject:
            said[-1][1].append(clause)
        else:
            said.append((subject, [clause]))
    return [f"{subject}{phrases.listed(clauses)}." for subject, clauses in said]


def grade(verdict: Verdict, tests: Sequence[Tested]) -> str:
    if verdict.won:
        return (
            "critical" if verdict.critical else phrases.spelled(verdict.superiors, "superior") * bool(verdict.superiors)
        )
    successes = [each for each in tests if each.test.purpose in OPPOSED and each.roll and each.roll.success]
    return "though both succeed" if len(successes) == len(OPPOSED) else ""


def part(declared: Declared, target: str, events: list[Event]) -> Json:
    verdict = next(iter(only(Verdict, events)), None)
    blow = next(iter(only(Blow, events)), None) if verdict else None
    hold = next((note for note in only(Note, events) if note.kind == "holds" and declared.action == "grapple"), None)
    kind = "held" if hold else "touch" if "touch" in declared.options else declared.action
    label, opening = sentences.verdict_words(kind, declared.by, target, verdict, blow) if verdict else ("", "")
    # The opening sentence has told of the blow and the hold.
    told = (each for each in events if isinstance(each, Blow | Note) and each is not blow and each is not hold)
    news = [opening] * bool(opening) + spoken(
        [each for each in told if isinstance(each, Blow) or each.kind in sentences.NEWS]
    )
    worked = [
        test_working(each, declared.action) if isinstance(each, Tested) else blow_working(each)
        for each in events
        if isinstance(each, Tested | Blow)
    ]
    return {
        "target": target,
        "verdict": label,
        "won": bool(verdict and verdict.won),
        "grade": grade(verdict, only(Tested, events)) if verdict else "",
        "rolls": [roll_summary(tested, declared.action) for tested in only(Tested, events)],
        "line": " ".join(news),
        "asides": [sentences.note_sentence(note) for note in only(Note, events) if note.kind in sentences.ASIDES],
        "workings": worked,
    }


def report(events: Sequence[Event], turn: int) -> Json:
    """The report of an action, or of as much of it as has happened."""
    declared = only(Declared, events)[0]
    parts = [part(declared, target, section) for target, section in by_target(events)]
    heading, detail = sentences.title(declared)
    title = f"{heading} ({detail})" if detail else heading
    spoken_lines = [each["line"] for each in parts if each["line"]]
    notes = [note for note in only(Note, events) if note.kind not in ROUTINE and not note.kind.startswith("buys-")]
    return {
        "turn": turn,
        "action": declared.action,
        "by": declared.by,
        "title": title,
        "heading": heading,
        "detail": detail,
        "headline": " ".join(
            [f"{title}."] * (not only(Verdict, events) and declared.action not in SELF_EXPLAINED) + spoken_lines
        )
        or f"{title}.",
        "eventful": bool(notes or only(Verdict, events) or only(Blow, events)),
        "parts": parts,
    }


def lines(entry: Json) -> list[str]:
    """A report as plain text."""
    text = [f"{entry['title']}."]
    for each in entry["parts"]:
        text += (f"  {workings.as_text(working)}" for working in each["workings"])
        text += (f"  {sentence}" for sentence in (*each["asides"], each["line"]) if sentence)
    return text


def offers(events: Sequence[Event]) -> list[Json]:
    """What can still change the rolls so far: pool spends, and the GM's word. Each is an answer to replay with."""
    return [
        {
            "key": str(offer.key),
            "answer": {"reveal": True} if offer.spend == "reveal" else {"spend": offer.spend},
            "label": sentences.offer_label(offer),
            "cost": f"{offer.who}, " + ("free to look" if offer.spend == "reveal" else f"1 {offer.pool.title()}"),
        }
        for offer in only(Offer, events)
    ]


def overrulings(events: Sequence[Event]) -> list[Json]:
    verdicts = [(verdict, verdict.key) for verdict in only(Verdict, events) if verdict.key]
    words = ("a success", "a failure") if only(Declared, events)[0].action == "break-free" else ("a hit", "a miss")
    return [
        {
            "key": str(key),
            "answer": {"overrule": "miss" if verdict.won else "hit"},
            "label": f"Call it {words[verdict.won]}" + (f" on {key.about}" if len(verdicts) > 1 else ""),
        }
        for verdict, key in verdicts
    ]
