"""What a fight without a map remembers: who is in melee with whom, and the distances that the GM has given.

A distance is kept for the pair that it was given for. A long one also means that one of the two *stands off*: they
are that far from everyone else too. Both hold until one moves to strike a blow, or the GM says otherwise.
"""

from collections.abc import Collection, Iterable, Sequence

from pyengine.parsing.frozen import FrozenMap
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied, band
from pyengine.state.status import FRESH

# How far someone can go and still strike, and how far they can charge, at the usual Movement Rate.
BASE_MOVE = 4
FULL_MOVE = 20


def is_in_a_hold(one: Fighter, other: Fighter) -> bool:
    return one.status.holding == other.name or other.status.holding == one.name


def is_apart(meters: float | None) -> bool:
    return meters is not None and meters > POINT_BLANK_METERS


def are_engaged(one: Fighter, other: Fighter) -> bool:
    """Whether two are in a hold, or one has struck at the other in this turn or the last."""
    return other.name in one.status.struck or one.name in other.status.struck or is_in_a_hold(one, other)


def engaged_with(fight: Fight, fighter: Fighter) -> list[str]:
    """Whom the fighter is in melee with."""
    others = (each for each in fight.fighters if each.name != fighter.name)
    return [each.name for each in others if are_engaged(fighter, each) and not each.out and not each.sheet.object]


def is_said_to_be_in_melee(fighter: Fighter) -> bool:
    """The GM does not say with whom, so the fighter's own name stands in `struck`."""
    return fighter.name in fighter.status.struck


def given_between(one: Fighter, other: Fighter) -> float | None:
    return one.status.distances.get(other.name, other.status.distances.get(one.name))


def known_distance(one: Fighter, other: Fighter | None) -> float | None:
    """What the GM has given for these two, or else how far either stands off."""
    own = one.status.stands_off
    if other is None:
        return own or None
    if (between := given_between(one, other)) is not None:
        return between
    # Allies who stand equally far off stand together.
    return None if own == other.status.stands_off and allied(one, other) else max(own, other.status.stands_off) or None


def part(scene: Scene, who: str, others: Iterable[str]) -> None:
    """End the melee between a fighter and each of these."""
    for one, other in (pair for name in others for pair in ((who, name), (name, who))):
        if other in scene[one].status.struck:
            scene.changing(one).status.struck = scene[one].status.struck.without(other)


def leave_place(scene: Scene, who: str) -> None:
    """The fighter has moved, so they are out of any melee, and no distance that was given for them holds."""
    part(scene, who, [who, *engaged_with(scene.fight, scene[who])])
    for name in [each.name for each in scene.fight.fighters if who in each.status.distances]:
        scene.changing(name).status.distances = scene[name].status.distances.without(who)
    scene.changing(who).status.distances = FRESH.distances


def move_to(scene: Scene, who: str, target: str) -> None:
    """Leave any cover, and be as far from everyone as the target is."""
    leave_place(scene, who)
    there, distances = scene[target], {}
    for each in (each for each in scene.fight.fighters if each.name != who):
        if (meters := given_between(there, each)) is not None:
            distances[each.name] = meters
        elif there.status.stands_off and known_distance(there, each) is None:
            distances[each.name] = BASE_MOVE
    status = scene.changing(who).status
    status.stands_off, status.distances, status.cover = there.status.stands_off, FrozenMap(distances), None


def close_in(scene: Scene, who: str, targets: Sequence[str], *, charging: bool = False) -> None:
    """A blow puts the attacker in melee until the next turn ends. To strike someone far off, they have moved."""
    if not scene.fight.literal:
        attacker, target = scene[who], scene[targets[0]]
        if charging or ((known_distance(attacker, target) or 0) > BASE_MOVE and not are_engaged(attacker, target)):
            move_to(scene, who, target.name)
    scene.changing(who).status.struck = FrozenMap(dict.fromkeys(targets, scene.fight.turn + 1))


def is_tied_down(fight: Fight, fighter: Fighter, besides: Collection[str]) -> bool:
    """Whether they are fighting someone else at close quarters, and so cannot be the one who is far off."""

    def is_shot_at_by(other: Fighter) -> bool:
        sights = other.status.sights
        return bool(sights and sights.target == fighter.name and known_distance(fighter, other) is None)

    others = (each for each in fight.fighters if each.name not in besides and not each.out)
    return any(are_engaged(fighter, each) or is_shot_at_by(each) for each in others)


def stand_off(scene: Scene, who: str, meters: float) -> None:
    """Put a fighter this far from everyone, together with those of their group who are beside them."""
    fight, lead = scene.frozen(), scene[who]
    for each in fight.fighters:
        is_beside = lead.sheet.initiative_group and band(each) == band(lead) and known_distance(lead, each) is None
        if each is lead or (is_beside and not is_tied_down(fight, each, ())):
            if each.status.stands_off:
                leave_place(scene, each.name)
            scene.changing(each.name).status.stands_off = meters


def reposition(scene: Scene, who: str, targets: Sequence[str], meters: float) -> None:
    """Move whoever has to move for a shot to be from this distance."""
    fight, shooter = scene.frozen(), scene[who]
    target, both = fight[targets[0]] if targets else None, (who, *targets)
    own, theirs = shooter.status.stands_off, target.status.stands_off if target else 0
    # Either of the two may be the one who is far off, but not one who is busy with someone else.
    free = [name for name in both[:2] if not is_tied_down(fight, fight[name], both)]
    if meters <= CLOSE_METERS:
        if (known_distance(shooter, target) or 0) <= CLOSE_METERS or who not in free:
            return
        if theirs:
            move_to(scene, who, targets[0])
        elif own:
            stand_off(scene, who, 0)
    elif not own and not theirs and free:
        stand_off(scene, free[0], meters)
    elif own and own != meters and who in free and (not target or given_between(shooter, target) == own):
        # Only a new distance to the same target shows that they have moved. Another target may just be elsewhere.
        stand_off(scene, who, meters)


def remember_distance(scene: Scene, who: str, targets: Sequence[str], meters: float) -> None:
    # In a scenario nobody moves, or loses their cover, unless a step says so.
    if not scene.fight.literal:
        reposition(scene, who, targets, meters)
    for name in (each for each in targets if who in scene[each].status.distances):
        scene.changing(name).status.distances = scene[name].status.distances.without(who)
    scene.changing(who).status.distances = scene[who].status.distances | dict.fromkeys(targets, meters)


def remember(scene: Scene, who: str, targets: Sequence[str], meters: float | None, in_melee: bool | None) -> None:
    """Remember what the GM has said of a shot: its distance, and whether the shooter is in a melee."""
    engaged = engaged_with(scene.fight, scene[who])
    part(scene, who, [who, *engaged] if in_melee is False else targets if is_apart(meters) else ())
    if in_melee and not engaged_with(scene.fight, scene[who]):
        scene.changing(who).status.struck = FrozenMap({who: scene.fight.turn + 1})
    if meters is not None:
        remember_distance(scene, who, targets, meters)
