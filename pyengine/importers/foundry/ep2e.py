"""Actors of the Foundry system `ep2e`. It stores bare figures, and ware as effects on them."""

from collections import Counter
from typing import Any

from pyengine.book.dice import Formula
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.importers.draft import Draft
from pyengine.importers.foundry import documents
from pyengine.importers.foundry.documents import amount, dice, dig, is_a, number, objects, system, term, words
from pyengine.importers.foundry.ep2e_guns import GUNS, attacks_of, read_explosive, read_gun, traits_of
from pyengine.importers.skills import APTITUDE_OF, DOUBLED, FIELDS, PLAIN, give_skill, skill_id
from pyengine.importers.ware import size_named, weapon_named
from pyengine.parsing.reading import Json
from pyengine.state.passing import CHI_DOUBLES_AT
from pyengine.state.stats import CHECKED, UNARMED_DICE

FORMAT = "Foundry actor (ep2e)"
BODIES = {"biological": "biomorph", "synthetic": "synthmorph", "infomorph": None}
FIXED_INFECTION_LEVEL = 3
MOST_RATES = 20


def in_use(item: Json) -> bool:
    state = dig(system(item), "state")
    if is_a(item, "trait"):
        return not objects(system(item).get("triggers")) or bool(dig(state, "triggered"))
    return bool(dig(state, "equipped")) and not dig(state, "disabled")


def sleight_effects(item: Json, psi: Json) -> list[Json]:
    """The effects that a sleight has now.

    Psi-chi is always on, and counts twice while pushed or while infection is high.
    """
    data = system(item)
    if term(data, "sleightType") != "chi":
        return objects(data.get("effectsToSelf")) if dig(data, "status", "sustaining") else []
    infected = (
        amount(psi, "level") != FIXED_INFECTION_LEVEL and amount(psi, "state", "infectionRating") >= CHI_DOUBLES_AT
    )
    return objects(data.get("effectsToSelf")) * (2 if infected or dig(data, "status", "pushed") else 1)


def sleights_work(psi: Json, sleeve: str, body: Json) -> bool:
    """Whether psi works in this body. Most strains need a living brain."""
    living_brain = sleeve == "biological" and not body.get("brain")
    return not psi or (bool(BODIES.get(sleeve)) and (living_brain or not psi.get("requireBioSubstrate")))


def armor_values(item: Json) -> Any:
    data = system(item)
    return data.get("activeArmor" if dig(data, "state", "activated") and data.get("hasActiveState") else "armorValues")


def is_layer(item: Json) -> bool:
    return (
        is_a(item, "armor")
        and dig(armor_values(item), "layerable") is False
        and any(amount(armor_values(item), part) for part in ARMOR_TYPES)
    )


def effects_of(item: Json) -> list[Json]:
    data = system(item)
    if levels := objects(data.get("levels")):
        return objects(levels[min(max(amount(data, "state", "level"), 0), len(levels) - 1)].get("effects"))
    activated = dig(data, "state", "activated")
    effects = objects(data.get("passiveEffects")) + objects(data.get("effects"))
    if is_a(item, "armor"):
        effects.append({part: dig(armor_values(item), part) for part in ARMOR_TYPES} | {"type": "armor"})
    return effects + (objects(data.get("activatedEffects")) if activated else [])


def totals(effects: list[Json]) -> Counter[str]:
    """What the effects add, by figure."""
    added: Counter[str] = Counter()
    for effect in effects:
        kind, modifier = term(effect, "type"), amount(effect, "modifier")
        if kind == "armor":
            added.update({part: amount(effect, part) for part in ARMOR_TYPES})
        elif kind == "successtest":
            tags = objects(effect.get("tags"))
            added.update({f"{term(tag, 'aptitude')}_check": modifier for tag in tags if is_a(tag, "aptitudecheck")})
            added.update({f"{term(tag, 'skillType')}_skill": modifier for tag in tags if is_a(tag, "skill")})
        elif kind == "health" and term(effect, "health") == "physical":
            added[term(effect, "stat")] += modifier
        elif kind in ("pool", "initiative"):
            added[term(effect, "pool") or kind] += modifier
    return added


