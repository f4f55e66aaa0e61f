"""The ways to give a piece of gear to one fighter."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.book.catalogue import ARMOR, GRENADES, WARE
from pyengine.book.guns import Gun
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, plain
from pyengine.rules.guns import changing
from pyengine.rules.itemizing import making_room
from pyengine.rules.misfits import no_use_to
from pyengine.state.fighter import Fighter
from pyengine.state.gear import marking
from pyengine.state.skills import with_attacks_following
from pyengine.state.status import MOST_GRENADES
from pyengine.views.set_up.book import place_for_weapon
from pyengine.views.set_up.gun_controls import NO_BLAST, loading
from pyengine.views.set_up.opening import difference
from pyengine.wording.refusals import sentence

ITEMS = {"ware": WARE, "worn": ARMOR}


class Gift(NamedTuple):
    """A merge patch that gives the gear. If `patch` is None, the hint or the refusal says why."""

    patch: Json | None
    hint: str = ""
    refusal: str = ""


def listed_in(owner: Fighter, place: str, gear: str | Json) -> Json:
    return {place: [*plain(owner).get(place, ()), gear]}


def item_gift(owner: Fighter, kind: str, gear: str) -> Gift:
    if owner.stats.has(gear):
        return Gift(None, "has it")
    if (item := ITEMS[kind].get(gear)) and (useless := no_use_to(owner, item)):
        return Gift(None, refusal=sentence(useless))
    room = making_room(owner, gear)
    equipped = room.with_sheet(**{kind: (*getattr(owner.sheet, kind), gear)}, added=marking(room, [gear]))
    return Gift(difference(plain(owner), plain(with_attacks_following(owner, equipped))))


def loads(owner: Fighter, key: str, load: str) -> Iterator[Gift]:
    """A gift for each of the owner's guns that takes this ammunition or missile."""

    def takes(gun: Gun) -> bool:
        return gun.family == "seeker" if key == "grenade" else gun.takes(load) and gun.takes("homing")

    for place, gun in enumerate(owner.status.ranged):
        if takes(gun) and getattr(gun, key) == load:
            yield Gift(None, f"already in the {gun.name}")
        elif takes(gun):
            loaded = changing(owner, place, but(gun, **loading(gun, key, load)))
            yield Gift({"ranged": plain(loaded.status.ranged)}, f"into the {gun.name}")


def grenade_gifts(owner: Fighter, grenade: str) -> Iterator[Gift]:
    if GRENADES[grenade].area != NO_BLAST:
        count = owner.status.grenades.get(grenade, 0)
        yield Gift({"grenades": {grenade: min(count + 1, MOST_GRENADES)}}, f"has {count}" if count else "")
    yield from loads(owner, "grenade", grenade)


def gifts(owner: Fighter, kind: str, gear: str | Json) -> list[Gift]:
    """Each way in which this fighter can be given the gear."""
    if kind in ITEMS:
        return [item_gift(owner, kind, str(gear))]
    if kind in ("ammo", "grenade"):
        ways = loads(owner, kind, str(gear)) if kind == "ammo" else grenade_gifts(owner, str(gear))
        return list(ways) or [Gift(None, "has no gun for it")]
    return [Gift(listed_in(owner, "ranged" if kind == "gun" else place_for_weapon(plain(owner)), gear))]
