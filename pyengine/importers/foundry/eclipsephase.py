"""Actors of the Foundry system `eclipsephase`.

Older actors include ware in their figures. Newer ones store it as effects.
"""

from collections.abc import Iterator
from typing import Any

from pyengine.book.dice import Formula
from pyengine.book.weapons import ARMOR_TYPES, UNARMED
from pyengine.importers.draft import Draft
from pyengine.importers.foundry import documents
from pyengine.importers.foundry.documents import amount, dice, dig, is_a, number, objects, system, term, words
from pyengine.importers.foundry.eclipsephase_guns import modes_of, read_grenade, read_gun
from pyengine.importers.foundry.eclipsephase_items import (
    BODY_PARTS,
    Body,
    body_of,
    effect_changes,
    in_use,
    is_the_morphs,
    pool_of,
    read_movement,
    size_of,
)
from pyengine.importers.skills import APTITUDE_OF, PLAIN, give_skill, skill_id
from pyengine.importers.ware import weapon_named
from pyengine.parsing.reading import Json
from pyengine.state.passing import CHI_DOUBLES_AT
from pyengine.state.stats import CHECKED, UNARMED_DICE

FORMAT = "Foundry actor (eclipsephase)"
# The group in which an actor stores a skill, by the skill's aptitude.
SKILL_GROUPS = {"som": "skillsVig", "ref": "skillsVig", "cog": "skillsIns", "int": "skillsIns"}
FIELD_ITEMS = {"specialskill": "", "knowskill": "know:"}
# The modes of an active effect that mean "add", before and after Foundry 14.
ADDING = (2, "2", "add")
SKILL_CAP = 100
MELEE_BONUS = "mods.meleeDamageMod"


class Figures:
    """An actor's stored modifiers, with what its active effects add to them."""

    def __init__(self, draft: Draft, actor: Json, used: list[Json]) -> None:
        self.data = system(actor)
        infected = amount(self.data, "psiStrain", "infection") >= CHI_DOUBLES_AT
        self.chi_factor = 2 if infected and not is_a(actor, "goon") else 1
        self.added: dict[str, list[Any]] = {}
        for change in changes(draft, actor, used):
            path = words(change, "key").partition(".")[2]
            if change.get("mode", change.get("type")) in ADDING:
                self.added.setdefault(path, []).append(change.get("value"))
            elif path.startswith(("mods.", "pools.", "aptitudes.", "skills")):
                draft.remark(f"An effect on {path} does not simply add, and was skipped.")

    def terms(self, path: str) -> list[Any]:
        return [dig(self.data, *path.split(".")), *self.added.get(path, ())]

    def total(self, path: str) -> int:
        return sum(map(amount, self.terms(path)))

    def modifier(self, path: str) -> int:
        """A modifier plus psi-chi's bonus, stored beside it: `iniChiMod` for `iniMod`, and `chiMod` for `mod`."""
        stem = path[: -len("mod")]
        return self.total(path) + self.chi_factor * self.total(stem + ("chiMod" if stem.endswith(".") else "ChiMod"))

    def value(self, path: str) -> int | None:
        return None if number(self.terms(path)[0]) is None else self.total(path)


def origin_of(effect: Json) -> str:
    return words(effect, "origin").rpartition(".")[2]


def wears_off(effect: Json, drugs: set[str]) -> bool:
    """Whether an effect is temporary: it is a dose, comes from one of these drugs, or has a time limit."""
    timed = any(amount(effect, "duration", unit) > 0 for unit in ("value", "seconds", "rounds", "turns"))
    return timed or dig(effect, "flags", "eclipsephase", "dose") is not None or origin_of(effect) in drugs


