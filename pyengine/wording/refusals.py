"""The sentence for each kind of refusal. It names the rule, so that a GM can tell what to correct."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pyengine.book.guns import MODES
from pyengine.errors import Forbidden, InputError, Refusal
from pyengine.rules import refusals as kinds
from pyengine.rules.target_numbers import skill_label
from pyengine.state.stats import Idle
from pyengine.wording.phrases import counted, listed

R = TypeVar("R", bound=Refusal)
SENTENCES: dict[type[Refusal], Callable[[Any], str]] = {}
IDLE = {
    Idle.NOT_A_BIOMORPH: "it works only in a biomorph",
    Idle.HAS_A_HELMET: "their armor includes one",
    Idle.NO_LIVING_BRAIN: "psi needs a living brain",
    Idle.SECOND_MOD: "only one armor mod works at a time",
}


def row(kind: type[R], words: Callable[[R], str]) -> None:
    SENTENCES[kind] = words


def sentence(refusal: Refusal) -> str:
    return SENTENCES[type(refusal)](refusal)


def worded(error: InputError) -> InputError:
    """The same error, ready to show: if the rules raised it, its problem becomes the refusal's sentence."""
    if isinstance(error, Forbidden):
        error.problem = sentence(error.refusal)
        error.args = (error.problem,)
    return error


@contextmanager
def wording_refusals() -> Iterator[None]:
    """Give a refusal its sentence as it leaves the engine."""
    try:
        yield
    except Forbidden as error:
        worded(error)
        raise


def no_point_left(it: kinds.NoPointLeft) -> str:
    *first, last = (each.title() for each in it.pools)
    return f"{it.who} has no {', '.join(first)}{' or ' if first else ''}{last} point left to spend."


def too_far_to_go(it: kinds.TooFarToGo) -> str:
    why = " They have attacked without a full move, and cannot run afterwards." if it.acted else ""
    return f"{it.who} would have to go {it.meters} m, and has {it.most} m left in this turn.{why}"


def mode_name(mode: str) -> str:
    return MODES[mode].name.lower()


def too_few_rounds(it: kinds.TooFewRounds) -> str:
    if not it.left:
        return f"The {it.weapon} is empty. Reloading is a complex action."
    return f"That takes {it.needed} rounds, and the {it.weapon} has {it.left} left."


def too_many_targets(it: kinds.TooManyTargets) -> str:
    cone = f", with the {it.weapon}’s cone at this distance" if it.cone else ""
    return f"{MODES[it.mode].name} takes at most {counted(it.most, 'target')}{cone}."


def too_many_extra_weapons(it: kinds.TooManyExtraWeapons) -> str:
    why = "can add none against several targets" if it.several_targets else f"can add {it.most} to this attack"
    return f"{it.asked} extra weapons are too many: {it.who} {why}."


row(kinds.Helpless, lambda it: f"{it.who} is {it.condition}, and can take no physical action.")
row(kinds.CannotMove, lambda it: f"{it.who} is {it.condition}, and cannot move.")
row(kinds.HasNoPlace, lambda it: f"{it.who} has no place on the map.")
row(kinds.ActedFirst, lambda it: f"{it.who} has attacked without a full move, and cannot run afterwards.")
row(kinds.UnreadMovement, lambda it: f"{it.who}’s movement, “{it.text}”, is no Movement Rate, so {it.instead} is used.")
row(kinds.TooFarToGo, too_far_to_go)
# It names nobody, so that a whole group shares one line.
row(kinds.SwayedFromJoining, lambda it: f"{it.who} has been provoked into doing something else.")
row(kinds.TooFarToJoin, lambda _: "Those who are too far off for a charge cannot join in.")
row(kinds.CannotCutIn, lambda it: f"{it.who} is {it.condition}, and has no action to take.")
row(kinds.Dazed, lambda it: f"{it.who} is dazed, and cannot act.")
row(kinds.Held, lambda it: f"{it.who} is held, and can only try to break free.")
row(kinds.OwnTarget, lambda it: f"{it.who} cannot be their own target.")
row(kinds.TooLittleKnown, lambda it: f"That takes whole fighters, and too little is known of {it.who}.")
row(kinds.FigureNotKnown, lambda it: f"{it.who}’s {it.figure} is not known, so it is not rolled here.")
row(
    kinds.CannotDefault,
    lambda it: f"{it.who} has no {skill_label(it.skill)} skill, and a bot cannot default. Give it one.",
)

