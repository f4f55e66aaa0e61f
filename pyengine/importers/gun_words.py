"""A gun's figures in words, such as `SA/BF/FA, Ammo 15 + 1, Range 30, hollow-point rounds`."""

import re

from pyengine.book.catalogue import TOXINS
from pyengine.parsing.reading import Json


def compiled(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(map(re.compile, patterns))


# The patterns expect lower case. The long ones are compiled when the import box opens, before anything is pasted.
STARTS = r"(?:^|(?<=[,;•|\t(/:])) ?"
ENDS = r"(?= ?(?:$|[,;•|\t()/.]))"
NUMBER = r"[0-9]{1,3},[0-9]{3}\b|[0-9]{1,6}"
MODE_NAMES = {
    "ss": r"\bss\b|\bsingle[- ]?shot\b",
    "sa": r"\bsa\b|\bsemi(?:[- ]?auto(?:matic)?)?\b(?!-)",
    "bf": rf"\bbf\b|\bburst[- ]?fire\b|{STARTS}burst{ENDS}",
    "fa": rf"\bfa\b|\bfull(?:y)?[- ]?auto(?:matic)?\b|{STARTS}auto{ENDS}",
}
MAGAZINE = r"(?:ammo|ammunition|mag|magazine|clip|capacity|cap|rounds|shots)"
# `12/15+1` is 12 left of 16.
COUNT = rf"(?:(?P<left>[0-9]{{1,4}}) ?(?:/|of) ?)?(?P<most>{NUMBER})(?: ?\+ ?(?P<chambered>1)\b)?(?![0-9d])"
CAPACITIES = compiled(
    rf"\b{MAGAZINE}\b[:=]? ?{COUNT}",
    rf"(?:{STARTS}|\b(?:sa|ss|bf|fa|with|w/) ){COUNT}[- ]?(?:round|shot|rd|rnd|ammo)s?\b",
    rf"{STARTS}(?=[0-9]+ ?\+ ?1){COUNT}{ENDS}",
)
UNLIMITED = re.compile(rf"\b{MAGAZINE}:? ?(?:unlimited|infinite|∞)|\b(?:unlimited|infinite) {MAGAZINE}")
METERS = rf"(?P<far>{NUMBER}) ?(?P<unit>km|m|meters|metres)"
RANGES = compiled(
    rf"\b(?:range|rng)[:=]? ?{METERS}?\b(?![/.-][0-9])",
    rf"\b{METERS}? range\b(?!:? ?[0-9])",
    rf"{STARTS}{METERS}{ENDS}",
)
TRAITS = {
    "armor-piercing": r"armou?r[- ]?piercing|ap",
    "two-handed": r"two[- ]?handed|2h",
    "long": rf"long{ENDS}",
    "entangling": r"entangl(?:ing|es?)",
    "no-close": r"no[- ]close",
    "no-point-blank": r"no[- ]point[- ]?blank",
    "single-use": r"single[- ]use",
    "lacks-smartlink": r"(?:lacks|no)[- ]smartlink",
    "laser-sight": r"laser[- ]sight",
    "stun": rf"stun(?: effect)?{ENDS}",
    "pain": rf"pain(?: effect)?{ENDS}",
    **{name: name for name in ("knockdown", "shock", "blinding", "concealable", "cone", "fixed", "steady")},
    **{name: name for name in ("homing", "gyromount", "ignites", "corrosive")},
}
# The first match wins, so reactive rounds come before plain armor-piercing ones.
ROUNDS = {
    "reactive-armor-piercing": r"rap|reactive(?: (?:armou?r[- ]?piercing|ap))?",
    "hollow-point": r"hollow[- ]?points?|hp",
    **{name: f"{name}s?" for name in ("accushot", "biter", "bug", "capsule", "homing", "jammer", "plastic")},
    **{name: name for name in ("proximity", "splash", "zap")},
    "armor-piercing": TRAITS["armor-piercing"],
}
ROUND_NOUN = r"[- ](?:rounds?|ammo|ammunition|bullets?)\b"
TOXINS_BY_NAME = {each.name.lower(): each.id for each in TOXINS.values()}


def any_of(patterns: dict[str, str]) -> re.Pattern[str]:
    """One pattern for a whole table, with a group for each row. This is far quicker than a search for each row."""
    return re.compile(rf"\b(?:{'|'.join(f'({pattern})' for pattern in patterns.values())})\b")


ANY_TRAIT, ANY_ROUNDS = any_of(TRAITS), any_of(ROUNDS)
MODE_PATTERNS = {mode: re.compile(pattern) for mode, pattern in MODE_NAMES.items()}


def row_of(patterns: dict[str, str], found: re.Match[str]) -> str:
    return list(patterns)[(found.lastindex or 1) - 1]


def first_of(patterns: tuple[re.Pattern[str], ...], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in patterns)), None)


def whole(digits: str | None) -> int:
    return int((digits or "0").replace(",", ""))


def modes_in(text: str) -> list[str]:
    return [mode for mode, pattern in MODE_PATTERNS.items() if pattern.search(text.lower())]


def figures_in(text: str) -> Json:
    """The modes, range, capacity and rounds that the text gives, as a gun's keys."""
    text = text.lower()
    figures: Json = {"modes": modes} if (modes := modes_in(text)) else {}
    if far := first_of(RANGES, text):
        figures["range"] = whole(far["far"]) * (1000 if far["unit"] == "km" else 1)
    if held := first_of(CAPACITIES, text):
        figures["capacity"] = whole(held["most"]) + whole(held["chambered"])
        figures |= {"rounds": whole(held["left"])} if held["left"] else {}
    return figures


def is_unlimited(text: str) -> bool:
    return bool(UNLIMITED.search(text.lower()))


def traits_in(text: str) -> list[str]:
    """The gun traits that the text names, in its order."""
    return list(dict.fromkeys(row_of(TRAITS, found) for found in ANY_TRAIT.finditer(text.lower())))


def rounds_in(text: str) -> str | None:
    """The ammunition that the text names.

    Many names are everyday words, so a name must stand alone or be called rounds.
    """
    text, named = text.lower(), set()
    for found in ANY_ROUNDS.finditer(text):
        before, after = text[: found.start()].rstrip(), text[found.end() :]
        alone = (before[-1:] in ",;•|(/:" or before.endswith("with")) and re.match(ENDS, after)
        if alone or re.match(ROUND_NOUN, after):
            named.add(row_of(ROUNDS, found))
    return next((name for name in ROUNDS if name in named), None)


def toxin_in(text: str) -> str | None:
    found = re.search(rf"\b(?:{'|'.join(map(re.escape, TOXINS_BY_NAME))})\b", text.lower())
    return TOXINS_BY_NAME[found[0]] if found else None


def tells_of_gun(text: str) -> bool:
    return bool(figures_in(text) or traits_in(text) or rounds_in(text) or toxin_in(text) or is_unlimited(text))
