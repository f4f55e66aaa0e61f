"""The editor's fields: a fighter's figures, each with where it comes from."""

from collections.abc import Iterator
from typing import Any

from pyengine.book.catalogue import MORPHS, SIZES, SKILLS, TOXINS
from pyengine.book.effects import HELD, effect
from pyengine.book.movement import as_text
from pyengine.book.sleights import STRAINS
from pyengine.book.weapons import skill_name
from pyengine.importers.movement import unreadable
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Edit, Field, ListEntry, Option
from pyengine.rules.psi import has_a_rating, is_exsurgent
from pyengine.rules.target_numbers import PARAMEDIC, skill_label
from pyengine.rules.toxins import onset
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.gaits import body_gaits, geared, given_gaits, moving_gear
from pyengine.state.sheet import KINDS, POOLS, ware_level
from pyengine.state.skills import PLACES, given_skill, totals
from pyengine.state.stats import CHECKED, EGO, Term, given, total
from pyengine.views.action_forms import titled
from pyengine.views.controls import (
    chips,
    edits,
    entry,
    field,
    in_one_row,
    note,
    option,
    picker,
    picks,
    removal,
    select,
    stepper,
    toggled,
    value_at,
)
from pyengine.views.set_up.form import attempt, side_chips, switch
from pyengine.views.set_up.gear_controls import NOTHING
from pyengine.views.set_up.morph_picker import morph_picker
from pyengine.wording import phrases
from pyengine.wording.phrases import key_name

USUAL_SKILLS = ("athletics", "perceive", "infiltrate", "free-fall", PARAMEDIC, "exotic:monowire-garrote")
USUAL_FIELDS = (
    "hardware:robotics",
    "hardware:electronics",
    "medicine:biotech",
    "pilot:air",
    "pilot:ground",
    "pilot:space",
)
TIMED = (Condition.STUNNED, Condition.INCAPACITATED, Condition.IMMOBILIZED, Condition.BLINDED, Condition.DAZED)
DICE = {True: ("Player", "rolls their own"), None: ("Either way", "as you choose"), False: ("NPC", "the app rolls")}
BODY_FIGURES = {"durability": "Durability", "armor.energy": "Energy armor", "armor.kinetic": "Kinetic armor"}


def number(key: str, placeholder: object = "", label: str = "", span: int = 2) -> Field:
    return field("number", label or key_name(key), ("fighter", *key.split(".", 1)), placeholder, span)


def origin(known: Fighter, key: str) -> str:
    """Where a figure comes from: `50 from Fury, +5 Hardened Skeleton`.

    For a given figure, what adds to it or what it replaces.
    """

    def added(terms: list[Term]) -> list[str]:
        return [f"{phrases.signed(term.amount)} {term.source}" for term in terms]

    counting = [term for term in known.stats.origins[key] if term.amount]
    terms = ", ".join(
        [f"{phrases.number(term.amount)} from {term.source}" for term in counting[:1]] + added(counting[1:])
    )
    own, extras = given_figure(known, key), known.stats.extras.get(key)
    if extras and (own is not None or not terms):
        return f"{(own or 0) + total(extras)}, as {', '.join([f'{own or 0} given', *added(extras)])}"
    parts = {EGO, *(item.name for item, _ in known.stats.items)}
    included = [f"{phrases.number(term.amount)} from {term.source}" for term in counting if term.source in parts]
    if own is not None and included and own >= total(counting) and not known.sheet.morph:
        return f"{own} given, which includes {phrases.listed(included)}"
    return f"yours, in place of {terms}" if own is not None and terms else terms


def given_figure(known: Fighter, key: str) -> Any:
    return value_at(vars(known.sheet), tuple(key.split(".")))


def derived(known: Fighter, key: str, label: str = "", *, unknown: bool = False) -> Field:
    """A figure that follows from others until it is typed over."""
    hint = "" if unknown else given(given_figure(known, key), total(known.stats.origins[key]))
    return number(key, hint, label, 6) | {"source": "" if unknown else origin(known, key)}


