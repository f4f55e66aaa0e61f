"""Putting a line-up's fighters into a fight of their own."""

from collections.abc import Collection, Iterable

from pyengine.parsing.frozen import but
from pyengine.rules import places, pools
from pyengine.state.between import free_name, free_names, stem
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.validation import checked


def copies(known: Fighter, count: int, taken: Collection[str]) -> list[Fighter]:
    """Several share an Initiative roll and a Threat pool, as they do when they are added to a fight."""
    if count == 1:
        name = free_name(known.name, taken)
        return [known if name == known.name else known.with_sheet(name=name, identity=None)]
    names = free_names(known.name, count, taken)
    base = stem(known.name)
    # Two picks of one kind are two groups.
    group = names[0] if names and any(stem(each) == base for each in taken) else base
    threat = group if known.stats.pool_max.get("threat") else None
    return [known.with_sheet(name=name, identity=None, initiative_group=group, threat_group=threat) for name in names]


def so_many(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def joined(place: Fight, picks: Iterable[tuple[Fighter, int]]) -> Fight:
    """Everyone takes their place anew, since each side's line is centered on the other's."""
    fighters = list(place.fighters)
    for known, count in picks:
        fighters += copies(known, count, {each.name for each in fighters})
    spots = places.facing_off(fighters, place.apart or places.USUAL_APART)
    placed = tuple(each.but(at=spots[each.name]) for each in fighters)
    return checked(pools.sharing_all_threat(but(place, fighters=placed)))
