"""The small things that befall a fighter during an action, each as a class that holds its facts.

A note has no words of its own. `wording/notes.py` has a row for each class, and a test holds that none is left out.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pyengine.book.catalogue import Grenade, Toxin
from pyengine.book.effects import Effect
from pyengine.book.power_table import Power
from pyengine.book.sleights import Sleight
from pyengine.runtime.checks import Roll, Test
from pyengine.state.conditions import Condition
from pyengine.state.pending import Cloud

if TYPE_CHECKING:
    from pyengine.runtime.events import Declared


@dataclass(frozen=True)
class Note:
    # Empty for a note about the whole fight.
    who: str


@dataclass(frozen=True)
class AlsoDoes(Note):
    """A lesser step of a go, such as standing up before an attack."""

    declared: "Declared"


# Conditions and harm.


@dataclass(frozen=True)
class Afflicted(Note):
    condition: Condition
    turns: int | None
    synthmorph: bool
    weightless: bool
    from_this_turn: bool


@dataclass(frozen=True)
class WearsOff(Note):
    condition: Condition


@dataclass(frozen=True)
class Bleeds(Note):
    damage: int


@dataclass(frozen=True)
class SwarmThins(Note):
    damage: int


@dataclass(frozen=True)
class SuffersOverTime(Note):
    """Many turns of one lasting effect, told at once."""

    source: str
    turns: int
    damage: int
    wounds: int


@dataclass(frozen=True)
class Healed(Note):
    damage: int
    wounds: int


@dataclass(frozen=True)
class EntersStasis(Note):
    wounds: int


class MedichinesStopBleeding(Note): ...


class ImmuneToShock(Note): ...


class NotDazzled(Note): ...


# Holds.


@dataclass(frozen=True)
class AboutAHold(Note):
    other: str


class Holds(AboutAHold): ...


class StillHolds(AboutAHold): ...


class LosesHold(AboutAHold): ...


class HoldWillLapse(AboutAHold): ...


class HoldLapses(AboutAHold): ...


class LetsGoFirst(AboutAHold): ...


class Releases(AboutAHold): ...


@dataclass(frozen=True)
class Drags(AboutAHold):
    meters: int | None


class GrabsWithoutHolding(Note): ...


class ResistsChoke(Note): ...


class StaysUp(Note): ...


class ActsWhileHeld(Note): ...


# Weapons and called shots.


@dataclass(frozen=True)
class AboutAWeapon(Note):
    weapon: str


class DrawsFirst(AboutAWeapon): ...


class GrabsFirst(AboutAWeapon): ...


class MakesRoom(AboutAWeapon): ...


class NoEffect(AboutAWeapon): ...


class Breaks(AboutAWeapon): ...


class DosesSelf(AboutAWeapon): ...


class KeepsWeapon(AboutAWeapon): ...


class Snatches(AboutAWeapon): ...


@dataclass(frozen=True)
class Disarmed(AboutAWeapon):
    meters: int


@dataclass(frozen=True)
class GrenadeGoesOff(AboutAWeapon):
    grenade: Grenade


@dataclass(frozen=True)
class TraitsForTheGm(AboutAWeapon):
    traits: tuple[str, ...]


@dataclass(frozen=True)
class Special(Note):
    """The fighter's own `special` text."""

    text: str


@dataclass(frozen=True)
class Pushed(Note):
    meters: int


@dataclass(frozen=True)
class NoWeaponLeft(Note):
    target: str


class NothingToDrop(Note): ...


class CanisterFires(Note): ...


class StopsAtBrink(Note): ...


class OverTheBrink(Note): ...


class SpecificTargetHit(Note): ...


class MissesBlindly(Note): ...


class GuessesRight(Note): ...


# Shots and blasts.


@dataclass(frozen=True)
class RoundsLeft(AboutAWeapon):
    rounds: int


@dataclass(frozen=True)
class TakesCover(Note):
    cover: str | None


@dataclass(frozen=True)
class Suppresses(Note):
    success: bool


class CeasesFire(Note): ...


@dataclass(frozen=True)
class LosesAim(Note):
    target: str


