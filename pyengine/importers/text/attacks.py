"""Attacks as stat blocks, sheets and notes write them: `Name: skill, DV formula, traits`."""

import re
from dataclasses import dataclass
from functools import cache

from pyengine.book.catalogue import TOXINS
from pyengine.importers.draft import Draft
from pyengine.importers.gun_names import SIGN_OF_GUN, names_a_gun
from pyengine.importers.gun_words import tells_of_gun
from pyengine.importers.text.tidying import ANY_CASE, as_name, listed
from pyengine.importers.ware import LONGEST_ENTRY, weapon_named
from pyengine.parsing.reading import Json

USUAL_REACH = 10
# Matches a whole formula, so that `1d10 ÷ 2` is not read as 1d10. A following `+10 to hit` is not part of it.
DICE = r"(?>[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?(?:[0-9]{0,3}d)?[0-9]{1,4}\b(?! to\b| reach\b))*)"
DAMAGE = rf"(?:(?:DV|damage|dmg)\b:? ?)?(?P<dice>{DICE})(?P<unread> ?(?:[÷×*/]|x ?[0-9]|\+ ?(?:DB|SOM)\b))?"
NAME = (
    r"(?P<name>[^\W\d][\w’'/&.-]*+(?: (?!DV\b|damage\b|dmg\b|d[0-9])[^\W\d][\w’'/&.-]*+){0,4}(?: \([a-z ,-]{1,30}\))?)"
)
SKILL = r"(?:(?:skill |melee |guns )?(?P<skill>[0-9]{1,3})(?![0-9d/])%?)"
HEAD = re.compile(rf"{NAME}[ \t]*+[:—•,-]?[ \t]*+\(?{SKILL}?\)?", ANY_CASE)
# The attack's own dice start a clause. Dice in the middle of a sentence belong to a toxin or a side effect.
OWN_DAMAGE = re.compile(rf"(?:^|[,;•|\t(—]|- |(?P<mode>\b\w[\w ]{{0,20}}):) ?{DAMAGE}", ANY_CASE)
SHOT = r"\b(?:range:? [0-9]|ammo\b|(?:sa|ss|bf|fa)\b|(?:semi|full)[- ]?auto|blast\b|cone\b)"
SIGN_OF_ATTACK = re.compile(r"d[0-9]|grappl|range|ammo")
GRENADE = r"\b(?:(?:mini|micro)?-?grenades?\b(?! ?launcher)|(?:flash-?bangs?|frags)\b)"
# A smaller number after a gun's name is a count of guns, or numbers a fighter who is named after the gun.
LEAST_GUN_SKILL = 15
NO_ATTACK = (
    r"\b(?:dv|stress|sv|init|initiative|heals?|repair|regenerat\w+|recharge|numbers?|duration|roll|see|effect)\b"
)
TRAITS = {
    "armor-piercing": r"armou?r[- ]?piercing|ap",
    "two-handed": r"two[- ]?handed",
    "touch-only": r"touch[- ]?only",
    "touch": r"touch",
    "ignores-armor": r"ignores? armor|armor does not apply",
    "ignores-unsealed-armor": r"ignores? (?:non-|un)sealed armor",
    "erodes-armor": r"av is reduced",
    "auto-hit": r"anything within",
    **{name: name for name in ("shock", "knockdown", "blinding", "fragile", "concealable", "corrosive")},
    **{f"toxin-{toxin.id}": re.escape(toxin.name.lower()) for toxin in TOXINS.values() if "injection" in toxin.vectors},
}
TRAIT = re.compile(rf"\b(?:{'|'.join(TRAITS.values())})\b")


@dataclass(frozen=True)
class Attack:
    name: str
    skill: int | str | None
    # All that follows the skill.
    details: str
    # Whether its label or its column says that it is ranged.
    is_shot: bool = False


def grapples(attack: Attack) -> bool:
    return bool(re.match(r"[ ,(]*grappl", attack.details, ANY_CASE) or re.search("grappl", attack.name, ANY_CASE))


def own_damage(details: str) -> re.Match[str] | None:
    found = OWN_DAMAGE.search(details)
    return None if found and (found["mode"] or "").lower() in ("effect", "toxin", "duration") else found


def dice_of(damage: re.Match[str]) -> str:
    return damage["dice"].replace(" ", "").lower()


def may_hold_attack(text: str) -> bool:
    text = text.lower()
    return bool(SIGN_OF_ATTACK.search(text) or SIGN_OF_GUN.search(text, 0, LONGEST_ENTRY))


def is_book_gun(attack: Attack) -> bool:
    """Whether the attack is one of the book's guns. It then needs no dice, only a skill or some other figure."""
    if not names_a_gun(attack.name):
        return False
    first = "".join(listed(attack.details.strip(" ,()"))[:1])
    skilled = isinstance(attack.skill, int) and attack.skill >= LEAST_GUN_SKILL
    if skilled:
        return not re.match("[a-z]", attack.details) or tells_of_gun(first)
    return attack.skill is None and bool(re.search(SHOT, first, ANY_CASE) and re.search("[0-9/]", attack.details))


