"""The figures that follow from a sheet's morph, ware and armor, each as the terms that add up to it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pyengine.book.catalogue import ARMOR, MORPHS, SIZES, WARE, Item, Morph, Size
from pyengine.book.dice import Formula, fifth, half
from pyengine.book.movement import Gait
from pyengine.book.objects import OBJECTS, Structure
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.book.weapons import ARMOR_TYPES, NATURAL_ATTACKS, Weapon
from pyengine.errors import InputError
from pyengine.state.gaits import gaits_of
from pyengine.state.passing import Passing, item_of, passing_items
from pyengine.state.sheet import IMPLANTS, LARGEST_DURABILITY, LARGEST_POOL, POOLS, Sheet, ware_level

T = TypeVar("T")
ORDINARY_BODY = Morph("", "", "biomorph", "medium", 4, 0, None, dict.fromkeys(ARMOR_TYPES, 0), {}, (), ())
UNARMED_DICE = {"biomorph": Formula(d6=1), "synthmorph": Formula(d6=2)}
CHECK_FACTOR = 3
UNTRAINED_FACTOR = 2
CHECKED = ("som", "ref", "wil", "int", "cog")
LUCIDITY_FACTOR = 2
SWARM_IMMUNITIES = ("wounds", "called_shots", "grapple", "knockdown", "shock")
MOST_POINTS_FROM_WARE = 5
INSANITY_FACTOR = 2
OBJECT_IMMUNITIES = ("grapple", "knockdown", "stress", "blinding", "psi")
EGO = "the ego"
# The highest rating of armor that is no layer inside a hardsuit.
THIN_ARMOR = 4
EFFECT_KEYS = {"energy": "armor.energy", "kinetic": "armor.kinetic", **{pool: f"pools.{pool}" for pool in POOLS}}


class Term(NamedTuple):
    source: str
    amount: int


Items = tuple[tuple[Item, int], ...]


class Idle(Enum):
    """Why a piece of gear does nothing for its owner."""

    NOT_A_BIOMORPH = auto()
    HAS_A_HELMET = auto()
    SECOND_MOD = auto()
    NO_LIVING_BRAIN = auto()


@dataclass(frozen=True, kw_only=True)
class Stats:
    kind: str
    size: Size
    limbs: int
    reach: int
    # Each way of getting about, as at 1 g.
    gaits: tuple[Gait, ...]
    durability: int
    wound_threshold: int
    death_rating: int
    armor: Mapping[str, int]
    layers: int
    sealed: bool
    swarm: bool
    aquatic: bool
    fray: int
    perceive: int
    lucidity: int
    checks: Mapping[str, int]
    initiative: int
    wounds_ignored: int
    pool_max: Mapping[str, int]
    # The ware and armor that work, each with its level, and what does not.
    items: Items
    idle: tuple[tuple[Item, Idle], ...]
    # How each figure is derived, by its key, even where the sheet overrides it.
    origins: Mapping[str, list[Term]]
    # The gear that was added since the figures were given, and what it puts on top of each, by the figure's key.
    added: Items
    extras: Mapping[str, list[Term]]
    bonus: Counter[str]
    powers: Mapping[Moment, tuple[Power, ...]]
    implants: tuple[Weapon, ...]
    natural_attacks: tuple[Weapon, ...]
    # What is worn that has a Durability of its own.
    suit: Item | None
    # What counts on top of the sheet for now, and the same sheet's stats under each other such set.
    passing: Passing
    variants: dict[Passing, "Stats"] = field(default_factory=dict, compare=False, repr=False)
    # Every `Kit` that a fighter with these stats has had.
    kits: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    def under(self, sheet: Sheet, passing: Passing) -> "Stats":
        """Deriving is slow, and a simulation passes the same threshold in fight after fight."""
        self.variants[self.passing] = self
        if passing not in self.variants:
            self.variants[passing] = replace(derive(sheet, passing), variants=self.variants)
        return self.variants[passing]

    def on_top(self, figure: str) -> int:
        return total(self.extras[figure]) if figure in self.extras else 0

    @cached_property
    def levels(self) -> dict[str, int]:
        """The level of each item that works, by its id."""
        return {item.id: level for item, level in self.items}

    def has(self, item_id: str) -> bool:
        return item_id in self.levels

    @cached_property
    def mobile(self) -> bool:
        return any(each.full for each in self.gaits)

    @cached_property
    def immunities(self) -> frozenset[str]:
        given = (name.removeprefix("immune_") for name in self.bonus if name.startswith("immune_"))
        return frozenset((*given, *(SWARM_IMMUNITIES if self.swarm else ())))

    def immune(self, to: str) -> bool:
        return to in self.immunities

    @property
    def glued(self) -> bool:
        """Whether foam sticks the body's parts together."""
        return self.swarm and not self.immune("adhesive")

    @property
    def trauma_threshold(self) -> int:
        return max(1, fifth(self.lucidity)) + self.bonus["trauma_threshold"]

    @property
    def insanity_rating(self) -> int:
        return INSANITY_FACTOR * self.lucidity + self.bonus["insanity"]

    def level(self, item_id: str) -> int:
        return self.levels.get(item_id, 0)

    def melee_dice(self, item: Item) -> Formula:
        """What the item adds to this body's melee damage, for each level."""
        swarming = item.effects.get("swarm_d6", 0) if self.swarm else 0
        return Formula(item.effects.get("melee_d10", 0), item.effects.get("melee_d6", 0) + swarming)

    @property
    def unarmed(self) -> Formula:
        return UNARMED_DICE[self.kind]

    @property
    def biomorph(self) -> bool:
        return self.kind == "biomorph"


