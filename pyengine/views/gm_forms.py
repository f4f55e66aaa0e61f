"""The forms of what the GM calls for: a test, stress, an ambush, an effect, a condition, removal, and time passing."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pyengine.actions.gm.tests import CHECKS, test_name
from pyengine.book.catalogue import SKILLS, TOXINS
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, LISTED, TOXIN_EFFECTS, high_gravity, is_heavy
from pyengine.book.stress import HALF
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Option, Section
from pyengine.rules.lasting import namesake
from pyengine.rules.senses import SENSES, by_sense
from pyengine.rules.target_numbers import rating
from pyengine.state.conditions import STANCES, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.controls import (
    as_number,
    chips,
    edits,
    field,
    in_one_row,
    note,
    option,
    picker,
    picks,
    section,
    stepper,
    toggle,
)
from pyengine.views.form import Form
from pyengine.views.group_form import crowd_name
from pyengine.views.selection import (
    living,
    nobody,
    one_by_one,
    opened,
    placed,
    side_options,
    standing,
    title_for,
    together,
    who_controls,
    with_party,
)
from pyengine.wording import phrases
from pyengine.wording.phrases import TURNS_IN

USUAL_TESTS = ("perceive", "infiltrate", "athletics", "fray", "som-check", "ref-check", "wil-check")
# Attacks roll these.
ATTACK_SKILLS = ("melee", "guns")
BEST_SKILLS = 3
USUAL_STRESS = ("1d6", "1d10", "1d10+3")
USUAL_EFFECTS = ("burning", "corrosion", "infected", "pain")
OTHER_EFFECTS = ("thermite", "scrappers-gel", "regenerating", "entangled", "disoriented", "coughing", "harried")
WAITS = {
    1: "A turn",
    TURNS_IN["minute"]: "A minute",
    10 * TURNS_IN["minute"]: "10 minutes",
    TURNS_IN["hour"]: "An hour",
}
USUAL_CONDITIONS = (
    Condition.PRONE,
    Condition.STUNNED,
    Condition.BLINDED,
    Condition.SURPRISED,
    Condition.UNCONSCIOUS,
    Condition.DEAD,
)
# Each of these past 1 g is felt as a wound, by someone who is not used to it.
HEAVY_STEP = 0.2


def with_more(in_view: list[Control | None], more: list[Control | None]) -> list[Section]:
    return [section("", in_view), section("More options", more, folded=True)]


def own_spends(fight: Fight, draft: Json) -> list[Control | None]:
    """The chips for a lone roller's pool points. Several rollers are each offered theirs at their own roll."""
    return form.spend_chips(fight, draft, form.rough_plans(fight, draft))


def with_sense(fight: Fight, draft: Json) -> tuple[Json, Control | None]:
    """A Perceive test asks which sense it uses, but only where that matters to someone who rolls it."""
    rollers = (each for each in fight.fighters if each.name in draft["targets"])
    impaired = (Condition.BLINDED, Condition.DEAFENED)
    matters = any(each.has(*impaired) or by_sense(fight, each, sense) for each in rollers for sense in SENSES)
    if draft["skill"] != "perceive" or not matters:
        return {key: value for key, value in draft.items() if key != "sense"}, None
    draft = {"sense": SENSES[0]} | draft
    return draft, in_one_row(chips("By", picks(("sense",), titled(*SENSES), draft["sense"])))


def trained_skills(rollers: Sequence[Fighter]) -> dict[str, str]:
    """The skills that any of them has, each with its rating or with who has it."""
    having: dict[str, list[Fighter]] = {}
    for each in rollers:
        for skill in (*each.sheet.skills, *(() if each.sheet.melee is None else ("melee",))):
            having.setdefault(skill, []).append(each)
    if len(rollers) == 1:
        return {skill: str(rating(rollers[0], skill)) for skill in having}
    return {skill: crowd_name([each.name for each in theirs]) for skill, theirs in having.items()}


def skill_controls(fight: Fight, draft: Json) -> list[Control | None]:
    """A few tests as chips, and the rest in a list that starts with the rollers' own. Nobody else's are offered."""
    rollers = [each for each in fight.fighters if each.name in draft["targets"]]
    trained, chosen = trained_skills(rollers), draft["skill"]

    def offered(skills: Iterable[str], hints: dict[str, str]) -> list[Option]:
        return picks(("skill",), {each: test_name(each) for each in skills}, chosen, hints)

    usual = ["free-fall" if each == "athletics" and not fight.gravity else each for each in USUAL_TESTS]
    # Only a form that was opened for one fighter has their best, so that choosing who rolls moves no chip.
    lone = rollers[0] if len(rollers) == 1 and "several" not in draft else None
    others = [each for each in trained if each not in (*usual, *ATTACK_SKILLS)]
    best = sorted(others, key=lambda each: -lone.sheet.skills[each])[:BEST_SKILLS] if lone else []
    untrained = {each for each in (*SKILLS, str(chosen)) if not each.endswith(":")} - {*trained, *CHECKS}
    listed = [
        each | {"group": group}
        for group, skills in (("Their own", trained), ("Checks", CHECKS), ("Other skills", untrained))
        for each in offered(sorted({*skills} - {*usual, *best}), trained)
    ]
    return [
        chips(f"{lone.name} is best at", offered(best, trained)) if lone else None,
        chips("Test", offered(usual, {})),
        picker("Another test", listed, 3),
    ]


