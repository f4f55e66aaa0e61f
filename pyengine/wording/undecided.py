"""The words for a verdict that waits on a roll which nobody has called out."""

from collections.abc import Iterator

from pyengine.replies.reports import Offer
from pyengine.rules.unknowns import BEATS
from pyengine.runtime.events import Blow, Undecided, Verdict
from pyengine.wording import phrases
from pyengine.wording.workings import harm_done


def unless(undecided: Undecided) -> str:
    roll = undecided.against
    if roll is None:
        return "unless they dodge"
    return f"unless they beat {roll.value:02}" + (" with a critical" if roll.critical else "")


def attack_words(label: str, verdict: Verdict, undecided: Undecided, blow: Blow | None) -> str:
    grade = "a critical" if verdict.critical else verdict.superiors and phrases.spelled(verdict.superiors, "superior")
    opening = f"{label}{f' with {grade}' if grade else ''}, {unless(undecided)}."
    if blow is None:
        return opening
    harm = harm_done(blow) if blow.damage else "No damage gets through"
    return f"{opening} {harm}." + (" A dodge halves the damage." if undecided.halves and blow.damage else "")


def undecided_words(
    label: str, target: str, verdict: Verdict, undecided: Undecided, blow: Blow | None
) -> tuple[str, str]:
    """The label and the sentence. A verdict that is not won is the defender's, who waits on the attack."""
    if verdict.won:
        return f"{label}?", attack_words(label, verdict, undecided, blow)
    if undecided.against:
        return "Miss?", f"{target} defends, {unless(undecided)}."
    if undecided.grabs:
        return "Grab?", f"Any success of theirs grabs {target}, and a superior one holds."
    return "Hit?", f"Any success of theirs hits {target}."


def what_beats(undecided: Undecided, *, defending: bool) -> list[str]:
    """A tie goes to the defender."""
    roll = undecided.against
    if roll is None or roll.critical:
        return []
    lowest = f"of {roll.value:02} or more" if defending else f"over {roll.value:02}"
    return [f"That takes a success {lowest}, or any critical success."]


def ways_to_settle(undecided: Undecided, verdict: Verdict) -> Iterator[Offer]:
    key = str(undecided.key)
    if verdict.won:
        yield {"key": key, "answer": {"choice": BEATS}, "label": "They beat it" if undecided.against else "They dodge"}
    elif undecided.grabs:
        yield {"key": key, "answer": {"choice": BEATS}, "label": "They take hold"}
    yield {"key": key, "answer": {"reveal": True}, "label": "Type their roll"}