def given(value: T | None, derived: T) -> T:
    return derived if value is None else value


def levels(entries: tuple[str, ...]) -> Counter[str]:
    found: Counter[str] = Counter()
    for name, level in map(ware_level, entries):
        found[name] += level
    return found


def total(terms: list[Term]) -> int:
    return sum([term.amount for term in terms])


def points_over_limit(items: Items) -> int:
    """The Vigor that ware and drugs would add beyond what they may. A worn suit is neither."""
    added = sum([item.effects.get("vigor", 0) * level for item, level in items if item.id in WARE])
    return max(0, added - MOST_POINTS_FROM_WARE)


def has_a_mind_for_psi(kind: str, items: Sequence[Item]) -> bool:
    """It takes a living brain, or the virus in full control."""
    if any("exsurgent" in each.effects for each in items):
        return True
    return kind == "biomorph" and not any("no_psi" in each.effects for each in items)


def why_idle(item: Item, kind: str, others: Sequence[Item]) -> Idle | None:
    """Why the item would do nothing for a body of this kind, beside these other items that work."""
    if "biomorphs_only" in item.effects and kind != "biomorph":
        return Idle.NOT_A_BIOMORPH
    if "helmet" in item.effects and any("has_helmet" in each.effects for each in others):
        return Idle.HAS_A_HELMET
    if item.group in ("sleight", "gamma") and not has_a_mind_for_psi(kind, others):
        return Idle.NO_LIVING_BRAIN
    return Idle.SECOND_MOD if item.group == "armor mod" and any(each.group == item.group for each in others) else None


def sorted_out(listed: Items, kind: str, boons: Sequence[Item] = ()) -> tuple[Items, tuple[tuple[Item, Idle], ...]]:
    """The items that work, and the rest. Of several armor mods, the first works."""
    every = [*(item for item, _ in listed), *boons]
    found = [
        (item, level, why_idle(item, kind, every[:place] if item.group == "armor mod" else every))
        for place, (item, level) in enumerate(listed)
    ]
    return tuple((item, level) for item, level, why in found if not why), tuple(
        (item, why) for item, _, why in found if why
    )


def worn_layers(items: Items) -> int:
    layers = [item.effects for item, _ in items if "layers" in item.effects]
    suited = any("hardsuit" in each for each in layers)
    return sum(not suited or max(each.get(part, 0) for part in ARMOR_TYPES) > THIN_ARMOR for each in layers)


def counted_in(sheet: Sheet, figure: str, items: Items) -> Items:
    """The items that count towards a figure, or towards the printed attack of that name."""
    if not sheet.left_out:
        return items
    return tuple((item, level) for item, level in items if figure not in sheet.left_out.get(item.id, ()))


def terms_of(sheet: Sheet, items: Items) -> Iterator[tuple[str, Term]]:
    """What the items add, each with the key of its figure."""
    for item, level in items:
        for effect, amount in item.effects.items():
            if (figure := EFFECT_KEYS.get(effect, effect)) not in sheet.left_out.get(item.id, ()):
                yield figure, Term(item.name, amount * level)


