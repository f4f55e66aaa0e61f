"""Reading one fighter's lines into a draft. Stat blocks, morphs, table rows and notes all share this."""

import re
from dataclasses import replace

from pyengine.book.catalogue import TOXINS
from pyengine.importers.armor import armor_named, total_in
from pyengine.importers.draft import MOST_ATTACKS, Draft
from pyengine.importers.gun_names import SIGN_OF_GUN
from pyengine.importers.movement import LABELS as MOVEMENT_LABELS
from pyengine.importers.named_powers import read_power
from pyengine.importers.skips import in_a_list, one_line, quoted
from pyengine.importers.text.arms import read_attack, read_built_in_guns, read_carried, read_weapon_names
from pyengine.importers.text.attacks import GRENADE, Attack, attack_in, attacks_in
from pyengine.importers.text.figures import FIGURE, armor_in_words, figures_in, read_figure
from pyengine.importers.text.lines import FIGURE_GROUPS, Sorted
from pyengine.importers.text.ranged import read_grenades
from pyengine.importers.text.skill_lists import is_book_skill, read_skills
from pyengine.importers.text.stress import STRESS_VALUE, read_stress_value
from pyengine.importers.text.tidying import ANY_CASE, listed
from pyengine.importers.ware import LONGEST_ENTRY, size_named, sleight_named, strain_named, ware_named
from pyengine.parsing.reading import LONGEST_TEXT

KINDS = {"synthmorph": r"\bsynth(?: ?morph)?s?\b", "biomorph": r"\bbio ?morphs?\b"}
NO_BODY = r"\(mesh armor\)|\binfomorphs?\b"
MINIMUM_DAMAGE = r"minimum (?:dv|damage) from (?:all\b|[a-z ]{0,20}(kinetic))|all (?:\w+ ){0,2}do minimum damage"
GLAND = re.compile(r"(?:poison|nanotox) glands? \((.*)\)")
LIMBS = re.compile(r"([0-9]{1,2}) (?:\w+ )?(?:arms|limbs|legs)|extra limbs \(([0-9]{1,2})\)")
ORDINARY_LIMBS = 4
WEAPON_LABELS = (
    r"attacks?|melee|ranged|guns?|(?:ranged|melee) (?:attack|weapon)s?|firearms?|sidearm|weapons?(?: [0-9])?"
    r"|(?:primary|secondary|backup)(?: weapon)?"
)
RANGED_LABELS = r"ranged|gun|firearm"
SPARE_LABELS = r"(?:spare |extra )?(?:ammo|ammunition|mags|magazines|clips|reloads)|spare rounds"
# A weapon may be labelled with its skill, as in `Guns 50: medium pistol, 2d10`.
SKILL_AS_LABEL = re.compile(r"^(?:guns|melee):? [0-9]{1,3}%? ?[:—-] (?=[^\W\d])(?!dv\b|d[0-9])", ANY_CASE)
SLEIGHT_LABELS = r"(?:psi[- ]?)?(?:chi |gamma )?sleights?|psi[- ]?(?:chi|gamma)"
INFECTION_LABELS = r"infection(?: rating)?"
STRAIN_LABELS = r"(?:sub-? ?)?strain"
STRESS_LABELS = r"stress(?: test| value)?|sv"
# Melee and ranged attacks each have their limit.
MOST_OF_BOTH = 2 * MOST_ATTACKS
GEAR_LABELS = r"gear|equipment"
WARE_LABELS = r"ware|implants|augmentations"


def tells_of_body(text: str) -> bool:
    return bool(re.search("|".join([NO_BODY, *KINDS.values()]), text.lower()) or any(map(size_named, listed(text))))


def read_body_words(draft: Draft, text: str) -> None:
    """Read the body's kind and size from a subtitle, a table's title or a morph's name."""
    text = text.lower()
    if not re.search("morph|synth|mesh armor|size", text):
        return
    draft.bodiless |= bool(re.search(NO_BODY, text))
    for kind, pattern in KINDS.items():
        if re.search(pattern, text):
            draft.give("kind", kind)
    for item in listed(text):
        draft.give("size", size_named(item))