def attack_in(text: str) -> Attack | None:
    """The attack that a line starts with."""
    head = HEAD.match(text) if may_hold_attack(text) else None
    if not head or re.search(NO_ATTACK, head["name"], ANY_CASE):
        return None
    details = text[head.end() :].strip()
    later = re.search(r"[,;•] ?(?:melee|guns|skill):? ([0-9]{1,3})\b", details, ANY_CASE)
    skill = head["skill"] or (later and later[1])
    attack = Attack(as_name(head["name"]), int(skill) if skill else None, details)
    damage = OWN_DAMAGE.search(details)
    if is_book_gun(attack):
        return attack
    if not head["skill"]:
        # Without a skill, it counts as an attack only if dice come right after the name.
        return attack if damage and damage.start() == 0 and not damage["mode"] and is_a_name(attack.name) else None
    if re.match(r"(?!dv|damage|dmg|d[0-9]|grappl|to hit)[a-z]", details):
        # The number counts something, as in `Duration: 5 turns`.
        return None
    return attack if damage or grapples(attack) or re.search(SHOT, details, ANY_CASE) else None


def is_a_name(name: str) -> bool:
    return not re.search(
        r"\b(?:the|an?|of|to|for|is|are|takes?|suffers?|deals?|inflict\w*|adds?|does|by)\b", name.lower()
    )


def attacks_in(text: str) -> tuple[list[Attack], list[str]]:
    """The attacks in a list, and the items that belong to no attack. Each attack runs up to the start of the next."""
    items = listed(text)
    starts = [
        place
        for place, item in enumerate(items)
        if not re.match(rf"{DAMAGE}|{SHOT}|reach\b", item, ANY_CASE) and starts_attack(item, items[place + 1 :][:1])
    ]
    attacks, others = [], items[: starts[0]] if starts else items
    for start, end in zip(starts, [*starts[1:], len(items)], strict=False):
        # In `Beak (DV 1d10), Ink (blinding)`, the beak ends with its bracket.
        stop = start + 1 if re.search(rf"\({DAMAGE}", items[start], ANY_CASE) else end
        stop = next((place for place in range(start + 1, stop) if is_another_weapon(items[place])), stop)
        if not any(map(OWN_DAMAGE.search, items[start:stop])) and names_a_gun(head_of(items[start])):
            # A gun without dice has no clear end, so it takes only the items that describe a gun.
            stop = next((place for place in range(start + 1, stop) if not tells_of_gun(items[place])), stop)
        attack = attack_in(", ".join(items[start:stop]))
        attacks += [attack] if attack else []
        others += items[stop if attack else start : end]
    return attacks, others


def head_of(item: str) -> str:
    head = HEAD.match(item)
    return head["name"] if head else ""


def is_another_weapon(item: str) -> bool:
    return bool(weapon_named(item) or names_a_gun(item) or re.search(GRENADE, item, ANY_CASE))


def starts_attack(item: str, following: list[str]) -> bool:
    figures_follow = bool(following) and bool(
        re.match(DAMAGE, following[0], ANY_CASE) or (names_a_gun(item) and re.match(SHOT, following[0], ANY_CASE))
    )
    return bool(attack_in(item) or (figures_follow and attack_in(f"{item}, {following[0]}")))


@cache
def trait_named(words: str) -> str:
    return next(trait for trait, pattern in TRAITS.items() if re.fullmatch(pattern, words))


def traits_of(details: str) -> list[str]:
    """The traits in the first sentence. Later sentences describe other things that the attack can do."""
    first = details.lower().split(". ")[0]
    traits = list(dict.fromkeys(map(trait_named, TRAIT.findall(first))))
    return traits + (["ignores-armor"] if "armor does not apply" in details and "ignores-armor" not in traits else [])


def reach_of(draft: Draft, attack: Attack) -> int:
    found = re.search(r"(possible |may have |no )?\breach\b[ :(]*\+?([0-9]{1,3})?", attack.details, ANY_CASE)
    if found and found[1]:
        draft.remark(f"{attack.name} does not always have reach, so it was given none.")
    return int(found[2] or USUAL_REACH) if found and not found[1] else 0


def melee_weapon(draft: Draft, attack: Attack, dice: str) -> Json:
    traits = (["grapple"] if grapples(attack) else []) + traits_of(attack.details)
    energy = re.search(r"plasma|torch", attack.name, ANY_CASE) or re.search(r"\benergy\b", attack.details, ANY_CASE)
    weapon = {
        "id": "unarmed" if attack.name.lower() == "unarmed" else None,
        "name": attack.name,
        "damage": dice,
        "skill": attack.skill,
        "reach": reach_of(draft, attack),
        "traits": traits,
        "armor": energy and "energy",
        "printed": True,
    }
    if re.search(rf"\+ ?{DICE}", attack.details.replace(" ", "").partition(dice)[2] if dice else ""):
        draft.remark(f"{attack.name} has extra dice that apply only sometimes. They were left out.")
    return {key: value for key, value in weapon.items() if value}
