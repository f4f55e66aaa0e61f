"""The forms of what the GM calls for: a test, stress, an ambush, an effect, and time passing."""

from collections.abc import Iterator
from typing import Any

from pyengine.actions.gm.tests import CHECKS, test_name
from pyengine.book.catalogue import SKILLS
from pyengine.book.effects import EFFECT_ROWS, EFFECTS
from pyengine.book.stress import HALF
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, Reader, one_of
from pyengine.replies.forms import Chips, Control, Option
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.controls import chips, edits, field, option, picks, section, select, stepper, toggle
from pyengine.views.drafts import having, typed
from pyengine.views.form import Form
from pyengine.wording import phrases
from pyengine.wording.phrases import TURNS_IN

USUAL_TESTS = ("perceive", "infiltrate", "athletics", "free-fall", "fray", "som-check", "ref-check", "wil-check")
USUAL_STRESS = ("1d6", "1d10", "1d10+3")
USUAL_EFFECTS = ("burning", "corrosion", "infected", "pain")
OTHER_EFFECTS = ("thermite", "scrappers-gel", "regenerating", "entangled", "disoriented", "coughing", "harried")
WAITS = {
    1: "A turn",
    TURNS_IN["minute"]: "A minute",
    10 * TURNS_IN["minute"]: "10 minutes",
    TURNS_IN["hour"]: "An hour",
}
# Each of these past 1 g is felt as a wound, by someone who is not used to it.
HEAVY_STEP = 0.2
effect_shape = having(id=one_of(EFFECTS), **dict.fromkeys(("name", "damage", "modifier", "heals", "to_hit"), typed))
SHAPES: dict[str, dict[str, Reader[object]]] = {
    "effect": {"effect": effect_shape, "turns": typed},
    "stress": {"value": typed},
    "wait": {"turns": typed},
}


def by_side(fight: Fight) -> dict[str, list[Fighter]]:
    """Those who are not out."""
    sides: dict[str, list[Fighter]] = {}
    for each in fight.fighters:
        if each.sheet.side and not each.out:
            sides.setdefault(each.sheet.side, []).append(each)
    return sides


def side_chips(fight: Fight, draft: Json, label: str = "A whole side") -> Chips | None:
    def chip(side: str, members: list[Fighter]) -> Option:
        names = [each.name for each in members]
        return option(side, edits(targets=names), on=set(names) == set(draft.get("targets", ()))) | {
            "color": fight.sides[side]
        }

    return chips(label, (chip(*each) for each in by_side(fight).items()))


def who_controls(fight: Fight, draft: Json) -> Iterator[Control | None]:
    yield side_chips(fight, draft)
    yield form.target_chips(fight, draft, fight.fighters, several=True, label="Or any of them", fewest=0)


def with_party(fight: Fight, draft: Json) -> Json:
    """Tests are mostly for the players: the side that rolls its own dice, or else the first."""
    sides = by_side(fight).values()
    party = max(sides, key=lambda members: any(each.sheet.own_dice for each in members), default=fight.fighters[:1])
    return {"targets": [each.name for each in party]} | draft


def nobody(draft: Json) -> list[InputError]:
    return [] if draft.get("targets") else [InputError("Choose at least one fighter.")]


def own_spends(fight: Fight, draft: Json) -> list[Control | None]:
    """With several rollers, each is offered their points at their own roll."""
    return form.spend_chips(fight, draft, form.rough_plans(fight, draft))


def test_form(fight: Fight, draft: Json) -> Form:
    draft = {"skill": USUAL_TESTS[0]} | with_party(fight, draft)
    trained = (skill for each in fight.fighters for skill in each.sheet.skills)
    others = sorted({*CHECKS, *(each for each in SKILLS if not each.endswith(":")), *trained} - {*USUAL_TESTS})
    rare: dict[Any, str] = {USUAL_TESTS[0]: "Choose…", **{each: test_name(each) for each in others}}
    controls = [
        chips("Roll", picks(("skill",), {each: test_name(each) for each in USUAL_TESTS}, draft["skill"])),
        select("Another", picks(("skill",), rare, draft["skill"] if draft["skill"] in others else USUAL_TESTS[0]), 3),
        stepper("Modifier", ("modifier",), 10, signed=True),
        *who_controls(fight, draft),
        *own_spends(fight, draft),
    ]
    return Form("A test", draft, [section("", controls)], errors=nobody(draft))


