"""The words for each kind of note, and where they go: read aloud to the table, or aside for the GM."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from pyengine.book.catalogue import ARMOR, TOXINS
from pyengine.book.effects import TURNS_AN_HOUR
from pyengine.rules.infection import FREE_PUSH_AT
from pyengine.rules.order import SLOWED_BY
from pyengine.rules.places import MELEE_METERS
from pyengine.runtime import notes
from pyengine.runtime.notes import Note
from pyengine.runtime.purposes import OPPOSED, Purpose
from pyengine.state.conditions import Condition
from pyengine.state.passing import CHI_DOUBLES_AT, UNRESISTED
from pyengine.wording.actions import title
from pyengine.wording.grenades import cloud_name
from pyengine.wording.orders import ordered
from pyengine.wording.phrases import (
    counted,
    difference_text,
    duration,
    effect_figures,
    hours_text,
    in_one_unit,
    listed,
    roughly,
    signed,
    spelled,
    time_left,
)
from pyengine.wording.rolls import ROLL_NAMES, roll_name

N = TypeVar("N", bound=Note)


class Told(Enum):
    # Read aloud after the fighter's name, so that several can share it: "Bo falls prone and is stunned".
    CLAUSE = auto()
    # Read aloud as a sentence of its own.
    SENTENCE = auto()
    # Shown only to the GM.
    ASIDE = auto()


class Row(NamedTuple):
    told: Told
    words: Callable[[Any], str]
    # An action with only routine notes just moves the fight along, and opens no result.
    routine: bool


ROWS: dict[type[Note], Row] = {}


def clause(kind: type[N], words: Callable[[N], str], *, routine: bool = False) -> None:
    ROWS[kind] = Row(Told.CLAUSE, words, routine)


def sentence(kind: type[N], words: Callable[[N], str], *, routine: bool = False) -> None:
    ROWS[kind] = Row(Told.SENTENCE, words, routine)


def aside(kind: type[N], words: Callable[[N], str], *, routine: bool = False) -> None:
    ROWS[kind] = Row(Told.ASIDE, words, routine)


def move_words(it: notes.Moves, ending: str = "") -> str:
    """`ending` is the verb's, for one fighter."""
    if not it.meters:
        return f"stay{ending} put"
    gone, other = f"{'run' if it.running else 'move'}{ending} {it.meters} m", it.toward or it.away_from
    if it.toward and it.apart is not None and it.apart <= MELEE_METERS:
        return f"{gone}, up to {other}"
    return f"{gone} {'toward' if it.toward else 'away from'} {other}, to {it.apart} m" if other else gone


def under_fire(it: notes.UnderFire) -> str:
    return f"out of cover in {it.shooter}’s suppressive fire"


def faces_off(it: notes.FacesOff) -> str:
    if it.meters is None:
        return "The fight has no map."
    return f"The sides start {'in melee' if it.meters <= MELEE_METERS else f'{it.meters:g} m apart'}."


def plural(clause: str) -> str:
    """A clause about one fighter, for several. Its verb is the first word, or follows "now"."""
    return re.sub(r"^(now )?(\w+s)\b", lambda it: (it[1] or "") + PLURAL_VERBS.get(it[2], it[2][:-1]), clause)


