"""The words for each action: its title in the log, its label in a menu, and its verdicts.

An action without a row here is worded from its `do`, so that it works as soon as it is listed.
"""

from collections.abc import Callable
from typing import NamedTuple

from pyengine.actions import ACTIONS, read_step
from pyengine.actions.gear import Handling
from pyengine.actions.gm.follow import FOLLOW
from pyengine.actions.pools import BUYING_POOLS
from pyengine.actions.step import Deed, Step
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.weapons import Weapon
from pyengine.errors import InputError
from pyengine.play.budget import Caution
from pyengine.play.moves import Move
from pyengine.rules import order, pools
from pyengine.runtime.events import Blow, Declared, PastArmor, Verdict
from pyengine.state.fight import Fight
from pyengine.wording.phrases import key_name, listed, signed, weapon_name
from pyengine.wording.workings import harm_done


class Verdicts(NamedTuple):
    """A label and a sentence for a win, and the same for a loss."""

    won: tuple[str, str] = ("Hit", "{by} hits {target}")
    lost: tuple[str, str] = ("Miss", "{by} misses {target}")
    # What joins a win's sentence to its damage.
    dealing: str = " for"
    # What the GM may call a miss, and a hit.
    overruled: tuple[str, str] = ("a hit", "a miss")


class Words(NamedTuple):
    title: str
    # In a menu. Each is fixed, or made from the move. The label is the `do`, capitalized, unless one is given.
    label: str | Callable[[Move], str] = ""
    hint: str | Callable[[Move], str] = ""
    verdicts: Verdicts = Verdicts()
    # Whether its notes say all that the title would.
    self_explained: bool = False


def handled(move: Move) -> Weapon:
    step = read_step(move.step)
    assert isinstance(step, Handling)
    return step.handled(move.fight)


def weapon_handled(move: Move) -> str:
    return weapon_name(handled(move))


def reload_label(move: Move) -> str:
    was = handled(move)
    return "Replace" if "fragile" in was.traits else "Re-coat" if was.coating else "Reload"


def victim(move: Move) -> str:
    return str(move.fight[move.step["by"]].status.holding)


def guns(move: Move) -> str:
    return ", ".join(each.name for each in move.fight[move.step["by"]].sheet.ranged)


def purchase(move: Move) -> str:
    if move.step["what"] == "boost":
        return f"{signed(MODIFIERS['boost'].value)} {move.step['aptitude'].upper()} skills"
    return "Ignore a wound" if move.step["what"] == "ignore-wound" else key_name(move.step["what"])


def price(move: Move) -> str:
    return f"1 {str(pools.source(move.fight[move.step['by']], BUYING_POOLS)).title()}"


