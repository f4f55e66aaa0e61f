"""What a fighter takes along into a new morph: what is the ego's, and what is carried."""

import re

from pyengine.book.catalogue import MORPHS, WARE, Item, Morph
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.rules.arms import book_weapon_of, is_hand_weapon
from pyengine.rules.damage import melee_damage
from pyengine.rules.itemizing import without_ware
from pyengine.state.between import risen
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import POOLS, Sheet
from pyengine.state.skills import PLACES
from pyengine.state.stats import levels
from pyengine.state.status import FRESH

BODY_KEYS = (
    *("durability", "armor", "wound_threshold", "death_rating", "kind", "size", "limbs", "reach", "wounds_ignored"),
    *("gland", "aquatic", "swarm", "sealed", "minimum_damage", "pain_filter", "movement", "morph_traits", "left_out"),
)
MORPH_POOLS = tuple(pool for pool in POOLS if pool != "threat")
LEAST_EGO_FLEX = 1
# A printed attack that is not the book's is taken for a part of the body, unless its name says otherwise.
HELD = (
    r"(?:sword|kni[fv]e|dagger|axe|hatchet|machete|katana|sab(?:er|re)|cleaver|cutter|shiv|spear|staff|club|baton"
    r"|\bbat|hammer|maul|mace|pipe|wrench|crowbar|chain|hook|glove|knuckle|shield|garrote|torch)s?\b"
)
# What only psi, a hazard or a social test asks about. Many a sheet does not list the ware that gives it.
OFTEN_LEFT_OUT = frozenset(
    ("allure", "scent", "psi_on", "no_psi", "air", "breath", "breathes_water", "vacuum_sealed", "insulated")
)


def is_telling(item: Item) -> bool:
    """Whether a sheet that lacks it is not of this morph."""
    return not item.effects.keys() <= OFTEN_LEFT_OUT


def fits(morph: Morph, owner: Fighter) -> bool:
    """Whether the fighter's figures, less what their gear adds, are this morph's."""
    stats = owner.stats
    own = {name: level for name, level in levels(morph.ware).items() if name in WARE and is_telling(WARE[name])}
    pools = (pool for pool in MORPH_POOLS if pool != "flex")
    return (
        (stats.kind, stats.size.id) == (morph.kind, morph.size)
        and stats.durability - stats.bonus["durability"] == morph.durability
        and all(stats.pool_max.get(pool, 0) - stats.bonus[pool] == morph.pools.get(pool, 0) for pool in pools)
        and all(map(stats.has, own))
    )


def old_morph(owner: Fighter) -> Morph | None:
    """The one that the sheet names, or else the only one of the book's that its figures fit."""
    if owner.sheet.morph:
        return MORPHS[owner.sheet.morph]
    fitting = [each for each in MORPHS.values() if fits(each, owner)]
    return fitting[0] if len(fitting) == 1 else None


def ego_flex(owner: Fighter, morph: Morph | None) -> int | None:
    """Where only a total was given, it is what the old morph does not account for, or else what every ego has."""
    sheet = owner.sheet
    if sheet.ego_flex is not None or "flex" not in sheet.pools:
        return sheet.ego_flex
    flex = sheet.pools["flex"]
    return (max(0, flex - morph.pools.get("flex", 0)) if morph else min(flex, LEAST_EGO_FLEX)) or None


def stays_behind(owner: Fighter, morph: Morph | None, name: str) -> bool:
    """A trait that could be either's is the ego's, unless it is known to have come with the morph."""
    if name not in WARE:
        return True
    # A morph that the sheet names has its ware without the sheet listing it.
    of_the_morph = (*owner.sheet.morph_traits, *(levels(morph.ware) if morph and not owner.sheet.morph else ()))
    return WARE[name].belongs_to == "morph" or (WARE[name].belongs_to == "either" and name in of_the_morph)


def is_carried(weapon: Weapon) -> bool:
    if weapon.part_of_body or book_weapon_of(weapon):
        return is_hand_weapon(weapon)
    return not weapon.printed or "two-handed" in weapon.traits or bool(re.search(HELD, weapon.name.lower()))


def in_new_hands(owner: Fighter, weapon: Weapon) -> Weapon:
    """A printed attack that was just the book's weapon becomes that, so that the new body's dice apply."""
    book = book_weapon_of(weapon)
    if not (book and weapon.printed):
        return weapon
    printed, plain = melee_damage(owner, weapon), melee_damage(owner, book)
    if (printed and printed.formula) != (plain and plain.formula):
        return weapon
    # A printed touch attack's skill includes the bonus for a touch.
    skill = book.skill if weapon.skill == owner.sheet.melee or "touch-only" in book.traits else weapon.skill
    traits = tuple(dict.fromkeys((*book.traits, *weapon.traits)))
    return but(book, skill=skill, traits=traits, coating=weapon.coating)


def unhurt(owner: Fighter) -> Fighter:
    """Without what befell the body. Spent points are deducted from the new morph's pools until a recharge."""
    status = owner.status
    up = risen(owner) if owner.out else owner.losing(Condition.BLEEDING)
    lost = status.armor_lost if owner.sheet.worn else FRESH.armor_lost
    sober = up.without_effects(lambda each: each.flagged("drug"))
    return sober.but(damage=0, wounds=0, wounds_shrugged=0, armor_lost=lost, recovery=FRESH.recovery)


def resleeved(owner: Fighter, morph_id: str) -> Fighter:
    morph = old_morph(owner)
    lost = [name for name in levels(owner.sheet.ware) if stays_behind(owner, morph, name)]
    bare = without_ware(unhurt(owner), lost)
    sheet, status = bare.sheet, bare.status
    weapons = {
        place: tuple(in_new_hands(bare, each) for each in getattr(status, place) if is_carried(each))
        for place in PLACES["melee"]
    }
    guns = tuple(each for each in status.ranged if "implanted" not in each.traits)
    return bare.but(**weapons, ranged=guns).with_sheet(
        **{key: getattr(Sheet, key) for key in BODY_KEYS},
        morph=morph_id,
        pools=sheet.pools.without(*MORPH_POOLS),
        ego_flex=ego_flex(owner, morph),
    )
