"""An action's events as a report: a line to read aloud for each target, and the arithmetic behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, takewhile
from math import ceil
from typing import NamedTuple, TypeVar

from pyengine.replies.reports import Entry, Part, RollSummary, Working
from pyengine.runtime import notes
from pyengine.runtime.events import (
    Against,
    Blow,
    Declared,
    Event,
    HoldsBack,
    PastArmor,
    Placed,
    Tested,
    Undecided,
    Verdict,
)
from pyengine.runtime.notes import Note
from pyengine.runtime.purposes import OPPOSED
from pyengine.state.conditions import OUT, Condition
from pyengine.wording import actions, phrases, roll_call, rolls, summary, workings
from pyengine.wording.actions import (
    NO_ROLL,
    ON_ONESELF,
    TAKES_HOLD,
    TOUCH,
    VERDICTS_BY_NOTE,
    WITH_A_LINE_EACH,
    Verdicts,
    verdict_words,
    words_for,
)
from pyengine.wording.notes import PLURALS, ROWS, Told
from pyengine.wording.undecided import undecided_words, what_beats

T = TypeVar("T")
# Notes that come before an attack's own sentence, such as where a blast lands.
PRELUDE = (notes.Scatters, notes.GoesOff, notes.Buys)
# A line with more sentences than this is shown as a list, and a blast with more victims is summed up.
MOST_IN_A_BREATH = 2


def only(kind: type[T], events: Iterable[Event]) -> list[T]:
    return [event for event in events if isinstance(event, kind)]


class Section(NamedTuple):
    """What one action did to one target."""

    declared: Declared
    target: str
    events: list[Event]


def sections(events: Sequence[Event]) -> list[Section]:
    """Split the events at each action and each target. Events before an action's first target go with that target."""
    found = [Section(only(Declared, events)[0], "", [])]
    for event in events:
        if not isinstance(event, Against | Declared):
            found[-1].events.append(event)
            continue
        if found[-1].target or (isinstance(event, Declared) and only(HoldsBack, found[-1].events)):
            found.append(Section(found[-1].declared, "", []))
        last = found[-1]
        found[-1] = last._replace(declared=event) if isinstance(event, Declared) else last._replace(target=event.target)
    return found


def test_working(tested: Tested, action: str) -> Working:
    test, roll = tested.test, tested.roll
    outcome = f"rolled {roll.value:02}: {phrases.grade(roll)}" if roll else "not rolled"
    return {
        "heading": rolls.roll_name(test.who, test.purpose, action),
        "rows": workings.test_rows(test),
        "result": f"Needs {workings.needed(test)}, {outcome}",
        "key": str(tested.key) if roll else None,
    }


def blow_working(blow: Blow) -> Working:
    result = workings.harm_done(blow) if blow.damage else "No damage"
    return {"heading": f"Damage to {blow.target}", "rows": workings.blow_rows(blow), "result": result, "key": None}


def roll_summary(tested: Tested, action: str) -> RollSummary:
    test, roll = tested.test, tested.roll
    return {
        "who": test.who,
        "name": rolls.roll_name(test.who, test.purpose, action),
        "opposed": test.purpose in OPPOSED,
        "skill": test.skill,
        "needed": workings.needed(test),
        "roll": f"{roll.value:02}" if roll else None,
        "success": bool(roll and roll.success),
        "grade": phrases.grade(roll) if roll else "not rolled" if test.known else "not told",
        "notable": bool(roll and (roll.critical or roll.superiors)),
    }


def standing_roll(stands: notes.RollStands) -> tuple[RollSummary, Working]:
    """A roll from an earlier action, whose target number is in that action's entry."""
    name, value, grade = f"{stands.who}’s standing roll", f"{stands.roll.value:02}", phrases.grade(stands.roll)
    shown: RollSummary = {
        "who": stands.who,
        "name": name,
        "opposed": True,
        "skill": "",
        "needed": "",
        "roll": value,
        "success": stands.roll.success,
        "grade": grade,
    }
    return shown, {"heading": name, "rows": [], "result": f"Rolled {value} earlier: {grade}", "key": None}