NOT_MADE = Verdicts(lost=("No attack", ""))
TOUCH = Verdicts(("Touch", "{by} touches {target}"))
TAKES_HOLD = Verdicts(("Hold", "{by} takes hold of {target}"), dealing=", dealing")
WORDS = {
    "attack": Words("{by} attacks {targets}"),
    "grapple": Words(
        "{by} grapples {targets}",
        verdicts=Verdicts(("Grab", "{by} grabs {target}"), ("Miss", "{by} fails to grab {target}")),
    ),
    "hold": Words(
        "{by} keeps the hold",
        "Keep hold",
        victim,
        Verdicts(("Held", "{by} keeps hold of {target}"), dealing=", dealing"),
    ),
    "break-free": Words(
        "{by} tries to break free",
        verdicts=Verdicts(
            ("Free", "{by} breaks free of {target}"),
            ("Still held", "{by} cannot break free of {target}"),
            overruled=("a success", "a failure"),
        ),
    ),
    "release": Words("{by} lets go", "Let go", victim, self_explained=True),
    "shoot": Words("{by} shoots at {targets}", hint=guns),
    "harm": Words(
        "Direct harm to {targets}",
        lambda move: "Harm" if move.fighter else "Direct harm",
        "a fall, a blast",
        Verdicts(("Harm", "{target} is hit")),
    ),
    "stand": Words("{by} stands up", "Stand up"),
    "full-defense": Words("{by} goes on full defense", hint=signed(MODIFIERS["full-defense"].value)),
    "draw": Words("{by} draws the {weapon}", hint=weapon_handled),
    "stow": Words("{by} stows the {weapon}", hint=weapon_handled),
    "drop": Words("{by} drops the {weapon}", hint=weapon_handled),
    "pick-up": Words("{by} picks up the {weapon}", hint=weapon_handled),
    "reload": Words("{by} readies the {weapon} again", reload_label, weapon_handled),
    "coat": Words("{by} coats the {weapon}", hint="with a toxin", self_explained=True),
    "stabilize": Words(
        "{by} tends to {targets}",
        hint="someone bleeding",
        verdicts=Verdicts(
            ("Stable", "{by} stops {target}’s bleeding"), ("Still bleeding", "{by} fails to stabilize {target}")
        ),
    ),
    "wake": Words(
        "Waking {targets}", verdicts=Verdicts(("Awake", "{target} comes to"), ("Still out", "{target} does not wake"))
    ),
    "heal": Words("Healing {targets}", self_explained=True),
    "buy": Words("{by} draws on a pool", purchase, price, self_explained=True),
    "recharge": Words("{by} recharges", hint="short or long"),
    "initiative": Words("Initiative", "Roll Initiative", lambda move: "again" * order.rolled(move.fight)),
    "next": Words("Next", self_explained=True),
    "delay": Words("{by} delays", hint="cut in later"),
    "cut-in": Words("{by} cuts in"),
    "end-turn": Words("End of the turn", "End the turn", "for everyone", self_explained=True),
    "join": Words("{targets} join{s} the fight"),
    "carry-over": Words("{targets} come{s} from the last fight"),
    FOLLOW: Words("The roster’s changes reach {targets}"),
    "leave": Words("{by} leaves the fight", "Leave the fight"),
    "correct": Words("The GM corrects {by}"),
    "set-table": Words("The GM sets the table", "Table settings", "place, switches"),
    "new-fight": Words("A new fight"),
}
CAUTIONS = {
    Caution.SURPRISED: "Surprised: would not act this turn",
    Caution.OVER_BUDGET: "This turn’s actions are used up",
    Caution.OUT_OF_TURN: "Out of turn: {current} is up",
}


def words_for(do: str) -> Words:
    return WORDS.get(do) or Words(f"{{by}}: {key_name(do)}")


def label_of(move: Move) -> str:
    label = words_for(move.step["do"]).label or key_name(move.step["do"])
    return label if isinstance(label, str) else label(move)


def hint_of(move: Move) -> str:
    hint = words_for(move.step["do"]).hint
    return hint if isinstance(hint, str) else hint(move)


def side_effects(fight: Fight, deed: Deed) -> list[str]:
    """What a deed does that the GM may not expect, to be shown before the tap."""
    victim, stowed = deed.lets_go_of(fight), [each.name for each in deed.stows(fight)]
    return [f"lets go of {victim}"] * bool(victim) + [f"stows the {listed(stowed)}"] * bool(stowed)


def refusal_of(move: Move) -> str:
    reason = move.refusal()
    return reason.problem if isinstance(reason, InputError) else str(reason or "")


def title(declared: Declared) -> tuple[str, str]:
    """Who does what, and how."""
    targets, ending = listed(declared.targets) or "Nobody", "s" * (len(declared.targets) < 2)
    sentence = words_for(declared.action).title.format(
        by=declared.by, targets=targets, s=ending, weapon=declared.weapon
    )
    # Handling a weapon is all about that weapon, so the title has named it.
    details = [] if issubclass(ACTIONS.get(declared.action, Step), Handling) else [declared.weapon]
    return sentence, ", ".join(filter(None, (*details, *(option.replace("-", " ") for option in declared.options))))


def verdict_words(verdicts: Verdicts, by: str, target: str, verdict: Verdict, blow: Blow | None) -> tuple[str, str]:
    """The verdict as a label, and as a sentence that takes in the blow."""
    label, template = verdicts.won if verdict.won else verdicts.lost
    sentence = template.format(by=by, target=target)
    if blow is None:
        return label, sentence and f"{sentence}."
    if blow.damage:
        return label, f"{sentence}{verdicts.dealing} {harm_done(blow)}."
    armored = any(isinstance(stage, PastArmor) for stage in blow.stages) and blow.stages[0].total
    return label, f"{sentence}, but {'the armor stops it' if armored else 'does no damage'}."