row(kinds.NotDrawn, lambda it: f'{it.who} has not drawn the {it.weapon}. List it in wielding, or add "draw": true.')
row(kinds.OnlyGrapples, lambda it: f"The {it.weapon} can only grapple.")
row(kinds.CannotSaw, lambda it: f"Only a vibroblade can saw, not the {it.weapon}.")
row(kinds.NotImplanted, lambda it: f"Eelware can electrify only an implanted weapon, and the {it.weapon} is not one.")
row(kinds.PartOfBody, lambda it: f"{it.who} cannot drop the {it.weapon}: it is part of their body.")
row(
    kinds.CanDefendAgainstSaw,
    lambda it: f"Sawing needs a target who is held or has no defense, and {it.who} can defend.",
)
row(kinds.PatchNeedsOneTouch, lambda _: "A slap patch is one dose, delivered by a touch-only attack on one target.")
row(kinds.SwarmCalledShot, lambda it: f"{it.who} is a swarm, and a swarm is immune to called shots.")
row(kinds.NoEelware, lambda it: f"{it.who} has no eelware to electrify a weapon with.")
row(kinds.HeldDefense, lambda it: f"{it.who} is held, and a held fighter can defend only with Fray.")
row(kinds.AthleticsDefense, lambda it: f"{it.who} can defend with Athletics only on full defense.")
row(kinds.TooManyWeapons, lambda it: f"Nobody can hold, carry or drop more than {it.most} weapons.")
row(kinds.TooManyExtraWeapons, too_many_extra_weapons)
row(kinds.SwarmWields, lambda it: f"{it.who} is a swarm, and cannot wield the {it.weapon}.")
row(kinds.HandsFull, lambda it: f"{it.who} has more weapons in hand than {it.most} hands can hold.")
row(kinds.NoSuchMinigrenade, lambda it: f"{it.grenade} fits no minigrenade, but {it.who}’s {it.weapon} has one.")
row(kinds.IdleGear, lambda it: f"{it.item} does nothing for {it.who}: {IDLE[it.why]}.")

row(kinds.LacksMode, lambda it: f"The {it.weapon} fires only {listed([mode_name(each) for each in it.modes])}.")
row(kinds.TooFewRounds, too_few_rounds)
row(kinds.TooManyTargets, too_many_targets)
row(kinds.TooClose, lambda it: f"The {it.weapon} will not fire at {it.meters} m or less.")
row(kinds.TooFarToStrike, lambda it: f"{it.who} has no gun, and is too far from {it.target} to strike.")
row(kinds.SetForOtherMedium, lambda it: f"The {it.weapon} is set for {it.medium}. A complex action changes that.")
row(kinds.SingleUse, lambda it: f"The {it.weapon} is single-use: it fires once, and cannot be reloaded.")
row(kinds.NeedsAir, lambda it: f"The {it.weapon} does not work in vacuum.")
row(kinds.GunDropped, lambda it: f"{it.who} has dropped the {it.weapon}, and must pick it up first.")
row(kinds.FiresABlast, lambda it: f"The {it.weapon} fires a blast, at a place. Only HEAP is fired as a shot.")
row(kinds.FiresNoBlast, lambda it: f"The {it.weapon} fires no blast. Only a seeker does, with anything but HEAP.")
row(kinds.NoQuickAim, lambda _: "A quick aim is only for a single or a semi-auto shot.")
row(kinds.AreaCalledShot, lambda _: "An area attack takes no called shot, unless it is a cone at point-blank.")
row(kinds.NoSnatching, lambda _: "A shot can knock a weapon away, but cannot snatch it.")
row(kinds.SeveralGunsOneTarget, lambda _: "Guns that are fired in one action all go at one target.")
row(kinds.NotSuppressing, lambda it: f"{it.who} is not laying down suppressive fire.")
row(kinds.StickyNeedsOneTouch, lambda _: "A sticky grenade is put on by a touch-only attack on one target.")
row(kinds.NoLiveGrenade, lambda _: "There is no live grenade.")
row(kinds.GrenadeIsOn, lambda it: f"That grenade is on {it.who}, and cannot be got at.")
row(kinds.TooManyLiveGrenades, lambda it: f"A fight holds at most {it.most} live grenades.")
row(kinds.TooManyEffects, lambda it: f"{it.who} cannot have more than {it.most} effects.")

