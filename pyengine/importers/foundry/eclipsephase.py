"""Actors of the Foundry system `eclipsephase`. Older ones have ware typed into their figures, newer ones as effects."""

from collections.abc import Iterator
from typing import Any

from pyengine.book.dice import Formula
from pyengine.book.weapons import ARMOR_TYPES, UNARMED
from pyengine.importers.draft import Draft
from pyengine.importers.foundry import documents
from pyengine.importers.foundry.documents import amount, dice, dig, is_a, number, objects, system, term, words
from pyengine.importers.foundry.eclipsephase_items import (
    BODY_PARTS,
    Body,
    body_of,
    effect_changes,
    in_use,
    pool_of,
    size_of,
)
from pyengine.importers.ware import weapon_named
from pyengine.parsing.reading import Json
from pyengine.state.stats import UNARMED_DICE

FORMAT = "Foundry actor (eclipsephase)"
TRAITS = {
    "armorPiercing": "armor-piercing",
    "touchOnly": "touch-only",
    "twoHanded": "two-handed",
    **{name: name for name in ("shock", "stun", "pain", "knockdown", "fragile", "concealable")},
}
# How an active effect changes a figure, before and after Foundry 14.
ADDING = (2, "2", "add")
SKILL_CAP = 100
USUAL_REACH = 10
MELEE_BONUS = "mods.meleeDamageMod"


class Figures:
    """An actor's stored modifiers, with what its active effects add to them."""

    def __init__(self, draft: Draft, actor: Json, used: list[Json]) -> None:
        self.data = system(actor)
        infected = amount(self.data, "psiStrain", "infection") >= documents.CHI_DOUBLES_AT
        self.chi_factor = 2 if infected and not is_a(actor, "goon") else 1
        self.added: dict[str, list[Any]] = {}
        for change in changes(actor, used):
            path = words(change, "key").partition(".")[2]
            if change.get("mode", change.get("type")) in ADDING:
                self.added.setdefault(path, []).append(change.get("value"))
            elif path.startswith(("mods.", "pools.", "aptitudes.", "skillsVig.")):
                draft.remark(f"An effect on {path} does not simply add, and was skipped.")

    def terms(self, path: str) -> list[Any]:
        return [dig(self.data, *path.split(".")), *self.added.get(path, ())]

    def total(self, path: str) -> int:
        return sum(map(amount, self.terms(path)))

    def modifier(self, path: str) -> int:
        """With what psi-chi adds, which is kept beside it: `iniChiMod` for `iniMod`, and `chiMod` for `mod`."""
        stem = path[: -len("mod")]
        return self.total(path) + self.chi_factor * self.total(stem + ("chiMod" if stem.endswith(".") else "ChiMod"))

    def value(self, path: str) -> int | None:
        return None if number(self.terms(path)[0]) is None else self.total(path)


def changes(actor: Json, used: list[Json]) -> Iterator[Json]:
    effects = objects(actor.get("effects"))
    # Older versions of Foundry copied an item's effects onto its actor.
    copied = {words(effect, "origin").rpartition(".")[2] for effect in effects} - {""}
    for item in used:
        if words(item, "_id") not in copied:
            effects += (effect for effect in objects(item.get("effects")) if effect.get("transfer") is not False)
    for effect in effects:
        if not effect.get("disabled") and not dig(effect, "duration", "expired"):
            yield from effect_changes(effect)


def read_ego(draft: Draft, figures: Figures, *, goon: bool) -> int | None:
    """Returns the Guns total. A goon's skills are totals, and the others' are points on top of an aptitude."""
    for aptitude in documents.APTITUDES:
        draft.give(aptitude, figures.value(f"aptitudes.{aptitude}.value"))
    skills = {}
    for skill, (key, aptitude, times) in documents.SKILLS.items():
        path = f"{'skillsIns' if skill == 'perceive' else 'skillsVig'}.{skill}"
        points = figures.total(f"{path}.value")
        if points if goon else aptitude in draft.figures:
            cap = SKILL_CAP + figures.total(f"{path}.capMod")
            total = points if goon else min(points + draft.figures[aptitude] * times, cap)
            skills[skill] = total + figures.modifier(f"{path}.mod")
            if key and (points or "." not in key):
                draft.give(key, skills[skill])
    checks = {aptitude: figures.modifier(f"aptitudes.{aptitude}.mod") for aptitude in ("som", "ref", "wil")}
    documents.give_checks(draft, checks, figures.modifier("mods.iniMod") + figures.total("mods.manualIniMod"))
    return skills.get("guns")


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
        frame = amount(body.figures, "armor", part) * body.jammed
        worn = sum(amount(system(item), part) for item in armor)
        draft.give(f"armor.{part}", frame + worn + figures.total(f"mods.{part}Mod"))
    documents.read_layers(
        draft, [words(item, "name") for item in armor if term(system(item), "slotType").startswith("main")]
    )
    draft.give("wounds_ignored", max(0, -figures.modifier("mods.woundMod")) or None)
    # The stored health is damage in some versions and what is left in others, so only wounds are a sure sign.
    documents.remark_on_harm(draft, 0, figures.total("physical.wounds"))


