"""Toxins: the defenses that meet a dose, and what it does at the end of each turn."""

from pyengine.book.catalogue import TOXINS, Toxin
from pyengine.book.dice import half
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.harm import inflict
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Scaled, Scaling, Stage
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.status import MOST_DOSES, Dose


def scaled(dose: Dose, figure: int) -> int:
    return half(figure) if dose.halved else figure


def last_turn(dose: Dose) -> int:
    return dose.starts + scaled(dose, TOXINS[dose.toxin].turns)


def toxin_check(scene: Scene, who: str, aptitude: str) -> Test:
    immune_system = modifier("resistance", value=scene[who].stats.bonus["toxin_check"], label="Immune system")
    return check(scene.fight, scene[who], aptitude, Purpose.TOXIN).plus(immune_system)


def deliver(scene: Scene, who: str, toxin_id: str) -> None:
    victim, toxin = scene[who], TOXINS[toxin_id]
    stats = victim.stats
    if victim.has(Condition.DEAD):
        return
    biochem = toxin.type == "biochem"
    screened = stats.has("toxin-filters" if biochem else "nanophages")
    eased = biochem and stats.has("medichines")
    if not stats.biomorph or victim.sheet.gland == toxin.id or (screened and eased):
        scene.emit(notes.ImmuneToToxin(who, toxin))
    elif screened and passes(scene, toxin_check(scene, who, "som")):
        scene.emit(notes.ToxinNegated(who, toxin))
    else:
        dose = Dose(toxin=toxin.id, starts=scene.fight.turn + 1, halved=screened or eased)
        scene.update(scene[who].but(doses=(*victim.status.doses, dose)[-MOST_DOSES:]))
        scene.emit(notes.Dosed(who, toxin, dose.starts, dose.halved))


def tick(scene: Scene, who: str) -> None:
    """The end of a turn: each dose deals its damage, then calls for its check if it is only now starting."""
    turn = scene.fight.turn
    for dose in scene[who].status.doses:
        toxin = TOXINS[dose.toxin]
        if dose.starts <= turn < dose.starts + scaled(dose, toxin.damage_turns) and not scene[who].has(Condition.DEAD):
            parts = (own_dice(toxin.name, toxin.damage),)
            stages: list[Stage] = [roll_parts(scene, Purpose.TOXIN_DAMAGE, who, parts)]
            if dose.halved:
                stages.append(Scaled(half(stages[0].total), Scaling.TOXIN_HALVED))
            inflict(scene, who, toxin.name, stages, parts)
        if dose.starts == turn and not scene[who].has(Condition.DEAD):
            set_in(scene, who, dose, toxin)
    if spent := [dose for dose in scene[who].status.doses if turn >= last_turn(dose)]:
        scene.update(scene[who].but(doses=tuple(dose for dose in scene[who].status.doses if turn < last_turn(dose))))
    for dose in spent:
        scene.emit(notes.ToxinEnds(who, TOXINS[dose.toxin]))
        remind(scene, TOXINS[dose.toxin])


def remind(scene: Scene, toxin: Toxin) -> None:
    if toxin.note:
        scene.emit(notes.ToxinReminder("", toxin))


def set_in(scene: Scene, who: str, dose: Dose, toxin: Toxin) -> None:
    scene.emit(notes.ToxinStarts(who, toxin))
    remind(scene, toxin)
    if not toxin.check:
        return
    filters = scene[who].stats.bonus["biochem_check"] * (toxin.type == "biochem")
    if passes(scene, toxin_check(scene, who, toxin.check).plus(modifier("resistance", value=filters, label="Filters"))):
        return
    if toxin.failure in CONDITIONS:
        scene.afflict(who, Condition(toxin.failure), scaled(dose, toxin.turns))
    else:
        scene.emit(notes.SuffersToxin(who, toxin))