row(kinds.LacksPower, lambda it: f"{it.who} does not have {it.weapon}, or it is not used in this way.")
row(kinds.PowerUsedUp, lambda it: f"{it.who}’s {it.weapon} is used up.")
row(kinds.NoSuitToHit, lambda it: f"{it.who} has no working suit or exoskeleton to aim at.")
row(kinds.PowerDoesNotFit, lambda it: f"{it.power} does not work with the {it.weapon}.")
row(kinds.OnlyOnTheHeld, lambda it: f"{it.weapon} is only for someone whom {it.who} holds.")
row(kinds.NeedsWaterOrMicrogravity, lambda it: f"{it.weapon} spreads only in water or in microgravity.")
row(kinds.TooEncumbered, lambda it: f"{it.who}’s layered armor is above their Durability, so they cannot move.")
row(kinds.NotLarger, lambda it: f"{it.who} can do that only to someone larger, and {it.other} is not.")
row(kinds.DealsNoDamage, lambda it: f"The {it.weapon} deals no damage, so it cannot finish anyone off.")
row(kinds.NotHelpless, lambda it: f"Only the helpless can be finished off, and {it.who} is not.")
row(kinds.NothingToShakeOff, lambda it: f"{it.who} has nothing that an action would shake off.")
row(kinds.NoExtraActionsInAmbush, lambda _: "Nobody can buy an extra action in the turn of an ambush.")
row(kinds.NoTraumaToIgnore, lambda it: f"{it.who} has no trauma left to ignore.")
row(kinds.TooManyTraumasIgnored, lambda it: f"{it.who} cannot ignore more than {it.most} traumas.")
row(kinds.NeedsRepair, lambda it: f"{it.who} is a synthmorph, and first aid is for biomorphs. Rest has repairs.")
row(kinds.Unhurt, lambda it: f"{it.who} is not hurt.")

row(kinds.CannotBeHeld, lambda it: f"{it.who} cannot be grappled: nothing can get a grip on it.")
row(kinds.SwarmGrapples, lambda it: f"{it.who} is a swarm, and a swarm cannot take hold of anyone.")
row(kinds.SwarmGrappled, lambda it: f"{it.who} is a swarm, and a swarm cannot be grappled.")
row(kinds.DeadGrappled, lambda it: f"{it.who} is dead, and a hold ends with death.")
row(kinds.TooLargeToHold, lambda it: f"{it.who} is two or more sizes larger than {it.other}, and cannot be grappled.")
row(kinds.HoldsNobody, lambda it: f"{it.who} is not holding anyone.")
row(kinds.HeldByNobody, lambda it: f"Nobody in the fight holds {it.who}.")
row(kinds.NotHolding, lambda it: f"{it.who} is not holding {it.other}.")
row(kinds.CannotBeChoked, lambda it: f"{it.who} is a synthmorph, and a synthmorph cannot be choked.")

row(kinds.NoPointLeft, no_point_left)
row(kinds.TooFewPoints, lambda it: f"That takes {it.tests} pool points, one for each test, and {it.who} has {it.most}.")
row(kinds.BadLuck, lambda it: f"{it.who} has Bad Luck, and cannot flip a roll.")
row(kinds.CannotSpend, lambda it: f"{it.who} is {it.condition}, and can spend nothing.")
row(kinds.HasActed, lambda it: f"{it.who} has already acted this turn.")
row(kinds.AlreadyFirst, lambda it: f"{it.who} already goes first this turn.")
row(kinds.NoWoundToIgnore, lambda it: f"{it.who} has no wound left to ignore.")
row(kinds.TooManyExtraActions, lambda it: f"{it.who} cannot have more than {it.most} extra actions in a turn.")
row(kinds.TooManyWoundsIgnored, lambda it: f"{it.who} cannot ignore more than {it.most} wounds.")
row(kinds.TooMuchBoost, lambda it: f"{it.who} cannot put more than {it.most} points into one aptitude.")
row(kinds.NoShortRechargeLeft, lambda it: f"{it.who} has had the day’s {it.most} short recharges. Take a long one.")

