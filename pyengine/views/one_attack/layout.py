"""The form of One attack. Its draft is an attack's, with both sides and the place under `one`."""

from dataclasses import replace

from pyengine.book.weapons import UNARMED, skill_rating
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, map_of, one_of, plain, text, within
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.favorites import usual_means
from pyengine.play.last_attacks import ATTACKS, MELEE
from pyengine.replies.fights import Intent
from pyengine.replies.forms import Control, FormView, Prepared
from pyengine.rules.target_numbers import rating, skill_label
from pyengine.state.between import free_names
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.validation import checked
from pyengine.views import form, known
from pyengine.views.assault import is_chosen, taking_up
from pyengine.views.controls import as_number, chips, edited, field, section, toggle
from pyengine.views.drafts import action_draft, having
from pyengine.views.group_form import sets
from pyengine.views.keeping import new_identity
from pyengine.views.layout import form_view, with_errors
from pyengine.views.one_attack import sides
from pyengine.views.one_attack.side_controls import body_chips, weapon_controls, whole_picker
from pyengine.views.one_attack.sides import ATTACKER, TARGET
from pyengine.views.set_up.form import attempt
from pyengine.views.set_up.opening import editable
from pyengine.views.set_up.roster import Roster
from pyengine.views.someone import reach_matters

MOST_TARGETS = 4
PLACES: dict[str, Json] = {
    "Microgravity": {"gravity": 0},
    "Underwater": {"environment": "underwater"},
    "Vacuum": {"environment": "vacuum"},
}
# `armed` names who and what the attack's own keys were last set for.
# `typed` keeps a side that a whole fighter has replaced.
one_shape = having(
    attacker=sides.side_shape, target=sides.side_shape, typed=map_of(sides.side_shape), where=one_of(PLACES), armed=text
)


def fight_of(table: Fight, attacker: Fighter, target: Fighter, draft: Json, where: str) -> Fight:
    """Several targets are all alike. The open fight's settings are the table's, so they hold here too."""
    names = free_names(target.name, MOST_TARGETS if draft.get("several") else 1, [attacker.name])
    targets = (target.with_sheet(name=name) for name in names)
    return checked(Fight(fighters=(attacker, *targets), settings=table.settings, **PLACES.get(where, {})))


def aimed(fight: Fight, draft: Json, armed: str) -> tuple[Json, Means]:
    """The draft with its two sides' names, and with the attacker's weapon if they or it have changed."""
    attacker, *targets = fight.fighters
    named = [each.name for each in targets if each.name in draft.get("targets", ())] or [targets[0].name]
    if draft.get("several") and len(named) == 1:
        named = [each.name for each in targets[:2]]
    draft, every = draft | {"by": attacker.name, "targets": named}, arsenal(attacker)
    if attacker.sheet.unknown:
        means = next((each for each in every if each.arm is not UNARMED), every[0])
    else:
        means = usual_means(fight, attacker, every)
    if armed != draft["one"].get("armed"):
        draft = edited(draft, [*taking_up(draft, means, grappling=False), (("powers",), None)])
    return draft, next((each for each in every if is_chosen(draft, each)), means)


def to_keep(table: Fight, attacker: Fighter) -> Intent:
    """They go only to the roster, if the open fight has fighters of its own."""
    gear = {name: it for name, it in plain(attacker).items() if name not in sides.TYPED_ATTACKER or name == "size"}
    return {
        "label": "Keep the attacker",
        "draft": {"do": "edit", "fighter": editable(gear), "joins": not table.fighters},
    }


def to_save(fight: Fight) -> Prepared:
    """They are copies, so that a figure which was typed over changes nobody in the roster."""
    fighters = tuple(each.with_sheet(identity=new_identity()) for each in fight.fighters)
    return {"name": "One attack", "fight": plain(replace(fight, fighters=fighters))}