def changes(draft: Draft, actor: Json, used: list[Json]) -> Iterator[Json]:
    effects = objects(actor.get("effects"))
    # Older versions of Foundry copied an item's effects onto its actor.
    copied = set(map(origin_of, effects)) - {""}
    drugs = copied & {words(item, "_id") for item in objects(actor.get("items")) if is_a(item, "drug")}
    for item in used:
        if words(item, "_id") not in copied:
            effects += (effect for effect in objects(item.get("effects")) if effect.get("transfer") is not False)
    for effect in effects:
        if effect.get("disabled") or dig(effect, "duration", "expired"):
            continue
        if wears_off(effect, drugs):
            name = words(effect, "name") or words(effect, "label") or "An effect"
            draft.remark(f"{name} wears off, so it is not in the figures. Give it again if it lasts into the fight.")
        else:
            yield from effect_changes(effect)


def read_skills(draft: Draft, figures: Figures, aptitudes: dict[str, int], *, goon: bool) -> dict[str, int]:
    """Read the skills and return their totals.

    A goon stores totals. Other actors store points on top of an aptitude.
    """
    skills = {}
    for skill in PLAIN:
        path = f"{SKILL_GROUPS.get(APTITUDE_OF[skill], 'skillsMox')}.{skill.replace('-', ' ')}"
        points, base = figures.total(f"{path}.value"), documents.base_of(skill, aptitudes)
        if points if goon else base is not None:
            cap = SKILL_CAP + figures.total(f"{path}.capMod")
            skills[skill] = (points if goon else min(points + (base or 0), cap)) + figures.modifier(f"{path}.mod")
            if points or skill in ("melee", "fray"):
                give_skill(draft, skill, skills[skill])
    return skills


def read_field_skill(draft: Draft, item: Json, aptitudes: dict[str, int], *, goon: bool) -> bool:
    """Read a skill with a field, such as Pilot: Air. Returns whether its total could be worked out."""
    name, data = words(item, "name"), system(item)
    skill = skill_id(name if ":" in name else FIELD_ITEMS[term(item, "type")] + name)
    skill = "medicine:paramedic" if "paramedic" in skill else skill
    # An aptitude is stored as `ref`, or as `Reflexes`.
    stored = term(data, "aptitude")[:3]
    base = 0 if goon else aptitudes.get(stored or APTITUDE_OF.get(skill.partition(":")[0], ""))
    if base is None or not skill:
        return False
    give_skill(draft, skill, amount(data, "value") + base)
    return True


def read_ego(draft: Draft, figures: Figures) -> dict[str, int]:
    """Read the aptitudes, checks and stress. Returns the aptitudes."""
    stored = {each: figures.value(f"aptitudes.{each}.value") for each in documents.APTITUDES}
    aptitudes = documents.give_aptitudes(draft, stored)
    checks = {aptitude: figures.modifier(f"aptitudes.{aptitude}.mod") for aptitude in CHECKED}
    documents.give_checks(draft, checks, figures.modifier("mods.iniMod") + figures.total("mods.manualIniMod"))
    stress = figures.total("health.mental.value") or figures.total("mental.stress")
    documents.give_stress(draft, stress, figures.total("mental.trauma"), words(figures.data, "stresstest"))
    return aptitudes


def read_body(draft: Draft, figures: Figures, body: Body, used: list[Json]) -> None:
    draft.bodiless = is_a(body.figures, "info")
    draft.give("kind", body.kind)
    if body.jammed:
        draft.give("size", size_of(body.figures))
        draft.remark(f"This actor is jamming {body.name}, so that is the body that was read.")
    if (durability := number(body.figures, "dur")) is not None:
        draft.give("durability", durability + figures.modifier("mods.durmod"))
    armor = [item for item in used if is_a(item, "armor")]
    for part in ARMOR_TYPES:
        frame = amount(body.figures, "armor", part) if body.jammed else 0
        worn = sum(amount(system(item), part) for item in armor)
        draft.give(f"armor.{part}", frame + worn + figures.total(f"mods.{part}Mod"))
    documents.read_layers(
        draft, [words(item, "name") for item in armor if term(system(item), "slotType").startswith("main")]
    )
    documents.read_accessories(draft, [words(item, "name") for item in armor])
    read_movement(draft, body.figures)
    draft.give("wounds_ignored", max(0, -figures.modifier("mods.woundMod")) or None)
    # Some versions store damage taken as health, and others what is left. So only wounds show harm for certain.
    documents.remark_on_harm(draft, 0, figures.total("physical.wounds"))


