"""What changes a fighter's figures for a while: a dose, a sleight, or a high Infection Rating.

Each counts as an item of gear that was added since the figures were given. So no rule has to know how a bonus came.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from pyengine.book.catalogue import DRUG_ROWS, WARE, Item, amounts
from pyengine.book.dice import half
from pyengine.book.effects import EFFECT_ROWS, Effect
from pyengine.book.sleights import CHI
from pyengine.parsing.reading import Json

# From this Infection Rating on, psi-chi sleights have twice their effect.
CHI_DOUBLES_AT = 33
INFECTION_A_LEVEL = 10
# What a dose is `about`, if its taker has failed its check.
UNRESISTED = "unresisted"
GIVES = {name: amounts(row["gives"]) for name, row in EFFECT_ROWS.items() if row["gives"]}
BEARING = frozenset((*GIVES, *DRUG_ROWS, *CHI))


class Boon(NamedTuple):
    """All that an effect has to do with its bearer's figures."""

    id: str
    level: int = 1
    about: str = ""
    halved: bool = False


Passing = tuple[Boon, ...]
INFECTED = tuple(map(Boon, CHI))


def passing_of(effects: Iterable[Effect], infection: int | None) -> Passing:
    own = tuple([Boon(it.id, it.level, it.about or "", it.halved) for it in effects if it.id and it.id in BEARING])
    return own + INFECTED if infection and infection >= CHI_DOUBLES_AT else own


def item_of(boon: Boon) -> Item:
    if boon.id in DRUG_ROWS:
        drug = WARE[boon.id]
        halves = {name: half(amount) if amount > 0 else -half(-amount) for name, amount in drug.effects.items()}
        failed = amounts(DRUG_ROWS[boon.id]["failure"]) if boon.about == UNRESISTED else {}
        return replace(drug, effects={**(halves if boon.halved else drug.effects), **failed})
    # A key that ends in a colon is for the skill that was named.
    given = CHI[boon.id].effects if boon.id in CHI else GIVES[boon.id]
    effects = {name + boon.about if name.endswith(":") else name: amount for name, amount in given.items()}
    # To be under a sleight is not to know it, so the id is not the sleight's own.
    return Item(f"under-{boon.id}", EFFECT_ROWS[boon.id]["name"], "effect", "carried", 1, effects, "", "")


def passing_items(passing: Passing, own: Collection[str]) -> tuple[tuple[Item, int], ...]:
    """`own` has the ids of the ware that works. Nothing is doubled twice, and only a sleight that works is doubled."""
    once = {boon.id: boon for boon in passing}.values()
    return tuple(
        (item_of(boon), boon.level) for boon in once if boon.id in GIVES or (boon.id in own) == (boon.id in CHI)
    )


def undoubled(given: Json) -> Json:
    """A fighter's given figures, with each psi-chi sleight in them counted once where it was twice."""
    for effect, amount in (each for name in CHI.keys() & given.get("ware", ()) for each in CHI[name].effects.items()):
        if effect in given:
            given = given | {effect: max(0, given[effect] - amount)}
        for group in (each for each in ("pools", "skills") if effect in given.get(each, ())):
            given = given | {group: given[group] | {effect: max(0, given[group][effect] - amount)}}
    return given