def said_once(events: Iterable[Note | Blow]) -> Iterator[Note | Blow | str]:
    """The events, with one sentence in place of a note that repeats for several fighters."""

    def likeness(event: Note | Blow) -> Note | None:
        return replace(event, who="") if isinstance(event, Note) and type(event) in PLURALS else None

    for shared, run in groupby(events, likeness):
        alike = list(run)
        if shared and len(alike) > 1:
            yield f"{actions.group_name([each.who for each in only(Note, alike)])} {PLURALS[type(shared)](shared)}."
        else:
            yield from alike


def spoken(events: Sequence[Note | Blow]) -> list[str]:
    """The sentences to read aloud. Consecutive clauses about one fighter are joined: Bo falls prone and is stunned."""
    afflicted = only(notes.Afflicted, events)
    knocked_out = {note.who for note in afflicted if note.condition is Condition.UNCONSCIOUS}
    # There is no need to say that a fighter who falls unconscious also falls prone.
    needless: list[Note] = [note for note in afflicted if note.condition is Condition.PRONE and note.who in knocked_out]
    needless += (note for note in only(notes.AlsoDoes, events) if words_for(note.declared.action).self_explained)

    def subject(event: Note | Blow | str) -> str | None:
        return event.who if isinstance(event, Note) and ROWS[type(event)].told is Told.CLAUSE else None

    def words(event: Note | Blow | str) -> str:
        if isinstance(event, str):
            return event
        if isinstance(event, Blow) and not event.damage:
            armored = event.stages[0].total and any(isinstance(stage, PastArmor) for stage in event.stages)
            return (
                f"{event.target}’s armor stops the damage from {event.source}."
                if armored
                else f"{event.target} takes no damage from {event.source}."
            )
        if isinstance(event, Blow):
            return f"{event.target} takes {workings.harm_done(event)} from {event.source}."
        return ROWS[type(event)].words(event)

    said: list[str] = []
    for who, run in groupby(said_once(each for each in events if each not in needless), subject):
        worded = list(map(words, run))
        said += [f"{who} {phrases.listed(worded)}."] if who else worded
    return said


def held_back(events: Sequence[Event]) -> list[str]:
    idle = [each.who for each in only(HoldsBack, events)]
    return [f"{phrases.listed(idle)} {'has' if len(idle) == 1 else 'have'} no attack left to make."] if idle else []


def is_aside(event: Event) -> bool:
    return isinstance(event, Note) and ROWS[type(event)].told is Told.ASIDE


def grade(verdict: Verdict, tests: Sequence[Tested]) -> str:
    if verdict.won and verdict.critical:
        return "critical"
    if verdict.won:
        return phrases.spelled(verdict.superiors, "superior") if verdict.superiors else ""
    successes = [each for each in tests if each.test.purpose in OPPOSED and each.roll and each.roll.success]
    return "though both succeed" if len(successes) == len(OPPOSED) else ""


def preludes(events: Sequence[Event]) -> list[Event]:
    """What is told ahead of an attack. That includes the steps of a go that were taken before it."""
    ahead = takewhile(lambda each: not isinstance(each, Tested | Verdict), events)
    earlier_steps = dropwhile(lambda each: not isinstance(each, notes.AlsoDoes), ahead)
    return [*earlier_steps, *(each for each in events if isinstance(each, PRELUDE))]


def hold_taken(declared: Declared, events: Sequence[Event]) -> notes.Holds | None:
    return next(iter(only(notes.Holds, events)), None) if doing(declared) == "grapple" else None


def doing(declared: Declared) -> str:
    """Defending against a grab is told as the grapple that it is."""
    return "grapple" if "grab" in declared.options else declared.action


def verdicts_for(declared: Declared, events: Sequence[Event]) -> Verdicts:
    if noted := [VERDICTS_BY_NOTE[type(each)] for each in only(Note, events) if type(each) in VERDICTS_BY_NOTE]:
        return noted[0]
    if hold_taken(declared, events):
        return TAKES_HOLD
    if declared.action == "sleight" and declared.targets == (declared.by,):
        return ON_ONESELF
    return TOUCH if "touch" in declared.options else words_for(doing(declared)).verdicts


