"""The words for each action: its title in the log, its label in a menu, and its verdicts.

An action without a row here is worded from its `do`, so that it works as soon as it is listed.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from pyengine.actions import read_step
from pyengine.actions.breaking_off import GAVE_UP, WAYS_OUT
from pyengine.actions.gear import Handling
from pyengine.actions.gm.hiding import REVEALED
from pyengine.actions.gm.seating import SEATING
from pyengine.actions.pools import pools_that_buy
from pyengine.actions.step import Deed
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.effects import EFFECTS
from pyengine.book.guns import Gun
from pyengine.book.power_table import POWERS
from pyengine.book.weapons import Weapon
from pyengine.errors import InputError
from pyengine.play.budget import Caution
from pyengine.play.moves import Move
from pyengine.replies.fights import Intent
from pyengine.rules import guns, moving, order, pools
from pyengine.rules.guns import SUPPRESSING_ROUNDS
from pyengine.runtime import notes
from pyengine.runtime.events import Blow, Declared, PastArmor, Verdict
from pyengine.runtime.notes import Note
from pyengine.state.between import stem
from pyengine.state.fight import Fight
from pyengine.wording import grenades
from pyengine.wording.phrases import gun_name, key_name, listed, rounds_left, signed, weapon_name
from pyengine.wording.refusals import is_mendable, sentence, worded
from pyengine.wording.workings import harm_done


class Verdicts(NamedTuple):
    """A label and a sentence for a win, and the same for a loss."""

    won: tuple[str, str] = ("Hit", "{by} hits {target}")
    lost: tuple[str, str] = ("Miss", "{by} misses {target}")
    # What joins a win's sentence to its damage.
    dealing: str = " for"
    harmless: str = "does no damage"
    # The words for overruling a miss, and for overruling a hit.
    overruled: tuple[str, str] = ("a hit", "a miss")


# Their titles can name a group.
DONE_AS_ONE = ("move", "rush", "full-defense", "buy", "break-off", "leave")


class Words(NamedTuple):
    title: str | Callable[[Declared], str]
    # For a menu. Each is fixed text, or a function of the move. The default label is the `do`, capitalized.
    label: str | Callable[[Move], str] = ""
    hint: str | Callable[[Move], str] = ""
    verdicts: Verdicts = Verdicts()
    # Whether its notes say all that the title would.
    self_explained: bool = False


def handled(move: Move) -> Weapon | Gun:
    step = read_step(move.step)
    assert isinstance(step, Handling)
    return step.gun(move.fight) or step.handled(move.fight)


def weapon_handled(move: Move) -> str:
    arm = handled(move)
    return f"{gun_name(arm)} {rounds_left(arm)}".strip() if isinstance(arm, Gun) else weapon_name(arm)


def reload_label(move: Move) -> str:
    was = handled(move)
    if {"fragile", "single-use"} & set(was.traits):
        return "Replace"
    return "Re-coat" if isinstance(was, Weapon) and was.coating else "Reload"


def power_name(move: Move) -> str:
    return POWERS[move.step["power"]][0].name


def grenade_at_hand(move: Move) -> str:
    """A live grenade's place and the turn when it goes off, after its kind if the label does not give that."""
    explosive = move.fight.live_grenades[move.step["number"] - 1]
    kind = "" if len(move.fight.live_grenades) > 1 else f"{grenades.name(move.fight, 1)} "
    return f"{kind}{grenades.place(move.fight, explosive)}" + (
        f", turn {explosive.goes_off}" if explosive.goes_off else ""
    )


def on_a_grenade(label: str) -> Callable[[Move], str]:
    """A label in which `{it}` becomes the grenade's name if several are live, and "it" otherwise."""

    def worded(move: Move) -> str:
        several = len(move.fight.live_grenades) > 1
        return label.format(it=grenades.name(move.fight, move.step["number"]) if several else "it")

    return worded


def blast_label(move: Move) -> str:
    return "Trap or blast" if not move.fighter else "Fire" if "weapon" in move.step else "Throw a grenade"


def blast_title(declared: Declared) -> str:
    near = " near {targets}" if declared.targets else ""
    return ("{by} sets off a blast" if declared.by else "A blast goes off") + near


def as_one(several: str, one: str) -> Callable[[Declared], str]:
    return lambda it: f"{{group}} {several if it.others else one}"


def break_off_title(declared: Declared) -> str:
    words = as_one("give up", "gives up") if GAVE_UP in declared.options else as_one("turn to flee", "turns to flee")
    return words(declared)


