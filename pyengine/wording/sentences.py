"""One sentence for each kind of event."""

from pyengine.runtime.events import Blow, Declared, Note, Offer, Verdict
from pyengine.wording.phrases import changed_name, counted, duration, listed, spelled, value_text

TITLES = {
    "attack": "{by} attacks {targets}",
    "grapple": "{by} grapples {targets}",
    "hold": "{by} keeps the hold",
    "break-free": "{by} tries to break free",
    "release": "{by} lets go",
    "shoot": "{by} shoots at {targets}",
    "harm": "Direct harm to {targets}",
    "stand": "{by} stands up",
    "full-defense": "{by} goes on full defense",
    "draw": "{by} draws the {weapon}",
    "stow": "{by} stows the {weapon}",
    "drop": "{by} drops the {weapon}",
    "pick-up": "{by} picks up the {weapon}",
    "reload": "{by} readies the {weapon} again",
    "coat": "{by} coats the {weapon}",
    "stabilize": "{by} tends to {targets}",
    "wake": "Waking {targets}",
    "heal": "Healing {targets}",
    "buy": "{by} draws on a pool",
    "recharge": "{by} recharges",
    "initiative": "Initiative",
    "next": "Next",
    "delay": "{by} delays",
    "cut-in": "{by} cuts in",
    "end-turn": "End of the turn",
    "join": "{targets} join{s} the fight",
    "carry-over": "{targets} come{s} from the last fight",
    "leave": "{by} leaves the fight",
    "correct": "The GM corrects {by}",
    "set-table": "The GM sets the table",
    "new-fight": "A new fight",
}
# For each action: the label and the sentence of a win, then of a loss.
VERDICTS = {
    "attack": (("Hit", "{by} hits {target}"), ("Miss", "{by} misses {target}")),
    "touch": (("Touch", "{by} touches {target}"), ("Miss", "{by} misses {target}")),
    "shoot": (("Hit", "{by} hits {target}"), ("Miss", "{by} misses {target}")),
    "grapple": (("Grab", "{by} grabs {target}"), ("Miss", "{by} fails to grab {target}")),
    "held": (("Hold", "{by} takes hold of {target}"),) * 2,
    "hold": (("Held", "{by} keeps hold of {target}"),) * 2,
    "harm": (("Harm", "{target} is hit"),) * 2,
    "break-free": (("Free", "{by} breaks free of {target}"), ("Still held", "{by} cannot break free of {target}")),
    "stabilize": (("Stable", "{by} stops {target}’s bleeding"), ("Still bleeding", "{by} fails to stabilize {target}")),
    "wake": (("Awake", "{target} comes to"), ("Still out", "{target} does not wake")),
}
# What is read aloud.
NEWS = {
    "dead": "{who} is {dead}.",
    "unconscious": "{who} {falls}.",
    "prone": "{who} falls prone.",
    "bleeding": "{who} is bleeding out.",
    "stunned": "{who} is stunned{lasting}.",
    "incapacitated": "{who} is incapacitated{lasting}.",
    "immobilized": "{who} is immobilized{lasting}.",
    "blinded": "{who} is blinded{lasting}.",
    "bleeds": "{who} bleeds for {damage} damage.",
    "wears-off": "{who} is no longer {condition}.",
    "suffers": "{who} suffers {effect}.",
    "medichines": "Medichines stop {who}’s bleeding.",
    "holds": "{who} holds {other}.",
    "still-holds": "{who} still holds {other}.",
    "no-hold": "It takes a superior success to hold them.",
    "hold-ends": "{who} loses hold of {other}.",
    "hold-lapses": "{who}’s hold on {other} lapses.",
    "releases": "{who} releases {other}.",
    "drags": "Both move, at half {who}’s rate.",
    "resists-choke": "{who} withstands the choke.",
    "stays-up": "{who} stays up.",
    "breaks": "The {weapon} breaks.",
    "doses-self": "{who} is nicked by their own {weapon}.",
    "no-weapon-left": "{who} has no weapon left for this attack.",
    "canister": "The canister fires.",
    "dosed": "{who} is dosed with {toxin}, which starts when turn {turn} ends.",
    "dosed-halved": "{who} is dosed with {toxin} at half strength, which starts when turn {turn} ends.",
    "toxin-immune": "{toxin} does nothing to {who}.",
    "toxin-negated": "{who}’s body neutralizes the {toxin}.",
    "toxin-starts": "{toxin} takes hold of {who}.",
    "toxin-ends": "{toxin} has run its course in {who}.",
    "patch-stopped": "{who}’s armor keeps the patch off their skin.",
    "keeps-weapon": "{who} keeps hold of the {weapon}.",
    "disarmed": "{who}’s {weapon} lands {meters} m away.",
    "snatches": "{who} snatches the {weapon}.",
    "nothing-to-drop": "{who} holds nothing that can be dropped.",
    "pushed": "{who} is pushed {meters} m.",
    "stops-at-brink": "{who} stops at the brink.",
    "over-the-brink": "{who} goes over the brink.",
    "blind-miss": "{who} cannot see, and strikes at the wrong spot.",
    "coated": "{who}’s weapon carries a dose of {toxin}.",
    "coated-from-gland": "{who}’s weapon carries a dose of {toxin}. The gland refills in four hours.",
    "healed": "{who} heals {damage} damage and {wounds}.",
    "regains": "{who} regains {points} {pool}.",
    "turn-ends": "Turn {turn} ends.",
    "is-up": "Up now: {who}.",
    "extra-action": "Up now, with an extra action: {who}.",
    "buys-go-first": "{who} spends 1 {pool} to go first.",
    "buys-extra-action": "{who} spends 1 {pool} for an extra action at the end of the turn.",
    "buys-ignore-wound": "{who} spends 1 {pool} to ignore a wound.",
    "buys-boost": "{who} spends 1 {pool} to boost {aptitude} skills.",
    "changed": "{key}: {before} → {after}.",
}
# What is for the GM's eyes.
ASIDES = {
    "initiative": "{who} rolls {roll}, for Initiative {count}.",
    "draws": "{who} draws the {weapon} first.",
    "spends-plus-20": "{who} spends 1 {pool} for a bonus.",
    "spends-ignore-modifiers": "{who} spends 1 {pool} to ignore all modifiers.",
    "spends-flip": "{who} spends 1 {pool} to flip {before:02} to {after:02}.",
    "spends-upgrade": "{who} spends 1 {pool} for another superior.",
    "spends-downgrade": "{who} spends 1 {pool} to make the critical a plain failure.",
    "spends-in-vain": "{who} spends 1 {pool}, which cannot change this roll.",
    "overruled-hit": "The GM rules that this succeeds.",
    "overruled-miss": "The GM rules that this fails.",
    "blind-luck": "{who} cannot see, but guesses right.",
    "shock-immune": "{who} is immune to shock.",
    "anti-glare": "Anti-glare keeps {who} from being dazzled.",
    "grenade": "The {grenade} minigrenade goes off, and the {weapon} is spent. Blast on bystanders is the GM’s call.",
    "stasis": "If {who} took {wounds} within an hour, their medichines put them in stasis.",
    "specific-target": "The called shot lands: the GM names its effect on {who}.",
    "small-act": "{who} is held, so this is the GM’s call, perhaps with a SOM check.",
    "undefined-traits": "For the GM to apply, from the {weapon}: {traits}.",
    "special": "{text}",
}
OUTCOMES = {
    "success": "a success",
    "lesser-failure": "a lesser failure",
    "miss": "a clean miss",
    "mishap": "a miss with a lesser mishap",
    "hit-0": "a hit",
    "hit-1": "a hit with one superior",
    "hit-2": "a hit with two superiors",
    "critical": "a critical hit",
    "grab": "a grab, but no hold",
    "hold": "a hold",
    "free": "free",
    "reversal": "free, and able to reverse the hold",
    "still-held": "the hold stands",
}
SPENDS = {
    "flip": "Flip to {value:02}: {outcome}",
    "upgrade": "Upgrade: {outcome}",
    "downgrade": "Cancel the critical: {outcome}",
    "reveal": "A flip to {value:02} would succeed: roll the defense to see",
    "plus-20": "Add {value}",
    "ignore-modifiers": "Ignore modifiers",
}
PURPOSES = {
    "attack": "attack",
    "defense": "defense",
    "wound": "wound check",
    "bleed": "check against bleeding",
    "knockdown": "check against knockdown",
    "shock": "check against shock",
    "disarm": "check to keep the weapon",
    "resist": "test to resist",
    "toxin": "check against the toxin",
    "blinding": "check against blinding",
    "redirect": "check at the brink",
    "perceive": "test to find the target",
    "stabilize": "first aid",
    "wake": "check to wake",
    "damage": "damage",
    "payload": "payload",
    "toxin_damage": "toxin damage",
    "initiative": "Initiative",
    "recharge": "recharge",
    "blind_miss": "blind luck (high hits)",
}
STRUGGLE_PURPOSES = {"attack": "struggle", "defense": "grip"}
CHOICES = {
    "trigger": ("The stab gets through. Does {who} fire the canister?", {"yes": "Fire it", "no": "Keep it"}),
    "deal_damage": ("A critical. Does {who} deal damage too?", {"yes": "Deal doubled damage", "no": "Only hold"}),
    "reverse": (
        "A superior success. Does {who} take hold in turn?",
        {"yes": "Reverse the hold", "no": "Just get free"},
    ),
    "share": ("Which pool gets {who}’s next point?", {}),
    "second-disarm": (
        "What does {who}’s second superior buy?",
        {"damage": "Full damage", "harder": "A check twice as hard", "snatch": "Snatch the weapon"},
    ),
    "second-redirect": (
        "What does {who}’s second superior buy?",
        {"damage": "Damage as well", "harder": "A check twice as hard"},
    ),
}


