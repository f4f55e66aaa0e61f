"""Guns and grenades in a text: as attacks with figures, or as mere names in a list."""

import re

from pyengine.book.dice import formula
from pyengine.book.guns import AMMO, GUNS, SETTINGS, Gun
from pyengine.errors import InputError
from pyengine.importers import gun_words, guns
from pyengine.importers.draft import Draft
from pyengine.importers.grenades import add_grenades, make_standard, size_by_dice, warhead_in
from pyengine.importers.gun_names import gun_named, names_a_gun
from pyengine.importers.skips import quoted
from pyengine.importers.spares import without_spares
from pyengine.importers.text.attacks import (
    DAMAGE,
    DICE,
    GRENADE,
    LEAST_GUN_SKILL,
    OWN_DAMAGE,
    Attack,
    dice_of,
    own_damage,
)
from pyengine.importers.text.tidying import ANY_CASE, as_name, listed
from pyengine.importers.ware import LONGEST_ENTRY
from pyengine.parsing.reading import Json

ENERGY = r"laser|plasma|particle|agonizer|microwave|stunner|torch|beam|flame"
# The label of another setting of the same gun, as in `Pain; Roast mode: DV 2d10`.
SETTING = re.compile(r"(?:^|[,;•] ?)(\w[\w -]{0,14} (?:mode|setting)|roast|stun|pain|lethal):", ANY_CASE)
SHARED_BY_SETTINGS = ("range", "capacity", "rounds")
# Alternative dice, as in `2d10 (BF 3d10)`. They do not give the gun's own modes or rounds.
OTHER_DICE = re.compile(rf"{DICE} ?(\([^()]*?[0-9]d[0-9][^()]*\))")
THROWN = r"\bthrow(?:n|ing)\b"
NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
COUNTS = gun_words.compiled(
    rf"^(?P<count>[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})(?: ?[x×] ?| )",
    r"(?:\bx|×|\b(?:qty|quantity|count|ammo|carries):?) ?(?P<count>[0-9]{1,3})\b",
    r"[(\[](?P<count>[0-9]{1,3}) ?[x×]?[)\]]",
    r"[,;] ?(?P<count>[0-9]{1,3}) (?:carried|left|in all)\b",
    r"[a-z)]:? (?P<count>[0-9]{1,2})$",
)
LOADED_WITH = re.compile(r" ?[(\[]| (?:loaded )?(?:with\b|w/)", ANY_CASE)


def count_in(text: str) -> int | None:
    if re.search(r"^no |\bnone\b", text.lower()):
        return 0
    found = gun_words.first_of(COUNTS, text.lower())
    return (NUMBER_WORDS.get(found["count"]) or int(found["count"])) if found else None


def is_only_grenades(text: str) -> bool:
    shape = rf"(?:[0-9]{{1,3}} ?[x×]? )?([\w /-]{{2,30}}?) {GRENADE} ?[x×(]? ?[0-9]{{0,3}}\)?"
    found = re.fullmatch(shape, text, ANY_CASE) if "grenade" in text.lower() else None
    return bool(found and len(found[1].split()) <= 2 and warhead_in(found[1]))


def read_grenades(draft: Draft, item: str, *, repeated: bool = False) -> bool:
    """Read `3 frag grenades`, `Smoke Grenades (4)` or `Grenades (2 frag, 1 EMP)`. Returns whether it was read."""
    if not (named := re.search(GRENADE, item[:LONGEST_ENTRY], ANY_CASE)):
        return False
    if warhead_in(item[: named.end()]):
        words = item if re.search("tmp|overload", item.lower()) else item[: named.end()]
        if "standard" in item.lower():
            words += " standard"
        return add_grenades(draft, words, count_in(item), repeated=repeated)
    kinds = listed(re.sub(r"[():]| and ", ",", item[named.end() :]))
    if not any(map(warhead_in, kinds)):
        return False
    if sum(bool(warhead_in(each)) for each in kinds) == 1:
        return add_grenades(draft, item, next(filter(None, map(count_in, [item, *kinds])), None), repeated=repeated)
    read = [each for each in kinds if add_grenades(draft, each, count_in(each), repeated=repeated)]
    draft.unread += (quoted(each) for each in kinds if each and each not in read)
    return True


def read_gun_name(draft: Draft, item: str) -> bool:
    """Read `SMG` or `Heavy Pistol (zap rounds)`. Returns whether it is one of the book's guns."""
    name = LOADED_WITH.split(item)[0]
    details = item[len(name) :].strip().replace("[", "(").replace("]", ")")
    if not names_a_gun(name) and not gun_named(item):
        return False
    if gun_named(item) not in (None, gun_named(name)) or "rail" in details.lower():
        name, details = item, ""
    details = without_spares(draft, name, details)
    if re.search("[0-9]", name):
        draft.remark(f"{quoted(name)} was read as one gun.")
    if details and not gun_words.tells_of_gun(details) and not warhead_in(details):
        draft.unread.append(quoted(details))
    gun = described(draft, {"name": name}, details)
    gun["name"] = GUNS[gun["id"]].name if "id" in gun else as_name(name)
    # Gear may list a gun that has a line of its own too.
    draft.carried_guns.append(gun)
    return True


