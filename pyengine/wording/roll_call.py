"""What one action did to several fighters, as a line to read aloud."""

from collections.abc import Iterable, Sequence

from pyengine.replies.reports import Count, Part
from pyengine.runtime import notes
from pyengine.wording.actions import group_name
from pyengine.wording.phrases import spelled

# By a verdict's label: the words after one name, and after several. Other verdicts are not summed up.
FATES = {
    "Surprised": ("is surprised", "are surprised"),
    "Alert": ("sees it coming", "see it coming"),
    "Success": ("succeeds", "succeed"),
    "Failure": ("fails", "fail"),
    "Shaken": ("is shaken", "are shaken"),
    "Copes": ("copes", "cope"),
    "Caught": ("is caught", "are caught"),
    "Dodged": ("dodges", "dodge"),
    "Clear": ("is out of its reach", "are out of its reach"),
}
FALLING = ("goes down", "go down")
MOST_NAMED = 2


def fates(parts: Sequence[Part], fallen: Sequence[str] = (), among: int = 0) -> str:
    """A sentence for each verdict, and one for the fallen. If all of `among` fare alike, they are only counted."""

    def sentence(words: tuple[str, str], names: Sequence[str]) -> str:
        who = f"All {spelled(among, 'fighter').split()[0]}" if len(names) == among > MOST_NAMED else group_name(names)
        return f"{who} {words[len(names) > 1]}."

    alike = ((words, [each["target"] for each in parts if each["verdict"] == label]) for label, words in FATES.items())
    return " ".join(sentence(words, names) for words, names in (*alike, (FALLING, fallen)) if names)


def initiative_order(rolled: Iterable[notes.RollsInitiative]) -> list[Count]:
    """Highest first. Those who share a roll share a line."""
    alike: dict[tuple[int, int], list[str]] = {}
    for each in rolled:
        alike.setdefault((each.count, each.roll), []).append(each.who)
    return [
        {"who": group_name(names), "roll": roll, "count": count}
        for (count, roll), names in sorted(alike.items(), key=lambda each: (-each[0][0], each[0][1]))
    ]