def test_form(fight: Fight, draft: Json) -> Form:
    draft, sense = with_sense(fight, {"skill": USUAL_TESTS[0]} | with_party(fight, draft))
    who, folded = placed(draft, who_controls(fight, draft, standing(fight)))
    in_view = [
        *skill_controls(fight, draft),
        stepper("Modifier", ("modifier",), 10, signed=True),
        sense,
        *who,
        *own_spends(fight, draft),
    ]
    return Form(title_for("A test", "for", draft), draft, with_more(in_view, folded), errors=nobody(draft))


def stress_form(fight: Fight, draft: Json) -> Form:
    draft = {"value": USUAL_STRESS[0]} | with_party(fight, draft)
    anyway: dict[Any, str] = {None: "Nothing", 1: "1", HALF: "Half"}
    who, folded = placed(draft, who_controls(fight, draft, standing(fight)))
    in_view = [
        in_one_row(chips("Stress Value", picks(("value",), {each: each for each in USUAL_STRESS}, draft["value"])), 4),
        field("text", "Or any dice", ("value",), "1d6+2"),
        in_one_row(chips("On a success", picks(("on_success",), anyway, draft.get("on_success")))),
        *who,
    ]
    more = [
        *folded,
        stepper("Modifier", ("modifier",), 10, signed=True),
        in_one_row(chips("It is", [toggle("Fear", draft, ("fear",), hint="Stalwart helps")]), 3),
        *own_spends(fight, draft | {"value": USUAL_STRESS[0]}),
    ]
    return Form(title_for("Stress", "for", draft), draft, with_more(in_view, more), errors=nobody(draft))


def ambush_form(fight: Fight, draft: Json) -> Form:
    draft = with_party(fight, draft)
    sides = chips("Who walks into it", side_options(fight, draft, standing(fight)))
    singly = one_by_one(fight, draft, "Who is ambushed")
    camouflaged = any("still" in each.stats.bonus for each in standing(fight) if each.name not in draft["targets"])
    still = toggle("Still and covered", draft, ("still",), hint="for camouflage")
    in_view: list[Control | None] = [
        sides or singly,
        chips("They are", [toggle("On the lookout", draft, ("alert",), hint=f"no {form.effect('distracted')}")]),
        chips("The ambushers are", [still]) if camouflaged else None,
    ]
    more = [singly if sides else None, *form.gm_modifiers("Infiltrate", "Perceive")]
    return Form(title_for("An ambush", "on", draft), draft, with_more(in_view, more), errors=nobody(draft))


def listed_effects(draft: Json, names: tuple[str, ...]) -> Iterator[Option]:
    chosen = draft["effect"].get("id")
    for name in names:
        turns = EFFECT_ROWS[name]["turns"]
        figures = (phrases.effect_figures(EFFECTS[name]), turns and phrases.duration(int(turns)))
        changes = edits(effect={} if name == chosen else {"id": name}, turns=None)
        yield option(EFFECTS[name].name, changes, on=name == chosen, hint=", ".join(filter(None, figures)))


def heavy_chip(fight: Fight, draft: Json) -> Option | None:
    if not is_heavy(fight.gravity):
        return None
    heavy = high_gravity(fight.gravity)
    on = draft["effect"].get("id") == heavy.id
    changes = edits(effect={} if on else {"id": heavy.id, "modifier": heavy.modifier})
    return option(heavy.name, changes, on=on, hint=phrases.signed(heavy.modifier))


def toxin_chips(draft: Json) -> Iterator[Option]:
    for name, toxin in TOXIN_EFFECTS.items():
        on = draft["effect"].get("id") == name
        yield option(toxin.name, edits(effect={} if on else {"id": name}, turns=None), on=on)


def own_effect_controls(effect: Json) -> list[Control | None]:
    """What few effects of the GM's own need."""
    kinds = (
        toggle("Eats armor", effect, ("effect", "traits"), ["erodes-armor"]),
        toggle("Outlasts the fight", effect, ("effect", "lingers")),
    )
    return [
        chips("Against armor", picks(("effect", "armor"), titled("none", *ARMOR_TYPES), effect.get("armor", "none"))),
        chips("It", kinds),
        field("number", "Mends a turn", ("effect", "heals"), 0, 3),
        field("number", "To hit them", ("effect", "to_hit"), 0, 3) | {"signed": True},
    ]


def replacing(fight: Fight, draft: Json, name: str) -> Control | None:
    having = [each.name for each in fight.fighters if each.name in draft.get("targets", ()) and namesake(each, name)]
    return note(f"This takes the place of the {name} already on {phrases.listed(having)}.", "muted") if having else None


