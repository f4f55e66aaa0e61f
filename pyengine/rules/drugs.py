"""Taking a drug. Once it is in the body it is a lasting effect, and `state/passing.py` counts its figures."""

from pyengine.book.catalogue import DRUG_ROWS
from pyengine.book.dice import half
from pyengine.book.effects import EFFECTS, Effect
from pyengine.parsing.frozen import but
from pyengine.rules import lasting
from pyengine.rules.itemizing import without_ware
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter
from pyengine.state.passing import UNRESISTED
from pyengine.state.stats import levels


def is_timed(gear: str) -> bool:
    """Whether it is a drug that the book gives a time for."""
    return gear in DRUG_ROWS and bool(DRUG_ROWS[gear]["minutes"])


def runs_apps(fighter: Fighter) -> bool:
    return not fighter.stats.biomorph or fighter.stats.has("cyberbrain")


def is_for(fighter: Fighter, drug: str) -> bool:
    kind = DRUG_ROWS[drug]["type"]
    if kind == "app":
        return runs_apps(fighter)
    return kind == "chemical" or fighter.stats.biomorph == (kind != "repair")


def guards_against(fighter: Fighter, drug: str) -> int:
    """How many pieces of ware halve it. Two leave nothing."""
    guards = {"biochem": ("toxin-filters", "medichines"), "nano": ("nanophages",)}.get(DRUG_ROWS[drug]["type"], ())
    return sum(map(fighter.stats.has, guards))


def as_it_works(fighter: Fighter, dose: Effect) -> Effect | None:
    """What this body makes of a dose."""
    guards = guards_against(fighter, str(dose.id))
    if guards > 1 or not is_for(fighter, str(dose.id)):
        return None
    return but(dose, halved=True, left=dose.left and half(dose.left)) if guards else dose


def gives_way(scene: Scene, who: str, drug: str) -> bool:
    """Whether they fail the WIL check of a drug that has one. It is only for asyncs."""
    if not (penalty := DRUG_ROWS[drug]["check"]) or not scene[who].stats.has("psi"):
        return False
    against = modifier("gear", value=int(penalty), label=DRUG_ROWS[drug]["name"])
    return not passes(scene, check(scene.fight, scene[who], "wil", Purpose.EFFECT).plus(against))


def take(scene: Scene, who: str, dose: Effect, *, as_an_app: bool = False) -> None:
    """A narcoalgorithm does the same for a cyberbrain, whatever the body."""
    if not (working := dose if as_an_app else as_it_works(scene[who], dose)):
        scene.emit(notes.DrugFails, who, dose)
        return
    if dose.id in levels(scene[who].sheet.ware):
        # One that is listed as ware would outlast it.
        scene.update(without_ware(scene[who], [str(dose.id)]))
    lasting.affect(scene, who, but(working, about=UNRESISTED) if gives_way(scene, who, str(dose.id)) else working)


def at_work(fighter: Fighter) -> tuple[Effect, ...]:
    """All that lasts on them. That includes a drug which is listed as ware, and so works until it is ended."""
    untimed = (EFFECTS[name] for name in fighter.sheet.ware if is_timed(name))
    return (*fighter.status.lasting, *untimed)


def sober(fighter: Fighter) -> Fighter:
    as_ware = [name for name in fighter.sheet.ware if is_timed(name)]
    return without_ware(fighter.without_effects(lambda each: each.flagged("drug")), as_ware).settled()