def hiding_label(move: Move) -> str:
    count = len(move.step["targets"])
    return ("Hide" if move.step["on"] else "Reveal") + (f" all {count}" if count > 1 else "")


def meters_left(move: Move) -> str:
    base, full = moving.left(move.fight, move.fight[move.step["by"]])
    return f"{base} m, or run {full}" if full > base else f"{full} m left"


def cloud_label(move: Move) -> str:
    cloud = move.fight.clouds[move.step["number"] - 1]
    return "Switch the glare off" if cloud.kind == "glare" else f"Clear the {grenades.cloud_name(cloud)}"


def cloud_time(move: Move) -> str:
    return grenades.time_left(move.fight, move.fight.clouds[move.step["number"] - 1])


def struggle_label(move: Move) -> str:
    return f"Free {move.step['targets'][0]}" if "targets" in move.step else "Break free"


def fire_label(move: Move) -> str:
    return f"Into {move.step['by']}’s fire" if move.whole else "Catch in the fire"


def ending_label(move: Move) -> str:
    return (
        "Put the fire out"
        if move.step["effect"] in ("burning", EFFECTS["burning"].name)
        else f"End {move.step['effect']}"
    )


def victim(move: Move) -> str:
    return str(move.fight[move.step["by"]].status.holding)


def guns_at_hand(move: Move) -> str:
    return ", ".join(each.name for each in move.fight[move.step["by"]].status.ranged)


def purchase(move: Move) -> str:
    if move.step["what"] == "boost":
        return f"{signed(MODIFIERS['boost'].value)} {move.step['aptitude'].upper()} skills"
    return key_name(move.step["what"]).replace("Ignore", "Ignore a")


def price(move: Move) -> str:
    return f"1 {str(pools.source(move.fight[move.step['by']], pools_that_buy(move.step['what']))).title()}"


