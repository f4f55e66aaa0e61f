"""What an action stopped to ask, as the keypad or a choice shows it."""

from pyengine.actions.step import Step
from pyengine.actions.together import Together
from pyengine.replies.fights import CallQuestion, ChoiceQuestion, D100Question, PossibleAnswer, Question, SumQuestion
from pyengine.rules import pools
from pyengine.rules.unknowns import FAILS, SUCCEEDS
from pyengine.runtime.events import Declared, Placed
from pyengine.runtime.purposes import OF_THE_ACTION, Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Ask, CallAsk, ChoiceAsk, DiceAsk, TestAsk
from pyengine.views.form import spend_label
from pyengine.wording import phrases, rolls, workings
from pyengine.wording.report import only


def d100_view(scene: Scene, ask: TestAsk, title: str) -> D100Question:
    answer = scene.table.answer(ask.key)
    pool = None if answer.spend else pools.source(scene[ask.who], pools.pools_for(ask.test))
    return {
        "kind": "d100",
        "key": str(ask.key),
        "title": title,
        "needed": phrases.number(ask.test.needed),
        "rows": workings.test_rows(ask.test),
        "offers": [
            {"key": str(ask.key), "answer": {"spend": spend}, "label": spend_label(spend), "cost": f"1 {pool.title()}"}
            for spend in pools.BEFORE_ROLL
            if pool
        ],
    }


def sum_view(ask: DiceAsk, title: str) -> SumQuestion:
    dice = ask.formula.dice
    return {
        "kind": "sum",
        "key": str(ask.key),
        "title": title,
        "dice": str(dice),
        "constant": ask.formula.constant,
        "lowest": dice.lowest,
        "highest": dice.highest,
        # A table's worth of single dice goes faster without confirming each.
        "one_key": ask.key.purpose is Purpose.INITIATIVE,
    }


def call_view(ask: CallAsk, title: str) -> CallQuestion:
    key = str(ask.key)
    if ask.roll is None:
        return {"kind": "call", "key": key, "title": title, "what": "roll", "prompt": "They rolled", "offers": []}
    said = {SUCCEEDS: "It is a success", FAILS: "It is a failure"}
    return {
        "kind": "call",
        "key": key,
        "title": f"{title}: {ask.roll:02}",
        "what": "needs",
        "prompt": "They need",
        "offers": [{"key": key, "answer": {"choice": word}, "label": label} for word, label in said.items()],
    }


def choice_view(ask: ChoiceAsk) -> ChoiceQuestion:
    prompt, labels = rolls.CHOICES[ask.key.purpose]
    options: list[PossibleAnswer] = [
        {"value": value, "label": labels.get(value, value.title())} for value in ask.options
    ]
    return {
        "kind": "choice",
        "key": str(ask.key),
        "title": "A choice",
        "prompt": prompt.format(who=ask.who),
        "options": options,
    }


def question_view(scene: Scene, ask: Ask, step: Step) -> Question:
    if isinstance(ask, ChoiceAsk):
        return choice_view(ask)
    # A step may be made of others, such as a touch and then a sleight.
    title = rolls.roll_name(ask.who, ask.key.purpose, only(Declared, scene.events)[-1].action)
    if only(Placed, scene.events) and ask.key.purpose is Purpose.DAMAGE:
        title = "The blast’s damage"
    elif isinstance(step, Together) and ask.key.purpose in OF_THE_ACTION:
        attacker = only(Declared, scene.events)[-1].by
        title = f"{title} against {ask.key.about if ask.who == attacker else attacker}"
    elif len(step.aimed_at) > 1 and ask.who != ask.key.about and ask.key.purpose not in step.shared:
        title = f"{title} against {ask.key.about}"
    if isinstance(ask, CallAsk):
        return call_view(ask, title)
    return d100_view(scene, ask, title) if isinstance(ask, TestAsk) else sum_view(ask, title)
