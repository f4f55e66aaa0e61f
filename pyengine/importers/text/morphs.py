"""The rulebook's morph entries. They give a bare body with no ego, and put much of it in their Notes and Ware."""

import re
from collections.abc import Iterator

from pyengine.book.catalogue import MORPHS, WARE
from pyengine.book.movement import WALKING
from pyengine.importers.draft import Draft, key_label
from pyengine.importers.movement import RATES
from pyengine.importers.skips import in_a_list, one_line, quoted
from pyengine.importers.text import morph_armor
from pyengine.importers.text.arms import read_attack, read_built_in_guns
from pyengine.importers.text.attacks import DICE, Attack, attack_in, attacks_in, melee_weapon
from pyengine.importers.text.entries import ORDINARY_LIMBS, WARE_LABELS, read_item, read_lines
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.tidying import ANY_CASE, listed, without_brackets
from pyengine.importers.ware import bonus, size_named, stem, ware_named, weapon_named
from pyengine.parsing.reading import LONGEST_TEXT
from pyengine.state.stats import ORDINARY_BODY

FORMAT = "Rulebook morph"
SENTENCE = re.compile(r"(?:\([^()]*+\)|[^.!]|[.!](?! |$))++")
# What may lead up to a fact about the body, as in `It has 6 legs`.
LEAD_IN = r"^(?:(?:it|they|this morph|the morph) )?(?:is|are|has|have|counts? as|comes? with) (?:an? )?"
AROUND_A_NAME = rf"{LEAD_IN}|^(?:it )?attacks with (?:its |an? )?|^its | (?:deals?|inflicts?|do(?:es)?)(?= DV| [0-9]d)"
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNT = rf"([0-9]{{1,2}}|{'|'.join(NUMBERS)})"
LIMBS = re.compile(rf"{COUNT}[ -](pairs? of )?(?:[a-z-]+ ){{0,2}}(arm|leg|limb|tentacle)(?:s|g?ed)?(?: in all| total)?")
LEGS = 2
JOINED = " (?:and|with|plus|[&+]) "
BY_NAME = {stem(name): morph for morph in MORPHS.values() for name in (morph.name, morph.name.removeprefix("Flexbot"))}


def is_price(line: Sorted) -> bool:
    return line.label.lower() == "cost" and bool(re.match("[0-9]+ ?MP", line.text, ANY_CASE))


def is_morph(lines: list[Sorted]) -> bool:
    """Whether the lines are a morph entry from the book, which starts with its price. A GM's notes have it anywhere."""
    stated = [line for line in lines if line.kind in ("entry", "figures")]
    return bool(stated) and is_price(stated[0])


def items_in(text: str) -> list[str]:
    """The items of a list. The book sometimes leaves out the comma after a bracket."""
    return list(filter(None, listed(re.sub(r"(?<=\)) (?=[A-Z][a-z])| ?— ?", ", ", text))))


def count(words: str) -> int:
    return int(words) if words.isdigit() else NUMBERS.index(words)


def size_in(words: str) -> str | None:
    """The size in `Small size`, `Size: Small` or just `Small`."""
    return size_named(words) or size_named(f"{re.sub('^size:? |^an? | in size$| morph$', '', words)} size")


def read_shape(draft: Draft, item: str, limbs: dict[str, int]) -> bool:
    """Read an item that gives only size and limbs, and return whether it was one.

    Limbs are counted in `limbs`, by kind.
    """
    words = re.sub(LEAD_IN, "", without_brackets(item).lower().strip())
    parts = re.split(JOINED, re.sub(r"^(limbs|arms|legs): ?([0-9]+)$", r"\2 \1", words))
    if re.search(DICE, item) or not all(size_in(part) or LIMBS.fullmatch(part) for part in parts):
        return False
    for part in parts:
        draft.give("size", size_in(part))
        if found := LIMBS.fullmatch(part):
            limbs[found[3]] = limbs.get(found[3], 0) + count(found[1]) * (2 if found[2] else 1)
    return True


def give_limbs(draft: Draft, limbs: dict[str, int], ware: list[str]) -> None:
    arms, legs = limbs.get("arm", 0) + limbs.get("tentacle", 0), limbs.get("leg", 0)
    extra = (re.fullmatch(rf"extra limbs(?: \({COUNT} pairs?\))?", item.lower()) for item in ware)
    if "limb" in limbs or len(limbs) > 1 or max(arms, legs) > ORDINARY_LIMBS:
        draft.figures["limbs"] = limbs.get("limb", arms + legs)
    elif limbs:
        draft.figures["limbs"] = arms + legs + LEGS
        draft.remark(f"Only its {next(iter(limbs))}s are counted, so it was given two other limbs.")
    elif pairs := sum(count(found[1] or "1") for found in extra if found):
        draft.ware["extra-limbs"] = min(pairs, WARE["extra-limbs"].levels)
        draft.give("limbs", ORDINARY_LIMBS + 2 * draft.ware["extra-limbs"])


