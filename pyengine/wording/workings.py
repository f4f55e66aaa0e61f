"""The arithmetic of a test or a blow, as rows. A row's `rule` names its entry in the rules reference."""

from pyengine.parsing.reading import Json
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Blow, DicePart
from pyengine.wording import phrases


def row(label: str, value: str, rule: str) -> Json:
    return {"label": label, "value": value, "rule": rule}


def test_rows(test: Test) -> list[Json]:
    base = row(test.skill, str(test.base), "defaulting" if test.defaulting else "tests")
    return [base, *(row(each.label, phrases.signed(each.value), each.rule) for each in test.itemized)]


def dice_rows(parts: tuple[DicePart, ...]) -> list[Json]:
    return [row(part.label, "+" * bool(index) + phrases.dice(part.dice), part.rule) for index, part in enumerate(parts)]


def blow_rows(blow: Blow) -> list[Json]:
    stages = [row(stage.label, f"= {stage.total}", stage.rule) for stage in blow.stages]
    wounds = row(f"Against Wound Threshold {blow.wound_threshold}", phrases.counted(blow.wounds, "wound"), "blows")
    return [*dice_rows(blow.parts), *stages, *([wounds] if blow.damage else [])]


def as_text(working: Json) -> str:
    rows = ", ".join(f"{each['label']} {each['value']}" for each in working["rows"] if each["rule"] != "blows")
    return f"{working['heading']}: {rows}. {working['result']}."
