"""The target number of any test: its base, and the modifiers that follow a fighter everywhere."""

from collections.abc import Iterable
from dataclasses import replace

from pyengine.book.catalogue import MODIFIERS, SKILLS, TOXINS
from pyengine.book.dice import half
from pyengine.book.effects import Effect
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden
from pyengine.rules import refusals
from pyengine.rules.keeping import kept_by_kit
from pyengine.rules.sizes import size_of, size_to_hit
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.purposes import ATTEMPTS, Purpose
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.skills import given_skill

PARAMEDIC = "medicine:paramedic"
MENTAL = ("wil", "int", "cog", "sav")
CHECKS = {aptitude: f"{aptitude.upper()} check" for aptitude in ("som", "ref", *MENTAL)}


def skill_label(skill: str) -> str:
    return skill.replace("-", " ").replace(":", ": ").title()


def aptitude_of(skill: str) -> str | None:
    """The aptitude that a skill is linked to, or None if the book has no such skill."""
    field, colon, _ = skill.partition(":")
    return SKILLS.get(field + colon)


def from_gear(fighter: Fighter, situation: str) -> list[Modifier]:
    """The modifiers of the ware, traits and armor that bear on this kind of test."""
    if situation not in fighter.stats.bonus:
        return []
    bearing = ((item, level) for item, level in fighter.stats.items if situation in item.effects)
    return [modifier("gear", level, value=item.effects[situation], label=item.name) for item, level in bearing]


def from_toxins(fight: Fight, fighter: Fighter, situation: str) -> list[Modifier]:
    """What the toxins that have taken hold do to this kind of test, beyond what they do to every test."""
    worst: dict[str, int] = {}
    for dose in (each for each in fighter.status.doses if fight.turn > each.starts):
        toxin = TOXINS[dose.toxin]
        penalty = -toxin.effects.get(situation, 0)
        worst[toxin.name] = max(worst.get(toxin.name, 0), half(penalty) if dose.halved else penalty)
    return [modifier("impaired", value=-penalty, label=name) for name, penalty in worst.items()]


def against_fear(fight: Fight, fighter: Fighter) -> list[Modifier]:
    return [*from_gear(fighter, "fear"), *from_toxins(fight, fighter, "fear")]


def impairment(fighter: Fighter, effect: Effect) -> int:
    if effect.flagged("slows"):
        return fighter.weight_felt(effect)
    toxin = TOXINS.get(effect.id or "")
    penalty = -effect.modifier - (toxin.eased if toxin and fighter.wounds_ignored_now else 0)
    return -half(penalty) if effect.halved else -penalty


def effect_modifiers(fight: Fight, fighter: Fighter, purpose: Purpose, *, of_a_skill: bool) -> list[Modifier]:
    """Two doses of one toxin impair once."""
    worst: dict[tuple[str, str], int] = {}
    for effect in fighter.status.lasting:
        once = effect.flagged("next-action")
        bears = purpose in ATTEMPTS if once else of_a_skill or not effect.flagged("skills-only")
        if bears and (effect.starts is None or fight.turn > effect.starts):
            value, row = impairment(fighter, effect), ("next-action" if once else "impaired", effect.name)
            worst[row] = min(worst.get(row, value), value)
    return [modifier(rule, value=value, label=name) for (rule, name), value in worst.items()]


def wound_modifier(fighter: Fighter) -> int:
    return fighter.wounds_felt * (MODIFIERS["wounds"].value + fighter.stats.bonus["per_wound"])


def ailments(
    fight: Fight, fighter: Fighter, aptitude: str, purpose: Purpose = Purpose.DEFENSE, *, of_a_skill: bool = True
) -> list[Modifier]:
    """What has happened to a fighter does this to any test of theirs."""
    status, found = fighter.status, []
    if status.wounds:
        found.append(modifier("wounds", value=wound_modifier(fighter)))
    if status.traumas:
        found.append(modifier("traumas", fighter.traumas_felt))
    if status.conditions and Condition.STUNNED in status.conditions:
        found.append(modifier("stunned-will" if aptitude in MENTAL else "stunned"))
    if status.modifier:
        found.append(modifier("impaired", value=status.modifier))
    if status.effects or status.doses:
        found += effect_modifiers(fight, fighter, purpose, of_a_skill=of_a_skill)
    return found


def on_any_test(
    fight: Fight, fighter: Fighter, aptitude: str, purpose: Purpose, *, of_a_skill: bool
) -> tuple[Modifier, ...]:
    found = ailments(fight, fighter, aptitude, purpose, of_a_skill=of_a_skill)
    found += [] if fight.gravity else from_gear(fighter, "microgravity")
    return tuple([each for each in found if each.value])


def boost(fighter: Fighter, aptitude: str) -> Modifier:
    return modifier("boost", fighter.status.boosts.get(aptitude, 0))


def blindness(fighter: Fighter) -> Modifier:
    return modifier("blinded", Condition.BLINDED in fighter.status.conditions)


def as_they_are(fight: Fight, fighter: Fighter, test: Test, circumstances: Iterable[Modifier]) -> Test:
    """An attack or a defense that was worked out for the fighter's bare kit, with all that has happened to them."""
    found = ailments(fight, fighter, test.aptitude, test.purpose)
    if fighter.status.boosts:
        found.append(boost(fighter, test.aptitude))
    if fighter.status.conditions:
        found.append(blindness(fighter))
    found += circumstances
    return test.plus(*found) if found else test