def title(declared: Declared) -> tuple[str, str]:
    """Who does what, and how."""
    template = TITLES[declared.action]
    targets, ending = listed(declared.targets), "s" * (len(declared.targets) == 1)
    sentence = template.format(by=declared.by, targets=targets, s=ending, weapon=declared.weapon)
    details = [declared.weapon] * bool(declared.weapon and "{weapon}" not in template)
    details += (option.replace("-", " ") for option in declared.options)
    return sentence, ", ".join(details)


def roll_name(who: str, purpose: str, action: str) -> str:
    return f"{who}’s {(PURPOSES | STRUGGLE_PURPOSES if action == 'break-free' else PURPOSES)[purpose]}"


def note_sentence(note: Note) -> str:
    details = dict(note.details)
    turns, wounds = details.get("turns"), details.get("wounds")
    details["lasting"] = f" for {duration(turns)}" if isinstance(turns, int) else ""
    details["wounds"] = counted(wounds, "wound") if isinstance(wounds, int) else ""
    details["pool"] = str(details.get("pool")).title()
    details["dead"] = "destroyed" if details.get("synthmorph") else "dead"
    details["falls"] = "is knocked offline" if details.get("synthmorph") else "falls unconscious"
    if note.kind == "changed":
        details |= {
            "key": changed_name(str(details["key"]), str(details["part"])),
            **{end: value_text(details[end]) for end in ("before", "after")},
        }
    return (NEWS.get(note.kind) or ASIDES[note.kind]).format(who=note.who, **details)


def harm_done(blow: Blow) -> str:
    wounds = " and " + ("a wound" if blow.wounds == 1 else spelled(blow.wounds, "wound")) if blow.wounds else ""
    return f"{blow.damage} damage{wounds}"


def verdict_words(kind: str, by: str, target: str, verdict: Verdict, blow: Blow | None) -> tuple[str, str]:
    """The verdict as a label, and as a sentence that takes in the blow."""
    label, template = VERDICTS[kind][not verdict.won]
    sentence = template.format(by=by, target=target)
    if blow is None:
        return label, f"{sentence}."
    if blow.damage:
        return label, f"{sentence}{', dealing' if kind in ('hold', 'held') else ' for'} {harm_done(blow)}."
    armored = any(stage.rule == "armor" for stage in blow.stages) and blow.stages[0].total
    return label, f"{sentence}, but {'the armor stops it' if armored else 'does no damage'}."


def blow_sentence(blow: Blow) -> str:
    return f"{blow.target} takes {harm_done(blow)} from {blow.source}."


def offer_label(offer: Offer) -> str:
    return SPENDS[offer.spend].format(value=offer.value, outcome=OUTCOMES[offer.outcome])
