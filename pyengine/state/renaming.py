"""Updating what a fight keeps under a fighter's name, when that fighter is renamed or leaves."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pyengine.book.effects import Effect
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import LONGEST_NAME
from pyengine.state.fight import Fight, LastAttack
from pyengine.state.pending import Explosive

T = TypeVar("T")


def concerning(effect: Effect, other: str | None) -> Effect:
    """One of the book's may have the other fighter's name at the end of its own."""
    if effect.id and other and effect.name.endswith(f" {effect.against}"):
        effect = but(effect, name=(effect.name.removesuffix(str(effect.against)) + other)[:LONGEST_NAME])
    return but(effect, against=other)


def renamed(fight: Fight, names: Mapping[str, str]) -> Fight:
    """With what is kept under a fighter's name following these new names, and forgotten for whoever has left."""

    def now(name: str | None) -> str | None:
        name = names.get(name or "", name)
        return name if name in fight.places else None

    def keyed(values: Mapping[str, T]) -> FrozenMap[str, T]:
        return FrozenMap({new: value for name, value in values.items() if (new := now(name))})

    def listed(given: Iterable[str]) -> tuple[str, ...]:
        return (*filter(None, map(now, given)),)

    def moved(explosive: Explosive) -> Explosive:
        near = but(explosive, from_blast=keyed(explosive.from_blast), near_cover=listed(explosive.near_cover))
        return but(near, stuck_to=now(explosive.stuck_to), covered_by=now(explosive.covered_by))

    def retargeted(last: LastAttack) -> LastAttack:
        targets = last.step.get("targets")
        if not names or not isinstance(targets, list):
            return last
        return but(last, step=last.step | {"targets": [names.get(str(each), each) for each in targets]})

    for each in fight.fighters:
        if (sights := each.status.sights) and (target := now(sights.target)) != sights.target:
            fight = fight.with_fighter(each.but(sights=but(sights, target=target) if target else None))
        struck, distances = each.status.struck, each.status.distances
        if any(now(name) != name for name in (*struck, *distances)):
            fight = fight.with_fighter(fight[each.name].but(struck=keyed(struck), distances=keyed(distances)))
        if (leads := each.status.this_turn.leads) and listed(leads) != leads:
            fight = fight.with_fighter(fight[each.name].in_turn(leads=listed(leads)))
        if (touched := each.status.this_turn.touched) and now(touched) != touched:
            fight = fight.with_fighter(fight[each.name].in_turn(touched=now(touched)))
        if any(effect.against in names for effect in each.status.effects):
            effects = tuple(concerning(effect, now(effect.against)) for effect in each.status.effects)
            fight = fight.with_fighter(fight[each.name].but(effects=effects))
    if fight.clouds:
        fight = but(fight, clouds=tuple(but(each, met=listed(each.met)) for each in fight.clouds))
    if not fight.live_grenades and not fight.last_attacks:
        return fight
    last_attacks = keyed({name: retargeted(last) for name, last in fight.last_attacks.items()})
    return but(fight, live_grenades=tuple(map(moved, fight.live_grenades)), last_attacks=last_attacks)
