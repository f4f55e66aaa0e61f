"""The forms of defending against a roll that is called out, and of taking the damage that is called out."""

from pyengine.actions.incoming import Defend
from pyengine.actions.step import Step
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.parsing.reading import Json
from pyengine.parsing.spelling import folded
from pyengine.play.sides import likely_targets
from pyengine.replies.fights import Intent
from pyengine.replies.forms import Control
from pyengine.runtime.events import Event, Tested, Undecided, Verdict
from pyengine.state.fight import Fight
from pyengine.views import form
from pyengine.views.action_forms import titled, trait_chips
from pyengine.views.controls import chips, edits, field, in_one_row, option, picks, section, toggle, tried
from pyengine.views.form import Form
from pyengine.wording.report import only

KINDS = {"blow": "Blow", "grab": "Grab", "shot": "Shot", "area": "Area"}
TRAITS = ("armor-piercing", "knockdown", "shock", "stun", "pain", "blinding", "entangling", "fire")
# What may be typed after the damage, as it is called out: a kind of armor, a trait, or a word that adds nothing.
SPOKEN = {"ap": "armor-piercing", "damage": "", "dv": "", **{each: each for each in (*ARMOR_TYPES, *TRAITS)}}


def as_spoken(draft: Json) -> Json:
    """Once every word after the damage is known, they move to their chips."""
    amount, *words = folded(str(draft.get("damage", ""))).replace(",", " ").split() or [""]
    if not words or not SPOKEN.keys() >= {*words}:
        return draft
    meant = [SPOKEN[each] for each in words]
    traits = dict.fromkeys((*draft.get("traits", ()), *(each for each in meant if each in TRAITS)))
    armor = next((each for each in meant if each in ARMOR_TYPES), draft.get("armor", "kinetic"))
    return draft | {"damage": amount, "armor": armor, "traits": list(traits)}


def with_defender(fight: Fight, draft: Json) -> tuple[Json, list[Control | None]]:
    """The draft with a target, and the rows for who attacks whom where there is a choice."""
    attacker = fight[draft["by"]]
    whole = [each for each in likely_targets(fight, attacker) if not each.sheet.unknown]
    draft = draft | {"targets": (draft.get("targets") or [each.name for each in whole])[:1]}
    unknown = [each for each in fight.fighters if each.sheet.unknown]
    asks_who = len(unknown) > 1 or draft["do"] == "defend"
    return draft, [
        form.fighter_chips(fight, None, "From", unknown, "by", attacker.name) if asks_who else None,
        form.target_chips(fight, draft, whole) if len(whole) > 1 else None,
    ]


def defend_form(fight: Fight, draft: Json) -> Form:
    draft, who = with_defender(fight, draft)
    plans = form.rough_plans(fight, draft, "dice", "needs")
    kinds = (
        option(label, edits(kind=kind, defense=None), on=kind == draft.get("kind", "blow"))
        for kind, label in KINDS.items()
    )
    in_view = [
        *who,
        field("number", "They rolled", ("dice", "attack"), "not told yet", 3),
        field("number", "They need", ("needs", "attack"), "it is a success", 3),
        in_one_row(tried(chips("It is a", kinds))),
        *(
            form.defense_chips("Defend with", plan, {way: edits(defense=way) for way in (*plan.defenses, "none")})
            for plan in plans
        ),
    ]
    more = [
        form.gm_modifiers()[1],
        *form.spend_chips(fight, draft, plans),
        chips("Other", [toggle("Specialization", draft, ("defense_specialized",), hint=form.effect("specialization"))]),
    ]
    sections = [section("", in_view), section("More options", more, folded=True)]
    return Form(f"{' '.join(draft['targets'])} defends", draft, sections, verb="Go on")


def take_hit_form(fight: Fight, draft: Json) -> Form:
    draft, who = with_defender(fight, as_spoken(draft))
    kinds = {kind: label for kind, label in KINDS.items() if kind != "grab"}
    in_view = [
        *who,
        field("number", "Damage", ("damage",), "12", 2),
        in_one_row(chips("Against", picks(("armor",), titled(*ARMOR_TYPES, "none"), draft.get("armor", "kinetic"))), 4),
        trait_chips(("traits",), draft.get("traits", []), TRAITS),
        in_one_row(chips("It is a", picks(("kind",), kinds, draft.get("kind", "blow")))),
        chips("Dodged", [toggle("Half damage", draft, ("dodged",))]) if draft.get("kind") == "area" else None,
    ]
    return Form(
        f"{' '.join(draft['targets'])} takes a hit", draft, [section("", in_view)], verb="Take it", only_checks=True
    )


def damage_to_take(step: Step, events: list[Event]) -> Intent | None:
    """After a defense that has failed, or may have. An area attack hurts even those who dodge."""
    if not isinstance(step, Defend) or step.kind == "grab":
        return None
    won, waits = only(Verdict, events)[0].won, only(Undecided, events)
    attack = next((each.roll for each in only(Tested, events) if each.test.who == step.by), None)
    dodged = step.kind == "area" and not won and bool(waits[0].against if waits else attack and attack.success)
    if not (won or waits or dodged):
        return None
    draft = {"do": "take-hit", "by": step.by, "targets": list(step.targets), "kind": step.kind}
    return {"label": "Take half" if dodged else "Take the hit", "draft": draft | ({"dodged": True} if dodged else {})}
