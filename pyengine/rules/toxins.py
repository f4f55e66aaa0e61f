"""Toxins: the defenses that meet a dose. Once it is in the body, it runs like any lasting effect."""

from pyengine.book.catalogue import TOXINS, Toxin
from pyengine.book.power_table import Moment
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check, from_gear
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_DOSES, Dose

OUTSIDE_VECTORS = {"dermal", "inhalation"}


def toxin_check(scene: Scene, who: str, aptitude: str) -> Test:
    immune_system = modifier("resistance", value=scene[who].stats.bonus["toxin_check"], label="Immune system")
    return check(scene.fight, scene[who], aptitude, Purpose.TOXIN).plus(immune_system)


def onset(toxin: Toxin, *, inhaled: bool = False) -> int:
    """What is breathed in starts at the end of this turn, and anything else at the end of the next."""
    return toxin.onset or (0 if inhaled or toxin.vectors == ("inhalation",) else 1)


def is_immune(fighter: Fighter, toxin_id: str) -> bool:
    return fighter.sheet.gland == toxin_id or fighter.stats.immune(toxin_id)


def deliver(scene: Scene, who: str, toxin_id: str, *, inhaled: bool = False) -> None:
    victim, toxin = scene[who], TOXINS[toxin_id]
    stats = victim.stats
    if victim.has(Condition.DEAD):
        return
    if victim.sheet.unknown:
        scene.emit(notes.MayBeDosed, who, toxin)
        return
    biochem = toxin.type == "biochem"
    screened = stats.has("toxin-filters" if biochem else "nanophages")
    eased = biochem and stats.has("medichines")
    if not stats.biomorph or is_immune(victim, toxin.id) or (screened and eased):
        scene.emit(notes.ImmuneToToxin, who, toxin)
    elif screened and passes(scene, toxin_check(scene, who, "som")):
        scene.emit(notes.ToxinNegated, who, toxin)
    else:
        dose = Dose(toxin=toxin.id, starts=scene.fight.turn + onset(toxin, inhaled=inhaled), halved=screened or eased)
        scene.update(scene[who].but(doses=(*victim.status.doses, dose)[-MOST_DOSES:]))
        scene.emit(notes.Dosed, who, toxin, dose.starts, dose.halved)
        for power in (each for each in stats.powers.get(Moment.DOSED, ()) if each.needs == toxin.type):
            scene.emit(notes.ForTheGm, who, power, "")


def spray(scene: Scene, who: str, toxin_id: str, *, gas: bool) -> None:
    """A dose that hangs in the air, or else lands on the skin."""
    toxin, stats = TOXINS[toxin_id], scene[who].stats
    inhaled = gas and "inhalation" in toxin.vectors and scene.fight.environment == "normal"
    soaks_in = "dermal" in toxin.vectors if gas else not OUTSIDE_VECTORS.isdisjoint(toxin.vectors)
    absorbed = soaks_in and not stats.immune("skin")
    if stats.sealed or not (inhaled or absorbed):
        scene.emit(notes.KeptOut, who, toxin)
    else:
        deliver(scene, who, toxin_id, inhaled=inhaled)


def onset_check(scene: Scene, who: str, toxin: Toxin) -> Test:
    filters = scene[who].stats.bonus["biochem_check"] if toxin.type == "biochem" else 0
    panic = (*from_gear(scene[who], "stress"), *from_gear(scene[who], "fear")) if toxin.stress else ()
    return toxin_check(scene, who, toxin.check).plus(modifier("resistance", value=filters, label="Filters"), *panic)