def read_arms(draft: Draft, item: str) -> bool:
    """Read a built-in weapon that needs no figures. Returns whether the item was one."""
    if read_built_in_guns(draft, item):
        return True
    weapon = weapon_named(re.sub(r"(?i)^(?:built-in|implanted|mounted) ", "", item))
    if weapon and not ware_named(item):
        draft.weapons.append({"id": weapon.id, "name": weapon.name, "implanted": True})
    return bool(weapon)


def read_note(draft: Draft, note: str) -> None:
    if reach := re.fullmatch(r"reach:? \(?\+?([0-9]{1,2})\)?|\+([0-9]{1,2}) reach", note, ANY_CASE):
        draft.give("reach", int(reach[1] or reach[2]))
    elif attack := re.fullmatch(r"([\w /]{1,40}) \(use (athletics|melee), (.*)\)", note, ANY_CASE):
        draft.weapons.append(melee_weapon(draft, Attack(attack[1], attack[2].lower(), attack[3]), ""))
    elif RATES.fullmatch(note):
        draft.rates.append(note)
    elif not read_item(draft, note) and not read_arms(draft, note) and re.search(r"\w", note):
        draft.unread.append(quoted(note))


def read_attacks(draft: Draft, items: list[str]) -> None:
    """Read the attacks in the items of one sentence. An attack's traits follow it as separate items."""
    apart = (part for item in items for part in re.split(r"(?<=[0-9)]) and (?:an? )?(?=[^,]*[0-9]d[0-9])", item))
    attacks, others = attacks_in(", ".join(re.sub(AROUND_A_NAME, "", each, flags=ANY_CASE) for each in apart))
    for attack in attacks:
        read_attack(draft, attack)
    for note in others:
        read_note(draft, note)


def read_ware(draft: Draft, items: list[str]) -> Iterator[str]:
    """Read a morph's ware, and yield the items that have no effect in a fight."""
    for item in items:
        known = read_item(draft, item)
        if re.search(DICE, item) and (attack := attack_in(item)):
            read_attack(draft, attack)
        elif not (read_arms(draft, item) or known or morph_armor.added_by(item) or "extra limbs" in item.lower()):
            yield item


def add_the_books_shape(draft: Draft) -> None:
    """Add what the book gives only in a morph's description. The name and the Durability must both match."""
    book = BY_NAME.get(stem(draft.name))
    if book is None or book.durability != draft.figures.get("durability"):
        return
    shape = {
        "size": book.size if book.size != ORDINARY_BODY.size else None,
        "limbs": book.limbs if book.limbs != ORDINARY_BODY.limbs else None,
        "movement": book.movement if not draft.rates and book.movement != str(WALKING) else None,
        "aquatic": "aquatic" in book.tags or None,
        **{f"armor.{part}": rating + bonus(draft.ware, part) for part, rating in book.frame.items() if rating},
    }
    if taken := {key: value for key, value in shape.items() if value is not None and key not in draft.figures}:
        draft.figures |= taken
        what = in_a_list(key_label(key.partition(".")[0]) for key in taken)
        draft.remark(f"Taken from the book’s {book.name}: {what}.")


def read_morph(draft: Draft, lines: list[Sorted], *, own_words: bool = False) -> None:
    notes = [line.text for line in lines if re.fullmatch("notes?", line.label, ANY_CASE)]
    lists = [line for line in lines if re.fullmatch(rf"{WARE_LABELS}|(?:morph )?traits", line.label, ANY_CASE)]
    read_lines(draft, [line for line in lines if line not in lists and line.text not in notes], own_words=own_words)
    if own_words and notes:
        draft.give("notes", one_line(" ".join(notes), LONGEST_TEXT))
    ware = [item for line in lists for item in items_in(line.text)]
    if idle := list(read_ware(draft, ware)):
        draft.remark(f"Ware and traits that were not applied: {in_a_list(idle)}.")
    sentences = [items_in(sentence) for note in notes for sentence in SENTENCE.findall(note)]
    limbs: dict[str, int] = {}
    armor = morph_armor.read_armor(draft, [item for items in sentences for item in items], ware)
    for part in (part for item in armor for part in re.split(JOINED, without_brackets(item))):
        read_shape(draft, part, limbs)
    for items in sentences:
        read_attacks(draft, [item for item in items if item not in armor and not read_shape(draft, item, limbs)])
    give_limbs(draft, limbs, ware)
    add_the_books_shape(draft)
    draft.morph_traits |= draft.ware.keys()
    for weapon in draft.weapons:
        if weapon.pop("printed", False):
            weapon["natural"] = True
        if draft.figures.get("swarm") and weapon["name"].lower().startswith("swarm"):
            # The entry abbreviates the rules on swarms: they need no roll, and sealed armor keeps them out.
            weapon["traits"] = [*(each for each in weapon.get("traits", ()) if each != "ignores-armor"), "auto-hit"]
    for gun in draft.ranged:
        gun["traits"] = list(dict.fromkeys([*gun["traits"], "implanted"]))