def read_ego(draft: Draft, ego: Json, added: Counter[str]) -> dict[str, int]:
    """Read the ego's aptitudes and skills. Returns the skills' totals."""
    aptitudes = documents.give_aptitudes(draft, {each: number(ego, "aptitudes", each) for each in documents.APTITUDES})
    cannot_default = dig(ego, "settings", "canDefault") is False
    draft.give("bot", cannot_default or None)
    skills = {}
    for skill in PLAIN:
        points = number(ego, "skills", "freeFall" if skill == "free-fall" else skill, "points")
        base = documents.base_of(skill, aptitudes)
        if points is not None and base is not None and (points or skill in DOUBLED or not cannot_default):
            skills[skill] = points + base + added[f"{skill.replace('-', '')}_skill"]
            if points or skill in ("melee", "fray"):
                give_skill(draft, skill, skills[skill])
    for field in FIELDS:
        for each in objects(dig(ego, "fieldSkills", field)):
            aptitude = term(each, "linkedAptitude") or APTITUDE_OF[field]
            if aptitude in aptitudes and words(each, "field"):
                skill = skill_id(f"{field}:{words(each, 'field')}")
                skills[skill] = amount(each, "points") + aptitudes[aptitude]
                give_skill(draft, skill, skills[skill])
    checks = {aptitude: added[f"{aptitude}_check"] for aptitude in CHECKED}
    documents.give_checks(draft, checks, added["initiative"])
    return skills


def read_stress(draft: Draft, ego: Json) -> None:
    horror = dig(ego, "threatDetails", "stress")
    on_success = {"half": "/half", "value": f"/{amount(horror, 'minSV')}"}.get(term(horror, "minStressOption"), "")
    value = words(horror, "sv") and words(horror, "sv") + on_success
    documents.give_stress(draft, amount(ego, "mentalHealth", "damage"), amount(ego, "mentalHealth", "wounds"), value)


def read_pools(draft: Draft, ego: Json, body: Json, added: Counter[str]) -> None:
    if dig(ego, "settings", "useThreat"):
        draft.give("pools.threat", number(ego, "threat"))
        return
    draft.give("ego_flex", amount(ego, "flex") or None)
    for pool in documents.POOLS:
        draft.give(
            f"pools.{pool}", amount(body, "pools", pool) + added[pool] + (amount(ego, "flex") if pool == "flex" else 0)
        )


def read_body(draft: Draft, kind: str, body: Json, added: Counter[str]) -> None:
    draft.give("kind", kind)
    draft.give("size", size_named(f"{term(body, 'size')} size"))
    draft.give("swarm", body.get("isSwarm") is True or None)
    draft.give("reach", number(body, "reach") or None)
    draft.give("limbs", limbs if (limbs := amount(body, "prehensileLimbs")) > 4 else None)
    draft.give("wounds_ignored", added["woundsignored"] or None)
    health = body.get("physicalHealth")
    if (base := number(health, "baseDurability")) is not None:
        draft.give("durability", base + added["durability"] + added["derived"])
    documents.remark_on_harm(draft, amount(health, "damage"), amount(health, "wounds"))
    for part in ARMOR_TYPES:
        lost = sum(amount(each, part) for each in objects(body.get("damagedArmor")))
        draft.give(f"armor.{part}", max(0, amount(body, "inherentArmor", part) + added[part] - lost))
        if lost:
            draft.remark(f"Damage to the armor has taken {lost} from its {part} figure.")
    unarmed = dice(words(body, "unarmedDV"))
    if unarmed and unarmed != UNARMED_DICE[kind]:
        draft.weapons.append({"id": "unarmed", "name": "Unarmed", "damage": str(unarmed)})


def read_movement(draft: Draft, body: Json, effects: list[Json]) -> None:
    """An effect either grants a way of moving, or adds to one."""
    moving = [each | {"type": each.get("movementType")} for each in effects if is_a(each, "movement")]
    granted = [each for each in moving if term(each, "mode") == "grant"]
    changes = [each for each in moving if term(each, "mode") != "grant"]
    rates = []
    for rate in (objects(body.get("movementRates")) + granted)[:MOST_RATES]:
        terms = [rate, *(each for each in changes if term(each, "type") == term(rate, "type"))]
        base, full = (max(0, sum(amount(each, part) for each in terms)) for part in ("base", "full"))
        rates.append(documents.rate_text(term(rate, "type"), {"base": base, "full": max(base, full)}))
    documents.give_movement(draft, rates)


