"""Running powers at their moments. `book/power_table.py` has the rows. Here are the verbs and needs that they name."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from pyengine.book.catalogue import ARMOR, amounts, dice_in
from pyengine.book.dice import Formula, formula
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, Effect, begun
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.parsing.frozen import but
from pyengine.rules import lasting
from pyengine.rules.damage import Damage, on_the_body, own_dice, roll_parts, worked
from pyengine.rules.harm import add_damage, inflict, wear_armor, wounds_from
from pyengine.rules.rolling import passes
from pyengine.rules.sizes import steps_larger
from pyengine.rules.target_numbers import check
from pyengine.rules.traits import apply_traits
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import LARGEST_DURABILITY

# Rolled twice, for a d100 that no pool point can change.
MUDDLE_DIE = Formula(d10=1)


class Occasion(NamedTuple):
    """What a power acts on."""

    scene: Scene
    who: str
    other: str = ""
    # Of the hit, where there is one: what got through armor (None if it deals no damage), and its superiors.
    dealt: int | None = None
    superiors: int = 0
    # Whether it was made with the body, rather than with something in the hand.
    bodily: bool = False


def corrodes(fighter: Fighter) -> bool:
    return not fighter.stats.immune("corrosion")


NEEDS: dict[str, Callable[[Occasion], object]] = {
    "": lambda _: True,
    "damage": lambda at: at.dealt is not None,
    "through": lambda at: at.dealt,
    "superior-wound": lambda at: at.superiors and wounds_from(at.scene[at.other], at.dealt or 0),
    "swarm": lambda at: at.other and at.scene[at.other].stats.swarm,
    "glued": lambda at: at.other and at.scene[at.other].stats.glued,
    "bare": lambda at: at.bodily and not at.scene[at.other].stats.swarm and corrodes(at.scene[at.other]),
    "armed": lambda at: not at.bodily,
    "larger": lambda at: steps_larger(at.scene.fight, at.scene[at.other], at.scene[at.who]) > 0,
    "blinded": lambda at: at.scene[at.who].has(Condition.BLINDED),
    "no-arc": lambda at: all(each.id != "arc" for each in at.scene[at.who].status.effects),
    "corrodible": lambda at: corrodes(at.scene[at.other]),
}


def effect_of(at: Occasion, power: Power) -> Effect:
    """The effect that a power starts. Its owner's level sets its strength, and dice may set its length."""
    row, scene = EFFECT_ROWS[power.value], at.scene
    lasts = dice_in(row["turns"])
    turns = scene.throw(Purpose.CHANCE, at.who, lasts, quietly=True).total + lasts.constant if lasts.dice else None
    effect = begun(power.value, scene.fight.turn, turns)
    level = scene[at.who].stats.level(power.id) if at.who else 0
    return but(
        effect, modifier=effect.modifier * max(1, level), against=at.other if "against-one" in row["flags"] else None
    )


def strain(at: Occasion, power: Power) -> None:
    at.scene.emit(notes.Triggers, at.who, power, at.other)
    add_damage(at.scene, at.who, int(power.value))


def backlash(at: Occasion, power: Power) -> None:
    scene, parts = at.scene, (own_dice(power.name, formula(power.value)),)
    rolled = roll_parts(scene, Purpose.BACKLASH, at.who, parts)
    source = power.name + (" armor" if power.id in ARMOR else "")
    damage = Damage(source, parts, "kinetic", frozenset())
    inflict(scene, at.other, source, worked(rolled, on_the_body(damage, scene[at.other])), parts, armor=damage.armor)


def with_trait(at: Occasion, power: Power) -> None:
    if power.moment is not Moment.ACTION:
        at.scene.emit(notes.Triggers, at.who, power, at.other)
    apply_traits(at.scene, at.other, (power.value,), damaging=True)


def kill(at: Occasion, _: Power) -> None:
    if not at.scene[at.other].has(Condition.DEAD):
        at.scene.emit(notes.Beheaded, at.other)
        at.scene.afflict(at.other, Condition.DEAD)


