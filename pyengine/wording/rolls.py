"""The words for rolls and choices: what each is for, and what a pool point would make of it."""

from pyengine.runtime.events import Offer, Prospect
from pyengine.runtime.purposes import Purpose

PROSPECTS = {
    Prospect.SUCCESS: "a success",
    Prospect.LESSER_FAILURE: "a lesser failure",
    Prospect.MISS: "a clean miss",
    Prospect.MISHAP: "a miss with a lesser mishap",
    Prospect.HIT: "a hit",
    Prospect.ONE_SUPERIOR: "a hit with one superior",
    Prospect.TWO_SUPERIORS: "a hit with two superiors",
    Prospect.CRITICAL: "a critical hit",
    Prospect.GRAB: "a grab, but no hold",
    Prospect.HOLD: "a hold",
    Prospect.FREE: "free",
    Prospect.REVERSAL: "free, and able to reverse the hold",
    Prospect.STILL_HELD: "the hold stands",
    Prospect.BETTER_SUCCESS: "a superior success",
    Prospect.SURPRISE: "surprise",
    Prospect.SPOTTED: "no surprise",
    Prospect.RESISTED: "it is resisted",
    Prospect.DODGE: "a dodge",
    Prospect.LESS_SCATTER: "less scatter",
}
SPENDS = {
    "flip": "Flip to {value:02}: {outcome}",
    "upgrade": "Upgrade: {outcome}",
    "downgrade": "Cancel the critical: {outcome}",
    "reveal": "A flip to {value:02} would succeed: roll the defense to see",
    "plus-20": "Add {value}",
    "ignore-modifiers": "Ignore modifiers",
}
ROLL_NAMES = {
    Purpose.ATTACK: "attack",
    Purpose.DEFENSE: "defense",
    Purpose.WOUND: "wound check",
    Purpose.BLEED: "check against bleeding",
    Purpose.KNOCKDOWN: "check against knockdown",
    Purpose.SHOCK: "check against shock",
    Purpose.DISARM: "check to keep the weapon",
    Purpose.RESIST: "test to resist",
    Purpose.TOXIN: "check against the toxin",
    Purpose.BLINDING: "check against blinding",
    Purpose.REDIRECT: "check at the brink",
    Purpose.PERCEIVE: "test to find the target",
    Purpose.STABILIZE: "first aid",
    Purpose.WAKE: "check to wake",
    Purpose.STUN: "check against stun",
    Purpose.PAIN: "check against pain",
    Purpose.ENTANGLING: "check against entangling",
    Purpose.CATCH: "dive for the grenade",
    Purpose.EFFECT: "check against the effect",
    Purpose.EFFECT_DAMAGE: "lasting damage",
    Purpose.TEST: "test",
    Purpose.TRAUMA: "check after the trauma",
    Purpose.INFECTION: "Infection Test",
    Purpose.INFLUENCE: "influence effect",
    Purpose.POTENCY: "dice for the sleight",
    Purpose.BREATH: "check to hold their breath",
    Purpose.PANIC: "check against panic",
    Purpose.FREE_FALL: "test to stay in place",
    Purpose.REPAIR: "repair",
    Purpose.STRESS: "stress",
    Purpose.BACKLASH: "reactive armor",
    Purpose.HEALING: "healing",
    Purpose.SCATTER: "scatter",
    Purpose.DAMAGE: "damage",
    Purpose.PAYLOAD: "payload",
    Purpose.TOXIN_DAMAGE: "toxin damage",
    Purpose.INITIATIVE: "Initiative",
    Purpose.RECHARGE: "recharge",
    Purpose.BLIND_MISS: "blind luck (high hits)",
}
# The actions in which a roll goes by another name.
NAMES_IN = {
    "break-free": {Purpose.ATTACK: "struggle", Purpose.DEFENSE: "grip"},
    "ambush": {Purpose.ATTACK: "Infiltrate", Purpose.DEFENSE: "Perceive"},
    "stabilize": {Purpose.STABILIZE: "test to stabilize"},
    "sleight": {
        Purpose.ATTACK: "Psi test",
        Purpose.DEFENSE: "WIL check",
        Purpose.BACKLASH: "own damage",
        Purpose.CHANCE: "time under the influence",
    },
    "provoke": {Purpose.ATTACK: "Provoke", Purpose.DEFENSE: "WIL check"},
    "oppose": {Purpose.ATTACK: "test", Purpose.DEFENSE: "test"},
    "stress": {Purpose.TEST: "WIL check"},
}
CHOICES = {
    Purpose.TRIGGER: ("The stab gets through. Does {who} fire the canister?", {"yes": "Fire it", "no": "Keep it"}),
    Purpose.DEAL_DAMAGE: ("A critical. Does {who} deal damage too?", {"yes": "Deal doubled damage", "no": "Only hold"}),
    Purpose.REVERSE: (
        "A superior success. Does {who} take hold in turn?",
        {"yes": "Reverse the hold", "no": "Just get free"},
    ),
    Purpose.SHARE: ("Which pool gets {who}’s next point?", {}),
    Purpose.SECOND_DISARM: (
        "What does {who}’s second superior buy?",
        {"damage": "Full damage", "harder": "A check twice as hard", "snatch": "Snatch the weapon"},
    ),
    Purpose.SECOND_REDIRECT: (
        "What does {who}’s second superior buy?",
        {"damage": "Damage as well", "harder": "A check twice as hard"},
    ),
}


def roll_name(who: str, purpose: Purpose, action: str) -> str:
    return f"{who}’s {NAMES_IN.get(action, {}).get(purpose) or ROLL_NAMES[purpose]}"


def offer_label(offer: Offer) -> str:
    return SPENDS[offer.spend].format(value=offer.value, outcome=PROSPECTS[offer.prospect])