def read_melee_weapon(draft: Draft, item: Json, skills: dict[str, int]) -> None:
    data, book = system(item), weapon_named(words(item, "name"))
    for name, attack in attacks_of(item):
        damage = words(attack, "damageFormula")
        if data.get("augmentUnarmed"):
            damage = f"unarmed+{damage.removeprefix('+')}".removesuffix("+")
        # The export cannot express the traits of a wasp knife or claws, so they come from the book.
        traits = list(dict.fromkeys([*traits_of(data, attack), *(book.traits if book else ())]))
        weapon = {
            "name": name,
            "damage": damage.replace(" ", ""),
            "skill": skills.get(skill_id(f"exotic:{words(data, 'exoticSkill')}"))
            or (book and book.skill != "melee" and book.skill),
            "reach": amount(data, "reachBonus"),
            "traits": traits,
            "armor": book and book.armor != "kinetic" and book.armor,
            "implanted": bool(data.get("wareType")),
        }
        draft.weapons.append({key: value for key, value in weapon.items() if value or key == "name"})


def sleeve_of(actor: Json) -> tuple[str, Json]:
    """The type and the figures of the body. A morph or a shell can also be an actor by itself."""
    if is_a(actor, *BODIES):
        return term(actor, "type"), system(actor)
    sleeves = ((name, system(dig(actor, "flags", "ep2e", name))) for name in BODIES)
    return next(((name, body) for name, body in sleeves if body), ("", {}))


def read(actor: Json) -> Draft | None:
    ego, (sleeve, body) = system(actor), sleeve_of(actor)
    if "pools" not in body and not isinstance(dig(ego, "skills", "fray"), dict):
        return None
    draft = Draft(FORMAT, words(actor, "name"), bodiless=sleeve == "infomorph")
    # The body's own list of items repeats the actor's.
    items = objects(actor.get("items"))
    used = list(filter(in_use, items))
    psi = system(dig(actor, "flags", "ep2e", "psi"))
    sleights = [item for item in items if is_a(item, "sleight")] if sleights_work(psi, sleeve, body) else []
    sources = [(item, effects_of(item)) for item in used] + [(item, sleight_effects(item, psi)) for item in sleights]
    in_force = [
        (item, each)
        for item, given in sources
        for each in given
        if not each.get("requirement") and not each.get("toOpponent")
    ]
    effects = [each for _, each in in_force]
    applied = [item for item, each in in_force if is_a(each, "melee", "movement") or any(totals([each]).values())]
    added = totals(effects)
    skills = read_ego(draft, ego, added)
    read_pools(draft, ego, body, added)
    read_stress(draft, ego)
    if kind := BODIES.get(sleeve):
        read_body(draft, kind, body, added)
        documents.read_layers(draft, [words(item, "name") for item in used if is_layer(item)])
        documents.read_accessories(draft, [words(item, "name") for item in used if is_a(item, "armor")])
        read_movement(draft, body, effects)
    applied += (item for item in sleights if documents.read_sleight(draft, words(item, "name")))
    if sleights and 0 < amount(psi, "level") < FIXED_INFECTION_LEVEL:
        draft.ware["psi"] = amount(psi, "level")
    for item in used:
        level = f" (Level {amount(system(item), 'state', 'level') + 1})" if is_a(item, "trait") else ""
        if documents.read_ware(draft, words(item, "name") + level, of_morph=term(system(item), "source") == "morph"):
            applied.append(item)
    for item in items:
        if is_a(item, "meleeweapon"):
            read_melee_weapon(draft, item, skills)
        elif is_a(item, *GUNS):
            read_gun(draft, item, skills)
        elif is_a(item, "explosive") and read_explosive(draft, item):
            applied.append(item)
    melee = (dice(words(each, "dvModifier")) for each in effects if is_a(each, "melee"))
    documents.check_melee_bonus(draft, sum(filter(None, melee), Formula()))
    if dig(actor, "flags", "ep2e", "vehicle"):
        draft.remark("The exoskeleton or vehicle was skipped.")
    if objects(ego.get("temporary")):
        draft.remark("Temporary effects were skipped.")
    rating = 0 if amount(psi, "level") == FIXED_INFECTION_LEVEL else amount(psi, "state", "infectionRating")
    documents.read_infection(
        draft, rating, words(dig(actor, "flags", "ep2e", "psi"), "name"), doubled=rating >= CHI_DOUBLES_AT
    )
    documents.remark_on_items(draft, items, applied + [item for item in items if is_a(item, "meleeweapon", *GUNS)])
    return draft