PLURAL_VERBS = {"is": "are", "has": "have", "goes": "go", "flies": "fly", "catches": "catch"}
# The words after the names, when several fighters in a row get the same note.
PLURALS: dict[type[Note], Callable[[Any], str]] = {
    notes.Moves: move_words,
    notes.Affected: lambda it: plural(affected(it)),
    notes.Afflicted: lambda it: plural(afflicted(it)),
    notes.UnderFire: lambda it: f"are {under_fire(it)}, and have to dodge it",
    notes.InACloud: lambda it: f"are in the {cloud_name(it.cloud)}",
    notes.TakesCover: lambda it: f"take {it.cover} cover" if it.cover else "leave cover",
    notes.WearsOff: lambda it: f"are no longer {it.condition}",
    notes.RollsInitiative: lambda it: f"roll {it.roll}, for Initiative {it.count}",
    notes.RollsOwnDice: lambda it: f"{'now' if it.rolls else 'no longer'} roll their own dice",
}
# For a biomorph, and for a synthmorph.
AFFLICTIONS = {
    Condition.DEAD: ("is dead", "is destroyed"),
    Condition.UNCONSCIOUS: ("falls unconscious", "is knocked offline"),
    Condition.PRONE: ("falls prone", "falls prone"),
    Condition.BLEEDING: ("is bleeding out", "is bleeding out"),
}
MUDDLES = (
    "only mutters",
    "does something random, of your choosing",
    "flees in a random direction",
    "attacks someone nearby, friend or foe",
)
BEFORE_ROLL = {"plus-20": "for a bonus", "ignore-modifiers": "to ignore all modifiers"}
AFTER_ROLL = {
    "flip": "to flip their {roll} from {before:02} to {after:02}",
    "upgrade": "for another superior on their {roll}",
    "downgrade": "to make their critical {roll} a plain failure",
}
PURCHASES = {
    "other": "on something else",
    "go-first": "to go first",
    "extra-action": "for an extra action at the end of the turn",
    "ignore-wound": "to ignore a wound",
    "boost": "to boost {aptitude} skills",
    "ignore-trauma": "to ignore a trauma",
    "power": "on {power}",
    "infection": "against the infection",
}


def afflicted(it: notes.Afflicted) -> str:
    if it.condition is Condition.PRONE and it.weightless:
        return "is sent spinning"
    if it.condition in AFFLICTIONS:
        return AFFLICTIONS[it.condition][it.synthmorph]
    counting = " (counting this one)" if it.from_this_turn and it.turns != 1 else ""
    return f"is {it.condition}" + ("" if it.turns is None else f" for {duration(it.turns)}{counting}")


# The words for the start and the end of a listed effect. Any other effect is told by its name.
EFFECT_WORDS = {
    "pain": ("is in pain ({modifier} until the end of the next turn)", "{who}’s pain fades."),
    "fleeing": ("must flee with their next action", ""),
    "burning": ("catches fire", "{who} is no longer on fire."),
    "entangled": ("is entangled", "{who} is no longer entangled."),
    "foam": ("is set fast in foam", "{who} is out of the foam."),
    "corrosion": ("is splashed with acid, which bites when turn {starts} ends", "The acid on {who} is spent."),
    "strong-corrosion": ("is drenched in acid, which bites when turn {starts} ends", "The acid on {who} is spent."),
    "acid-pain": ("is at {modifier} from the burns", ""),
    "engulfed": ("is engulfed: blind, deaf and at {modifier}", "{who} is no longer engulfed."),
    "coughing": ("is coughing, at {modifier}", "{who} stops coughing."),
    "infected": ("is infected", "{who} is no longer infected."),
    "scrambled": ("is scrambled, at {modifier}", "{who} is no longer scrambled."),
    "nerve-damage": ("has nerve damage, at {modifier}", "{who}’s nerves are mended."),
    "harried": ("is harried, at {modifier}", ""),
    "climbing": ("climbs onto {against}", "{who} drops off."),
    "repulsion": ("holds everything off", "{who}’s repulsion fades."),
    "arc": ("raises a shield against the next blast", ""),
    "frozen": ("freezes, and can neither act nor defend until they are next up", "{who} is no longer frozen."),
    "disoriented": ("is disoriented until they spend a complex action", "{who} has their wits back."),
    "fight-response": ("flies at the horror", "{who} calms down."),
    "flight-response": ("runs in terror", "{who} calms down."),
    "detachment": ("goes catatonic", "{who} comes back to themself."),
    "breakdown": ("has a mental breakdown", "{who} comes out of their breakdown."),
    "urge": ("is kept from their urge, at {modifier}", "{who} is no longer kept from their urge."),
    "block": ("goes against their block, at {modifier}", "{who} no longer goes against their block."),
    "rage": ("has to hold back, at {modifier}", "{who} no longer has to hold back."),
    "withdrawal": ("is in withdrawal, at {modifier}", "{who} is out of withdrawal."),
    "allergy": ("has an allergic reaction, at {modifier}", "{who}’s allergic reaction passes."),
    "heavy": ("is weighed down, at {modifier}", "{who} is no longer weighed down."),
    "disabled": ("is shut down by the disabler", "{who} is no longer disabled."),
    "no-air": ("cannot breathe", "{who} can breathe again."),
    "curled-up": ("curls up", "{who} uncurls."),
    "cold": ("starts to freeze, at {modifier}", "{who} is out of the cold."),
    "panic": ("panics", "{who} has their wits back."),
    "suffocating": ("blacks out for lack of air, with {time} to live", "{who} breathes again."),
    "drowning": ("is drowning, with {time} to live", "{who} breathes again."),
    "gasping": ("needs a minute to recover", "{who} has their breath back."),
    "calmed": ("holds off for now", "{who} is no longer calmed."),
    "flustered": ("is at {modifier} on their next action", ""),
    "inspired": ("has {modifier} on their next action", ""),
    "intimidated": ("has to hold off, pick someone else, take cover or run", "{who} is no longer intimidated."),
    "taunted": ("has to attack {against} with their next action", ""),
    "guarded-mind": ("resists sleights better until their next action", ""),
    "sustaining": ("is at {modifier} on skills while they sustain it", ""),
    "locked-out": ("is locked out of {against}’s mind until they recharge", ""),
    "unswayed": ("is safe from influence effects until they recharge", ""),
    "behavior": ("gives in to the infection for {time}, with {name}", ""),
    "motivation": ("gives in to the infection for {time}, with {name}", "{who}’s urge, {name}, has passed."),
    "frenzy-ahead": ("will go into a frenzy at the next blood within a day", ""),
    "hallucination": ("will have a hallucination within a day", ""),
    "frenzy": ("goes into a frenzy for {time}", "{who}’s frenzy passes."),
    "cooling": ("has to let the gun cool for a turn", ""),
}