def read_pools(draft: Draft, figures: Figures, body: Any, *, goon: bool) -> None:
    draft.give("pools.threat", figures.value("threatLevel.total"))
    for pool in () if goon else documents.POOLS:
        ego = figures.total("ego.egoFlex") * (pool == "flex")
        draft.give(f"pools.{pool}", pool_of(body, pool) + ego + figures.modifier(f"pools.{pool}.mod"))


def modes_of(item: Json) -> Iterator[Json]:
    """Each way to use a weapon, with the text of its damage."""
    data, name = system(item), words(item, "name")
    for place in ("mode1", "mode2")[: 1 + bool(data.get("additionalMode"))]:
        mode = data.get(place)
        counted = Formula(amount(mode, "d10"), amount(mode, "d6"), amount(mode, "bonus"))
        typed = words(mode, "dv") or (words(data, "dv") if place == "mode1" else "")
        reach = dig(mode, "traits", "reach")
        attack = {
            "name": name if place == "mode1" else f"{name} ({words(mode, 'name') or 'second mode'})",
            "damage": str(counted) if counted else typed.replace(" ", ""),
            "reach": dig(reach, "value") and (amount(reach, "skillMod") or USUAL_REACH),
            "traits": [trait for key, trait in TRAITS.items() if dig(mode, "traits", key, "value")],
        }
        yield {key: value for key, value in attack.items() if value or key == "name"}


def melee_weapon(draft: Draft, attack: Json, *, bare: bool) -> Json:
    """Dice that are the book's own have no ware in them. Any others may, so nothing is added to them."""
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
        for attack in modes_of(item) if is_a(item, "ccweapon", "rangedweapon") else ():
            if is_a(item, "ccweapon"):
                draft.weapons.append(melee_weapon(draft, attack, bare=bare))
            elif guns is None or "damage" not in attack:
                draft.remark(f"{attack['name']} was skipped: the export gives it no skill or no damage.")
            else:
                attack.pop("reach", None)
                armor = "energy" if system(item).get("ammoType") == "beam" else "kinetic"
                draft.ranged.append(attack | {"skill": guns, "armor": armor})


def read(actor: Json) -> Draft | None:
    if "skillsVig" not in system(actor):
        return None
    draft, goon = Draft(FORMAT, words(actor, "name")), is_a(actor, "goon")
    body, items = body_of(actor), objects(actor.get("items"))
    used = [item for item in items if in_use(actor, item, body)]
    figures = Figures(draft, actor, used)
    guns = read_ego(draft, figures, goon=goon)
    read_body(draft, figures, body, used)
    read_pools(draft, figures, body.figures, goon=goon)
    applied = [item for item in used if is_a(item, *BODY_PARTS) and documents.read_ware(draft, words(item, "name"))]
    applied += (item for item in used if is_a(item, "armor") or objects(item.get("effects")))
    applied += (item for item in items if is_a(item, "ccweapon", "rangedweapon") or system(item) is body.figures)
    for item in items:
        if is_a(item, "specialskill") and "paramedic" in term(item, "name"):
            cog = 0 if goon else draft.figures.get("cog", 0)
            draft.give("skills.medicine:paramedic", amount(system(item), "value") + cog)
            applied.append(item)
    melee_bonus = sum(filter(None, (dice(words(each)) for each in figures.terms(MELEE_BONUS))), Formula())
    documents.check_melee_bonus(draft, melee_bonus)
    # Where the system itself adds ware to damage, the stored dice are without it.
    read_weapons(draft, items, guns, bare=bool(melee_bonus))
    documents.remark_on_items(draft, items, applied)
    return draft
