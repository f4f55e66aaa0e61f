"""A form's description, and the parts that several forms share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat

from pyengine.actions import ACTIONS, read_step
from pyengine.actions.step import Step
from pyengine.book.catalogue import MODIFIERS
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, schema
from pyengine.play.last_attacks import MELEE, last_targets
from pyengine.play.secrets import public_names
from pyengine.play.sides import foes, likely_targets, provoker
from pyengine.replies.forms import Chips, Control, Edit, Option, Section
from pyengine.rules import pools
from pyengine.rules.places import apart, gap
from pyengine.rules.plan import Plan
from pyengine.rules.whereabouts import engaged_with
from pyengine.runtime.checks import modifier
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.views.controls import as_number, chips, edits, option, stepper, toggle
from pyengine.wording import phrases, rolls, workings

TARGETS_IN_A_ROW = 4
# How a problem begins if it has no subject of its own, as in "must be a whole number".
BARE_VERBS = ("must ", "is ", "can ", "cannot ", "may ", "needs ", "holds ")


@dataclass(frozen=True)
class Form:
    title: str
    draft: Json
    sections: list[Section]
    # The button's label where no dice are needed.
    verb: str | None = None
    # The step, where it is not the draft itself.
    step: Json | None = None
    errors: Sequence[InputError] = ()
    # Whether all that it may roll is checks, so that its button keeps the verb.
    only_checks: bool = False


def complaint(label: str, problem: str, kind: str = "field") -> str:
    """A problem with one control, as a sentence. Its label is quoted, since it need not be a noun."""
    control = f"“{label}” {kind}"
    is_bare = problem.startswith(BARE_VERBS)
    return phrases.full_stop(f"The {control} {problem}" if is_bare else f"Check the {control}: {problem}")


def as_step(draft: Json) -> Json:
    """The draft without the keys that only its form uses."""
    known = schema(ACTIONS[draft["do"]])
    return {name: value for name, value in draft.items() if name in known}


def rough_step(draft: Json, *typed: str) -> Step:
    """The step without whatever is still half typed in these fields, or in its modifiers."""
    step, known = as_step(draft), schema(ACTIONS[draft["do"]])
    for name in step.keys() & {*typed, "modifier", "defense_modifier"}:
        value = step[name]
        step[name] = (
            {at: as_number(each) for at, each in value.items()} if isinstance(value, dict) else as_number(value)
        )
        try:
            known[name][0](step[name])
        except InputError:
            del step[name]
    return read_step(step)


def rough_plans(fight: Fight, draft: Json, *typed: str) -> list[Plan]:
    """The plans by which to lay out the rest of the form."""
    try:
        return rough_step(draft, *typed).plans(fight)
    except InputError:
        return []


def with_target(fight: Fight, draft: Json) -> Json:
    """A draft that has a target: the last one if they are still a standing foe, else the likeliest."""
    if draft.get("targets"):
        return draft
    fighter = fight.find(draft["by"], "by")
    aimed_at = [fight[fighter.status.sights.target]] if fighter.status.sights else []
    at_hand = [fight[name] for name in engaged_with(fight, fighter)] if draft["do"] in ("shoot", *MELEE) else []
    last = last_targets(fight, fighter)
    if fighter.status.at and draft["do"] in MELEE:
        # On a map, a blow goes after its last target only while they are still in reach.
        aimed_at, last = [], [each for each in last if not gap(fighter, each)]
    taunter = [fight[name] for name in filter(None, [provoker(fight, fighter, "taunted")])]
    lately = (each for each in (*taunter, *aimed_at, *last, *at_hand) if not each.out and not allied(each, fighter))
    likely = list(lately) or likely_targets(fight, fighter)
    return draft | {"targets": [each.name for each in likely[:1]]}


def by_target(draft: Json, key: str, targets: Sequence[str]) -> Json:
    """A key that is given target by target, as an object by name, without those who are no longer targets."""
    given = draft.get(key)
    if not isinstance(given, dict):
        given = dict(zip(targets, given if isinstance(given, list) else repeat(given), strict=False))
    return {name: given[name] for name in targets if given.get(name) is not None}


def chosen_targets(draft: Json) -> dict[str, int]:
    return {name: place for place, name in enumerate(draft.get("targets", ()))}


def toggling(chosen: dict[str, int], name: str) -> Edit:
    """Add a target or take one out. The whole new list on each chip would make a form quadratic."""
    return (("targets", chosen[name]), None) if name in chosen else (("targets", len(chosen)), name)


def plight(fight: Fight, fighter: Fighter) -> str:
    """How hurt a fighter is, and what has them down. Nothing for the unhurt, so that the hurt stand out."""
    damage = f"{fighter.status.damage}/{fighter.stats.durability}" if fighter.status.damage and not fighter.out else ""
    condition = phrases.condition_name(fighter.has(*DOWN, Condition.PRONE) or "", fight.gravity)
    return " ".join(filter(None, (damage, condition)))


def as_shown(fighter: Fighter, called: dict[str, str]) -> str:
    """The players name their targets as their window does."""
    name = called.get(fighter.name)
    return "hidden" if name is None else "" if name == fighter.name else f"shown as {name}"


def fighter_chip(fight: Fight, actor: Fighter | None, target: Fighter, changes: list[Edit], *, on: bool) -> Option:
    """Its hint says how far off they are, and how hurt."""
    meters = apart(actor, target) if actor and actor.name != target.name else None
    hint = " · ".join(filter(None, ("" if meters is None else f"{meters} m", plight(fight, target))))
    return option(target.name, changes, on=on, hint=hint) | {"color": fight.sides.get(target.sheet.side or "")}


def fighter_chips(
    fight: Fight,
    actor: Fighter | None,
    label: str,
    others: Sequence[Fighter],
    key: str,
    chosen: object,
    also: Sequence[Edit] = (),
) -> Chips | None:
    """For a key that names one fighter."""
    options = (fighter_chip(fight, actor, it, [((key,), it.name), *also], on=it.name == chosen) for it in others)
    return chips(label, options)


def target_chips(
    fight: Fight, draft: Json, candidates: Sequence[Fighter], *, several: bool = False, label: str = "", fewest: int = 1
) -> Chips | None:
    chosen, actor = chosen_targets(draft), fight[draft["by"]] if "by" in draft else None
    friends = {each.name for each in candidates if actor and allied(each, actor)}
    # Only a row that has both needs to tell them apart.
    set_off = friends if len(friends) < len(candidates) else set()
    called = public_names(fight)
    theirs = [purpose for purpose in draft.get("spend", ()) if purpose != Purpose.ATTACK]

    def chip(target: Fighter) -> Option:
        on = target.name in chosen
        adding = several and (not on or len(chosen) > fewest)
        changes = [toggling(chosen, target.name)] if adding else edits(targets=[target.name])
        # What was declared for one target may not be open against another.
        changes += [*edits(defense=None, disarm=None), *((("spend", each), None) for each in theirs)]
        # On a map, a distance that was typed over was to the old target.
        changes += edits(meters=None) if "meters" in draft and target.status.at and not adding else []
        found = fighter_chip(fight, actor, target, changes, on=on)
        found["hint"] = " · ".join(filter(None, (found["hint"], as_shown(target, called))))
        return found | {"group": "Allies"} if target.name in set_off else found

    foes_first = sorted(candidates, key=lambda each: each.name in set_off)
    return chips(label or ("Targets" if several else "Target"), map(chip, foes_first))


def target_rows(fight: Fight, attacker: Fighter, draft: Json) -> tuple[Chips | None, Chips | None]:
    """In a crowd, allies and the fallen have a second row, which is folded so that the options stay in view."""
    everyone, several = likely_targets(fight, attacker), "several" in draft
    likely = {*draft["targets"], *(each.name for each in foes(fight, attacker))}
    unlikely = [each for each in everyone if each.name not in likely] if len(everyone) > TARGETS_IN_A_ROW else []
    first = [each for each in everyone if not unlikely or each.name in likely]
    in_view = target_chips(fight, draft, first, several=several)
    label = "Allies, objects and the fallen" if any(each.sheet.object for each in unlikely) else "Allies and the fallen"
    return in_view, target_chips(fight, draft, unlikely, several=several, label=label)


def own_rolls(plans: list[Plan]) -> list[Plan]:
    """The plans that have an attack roll of their own, rather than an earlier target's."""
    return [plan for plan in plans if plan.shares in (None, plan.target)]


