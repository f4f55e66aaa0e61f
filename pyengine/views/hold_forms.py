"""The forms of keeping a hold, and of breaking one."""

from pyengine.actions.melee.grapple import MOVES, BreakFree
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control
from pyengine.rules import arms
from pyengine.rules.damage import melee_damage
from pyengine.rules.holds import strikes_in_hold
from pyengine.rules.target_numbers import best
from pyengine.state.fight import Fight
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.controls import (
    chips,
    edits,
    option,
    picks,
    section,
    tried,
)
from pyengine.views.form import Form
from pyengine.views.place_forms import NOWHERE, drag_controls
from pyengine.wording import phrases, workings


def hold_form(fight: Fight, draft: Json) -> Form:
    dragging = draft.get("move") == "move" and fight[draft["by"]].status.at
    draft, whither = drag_controls(fight, draft) if dragging else (draft, [])
    plans = form.rough_plans(fight, draft, "meters")
    moves = picks(("move",), {None: "Only hold", **titled(*MOVES)}, draft.get("move"))
    staying = [each | {"edits": [*each["edits"], *edits(**NOWHERE)]} for each in moves]
    controls: list[Control | None] = [tried(chips("And also", staying))]
    controls += whither
    for plan in plans:
        controls.append(
            form.defense_chips(f"{plan.target} resists with", plan, {way: edits(resist=way) for way in plan.defenses})
        )
    holder = fight.find(draft["by"], "by")
    if draft.get("move") == "damage" and (glove := arms.shocking_glove(holder)):
        controls.append(chips(glove.name, [form.shock_switch(draft)]))
    own_attacks = (
        option(
            weapon.name,
            edits(do="attack", weapon=name, targets=[holder.status.holding], move=None, **NOWHERE),
            hint=phrases.dice(damage.formula),
        )
        for name, weapon in arms.by_reference(holder.ready_weapons).items()
        if strikes_in_hold(holder, weapon) and (damage := melee_damage(holder, weapon))
    )
    controls.append(chips("Or attack, and keep the hold", own_attacks))
    sections = [section("", [*controls, *form.spend_chips(fight, draft, plans)])]
    return Form(f"{holder.name} holds {holder.status.holding}", draft, sections, verb="Keep hold")


def break_free_form(fight: Fight, draft: Json) -> Form:
    holders = fight.holders(fight.find(draft["by"], "by"))
    draft = {"targets": [each.name for each in holders[:1]]} | draft
    plans = form.rough_plans(fight, draft)
    if not holders:
        title = f"{draft['by']} frees {draft['targets'][0]}" if draft["targets"] else f"{draft['by']} breaks free"
        return Form(
            title, draft, [section("", [form.gm_modifiers("Struggle")[0], *form.spend_chips(fight, draft, plans)])]
        )
    controls: list[Control | None] = [form.target_chips(fight, draft, holders) if len(holders) > 1 else None]
    for plan in plans:
        attempts = BreakFree(do="break-free", by=draft["by"]).attempts(fight, fight[plan.target])
        hints = {way: workings.needed(test) for way, test in attempts.items()}
        ways = picks(
            ("using",), {way: test.skill for way, test in attempts.items()}, draft.get("using", best(attempts)), hints
        )
        grips = {way: edits(holder_using=way) for way in plan.defenses}
        controls += [
            None if fight[draft["by"]].sheet.unknown else chips("With", ways),
            form.defense_chips(f"{plan.target} holds on with", plan, grips),
        ]
    more = [*form.gm_modifiers("Struggle", "Grip"), *form.spend_chips(fight, draft, plans)]
    return Form(
        f"{draft['by']} breaks free", draft, [section("", controls), section("More options", more, folded=True)]
    )
