"""One sheet for a group: the form of its lead's attack, with who joins in and how the targets are dealt out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from pyengine.actions.together import MOST_TOGETHER
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, flag, label, list_of
from pyengine.play.groups import group_of, step_for
from pyengine.play.sides import foes
from pyengine.replies.forms import Chips, Control, Option
from pyengine.state.between import stem
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.views.controls import chips, edits, option
from pyengine.views.form import Form
from pyengine.wording.actions import group_name
from pyengine.wording.refusals import worded

# The draft's own keys: that it is a group's, who is left out, and the targets if they are spread.
GROUP_KEYS = {"together": flag, "without": list_of(label, MOST_FIGHTERS), "spread": list_of(label, MOST_FIGHTERS)}
VERBS = {"attack": "attack", "grapple": "grapple", "shoot": "shoot"}
# The keys that only a lone attacker may set: several targets, and a gun that is not on their sheet.
OF_ONE_ALONE = ("several", "new")


class Party(NamedTuple):
    """Those who could join the lead, and the targets if they are spread."""

    mates: list[str]
    left_out: list[str]
    spread: list[str]

    @property
    def joining(self) -> list[str]:
        return [name for name in self.mates if name not in self.left_out]


def party_of(fight: Fight, draft: Json, keys: Json) -> Party | None:
    """Who could join this attack, or None if it is made alone."""
    group = group_of(fight, fight[draft["by"]]) if keys.get("together") and draft["do"] in VERBS else []
    if not group:
        return None
    mates = [each.name for each in group[1:]]
    party = Party(mates, [name for name in mates if name in keys.get("without", ())], [])
    standing = {each.name for each in foes(fight, group[0])}
    spread = [name for name in dict.fromkeys(keys.get("spread", ())) if name in standing]
    return party._replace(spread=spread[:MOST_TOGETHER]) if party.joining else party


def lead_draft(party: Party, draft: Json) -> Json:
    """The draft of the lead's own attack. In a group, each attacker has one target."""
    if not party.joining:
        return draft
    alone = {name: value for name, value in draft.items() if name != "several"}
    return alone | {"targets": party.spread[:1]} if party.spread else alone


def group_steps(fight: Fight, party: Party, lead: Json) -> tuple[list[Json], dict[str, str]]:
    """Each attack, and why any who would have joined cannot: one empty gun must not hold up the rest."""
    steps, refused, targets = [lead], {}, party.spread or lead["targets"]
    for name in party.joining:
        try:
            # The targets are dealt out in turn.
            steps.append(step_for(fight, fight[name], lead, fight[targets[len(steps) % len(targets)]]))
        except InputError as error:
            refused[name] = worded(error).problem
    return steps, refused


def toggled(names: list[str], name: str) -> list[str]:
    return [each for each in names if each != name] if name in names else [*names, name]


def sets(chip: Option, keys: Collection[str]) -> bool:
    return any(path[0] in keys and value is not None for path, value in chip["edits"])


def mate_chips(party: Party, refused: dict[str, str]) -> Chips | None:
    def chip(name: str) -> Option:
        # Numbered copies fit in one row by their numbers.
        numbered = name != party.mates[0] and stem(name) == stem(party.mates[0]) != name
        on = name in party.joining and name not in refused
        found = option(
            name.rpartition(" ")[2] if numbered else name, edits(without=toggled(party.left_out, name)), on=on
        )
        return found | {"refusal": refused[name]} if name in refused else found

    nobody = option("Nobody", edits(without=party.mates if party.joining else None), on=not party.joining)
    return chips("Together with", [*map(chip, party.mates), nobody])


def dealt_out(fight: Fight, party: Party, targets: Chips, steps: list[Json]) -> Chips:
    """The lead's row of targets, with the choice between one for all and several."""
    standing = foes(fight, fight[steps[0]["by"]])
    if not party.spread:
        first = steps[0]["targets"]
        everyone = [each.name for each in sorted(standing, key=lambda each: each.name not in first)]
        spread = option("Spread", edits(spread=everyone[: len(steps)]), hint="in turn")
        offered = [*targets["options"], *([spread] if len(standing) > 1 else [])]
        # Allies come last, under a heading of their own.
        return targets | {"options": sorted(offered, key=lambda each: "group" in each)}
    shares = Counter(step["targets"][0] for step in steps)
    options = [
        option(
            each.name,
            edits(spread=toggled(party.spread, each.name) or None, defense=None, disarm=None),
            on=each.name in party.spread,
            hint=f"×{shares[each.name]}" if each.name in party.spread else "",
        )
        | {"color": fight.sides.get(each.sheet.side or "")}
        for each in standing
    ]
    spread = option("Spread", edits(spread=None), on=True, hint="in turn")
    return {"kind": "chips", "label": "Targets", "options": [*options, spread]}


def group_form(fight: Fight, party: Party, form: Form, steps: list[Json], refused: dict[str, str]) -> Form:
    """`steps` is empty if the lead's own attack cannot be made."""

    # Spread targets are all chosen in the one row.
    barred = (*OF_ONE_ALONE, *(["targets"] if party.spread else []))

    def for_all(control: Control) -> Control | None:
        if control["kind"] != "chips" or len(steps) < 2:
            return control
        if any(each["on"] and sets(each, ["targets"]) for each in control["options"]):
            return dealt_out(fight, party, control, steps)
        kept = [each for each in control["options"] if not sets(each, barred)]
        return control | {"options": kept} if kept else None

    first, *rest = (each | {"controls": list(filter(None, map(for_all, each["controls"])))} for each in form.sections)
    mates = mate_chips(party, refused)
    assert mates
    title = f"{crowd_name([step['by'] for step in steps])} {VERBS[form.draft['do']]}" if len(steps) > 1 else form.title
    return replace(form, title=title, sections=[first | {"controls": [mates, *first["controls"]]}, *rest])


def crowd_name(names: list[str]) -> str:
    return group_name(names) if len(names) < 6 else f"{names[0]} and {len(names) - 1} more"