def check(fight: Fight, fighter: Fighter, aptitude: str, purpose: Purpose) -> Test:
    base, capped = fighter.stats.checks[aptitude], fight.settings.modifier_cap
    modifiers = on_any_test(fight, fighter, aptitude, purpose, of_a_skill=False)
    test = Test(fighter.name, purpose, CHECKS[aptitude], aptitude, base, modifiers, capped)
    return untold(test) if fighter.sheet.unknown and not fighter.is_known(f"{aptitude}_check") else test


def untold(test: Test) -> Test:
    return replace(test, base=0, known=False)


def strength_check(fight: Fight, fighter: Fighter, purpose: Purpose) -> Test:
    return check(fight, fighter, "som", purpose).plus(modifier("strength", value=size_of(fight, fighter).modifier))


def rated_test(
    fight: Fight, fighter: Fighter, purpose: Purpose, skill: str, aptitude: str, base: int, *, defaulting: bool = False
) -> Test:
    """A skill test whose base is already known."""
    modifiers, capped = on_any_test(fight, fighter, aptitude, purpose, of_a_skill=True), fight.settings.modifier_cap
    return Test(fighter.name, purpose, skill, aptitude, base, modifiers, capped, defaulting).plus(
        boost(fighter, aptitude)
    )


def rating(fighter: Fighter, skill: str) -> int | None:
    stats = fighter.stats
    own = stats.fray if skill == "fray" else stats.perceive if skill == "perceive" else given_skill(fighter, skill)
    implanted = stats.bonus[f"implanted:{skill}"] if stats.passing else 0
    return implanted if implanted > (own or 0) else own


def is_blocked(fighter: Fighter, skill: str) -> bool:
    return bool(fighter.stats.passing) and f"blocked:{skill}" in fighter.stats.bonus


def check_unblocked(fighter: Fighter, skill: str) -> None:
    if is_blocked(fighter, skill):
        raise Forbidden(refusals.SkillBlocked(fighter.name, skill))


def can_use(fighter: Fighter, skill: str) -> bool:
    return not is_blocked(fighter, skill) and (not fighter.sheet.bot or rating(fighter, skill) is not None)


def skill_test(fight: Fight, fighter: Fighter, skill: str, purpose: Purpose) -> Test:
    """A test of a named skill. Without the skill, the fighter defaults to its aptitude."""
    check_unblocked(fighter, skill)
    aptitude, base = aptitude_of(skill) or "som", rating(fighter, skill)
    if not fighter.is_known(skill):
        return untold(rated_test(fight, fighter, purpose, skill_label(skill), aptitude, 0))
    if base is not None:
        deaf = modifier("deafened", skill == "perceive" and bool(fighter.has(Condition.DEAFENED)))
        return rated_test(fight, fighter, purpose, skill_label(skill), aptitude, base).plus(deaf)
    if not can_use(fighter, skill):
        raise Forbidden(refusals.CannotDefault(fighter.name, skill))
    base = getattr(fighter.sheet, aptitude) + fighter.stats.bonus[skill]
    return rated_test(fight, fighter, purpose, f"{aptitude.upper()} (untrained)", aptitude, base, defaulting=True)


def attacking(fighter: Fighter, test: Test) -> Test:
    """Someone who has flown at a horror feels no trauma on an attack."""
    raging = fighter.status.traumas and any(each.flagged("ignores-traumas") for each in fighter.status.effects)
    return test.without("traumas") if raging else test


def weapon_test(fight: Fight, fighter: Fighter, weapon: Weapon) -> Test:
    if isinstance(weapon.skill, int):
        check_unblocked(fighter, "melee")
        return rated_test(fight, fighter, Purpose.ATTACK, weapon.name, "som", weapon.skill)
    return skill_test(fight, fighter, weapon.skill, Purpose.ATTACK)


def shields(attacker: Fighter, target: Fighter) -> list[Modifier]:
    """What the target's lasting effects do to this attacker's aim."""
    shielding = (each for each in target.status.effects if each.to_hit and each.against in (None, attacker.name))
    return [modifier("shielded", value=each.to_hit, label=each.name) for each in shielding]


def over_them(fight: Fight, rule: str, standing: Fighter, fallen: Fighter) -> list[Modifier]:
    """The better position in melee of someone who is on their feet, against someone who is prone."""
    if not fallen.status.conditions or not fallen.has(Condition.PRONE) or standing.has(Condition.PRONE):
        return []
    return [modifier(rule, label="" if fight.gravity else rule.replace("prone-", "Spinning "))]


def target_size(fight: Fight, target: Fighter) -> Modifier:
    size = size_to_hit(fight, target)
    return modifier("target-size", value=size.modifier, label=f"{size.name} target")


def is_overburdened(fighter: Fighter) -> bool:
    return fighter.stats.layers > 1 and max(fighter.stats.armor.values()) > fighter.sheet.som


def hindrances(fight: Fight, fighter: Fighter) -> list[Modifier]:
    """What weighs on attacks, defenses and breaking free, but not on checks to resist something."""
    return [blindness(fighter), *burdens(fight, fighter)]


@kept_by_kit
def burdens(fight: Fight, fighter: Fighter) -> list[Modifier]:
    stats = fighter.stats
    extra_layers = max(0, stats.layers - 1)
    return [
        modifier("underwater", fight.environment == "underwater" and not stats.aquatic),
        modifier("layered-armor", extra_layers),
        modifier("layered-armor", is_overburdened(fighter), label="Overburdened"),
        *(
            modifier("body", value=item.effects["physical"], label=item.name)
            for item, _ in stats.items
            if "physical" in item.effects
        ),
    ]


def best(tests: dict[str, Test]) -> str:
    """The name of the test with the highest target number. A tie goes to the first."""
    return max(tests, key=lambda name: tests[name].needed)
