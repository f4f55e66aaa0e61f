"""A cloud of smoke, gas or glare: how it settles where its grenade fell, and what it does as each turn ends."""

from pyengine.book.catalogue import BLASTS
from pyengine.parsing.frozen import but
from pyengine.rules import toxins
from pyengine.rules.clouds import covers
from pyengine.rules.traits import apply_traits
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import MOST_CLOUDS, Fight
from pyengine.state.pending import Cloud, Explosive
from pyengine.state.points import Point

GAS_TURNS = 3


def inside(fight: Fight, cloud: Cloud) -> tuple[str, ...]:
    return tuple(each.name for each in fight.fighters if covers(cloud, each.status.at))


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


def linger(scene: Scene, *, glaring: bool) -> None:
    """The end of a turn. Gas doses each fighter once, and glare acts in every turn."""
    kept = []
    for cloud in scene.fight.clouds:
        fresh = [name for name in inside(scene.fight, cloud) if name not in cloud.met]
        for name in fresh:
            if cloud.toxin:
                scene.emit(notes.InACloud, name, cloud)
                toxins.spray(scene, name, cloud.toxin, gas=True)
            elif cloud.kind == "glare" and glaring:
                apply_traits(scene, name, BLASTS[cloud.grenade].traits, damaging=False)
        if cloud.until > scene.fight.turn:
            kept.append(but(cloud, met=(*cloud.met, *fresh) if cloud.toxin else ()))
        else:
            scene.emit(notes.Clears, "", cloud)
    scene.fight = but(scene.fight, clouds=tuple(kept))