def part(declared: Declared, target: str, events: list[Event]) -> Part:
    verdict = next(iter(only(Verdict, events)), None)
    blow = next((each for each in only(Blow, events) if each.target == target), None) if verdict else None
    hold, verdicts = hold_taken(declared, events), verdicts_for(declared, events)
    label, opening = verdict_words(verdicts, declared.by, target, verdict, blow) if verdict else ("", "")
    asides = spoken([note for note in only(Note, events) if is_aside(note)])
    if (undecided := next(iter(only(Undecided, events)), None)) and verdict:
        label, opening = undecided_words(label, target, verdict, undecided, blow)
        asides = what_beats(undecided, defending=verdict.won) + asides
    # The opening sentence has told of the blow and the hold.
    told = (each for each in events if isinstance(each, Blow | Note) and each is not blow and each is not hold)
    aloud = [each for each in told if not is_aside(each)]
    ahead = preludes(events) if verdict else []
    first = [each for each in aloud if each in ahead]
    said = (*spoken(first), opening, *spoken([each for each in aloud if each not in first]), *held_back(events))
    news = list(filter(None, said))
    placed = next(iter(only(Placed, events)), None)
    standing = [standing_roll(each) for each in only(notes.RollStands, events)]
    worked = [working for _, working in standing] + [
        test_working(each, declared.action) if isinstance(each, Tested) else blow_working(each)
        for each in events
        if isinstance(each, Tested | Blow)
    ]
    found: Part = {
        "by": declared.by,
        "target": target,
        "verdict": label,
        "won": bool(verdict and verdict.won) and verdicts not in NO_ROLL.values(),
        "grade": grade(verdict, only(Tested, events))
        if verdict and not undecided and not only(notes.BeatsIt, events)
        else "",
        "rolls": [shown for shown, _ in standing]
        + [roll_summary(tested, declared.action) for tested in only(Tested, events)],
        "line": " ".join(news),
        "asides": asides,
        "workings": worked,
    }
    if not verdict and len(news) > MOST_IN_A_BREATH:
        lead = spoken([each for each in aloud if isinstance(each, notes.TurnEnds | notes.TimePasses)][:1])
        found["sentences"] = ["".join(lead), *(each for each in news if each not in lead)]
    return found | {"place": {"key": str(placed.key), "meters": ceil(placed.meters)}} if placed else found


def shown_once(events: Sequence[Event]) -> list[Event]:
    """The events with each shared roll shown once. It is shown again for a target who has a different target number."""
    seen: set[Event] = set()
    kept = []
    for event in events:
        rolled = isinstance(event, Tested | notes.RollStands)
        if not rolled or event not in seen:
            kept.append(event)
        if rolled:
            seen.add(event)
    return kept


def own_blow(section: Section) -> list[Blow]:
    """The attack's own blow, without any further damage that follows from it."""
    return [each for each in only(Blow, section.events) if each.target == section.target][:1]


def summed_up(attacks: list[Section], parts: list[Part]) -> str:
    """A group's attacks, with a line for each target: how many hit and for how much, then what came of it."""
    said: list[str] = []
    for target in dict.fromkeys(each.target for each in attacks):
        theirs = [pair for pair in zip(attacks, parts, strict=True) if pair[0].target == target]
        decided = [told for _, told in theirs if told["verdict"]]
        if len(decided) < 2:
            said.append(" ".join(told["line"] for _, told in theirs).strip())
            continue
        blows = [blow for each, _ in theirs for blow in own_blow(each)]
        events = [event for each, _ in theirs for event in each.events if not any(event is blow for blow in blows)]
        news = [each for each in events if isinstance(each, Blow | Note) and not is_aside(each)]
        # A repeated note is told once, but every blow is told.
        fresh = [each for place, each in enumerate(news) if isinstance(each, Blow) or each not in news[:place]]
        tally = summary.tally(target, len(decided), sum(each["won"] for each in decided), blows)
        ahead = preludes(events)
        first = [each for each in fresh if each in ahead]
        after = [each for each in fresh if each not in first]
        said.append(" ".join([*spoken(first), tally, *spoken(after), *held_back(events)]))
    # Each attack's asides are folded away, but this one calls for a roll.
    said += spoken([note for each in attacks for note in only(notes.UnderFire, each.events)])
    return "\n".join(filter(None, said))