def origins_of(sheet: Sheet, morph: Morph, items: Items) -> dict[str, list[Term]]:
    body = morph.name or "the body"
    found = {
        "durability": [Term(body, morph.durability or 0)],
        **{f"armor.{part}": [Term(f"{body} frame", morph.frame[part])] for part in ARMOR_TYPES},
        **{f"pools.{pool}": [Term(body, morph.pools.get(pool, 0))] for pool in POOLS},
        "fray": [Term(f"REF × {UNTRAINED_FACTOR}", sheet.ref * UNTRAINED_FACTOR)],
        **{
            f"{name}_check": [Term(f"{name.upper()} × {CHECK_FACTOR}", getattr(sheet, name) * CHECK_FACTOR)]
            for name in CHECKED
        },
        "initiative": [Term("(REF + INT) ÷ 5", fifth(sheet.ref + sheet.int))],
        "perceive": [Term(f"INT × {UNTRAINED_FACTOR}", sheet.int * UNTRAINED_FACTOR)],
        "limbs": [Term(body, morph.limbs)],
        "reach": [Term(body, morph.reach)],
        "wounds_ignored": [],
    }
    if sheet.ego_flex:
        found["pools.flex"].append(Term(EGO, sheet.ego_flex))
    for figure, term in terms_of(sheet, items):
        # Ware adds to a morph's Durability and pools, never to given ones.
        if figure in found and (sheet.morph or not figure.startswith(("durability", "pools."))):
            found[figure].append(term)
    if sheet.morph and (excess := points_over_limit(items)):
        found["pools.vigor"].append(Term("for the limit on ware", -excess))
    return found


def extras_of(sheet: Sheet, added: Items, items: Items) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = {}
    for figure, term in terms_of(sheet, added):
        found.setdefault(figure, []).append(term)
    items = counted_in(sheet, "pools.vigor", items)
    if added and (
        excess := points_over_limit(items) - points_over_limit(tuple(each for each in items if each not in added))
    ):
        found["pools.vigor"].append(Term("for the limit on ware", -excess))
    return found


def biomorph_death_rating(durability: int, items: Items) -> list[Term]:
    """Some ware prints what it adds, which the formula would round away."""
    printing = [item for item, _ in items if "biomorph_death_rating" in item.effects]
    bare = durability - sum(item.effects["durability"] for item in printing)
    if not printing or bare < 1:
        return [Term("Durability × 1½", durability + half(durability))]
    added = (Term(item.name, item.effects["biomorph_death_rating"]) for item in printing)
    return [Term(f"Durability {bare} × 1½", bare + half(bare)), *added]


def from_durability(durability: int, kind: str, items: Items) -> dict[str, list[Term]]:
    """`items` are those that this Durability includes."""
    doubled = [Term("Durability × 2", 2 * durability)]
    return {
        "wound_threshold": [Term("Durability ÷ 5", max(1, fifth(durability)))],
        "death_rating": doubled if kind == "synthmorph" else biomorph_death_rating(durability, items),
    }


def powers_of(items: Items) -> dict[Moment, tuple[Power, ...]]:
    found: dict[Moment, tuple[Power, ...]] = {}
    for power in (power for item, _ in items for power in POWERS.get(item.id, ())):
        found[power.moment] = (*found.get(power.moment, ()), power)
    return found


def given_pool(sheet: Sheet, pool: str) -> int | None:
    """Without a morph, a pool that is not given is empty but for the ego's Flex, and what was added."""
    return sheet.pools.get(pool, None if sheet.morph else (sheet.ego_flex or 0) if pool == "flex" else 0)


def body_of(sheet: Sheet) -> Morph:
    return OBJECTS[sheet.object].body if sheet.object else MORPHS[sheet.morph] if sheet.morph else ORDINARY_BODY


def of_an_object(structure: Structure, durability: int) -> dict[str, list[Term]]:
    """A thicker hull than the table's keeps the proportion."""
    threshold = (structure.wound_threshold or 0) * durability // (structure.body.durability or 1)
    return {
        "wound_threshold": [Term(structure.body.name, max(1, threshold))],
        "death_rating": [Term("Durability", durability)],
    }