def affected(it: notes.Affected) -> str:
    effect, ends = it.effect, it.effect.ends(it.turn)
    if effect.id in EFFECT_WORDS:
        time = "a while" if ends is None else time_left(ends, it.turn, effect)
        return EFFECT_WORDS[effect.id][0].format(
            modifier=signed(effect.modifier), starts=effect.starts, against=effect.against, time=time, name=effect.name
        )
    figures = effect_figures(effect, it.turn)
    if effect.id == "psi-shield":
        figures = f"{effect.level} mental armor"
    if effect.about == UNRESISTED:
        figures += ", with no psi at all"
    if effect.flagged("drug") and effect.halved:
        figures = ", ".join(filter(None, ("at half strength", figures)))
    verb = "is on" if effect.flagged("drug") else "is under" if effect.flagged("sleight") else "now has"
    return f"{verb} {effect.name}" + (f" ({figures})" if figures else "")


def replaces(it: notes.Replaces) -> str:
    figures = effect_figures(it.effect, it.turn)
    return f"This takes the place of {it.who}’s earlier {it.effect.name}" + (f" ({figures})." if figures else ".")


def effect_ends(it: notes.EffectEnds) -> str:
    # An effect that usually ends in silence still gets a sentence when the GM ends it early.
    if it.effect.id in EFFECT_WORDS and ((words := EFFECT_WORDS[it.effect.id][1]) or not it.early):
        return words.format(who=it.who, name=it.effect.name)
    if it.effect.id == "sustaining":
        return f"{it.who} is no longer {it.effect.name[0].lower()}{it.effect.name[1:]}."
    if it.effect.flagged("drug"):
        return f"{it.who}’s {it.effect.name} {'is ended' if it.early else 'wears off'}."
    return (
        f"{it.effect.name} has run its course in {it.who}."
        if it.effect.id in TOXINS and not it.early
        else f"{it.effect.name} ends for {it.who}."
    )


def healed(it: notes.Healed) -> str:
    return f"heals {injuries(it.damage, it.wounds) or 'nothing'}"


