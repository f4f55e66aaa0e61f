"""Toxins: the defenses that meet a dose, and what it does at the end of each turn."""

from pyengine.book.catalogue import TOXINS, Toxin
from pyengine.book.dice import half
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.harm import inflict
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Stage
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import CONDITIONS, MOST_DOSES, Dose


def scaled(dose: Dose, figure: int) -> int:
    return half(figure) if dose.halved else figure


def last_turn(dose: Dose) -> int:
    return dose.starts + scaled(dose, TOXINS[dose.toxin].turns)


def toxin_check(scene: Scene, who: str, aptitude: str) -> Test:
    immune_system = modifier("resistance", value=scene[who].stats.bonus["toxin_check"], label="Immune system")
    return check(scene.fight, scene[who], aptitude, "toxin").plus(immune_system)


def deliver(scene: Scene, who: str, toxin_id: str) -> None:
    victim, toxin = scene[who], TOXINS[toxin_id]
    stats = victim.stats
    if victim.has("dead"):
        return
    biochem = toxin.type == "biochem"
    screened = stats.has("toxin-filters" if biochem else "nanophages")
    eased = biochem and stats.has("medichines")
    if not stats.biomorph or victim.gland == toxin.id or (screened and eased):
        scene.note("toxin-immune", who, toxin=toxin.name)
    elif screened and passes(scene, toxin_check(scene, who, "som")):
        scene.note("toxin-negated", who, toxin=toxin.name)
    else:
        dose = Dose(toxin=toxin.id, starts=scene.fight.turn + 1, halved=screened or eased)
        scene.update(scene[who].but(doses=(*victim.doses, dose)[-MOST_DOSES:]))
        scene.note("dosed-halved" if dose.halved else "dosed", who, toxin=toxin.name, turn=dose.starts)


def tick(scene: Scene, who: str) -> None:
    """The end of a turn: each dose deals its damage, then calls for its check if it is only now starting."""
    turn = scene.fight.turn
    for dose in scene[who].doses:
        toxin = TOXINS[dose.toxin]
        if dose.starts <= turn < dose.starts + scaled(dose, toxin.damage_turns) and not scene[who].has("dead"):
            parts = (own_dice(toxin.name, toxin.damage),)
            stages = [roll_parts(scene, "toxin_damage", who, parts)]
            if dose.halved:
                stages.append(Stage("toxins", "Halved by the body’s defenses", half(stages[0].total)))
            inflict(scene, who, toxin.name, stages, parts)
        if dose.starts == turn and not scene[who].has("dead"):
            take_hold(scene, who, dose, toxin)
    if spent := [dose for dose in scene[who].doses if turn >= last_turn(dose)]:
        scene.update(scene[who].but(doses=tuple(dose for dose in scene[who].doses if turn < last_turn(dose))))
    for dose in spent:
        scene.note("toxin-ends", who, toxin=TOXINS[dose.toxin].name)
        remind(scene, TOXINS[dose.toxin])


def remind(scene: Scene, toxin: Toxin) -> None:
    """What a toxin does outside the fight's rules, such as kill for want of an antidote, is for the GM."""
    if toxin.note:
        scene.note("special", text=f"{toxin.name}: {toxin.note}")


def take_hold(scene: Scene, who: str, dose: Dose, toxin: Toxin) -> None:
    scene.note("toxin-starts", who, toxin=toxin.name)
    remind(scene, toxin)
    if not toxin.check:
        return
    filters = scene[who].stats.bonus["biochem_check"] * (toxin.type == "biochem")
    if passes(scene, toxin_check(scene, who, toxin.check).plus(modifier("resistance", value=filters, label="Filters"))):
        return
    if toxin.failure in CONDITIONS:
        scene.afflict(who, toxin.failure, scaled(dose, toxin.turns))
    else:
        scene.note("suffers", who, effect=toxin.failure)
