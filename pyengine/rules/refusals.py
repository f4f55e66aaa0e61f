"""Each reason for which the rules forbid a step, as a class of its facts. `wording/refusals.py` has the words."""

from dataclasses import dataclass

from pyengine.errors import Refusal
from pyengine.state.conditions import Condition
from pyengine.state.stats import Idle


@dataclass(frozen=True)
class OfAFighter(Refusal):
    who: str


@dataclass(frozen=True)
class OfACondition(OfAFighter):
    condition: Condition


@dataclass(frozen=True)
class OfAWeapon(OfAFighter):
    weapon: str


@dataclass(frozen=True)
class OfTwoFighters(OfAFighter):
    other: str


@dataclass(frozen=True)
class OfALimit(OfAFighter):
    most: int


# Being able to act.


class Helpless(OfACondition): ...


class CannotMove(OfACondition): ...


class HasNoPlace(OfAFighter): ...


@dataclass(frozen=True)
class UnreadMovement(OfAFighter):
    text: str
    instead: str


class ActedFirst(OfAFighter): ...


@dataclass(frozen=True)
class TooFarToGo(OfAFighter):
    meters: int
    most: int
    # Whether that is only because they have attacked already.
    acted: bool


class CannotCutIn(OfACondition): ...


class Dazed(OfAFighter): ...


class Held(OfAFighter): ...


class OwnTarget(OfAFighter): ...


class TooLittleKnown(OfAFighter): ...


@dataclass(frozen=True)
class FigureNotKnown(OfAFighter):
    figure: str


class TooFarToJoin(OfAFighter): ...


class SwayedFromJoining(OfAFighter): ...


@dataclass(frozen=True)
class CannotDefault(OfAFighter):
    skill: str


# Attacks and weapons.


class NotDrawn(OfAWeapon): ...


class OnlyGrapples(OfAWeapon): ...


class CannotSaw(OfAWeapon): ...


class NotImplanted(OfAWeapon): ...


class PartOfBody(OfAWeapon): ...


class CanDefendAgainstSaw(OfAFighter): ...


class PatchNeedsOneTouch(OfAFighter): ...


class SwarmCalledShot(OfAFighter): ...


class NoEelware(OfAFighter): ...


class HeldDefense(OfAFighter): ...


class AthleticsDefense(OfAFighter): ...


@dataclass(frozen=True)
class TooManyWeapons(Refusal):
    most: int


@dataclass(frozen=True)
class TooManyExtraWeapons(OfALimit):
    asked: int
    several_targets: bool


class SwarmWields(OfAWeapon): ...


class HandsFull(OfALimit): ...


@dataclass(frozen=True)
class NoSuchMinigrenade(OfAWeapon):
    grenade: str


@dataclass(frozen=True)
class IdleGear(OfAFighter):
    item: str
    why: Idle


# Guns and blasts.


@dataclass(frozen=True)
class LacksMode(OfAWeapon):
    mode: str
    modes: tuple[str, ...]


@dataclass(frozen=True)
class TooFewRounds(OfAWeapon):
    left: int
    needed: int


@dataclass(frozen=True)
class TooManyTargets(OfAWeapon):
    mode: str
    most: int
    cone: bool


@dataclass(frozen=True)
class TooClose(OfAWeapon):
    meters: int


@dataclass(frozen=True)
class TooFarToStrike(Refusal):
    who: str
    target: str


@dataclass(frozen=True)
class SetForOtherMedium(OfAWeapon):
    medium: str


class SingleUse(OfAWeapon): ...


class NeedsAir(OfAWeapon): ...


class GunDropped(OfAWeapon): ...


class FiresABlast(OfAWeapon): ...


class FiresNoBlast(OfAWeapon): ...


class NoQuickAim(OfAFighter): ...


class AreaCalledShot(OfAFighter): ...


class NoSnatching(OfAFighter): ...


class SeveralGunsOneTarget(OfAFighter): ...


class NotSuppressing(OfAFighter): ...


class StickyNeedsOneTouch(OfAFighter): ...


class NoLiveGrenade(Refusal): ...


class GrenadeIsOn(OfAFighter): ...