def effect_form(fight: Fight, draft: Json) -> Form:
    draft = {"effect": {}} | opened(draft)
    effect, listed = draft["effect"], draft["effect"].get("id")
    vectors = TOXINS[listed].vectors if listed in TOXINS else ()
    breathed = toggle("Breathed in", draft, ("inhaled",), hint="starts a turn sooner")
    usual_turns = EFFECT_ROWS[listed]["turns"] if listed in EFFECT_ROWS else ""
    turns = None if listed in TOXIN_EFFECTS else field("number", "Turns", ("turns",), usual_turns or "no end")
    own = [
        field("text", "Or one of your own", ("effect", "name"), "Behind the crate", 6),
        field("text", "Damage a turn", ("effect", "damage"), "none"),
        turns,
        field("number", "On tests", ("effect", "modifier"), 0) | {"signed": True},
    ]
    who, folded = placed(draft, who_controls(fight, draft, living(fight)))
    in_view = [
        chips("Effect", (*listed_effects(draft, USUAL_EFFECTS), heavy_chip(fight, draft))),
        *([turns] if listed else own),
        *who,
        replacing(fight, draft, LISTED[listed].name if listed in LISTED else str(effect.get("name", "")).strip()),
    ]
    more = [
        *(() if listed else own_effect_controls(effect)),
        chips("Rarer effects", listed_effects(draft, OTHER_EFFECTS)),
        chips("Toxins", toxin_chips(draft)),
        chips("It is", [breathed]) if "inhalation" in vectors and vectors[1:] else None,
        *folded,
    ]
    unnamed = [] if listed or str(effect.get("name", "")).strip() else [InputError("Choose an effect, or name one.")]
    title = title_for("An effect", "on", draft)
    return Form(title, draft, with_more(in_view, more), verb="Add", errors=nobody(draft) or unnamed)


def condition_form(fight: Fight, draft: Json) -> Form:
    draft = {"condition": USUAL_CONDITIONS[0].value} | draft
    beginning = draft.get("on", True)

    def named(conditions: Iterable[Condition]) -> list[Option]:
        labels = {each.value: phrases.condition_name(each, fight.gravity).capitalize() for each in conditions}
        return picks(("condition",), labels, draft["condition"])

    ways = (
        option("Begins", edits(on=None), on=beginning),
        option("Ends", edits(on=False, turns=None), on=not beginning),
    )
    in_view = [
        chips("Condition", named(USUAL_CONDITIONS)),
        in_one_row(chips("It", ways), 4),
        field("number", "Turns", ("turns",), "no end") if beginning else None,
        *who_controls(fight, draft, living(fight)),
    ]
    rare = chips("Rarer conditions", named(each for each in Condition if each not in (*USUAL_CONDITIONS, *STANCES)))
    title = title_for("A condition", "for", draft)
    return Form(title, draft, with_more(in_view, [rare]), verb="Apply" if beginning else "End it", errors=nobody(draft))


def remove_form(fight: Fight, draft: Json) -> Form:
    fallen = [each for each in fight.fighters if each.out]
    controls = [
        *who_controls(fight, draft, fight.fighters, together("The fallen", fallen, draft) if fallen else None),
        note("They leave this fight, and stay in the roster if they are in it. Undo brings them back.", "muted"),
    ]
    count = len(draft.get("targets", ()))
    verb = f"Remove {phrases.counted(count, 'fighter')}" if count else "Remove"
    return Form("Remove from the fight", draft, [section("", controls)], verb=verb, errors=nobody(draft))


def timers(fight: Fight, fighter: Fighter) -> Iterator[tuple[int, str, str]]:
    """For all that runs out on a fighter: its last turn, its name, and the time left as their row has it."""
    for condition in fighter.status.conditions:
        if condition not in STANCES and (until := fighter.status.until.get(condition)):
            name = phrases.condition_name(condition, fight.gravity).capitalize()
            yield until, name, phrases.time_left(until, fight.turn)
    for effect in fighter.status.lasting:
        if effect.until is not None:
            yield effect.until, effect.name, phrases.time_left(effect.until, fight.turn, effect)


def timer_chips(fight: Fight, chosen: object) -> Iterator[Option]:
    bearers: dict[tuple[int, str, str], list[str]] = {}
    for each in living(fight):
        for timer in timers(fight, each):
            bearers.setdefault(timer, []).append(each.name)
    for (until, name, left), names in sorted(bearers.items()):
        # The present turn has to end too.
        turns = max(1, until - fight.turn + 1)
        hint = f"{left}, through turn {until}" if turns > 1 else left
        yield option(f"{crowd_name(names)}: {name}", edits(turns=turns), on=turns == chosen, hint=hint)


def wait_form(fight: Fight, draft: Json) -> Form:
    draft = {"turns": TURNS_IN["minute"]} | draft
    chosen = as_number(draft["turns"])
    controls = [
        in_one_row(chips("How long", picks(("turns",), WAITS, chosen))),
        chips("Or until this is over", timer_chips(fight, chosen)),
        field("number", "Turns, counting this one", ("turns",), "", 6),
    ]
    return Form("Skip time", draft, [section("", controls)], verb="Skip")