def stressed(it: notes.Stressed) -> str:
    traumas = "a trauma" if it.traumas == 1 else spelled(it.traumas, "trauma")
    return f"takes {it.stress} stress ({traumas})" if it.traumas else f"takes {it.stress} stress"


def time_passes(it: notes.TimePasses) -> str:
    hours, rest = divmod(it.turns, TURNS_AN_HOUR)
    time = in_one_unit(it.turns) if rest else hours_text(hours)
    passed = f"{time} passes" if time.startswith("1 ") else f"{time} pass"
    return (
        f"Only {passed}, since something happens in every turn. Skip again to go on." if it.cut_short else f"{passed}."
    )


def ambush_rules(it: notes.AmbushRules) -> str:
    who = f"{it.slowed[0]} takes" if len(it.slowed) == 1 else "All but the ambushers take"
    slowed = f"{who} {signed(-SLOWED_BY)} Initiative." if it.slowed else ""
    return " ".join(
        filter(None, (slowed, "Nobody can buy an extra action in this turn." if it.no_extra_actions else ""))
    )


def over_time(it: notes.SuffersOverTime) -> str:
    wounds = f" and {counted(it.wounds, 'wound')}" if it.wounds else ""
    return f"takes {it.damage or 'no'} damage{wounds} from {it.source} in {counted(it.turns, 'turn')}"


def unknown_traits(it: notes.TraitsForTheGm) -> str:
    quoted = listed([f"“{trait.replace('-', ' ')}”" for trait in it.traits])
    return f"The {it.weapon} also has {quoted}, which is no rule of the book’s: apply it yourself, or add an effect."


def rounds_left(it: notes.RoundsLeft) -> str:
    return f"The {it.weapon} has {counted(it.rounds, 'round')} left." if it.rounds else f"The {it.weapon} is empty."


def suppresses(it: notes.Suppresses) -> str:
    if it.success:
        return "Whoever leaves cover there, or does not take it, has to defend against this roll."
    return "The fire goes wide, and will hit nobody."


def left_to_roll(it: notes.LeftToRoll) -> str:
    test = it.test
    armor = {Purpose.SHOCK: "energy", Purpose.STUN: "kinetic"}.get(test.purpose)
    modified = f" {signed(test.needed - test.base)}" if test.needed != test.base else ""
    # Armor that is known is among the modifiers already.
    besides = (
        f", plus {armor} armor" if armor and not any(each.rule.endswith("-armor") for each in test.itemized) else ""
    )
    return f"Still to roll: {roll_name(it.who, test.purpose, '')} ({test.skill}{modified}{besides})."


def dosed(it: notes.Dosed) -> str:
    strength = " at half strength" if it.halved else ""
    return f"is dosed with {it.toxin.name}{strength}, which starts when turn {it.starts} ends"


def coated(it: notes.Coated) -> str:
    refill = " The gland refills in four hours." if it.from_gland else ""
    return f"{it.who}’s weapon carries a dose of {it.toxin.name}.{refill}"


def grenade_goes_off(it: notes.GrenadeGoesOff) -> str:
    return (
        f"The {it.grenade.name} minigrenade goes off, and the {it.weapon} is spent. "
        "Blast on bystanders is the GM’s call."
    )


def spends(it: notes.AboutAPool) -> str:
    return f"spends 1 {it.pool.title()}"


def spends_after_roll(it: notes.SpendsAfterRoll) -> str:
    # What an opposed roll is called depends on the action, but its skill does not.
    by_skill = it.test.purpose in (*OPPOSED, Purpose.TEST)
    roll = f"{it.test.skill} roll" if by_skill else ROLL_NAMES[it.test.purpose]
    return f"{it.who} {spends(it)} {AFTER_ROLL[it.spend].format(roll=roll, before=it.before, after=it.after)}."


def changed(it: notes.Changed) -> str:
    text = difference_text(it.key, it.part, it.before, it.after)
    return f"{it.who}’s {text if text[1].isupper() else text[0].lower() + text[1:]}" if it.who else text


