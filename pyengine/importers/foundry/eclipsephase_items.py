"""Which of an `eclipsephase` actor's items are in use, and the animals, robots and morphs that are items themselves."""

import re
from dataclasses import dataclass
from typing import Any

from pyengine.book.weapons import ARMOR_TYPES
from pyengine.importers.draft import Draft
from pyengine.importers.foundry import documents
from pyengine.importers.foundry.documents import amount, dig, is_a, number, objects, system, term, words
from pyengine.importers.skills import give_skill, skill_id
from pyengine.importers.skips import in_a_list
from pyengine.importers.text.entries import read_item
from pyengine.importers.text.tidying import LONGEST_LINE, listed, without_markup
from pyengine.importers.ware import size_named
from pyengine.parsing.reading import Json

FORMAT = "Foundry item (eclipsephase)"
KINDS = {"bio": "biomorph", "synth": "synthmorph", "animal": "biomorph"}
BODY_PARTS = ("ware", "traits", "trait", "flaw", "morphtrait", "morphflaw")
SIZES = {"vs": "very small", "s": "small", "m": "medium", "l": "large", "vl": "very large"}
CYBERBRAIN = "flags.eclipsephase.grantsCyberbrain"


@dataclass(frozen=True)
class Body:
    """The body in use: the morph, or whatever is being jammed."""

    # The id that ware and armor use to say that they belong to this body.
    id: str
    figures: Any
    kind: str | None
    name: str = ""
    jammed: bool = False


def kind_of(item: Json) -> str | None:
    data = system(item)
    chassis = term(data, "chassisType") or term(data, "type")
    return KINDS.get(chassis, "synthmorph" if is_a(item, "vehicle") else None)


def body_of(actor: Json) -> Body:
    data = system(actor)
    bodies = {words(item, "_id"): item for item in objects(actor.get("items")) if is_a(item, "morph", "vehicle")}
    morphs = [item for item in objects(actor.get("items")) if is_a(item, "morph")]
    jammed = bodies.get(words(data, "activeJam")) if words(data, "activeJam") else None
    active = (item for item in morphs if item.get("_id") == data.get("activeMorph") or len(morphs) == 1)
    if item := jammed or next(active, None):
        return Body(words(item, "_id"), system(item), kind_of(item), words(item, "name"), bool(jammed))
    # Before morphs were items, an actor had a few numbered morphs.
    name = words(data, "bodies", "activeMorph") or "morph1"
    figures = None if morphs else dig(data, "bodies", name)
    return Body("" if morphs else name, figures, KINDS.get(term(figures, "type")))


def effect_changes(effect: Json) -> list[Json]:
    return objects(effect.get("changes")) or objects(system(effect).get("changes"))


def has_cyberbrain(actor: Json, body: Body) -> bool:
    ware = (item for item in objects(actor.get("items")) if is_a(item, "ware") and in_use(actor, item, body))
    effects = (effect for item in ware for effect in objects(item.get("effects")))
    return any(change.get("key") == CYBERBRAIN for effect in effects for change in effect_changes(effect))


def armor_in_use(actor: Json, armor: Json, body: Body) -> bool:
    """Whether armor counts.

    From version 2.0 it is bound to a body, and an NPC's always counts. Earlier it had a switch.
    """
    bound = words(armor, "boundTo")
    if body.jammed:
        return bound in (body.id, "activeVehicle")
    if is_a(actor, "character"):
        return bound == body.id if bound else bool(armor.get("active"))
    version = words(actor, "_stats", "systemVersion") or words(actor, "flags", "exportSource", "systemVersion")
    newer = bound or "activeJam" in system(actor) or re.match(r"[2-9]|1[0-9]", version)
    return bool(newer or armor.get("active"))


