"""A cloud of smoke, gas or glare: how it settles where its grenade fell, and what it does as each turn ends."""

from collections.abc import Iterable

from pyengine.book.catalogue import BLASTS
from pyengine.parsing.frozen import but
from pyengine.rules import toxins
from pyengine.rules.clouds import can_see, covers
from pyengine.rules.traits import apply_traits
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import MOST_CLOUDS, Fight
from pyengine.state.pending import Cloud, Explosive
from pyengine.state.points import Point

GAS_TURNS = 3


def inside(fight: Fight, cloud: Cloud) -> tuple[str, ...]:
    return tuple(each.name for each in fight.fighters if covers(cloud, each.status.at))


def is_only_smoke(fight: Fight, explosive: Explosive) -> bool:
    """On the page's map, plain smoke is no attack on anyone. A scenario has a result for each who is in it."""
    grenade = BLASTS[explosive.grenade]
    harmless = grenade.lasts and not (grenade.damage or grenade.traits or explosive.toxin)
    return bool(harmless and explosive.at and not fight.literal)


def tell(scene: Scene, cloud: Cloud, names: Iterable[str]) -> None:
    for name in names:
        scene.emit(notes.InACloud, name, cloud)


def settle(scene: Scene, explosive: Explosive, at: Point, radius: int) -> None:
    grenade, fight = BLASTS[explosive.grenade], scene.fight
    if not grenade.lasts:
        return
    turns = GAS_TURNS if explosive.toxin else grenade.lasts
    cloud = Cloud(grenade=grenade.id, at=at, radius=radius, toxin=explosive.toxin, until=fight.turn + turns)
    if cloud.kind == "glare" or fight.environment != "vacuum":
        # The blast itself deals with those who are in it now.
        scene.fight = but(fight, clouds=(*fight.clouds, but(cloud, met=inside(fight, cloud)))[-MOST_CLOUDS:])
        scene.emit(notes.Lingers, "", cloud, turns)
        tell(scene, cloud, inside(fight, cloud) if is_only_smoke(fight, explosive) else ())


def linger(scene: Scene, *, glaring: bool) -> None:
    """The end of a turn. Gas doses each fighter once, and glare acts in every turn."""
    kept = []
    for cloud in scene.fight.clouds:
        fresh = [name for name in inside(scene.fight, cloud) if name not in cloud.met]
        if cloud.toxin:
            tell(scene, cloud, fresh)
            for name in fresh:
                toxins.spray(scene, name, cloud.toxin, gas=True)
        elif cloud.kind == "glare" and glaring:
            tell(scene, cloud, [name for name in fresh if can_see(scene[name])])
            for name in fresh:
                apply_traits(scene, name, BLASTS[cloud.grenade].traits, damaging=False)
        if cloud.until > scene.fight.turn:
            kept.append(but(cloud, met=(*cloud.met, *fresh) if cloud.toxin else ()))
        else:
            scene.emit(notes.Clears, "", cloud)
    scene.fight = but(scene.fight, clouds=tuple(kept))