def succumbs(it: notes.Succumbs) -> str:
    if it.effect.id in TOXINS:
        return f"No antidote has reached {it.who} in time for the {it.effect.name}."
    return f"{it.who} has been too long without air."


def infection_moves(it: notes.InfectionMoves) -> str:
    def crosses(threshold: int) -> bool:
        return min(it.before, it.after) < threshold <= max(it.before, it.after)

    rising = it.after > it.before
    news = {
        f"Their psi-chi sleights {'count twice' if rising else 'no longer count twice'}.": it.chi
        and crosses(CHI_DOUBLES_AT),
        f"They {'now' if rising else 'no longer'} have a free push on every sleight.": crosses(FREE_PUSH_AT),
    }
    moved = f"{it.who}’s Infection Rating {'rises' if rising else 'falls'} to {it.after}."
    return " ".join((moved, *(words for words, applies in news.items() if applies)))


def altered(it: notes.Altered) -> str:
    return f"{it.who}’s {it.effect.name} now has {roughly((it.effect.ends(it.turn) or it.turn) - it.turn)} to run."


def injuries(damage: int, wounds: int) -> str:
    parts = {f"{damage} damage": damage, counted(wounds, "wound"): wounds}
    return listed([words for words, amount in parts.items() if amount])


def recovers(it: notes.Recovers) -> str:
    gained, left = injuries(it.damage, it.wounds), injuries(it.damage_left, it.wounds_left)
    if not left:
        return f"{it.who} is fit after {hours_text(it.hours)}." if it.hours else f"{it.who} is fit."
    outlook = f"fit in about {hours_text(it.hours)} more" if it.hours else "no nearer to fit without repairs"
    return f"{it.who} {f'heals {gained}, and ' if gained else ''}still has {left}: {outlook}."


def repairs(it: notes.Repairs) -> str:
    whom = "their own shell" if it.who == it.mechanic else it.who
    return f"{it.mechanic} works on {whom} for {hours_text(it.hours)}{'' if it.works else ', in vain'}."


clause(notes.Afflicted, afflicted)
clause(notes.WearsOff, lambda it: f"is no longer {it.condition}")
clause(notes.Bleeds, lambda it: f"bleeds for {it.damage} damage")
clause(notes.SuffersOverTime, over_time)
clause(notes.SwarmThins, lambda it: f"takes {it.damage} damage from its own attack")
clause(notes.Healed, healed, routine=True)
sentence(notes.MedichinesStopBleeding, lambda it: f"Medichines stop {it.who}’s bleeding.")
sentence(notes.EntersStasis, lambda it: f"At {it.wounds} wounds within an hour, medichines put {it.who} in stasis.")
aside(notes.ImmuneToShock, lambda it: f"{it.who} is immune to shock.")
aside(notes.NotDazzled, lambda it: f"Anti-glare keeps {it.who} from being dazzled.")

clause(notes.Holds, lambda it: f"holds {it.other}")
clause(notes.StillHolds, lambda it: f"still holds {it.other}")
clause(notes.LosesHold, lambda it: f"loses hold of {it.other}")
clause(notes.LetsGoFirst, lambda it: f"has let go of {it.other} to do this")
clause(notes.Releases, lambda it: f"releases {it.other}", routine=True)
clause(notes.ResistsChoke, lambda _: "withstands the choke")
clause(notes.StaysUp, lambda _: "stays up")
sentence(notes.HoldLapses, lambda it: f"{it.who}’s hold on {it.other} ends, since it was not kept.")
aside(notes.HoldWillLapse, lambda it: f"This does not keep the hold on {it.other}, which ends with the turn.")
sentence(notes.Drags, lambda it: f"Both move{'' if it.meters is None else f' {it.meters} m'}, at half {it.who}’s rate.")
sentence(notes.GrabsWithoutHolding, lambda _: "It takes a superior success to hold them.")
aside(notes.ActsWhileHeld, lambda it: f"{it.who} is held, so this is the GM’s call, perhaps with a SOM check.")

