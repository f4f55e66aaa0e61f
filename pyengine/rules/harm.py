"""What a blow does to a body: wounds, falls, unconsciousness, bleeding and death."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import ceil

from pyengine.book.effects import TURNS_AN_HOUR
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.parsing.frozen import but
from pyengine.parsing.spelling import folded
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check
from pyengine.rules.unknowns import as_far_as_known, is_counted, unmet_armor
from pyengine.runtime import notes
from pyengine.runtime.events import Blow, DicePart, PastArmor, Stage
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.state.status import LARGEST_TALLY, NO_RECOVERY

STASIS_WOUNDS = 5
# Only a blow with this trait, or one aimed at a suit, lands by more than its last total. The odds rely on that.
ERODES = "erodes-armor"
# The book has a rule of its own for the attacks of this name.
DISASSEMBLY = "disassembl"


def wounds_from(target: Fighter, blow: int) -> int:
    return 0 if target.stats.immune("wounds") else blow // target.stats.wound_threshold


def som_check(scene: Scene, who: str, purpose: Purpose) -> bool:
    return passes(scene, check(scene.fight, scene[who], "som", purpose))


def add_damage(scene: Scene, who: str, damage: int, wounds: int = 0) -> None:
    fighter = scene.changing(who)
    status = fighter.status
    status.damage = min(status.damage + damage, LARGEST_TALLY)
    if (recovery := status.recovery) is not NO_RECOVERY:
        status.recovery = but(recovery, hours=0, body_hours=0, care_hours=0)
    if wounds:
        status.wounds, status.turns_unwounded = min(status.wounds + wounds, LARGEST_TALLY), 0
    if condition := fighter.collapse(status.damage):
        scene.afflict(who, condition)
    elif wounds and is_due_for_stasis(fighter):
        scene.emit(notes.EntersStasis, who, STASIS_WOUNDS)
        scene.afflict(who, Condition.UNCONSCIOUS)


def is_due_for_stasis(fighter: Fighter) -> bool:
    enough = fighter.status.wounds - fighter.status.old_wounds >= STASIS_WOUNDS
    return enough and fighter.stats.biomorph and fighter.stats.has("medichines") and not fighter.out


def aged(fighter: Fighter, turns: int) -> Fighter:
    """The fighter after so many turns without a new wound. Only medichines care how old a wound is."""
    status = fighter.status
    if status.wounds == status.old_wounds or not fighter.stats.has("medichines"):
        return fighter
    if (so_far := status.turns_unwounded + turns) < TURNS_AN_HOUR:
        return fighter.but(turns_unwounded=so_far)
    return fighter.but(old_wounds=status.wounds, turns_unwounded=0)


def healed(fighter: Fighter, damage: int, wounds: int = 0) -> Fighter:
    """Bleeding stops once its cause is gone."""
    status = fighter.status
    left = max(0, status.wounds - wounds)
    after = fighter.but(damage=max(0, status.damage - damage), wounds=left, old_wounds=min(status.old_wounds, left))
    after = after.but(recovery=status.recovery.within(after.status.damage, left))
    stops = after.status.damage < after.stats.durability or not after.status.wounds
    return after.losing(Condition.BLEEDING) if stops else after


def wear_armor(scene: Scene, who: str, points: Mapping[str, int]) -> None:
    fighter = scene[who]
    lost = fighter.status.armor_lost
    if worn := {
        part: lost.get(part, 0) + min(left, points[part])
        for part, left in fighter.armor.items()
        if left and points.get(part)
    }:
        scene.update(fighter.but(armor_lost=lost | worn))
        scene.emit(notes.LosesArmor, who, **scene[who].armor)


def shared_loss(armor: Mapping[str, int], points: int) -> dict[str, int]:
    """Half to each rating and the odd point to the kinetic. What one cannot bear goes to the other."""
    energy = min(armor["energy"], max(points // 2, points - armor["kinetic"]))
    return {"energy": energy, "kinetic": points - energy}


def erode(scene: Scene, who: str, stages: Sequence[Stage], *, shared: bool) -> None:
    """The armor that met a blow loses as much as was dealt to it: between its two ratings, or from each."""
    for before, stage in pairwise(stages):
        if isinstance(stage, PastArmor):
            points = before.total
            wear_armor(
                scene, who, shared_loss(scene[who].armor, points) if shared else dict.fromkeys(ARMOR_TYPES, points)
            )


def inflict(
    scene: Scene,
    who: str,
    source: str,
    stages: Sequence[Stage],
    parts: tuple[DicePart, ...] = (),
    traits: Collection[str] = (),
    earlier: int = 0,
    armor: str = "none",
) -> None:
    """Land one blow, whose arithmetic is done. `earlier` is damage that adds up with it toward wounds."""
    target, damage = scene[who], stages[-1].total
    if target.sheet.unknown and not is_counted(target, armor, traits):
        scene.emit(Blow, who, source, parts, tuple(stages), 0, None, unmet_armor(target, armor, traits), traits)
        return
    threshold = target.stats.wound_threshold
    wounds = wounds_from(target, damage + earlier % threshold)
    scene.emit(Blow, who, source, parts, tuple(stages), wounds, threshold)
    if ERODES in traits:
        erode(scene, who, stages, shared=DISASSEMBLY in folded(source))
    if damage:
        add_damage(scene, who, damage, wounds)
        as_far_as_known(scene, stagger, scene, who, wounds)


def stagger(scene: Scene, who: str, wounds: int) -> None:
    """The checks after a blow. Here and below, one that could change nothing is not rolled."""
    target = scene[who]
    if target.status.damage >= target.stats.durability:
        if not target.has(Condition.DEAD):
            bleed_out(scene, target)
    elif not wounds or target.has(Condition.DEAD) or target.sheet.object:
        return
    elif target.sheet.mook:
        scene.afflict(who, Condition.UNCONSCIOUS)
    elif wounds == 1:
        topple(scene, who, Purpose.WOUND)
    elif not target.out:
        scene.afflict(who, Condition.PRONE)
        if not som_check(scene, who, Purpose.WOUND):
            scene.afflict(who, Condition.UNCONSCIOUS)


def bleed_out(scene: Scene, target: Fighter) -> None:
    if (
        not target.stats.biomorph
        or not target.is_known("kind")
        or not target.status.wounds
        or target.has(Condition.BLEEDING)
    ):
        return
    if target.stats.has("medichines"):
        scene.emit(notes.MedichinesStopBleeding, target.name)
    elif not som_check(scene, target.name, Purpose.BLEED):
        scene.afflict(target.name, Condition.BLEEDING)


def topple(scene: Scene, who: str, purpose: Purpose) -> None:
    """A SOM check or prone."""
    if not scene[who].has(Condition.PRONE) and not som_check(scene, who, purpose):
        scene.afflict(who, Condition.PRONE)


def bleeding_damage(fighter: Fighter) -> int:
    return fighter.status.wounds if fighter.has(Condition.BLEEDING) and not fighter.stats.has("medichines") else 0


def turns_to_live(fighter: Fighter) -> int | None:
    """The ends of turn that it takes to bleed to death."""
    each_turn = bleeding_damage(fighter)
    return ceil((fighter.stats.death_rating - fighter.status.damage) / each_turn) if each_turn else None


def bleed(scene: Scene, who: str) -> None:
    """The end of a turn for someone bleeding. It is not a blow, so it never wounds."""
    fighter = scene[who]
    if fighter.has(Condition.BLEEDING) and fighter.stats.has("medichines"):
        scene.emit(notes.MedichinesStopBleeding, who)
        scene.update(fighter.losing(Condition.BLEEDING))
    elif damage := bleeding_damage(fighter):
        scene.emit(notes.Bleeds, who, damage)
        add_damage(scene, who, damage)