def derive(sheet: Sheet, passing: Passing = ()) -> Stats:
    morph = body_of(sheet)
    if morph.durability is None and sheet.durability is None:
        if not sheet.unknown:
            raise InputError("is required, unless a morph supplies it", "durability")
        # No blow is ever counted against it.
        sheet = replace(sheet, durability=LARGEST_DURABILITY)
    # A union, so that ware which the morph comes with counts once when the sheet lists it too.
    ware = levels(morph.ware) | levels(sheet.ware) if morph.ware or sheet.ware else {}
    listed = (
        *((WARE[name], min(level, WARE[name].levels)) for name, level in ware.items() if name in WARE),
        *((ARMOR[name], 1) for name in sheet.worn),
    )
    kind = given(sheet.kind, morph.kind)
    items, idle = sorted_out(listed, kind, [item_of(each) for each in passing])
    boons = passing_items(passing, [item.id for item, _ in items]) if passing else ()
    added = (tuple(each for each in items if each[0].id in sheet.added) if sheet.added else ()) + boons
    items += boons
    bonus: Counter[str] = Counter()
    for item, level in items:
        bonus.update({effect: amount * level for effect, amount in item.effects.items()})
    bonus["vigor"] -= points_over_limit(items)
    origins = origins_of(sheet, morph, items)

    extras = extras_of(sheet, added, items)

    def in_force(name: str, value: int | None) -> int:
        return total(origins[name]) if value is None else value + total(extras[name]) if name in extras else value

    def figure(name: str) -> int:
        return in_force(name, getattr(sheet, name))

    synthmorph = kind == "synthmorph"
    durability = max(1, figure("durability"))
    toughening = counted_in(sheet, "durability", items)
    included = tuple(each for each in toughening if each not in added)
    # A body of unknown kind is dead only once a synthmorph would be too.
    dies_as = "synthmorph" if sheet.unknown and not sheet.kind and not sheet.morph else kind
    without_extras = from_durability(durability - total(extras.get("durability", [])), dies_as, included)
    for name, terms in from_durability(durability, dies_as, toughening).items():
        origins[name] = terms
        if gain := total(terms) - total(without_extras[name]):
            extras[name] = [Term("for the added Durability", gain)]
    if sheet.object:
        structure = OBJECTS[sheet.object]
        origins |= of_an_object(structure, durability)
        immunities = (*OBJECT_IMMUNITIES, *(() if structure.wound_threshold else ("wounds",)))
        bonus.update(f"immune_{each}" for each in immunities)
    swarm = given(sheet.swarm, "swarm" in morph.tags)
    sizes = {pool: in_force(f"pools.{pool}", given_pool(sheet, pool)) for pool in POOLS}
    suits = counted_in(sheet, "size", added) if sheet.size else items
    return Stats(
        kind=kind,
        size=suited_size(SIZES[sheet.size or morph.size], suits),
        limbs=figure("limbs"),
        reach=figure("reach"),
        gaits=gaits_of(sheet, items),
        durability=durability,
        wound_threshold=figure("wound_threshold"),
        death_rating=figure("death_rating"),
        armor={part: in_force(f"armor.{part}", sheet.armor.get(part)) for part in ARMOR_TYPES},
        layers=worn_layers(items) + (synthmorph and not swarm),
        sealed=given(sheet.sealed, bool(bonus["sealed"])) or "sealed" in extras,
        swarm=swarm,
        aquatic=given(sheet.aquatic, "aquatic" in morph.tags),
        fray=figure("fray"),
        perceive=in_force("perceive", sheet.skills.get("perceive")),
        lucidity=max(0, sheet.wil * LUCIDITY_FACTOR + bonus["lucidity"]),
        powers=powers_of(items),
        checks={name: figure(f"{name}_check") for name in CHECKED} | {"sav": sheet.sav * CHECK_FACTOR},
        initiative=figure("initiative"),
        wounds_ignored=figure("wounds_ignored") + (synthmorph and sheet.pain_filter),
        pool_max={pool: min(size, LARGEST_POOL) for pool, size in sizes.items() if size > 0 or pool in sheet.pools},
        items=items,
        idle=idle,
        passing=passing,
        added=added,
        extras=extras,
        origins=origins,
        bonus=bonus,
        implants=tuple(IMPLANTS[name] for name in ware if name in IMPLANTS),
        natural_attacks=tuple(attack for owner, attack in NATURAL_ATTACKS if owner == morph.id),
        suit=next((item for item, _ in items if "suit_durability" in item.effects), None),
    )


def suited_size(size: Size, items: Items) -> Size:
    """An exoskeleton makes its wearer as large as it is."""
    step = max([size.step, *(item.effects["size"] for item, _ in items if "size" in item.effects)])
    return size if step == size.step else next(each for each in SIZES.values() if each.step == step)