clause(notes.DosesSelf, lambda it: f"is nicked by their own {it.weapon}")
clause(notes.KeepsWeapon, lambda it: f"keeps hold of the {it.weapon}")
clause(notes.Snatches, lambda it: f"snatches the {it.weapon}")
clause(notes.NoWeaponLeft, lambda it: f"has no way left to attack {it.target}")
clause(notes.NothingToDrop, lambda _: "holds nothing that can be dropped")
clause(notes.Pushed, lambda it: f"is pushed {it.meters} m")
clause(notes.StopsAtBrink, lambda _: "stops at the brink")
clause(notes.OverTheBrink, lambda _: "goes over the brink")
clause(notes.MissesBlindly, lambda _: "cannot see, and strikes at the wrong spot")
sentence(notes.NoEffect, lambda it: f"The {it.weapon} can do nothing to {it.who}.")
sentence(notes.Breaks, lambda it: f"The {it.weapon} breaks.")
sentence(notes.Disarmed, lambda it: f"{it.who}’s {it.weapon} lands {it.meters} m away.")
sentence(notes.CanisterFires, lambda _: "The canister fires.")
clause(notes.MakesRoom, lambda it: f"stows the {it.weapon} to make room", routine=True)
aside(notes.DrawsFirst, lambda it: f"{it.who} draws the {it.weapon} first.")
aside(notes.GrabsFirst, lambda it: f"{it.who} grabs the {it.weapon} first. It stays behind after the fight.")
aside(notes.GuessesRight, lambda it: f"{it.who} cannot see, but guesses right.")
aside(notes.GrenadeGoesOff, grenade_goes_off)
aside(notes.SpecificTargetHit, lambda it: f"The called shot lands: the GM names its effect on {it.who}.")
aside(notes.TraitsForTheGm, unknown_traits)
aside(notes.Special, lambda it: it.text)

clause(notes.Dosed, dosed)
sentence(notes.MayBeDosed, lambda it: f"If it gets in, {it.who} is dosed with {it.toxin.name}.")
sentence(notes.ImmuneToToxin, lambda it: f"{it.toxin.name} does nothing to {it.who}.")
sentence(notes.ToxinNegated, lambda it: f"{it.who}’s body neutralizes the {it.toxin.name}.")
sentence(notes.KeptOut, lambda it: f"The {it.toxin.name} does not get into {it.who}.")
sentence(notes.PatchStopped, lambda it: f"The patch does not get through to {it.who}’s skin.")
sentence(notes.Coated, coated, routine=True)

clause(notes.Affected, affected)
sentence(notes.Replaces, replaces)
clause(notes.Suffers, lambda it: f"suffers {str(it.effect.failure).replace('-', ' ')}")
clause(notes.Mends, lambda it: f"mends {it.damage} damage", routine=True)
sentence(notes.EffectStarts, lambda it: f"{it.effect.name} takes hold of {it.who}.")
sentence(notes.ImmuneToEffect, lambda it: f"{it.who} is proof against it.")
sentence(notes.Succumbs, succumbs)
sentence(notes.EffectEnds, effect_ends)
aside(notes.Reminder, lambda it: f"{it.effect.name}: {it.effect.note}")
aside(notes.Backfires, lambda it: f"{it.who} loses control of the {it.effect.name.lower()}. {it.effect.note}")
aside(notes.PastIt, lambda it: f"{it.who} is dead, and is left out.")
aside(
    notes.MayBeWeighedDown,
    lambda it: (
        f"Unless {it.who} is used to this gravity, add the effect {it.effect.name} ({signed(it.effect.modifier)})."
    ),
)
sentence(notes.BoostsEnd, lambda it: f"What {it.who}’s pool points bought has worn off.")
aside(notes.NoRecovery, lambda _: "Skipping time heals nobody. For that, undo it and use Rest.")
aside(notes.FeelsNoPain, lambda it: f"{it.who} is immune to the pain.")