def with_a_lead(entry: Entry, split: list[Section]) -> Entry:
    """The entry of a test, an ambush or a blast for several, with one line for all of them."""
    parts = entry["parts"]
    rollers = [pair for pair in zip(split, parts, strict=True) if pair[0].target]
    is_blast = any("place" in each for each in parts)
    if len(rollers) <= (MOST_IN_A_BREATH if is_blast else 1) or not (is_blast or entry["action"] in WITH_A_LINE_EACH):
        return entry
    events = [event for each, _ in rollers for event in each.events]
    ahead = preludes(events)
    aloud = [each for each in only(Note, events) if each in ahead and not is_aside(each)]
    prelude = " ".join(filter(None, spoken(aloud)))
    fallen = list(dict.fromkeys(each.who for each in only(notes.Afflicted, events) if each.condition in OUT))
    summed = []
    for _, told in rollers:
        line = told["line"].removeprefix(prelude).strip()
        told["news"] = line.removeprefix(roll_call.fates([told])).strip()
        summed += [told] if told["news"] != line else []
    own, after = (told["news"] for _, told in rollers), (each["line"] for each in parts if not each["target"])
    return entry | {
        "lead": " ".join(filter(None, (prelude, roll_call.fates(parts, fallen, len(rollers))))),
        "headline": " ".join(filter(None, (prelude, roll_call.fates(summed), *own, *after))) or entry["headline"],
    }


def list_initiative(section: Section, told: Part) -> None:
    """Initiative rolls become a table, in place of an aside for each."""
    if rolled := only(notes.RollsInitiative, section.events):
        told["initiative"] = roll_call.initiative_order(rolled)
        told["asides"] = spoken([note for note in only(Note, section.events) if is_aside(note) and note not in rolled])


def as_it_went(declared: Declared, events: Sequence[Event]) -> Declared:
    """What a Next step turned out to do: bring a fighter up, or end the turn."""
    if declared.action != "next":
        return declared
    up = () if only(notes.TurnEnds, events) else tuple(each.who for each in only(notes.IsUp, events))
    return replace(declared, targets=up) if up else Declared("end-turn")


def report(events: Sequence[Event], turn: int) -> Entry:
    """The report of an action, or of as much of it as has happened."""
    return with_its_lines(events, turn)[0]


def with_its_lines(events: Sequence[Event], turn: int) -> tuple[Entry, list[str]]:
    """The entry's text cannot be split into them again, since a name may hold a line break."""
    declared = only(Declared, events)[0]
    split = sections(shown_once(events))
    parts = [part(*section) for section in split]
    heading, detail = actions.title(as_it_went(declared, events))
    title = f"{heading} ({detail})" if detail else heading
    spoken_lines = [each["line"] for each in parts if each["line"]]
    if declared.action == "together":
        spoken_lines = [summed_up(split, parts)]
        for each, told in zip(split, parts, strict=True):
            told["harm"] = summary.total_harm(blows) if (blows := own_blow(each)) else ""
    notable = [note for note in only(Note, events) if not ROWS[type(note)].routine]
    text = lines(title, parts)
    entry: Entry = {
        "turn": turn,
        "action": declared.action,
        "by": declared.by,
        "title": title,
        "heading": heading,
        "detail": detail,
        "headline": " ".join(
            ([f"{title}."] if not only(Verdict, events) and not words_for(declared.action).self_explained else [])
            + spoken_lines
        )
        or f"{title}.",
        "eventful": bool(notable or only(Verdict, events) or only(Blow, events)),
        "parts": parts,
        "text": "\n".join(text),
    }
    # The text has each Initiative roll in words.
    for each, told in zip(split, parts, strict=True):
        list_initiative(each, told)
    return with_a_lead(entry, split), text


def lines(title: str, parts: list[Part]) -> list[str]:
    """A report as plain text."""
    text = [f"{title}."]
    for each in parts:
        text += (f"  {workings.as_text(working)}" for working in each["workings"])
        text += (f"  {sentence}" for sentence in (*each["asides"], each["line"]) if sentence)
    return text
