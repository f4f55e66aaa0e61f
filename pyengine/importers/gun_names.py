"""Matching a name to one of the book's guns, or failing that to a family of guns."""

import re
from functools import lru_cache

from pyengine.book.guns import GUNS
from pyengine.importers.ware import LONGEST_ENTRY

RAILGUN = r"\brail(?:[- ]?guns?)?\b"
BUILT_IN = r"\b(?:implant(?:ed)?|built-in|integrated)\b"
TRAITS_BY_NAME = {"implanted": rf"{BUILT_IN}|\bspit\b", "liquid": r"^(?:acid |venom )?spit\b"}
SPELLINGS = (
    (rf"{RAILGUN}|{BUILT_IN}|\w+['’]s\b", " "),
    (r"\bsmgs?\b|\bsub[- ]?machine[- ]?guns?\b", "submachine gun"),
    (r"\b(?:[lh]mg|machinegun)s?\b", "machine gun"),
    (r"\bhold[- ]?out(?: pistol)?", "holdout"),
    (r"\b(?:laser )?puls[ae]r", "laser pulser"),
    (r"\b(?:particle (?:beam )?)?bolter", "particle beam bolter"),
    (r"\bmed\b", "medium"),
    (r"\bhvy\b", "heavy"),
    (r"\bagoniser", "agonizer"),
    (r"\bunder[- ]barrel", "underbarrel"),
)
# Words that do not change which gun is meant, as in `Microwave Agonizer` or `Medium Pistol Firearm`.
PADDING = r"a|an|firearm|kinetic|weapon|microwave|mw|mode|setting|lethal|pain|micromissile|smartlink(?:ed)?|silenced"
MODE_WORDS = r"ss?|sa|bf|fa"
SETTING_WORDS = frozenset(("stun", "roast", "minimissile"))
# Names that fit several guns. The dice decide which. Without dice, the first is taken.
KINDS = {
    frozenset(["pistol"]): ("medium-pistol", "heavy-pistol"),
    frozenset(["rifle"]): ("assault-rifle", "battle-rifle", "sniper-rifle"),
}
# The family of a gun that is not in the book. The first match wins, so a laser rifle is a beam weapon.
FAMILY_WORDS = {
    "seeker": r"seeker|missile|rocket|grenade launcher",
    "beam": r"laser|particle|agonizer|microwave|stunner|beam|pulser",
    "spray": r"shredder|shard|spray|torch|flame|freezer|plasma",
    "kinetic": rf"pistol|rifle|smg|carbine|revolver|firearm|machine ?gun|shotgun|holdout|{RAILGUN}",
}
# A quick test, which most lines fail, of whether a line may name one of the book's guns.
SIGN_OF_GUN = re.compile(
    r"pistol|rifle|gun\b|mg|hold-?out|laser|puls[ae]r|agoni|bolter|stunner|freezer|shredder|sprayer|buzzer|torch"
    r"|launcher|seeker"
)


def words_of(name: str) -> frozenset[str]:
    name = name.lower()
    for pattern, spelling in SPELLINGS:
        name = re.sub(pattern, spelling, name)
    words = (word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", name))
    return frozenset(word for word in words if not re.fullmatch(f"{PADDING}|{MODE_WORDS}|x", word))


BY_WORDS = {words_of(gun.name): name for name, gun in GUNS.items()}


@lru_cache(maxsize=1024)
def readings(name: str) -> tuple[frozenset[str], ...]:
    """Three ways to read a name. Words in brackets or after `with` may be part of the name, a setting, or an aside."""
    every, outside = words_of(name), words_of(re.split(r"(?i)\(| w/| with ", name)[0])
    return every, outside | (every & SETTING_WORDS), outside


def gun_named(name: str) -> str | None:
    if len(name) > LONGEST_ENTRY or not SIGN_OF_GUN.search(name.lower()):
        return None
    return next(filter(None, map(BY_WORDS.get, readings(name))), None)


def gun_of_kind(name: str, dice: str | None) -> str | None:
    """The book's gun that a vague name such as `Rifle` likely means.

    A `Railgun Rifle` matches whatever its dice are.
    """
    guns = KINDS.get(readings(name[:LONGEST_ENTRY])[-1], ())
    fitting = [each for each in guns if dice is None or str(GUNS[each].damage) == dice]
    return next(iter(fitting or (guns if is_railgun(name) else ())), None)


def names_a_gun(name: str) -> bool:
    return bool(gun_named(name) or (is_railgun(name) and gun_of_kind(name, None)))


def is_railgun(name: str) -> bool:
    return bool(re.search(RAILGUN, name.lower()))


@lru_cache(maxsize=1024)
def family_of(name: str) -> str | None:
    return next((family for family, pattern in FAMILY_WORDS.items() if re.search(pattern, name.lower())), None)