def described(draft: Draft, given: Json, details: str, *, bare: bool = False) -> Json:
    """A gun, completed from its details and the book. `bare` means that its dice do not include its ammunition."""
    words = f"{given['name']}, {details}"
    figures = gun_words.figures_in(words)
    armor = "energy" if re.search(ENERGY, given["name"], ANY_CASE) else "kinetic"
    gun = guns.completed(draft, given | {"armor": armor, "traits": gun_words.traits_in(details)} | figures)
    guns.load(draft, gun, words, in_dice="damage" in given and not bare)
    if "ammo" in gun and "damage" not in given:
        # Leave the ammunition's traits off the gun, so that they go when the ammunition is changed.
        gun["traits"] = [trait for trait in gun["traits"] if trait not in AMMO[gun["ammo"]].traits]
    if gun_words.is_unlimited(details):
        # Drop the id too, or the book's gun would supply a capacity.
        gun = {key: value for key, value in gun.items() if key not in ("id", "capacity")}
    return gun


def is_halved_by_rounds(attack: Attack) -> bool:
    """Whether the dice are halved for the gun's ammunition, as in `DV 2d10 ÷ 2, zap rounds`."""
    ammo = AMMO[gun_words.rounds_in(f"{attack.name}, {attack.details}") or Gun.ammo]
    return ammo.dealt == "half" and bool(re.search(rf"{DICE} ?[÷/] ?2\b", attack.details, ANY_CASE))


def settings_of(name: str, details: str) -> list[tuple[str, str]]:
    """The name and the details of each way to fire a gun."""
    head, *rest = SETTING.split(details)
    return [
        (name, head),
        *((f"{name} ({label})", text.strip()) for label, text in zip(rest[::2], rest[1::2], strict=True)),
    ]


def as_setting_of_last(draft: Draft, name: str) -> tuple[str, Json]:
    """A line such as `Roast Mode` is a setting of the gun above it.

    Returns its full name and the figures that they share.
    """
    last = draft.ranged[-1] if draft.ranged else {}
    other = gun_named(f"{GUNS[last['id']].name.partition('(')[0]} {name}") if last.get("id") in SETTINGS else None
    if other is None or other == last["id"] or gun_named(name):
        return name, {}
    return GUNS[other].name, {key: last[key] for key in SHARED_BY_SETTINGS if key in last}


def read_gun(draft: Draft, attack: Attack) -> None:
    # Figures may follow one another with nothing between them.
    details = re.sub(r"(?i)(\b(?:ss|sa|bf|fa)|[0-9]m?) (?=DV [0-9]*d)", r"\1, ", attack.details.split(". ")[0])
    details = without_spares(draft, attack.name, details)
    if aside := OTHER_DICE.search(details):
        draft.unread.append(quoted(aside[1]))
        details = details.replace(aside[1], "")
    known_as, shared = as_setting_of_last(draft, attack.name)
    ways = settings_of(known_as, details)
    thrown = re.search(THROWN, attack.name, ANY_CASE)
    plain = draft.figures.get("skills.athletics" if thrown else "skills.guns")
    if thrown and attack.skill is None and plain is None:
        draft.remark(f"{attack.name} has no skill, and no Athletics is given, so it is thrown with Guns.")
    for place, (name, text) in enumerate(ways):
        damage = own_damage(text)
        first_setting = ways[1:] and gun_named(name) in (None, gun_named(ways[1][0]))
        if place == 0 and first_setting and not damage:
            # Figures before the first label apply to every setting.
            shared |= gun_words.figures_in(text)
            continue
        name += f" ({damage['mode'].strip()})" if damage and damage["mode"] else ""
        skill = attack.skill if isinstance(attack.skill, int) else plain if damage else None
        given = {"name": name, "skill": skill, "damage": damage and dice_of(damage)}
        given = {key: value for key, value in given.items() if value is not None} | shared
        gun = described(draft, given, text, bare=bool(damage and damage["unread"]))
        gun["name"] = name.replace(known_as, attack.name, 1)
        shared |= {key: gun[key] for key in SHARED_BY_SETTINGS if key in gun and key not in shared}
        guns.keep(draft, gun)


def read_thrown(draft: Draft, attack: Attack) -> None:
    """Read a grenade. If it has a skill and dice of its own, it is a ranged attack as well."""
    details = attack.details.split(". ")[0]
    damage = OWN_DAMAGE.search(details)
    name = f"{attack.name} ({damage['mode'].strip()})" if damage and damage["mode"] else attack.name
    words = name if warhead_in(name) else f"{name} {re.sub(DAMAGE, '', details, flags=ANY_CASE)}"
    # `Frag Grenades (4): 60` has a count and a skill, and `Frag Grenades: 4` only a count.
    skill, count = attack.skill, next(filter(None, map(count_in, (name, f"({details}"))), None)
    if isinstance(skill, int) and skill < LEAST_GUN_SKILL:
        after = re.match(r": ?([0-9]{2,3})\b(?!d)", details)
        skill, count = int(after[1]) if after else None, skill
    warhead = warhead_in(words) if add_grenades(draft, words, count, repeated=True) else None
    size = blast_of(warhead, dice_of(damage)).get("size") if damage else "mini"
    if warhead and size == "standard":
        make_standard(draft, warhead)
    if damage and isinstance(skill, int):
        gun = described(draft, {"name": name, "skill": skill, "damage": dice_of(damage)}, details)
        draft.ranged.append(gun | blast_of(warhead, gun["damage"]))
    elif not warhead:
        draft.remark(f"{attack.name} was skipped: it is not one of the book’s grenades, and has no skill of its own.")
    elif damage and size not in ("mini", "standard"):
        draft.remark(f"{attack.name}: its DV, {dice_of(damage)}, is not the book’s, which stands.")


def blast_of(warhead: str | None, dice: str) -> Json:
    try:
        size = warhead and size_by_dice(warhead, formula(dice))
    except InputError:
        return {}
    return {"family": "seeker", "grenade": warhead, "size": size} if size else {}