def rate_origin(known: Fighter) -> str:
    """As `origin`, for the Movement Rate: `Walker 4/20 from Fury, changed by Prehensile Feet`."""
    sheet, typed = known.sheet, given_gaits(known.sheet)
    gear = [each.name for each in moving_gear(sheet, known.stats.added if typed else known.stats.items)]
    changed = f", changed by {phrases.listed(gear)}" if gear else ""
    body = f"{as_text(body_gaits(sheet))} from {MORPHS[sheet.morph].name if sheet.morph else 'the body'}"
    if typed and gear:
        return f"{as_text(known.stats.gaits)}, as {as_text(typed)} given{changed}"
    return f"{'yours, in place of ' if typed else ''}{body}{changed}" if sheet.morph or gear else ""


def movement(known: Fighter) -> Iterator[Control | None]:
    rate = geared(body_gaits(known.sheet), moving_gear(known.sheet, known.stats.items))
    yield field("text", "Movement", ("fighter", "movement"), as_text(rate), 6)
    yield note(unreadable(known.sheet.movement), "warning")


def hurt() -> Iterator[Field]:
    yield stepper("Damage", ("fighter", "damage"))
    yield stepper("Wounds", ("fighter", "wounds"))


def effect_entries(data: Json, turn: int) -> Iterator[ListEntry]:
    """A row for each effect. Removing one also removes the conditions that came with it, such as a net's grapple."""
    conditions = data.get("conditions", [])
    effects = [effect(each) for each in data.get("effects", ())]
    for index, it in enumerate(effects):
        if it.needs in (None, HELD, *conditions):
            still_brought = {name for other in effects if other is not it for name in other.brings}
            ending = {it.needs, *it.brings} - still_brought
            remove = removal(it.name, ("fighter", "effects", index))
            remove["edits"].append((("fighter", "conditions"), [each for each in conditions if each not in ending]))
            yield entry(it.name, phrases.effect_figures(it, turn), [remove])


def points_left(known: Fighter) -> Iterator[Field]:
    for pool, points in known.points.items():
        yield field("number", f"{pool.title()} left", ("left", pool), points, 3)


def right_now(fight: Fight, data: Json) -> Iterator[Control | None]:
    conditions = data.get("conditions", [])

    def chip(condition: Condition) -> Option:
        now = toggled(conditions, condition)
        return option(key_name(condition), [(("fighter", "conditions"), now)], on=condition in conditions)

    # Grappled is not offered: a hold is set on the holder.
    yield chips(
        "Conditions", (chip(each) for each in CONDITIONS if each is not Condition.GRAPPLED or each in conditions)
    )
    for condition in (each for each in TIMED if each in conditions):
        yield number(f"until.{condition}", "no end", f"{key_name(condition)} through turn", 3)
    for index, dose in enumerate(data.get("doses", ())):
        name = TOXINS[dose["toxin"]].name
        yield entry(name, "a dose in the body", [removal(name, ("fighter", "doses", index))])
    yield from effect_entries(data, fight.turn)


def circumstances(fight: Fight, data: Json, by: str) -> Iterator[Control | None]:
    yield number("stress", 0, span=3)
    yield number("traumas", 0, span=3)
    if has_a_rating(fight[by]):
        yield number("infection", fight[by].base_infection, span=3)
    for part, rating in fight[by].stats.armor.items():
        if rating or part in fight[by].status.armor_lost:
            yield number(f"armor_lost.{part}", 0, f"{part.title()} armor lost", 3)
    if fight[by].stats.suit:
        yield number("suit_damage", 0, "Damage to the suit", 3)
    yield stepper("On every test", ("fighter", "modifier"), 10, signed=True)
    yield number("initiative_roll", "not rolled", "Initiative die", 3)
    others = NOTHING | {each.name: each.name for each in fight.fighters if each.name != by}
    yield select("Holding", picks(("fighter", "holding"), others, data.get("holding")), span=3)
    if "at" not in data:
        yield number("stands_off", "near", "Meters from the others", 3)
    elif by in fight.by_name and (gaits := fight[by].stats.gaits)[1:]:
        ways: dict[Any, str] = {None: "The fastest", **{each.type.id: str(each) for each in gaits}}
        yield select("Moves by", picks(("fighter", "moves_as"), ways, data.get("moves_as")), span=3)
    end = ("fighter", "doses", len(data.get("doses", ())))
    doses = (
        option(each.name, [(end, {"toxin": each.id, "starts": fight.turn + onset(each)})]) for each in TOXINS.values()
    )
    yield picker("Add a toxin", doses, 3)