def read_pools(draft: Draft, figures: Figures, body: Any, *, goon: bool) -> None:
    draft.give("pools.threat", figures.value("threatLevel.total"))
    ego_flex = 0 if goon else figures.total("ego.egoFlex")
    draft.give("ego_flex", ego_flex or None)
    for pool in () if goon else documents.POOLS:
        ego = ego_flex if pool == "flex" else 0
        draft.give(f"pools.{pool}", pool_of(body, pool) + ego + figures.modifier(f"pools.{pool}.mod"))


def melee_weapon(draft: Draft, attack: Json, *, bare: bool) -> Json:
    """Read a melee attack. Dice that differ from the book's may include ware already, so nothing is added to them."""
    book = weapon_named(attack["name"])
    if book is not None and book.damage is not None:
        fists = UNARMED_DICE[draft.figures.get("kind", "biomorph")] if book.damage.unarmed else Formula()
        bare = bare or dice(attack.get("damage", "")) == book.damage.dice + fists
        # Older weapons have their traits only in prose.
        attack = {"traits": list(book.traits), "reach": book.reach, "implanted": book.implanted} | attack
        attack |= {"id": "unarmed", "name": "Unarmed"} if book is UNARMED else {}
    if bare:
        draft.remark("Ware and size will be added to the damage of weapons with no remark of their own.")
    else:
        draft.remark(f"{attack['name']}: the stored damage may include ware and size, so neither is added. Check it.")
    return {key: value for key, value in (attack | {"printed": not bare}).items() if value or key == "name"}


def read_weapons(draft: Draft, items: list[Json], guns: int | None, *, bare: bool) -> None:
    for item in items:
        if is_a(item, "ccweapon"):
            draft.weapons += (melee_weapon(draft, attack, bare=bare) for attack, _ in modes_of(item))
        elif is_a(item, "rangedweapon"):
            read_gun(draft, item, guns)


def read(actor: Json) -> Draft | None:
    if "skillsVig" not in system(actor):
        return None
    draft, goon = Draft(FORMAT, words(actor, "name")), is_a(actor, "goon")
    body, items = body_of(actor), objects(actor.get("items"))
    used = [item for item in items if in_use(actor, item, body)]
    figures = Figures(draft, actor, used)
    aptitudes = read_ego(draft, figures)
    guns = read_skills(draft, figures, aptitudes, goon=goon).get("guns")
    read_body(draft, figures, body, used)
    read_pools(draft, figures, body.figures, goon=goon)
    parts = (item for item in used if is_a(item, *BODY_PARTS))
    applied = [item for item in parts if documents.read_ware(draft, words(item, "name"), of_morph=is_the_morphs(item))]
    applied += (item for item in used if is_a(item, "aspect") and documents.read_sleight(draft, words(item, "name")))
    strain = f"{words(figures.data, 'subStrain', 'label')} {words(figures.data, 'psiStrain', 'name')}"
    rating = 0 if goon else amount(figures.data, "psiStrain", "infection")
    documents.read_infection(draft, rating, strain, doubled=figures.chi_factor > 1)
    applied += (item for item in used if is_a(item, "armor") or objects(item.get("effects")))
    applied += (item for item in items if is_a(item, "ccweapon", "rangedweapon") or system(item) is body.figures)
    applied += (
        item for item in items if is_a(item, *FIELD_ITEMS) and read_field_skill(draft, item, aptitudes, goon=goon)
    )
    applied += (item for item in items if is_a(item, "grenade") and read_grenade(draft, item))
    melee_bonus = sum(filter(None, (dice(words(each)) for each in figures.terms(MELEE_BONUS))), Formula())
    documents.check_melee_bonus(draft, melee_bonus)
    # If the system itself adds ware to damage, the stored dice do not include the ware.
    read_weapons(draft, items, guns, bare=bool(melee_bonus))
    documents.remark_on_items(draft, items, applied)
    return draft
