"""What a sleight does to its target. `sleights.tsv` has the rows. Here are the verbs that they name."""

from collections.abc import Callable
from dataclasses import dataclass

from pyengine.book.catalogue import TOXINS
from pyengine.book.dice import Formula, half
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, HIGHEST_LEVEL, LONGEST_EFFECT, Effect, begun
from pyengine.book.sleights import Sleight
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_NAME
from pyengine.rules import infection, lasting, psi, stress, traits
from pyengine.rules.damage import MENTAL_ARMOR, Damage, added, before_armor, own_dice, roll_parts, through_armor, worked
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.sustaining import sustain
from pyengine.rules.target_numbers import rating, skill_label
from pyengine.rules.unknowns import as_far_as_known
from pyengine.runtime import notes
from pyengine.runtime.events import Stage
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter

LOST_SENSES = {"sight": "blinded", "hearing": "deafened"}


def dice_of(fighter: Fighter, sleight: Sleight) -> Damage:
    """The dice of any sleight that rolls some, before superiors."""
    vicious = added("power", sleight.harms * fighter.stats.bonus["psi_d6"], dice=Formula(d6=1), label="Vicious Mind")
    return Damage(sleight.name, (own_dice(sleight.name, sleight.dice),), MENTAL_ARMOR, frozenset()).plus(vicious)


@dataclass(frozen=True, kw_only=True)
class Attempt(Outcome):
    """What follows from the rolls themselves, whether or not the sleight works."""

    botched: bool = False
    noticed: bool = False
    locks_out: bool = False

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        if self.noticed:
            scene.emit(notes.NoticesPsi, self.target)
        if self.locks_out:
            name = f"Locked out of {self.target}"[:LONGEST_NAME]
            lasting.affect(scene, self.by, but(EFFECTS["locked-out"], name=name, against=self.target))
        if self.botched:
            infection.backlash(scene, self.by, "the botched sleight")


@dataclass(frozen=True, kw_only=True)
class Success(Attempt):
    sleight: Sleight
    # The dice of one that deals no damage with them.
    dice: Damage | None = None
    superiors: int = 0
    critical: bool = False
    pushes: tuple[str, ...] = ()
    about: str | None = None
    longer: bool = False

    @property
    def potency(self) -> int:
        """How many times over its figure counts, but for any dice, which a critical has doubled already."""
        return (
            (1 + self.superiors * ("superiors" in self.sleight.flags))
            * (1 + self.critical)
            * (1 + ("effect" in self.pushes))
        )

    def total(self, scene: Scene, purpose: Purpose) -> Stage:
        assert self.dice
        return worked(roll_parts(scene, purpose, self.by, self.dice.parts), before_armor(self.dice))[-1]

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        if not scene[self.target].has(Condition.DEAD):
            as_far_as_known(scene, VERBS[self.sleight.does], scene, self)
        super().take_effect(scene, impact)


def last(scene: Scene, it: Success, level: int | None = None, about: str | None = None) -> None:
    """Put the sleight on its target, or only tell of it if it does not last."""
    sleight, row = it.sleight, EFFECT_ROWS.get(it.sleight.id)
    if row is None:
        scene.emit(notes.SleightWorks, it.target, sleight)
        return
    if level is None:
        level = it.total(scene, Purpose.POTENCY).total * (1 + ("effect" in it.pushes)) if it.dice else it.potency
    has_figure = (row["gives"] and not sleight.about) or "superiors" in sleight.flags
    # With no figure to double, a critical doubles the time.
    turns, doublings = psi.duration(scene[it.by], sleight), ("duration" in it.pushes) + (it.critical and not has_figure)
    effect = begun(sleight.id, scene.fight.turn, turns and turns * 2**doublings)
    level, about = min(level, HIGHEST_LEVEL) if has_figure or sleight.does == "implant" else 1, about or it.about
    named = f"{effect.name}: {skill_label(it.about)}"[:LONGEST_NAME] if it.about else effect.name
    effect = but(effect, name=named, level=level, about=about, modifier=effect.modifier * level)
    if sleight.about == "sense" and about in LOST_SENSES:
        effect = but(effect, brings=(LOST_SENSES[about],))
    lasting.affect(scene, it.target, effect if effect.lingers else but(effect, against=it.by))
    if sleight.lasts == "sustained":
        sustain(scene, it.by, sleight, it.target, psi.range_factor(scene[it.target], pushed="range" in it.pushes))


def frighten(scene: Scene, it: Success) -> None:
    assert it.dice
    target = scene[it.target]
    armor = through_armor(target, MENTAL_ARMOR, it.dice.traits)
    total = 0 if target.stats.immune("stress") else worked(it.total(scene, Purpose.STRESS), armor)[-1].total
    stress.strike(scene, it.target, total)


def shock(scene: Scene, it: Success) -> None:
    traits.convulse(scene, it.target, (1 + traits.INCAPACITATED_TURNS_PER_SUPERIOR * it.superiors) * (1 + it.critical))


def soothe(scene: Scene, it: Success) -> None:
    had = scene[it.target].status.stress
    healed = min(had, it.total(scene, Purpose.POTENCY).total)
    scene.update(scene[it.target].but(stress=had - healed))
    scene.emit(notes.Soothed, it.target, healed)
    last(scene, it)


def calm(scene: Scene, it: Success) -> None:
    """The response is put by in the effect, and comes back when that ends."""
    effects = scene[it.target].status.effects
    responses = [each for each in effects if each.id in stress.ACUTE_RESPONSES]
    earlier = next((each.about for each in effects if each.id == it.sleight.id), None)
    for each in responses:
        lasting.end(scene, it.target, each)
    last(scene, it, about=responses[-1].id if responses else earlier)


def implant(scene: Scene, it: Success) -> None:
    last(scene, it, level=half(rating(scene[it.by], str(it.about)) or 0) * (1 + it.critical))


def substances(fighter: Fighter) -> list[Effect]:
    """The drugs and toxins in them whose time can be altered."""
    return [each for each in fighter.status.lasting if each.id in TOXINS or (each.flagged("drug") and each.left)]


def alter(scene: Scene, it: Success) -> None:
    """By half of the time that is left. A critical makes that all of it."""
    target, turn = scene[it.target], scene.fight.turn

    def change(effect: Effect) -> int:
        left = max(0, (effect.ends(turn) or turn) - turn)
        return (1 if it.longer else -1) * (left if it.critical else left // 2) if effect.id == it.about else 0

    doses = tuple(
        but(each, altered=max(-LONGEST_EFFECT, min(each.altered + change(each.effect), LONGEST_EFFECT)))
        for each in target.status.doses
    )
    effects = tuple(
        but(each, left=min(each.left + change(each), LONGEST_EFFECT)) if each.left else each
        for each in target.status.effects
    )
    scene.update(target.but(doses=doses, effects=effects))
    for effect in [each for each in substances(scene[it.target]) if each.id == it.about][-1:]:
        scene.emit(notes.Altered, it.target, effect, turn)


VERBS: dict[str, Callable[[Scene, Success], None]] = {
    "": last,
    "effect": last,
    # The outcome deals it, as it does any damage.
    "damage": lambda *_: None,
    "stress": frighten,
    "pain": lambda scene, it: traits.pain(scene, it.target, resisted=False, times=it.potency),
    "shock": shock,
    "soothe": soothe,
    "calm": calm,
    "implant": implant,
    "alter": alter,
}