def printed_totals(known: Fighter) -> str:
    """A note that names the printed attacks whose totals change along with Melee or Guns."""
    skills = (skill for skill in PLACES if given_skill(known, skill) is not None)
    attacks = dict.fromkeys(f"{name} {total}" for skill in skills for name, total in totals(known, skill))
    return f"These move with the skill: {', '.join(attacks)}." if attacks else ""


def basics(fight: Fight, data: Json, known: Fighter) -> Iterator[Control | None]:
    stats = known.stats
    yield field("text", "Name", ("fighter", "name"), span=3)
    yield morph_picker(known, data)
    yield number("melee", f"SOM {known.sheet.som}")
    yield number("skills.guns", f"REF {known.sheet.ref}", "Guns")
    yield number("fray", stats.fray)
    yield note(printed_totals(known), "muted")
    yield number("som", known.sheet.som, span=3)
    for key, label in BODY_FIGURES.items():
        yield number(key, total(stats.origins[key]) if known.sheet.morph or key != "durability" else "", label, 3)
    yield from movement(known)
    sources = {label: origin(known, key) for key, label in BODY_FIGURES.items()} | {"Movement": rate_origin(known)}
    yield note("\n".join(f"{label}: {source}" for label, source in sources.items() if source), "muted")
    yield side_chips(fight, data, ("fighter", "side"))


def dice_chips(own_dice: bool | None) -> Control | None:
    ways = (
        option(label, [(("fighter", "own_dice"), value), (("dice_chosen",), True)], on=value is own_dice, hint=hint)
        for value, (label, hint) in DICE.items()
    )
    return chips("Dice", ways)


def body(data: Json, known: Fighter) -> Iterator[Control | None]:
    stats, unsized = known.stats, not (known.sheet.morph or data.get("durability"))
    yield select("Kind", picks(("fighter", "kind"), titled(*KINDS), stats.kind), 3)
    yield select("Size", picks(("fighter", "size"), {each.id: each.name for each in SIZES.values()}, stats.size.id), 3)
    yield derived(known, "wound_threshold", unknown=unsized)
    yield derived(known, "death_rating", unknown=unsized)
    yield derived(known, "limbs")
    yield derived(known, "reach", "Body reach")
    yield derived(known, "wounds_ignored")
    natures = {
        "pain_filter": None if stats.biomorph else ("Pain filter", known.sheet.pain_filter, ""),
        "aquatic": ("At home in water", stats.aquatic, ""),
        "sealed": ("Sealed", stats.sealed, ""),
        "swarm": ("Swarm", stats.swarm, ""),
        "mook": ("Drops at one solid hit", known.sheet.mook, ""),
        "bot": ("Bot", known.sheet.bot, "cannot default"),
    }
    yield chips("Nature", (each and switch(each[0], ("fighter", key), *each[1:]) for key, each in natures.items()))
    minimum: dict[Any, str] = {None: "No", "kinetic": "From kinetic attacks", "all": "From everything"}
    yield select(
        "Takes minimum damage", picks(("fighter", "minimum_damage"), minimum, known.sheet.minimum_damage), span=3
    )
    toxins = NOTHING | {each.id: each.name for each in TOXINS.values()}
    yield select("Gland", picks(("fighter", "gland"), toxins, known.sheet.gland), span=3)


