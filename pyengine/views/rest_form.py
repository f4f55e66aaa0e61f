"""The form of a rest, which says ahead who will be fit when."""

from pyengine.actions.care import needs_care, needs_first_aid
from pyengine.actions.gm.rest import COMFORTS, ROBOTICS, Rest
from pyengine.actions.step import cannot_act
from pyengine.book.catalogue import DRUG_ROWS
from pyengine.book.effects import begun
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control
from pyengine.rules import recovery
from pyengine.rules.drugs import as_it_works
from pyengine.rules.harm import turns_to_live
from pyengine.rules.recovery import LONGEST_REST
from pyengine.rules.target_numbers import PARAMEDIC, can_use, rating
from pyengine.rules.ticking import is_fatal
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
    picks,
    select,
    toggle,
    toggled,
)
from pyengine.views.form import Form
from pyengine.views.gm_forms import with_more
from pyengine.views.group_form import crowd_name
from pyengine.views.selection import living, nobody, party, who_controls
from pyengine.wording import phrases
from pyengine.wording.notes import injuries

LENGTHS = {1: "1 hour", 8: "8 hours", 24: "1 day", 72: "3 days", None: "Until fit"}
CARE_NAMES = {None: "None", "meds": "Meds", "fixers": "Fixers", "spray": "Spray", "vat": "A vat"}


def leaves_biomods_open(fighter: Fighter) -> bool:
    return fighter.stats.biomorph and not fighter.sheet.morph and not fighter.stats.has("biomods")


def is_likely_modified(fighter: Fighter) -> bool:
    """Nearly every transhuman has biomods, and few sheets that name no morph bother to say so."""
    return leaves_biomods_open(fighter) and not any(map(fighter.stats.has, ("animal", "smart-animal", "alien-mind")))


def helpers(fight: Fight, draft: Json, skill: str) -> list[Fighter]:
    """Those of the party who can try, the best first."""
    able = (
        each
        for each in fight.combatants
        if each.name in draft["targets"] and not cannot_act(fight, each, even_held=True) and can_use(each, skill)
    )
    return sorted(able, key=lambda each: -(rating(each, skill) or each.sheet.cog))


def opening(fight: Fight, draft: Json) -> Json:
    """Untrained first aid does as much harm as good, so nobody gives it unasked. A repair can only fail."""
    draft = {"targets": [each.name for each in party(fight)]} | draft
    medics = [each for each in helpers(fight, draft, PARAMEDIC) if rating(each, PARAMEDIC)]
    start = {
        "hours": 8,
        "medic": medics[0].name if medics else None,
        "mechanic": next((each.name for each in helpers(fight, draft, ROBOTICS)), None),
        "biomods": [each.name for each in fight.combatants if is_likely_modified(each)],
        "in_air": fight.environment != "normal",
    }
    return {name: value for name, value in start.items() if value} | draft | {"opened": True}


def helper_list(fight: Fight, draft: Json, label: str, key: str, skill: str) -> Control:
    names: dict[str | None, str] = {None: "Nobody"}
    for each in helpers(fight, draft, skill):
        names[each.name] = f"{each.name}, {rating(each, skill) or 'untrained'}"
    return select(label, picks((key,), names, draft.get(key)), 3)


def outlook(fight: Fight, step: Rest, patient: Fighter) -> str:
    """By the book's fixed figures, and without counting on first aid."""
    if (care := step.care_for(patient)) in DRUG_ROWS and (dose := as_it_works(patient, begun(str(care), fight.turn))):
        patient = patient.without_effects(lambda each: each.id == care)
        patient = patient.but(effects=(*patient.status.effects, dose))
    hurt = injuries(patient.status.damage, patient.status.wounds)
    if (hours := recovery.hours_to_heal(patient, step.regimen(patient))) is not None:
        return f"{hurt} · about {phrases.hours_text(hours)}"
    if step.mechanic and step.needs_mechanic(patient):
        return f"{hurt} · {phrases.hours_text(recovery.repairable(patient, LONGEST_REST)[2])} of repairs"
    return f"{hurt} · {'needs repairs' if not patient.stats.biomorph else f'over {phrases.hours_text(LONGEST_REST)}'}"


def dangers(step: Rest, resting: list[Fighter]) -> tuple[list[InputError], Control | None]:
    """Time runs on as it does in a fight, so whatever is killing someone has to be dealt with first."""
    bleeding = (each for each in resting if turns_to_live(each) and step.care != "vat")
    dying = [f"{each.name} is bleeding out: stabilize them first." for each in bleeding]
    hurting = [(each.name, it) for each in resting for it in each.status.lasting if it.damage or is_fatal(it)]
    deadly = [(name, it) for name, it in hurting if not (step.in_air and it.id == "suffocating")]
    dying += (
        f"{name} would not live through {it.name}: end it first."
        for name, it in deadly
        if is_fatal(it) or it.until is None
    )
    running = [f"{name}’s {it.name}" for name, it in deadly]
    return list(map(InputError, dying[:1])), note(
        dying[0] if dying else (running and f"Still at work: {phrases.listed(running)}.") or "", "warning"
    )


def rest_form(fight: Fight, draft: Json) -> Form:
    draft = draft if draft.get("opened") else opening(fight, draft)
    draft = {"targets": []} | draft
    step = form.rough_step(draft, "hours")
    assert isinstance(step, Rest)
    resting = step.resting(fight) if step.targets else []
    hurt = [each for each in resting if needs_care(each)]
    shells, flesh = ([each for each in hurt if each.stats.biomorph == alive] for alive in (False, True))
    useful = {"meds": flesh, "fixers": shells}
    care = {
        kind: name for kind, name in CARE_NAMES.items() if useful.get(kind or "", hurt) or kind == draft.get("care")
    }
    errors, warning = dangers(step, resting)
    lines = (f"{each.name}: {outlook(fight, step, each)}" for each in hurt)
    in_view = [
        warning,
        in_one_row(chips("For", picks(("hours",), LENGTHS, as_number(draft.get("hours"))))),
        chips("Care", picks(("care",), care, draft.get("care"))) if hurt else None,
        helper_list(fight, draft, "First aid by", "medic", PARAMEDIC) if any(map(needs_first_aid, hurt)) else None,
        helper_list(fight, draft, "Repairs by", "mechanic", ROBOTICS) if any(map(step.needs_mechanic, hurt)) else None,
        note("\n".join(lines) if hurt else "Nobody is hurt."),
        chips("Where", [toggle("Back in air", draft, ("in_air",))]) if fight.environment != "normal" else None,
    ]
    unsure = (each.name for each in resting if leaves_biomods_open(each))
    chosen = draft.get("biomods", [])
    more = [
        field("number", "Hours", ("hours",), "until fit", 6),
        *who_controls(fight, draft, living(fight)),
        chips(
            "Recharge",
            picks(("recharge",), {None: "As time allows", "short": "Short", "none": "None"}, draft.get("recharge")),
        ),
        chips(
            "Conditions",
            picks(("comfort",), titled(*COMFORTS), step.comfort, {name: f"× {n}" for name, n in COMFORTS.items()}),
        ),
        chips("Doses", [toggle("Another when one runs out", draft, ("redose",))])
        if step.care not in ("none", "vat")
        else None,
        chips(
            "Taken to have biomods",
            (option(name, edits(biomods=toggled(chosen, name)), on=name in chosen) for name in unsure),
        ),
    ]
    title = f"{crowd_name([each.name for each in resting])} rest{'s' * (len(resting) == 1)}" if resting else "Rest"
    return Form(title, draft, with_more(in_view, more), verb="Rest", errors=nobody(draft) or errors)