def grow(at: Occasion, _: Power) -> None:
    fighter = at.scene[at.who]
    stats = fighter.stats
    gain = min(at.dealt or 0, LARGEST_DURABILITY - stats.durability, 2 * LARGEST_DURABILITY - stats.death_rating)
    figures = {name: getattr(stats, name) + gain - stats.on_top(name) for name in ("durability", "death_rating")}
    at.scene.update(fighter.with_sheet(**figures))
    at.scene.emit(notes.Grows, at.who, gain)


def muddle(at: Occasion, power: Power) -> None:
    tens, ones = (at.scene.throw(Purpose.CHANCE, at.who, MUDDLE_DIE, quietly=True).total % 10 for _ in range(2))
    at.scene.emit(notes.Muddled, at.who, 10 * tens + ones)


VERBS: dict[str, Callable[[Occasion, Power], None]] = {
    "say": lambda at, power: at.scene.emit(notes.ForTheGm, at.who, power, at.other),
    "effect": lambda at, power: lasting.affect(at.scene, at.other, effect_of(at, power)),
    "own-effect": lambda at, power: lasting.affect(at.scene, at.who, effect_of(at, power)),
    "end": lambda at, power: lasting.end(at.scene, at.who, EFFECTS[power.value]),
    "run": lambda at, power: lasting.act(at.scene, at.who, EFFECTS[power.value]),
    "wear": lambda at, power: wear_armor(at.scene, at.who, amounts(power.value)),
    "trait": with_trait,
    "strain": strain,
    "backlash": backlash,
    "kill": kill,
    "grow": grow,
    "muddle": muddle,
}


def wards_off(at: Occasion, power: Power) -> bool:
    aptitude, _, penalty = power.check.partition("-")
    test = check(at.scene.fight, at.scene[at.who], aptitude, Purpose.EFFECT)
    return passes(at.scene, test.plus(modifier("gear", value=-int(penalty or 0), label=power.name)))


def is_used_up(owner: Fighter, power: Power) -> bool:
    return 0 < power.uses <= owner.status.uses.get(power.id, 0)


def can_act(at: Occasion, power: Power) -> bool:
    used_up = power.uses and is_used_up(at.scene[at.who], power)
    unfelt = power.moment is Moment.STRUCK and power.id in ARMOR and at.scene[at.other].stats.immune("armor_mods")
    return not used_up and not unfelt and bool(NEEDS[power.needs](at))


def run(at: Occasion, powers: Iterable[Power]) -> None:
    """An owner's rows that act on one occasion count as one use."""
    acting = [each for each in powers if can_act(at, each)]
    # Of two kinds of one effect, such as acid and stronger acid, the later is the one that is meant.
    meant = {EFFECTS[each.value].name: each for each in acting if each.does == "effect"}.values()
    for power in (each for each in acting if each.does != "effect" or each in meant):
        if not (power.check and power.moment is Moment.UP and wards_off(at, power)):
            VERBS[power.does](at, power)
    for power in {each.id: each for each in acting if each.uses}.values():
        count_use(at, power)


def count_use(at: Occasion, power: Power) -> None:
    uses = at.scene[at.who].status.uses
    at.scene.update(at.scene[at.who].but(uses=uses | {power.id: uses.get(power.id, 0) + 1}))
    if uses.get(power.id, 0) + 1 == power.uses:
        at.scene.emit(notes.RunsOut, at.who, power, at.other)
        for last in (each for each in POWERS[power.id] if each.moment is Moment.USED_UP):
            VERBS[last.does](at, last)


def trigger(at: Occasion, *moments: Moment, besides: Collection[str] = ()) -> None:
    """Run the powers of a fighter's gear at these moments, and those of the traits or conditions `besides`."""
    own = at.scene[at.who].stats.powers if at.who else {}
    if own.keys().isdisjoint(moments) and POWERS.keys().isdisjoint(besides):
        return
    others = (power for name in besides for power in POWERS.get(name, ()) if power.moment in moments)
    run(at, (*(power for moment in moments for power in own.get(moment, ())), *others))
