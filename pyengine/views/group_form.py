"""One sheet for a group: the form of its lead's attack, with who joins in and how the targets are dealt out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from pyengine.actions.together import MOST_TOGETHER
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, flag, label, list_of
from pyengine.play.groups import group_of, step_for
from pyengine.play.sides import foes, likely_targets
from pyengine.replies.forms import Chips, Control, Option
from pyengine.rules.places import apart, nearest_first
from pyengine.state.between import stem
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.views.controls import chips, edits, option, toggled
from pyengine.views.drafts import having
from pyengine.views.form import Form, fighter_chip
from pyengine.wording.actions import group_name
from pyengine.wording.refusals import worded

# The draft's own keys: that it is a group's, who is left out, and how the targets are dealt out.
GROUP_KEYS = {
    **dict.fromkeys(("together", "nearest"), flag),
    **dict.fromkeys(("without", "spread"), list_of(label, MOST_FIGHTERS)),
}
VERBS = {"attack": "attack", "grapple": "grapple", "shoot": "shoot"}
# The keys that only a lone attacker may set: several targets, and a gun that is not on their sheet.
OF_ONE_ALONE = ("several", "new", "sleight")


class Party(NamedTuple):
    """Those who could join the lead, and the targets if they are spread."""

    mates: list[str]
    left_out: list[str]
    spread: list[str]
    # Whether each takes the foe who is nearest to them.
    nearest: bool = False

    @property
    def joining(self) -> list[str]:
        return [name for name in self.mates if name not in self.left_out]


def group_keys(fight: Fight, draft: Json) -> Json:
    """On a map, a group starts with each going for their nearest foe."""
    keys = having(**GROUP_KEYS)({name: draft[name] for name in GROUP_KEYS if name in draft})
    lead = fight.by_name.get(str(draft.get("by")))
    opening = keys.get("together") and lead and lead.status.at and not draft.get("targets")
    return keys | {"nearest": True} if opening else keys


def nearest_foe(fight: Fight, name: str) -> str:
    return likely_targets(fight, fight[name])[0].name


def party_of(fight: Fight, draft: Json, keys: Json) -> Party | None:
    """Who could join this attack, or None if it is made alone."""
    group = group_of(fight, fight[draft["by"]]) if keys.get("together") and draft["do"] in VERBS else []
    if not group:
        return None
    mates = [each.name for each in group[1:]]
    party = Party(mates, [name for name in mates if name in keys.get("without", ())], [])
    standing = {each.name for each in foes(fight, group[0])}
    spread = [name for name in dict.fromkeys(keys.get("spread", ())) if name in standing]
    nearest = bool(keys.get("nearest") and standing and not spread)
    return party._replace(spread=spread[:MOST_TOGETHER], nearest=nearest) if party.joining else party


def lead_draft(fight: Fight, party: Party, draft: Json) -> Json:
    """The draft of the lead's own attack. In a group, each attacker has one target."""
    if not party.joining:
        return draft
    alone = {name: value for name, value in draft.items() if name != "several"}
    targets = [nearest_foe(fight, draft["by"])] if party.nearest else party.spread[:1]
    return alone | {"targets": targets} if targets else alone


def group_steps(fight: Fight, party: Party, lead: Json) -> tuple[list[Json], dict[str, str]]:
    """Each attack, and why any who would have joined cannot: one empty gun must not hold up the rest."""
    steps, refused, targets = [lead], {}, party.spread or lead["targets"]
    for name in party.joining:
        # Spread targets are dealt out in turn.
        target = nearest_foe(fight, name) if party.nearest else targets[len(steps) % len(targets)]
        try:
            steps.append(step_for(fight, fight[name], lead, fight[target]))
        except InputError as error:
            refused[name] = worded(error).problem
    return steps, refused


def sets(chip: Option, keys: Collection[str]) -> bool:
    return any(path[0] in keys and value is not None for path, value in chip["edits"])


def sets_cover(row: Chips) -> bool:
    return any(sets(each, ["cover"]) for each in row["options"])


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
    lead, shares = fight[steps[0]["by"]], Counter(step["targets"][0] for step in steps)
    standing = nearest_first(lead, foes(fight, lead))
    everyone = [each.name for each in sorted(standing, key=lambda each: each.name not in shares)]
    spread = option(
        "Spread", edits(spread=None if party.spread else everyone[: len(steps)], nearest=None), hint="in turn"
    )
    nearest = option("Nearest", edits(spread=None, nearest=not party.nearest or None), on=party.nearest, hint="each")
    ways = [*([nearest] if lead.status.at else []), spread | {"on": bool(party.spread)}] if standing[1:] else []

    def spread_chip(each: Fighter) -> Option:
        changes = edits(spread=toggled(party.spread, each.name) or None, defense=None, disarm=None)
        return fighter_chip(fight, lead, each, changes, on=each.name in party.spread)

    def share_of(target: str) -> str:
        """How many attack them, and from how far off."""
        theirs = (apart(fight[step["by"]], fight[target]) for step in steps if step["targets"][0] == target)
        meters = sorted(each for each in theirs if each is not None)
        span = "–".join(map(str, dict.fromkeys((*meters[:1], *meters[-1:]))))
        return f"×{shares[target]}" + (f" · {span} m" if span else "")

    def with_share(chip: Option) -> Option:
        share = share_of(chip["label"]) if chip["label"] in shares and (party.spread or party.nearest) else ""
        changes, on = [*chip["edits"], *edits(nearest=None)], chip["on"] and not party.nearest
        return chip | {"hint": share or chip["hint"], "edits": changes, "on": on}

    options = map(with_share, map(spread_chip, standing) if party.spread else targets["options"])
    # Allies come last, under a heading of their own.
    offered = sorted((*options, *ways), key=lambda each: "group" in each)
    return targets | {"label": "Targets" if party.spread or party.nearest else targets["label"], "options": offered}


def group_form(fight: Fight, party: Party, form: Form, steps: list[Json], refused: dict[str, str]) -> Form:
    """`steps` is empty if the lead's own attack cannot be made."""

    # Spread targets are all chosen in the one row.
    barred = (*OF_ONE_ALONE, *(["targets"] if party.spread or party.nearest else []))

    def for_all(control: Control) -> Control | None:
        if control["kind"] != "chips" or len(steps) < 2:
            return control
        if any(each["on"] and sets(each, ["targets"]) for each in control["options"]):
            return dealt_out(fight, party, control, steps)
        kept = [each for each in control["options"] if not sets(each, barred)]
        return control | {"options": kept} if kept else None

    first, *rest = (each | {"controls": list(filter(None, map(for_all, each["controls"])))} for each in form.sections)
    if rest and len({step["targets"][0] for step in steps}) > 1:
        # The cover of just one of several targets is not worth a row in view.
        covers = [it for it in first["controls"] if it["kind"] == "chips" and sets_cover(it)]
        first["controls"] = [each for each in first["controls"] if each not in covers]
        rest[0]["controls"] = [*covers, *rest[0]["controls"]]
    mates = mate_chips(party, refused)
    assert mates
    title = f"{crowd_name([step['by'] for step in steps])} {VERBS[form.draft['do']]}" if len(steps) > 1 else form.title
    return replace(form, title=title, sections=[first | {"controls": [mates, *first["controls"]]}, *rest])


def crowd_name(names: list[str]) -> str:
    return group_name(names) if len(names) < 6 else f"{names[0]} and {len(names) - 1} more"
