"""The form that adds a fighter, or corrects anything about one."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from pyengine.catalogue import MORPHS, SIZES, TOXINS
from pyengine.errors import InputError
from pyengine.reading import Json, plain, schema
from pyengine.rules.targets import PARAMEDIC, skill_label
from pyengine.state.fight import Fight
from pyengine.state.fighter import CONDITIONS, Fighter, fighter
from pyengine.state.sheet import KINDS, POOLS, Sheet
from pyengine.views import gear_controls
from pyengine.views.action_forms import titled
from pyengine.views.controls import (
    chips,
    entry,
    field,
    option,
    picks,
    removal,
    section,
    select,
    stepper,
    toggle,
    typed_in,
    with_value,
)
from pyengine.views.form import Form
from pyengine.views.gear_controls import NOTHING
from pyengine.wording.phrases import key_name

USUAL_SIDES = ("Team", "Enemy")
USUAL_SKILLS = ("athletics", "perceive", PARAMEDIC, "exotic:monowire-garrote")
TIMED = ("stunned", "incapacitated", "immobilized", "blinded", "dazed")
STAND_IN = {"name": "?", "durability": 1}
MOST_ERRORS = 50


def number(key: str, placeholder: object = "", label: str = "", span: int = 2) -> Json:
    return field("number", label or key_name(key), ("fighter", *key.split(".", 1)), placeholder, span)


def switch(label: str, key: str, on: bool, hint: str = "") -> Json:
    return option(label, [(("fighter", key), not on)], on=on, hint=hint)


def right_now(fight: Fight, data: Json, by: str) -> Iterator[Json | None]:
    conditions = data.get("conditions", [])

    def chip(condition: str) -> Json:
        on = condition in conditions
        now = [each for each in conditions if each != condition] if on else [*conditions, condition]
        return option(key_name(condition), [(("fighter", "conditions"), now)], on=on)

    yield stepper("Damage", ("fighter", "damage"))
    yield stepper("Wounds", ("fighter", "wounds"))
    # A hold is set on the holder, below.
    yield chips("Conditions", (chip(each) for each in CONDITIONS if each != "grappled" or each in conditions))
    for condition in (each for each in TIMED if each in conditions):
        yield number(f"until.{condition}", "no end", f"{key_name(condition)} through turn", 3)
    for index, dose in enumerate(data.get("doses", ())):
        name = TOXINS[dose["toxin"]].name
        yield entry(name, "a dose in the body", [removal(name, ("fighter", "doses", index))])
    yield stepper("On every test", ("fighter", "modifier"), 10, signed=True)
    yield number("initiative_roll", "not rolled", "Initiative die", 3)
    others = NOTHING | {each.name: each.name for each in fight.fighters if each.name != by}
    yield select("Holding", picks(("fighter", "holding"), others, data.get("holding")), span=3)
    end = ("fighter", "doses", len(data.get("doses", ())))
    doses = (option(each.name, [(end, {"toxin": each.id, "starts": fight.turn + 1})]) for each in TOXINS.values())
    yield select("Add a toxin", doses, "Choose…", 3)


def basics(fight: Fight, data: Json, known: Fighter) -> Iterator[Json | None]:
    stats = known.stats
    yield field("text", "Name", ("fighter", "name"), span=6)
    yield number("melee", f"SOM {known.som}")
    yield number("fray", stats.fray)
    yield number("durability", stats.durability if known.morph else "")
    yield number("armor.energy", stats.armor["energy"], "Energy armor")
    yield number("armor.kinetic", stats.armor["kinetic"], "Kinetic armor")
    yield number("som", known.som)
    yield chips("Body", picks(("fighter", "kind"), titled(*KINDS), stats.kind))
    sides = dict.fromkeys((*fight.sides, *USUAL_SIDES)[: max(len(fight.sides), len(USUAL_SIDES))])
    yield chips(
        "Side", (toggle(side, data, ("fighter", "side"), side) | {"color": fight.sides.get(side)} for side in sides)
    )
    yield from gear_controls.weapon_controls(data)
    dice: dict[Any, str] = {None: "Either way", True: "Player", False: "NPC"}
    hints: dict[Any, str] = {None: "as you choose", True: "always asked", False: "app rolls checks"}
    yield chips("Dice", picks(("fighter", "own_dice"), dice, known.own_dice, hints))


def body(data: Json, known: Fighter) -> Iterator[Json | None]:
    stats, sized = known.stats, bool(known.morph or data.get("durability"))
    morphs = NOTHING | {each.id: each.name for each in sorted(MORPHS.values(), key=lambda each: each.name)}
    yield select("Morph", picks(("fighter", "morph"), morphs, known.morph), span=3)
    yield select(
        "Size", picks(("fighter", "size"), {each.id: each.name for each in SIZES.values()}, stats.size.id), span=3
    )
    yield number("wound_threshold", stats.wound_threshold if sized else "", span=3)
    yield number("death_rating", stats.death_rating if sized else "", span=3)
    yield number("limbs", stats.limbs)
    yield number("reach", stats.reach, "Body reach")
    yield number("wounds_ignored", stats.bonus["wounds_ignored"], "Wounds ignored")
    yield chips(
        "Nature",
        [
            None if stats.biomorph else switch("Pain filter", "pain_filter", known.pain_filter),
            switch("At home in water", "aquatic", stats.aquatic),
            switch("Sealed", "sealed", stats.sealed),
            switch("Swarm", "swarm", stats.swarm),
            switch("Bot", "bot", known.bot, "cannot default"),
        ],
    )
    minimum: dict[Any, str] = {None: "No", "kinetic": "From kinetic attacks", "all": "From everything"}
    yield select("Takes minimum damage", picks(("fighter", "minimum_damage"), minimum, known.minimum_damage), span=3)
    toxins = NOTHING | {each.id: each.name for each in TOXINS.values()}
    yield select("Gland", picks(("fighter", "gland"), toxins, known.gland), span=3)


def aptitudes(data: Json, known: Fighter) -> Iterator[Json | None]:
    stats = known.stats
    yield from (number(name, getattr(known, name)) for name in ("ref", "int", "wil"))
    yield from (number(f"{name}_check", stats.checks[name]) for name in ("som", "ref", "wil"))
    yield number("cog", known.cog)
    yield field("number", "Initiative", ("fighter", "initiative"), stats.initiative, signed=True)
    yield number("traumas", 0)
    wielded = (each.skill for each in known.wielding + known.weapons if isinstance(each.skill, str))
    for skill in dict.fromkeys((*USUAL_SKILLS, *data.get("skills", ()), *wielded)):
        if skill not in ("melee", "fray"):
            yield number(f"skills.{skill}", "untrained", skill_label(skill), 3)


def pool_fields(known: Fighter) -> Iterator[Json | None]:
    for pool in POOLS:
        yield number(f"pools.{pool}", known.stats.pools.get(pool, 0), pool.title(), 3)
        yield number(f"pool_max.{pool}", known.stats.pool_max.get(pool, 0), f"{pool.title()} maximum", 3)
    yield field("text", "Shares Threat with the group", ("fighter", "threat_group"), "none", 6)
    yield number("short_recharges", 0, "Short recharges")
    yield number("wounds_shrugged", 0, "Wounds bought off")


def notes() -> Iterator[Json | None]:
    yield field("text", "Another side", ("fighter", "side"), span=6)
    yield field("notes", "Shown whenever they hit", ("fighter", "special"), span=6)
    yield field("notes", "Notes", ("fighter", "notes"), span=6)


def sections(fight: Fight, draft: Json, known: Fighter) -> list[Json]:
    data, by = draft["fighter"], draft.get("by")
    return [
        *([section("Right now", right_now(fight, data, by))] if by else []),
        section("Figures and weapons" if by else "", basics(fight, data, known)),
        section("Morph and body", body(data, known), folded=True),
        section("Ware and worn armor", gear_controls.ware_controls(data), folded=True),
        section("Aptitudes and skills", aptitudes(data, known), folded=True),
        section("Pools", pool_fields(known), folded=True),
        section("Guns", gear_controls.ranged_controls(data), folded=True),
        section("Side and notes", notes(), folded=True),
    ]


def as_far_as_readable(data: Json) -> tuple[Fighter, list[InputError]]:
    """The fighter without the keys that are wrong, and what is wrong with those."""
    errors: list[InputError] = []
    while len(errors) < MOST_ERRORS:
        try:
            return fighter(data), errors
        except InputError as error:
            wrong = error.path[:2] if isinstance(data.get(str(error.path[0])), dict) else error.path[:1]
            data = with_value(data, wrong, STAND_IN.get(str(wrong[0])))
            errors.append(error.inside("fighter"))
    return fighter(STAND_IN), errors


def starting_point(fight: Fight, by: str | None) -> Json:
    if by is None:
        return {"side": fight.fighters[-1].side} if fight.fighters and fight.fighters[-1].side else {}
    data: Json = plain(fight.find(by, "by"))
    # Every weapon as an object, so that a field can reach into it.
    places = (place for place in ("wielding", "weapons") if place in data)
    return data | {place: [{"id": each} if isinstance(each, str) else each for each in data[place]] for place in places}


def another(fight: Fight, like: str) -> Json:
    """An unhurt fighter with the same sheet and weapons, under the next free number."""
    stem = re.sub(r" [0-9]+$", "", like)
    name = next(f"{stem} {number}" for number in count(2) if f"{stem} {number}" not in fight.by_name)
    kept = {
        key: value
        for key, value in starting_point(fight, like).items()
        if key in (*schema(Sheet), "wielding", "weapons")
    }
    return kept | {"name": name, "pools": kept.get("pools", {}) | kept.get("pool_max", {})}


def difference(before: Json, after: Json) -> Json:
    """The merge patch from one fighter to the other."""
    patch: Json = {}
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if old != new:
            patch[name] = dict.fromkeys(old) | new if isinstance(old, dict) and isinstance(new, dict) else new
    return patch


def editor(fight: Fight, draft: Json) -> Form:
    by = draft.get("by")
    start = starting_point(fight, by)
    draft = {"fighter": another(fight, draft["like"]) if "like" in draft else start} | draft
    # The fields say how to read what was typed, and what was typed then fills in the fields' hints.
    data = typed_in(draft, sections(fight, draft, fighter(STAND_IN)))["fighter"]
    known, errors = as_far_as_readable(data)
    step = {"do": "correct", "by": by, "set": difference(start, data)} if by else {"do": "join", "fighter": data}
    title = f"Edit {by}" if by else "Add a fighter"
    return Form(title, draft, sections(fight, draft, known), "Save" if by else "Add", step, errors)
