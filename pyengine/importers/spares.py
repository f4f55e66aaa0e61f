"""Spare ammunition. The rules count only the rounds in a gun, so the rest goes into the fighter's notes."""

import re

from pyengine.importers.draft import Draft
from pyengine.importers.skips import one_line

LONGEST = 80
CLIPS = r"(?:mag(?:azine)?s?|clips?|reloads?)"
# Spares that are listed among a gun's own figures. There, a plain `30 rounds` is the capacity.
BESIDE_A_GUN = re.compile(
    rf"\b[0-9]{{1,4}} ?x? (?:(?:spare|extra) (?:{CLIPS}|rounds?)\b|spares?\b(?! \w)"
    r"|(?:magazines|mags|clips|reloads?)\b)",
    re.IGNORECASE,
)
AS_AN_ITEM = re.compile(
    rf"(?:[0-9]{{1,4}}|spare|extra) ?x? (?:[\w-]+ ){{0,3}}(?:{CLIPS}|rounds|rds|ammo|ammunition|bullets|\w*missiles)\b"
    r"(?: (?:of|for) .*| ?\(.*\))?|(?:[\w-]+ ){0,3}(?:rounds|ammo|ammunition) ?[x×(] ?[0-9]{1,4}\)?",
    re.IGNORECASE,
)


def read_spare(draft: Draft, item: str) -> bool:
    """Note spare ammunition such as `2 spare mags` or `50 rounds of hollow-point`.

    Returns whether the item was that.
    """
    is_spare = len(item) <= LONGEST and bool(AS_AN_ITEM.fullmatch(item))
    if is_spare:
        draft.spares.append(one_line(item, LONGEST))
    return is_spare


def without_spares(draft: Draft, gun: str, details: str) -> str:
    draft.spares += (f"{each} for the {gun}" for each in BESIDE_A_GUN.findall(details))
    return BESIDE_A_GUN.sub("", details).replace("()", "").strip()