def psi_controls(data: Json, known: Fighter) -> Iterator[Control | None]:
    if is_async(data):
        yield number("skills.psi", f"WIL {known.sheet.wil}", "Psi skill")
    if is_async(data) and not is_exsurgent(known):
        strains = NOTHING | {name: row["name"] for name, row in STRAINS.items()}
        yield number("infection", known.base_infection, "Infection")
        yield select("Sub-strain", picks(("fighter", "strain"), strains, data.get("strain")), 2)


def is_async(data: Json) -> bool:
    return any(ware_level(each)[0] == "psi" for each in data.get("ware", ()))


def skill_fields(draft: Json, known: Fighter) -> Iterator[Control | None]:
    """The draft's `skills` keeps a field on show while it is empty. `field` is the name of one that is being added."""
    data, listed = draft["fighter"], draft.get("skills", [])
    wielded = (each.skill for each in known.status.wielding + known.status.weapons if isinstance(each.skill, str))
    shown = dict.fromkeys((*USUAL_SKILLS, *listed, *data.get("skills", ()), *wielded))
    elsewhere = ("melee", "fray", "guns", *(["psi"] if is_async(data) else []))
    yield from (number(f"skills.{it}", "untrained", skill_label(it), 3) for it in shown if it not in elsewhere)

    def adding(skill: str) -> list[Edit]:
        return edits(skills=[*listed, skill], field=None)

    others = sorted({*SKILLS, *USUAL_FIELDS} - {*shown, *elsewhere})
    # A skill that ends in a colon needs its field typed.
    options = (
        option(f"{skill_label(it)}…", edits(field=skill_label(it)))
        if it.endswith(":")
        else option(skill_label(it), adding(it))
        for it in others
    )
    yield picker("Add a skill", [*options, option("Any other…", edits(field=""))])
    if "field" in draft:
        yield field("text", "Its name", ("field",), "Know: Drugs", 4)
        skill = attempt(skill_name, draft["field"])[0]
        if skill and not skill.endswith(":") and skill not in (*shown, *elsewhere):
            yield in_one_row(chips("Then", [option("Add it", adding(skill))]), 2)


def aptitudes(known: Fighter) -> Iterator[Control | None]:
    yield from (number(name, getattr(known.sheet, name)) for name in ("ref", "int", "wil", "cog", "sav"))
    yield number("stress", 0)
    yield number("traumas", 0)
    yield field("text", "Stress Value", ("fighter", "stress_value"), "none")
    yield note(f"Fray: {origin(known, 'fray')}", "muted")
    yield from (derived(known, f"{name}_check") for name in CHECKED)
    yield derived(known, "initiative") | {"signed": True}


def pool_fields(known: Fighter, *, fighting: bool) -> Iterator[Control | None]:
    for pool in POOLS:
        yield field("number", pool.title(), ("left", pool), known.points.get(pool, 0), 3)
        yield number(f"pools.{pool}", known.stats.pool_max.get(pool, 0), f"{pool.title()} maximum", 3)
        source = origin(known, f"pools.{pool}")
        yield note(source and f"{pool.title()}: {source}", "muted")
    yield number("ego_flex", "none", "Ego Flex", 3)
    if fighting:
        yield field("text", "Threat group", ("fighter", "threat_group"), "none", 3)
        yield field("text", "Initiative group", ("fighter", "initiative_group"), "none", 3)
        yield number("wounds_shrugged", 0, "Wounds bought off", 3)
    yield number("short_recharges", 0, "Short recharges", 3)


def notes() -> Iterator[Control | None]:
    yield field("text", "Another side", ("fighter", "side"), span=6)
    yield field("notes", "Shown whenever they hit", ("fighter", "special"), span=6)
    yield field("notes", "Notes", ("fighter", "notes"), span=6)