def read_item(draft: Draft, item: str) -> bool:
    """Read one item of a list of ware, traits or notes.

    Returns whether it is a size, or ware that matters in a fight.
    """
    draft.ware |= (ware := ware_named(item))
    draft.give("size", size := size_named(item))
    item = item.lower()
    draft.bodiless |= item == "digital speed"
    if gland := GLAND.fullmatch(item):
        named = gland[1].removesuffix(" toxin")
        draft.give("gland", next((each.id for each in TOXINS.values() if each.name.lower() == named), None))
    limbs = LIMBS.fullmatch(item)
    if limbs and int(limbs[1] or limbs[2]) > ORDINARY_LIMBS:
        draft.give("limbs", int(limbs[1] or limbs[2]))
    return bool(ware or size)


def read_figures(draft: Draft, line: Sorted, *, own_words: bool) -> list[Attack]:
    text = line.text.lower()
    read_body_words(draft, re.sub(r"\bsynth frame", "", line.text))
    figures = line.figures
    durability = [figure.values for figure in figures if figure.key == "durability"]
    if durability and str(draft.figures.get("durability", durability[0][0])) != durability[0][0]:
        draft.remark(f"A second Durability, {durability[0][0]}, was skipped with the rest of its line.")
        return []
    if len(set(durability)) > 1:
        draft.remark("One line has two Durabilities, as if two columns were copied together. Check every figure.")
    for figure in figures:
        read_figure(draft, figure)
    read_stress_value(draft, text)
    if ignored := re.search(r"ignores? ([0-9]) wound", text):
        draft.give("wounds_ignored", int(ignored[1]))
    if varies := re.search(r"[0-9]+/[0-9]+ (?:to [0-9]+/[0-9]+|w(?:ith |/)[a-z ]+)|per module", text):
        draft.remark(f"The figures vary ({varies[0]}). The first were taken.")
    if any(figure.key == "armor" for figure in figures):
        for item in listed(line.text):
            draft.list_armor(FIGURE.sub(" ", item))
    armed = re.search(r"[0-9 ]d[0-9]", text) or (own_words and SIGN_OF_GUN.search(text))
    words = SKILL_AS_LABEL.sub("", line.text)
    attacks, others = attacks_in(words) if armed else ([], None)
    read_skills(draft, list(filter(is_book_skill, listed(line.text))))
    if own_words and not armor_in_words(line.text):
        # A tab may separate a label from its figure, as well as one item from the next.
        items = listed(re.sub(r"\t(?=[0-9])", " ", words)) if others is None or not attacks else others
        rest = (item for item in items if not STRESS_VALUE.match(item))
        for item in (part for each in rest for part in between_figures(each) if not tells_of_body(part)):
            attacks += [attack] if (attack := attack_in(item)) else []
            read_weapon_names(draft, [] if attack else [item])
    return attacks


def between_figures(item: str) -> list[str]:
    """The text between an item's figures.

    In notes without commas, a weapon can stand there, or in brackets after one.
    """
    if not (labelled := FIGURE.findall(item)) or len(figures_in(item)) < len(labelled):
        return [] if is_book_skill(item) and not labelled else [item]
    rest = FIGURE.sub(";", re.sub(FIGURE_GROUPS, "", item, flags=ANY_CASE))
    parts = (re.sub(r"^\((.*)\)$", r"\1", part.strip(" :/.—-")) for part in listed(rest))
    return [part for part in parts if re.search(r"[^\W\d]{2}", part) and not is_book_skill(part)]