@dataclass(frozen=True)
class RollStands(Note):
    """Suppressive fire's roll, which a target now defends against."""

    roll: Roll


@dataclass(frozen=True)
class Scatters(Note):
    meters: int
    # On a clock's face, with 12 straight ahead of whoever threw it. None where the GM has moved it.
    hour: int | None


@dataclass(frozen=True)
class AboutAGrenade(Note):
    grenade: Grenade


@dataclass(frozen=True)
class IsLive(AboutAGrenade):
    goes_off: int


class GoesOff(AboutAGrenade): ...


class JumpsOn(AboutAGrenade): ...


class FailsToReach(AboutAGrenade): ...


class StuckWith(AboutAGrenade): ...


class Caught(Note): ...


class Dodges(Note): ...


class OutOfReach(Note): ...


class NearMiss(Note): ...


@dataclass(frozen=True)
class AboutLayers(Note):
    layers: int


class GainsLayer(AboutLayers): ...


class BreaksLayer(AboutLayers): ...


class GetsLoose(Note): ...


class StaysStuck(Note): ...


# Lasting effects.


@dataclass(frozen=True)
class AboutAnEffect(Note):
    effect: Effect


@dataclass(frozen=True)
class Affected(AboutAnEffect):
    turn: int


@dataclass(frozen=True)
class Replaces(AboutAnEffect):
    """`effect` is the old one of that name."""

    turn: int


class EffectStarts(AboutAnEffect): ...


@dataclass(frozen=True)
class EffectEnds(AboutAnEffect):
    early: bool = False


class ImmuneToEffect(AboutAnEffect): ...


class Succumbs(AboutAnEffect): ...


class Suffers(AboutAnEffect):
    """A failed check against an effect whose result is none of our conditions."""


class Backfires(AboutAnEffect): ...


class Reminder(AboutAnEffect):
    """What an effect does outside the fight's rules, such as kill for want of an antidote."""


@dataclass(frozen=True)
class Mends(AboutAnEffect):
    damage: int


class PastIt(Note):
    """Someone dead, among the targets of a test or an effect."""


class MayBeWeighedDown(AboutAnEffect): ...


class BoostsEnd(Note): ...


class NoRecovery(Note): ...


class FeelsNoPain(Note): ...


# Powers.


@dataclass(frozen=True)
class AboutAPower(Note):
    power: Power
    other: str


class ForTheGm(AboutAPower):
    """A power that is not applied, at the moment when it matters."""


class Triggers(AboutAPower): ...


class RunsOut(AboutAPower): ...


@dataclass(frozen=True)
class LosesArmor(Note):
    energy: int
    kinetic: int


@dataclass(frozen=True)
class SuitWrecked(Note):
    suit: str


@dataclass(frozen=True)
class SuitDamaged(Note):
    suit: str
    damage: int
    in_all: int
    durability: int


@dataclass(frozen=True)
class Grows(Note):
    durability: int


@dataclass(frozen=True)
class Muddled(Note):
    roll: int


class Beheaded(Note): ...


class BreaksDown(Note): ...


class Botched(Note): ...


@dataclass(frozen=True)
class LacksSense(Note):
    sense: str


class NeedsNoSight(Note): ...


class TooSmallForIt(Note): ...


class NoAirToBurn(Note): ...


class MayBeDoused(Note): ...


# Stress and surprise.


@dataclass(frozen=True)
class Stressed(Note):
    stress: int
    traumas: int


class ImmuneToStress(Note): ...


class LosesMind(Note): ...


@dataclass(frozen=True)
class TimePasses(Note):
    turns: int
    # Whether that is less than was asked for, because something is still at work in every turn.
    cut_short: bool


@dataclass(frozen=True)
class AmbushRules(Note):
    slowed: tuple[str, ...]
    no_extra_actions: bool


@dataclass(frozen=True)
class FirstAidTime(Note):
    minutes: int


# Toxins.


@dataclass(frozen=True)
class AboutAToxin(Note):
    toxin: Toxin


