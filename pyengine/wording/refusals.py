"""The sentence for each kind of refusal. It names the rule, so that a GM can tell what to correct."""

from collections.abc import Callable
from typing import Any, TypeVar

from pyengine.errors import Refusal
from pyengine.rules import refusals as kinds
from pyengine.rules.target_numbers import skill_label
from pyengine.state.stats import Idle

R = TypeVar("R", bound=Refusal)
SENTENCES: dict[type[Refusal], Callable[[Any], str]] = {}
IDLE = {
    Idle.NOT_A_BIOMORPH: "it works only in a biomorph",
    Idle.HAS_A_HELMET: "their armor includes one",
    Idle.SECOND_MOD: "only one armor mod works at a time",
}


def row(kind: type[R], words: Callable[[R], str]) -> None:
    SENTENCES[kind] = words


def sentence(refusal: Refusal) -> str:
    return SENTENCES[type(refusal)](refusal)


def no_point_left(it: kinds.NoPointLeft) -> str:
    *first, last = (each.title() for each in it.pools)
    return f"{it.who} has no {', '.join(first)} or {last} point left to spend."


def too_many_extra_weapons(it: kinds.TooManyExtraWeapons) -> str:
    why = "can add none against several targets" if it.several_targets else f"can add {it.most} to this attack"
    return f"{it.asked} extra weapons are too many: {it.who} {why}."


row(kinds.Helpless, lambda it: f"{it.who} is {it.condition}, and can take no physical action.")
row(kinds.Dazed, lambda it: f"{it.who} is dazed, and can defend but not act.")
row(kinds.Held, lambda it: f"{it.who} is held, and can only try to break free.")
row(kinds.OwnTarget, lambda it: f"{it.who} cannot be their own target.")
row(kinds.NobodyElse, lambda _: "Add another fighter to attack.")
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