def read_entry(draft: Draft, line: Sorted, others: list[str], *, own_words: bool) -> list[Attack]:
    """Read a labelled entry, and return its attacks. If the entry is not applied, its label is added to `others`."""
    label, text = line.label.lower(), line.text
    if own_words and label in ("note", "notes"):
        draft.figures["notes"] = one_line(f"{draft.figures.get('notes', '')} {text}", LONGEST_TEXT)
    if label == "skills":
        for figure in figures_in(text):
            if figure.key in ("melee", "fray") or figure.key.startswith("skills."):
                read_figure(draft, figure)
        draft.unread += (quoted(item) for item in read_skills(draft, listed(text)) if item and not figures_in(item))
    elif (
        re.search(GRENADE, label)
        and not re.search(r"\b(?:of|to|vs|from)\b", label)
        and read_grenades(draft, f"{label}: {text}")
    ):
        return []
    elif re.fullmatch(rf"{WARE_LABELS}|(?:morph |ego )?traits|notes?", label):
        for item in listed(text):
            draft.morph_traits.update(ware_named(item) if label == "morph traits" else ())
            if not read_item(draft, item) and re.fullmatch(WARE_LABELS, label) and not draft.list_armor(item):
                read_built_in_guns(draft, item)
    elif re.fullmatch(MOVEMENT_LABELS, label) or (label == "speed" and "/" in text):
        draft.rates.append(text)
    elif re.fullmatch(SLEIGHT_LABELS, label):
        for item in listed(text):
            draft.ware |= sleight_named(item)
        others += (item for item in listed(text) if item and not sleight_named(item))
    elif re.fullmatch(INFECTION_LABELS, label) and re.fullmatch("[0-9]{1,3}", text):
        draft.give("infection", int(text))
    elif re.fullmatch(STRAIN_LABELS, label) and (strain := strain_named(text)):
        draft.give("strain", strain)
    elif re.fullmatch(STRESS_LABELS, label) and read_stress_value(draft, f"{label}: {text}"):
        return []
    elif label in ("morph", "body", "type", "kind", "sleeve"):
        read_body_words(draft, text)
        if not tells_of_body(text):
            others.append(f"{line.label} {quoted(text)}")
    elif re.fullmatch(SPARE_LABELS, label) and not (label.startswith("amm") and re.fullmatch("[0-9 +/]*", text)):
        draft.spares.append(one_line(text if re.search(r"[^\W\d]", text) else f"{text} {label}", LONGEST_ENTRY))
    elif read_power(draft, label):
        return []
    elif label in ("worn", "armor", "armour") and draft.list_armor(text):
        for armor in filter(None, map(armor_named, listed(text))):
            draft.wear(armor)
        for part, rating in total_in(text).items():
            draft.give(f"armor.{part}", rating)
    elif label == "size":
        draft.give("size", size := size_named(f"{text.lower().removesuffix(' size')} size"))
        if size is None:
            draft.remarks.append(f"The size, {text[:20]}, is unclear and was skipped.")
    elif least := re.search(MINIMUM_DAMAGE, text, ANY_CASE):
        draft.give("minimum_damage", "kinetic" if least[1] else "all")
    elif not re.fullmatch(WEAPON_LABELS, label):
        others.append(line.label)
    attacks, rest = attacks_in(text) if re.fullmatch(rf"notes?|{GEAR_LABELS}|{WEAPON_LABELS}", label) else ([], [])
    if re.fullmatch(WEAPON_LABELS, label):
        read_weapon_names(draft, rest)
    elif re.fullmatch(GEAR_LABELS, label):
        unread = [item for item in read_carried(draft, rest) if not draft.list_armor(item)]
        if (attacks or unread != rest) and line.label in others:
            others.remove(line.label)
            draft.unread += map(quoted, unread)
    return [replace(each, is_shot=True) for each in attacks] if re.match(RANGED_LABELS, label) else attacks


def read_lines(draft: Draft, lines: list[Sorted], *, own_words: bool = False) -> None:
    """Read a fighter's lines. `own_words` is for a GM's text: its notes are kept, and a weapon may be only a name."""
    attacks: list[Attack] = []
    others: list[str] = []
    for line in lines:
        if line.kind == "figures":
            attacks += read_figures(draft, line, own_words=own_words)
        elif line.kind == "attack":
            attacks += filter(None, [attack_in(line.text)])
        elif line.kind == "entry":
            attacks += read_entry(draft, line, others, own_words=own_words)
        elif line.kind == "heading":
            read_body_words(draft, line.text)
        elif line.kind == "remark":
            draft.remark(line.text)
    for attack in attacks[:MOST_OF_BOTH]:
        read_attack(draft, attack)
    if attacks[MOST_OF_BOTH:]:
        draft.remark(f"{attacks[MOST_OF_BOTH].name} and any attacks after it were skipped: there are too many.")
    for weapon in draft.weapons:
        # A printed touch attack's skill includes the bonus for a touch, but plain Melee does not.
        if "touch-only" in weapon.get("traits", ()) and weapon.get("skill", -1) == draft.figures.get("melee"):
            del weapon["skill"]
    if others:
        draft.remark(f"Not applied: {in_a_list(others)}.")
