"""The forms of what the GM calls for: stress, an ambush, an effect, a condition, removal, and time passing."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyengine.book.catalogue import DRUG_ROWS, TOXINS, WARE
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, LISTED, TOXIN_EFFECTS, high_gravity, is_heavy
from pyengine.book.stress import HALF
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Option, Section
from pyengine.rules.breathing import is_exposed
from pyengine.rules.drugs import as_it_works, runs_apps
from pyengine.rules.lasting import namesake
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
from pyengine.wording.power_descriptions import item_hint

USUAL_STRESS = ("1d6", "1d10", "1d10+3")
USUAL_EFFECTS = ("burning", "corrosion", "infected", "pain")
OTHER_EFFECTS = (
    "thermite",
    "scrappers-gel",
    "regenerating",
    "entangled",
    "disoriented",
    "coughing",
    "harried",
    "no-air",
    "curled-up",
    "frenzy",
)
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


def drug_picker(draft: Json) -> Control:
    drugs = sorted((WARE[name] for name in DRUG_ROWS), key=lambda each: each.name)
    options = (
        option(
            each.name,
            edits(effect={"id": each.id}, turns=None),
            on=draft["effect"].get("id") == each.id,
            hint=item_hint(each),
        )
        for each in drugs
    )
    return picker("A drug", options)


def dose_controls(fight: Fight, draft: Json, drug: str) -> list[Control | None]:
    takers = [each for each in fight.fighters if each.name in draft.get("targets", ())]
    wired = any(map(runs_apps, takers))
    app = toggle("A narcoalgorithm", draft, ("narcoalgorithm",), hint="for a cyberbrain")
    idle = [] if draft.get("narcoalgorithm") else [each.name for each in takers if not as_it_works(each, EFFECTS[drug])]
    return [
        note(phrases.full_stop(phrases.sentence_case(item_hint(WARE[drug]))), "muted"),
        note(f"It does nothing for {phrases.listed(idle)}." if idle else "", "warning"),
        chips("It is", [app]) if wired and DRUG_ROWS[drug]["type"] in ("biochem", "nano") else None,
    ]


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
        drug_picker(draft),
        *(dose_controls(fight, draft, listed) if listed in DRUG_ROWS else [turns] if listed else own),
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
        if (ends := effect.ends(fight.turn)) is not None and not effect.flagged("next-action"):
            yield ends, effect.name, phrases.time_left(ends, fight.turn, effect)


def timer_chips(fight: Fight, chosen: object) -> Iterator[Option]:
    bearers: dict[tuple[int, str, str], list[str]] = {}
    for each in living(fight):
        for timer in timers(fight, each):
            bearers.setdefault(timer, []).append(each.name)
    for (until, name, left), names in sorted(bearers.items()):
        # The present turn has to end too.
        turns = max(1, until - fight.turn + 1)
        hint = f"{left}, through turn {until}" if 1 < turns <= TURNS_IN["minute"] else left
        yield option(f"{crowd_name(names)}: {name}", edits(turns=turns), on=turns == chosen, hint=hint)


def short_of_air(fight: Fight, turns: object) -> Control | None:
    is_long = isinstance(turns, int) and turns > TURNS_IN["minute"]
    names = [each.name for each in living(fight) if is_long and is_exposed(fight, each)]
    return note(f"Lack of air, or the cold, may kill {crowd_name(names)} meanwhile." if names else "", "warning")


def wait_form(fight: Fight, draft: Json) -> Form:
    draft = {"turns": TURNS_IN["minute"]} | draft
    chosen = as_number(draft["turns"])
    is_long = isinstance(chosen, int) and chosen >= TURNS_IN["hour"]
    controls = [
        in_one_row(chips("How long", picks(("turns",), WAITS, chosen))),
        chips("Or until this is over", timer_chips(fight, chosen)),
        field("number", "Turns, counting this one", ("turns",), "", 6),
        short_of_air(fight, chosen),
        chips("To heal and recharge", [option("Rest instead…", edits(do="rest", turns=None))]) if is_long else None,
    ]
    return Form("Skip time", draft, [section("", controls)], verb="Skip")
