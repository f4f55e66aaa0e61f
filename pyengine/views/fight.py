"""The list of fighters, and the bar of actions under it."""

import json

from pyengine.book.catalogue import TOXINS, data_file
from pyengine.parsing.reading import Json, schema
from pyengine.play.moves import Move, advance, main_move, quick_moves
from pyengine.replies.fights import FighterRow, FightView, Intent, Tag
from pyengine.rules import harm, order, toxins
from pyengine.state.conditions import HELPLESS, STANCES, Condition
from pyengine.state.fight import Fight, Settings
from pyengine.state.fighter import Fighter
from pyengine.state.status import HOLDING
from pyengine.wording import phrases
from pyengine.wording.actions import label_of, refusal_of, words_for


def tag(text: str, tone: str) -> Tag:
    return {"text": text, "tone": tone}


def time_left(fight: Fight, ends: int | None) -> str:
    """What is left after this turn."""
    if ends is None:
        return ""
    turns = ends - fight.turn
    return " · last turn" if turns <= 0 else f" · {phrases.short_duration(turns)}"


def lasting(fight: Fight, fighter: Fighter, condition: Condition) -> str:
    if condition in STANCES:
        return " · until next up"
    if condition is Condition.BLEEDING and (turns := harm.turns_to_live(fighter)):
        return f" · dead in {turns}"
    return time_left(
        fight, fighter.status.until.get(condition, fight.turn if condition is Condition.SURPRISED else None)
    )


def tags(fight: Fight, fighter: Fighter) -> list[Tag]:
    found = []
    for condition in fighter.status.conditions:
        tone = (
            "grave" if condition in (*HELPLESS, Condition.BLEEDING) else "plain" if condition in STANCES else "hindered"
        )
        # Whoever is out is prone too, which needs no saying.
        if condition is not Condition.PRONE or not fighter.out:
            found.append(tag(condition.replace("-", " ") + lasting(fight, fighter, condition), tone))
    if holders := fight.holders(fighter):
        found.append(tag(f"held by {phrases.listed([each.name for each in holders])}", "hindered"))
    if fighter.status.holding:
        lapsing = fighter.status.until[HOLDING] <= fight.turn
        found.append(
            tag(f"holds {fighter.status.holding}" + " · lapsing" * lapsing, "hindered" if lapsing else "plain")
        )
    for dose in fighter.status.doses:
        wait = dose.starts - fight.turn
        when = time_left(fight, toxins.last_turn(dose)) if wait < 0 else f" from turn {dose.starts + 1}"
        found.append(tag(TOXINS[dose.toxin].name + when, "hindered"))
    turn = fighter.status.this_turn
    if fighter.status.modifier:
        found.append(tag(f"{phrases.signed(fighter.status.modifier)} on tests", "plain"))
    if fighter.status.traumas:
        found.append(tag(phrases.counted(fighter.status.traumas, "trauma"), "plain"))
    marks = {
        "delaying": turn.delaying,
        "goes first": turn.goes_first and not turn.done,
        "extra action": turn.extra_bought > turn.extra_taken,
    }
    return found + [tag(text, "plain") for text, shown in marks.items() if shown]


def intent(move: Move, label: str = "") -> Intent:
    """A move as a button. It takes its step with one tap, or opens a form if there is something to choose."""
    label = label or label_of(move)
    return {"label": label, "draft": move.step} if move.has_options else {"label": label, "step": move.step}


def main_button(fight: Fight, fighter: Fighter) -> Intent:
    move = main_move(fight, fighter)
    return intent(move) | {"refusal": refusal_of(move)}


def row(fight: Fight, fighter: Fighter) -> FighterRow:
    count = order.count(fighter)
    weapons = [phrases.weapon_name(each) for each in fighter.ready_weapons if each.id != "unarmed"]
    return {
        "name": fighter.name,
        "identity": fighter.identity,
        "side": fighter.sheet.side,
        "color": fight.sides.get(fighter.sheet.side or ""),
        "initiative": None if count is None else phrases.number(count),
        "current": fight.current == fighter.name,
        "done": fighter.status.this_turn.done and fight.current != fighter.name,
        "out": fighter.out,
        "damage": fighter.status.damage,
        "durability": fighter.stats.durability,
        "wounds": fighter.status.wounds,
        "tags": tags(fight, fighter),
        "weapons": ", ".join(weapons) or "Unarmed",
        "main": main_button(fight, fighter),
        "quick": [intent(move) for move in quick_moves(fight, fighter)],
    }


def sample_step() -> Json:
    return {"do": "new-fight", "fighters": json.loads(data_file("sample-fight.json"))}


def fight_view(fight: Fight) -> FightView:
    onward = advance(fight)
    return {
        "turn": fight.turn,
        "environment": "" if fight.environment == "normal" else fight.environment.title(),
        "current": fight.current,
        "rows": [row(fight, each) for each in order.ranking(fight)],
        "advance": intent(onward, words_for(onward.step["do"]).title),
        "settings": {name: getattr(fight.settings, name) for name in schema(Settings)},
        "sample": None if fight.fighters else sample_step(),
    }
