"""Any action's form, with someone unknown on the other side.

A fighter who is alone acts against "Someone", who joins the fight with that step. What is known of them is typed into
the same form, and goes with the step under `known`, by name. The page takes the two as one action.
"""

from dataclasses import replace

from pyengine.advice.candidates import picked
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, label, list_of, map_of, plain, within
from pyengine.play.last_attacks import MELEE
from pyengine.play.sides import lone_player
from pyengine.replies.forms import Control, FormView, Option, Section
from pyengine.state.between import free_name, stem
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import SOMEONE
from pyengine.state.validation import checked
from pyengine.views import form, known
from pyengine.views.controls import edits, note, option, section
from pyengine.views.layout import form_view, with_errors

# The forms that have another side.
AGAINST = (
    *MELEE,
    "shoot",
    "aim",
    "catch-in-fire",
    "blast",
    "lob",
    "power",
    "sleight",
    "provoke",
    "oppose",
    "defend",
    "take-hit",
)


def someone_new(fight: Fight) -> str:
    return free_name(SOMEONE, fight.places)


def what_is_known(fighter: Fighter) -> Json:
    return picked(plain(fighter), *known.SHAPES)


def informed(fight: Fight, given: object) -> tuple[Fight, list[InputError]]:
    """The fight with these unknown fighters in it, and known as far as this and no further."""
    fighters, errors = dict(fight.by_name), list[InputError]()
    for name, figures in within("known", map_of(known.known_shape), given).items():
        was = plain(fighters[name]) if name in fighters else {"name": name, "unknown": True}
        if not was.get("unknown"):
            raise InputError("is for someone unknown", "known", name)
        start = {key: value for key, value in was.items() if key not in known.SHAPES}
        fighters[name], faults = known.described(start, figures, "known", name)
        errors += faults
    if len(fighters) > MOST_FIGHTERS:
        raise InputError(f"a fight holds at most {MOST_FIGHTERS} fighters")
    return checked(replace(fight, fighters=tuple(fighters.values()))), errors


def parties(draft: Json) -> list[str]:
    return [within("by", label, draft["by"]), *within("targets", list_of(label), draft.get("targets") or [])]


def reach_matters(fight: Fight, draft: Json, other: Fighter) -> bool:
    """Whether the known side's number would change, if the other's Reach were the least that it could be."""

    def needed(reach: int | None) -> list[int]:
        plans = form.rough_plans(fight.with_fighter(other.with_sheet(reach=reach)), draft, *known.TYPED)
        return [test.needed for plan in plans for test in (plan.acting, plan.resisting) if test and test.known]

    return needed(0) != needed(None)


def known_sections(fight: Fight, draft: Json, other: Fighter, given: Json) -> tuple[Control | None, Section]:
    """What is in view, and what is folded away."""
    path, is_target = ("known", other.name), other.name != draft["by"]
    reach = known.reach_chips(path, given) if draft["do"] in (*MELEE, "defend") else None
    in_view = reach if reach and reach_matters(fight, draft, other) else None
    fray, *body = known.figure_fields(path, None, form.rough_plans(fight, draft, *known.TYPED))
    uncounted = other.is_known("durability") and not other.status.damage
    about_a_target = (
        # With a Fray the app would roll their defense, which at a player's table is the GM's to roll.
        None if lone_player(fight) and not other.is_known("fray") else fray,
        *body,
        known.what_is_missing(other),
        note("Earlier hits were not counted. Type what got through." if uncounted else "", "muted"),
        *known.hurt_fields(path, other),
    )
    controls = [
        *(about_a_target if is_target else ()),
        None if in_view else reach,
        known.condition_chips(path, given.get("conditions", []), known.IN_DEFENSE if is_target else known.IN_A_FIGHT),
        known.size_chips(path, given),
    ]
    return in_view, section(f"What is known of {other.name}", controls, folded=True)


def someone_else(fight: Fight, draft: Json) -> Option:
    name = someone_new(fight)
    if fight[draft["by"]].sheet.unknown:
        return option("Someone else", edits(by=name))
    return option("Someone else", edits(targets=[*(draft["targets"] if draft.get("several") else ()), name]))


def form_with_someone(fight: Fight, draft: Json) -> FormView:
    if draft.get("do") not in AGAINST or not draft.get("by"):
        return form_view(fight, draft)
    named = parties(draft)
    newcomers = [name for name in named if name not in fight.places and stem(name) == SOMEONE]
    if len(named) == 1 and all(each.sheet.unknown and each.out for each in fight.combatants if each.name != named[0]):
        newcomers = [someone_new(fight)]
    others = {each.name: what_is_known(each) for each in fight.fighters if each.sheet.unknown}
    if not newcomers and not others:
        return form_view(fight, draft)
    typed = within("known", map_of(known.known_shape), draft.get("known", {}))
    every: Json = others | {name: {} for name in newcomers}
    # What was typed of one who is no longer in the form would act unseen.
    every |= {name: typed[name] for name in named if name in typed and name in every}
    told, errors = informed(fight, every)
    view = form_view(told, draft)
    draft = view["draft"]
    given = {name: every[name] for name in parties(draft) if name in every}
    for name in () if draft["do"] == "take-hit" else given:
        in_view, folded = known_sections(told, draft, told[name], given[name])
        view["sections"][0]["controls"] += [in_view] if in_view else []
        view["sections"].insert(1, folded)
    first = view["sections"][0]["controls"][0]
    if others and lone_player(fight) and first["kind"] == "chips" and first["options"][0]["label"] in every:
        first["options"].append(someone_else(told, draft))
    news = {name: each for name, each in given.items() if name in newcomers or each != others[name]}
    step = view["step"] and view["step"] | ({"known": news} if news else {})
    return with_errors(view | {"draft": draft | {"known": given}, "step": step}, errors)
