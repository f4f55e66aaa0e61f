"""What each roll or choice within an action is for. A step's `dice` and `spend` are given by purpose."""

from enum import StrEnum


class Purpose(StrEnum):
    # Tests, on a d100.
    ATTACK = "attack"
    DEFENSE = "defense"
    WOUND = "wound"
    BLEED = "bleed"
    KNOCKDOWN = "knockdown"
    SHOCK = "shock"
    DISARM = "disarm"
    RESIST = "resist"
    TOXIN = "toxin"
    BLINDING = "blinding"
    REDIRECT = "redirect"
    PERCEIVE = "perceive"
    STABILIZE = "stabilize"
    WAKE = "wake"
    STUN = "stun"
    PAIN = "pain"
    ENTANGLING = "entangling"
    CATCH = "catch"
    EFFECT = "effect"
    TEST = "test"
    TRAUMA = "trauma"
    INFECTION = "infection"
    BREATH = "breath"
    PANIC = "panic"
    FREE_FALL = "free_fall"
    REPAIR = "repair"
    # Sums of dice.
    DAMAGE = "damage"
    PAYLOAD = "payload"
    TOXIN_DAMAGE = "toxin_damage"
    EFFECT_DAMAGE = "effect_damage"
    BACKLASH = "backlash"
    STRESS = "stress"
    HEALING = "healing"
    INFLUENCE = "influence"
    POTENCY = "potency"
    CHANCE = "chance"
    SCATTER = "scatter"
    DIRECTION = "direction"
    INITIATIVE = "initiative"
    RECHARGE = "recharge"
    DISTANCE = "distance"
    BLIND_MISS = "blind_miss"
    # Choices.
    TRIGGER = "trigger"
    DEAL_DAMAGE = "deal_damage"
    REVERSE = "reverse"
    SHARE = "share"
    SECOND_DISARM = "second-disarm"
    SECOND_REDIRECT = "second-redirect"


PURPOSES = tuple(Purpose)
TESTS = PURPOSES[: PURPOSES.index(Purpose.DAMAGE)]
SUMS = PURPOSES[len(TESTS) : PURPOSES.index(Purpose.TRIGGER)]
OPPOSED = (Purpose.ATTACK, Purpose.DEFENSE)
# The rolls of an action itself, as against the checks that follow from it. A GM who types dice is asked for these.
OF_THE_ACTION = (
    *OPPOSED,
    *(Purpose.DAMAGE, Purpose.PAYLOAD, Purpose.SCATTER, Purpose.INITIATIVE, Purpose.RECHARGE),
    *(Purpose.STABILIZE, Purpose.WAKE, Purpose.RESIST, Purpose.CATCH, Purpose.TEST, Purpose.STRESS, Purpose.HEALING),
    *(Purpose.INFECTION, Purpose.POTENCY, Purpose.REPAIR),
)
# The tests of something that a fighter sets out to do, as against a defense or a check.
ATTEMPTS = (Purpose.ATTACK, Purpose.TEST, Purpose.STABILIZE, Purpose.CATCH)
