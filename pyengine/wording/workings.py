"""The arithmetic of a test or a blow, as rows. A row's `rule` names its entry in the rules reference."""

from dataclasses import replace

from pyengine.book.weapons import TRAITS
from pyengine.replies.reports import Row, Working
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Blow, DicePart, FallenOff, PastArmor, Rolled, Scaled, Scaling, Stage, WithPayload
from pyengine.wording import phrases

NOT_KNOWN = "?"
# The traits that whoever runs the target needs, to work the damage out.
ON_DAMAGE = ("armor-piercing", "ignores-armor", "ignores-unsealed-armor", "erodes-armor", "fire")
# The words for a stage of a blow, and its rule.
SCALINGS = {
    Scaling.STATIC: ("Static damage", "static_damage"),
    Scaling.FIXED: ("Fixed damage", "damage"),
    Scaling.DIRECT: ("Direct harm", "harm"),
    Scaling.CRITICAL: ("Doubled for a critical", "critical"),
    Scaling.SMALL_ATTACKER: ("Halved for a small attacker", "size-damage"),
    Scaling.VERY_SMALL_ATTACKER: ("At most 1 from a very small attacker", "size-damage"),
    Scaling.DISARM: ("Halved for a disarm", "called-shots"),
    Scaling.MISSILE: ("Doubled for a standard missile", "blasts"),
    Scaling.SOFT_ROUND: ("Halved for these rounds", "ammunition"),
    Scaling.DODGED: ("Halved by the dodge", "area"),
    Scaling.LIGHT_FALL: ("Halved for a very small body", "falling"),
    Scaling.HEAVY_FALL: ("Doubled for a large body", "falling"),
    Scaling.HEAVIEST_FALL: ("Tripled for a very large body", "falling"),
    Scaling.PASSES_THROUGH: ("Halved, since rounds pass through an object", "objects"),
    Scaling.NOTHING_TO_AN_OBJECT: ("It does nothing to an object", "objects"),
    Scaling.ON_THE_SUIT: ("All on the suit", "armor-mods"),
    Scaling.REPELLED: ("Halved by the repulsion", "shielded"),
    Scaling.HALF_FROM_AREA: ("Halved against a diffuse body", "swarms"),
    Scaling.HALF_TO_A_SWARM: ("Halved against a swarm", "swarms"),
    Scaling.ONE_TO_A_SWARM: ("At most 1 against a swarm", "swarms"),
    Scaling.MINIMUM: ("Minimum damage", "swarms"),
    Scaling.TOXIN_HALVED: ("Halved by the body’s defenses", "toxins"),
}


def row(label: str, value: str, rule: str) -> Row:
    return {"label": label, "value": value, "rule": rule}


def needed(test: Test) -> str:
    return phrases.number(test.needed) if test.known else NOT_KNOWN


def test_rows(test: Test) -> list[Row]:
    if not test.known:
        return [row(test.skill, NOT_KNOWN, "someone"), *test_rows(replace(test, known=True))[1:]]
    base = row(test.skill, str(test.base), "defaulting" if test.defaulting else "tests")
    return [base, *(row(each.label, phrases.signed(each.value), each.rule) for each in test.itemized)]


def dice_rows(parts: tuple[DicePart, ...]) -> list[Row]:
    return [
        row(part.label, (phrases.added_dice if index else phrases.dice)(part.dice), part.rule)
        for index, part in enumerate(parts)
    ]


def stage_words(stage: Stage) -> tuple[str, str]:
    """What a stage of a blow did, and its rule."""
    match stage:
        case Scaled(_, why):
            return SCALINGS[why]
        case Rolled(_, faces, constant):
            added = f", {'plus' if constant > 0 else 'less'} {abs(constant)}" if constant else ""
            return f"Rolled {' + '.join(map(str, faces))}{added}", "damage"
        case FallenOff(_, by_distance, by_body):
            losses = [f"{by_distance} for distance"] if by_distance else []
            if by_body:
                losses.append(f"{by_body} for the body on it")
            return f"Less {phrases.listed(losses)}", "blasts"
        case PastArmor(_, armor, rating, stopped, pierced):
            return f"Less {stopped} {armor} armor" + (f" ({rating}, halved)" if pierced else ""), "armor"
        case WithPayload(_, payload, rolled, dealt):
            return (
                f"Plus {dealt} from the {payload.label} ({payload.dice}: {stage_words(rolled)[0].lower()})",
                payload.rule,
            )


def stage_row(stage: Stage) -> Row:
    label, rule = stage_words(stage)
    return row(label, f"= {stage.total}", rule)


def harm_told(blow: Blow) -> str:
    """A blow that is not counted, in the words to call it out with."""
    if not blow.unmet:
        armored = any(isinstance(each, PastArmor) for each in blow.stages)
        return f"{blow.damage} damage" + (" past their armor" if armored else "")
    payload = sum(each.dealt for each in blow.stages if isinstance(each, WithPayload))
    traits = (TRAITS[each].lower() for each in ON_DAMAGE if each in blow.traits)
    besides = [f"and {payload} more past armor"] if payload else []
    return ", ".join((f"{blow.damage - payload} {blow.unmet} damage", *traits, *besides))


def harm_done(blow: Blow) -> str:
    if blow.wound_threshold is None:
        return harm_told(blow)
    wounds = "a wound" if blow.wounds == 1 else phrases.spelled(blow.wounds, "wound")
    return f"{blow.damage} damage" + (f" and {wounds}" if blow.wounds else "")


def blow_rows(blow: Blow) -> list[Row]:
    stages = map(stage_row, blow.stages)
    wounds = row(f"Against Wound Threshold {blow.wound_threshold}", phrases.counted(blow.wounds, "wound"), "blows")
    return [*dice_rows(blow.parts), *stages, *([wounds] if blow.damage and blow.wound_threshold else [])]


def as_text(working: Working) -> str:
    rows = ", ".join(f"{each['label']} {each['value']}" for each in working["rows"] if each["rule"] != "blows")
    return f"{working['heading']}: " + ". ".join(filter(None, (rows, working["result"]))) + "."