row(kinds.LastTurn, lambda it: f"A fight cannot go past turn {it.turn}.")
row(kinds.NobodyToRollFor, lambda _: "There is nobody to roll Initiative for.")
row(kinds.NoInitiativeYet, lambda _: "Nobody is next until Initiative has been rolled.")
row(kinds.NotTheirTurn, lambda it: f"{it.who} can delay only when it is their turn.")
row(kinds.GoIsSpent, lambda it: f"{it.who} has taken their action, so there is none left to delay.")
row(kinds.NotDelaying, lambda it: f"{it.who} can cut in only after delaying.")

row(kinds.NotBleeding, lambda it: f"{it.who} is not bleeding, so there is nothing to stabilize.")
row(kinds.NotUnconscious, lambda it: f"{it.who} is not unconscious.")
row(kinds.TooHurtToWake, lambda it: f"{it.who} cannot wake until their damage is below their Durability.")
row(kinds.NoStimulant, lambda it: f"{it.who} is a synthmorph, and a stimulant wakes only a biomorph.")
row(kinds.PastHealing, lambda it: f"{it.who} is dead, and past healing.")
row(
    kinds.TreatedAlready,
    lambda it: f"{it.who}’s injuries are past first aid: they have had care, or are over a day old.",
)
row(kinds.CannotBreathe, lambda it: f"{it.who} cannot wake until they can breathe.")

row(kinds.LacksSleight, lambda it: f"{it.who} does not have the sleight {it.sleight}.")
row(kinds.NoPsi, lambda it: f"{it.who} needs the Psi trait for that, at level 2 for a psi-gamma sleight.")
row(kinds.NoLivingBrain, lambda it: f"Psi needs a living brain, and {it.who}’s body has none.")
row(kinds.NoMindToReach, lambda it: f"No sleight can reach {it.who}: it takes a living mind that is open to psi.")
row(kinds.NotOnOneself, lambda it: f"{it.who} cannot use {it.sleight} on themself.")
row(kinds.OnlyOnOneself, lambda it: f"{it.who} can use {it.sleight} only on themself.")
row(kinds.OnlyOnAnimals, lambda it: f"{it.sleight} works only on a mere animal, and {it.who} is none.")
row(kinds.DoubledAlready, lambda it: f"{it.who}’s Infection Rating doubles {it.sleight} already.")
row(kinds.TooManyMinds, lambda it: f"{it.sleight} can have at most {counted(it.most, 'target')} here.")
row(kinds.LockedOut, lambda it: f"{it.who} is locked out of {it.other}’s mind until they recharge.")
row(kinds.NoFreePush, lambda it: f"{it.who} has a free push only from an Infection Rating of {it.most}.")
row(kinds.Inhibited, lambda it: f"{it.who} has no psi until the Inhibitor wears off.")
row(kinds.NothingToAlter, lambda it: f"{it.who} has no drug or toxin in them to alter.")
row(kinds.NoPointOnInfection, lambda _: "No point can change an Infection Test. Moxie can only spare it altogether.")
row(kinds.SkillBlocked, lambda it: f"A sleight has blocked {it.who}’s {skill_label(it.skill)}.")
row(kinds.PastProvoking, lambda it: f"{it.who} is {it.condition}, and hears none of it.")
row(kinds.IsAnObject, lambda it: f"{it.who} is an object, and does nothing.")
row(kinds.OnlyDamageTells, lambda it: f"{it.who} is an object, which cannot be disarmed, knocked down or pushed.")
row(kinds.CannotPenetrate, lambda it: f"The {it.weapon} does not go through an object.")
row(kinds.Weightless, lambda _: "Nobody falls in microgravity. For a collision, use direct harm.")


def is_mendable(reason: Refusal | InputError | None) -> bool:
    """Whether it comes of something about the fighter that the GM can edit, and may have got wrong."""
    mendable = (
        kinds.OfACondition,
        kinds.Dazed,
        kinds.Held,
        kinds.HeldDefense,
        kinds.CannotDefault,
        kinds.UnreadMovement,
    )
    counts = (kinds.TooFewRounds, kinds.NoPointLeft, kinds.TooFewPoints, kinds.TooEncumbered, kinds.TooHurtToWake)
    return isinstance(reason.refusal if isinstance(reason, Forbidden) else reason, (*mendable, *counts))
