"""Splitting given figures into a base and the gear that they include, so that a piece can come off and go back on."""

from collections.abc import Collection, Iterator
from functools import reduce

from pyengine.book.catalogue import ARMOR, WARE, Item
from pyengine.book.dice import Formula
from pyengine.book.movement import as_text, gaits_in
from pyengine.book.weapons import Weapon
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import schema
from pyengine.rules.arms import book_weapon_of
from pyengine.state.fighter import Fighter
from pyengine.state.gaits import body_gaits, geared, given_gaits, joined, moving_gear, running
from pyengine.state.gear import bears_on_given, marking
from pyengine.state.sheet import POOLS, Sheet, ware_level
from pyengine.state.skills import PLACES
from pyengine.state.stats import CHECKED, given_pool, total, why_idle

# Durability is first, because the next two move with it.
SINGLE_FIGURES = (
    *("durability", "wound_threshold", "death_rating", "limbs", "reach", "melee", "fray", "initiative"),
    *("wounds_ignored", *(f"{name}_check" for name in CHECKED)),
)


def given_figures(sheet: Sheet) -> Iterator[tuple[str, str, str, int | None]]:
    """Each figure's name among the stats, its key in the sheet, its part of that key, and what was given."""
    yield from ((name, name, "", getattr(sheet, name)) for name in SINGLE_FIGURES)
    yield from ((f"armor.{part}", "armor", part, value) for part, value in sheet.armor.items())
    yield from ((f"pools.{pool}", "pools", pool, given_pool(sheet, pool)) for pool in POOLS)
    yield from ((skill, "skills", skill, value) for skill, value in sheet.skills.items())


def with_figure(owner: Fighter, key: str, part: str, value: int | str) -> Fighter | None:
    """The owner with one figure set to this value, or None if the figure cannot have it."""
    changed = getattr(owner.sheet, key) | {part: value} if part else value
    if key == "pools" and not value and not owner.sheet.morph:
        changed = owner.sheet.pools.without(part)
    try:
        return owner.with_sheet(**{key: schema(Sheet)[key][0](changed)})
    except InputError:
        return None


def leaving_out(owner: Fighter, item: Item, figure: str) -> Fighter:
    left_out = owner.sheet.left_out
    return owner.with_sheet(left_out=left_out | {item.id: (*left_out.get(item.id, ()), figure)})


def plainly_without(owner: Fighter, item: Item, figure: str, value: int) -> bool:
    """Whether the figure is just what it would be without the item, as where a stat block forgot it."""
    terms = owner.stats.origins.get(figure, [])
    others = [term for term in terms if term.source != item.name]
    return others != terms and value == total(others)


def figures_without(was: Fighter, now: Fighter, item: Item) -> Fighter:
    """`now` has the item on top of figures that still include it."""
    for figure, key, part, value in given_figures(was.sheet):
        if value is not None and (gain := now.stats.on_top(figure) - was.stats.on_top(figure)):
            forgotten = plainly_without(was, item, figure, value + was.stats.on_top(figure))
            now = (not forgotten and with_figure(now, key, part, value - gain)) or leaving_out(now, item, figure)
    for nature in ("size", "sealed"):
        if getattr(now.stats, nature) != getattr(was.stats, nature):
            now = leaving_out(now, item, nature)
    return now


def rate_without(was: Fighter, now: Fighter, item: Item) -> Fighter:
    """The same for a given Movement Rate. Where a suit's rate comes out, the body's own takes its place."""
    sheet, given = was.sheet, given_gaits(was.sheet)
    included = (each for each in moving_gear(sheet, was.stats.items) if each.id not in now.sheet.added)
    own = geared(body_gaits(sheet), included)
    if item.movement:
        bare = joined(tuple(each for each in given if each not in gaits_in(item.movement)), own)
    else:
        bare = running(given, -item.effects["full_move"])
    without = with_figure(now, "movement", "", as_text(bare))
    fits = without and given != own and set(without.stats.gaits) == set(was.stats.gaits)
    return without if without and fits else leaving_out(now, item, "movement")


def attack_without(owner: Fighter, weapon: Weapon, item: Item) -> Weapon | None:
    """The printed attack without the item's dice, or None if it cannot have had them."""
    assert weapon.damage is not None
    dice = weapon.damage.dice + owner.stats.melee_dice(item) * -owner.stats.level(item.id)
    book = book_weapon_of(weapon)
    bare = book and book.damage and book.damage.dice + (owner.stats.unarmed if book.damage.unarmed else Formula())
    pierces = "piercing" not in item.effects or "armor-piercing" in weapon.traits
    fits = min(dice.d10, dice.d6) >= 0 and dice.dice and weapon.damage.dice != bare and pierces
    return but(weapon, damage=but(weapon.damage, dice=dice)) if fits else None


def attacks_without(owner: Fighter, item: Item) -> Fighter:
    places: dict[str, tuple[Weapon, ...]] = {place: getattr(owner.status, place) for place in PLACES["melee"]}
    printed = (each for weapons in places.values() for each in weapons if each.printed and each.damage)
    bare = {each: attack_without(owner, each, item) for each in printed}
    for name in dict.fromkeys(each.name for each in bare if bare[each] is None):
        owner = leaving_out(owner, item, name)
    left_out = owner.sheet.left_out.get(item.id, ())
    lowered = {each: without for each, without in bare.items() if without and each.name not in left_out}
    return owner.but(**{place: tuple(lowered.get(each, each) for each in places[place]) for place in places})


def itemized(owner: Fighter, gear: str) -> Fighter:
    """With the same totals, and this gear counting on top of the given figures instead of being included in them."""
    if gear in owner.sheet.added or not bears_on_given(owner, gear):
        return owner
    item = WARE.get(gear) or ARMOR[gear]
    now = figures_without(owner, owner.with_sheet(added=marking(owner, [gear])), item)
    now = rate_without(owner, now, item) if item.moves and given_gaits(owner.sheet) else now
    return attacks_without(now, item) if now.stats.melee_dice(item) and now.stats.has(gear) else now


def without_ware(owner: Fighter, lost: Collection[str]) -> Fighter:
    bare = reduce(itemized, lost, owner)
    return bare.with_sheet(
        ware=tuple(entry for entry in bare.sheet.ware if ware_level(entry)[0] not in lost),
        added=tuple(each for each in bare.sheet.added if each not in lost),
    )


def ready_to_lose(owner: Fighter, gear: str) -> Fighter:
    """Idle gear is itemized too, since it may start to work: a helmet does, once the suit is off."""
    return reduce(itemized, (gear, *(item.id for item, _ in owner.stats.idle)), owner)


def making_room(owner: Fighter, gear: str) -> Fighter:
    """The owner, with any gear that the new gear will put out of use itemized, so that it stops counting."""
    new = [item] if (item := WARE.get(gear) or ARMOR.get(gear)) else []
    return reduce(itemized, (each.id for each, _ in owner.stats.items if why_idle(each, owner.stats.kind, new)), owner)