def in_use(actor: Json, item: Json, body: Body) -> bool:
    data = system(item)
    # Skip drugs, and the items that a dose grants while it lasts.
    if is_a(item, "drug") or dig(item, "flags", "eclipsephase", "grantedBy"):
        return False
    if is_a(item, "armor"):
        return armor_in_use(actor, data, body)
    if is_a(item, "aspect"):
        # Psi needs a living brain of one's own, and the system's own Ki needs a cyberbrain.
        ki = term(data, "strainFamily") == "ki"
        return not is_a(body.figures, "info") and (ki or not body.jammed) and ki == has_cyberbrain(actor, body)
    if not is_a(item, *BODY_PARTS):
        return bool(data.get("active"))
    stays = body.jammed and dig(data, "additionalSystems", "staysActiveWhileJamming")
    home = words(system(actor), "activeMorph") if stays else body.id
    return not is_a(actor, "character") or words(data, "boundTo") in ("", home)


def is_the_morphs(trait: Json) -> bool:
    return is_a(trait, "morphtrait", "morphflaw") or bool(words(system(trait), "boundTo"))


def pool_of(body: Any, pool: str) -> int:
    """The size of a body's pool. Older animals and robots store their pools under short names."""
    short = pool if pool in ("flex", "threat") else pool[:3]
    return amount(body, pool) or amount(body, "pools", short, "max") or amount(body, short)


def size_of(body: Any) -> str | None:
    size = term(body, "size") or term(body, "slotType")
    return size_named(f"{SIZES.get(size, size)} size")


def read_movement(draft: Draft, body: Any) -> None:
    """An item has its rates in slots. Before that, a morph had numbered keys, at first with each type in another."""
    slots = dig(body, "movement")
    if isinstance(slots, dict):
        rates = [(term(each, "type"), each) for each in slots.values()]
    else:
        numbers = ("1" if dig(body, "movement1", "base") else "", "2", "3")
        stored = ((place, dig(body, f"movement{place}")) for place in numbers)
        rates = [(term(each, "type") or term(body, f"movetype{place}"), each) for place, each in stored]
    documents.give_movement(draft, [documents.rate_text(*each) for each in rates])


def read_skills(draft: Draft, skills: Any) -> None:
    """Read the skills of an animal or a robot. They are stored as totals, in numbered slots."""
    others = []
    for skill in objects(list(skills.values()) if isinstance(skills, dict) else skills):
        if (name := skill_id(words(skill, "name"))) and (total := number(skill, "value")) is not None:
            give_skill(draft, name, total + amount(skill, "mod"))
        elif words(skill, "name"):
            others.append(words(skill, "name"))
    if others:
        draft.remark(f"Not applied: {in_a_list(others)}.")


def read(item: Json) -> Draft | None:
    data = system(item)
    if not is_a(item, "vehicle", "morph") or "dur" not in data:
        return None
    draft = Draft(FORMAT, words(item, "name"), bodiless=is_a(data, "info"))
    draft.give("kind", kind_of(item))
    draft.give("bot", (is_a(item, "vehicle") and kind_of(item) == "synthmorph") or None)
    draft.give("size", size_of(data))
    draft.give("durability", number(data, "dur"))
    draft.give("initiative", number(data, "init"))
    for aptitude in documents.APTITUDES:
        draft.give(aptitude, number(data, "aptitudes", aptitude, "value") or number(data, aptitude))
    for part in ARMOR_TYPES:
        draft.give(f"armor.{part}", number(data, "armor", part))
    for pool in (*documents.POOLS, "threat"):
        draft.give(f"pools.{pool}", pool_of(data, pool))
    read_movement(draft, data)
    read_skills(draft, data.get("skills"))
    # Its ware is only listed in its description.
    if isinstance(description := data.get("description"), str):
        for each in listed(re.sub(r"(?i)ware:|notes:", ",", without_markup(description[:LONGEST_LINE]))):
            read_item(draft, each)
    if data.get("ware") or data.get("traits"):
        draft.remark("Its ware and traits are links to other items, and were skipped.")
    documents.remark_on_harm(draft, 0, amount(data, "wounds"))
    return draft