def stress_form(fight: Fight, draft: Json) -> Form:
    draft = {"value": USUAL_STRESS[0]} | with_party(fight, draft)
    anyway: dict[Any, str] = {None: "Nothing", 1: "1", HALF: "Half"}
    controls = [
        chips("Stress Value", picks(("value",), {each: each for each in USUAL_STRESS}, draft["value"])),
        field("text", "Or these dice", ("value",), "1d6+2", 3),
        stepper("Modifier", ("modifier",), 10, signed=True),
        chips("On a success", picks(("on_success",), anyway, draft.get("on_success"))),
        *who_controls(fight, draft),
        chips("It is", [toggle("Fear", draft, ("fear",), hint="Stalwart helps")]),
    ]
    return Form("Stress", draft, [section("", controls)], errors=nobody(draft))


def ambush_form(fight: Fight, draft: Json) -> Form:
    draft = with_party(fight, draft)
    more = [
        form.target_chips(fight, draft, fight.fighters, several=True, label="Who is ambushed", fewest=0),
        *form.gm_modifiers("Infiltrate", "Perceive"),
    ]
    in_view = [
        side_chips(fight, draft, "Who walks into it"),
        chips("They are", [toggle("On the lookout", draft, ("alert",), hint=f"no {form.effect('distracted')}")]),
    ]
    sections = [section("", in_view), section("More options", more, folded=True)]
    return Form("An ambush", draft, sections, errors=nobody(draft))


def listed_effects(fight: Fight, draft: Json, names: tuple[str, ...]) -> Iterator[Option]:
    chosen = draft["effect"].get("id")
    for name in names:
        turns = EFFECT_ROWS[name]["turns"]
        hint = ", ".join(
            filter(None, (phrases.effect_figures(EFFECTS[name]), turns and phrases.counted(int(turns), "turn")))
        )
        changes = edits(effect={} if name == chosen else {"id": name}, turns=None)
        yield option(EFFECTS[name].name, changes, on=name == chosen, hint=hint)
    if names is USUAL_EFFECTS and (steps := int(round(fight.gravity - 1, 6) / HEAVY_STEP + 1e-9)) > 0:
        heavy = {"id": "heavy", "modifier": steps * EFFECTS["heavy"].modifier}
        yield option(
            EFFECTS["heavy"].name,
            edits(effect=heavy),
            on=chosen == "heavy",
            hint=phrases.signed(steps * EFFECTS["heavy"].modifier),
        )


def effect_form(fight: Fight, draft: Json) -> Form:
    draft = {"effect": {}} | draft
    effect, opened_for_one = draft["effect"], len(draft.get("targets", ())) == 1 and "several" not in draft
    draft |= {} if opened_for_one else {"several": True}
    own = [
        field("text", "Or one of your own", ("effect", "name"), "Behind the crate", 6),
        field("text", "Damage a turn", ("effect", "damage"), "none"),
        field("number", "On tests", ("effect", "modifier"), 0) | {"signed": True},
    ]
    rare = [
        chips("Against armor", picks(("effect", "armor"), titled("none", *ARMOR_TYPES), effect.get("armor", "none"))),
        chips(
            "It",
            [
                toggle("Eats armor", effect, ("effect", "traits"), ["erodes-armor"]),
                toggle("Outlasts the fight", effect, ("effect", "lingers")),
            ],
        ),
        field("number", "Mends a turn", ("effect", "heals"), 0, 3),
        field("number", "To hit them", ("effect", "to_hit"), 0, 3) | {"signed": True},
    ]
    in_view = [
        *(() if opened_for_one else who_controls(fight, draft)),
        chips("Effect", listed_effects(fight, draft, USUAL_EFFECTS)),
        *(() if "id" in effect else own),
        field(
            "number",
            "Turns",
            ("turns",),
            EFFECT_ROWS[effect["id"]]["turns"] or "no end" if "id" in effect else "no end",
        ),
    ]
    more = [chips("Rarer effects", listed_effects(fight, draft, OTHER_EFFECTS)), *(() if "id" in effect else rare)]
    unnamed = (
        [] if "id" in effect or str(effect.get("name", "")).strip() else [InputError("Choose an effect, or name one.")]
    )
    title = f"An effect on {draft['targets'][0]}" if opened_for_one else "An effect"
    sections = [section("", in_view), section("More options", more, folded=True)]
    return Form(title, draft, sections, verb="Add", errors=nobody(draft) or unnamed)


def wait_form(_: Fight, draft: Json) -> Form:
    draft = {"turns": TURNS_IN["minute"]} | draft
    controls = [
        chips("How long", picks(("turns",), WAITS, draft["turns"])),
        field("number", "Or this many turns", ("turns",), "", 3),
    ]
    return Form("Skip time", draft, [section("", controls)], verb="Skip")