IN_A_BLAST = Verdicts(("Caught", "{target} is caught"), ("Dodged", "{target} dodges"), overruled=("caught", "a dodge"))
# A fighter who makes no roll has neither won nor lost, so the verdict is just the reason.
NO_ROLL: dict[type[Note], Verdicts] = {
    kind: Verdicts((reason, ""), (reason, ""))
    for kind, reason in ((notes.PastIt, "Dead"), (notes.ImmuneToStress, "Immune"), (notes.LacksSense, "Cannot"))
}
# The notes that replace the action's usual verdict.
VERDICTS_BY_NOTE: dict[type[Note], Verdicts] = {
    notes.NoWeaponLeft: Verdicts(lost=("No attack", "")),
    notes.Caught: Verdicts(won=("Caught", "{target} is caught"), harmless="takes no damage"),
    notes.Dodges: Verdicts(lost=("Dodged", "{target} dodges"), dealing=", but takes"),
    notes.OutOfReach: Verdicts(lost=("Clear", "{target} is out of its reach")),
    notes.NearMiss: Verdicts(lost=("Near miss", "The round bursts beside {target}")),
    notes.Botched: Verdicts(lost=("Botched", "{by} fails to finish {target} cleanly"), dealing=", but deals"),
    **NO_ROLL,
    notes.GetsLoose: Verdicts(won=("Free", "{target} is free")),
    notes.BreaksLayer: Verdicts(won=("One layer", "A layer of the foam breaks")),
    notes.NoEffect: Verdicts(won=("No effect", "{by} hits {target}")),
    notes.Deadlock: Verdicts(lost=("Deadlock", "Neither {by} nor {target} gets the upper hand")),
    notes.StaysStuck: Verdicts(lost=("Still stuck", "{target} stays stuck")),
}
# The reports of these actions name every target, so a long list of targets can be left out of the title.
WITH_A_LINE_EACH = ("blast", "ambush", "test", "stress")
LONGEST_LIST_IN_A_TITLE = 40
GROUP_VERBS = {"grapple": "grapple", "shoot": "shoot at"}
# What an action's options are called in its title, where that is not their id.
OPTION_NAMES = {
    **{"bf": "burst", "bf-hit": "burst to hit", "bf-damage": "burst for damage"},
    **{"fa": "full auto", "fa-hit": "full auto to hit", "fa-damage": "full auto for damage"},
    **{"standard": "standard size", "missile": "standard missile", "weightless": "", "helping": "", REVEALED: ""},
}
TOUCH = Verdicts(("Touch", "{by} touches {target}"), ("Miss", "{by} fails to touch {target}"))
ON_ONESELF = Verdicts(
    ("Works", "It works"), ("Fails", "It fails"), dealing=", for", overruled=("a success", "a failure")
)
TREATING = Verdicts(
    ("Treated", "{by} patches {target} up"), ("No better", "{by} fails to help {target}"), dealing=", dealing"
)
TAKES_HOLD = Verdicts(("Hold", "{by} takes hold of {target}"), dealing=", dealing")
WORDS = {
    "attack": Words("{by} attacks {targets}", lambda move: "Draw and attack" if "draw" in move.step else "Attack"),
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
        lambda it: "{by} tries to break free" if not it.options else "{by} tries to free {targets}",
        struggle_label,
        verdicts=Verdicts(
            ("Free", "{by} breaks free of {target}"),
            ("Still held", "{by} cannot break free of {target}"),
            overruled=("a success", "a failure"),
        ),
    ),
    "release": Words("{by} lets go", "Let go", victim, self_explained=True),
    "defend": Words("{targets} defend{s} against {by}", "They attack", "a roll that is called out"),
    "take-hit": Words(
        "{targets} take{s} a hit", "They hit", "damage that is called out", Verdicts(("Hit", "{target} is hit"))
    ),
    "shoot": Words("{by} shoots at {targets}", hint=guns_at_hand),
    "aim": Words("{by} takes aim at {targets}", hint=f"{signed(MODIFIERS['aim'].value)} next shot"),
    "suppress": Words("{by} lays down suppressive fire", hint=f"{SUPPRESSING_ROUNDS} rounds"),
    "catch-in-fire": Words("{targets} move{s} into {by}’s fire", fire_label, "someone out of cover"),
    "blast": Words(blast_title, blast_label, verdicts=IN_A_BLAST),
    "lob": Words(lambda it: "{by} sends a timed grenade" + (" toward {targets}" if it.targets else " on its way")),
    "throw-back": Words("{by} tries to throw the grenade back", on_a_grenade("Throw {it} back"), grenade_at_hand),
    "jump-on": Words("{by} dives for the grenade", on_a_grenade("Jump on {it}"), grenade_at_hand, self_explained=True),
    "detonate": Words(
        "A grenade goes off", on_a_grenade("Set {it} off"), grenade_at_hand, IN_A_BLAST, self_explained=True
    ),
    "move": Words(as_one("move", "moves"), hint=meters_left, self_explained=True),
    "rush": Words(
        as_one("rush", "rushes"),
        hint="a test to go further",
        verdicts=Verdicts(("Success", "{target} gains ground"), ("Failure", "{target} gains nothing by it")),
    ),
    "place": Words("The GM places {targets}", "Place…", "it is no move"),
    "hide": Words(
        lambda it: "The GM reveals {targets}" if it.options else "The GM hides {targets}",
        hiding_label,
        lambda move: "from the table" if move.step["on"] else "to the table",
    ),
    "face-off": Words("The sides face off", "Places…", "how far apart the sides are", self_explained=True),
    "clear-cloud": Words("A cloud clears", cloud_label, cloud_time, self_explained=True),
    "take-cover": Words(
        as_one("change cover", "changes cover"),
        "Cover",
        lambda move: move.fight[move.step["by"]].status.cover or "",
        self_explained=True,
    ),
    "load": Words(
        "{by} changes the {weapon}’s load",
        "Change load",
        lambda move: gun_name(guns.find(move.fight[move.step["by"]], move.step["weapon"]).gun),
    ),
    "end-effect": Words("An effect on {targets} ends", ending_label, self_explained=True),
    "test": Words(
        "{weapon} for {targets}",
        "Test…",
        "any skill or check",
        Verdicts(("Success", "{target} succeeds"), ("Failure", "{target} fails")),
    ),
    "stress": Words(
        "Stress for {targets}",
        lambda move: "Roll its stress" if move.whole else "Stress…",
        lambda move: f"SV {move.step['value']}, for its foes" if move.whole else "a WIL check",
        Verdicts(("Copes", "{target} copes"), ("Shaken", "{target} is shaken")),
    ),
    "ambush": Words(
        "An ambush on {targets}",
        "Ambush…",
        "who is surprised",
        Verdicts(
            ("Surprised", "{target} is surprised"),
            ("Alert", "{target} sees it coming"),
            overruled=("a surprise", "spotted"),
        ),
    ),
    "effect": Words("An effect on {targets}", "Add an effect…", "fire, a drug, your own", self_explained=True),
    "wait": Words("Time passes", "Skip time…", "a minute, an hour", self_explained=True),
    "rest": Words("{targets} rest{s}", "Rest…", "heal and recharge", TREATING, self_explained=True),
    "object": Words("{targets} is put on the scene", "An object…", "a door, a wall"),
    "fall": Words("{targets} fall{s}", "A fall…", "from a height", Verdicts(("Falls", "{target} hits the ground"))),
    "sleight": Words(
        lambda it: "{by} uses {weapon}" + ("" if it.targets == (it.by,) else " on {targets}"),
        "Use a sleight",
        verdicts=Verdicts(
            ("Works", "{by} gets into {target}’s mind"),
            ("Fails", "{by} fails to get into {target}’s mind"),
            dealing=", for",
            overruled=("a success", "a failure"),
        ),
    ),
    "guard-mind": Words(
        "{by} guards their mind", "Guard the mind", f"{signed(MODIFIERS['guarded-mind'].value)} against psi"
    ),
    "provoke": Words(
        "{by} tries to {weapon} {targets}",
        "Provoke…",
        "intimidate, taunt, calm",
        Verdicts(
            ("Works", "{by} gets through to {target}"),
            ("Fails", "{target} is unmoved"),
            overruled=("a success", "a failure"),
        ),
    ),
    "oppose": Words(
        "{by} against {targets}",
        verdicts=Verdicts(
            ("Wins", "{by} wins against {target}"), ("Loses", "{by} loses to {target}"), overruled=("a win", "a loss")
        ),
    ),
    "shake-off": Words("{by} gets their wits back", "Recover", "a complex action"),
    "power": Words(
        "{by} uses {weapon}",
        power_name,
        verdicts=Verdicts(("Success", "It works on {target}"), ("Failure", "{target} keeps clear of it")),
    ),
    "switch-on": Words("{by}’s {weapon} takes effect", power_name, "switch it on", self_explained=True),
    "first-aid": Words(
        "{by} treats {targets}",
        hint="after the fight",
        verdicts=TREATING,
    ),
    "finish-off": Words(
        "{by} tries to finish off {targets}",
        hint="someone helpless",
        verdicts=Verdicts(("Finished", "{by} makes sure of {target}")),
    ),
    "together": Words(
        lambda it: f"{{group}} {group_verb(it.kinds)} {{targets}}" if it.others else "{by} attacks {targets}"
    ),
    "condition": Words("A condition for {targets}", "A condition…", "prone, stunned", self_explained=True),
    "remove": Words("{targets} leave{s} the fight", "Remove…", "the fallen, a side"),
    "harm": Words(
        "Direct harm to {targets}",
        lambda move: "Harm" if move.fighter else "Direct harm",
        "a fall, a fire",
        Verdicts(("Harm", "{target} is hit")),
    ),
    "stand": Words(
        lambda it: "{by} re-orients" if it.options else "{by} stands up",
        lambda move: "Stand up" if move.fight.gravity else "Re-orient",
    ),
    "go": Words(as_one("take their go", "takes their go")),
    "break-off": Words(break_off_title),
    "full-defense": Words(
        as_one("go on full defense", "goes on full defense"), hint=signed(MODIFIERS["full-defense"].value)
    ),
    "draw": Words("{by} draws the {weapon}", hint=weapon_handled),
    "stow": Words("{by} stows the {weapon}", hint=weapon_handled),
    "drop": Words("{by} drops the {weapon}", hint=weapon_handled),
    "pick-up": Words("{by} picks up the {weapon}", hint=weapon_handled),
    "reload": Words("{by} readies the {weapon} again", reload_label, weapon_handled),
    "coat": Words("{by} coats the {weapon}", hint="with a toxin", self_explained=True),
    "stabilize": Words(
        "{by} tries to stabilize {targets}",
        hint="someone bleeding",
        verdicts=Verdicts(
            ("Stable", "{by} stops {target}’s bleeding"), ("Still bleeding", "{by} fails to stabilize {target}")
        ),
    ),
    "wake": Words(
        "Waking {targets}", verdicts=Verdicts(("Awake", "{target} comes to"), ("Still out", "{target} does not wake"))
    ),
    "heal": Words("Healing {targets}", self_explained=True),
    "buy": Words(as_one("draw on a pool", "draws on a pool"), purchase, price, self_explained=True),
    "recharge": Words("{by} recharges", hint="short or long"),
    "initiative": Words("Initiative", "Roll Initiative", lambda move: "again" if order.rolled(move.fight) else ""),
    "next": Words("On to {targets}", self_explained=True),
    "delay": Words("{by} delays", hint="cut in later"),
    "cut-in": Words("{by} cuts in"),
    "end-turn": Words("End of the turn", "End the turn", "for everyone", self_explained=True),
    "join": Words("{targets} join{s} the fight"),
    "carry-over": Words("{targets} come{s} from the last fight"),
    SEATING: Words("The roster’s changes reach {targets}"),
    "leave": Words(as_one("leave the fight", "leaves the fight"), "Leave the fight"),
    "correct": Words("The GM corrects {by}"),
    "catch-up": Words("{by} is brought up to date"),
    "set-table": Words("The GM sets the table", "Table settings", "dice, place, switches"),
    "orders": Words("New orders", self_explained=True),
    "new-fight": Words("A new fight"),
}
CAUTIONS = {
    Caution.SURPRISED: "Surprised: would not act this turn",
    Caution.MUST_FLEE: "In pain: has to flee with this action",
    Caution.CALMED: "Calmed: would hold off with this action",
    Caution.INTIMIDATED: "Intimidated: would not go for them with this action",
    Caution.TAUNTED: "Taunted: has to attack whoever did it with this action",
    Caution.GUN_IS_HOT: "The plasma rifle has to cool for a turn",
    Caution.ONE_SHOT_A_TURN: "A single-shot gun fires once a turn",
    Caution.OUT_OF_REACH: "That is too far to go in this turn",
    Caution.RUNS_AFTER_ACTING: "They have attacked without a full move, so only a base move is left",
    Caution.CRAWLS: "{0}: has to {1} first, or else spend the go crawling a base move",
    Caution.RUNS_BLIND: "Blinded: a full move takes an Athletics test, or they fall",
    Caution.NO_RUN_UP: "There is no room for a charge",
    Caution.WILD_THROW: "That is more than twice as far as they can throw",
    Caution.TARGETS_APART: "These targets are not within a meter of each other",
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
    lapsing = deed.lets_lapse(fight)
    effects = {
        f"lets go of {victim}": victim,
        f"does not keep the hold on {lapsing}": lapsing,
        f"stows the {listed(stowed)}": stowed,
    }
    return [words for words, applies in effects.items() if applies]


def refused(found: Intent, move: Move) -> Intent:
    """The button for a move, with the reason why the rules forbid it."""
    reason = move.refusal()
    words = worded(reason).problem if isinstance(reason, InputError) else sentence(reason) if reason else ""
    return found | {"refusal": words, "mendable": is_mendable(reason)}


def group_verb(kinds: Collection[str]) -> str:
    """What a group does, given the actions of its members. A mix of them is an attack."""
    return GROUP_VERBS.get(min(kinds), "attack") if len(kinds) == 1 else "attack"


def group_name(names: Sequence[str]) -> str:
    """A list of names. Numbered copies are shortened to `Ganger 1, 2 and 3`."""
    stems = {stem(name) for name in names}
    if len(stems) > 1 or stems & set(names):
        return listed(names)
    return listed([names[0], *(name.rpartition(" ")[2] for name in names[1:])])


def title(declared: Declared) -> tuple[str, str]:
    """Who does what, and how."""
    targets, ending = listed(declared.targets) or "Nobody", "s" if len(declared.targets) < 2 else ""
    if declared.action in WITH_A_LINE_EACH and len(declared.targets) > 2 and len(targets) > LONGEST_LIST_IN_A_TITLE:
        targets = f"{len(declared.targets)} fighters"
    title = words_for(declared.action).title
    template = title if isinstance(title, str) else title(declared)
    sentence = template.format(
        by=declared.by,
        targets=targets,
        s=ending,
        weapon=declared.weapon,
        group=group_name((declared.by, *declared.others)),
    )
    details = [] if "{weapon}" in template else [declared.weapon]
    options = (
        OPTION_NAMES.get(option, option.replace("-", " ")) for option in declared.options if option not in WAYS_OUT
    )
    return sentence, ", ".join(filter(None, (*details, *options)))


def verdict_words(verdicts: Verdicts, by: str, target: str, verdict: Verdict, blow: Blow | None) -> tuple[str, str]:
    """The verdict as a label, and as a sentence that includes the damage."""
    label, template = verdicts.won if verdict.won else verdicts.lost
    sentence = template.format(by=by, target=target)
    if blow is None:
        return label, sentence and f"{sentence}."
    if blow.damage:
        return label, f"{sentence}{verdicts.dealing} {harm_done(blow)}."
    armored = any(isinstance(stage, PastArmor) for stage in blow.stages) and blow.stages[0].total
    if not verdict.won:
        return label, f"{sentence}, and {'the armor stops the rest' if armored else 'takes no damage'}."
    return label, f"{sentence}, but {'the armor stops it' if armored else verdicts.harmless}."