def one_attack_view(table: Fight, roster: Roster, draft: Json) -> FormView:
    """`table` is the open fight."""
    within("do", one_of(ATTACKS), draft.get("do"))
    one: Json = {"attacker": {}, "target": {}} | within("one", one_shape, draft.get("one"))
    mine, theirs = one["attacker"], one["target"]
    own_whole, their_whole = (sides.whole_fighter(table, roster, each) for each in (mine, theirs))
    (attacker, errors), (target, faults) = sides.attacker_of(own_whole, mine), sides.target_of(their_whole, theirs)
    fight = fight_of(table, attacker, target, draft, one.get("where", ""))
    armed = f"{attacker.name}/{mine.get('weapon')}/{len(arsenal(attacker))}"
    draft = action_draft(fight, draft | {"by": attacker.name}, ATTACKS) | {"one": one}
    draft, means = aimed(fight, draft, armed)
    skill = sides.skill_of(means)
    if "skill" in mine or not own_whole:
        total, wrong = attempt(skill_rating, as_number(mine.get("skill")), *ATTACKER, "skill")
        errors += wrong if "skill" in mine else [InputError("is required", *ATTACKER, "skill")]
        fight = fight if total is None else fight.with_fighter(sides.skilled(attacker, skill, total))
    view = form_view(fight, draft)
    draft, target = view["draft"], fight.fighters[1]

    def stays(control: Control) -> bool:
        """Whom the attack is on, and a typed attacker's weapon, are chosen with the sides."""
        return control["label"] != "Target" and (own_whole is not None or control["label"] != "With")

    attack, *more = view["sections"]
    for row in (each for each in attack["controls"] if each["kind"] == "chips"):
        # A sleight changes its user too, so it needs a fight that is kept.
        row["options"] = [each for each in row["options"] if not sets(each, ["sleight"])]
    plans = form.rough_plans(fight, draft, *known.TYPED)
    reach = known.reach_chips(TARGET, theirs) if not their_whole and draft["do"] in MELEE else None
    in_view = reach if reach and reach_matters(fight, draft, target) else None
    figure = rating(own_whole, skill) if own_whole else ""
    first = [
        field("number", skill_label(skill).partition(":")[0], (*ATTACKER, "skill"), figure)
        | {"missing": not own_whole and "skill" not in mine},
        whole_picker(table, roster, one, "attacker"),
        *(() if own_whole else weapon_controls(mine)),
        *filter(stays, attack["controls"]),
    ]
    second = [
        *known.figure_fields(TARGET, their_whole, plans),
        known.what_is_missing(target),
        in_view,
        whole_picker(table, roster, one, "target") | {"span": 6},
    ]
    about_attacker = [
        *known.hurt_fields(ATTACKER, attacker),
        known.condition_chips(ATTACKER, plain(attacker.status.conditions), known.IN_A_FIGHT[:-1]),
        *(() if own_whole else (chips("Body", body_chips(mine)), known.size_chips(ATTACKER, mine))),
    ]
    about_target = [
        *known.hurt_fields(TARGET, target),
        known.condition_chips(TARGET, plain(target.status.conditions), known.IN_DEFENSE),
        None if in_view else reach,
        None if their_whole else known.size_chips(TARGET, theirs),
        chips("Where", (toggle(name, one, ("one", "where"), name) for name in PLACES)),
    ]
    view |= {
        "title": "One attack",
        "draft": draft | {"one": one | {"armed": armed}},
        "sections": [
            section("", first),
            section("The other side, as far as you know it", second),
            *more,
            section("More about the attacker", about_attacker, folded=True),
            section("More about the target", about_target, folded=True),
        ],
        "advice": False,
        "fight": plain(fight),
    }
    if errors:
        # Until the attacker can be read, any odds or dice would be someone else's.
        unarmed = any(each.path[-1:] in (("dice",), ("length",)) for each in errors)
        view["plans"] = [each | {"odds": [], "damage": "" if unarmed else each["damage"]} for each in view["plans"]]
    view |= {"prepared": to_save(fight)} if own_whole else {"keep": to_keep(table, fight.fighters[0])}
    return with_errors(view, errors + faults)