@dataclass(frozen=True)
class TooManyLiveGrenades(Refusal):
    most: int


@dataclass(frozen=True)
class TooManyEffects(OfALimit): ...


# Powers.


class LacksPower(OfAWeapon): ...


class PowerUsedUp(OfAWeapon): ...


class NoSuitToHit(OfAFighter): ...


@dataclass(frozen=True)
class PowerDoesNotFit(OfAWeapon):
    power: str


class OnlyOnTheHeld(OfAWeapon): ...


class NeedsWaterOrMicrogravity(OfAWeapon): ...


class TooEncumbered(OfAFighter): ...


class NotLarger(OfTwoFighters): ...


class DealsNoDamage(OfAWeapon): ...


class NotHelpless(OfAFighter): ...


class NothingToShakeOff(OfAFighter): ...


class NoExtraActionsInAmbush(Refusal): ...


class NoTraumaToIgnore(OfAFighter): ...


class TooManyTraumasIgnored(OfALimit): ...


class NeedsRepair(OfAFighter): ...


class Unhurt(OfAFighter): ...


# Holds.


class CannotBeHeld(OfAFighter): ...


class SwarmGrapples(OfAFighter): ...


class SwarmGrappled(OfAFighter): ...


class DeadGrappled(OfAFighter): ...


class TooLargeToHold(OfTwoFighters): ...


class HoldsNobody(OfAFighter): ...


class HeldByNobody(OfAFighter): ...


class NotHolding(OfTwoFighters): ...


class CannotBeChoked(OfAFighter): ...


# Pools.


@dataclass(frozen=True)
class NoPointLeft(OfAFighter):
    pools: tuple[str, ...]


@dataclass(frozen=True)
class TooFewPoints(OfALimit):
    tests: int


class BadLuck(OfAFighter): ...


class CannotSpend(OfACondition): ...


class HasActed(OfAFighter): ...


class AlreadyFirst(OfAFighter): ...


class NoWoundToIgnore(OfAFighter): ...


class TooManyExtraActions(OfALimit): ...


class TooManyWoundsIgnored(OfALimit): ...


class TooMuchBoost(OfALimit): ...


class NoShortRechargeLeft(OfALimit): ...


# Turns.


@dataclass(frozen=True)
class LastTurn(Refusal):
    turn: int


class NobodyToRollFor(Refusal): ...


class NoInitiativeYet(Refusal): ...


class NotTheirTurn(OfAFighter): ...


class GoIsSpent(OfAFighter): ...


class NotDelaying(OfAFighter): ...


# Care.


class NotBleeding(OfAFighter): ...


class NotUnconscious(OfAFighter): ...


class TooHurtToWake(OfAFighter): ...


class NoStimulant(OfAFighter): ...


class PastHealing(OfAFighter): ...


# Psi.


@dataclass(frozen=True)
class OfASleight(OfAFighter):
    sleight: str


class LacksSleight(OfASleight): ...


class NotOnOneself(OfASleight): ...


class OnlyOnOneself(OfASleight): ...


class OnlyOnAnimals(OfASleight): ...


class DoubledAlready(OfASleight): ...


@dataclass(frozen=True)
class TooManyMinds(OfASleight):
    most: int


class NothingToAlter(OfAFighter): ...


class NoPsi(OfAFighter): ...


class Inhibited(OfAFighter): ...


class NoLivingBrain(OfAFighter): ...


class NoMindToReach(OfAFighter): ...


class LockedOut(OfTwoFighters): ...


class NoFreePush(OfALimit): ...


@dataclass(frozen=True)
class SkillBlocked(OfAFighter):
    skill: str


class NoPointOnInfection(OfAFighter): ...


# Hazards and care.


class PastProvoking(OfACondition): ...


class IsAnObject(OfAFighter): ...


class OnlyDamageTells(OfAFighter): ...


class CannotPenetrate(OfAWeapon): ...


@dataclass(frozen=True)
class Weightless(Refusal):
    """Nobody falls in microgravity."""


class CannotBreathe(OfAFighter): ...


class TreatedAlready(OfAFighter): ...