aside(notes.ForTheGm, lambda it: f"{it.power.name}: {it.power.text.format(who=it.who, other=it.other)}", routine=True)
sentence(
    notes.Triggers,
    lambda it: (
        f"{it.who}’s {it.power.name} {'armor ' if it.power.id in ARMOR else ''}goes off"
        + (f", costing them {it.power.value} damage" if it.power.does == "strain" else "")
        + "."
    ),
)
aside(notes.RunsOut, lambda it: f"{it.who}’s {it.power.name}{' armor' if it.power.id in ARMOR else ''} is used up.")
clause(notes.LosesArmor, lambda it: f"is down to armor {it.energy}/{it.kinetic}")
sentence(notes.SuitDamaged, lambda it: f"{it.who}’s {it.suit} takes {it.damage} ({it.in_all} of {it.durability}).")
aside(
    notes.SuitWrecked,
    lambda it: (
        f"{it.who}’s {it.suit} is wrecked. It is still armor, but adds nothing to their blows. "
        "Its Vigor, its seal and whether they can move in it are your call."
    ),
)
clause(notes.Grows, lambda it: f"gains {it.durability} Durability")
clause(notes.Muddled, lambda it: f"is confused, and {MUDDLES[it.roll * len(MUDDLES) // 100]}")
sentence(notes.Beheaded, lambda it: f"{it.who}’s head comes off.")
clause(notes.BreaksDown, lambda _: "takes a wound from a flaw in their shell")
aside(notes.LacksSense, lambda it: f"{it.who} can notice nothing by {it.sense} here.")
aside(notes.NeedsNoSight, lambda it: f"{it.who} does not see by light, and cannot be blinded.")
aside(notes.TooSmallForIt, lambda it: f"{it.who} is very small, and by the book cannot use medium gear at all.")
sentence(notes.NoAirToBurn, lambda it: f"Nothing burns in vacuum, so {it.who} does not catch fire.")
aside(notes.MayBeDoused, lambda it: f"If the water douses the flames, put them out in {it.who}’s menu.")

clause(notes.Stressed, stressed)
aside(notes.ImmuneToStress, lambda it: f"{it.who} is beyond stress.")
sentence(notes.LosesMind, lambda it: f"{it.who}’s mind is lost for good.")
sentence(notes.TimePasses, time_passes)
aside(notes.AmbushRules, ambush_rules)
aside(
    notes.FirstAidTime,
    lambda it: f"It takes {it.minutes} minutes, and cannot be tried again on these injuries.",
)

aside(notes.RoundsLeft, rounds_left, routine=True)
clause(notes.TakesCover, lambda it: f"takes {it.cover} cover" if it.cover else "leaves cover", routine=True)
sentence(notes.Suppresses, suppresses)
sentence(notes.CeasesFire, lambda it: f"{it.who}’s suppressive fire ends.", routine=True)
sentence(notes.LosesAim, lambda it: f"{it.who} is no longer aiming at {it.target}.", routine=True)
clause(notes.GainsLayer, lambda it: f"is now under {it.layers} layers of foam")
clause(notes.BreaksLayer, lambda it: f"is still under {counted(it.layers, 'layer')}")
sentence(
    notes.Scatters,
    lambda it: f"It comes down {it.meters} m off the mark{f', toward {it.hour} o’clock' if it.hour else ''}.",
)
sentence(notes.IsLive, lambda it: f"The {it.grenade.name} goes off when turn {it.goes_off} ends.")
sentence(notes.GoesOff, lambda it: f"The {it.grenade.name} goes off.")
clause(notes.JumpsOn, lambda it: f"covers the {it.grenade.name} with their body")
clause(notes.FailsToReach, lambda it: f"fumbles the {it.grenade.name}, and is right beside it")
sentence(notes.StuckWith, lambda it: f"The {it.grenade.name} sticks to {it.who}.")
for kind in (
    notes.Caught,
    notes.Dodges,
    notes.OutOfReach,
    notes.NearMiss,
    notes.GetsLoose,
    notes.StaysStuck,
    notes.Botched,
    notes.RollStands,
    notes.Deadlock,
):
    # These notes need no words: the verdict's sentence or its dice already cover them.
    sentence(kind, lambda _: "")

