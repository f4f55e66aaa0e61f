"""The list of fighters, and the bar of actions under it."""

import json

from pyengine.actions.step import cannot_act
from pyengine.book.catalogue import TOXINS, data_file
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import Json, schema
from pyengine.rules import arms, harm, order, toxins
from pyengine.state.fight import Fight, Settings
from pyengine.state.fighter import HELPLESS, Fighter
from pyengine.wording import phrases

STANCES = ("aggressive", "full-defense")


def tag(text: str, tone: str) -> Json:
    return {"text": text, "tone": tone}


def time_left(fight: Fight, ends: int | None) -> str:
    """What is left after this turn."""
    if ends is None:
        return ""
    turns = ends - fight.turn
    return " · last turn" if turns <= 0 else f" · {phrases.short_duration(turns)}"


def lasting(fight: Fight, fighter: Fighter, condition: str) -> str:
    if condition in STANCES:
        return " · until they act"
    if condition == "bleeding" and (turns := harm.turns_to_live(fighter)):
        return f" · dead in {turns}"
    return time_left(fight, fighter.until.get(condition, fight.turn if condition == "surprised" else None))


def tags(fight: Fight, fighter: Fighter) -> list[Json]:
    found = []
    for condition in fighter.conditions:
        tone = "grave" if condition in (*HELPLESS, "bleeding") else "plain" if condition in STANCES else "hindered"
        # Whoever is out is prone too, which needs no saying.
        if condition != "prone" or not fighter.out:
            found.append(tag(condition.replace("-", " ") + lasting(fight, fighter, condition), tone))
    if holders := fight.holders(fighter):
        found.append(tag(f"held by {phrases.listed([each.name for each in holders])}", "hindered"))
    if fighter.holding:
        lapsing = fighter.until["holding"] <= fight.turn
        found.append(tag(f"holds {fighter.holding}" + " · lapsing" * lapsing, "hindered" if lapsing else "plain"))
    for dose in fighter.doses:
        wait = dose.starts - fight.turn
        when = time_left(fight, toxins.last_turn(dose)) if wait < 0 else f" from turn {dose.starts + 1}"
        found.append(tag(TOXINS[dose.toxin].name + when, "hindered"))
    turn = fighter.this_turn
    if fighter.modifier:
        found.append(tag(f"{phrases.signed(fighter.modifier)} on tests", "plain"))
    if fighter.traumas:
        found.append(tag(phrases.counted(fighter.traumas, "trauma"), "plain"))
    marks = {
        "delaying": turn.delaying,
        "goes first": turn.goes_first and not turn.done,
        "extra action": turn.extra_bought > turn.extra_taken,
    }
    return found + [tag(text, "plain") for text, shown in marks.items() if shown]


def main_action(fight: Fight, fighter: Fighter) -> Json:
    """What the big button does for this fighter."""
    by = {"by": fighter.name}
    held = fighter.name in fight.holds
    reason = cannot_act(fight, fighter, even_held=held)
    if fighter.this_turn.delaying and not reason:
        return {"label": "Cut in", "step": {"do": "cut-in", **by}}
    if held:
        return {"label": "Break free", "draft": {"do": "break-free", **by}, "refusal": reason}
    if fighter.holding:
        return {"label": "Keep hold", "draft": {"do": "hold", **by}, "refusal": reason}
    alone = "Add another fighter to attack." if len(fight.fighters) < 2 else None
    return {"label": "Attack", "draft": {"do": "attack", **by}, "refusal": reason or alone}


def reload_verb(was: Weapon) -> str:
    return "Replace" if "fragile" in was.traits else "Re-coat" if was.coating else "Reload"


def quick_actions(fight: Fight, fighter: Fighter) -> list[Json]:
    """What a fighter often does before the main action, kept one tap away."""
    if cannot_act(fight, fighter):
        return []
    found = [{"label": "Stand up", "step": {"do": "stand", "by": fighter.name}}] * bool(fighter.has("prone"))
    for label, do, weapons in ((None, "reload", fighter.used), ("Pick up", "pick-up", fighter.dropped)):
        if weapons:
            name, weapon = arms.by_reference(weapons).popitem()
            step = {"do": do, "by": fighter.name, "weapon": name}
            found.append({"label": label or reload_verb(weapon), "step": step})
    return found


def row(fight: Fight, fighter: Fighter) -> Json:
    count = order.count(fighter)
    weapons = [phrases.weapon_name(each) for each in fighter.ready_weapons if each.id != "unarmed"]
    return {
        "name": fighter.name,
        "side": fighter.side,
        "color": fight.sides.get(fighter.side or ""),
        "initiative": None if count is None else phrases.number(count),
        "current": fight.current == fighter.name,
        "done": fighter.this_turn.done and fight.current != fighter.name,
        "out": fighter.out,
        "damage": fighter.damage,
        "durability": fighter.stats.durability,
        "wounds": fighter.wounds,
        "tags": tags(fight, fighter),
        "weapons": ", ".join(weapons) or "Unarmed",
        "main": main_action(fight, fighter),
        "quick": quick_actions(fight, fighter),
    }


def sample_step() -> Json:
    return {"do": "new-fight", "fighters": json.loads(data_file("sample-fight.json"))}


def fight_view(fight: Fight) -> Json:
    rolled = order.rolled(fight)
    return {
        "turn": fight.turn,
        "environment": "" if fight.environment == "normal" else fight.environment.title(),
        "current": fight.current,
        "rows": [row(fight, each) for each in order.ranking(fight)],
        "advance": {"label": "Next", "step": {"do": "next"}}
        if rolled
        else {"label": "Initiative", "draft": {"do": "initiative"}},
        "settings": {name: getattr(fight.settings, name) for name in schema(Settings)},
        "sample": None if fight.fighters else sample_step(),
    }
