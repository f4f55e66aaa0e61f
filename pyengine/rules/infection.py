"""What psi costs an async: the Infection Rating, its test, the influence effects, and their easing."""

from pyengine.book.dice import Formula
from pyengine.book.effects import EFFECTS, TURNS_A_MINUTE, TURNS_AN_HOUR, begun
from pyengine.book.sleights import STRAINS
from pyengine.book.weapons import HIGHEST_SKILL
from pyengine.parsing.frozen import but
from pyengine.rules import lasting, psi
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.harm import inflict
from pyengine.rules.rolling import put_up, rolled
from pyengine.runtime import notes
from pyengine.runtime.checks import Test
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.state.passing import CHI_DOUBLES_AT

FREE_PUSH_AT = 66
EASED_BY_A_SHORT_RECHARGE = 10
D6 = Formula(d6=1)
# For an async whose sub-strain is not given. The sub-strains differ in what a 6 is.
ANY_STRAIN = dict(
    zip(
        "23456",
        (*["Enhanced or Restricted Behavior"] * 2, *["Motivation"] * 2, "Motivation, or their sub-strain’s own"),
        strict=True,
    )
)
OF_ITS_OWN = {"Frenzy": "frenzy-ahead", "Hallucination": "hallucination"}


def set_rating(scene: Scene, who: str, rating: int) -> None:
    before = scene[who]
    rating = min(rating, HIGHEST_SKILL)
    if rating != before.infection:
        scene.update(before.but(infection=None if rating == before.base_infection else rating))
        has_chi = any(each.chi for each in psi.known(before))
        scene.emit(notes.InfectionMoves, who, before.infection, rating, has_chi)


def backlash(scene: Scene, who: str, source: str) -> None:
    """No armor helps, since it comes from within."""
    parts = (own_dice(source, D6),)
    inflict(scene, who, source, [roll_parts(scene, Purpose.BACKLASH, who, parts)], parts)


def infection_test(fighter: Fighter) -> Test:
    """It is the virus that makes it, so nothing of the async's counts."""
    return Test(fighter.name, Purpose.INFECTION, "Infection Rating", "wil", fighter.infection)


def flare(scene: Scene, who: str) -> None:
    if scene[who].is_under("unswayed") or scene[who].has(Condition.DEAD):
        return
    roll = rolled(scene, put_up(scene, infection_test(scene[who])))
    if roll.success:
        influence(scene, who, scene.throw(Purpose.INFLUENCE, who, D6).total + roll.superiors)
    if roll.critical and roll.success:
        scene.emit(notes.InfectionSurges, who)
    elif roll.critical:
        lasting.affect(scene, who, EFFECTS["unswayed"])


def influence(scene: Scene, who: str, roll: int) -> None:
    fighter, turn = scene[who], scene.fight.turn
    if roll == 1:
        backlash(scene, who, "the infection")
        return
    name = STRAINS.get(fighter.sheet.strain or "", ANY_STRAIN)[str(min(roll, D6.highest))]
    if name in OF_ITS_OWN:
        lasting.affect(scene, who, begun(OF_ITS_OWN[name], turn))
        return
    length = scene.throw(Purpose.CHANCE, who, D6).total
    if "Behavior" in name:
        level = 1 + (fighter.infection >= CHI_DOUBLES_AT) + (fighter.infection >= FREE_PUSH_AT)
        effect = but(begun("behavior", turn, length * TURNS_A_MINUTE), name=f"{name} (level {level})")
    else:
        effect = but(begun("motivation", turn, length * TURNS_AN_HOUR), name=name)
    lasting.affect(scene, who, effect)


def ease(scene: Scene, who: str, *, short: bool) -> None:
    """A recharge. It lowers nothing while an influence effect lasts."""
    fighter = scene[who]
    for effect in (each for each in fighter.status.effects if each.flagged("until-recharge")):
        lasting.end(scene, who, effect)
    if fighter.infection <= fighter.base_infection:
        return
    if fighter.is_influenced:
        scene.emit(notes.InfectionHolds, who)
    else:
        eased = fighter.infection - EASED_BY_A_SHORT_RECHARGE if short else 0
        set_rating(scene, who, max(fighter.base_infection, eased))


def is_due_a_recharge(fighter: Fighter) -> bool:
    waiting = any(each.flagged("until-recharge") for each in fighter.status.effects)
    return waiting or fighter.infection > fighter.base_infection