clause(
    notes.Buys,
    lambda it: f"{spends(it)} {PURCHASES[it.what].format(aptitude=it.aptitude.upper(), power=it.aptitude)}",
    routine=True,
)
clause(notes.Regains, lambda it: f"regains {it.points} {it.pool.title()}", routine=True)
aside(notes.SpendsBeforeRoll, lambda it: f"{it.who} {spends(it)} {BEFORE_ROLL[it.spend]}.")
aside(notes.SpendsAfterRoll, spends_after_roll)
aside(notes.SpendsInVain, lambda it: f"{it.who} {spends(it)}, which cannot change this roll.")

sentence(
    notes.IsUp, lambda it: f"Up now{', with an extra action' if it.for_extra_action else ''}: {it.who}.", routine=True
)
sentence(notes.TurnEnds, lambda it: f"Turn {it.turn} ends.", routine=True)
sentence(notes.Changed, changed, routine=True)
clause(notes.RollsOwnDice, lambda it: f"{'now' if it.rolls else 'no longer'} rolls their own dice", routine=True)
aside(notes.RollsInitiative, lambda it: f"{it.who} rolls {it.roll}, for Initiative {it.count}.", routine=True)
sentence(notes.LeftToRoll, left_to_roll)
aside(notes.BeatsIt, lambda it: f"{it.who}’s roll beats it.")
aside(notes.Overruled, lambda it: f"The GM rules that this {'succeeds' if it.won else 'fails'}.")
sentence(notes.AlsoDoes, lambda it: f"{title(it.declared)[0]}.", routine=True)

# Places.
clause(notes.Moves, lambda it: move_words(it, "s"), routine=True)
aside(notes.ClosesIn, lambda it: f"{it.who} goes {it.meters} m to reach {it.other}.", routine=True)
sentence(notes.IsAtADistance, lambda it: f"They are {it.meters:g} m from {it.other}.", routine=True)
aside(notes.Shifted, lambda it: f"{it.who} is moved {it.moved} m on the map, to make it {it.meters:g} m.", routine=True)
aside(notes.UnderFire, lambda it: f"{it.who} is {under_fire(it)}, and has to dodge it.")
aside(notes.TargetsApart, lambda it: f"{it.who}’s targets are not all within a meter of another.")
sentence(notes.FacesOff, faces_off, routine=True)
sentence(notes.Ordered, ordered, routine=True)
sentence(notes.Lingers, lambda it: f"The {cloud_name(it.cloud)} stays for {duration(it.turns)}.")
clause(notes.InACloud, lambda it: f"is in the {cloud_name(it.cloud)}")
sentence(notes.Clears, lambda it: f"The {cloud_name(it.cloud)} is gone.", routine=True)

# Psi.
aside(notes.SleightWorks, lambda it: f"{it.sleight.name}: {it.sleight.note}")
aside(notes.NoticesPsi, lambda it: f"{it.who} can tell that something is at work on them.")
aside(notes.InfectionMoves, infection_moves, routine=True)
sentence(notes.InfectionHolds, lambda it: f"{it.who}’s Infection Rating cannot fall while an influence effect lasts.")
aside(
    notes.InfectionSurges,
    lambda it: (
        "A critical: you may choose the influence effect instead. The infection also either takes over when "
        f"{it.who} next sleeps or blacks out, or tries to wreck one later test, at its rating +30 against a WIL check."
    ),
)
sentence(notes.Altered, altered)
clause(notes.Soothed, lambda it: f"heals {it.stress} stress")

# Hazards and rest.
clause(notes.Freezes, lambda it: f"takes {it.damage} damage from the cold")
clause(notes.Adrift, lambda _: "drifts out of position")
sentence(notes.ReachesAir, lambda _: "Everyone is back in air.")
sentence(notes.DrugFails, lambda it: f"{it.effect.name} does nothing for {it.who}.")
sentence(notes.Recovers, recovers)
sentence(notes.Repairs, repairs)