@dataclass(frozen=True)
class Dosed(AboutAToxin):
    starts: int
    halved: bool


class MayBeDosed(AboutAToxin):
    """Whether it gets in, and what it does there, depends on a body that is not known."""


@dataclass(frozen=True)
class Coated(AboutAToxin):
    from_gland: bool


class ImmuneToToxin(AboutAToxin): ...


class ToxinNegated(AboutAToxin): ...


class KeptOut(AboutAToxin): ...


class PatchStopped(Note): ...


# Pools.


@dataclass(frozen=True)
class AboutAPool(Note):
    pool: str


@dataclass(frozen=True)
class SpendsBeforeRoll(AboutAPool):
    spend: str


@dataclass(frozen=True)
class SpendsAfterRoll(AboutAPool):
    spend: str
    before: int
    after: int
    test: Test


class SpendsInVain(AboutAPool): ...


@dataclass(frozen=True)
class Buys(AboutAPool):
    what: str
    aptitude: str


@dataclass(frozen=True)
class Regains(AboutAPool):
    points: int


# Turns, and the GM's word.


@dataclass(frozen=True)
class RollsOwnDice(Note):
    rolls: bool


@dataclass(frozen=True)
class RollsInitiative(Note):
    roll: int
    count: int


@dataclass(frozen=True)
class IsUp(Note):
    for_extra_action: bool


@dataclass(frozen=True)
class TurnEnds(Note):
    turn: int


@dataclass(frozen=True)
class LeftToRoll(Note):
    """A check whose target number is not known."""

    test: Test


class BeatsIt(Note):
    """The table has said that an unknown fighter's roll wins, without giving it."""


@dataclass(frozen=True)
class Overruled(Note):
    won: bool


@dataclass(frozen=True)
class Changed(Note):
    """One key of a correction. `part` is the key within it, where it is an object."""

    key: str
    part: str
    before: object
    after: object


# Places.


@dataclass(frozen=True)
class Moves(Note):
    meters: int
    running: bool
    toward: str | None
    away_from: str | None
    # How far they then are from whichever of those is named.
    apart: int | None


@dataclass(frozen=True)
class AtADistance(Note):
    other: str
    meters: float


class IsAtADistance(AtADistance): ...


class ClosesIn(AtADistance): ...


@dataclass(frozen=True)
class Shifted(Note):
    """The map is mended, so that a distance which the GM has given is true."""

    moved: int
    meters: float


@dataclass(frozen=True)
class UnderFire(Note):
    shooter: str


class TargetsApart(Note): ...


@dataclass(frozen=True)
class FacesOff(Note):
    meters: float | None


@dataclass(frozen=True)
class Ordered(Note):
    side: str
    morale: str | None
    holds_pools: bool | None


@dataclass(frozen=True)
class AboutACloud(Note):
    cloud: Cloud


@dataclass(frozen=True)
class Lingers(AboutACloud):
    turns: int


class InACloud(AboutACloud): ...


class Clears(AboutACloud): ...


# Psi.


@dataclass(frozen=True)
class AboutASleight(Note):
    sleight: Sleight


class SleightWorks(AboutASleight): ...


class NoticesPsi(Note): ...


@dataclass(frozen=True)
class InfectionMoves(Note):
    before: int
    after: int
    chi: bool


class InfectionHolds(Note): ...


class InfectionSurges(Note): ...


@dataclass(frozen=True)
class Altered(AboutAnEffect):
    turn: int


@dataclass(frozen=True)
class Soothed(Note):
    stress: int


# Opposed tests and hazards.


class Deadlock(Note): ...


@dataclass(frozen=True)
class Freezes(Note):
    damage: int


class ReachesAir(Note): ...


class Adrift(Note): ...


class DrugFails(AboutAnEffect): ...


# Rest.


@dataclass(frozen=True)
class Recovers(Note):
    damage: int
    wounds: int
    # The hours after which they were fit, or else those that it will still take. None if it never ends.
    hours: int | None
    damage_left: int
    wounds_left: int


@dataclass(frozen=True)
class Repairs(Note):
    mechanic: str
    hours: int
    works: bool