def effect(rule: str) -> str:
    """What a row of the modifier table gives, as a chip's hint."""
    row = MODIFIERS[rule]
    value = phrases.signed(row.value) if row.value else ""
    return f"{value} +{row.dice}".lstrip() if row.dice else value


def spend_chips(fight: Fight, draft: Json, plans: list[Plan]) -> list[Control | None]:
    """Points before the roll, for each side that has enough of them."""
    found: list[Control | None] = []
    spent = draft.get("spend", {})
    for tests in ([plan.acting for plan in own_rolls(plans)], [plan.resisting for plan in plans]):
        test = tests[0] if tests else None
        if test is None or any(each is None or each.who != test.who for each in tests):
            continue
        fighter = fight[test.who]
        points = pools.drawn(fighter, pools.pools_for(test), len(tests))
        # A choice that can no longer be paid for stays in view, so that it can be switched off.
        if sum(points.values()) == len(tests) or test.purpose in spent:
            cost = ", ".join(f"{count} {pool.title()}" for pool, count in points.items())
            options = (
                toggle(spend_label(spend), spent, ("spend", test.purpose), spend, cost) for spend in pools.BEFORE_ROLL
            )
            found.append(chips(f"{fighter.name} spends", options))
    return found


def spend_label(spend: str) -> str:
    return rolls.SPENDS[spend].format(value=modifier("plus-20").value)


def switch(label: str, key: str, rule: str, *, on: bool) -> Option:
    """For a circumstance that the rules work out. A tap is the GM's word that it is otherwise."""
    return option(label, edits(**{key: not on}), on=on, hint=effect(rule))


def shock_switch(draft: Json) -> Option:
    on = draft.get("shock", True)
    return option("Shock", edits(shock=False if on else None), on=on)


def gm_modifiers(acting: str = "Attack", resisting: str = "Defense") -> list[Control | None]:
    return [
        stepper(f"{acting} modifier", ("modifier",), 10, signed=True),
        stepper(f"{resisting} modifier", ("defense_modifier",), 10, signed=True),
    ]


def defense_chips(
    label: str, plan: Plan, changes: dict[str, list[Edit]], hit: dict[str, Fraction] | None = None
) -> Chips | None:
    """The ways in which a target can resist, each with its target number and, if known, its chance of being hit."""
    chances = hit or {}

    def chip(way: str) -> Option:
        test = plan.defenses.get(way)
        name, hint = (test.skill, workings.needed(test)) if test else ("None", "")
        hint += f" · hit {phrases.percent(chances[way])}" if way in chances else ""
        return option(name, changes[way], on=way == plan.defense, hint=hint)

    safest = [way for way, chance in chances.items() if chance == min(chances.values())]
    advice = f" ({plan.defenses[safest[0]].skill} is safer)" if len(safest) == 1 < len(chances) else ""
    # How someone unknown resists is not chosen here.
    is_open = plan.defenses and all(each.known for each in plan.defenses.values())
    return chips(label + advice, map(chip, changes)) if is_open else None
