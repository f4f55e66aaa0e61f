"""A fighter's draft, which a reader fills in, and the final check that turns it into a valid fighter."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pyengine.book.catalogue import ARMOR, GRENADES, WARE
from pyengine.book.dice import half
from pyengine.book.sleights import SLEIGHTS
from pyengine.errors import InputError
from pyengine.importers.armor import armor_in, worn_of
from pyengine.importers.found import Found, Imported
from pyengine.importers.movement import rate_in
from pyengine.importers.skips import at_most, in_a_list, one_line
from pyengine.importers.ware import armored, uncounted
from pyengine.parsing.reading import LONGEST_TEXT, Json
from pyengine.state.fight import MOST_FIGHTERS
from pyengine.state.fighter import FIGHTER_KEYS

LONGEST_NAME = 80
MOST_ATTACKS = 50
MOST_REMARKS = 50
MOST_SKIPPED = 400
LONGEST_REMARK = 6000
TOO_MANY = f"holds more than {MOST_FIGHTERS} fighters. Import them in smaller parts."
HEALTH = ("durability", "wound_threshold", "death_rating")
MATTERS = ("name", "durability", "kind", "melee", "fray", "armor", "som", "initiative")
# Penalties that the rules do not apply to a gun with a skill of its own, since that skill includes them.
IN_THE_SKILL = {"fixed": "the −20 for a fixed gun", "lacks-smartlink": "the −10 for having no smartlink"}
LABELS = {"kind": "biomorph or synthmorph"} | {
    name: name.upper() for name in ("som", "ref", "int", "wil", "cog", "sav")
}


def key_label(key: str) -> str:
    return LABELS.get(key, key.replace("_", " ").replace("-", " ").replace(":", ": ").title())


@dataclass
class Draft:
    format: str
    name: str = ""
    # Keyed as a fighter is. A nested key is written with a dot: `pools.vigor`.
    figures: Json = field(default_factory=dict)
    weapons: list[Json] = field(default_factory=list)
    ranged: list[Json] = field(default_factory=list)
    # Guns that are only named in a list. If one is also in `ranged`, the two are the same gun.
    carried_guns: list[Json] = field(default_factory=list)
    # The count of each grenade, by id. None where the source gives no count.
    grenades: dict[str, int | None] = field(default_factory=dict)
    # Spare ammunition, in the source's words.
    spares: list[str] = field(default_factory=list)
    # The level of each piece of ware, by id.
    ware: dict[str, int] = field(default_factory=dict)
    # The ids in `ware` that the source lists under the morph.
    morph_traits: set[str] = field(default_factory=set)
    # Armor that the source names without saying that it is worn: the ids that each piece could have.
    listed_armor: list[tuple[str, ...]] = field(default_factory=list)
    # Each Movement Rate, in the source's words.
    rates: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # Quotations of the text that the reader did not understand.
    unread: list[str] = field(default_factory=list)
    bodiless: bool = False
    carried_only: bool = False
    # Whether a gun's skill is a total even where it equals Guns, as for the mounted guns in the book's stat blocks.
    prints_totals: bool = False

    def give(self, key: str, value: Any) -> None:
        """Set a figure, unless it is set already. A later value usually belongs to a variant or to a piece of gear."""
        if value is not None:
            self.figures.setdefault(key, value)

    def remark(self, sentence: str) -> None:
        self.remarks.append(one_line(sentence, LONGEST_REMARK))

    def wear(self, armor: str) -> None:
        self.figures.setdefault("worn", []).append(armor)

    def list_armor(self, text: str) -> bool:
        """Note the armor that the text names. Returns false if it names none, or has other words too."""
        pieces = armor_in(text)
        self.ware |= {options[0]: 1 for options in pieces if options[0] in WARE}
        self.listed_armor += (each for each in pieces if each[0] in ARMOR and each not in self.listed_armor)
        return bool(pieces)


def accepted(draft: Draft, what: str, key: str, value: Any) -> bool:
    try:
        FIGHTER_KEYS[key][0](value)
    except InputError as error:
        draft.remark(f"{what} was left out: {' '.join([*map(str, error.path[1:]), error.problem])}.")
        return False
    return True


def checked_figures(draft: Draft) -> Json:
    fighter: Json = {}
    for path, value in draft.figures.items():
        key, _, part = path.partition(".")
        if not part and accepted(draft, key_label(key), key, value):
            fighter[key] = value
        elif part and (value or key != "pools") and accepted(draft, key_label(part), key, {part: value}):
            fighter.setdefault(key, {})[part] = value
    return fighter


def checked_attacks(draft: Draft, key: str, attacks: list[Json]) -> list[Json]:
    if len(attacks) > MOST_ATTACKS:
        draft.remark(f"Only the first {MOST_ATTACKS} attacks were read.")
    named = (attack | {"name": one_line(attack["name"], LONGEST_NAME) or "Attack"} for attack in attacks[:MOST_ATTACKS])
    return [attack for attack in named if accepted(draft, attack["name"], key, [attack])]


def open_to_penalties(draft: Draft, gun: Json) -> Json:
    """Drop a gun's skill if it only repeats the fighter's Guns, so that the rules apply the gun's penalties."""
    penalties = [words for trait, words in IN_THE_SKILL.items() if trait in gun["traits"]]
    if not penalties or "skill" not in gun or draft.prints_totals:
        return gun
    if gun["skill"] == draft.figures.get("skills.guns"):
        return {key: value for key, value in gun.items() if key != "skill"}
    draft.remark(f"{gun['name']}: its skill, {gun['skill']}, is taken to include {' and '.join(penalties)}.")
    return gun


def all_guns(draft: Draft) -> list[Json]:
    described = {gun.get("id") for gun in draft.ranged}
    return [open_to_penalties(draft, gun) for gun in draft.ranged] + [
        gun for gun in draft.carried_guns if gun.get("id", "") not in described
    ]


def count_grenades(draft: Draft) -> None:
    for name, count in draft.grenades.items():
        if count is None:
            draft.remark(f"The {GRENADES[name].name} grenades have no count, so there is 1.")
        draft.give(f"grenades.{name}", 1 if count is None else count)


def note_spares(draft: Draft) -> None:
    if draft.spares:
        spares = f"Spare ammunition, which a reload does not use up: {in_a_list(draft.spares)}."
        draft.figures["notes"] = one_line(f"{draft.figures.get('notes', '')} {spares}", LONGEST_TEXT)


def settle_movement(draft: Draft) -> None:
    if draft.rates and not draft.bodiless:
        rate, remarks = rate_in([one_line(text, LONGEST_TEXT) for text in draft.rates[:MOST_REMARKS]])
        draft.give("movement", rate)
        for remark in remarks:
            draft.remark(remark)


def settle_psi(draft: Draft) -> None:
    """A source that lists a psi-gamma sleight need not also list the trait that it takes."""
    if any(name in SLEIGHTS and not SLEIGHTS[name].chi for name in draft.ware):
        draft.ware["psi"] = WARE["psi"].levels


def settle_health(draft: Draft, fighter: Json) -> None:
    if draft.bodiless:
        draft.remark("This is an infomorph, with no body. Any Durability and armor are for the mesh, and were skipped.")
        for key in (*HEALTH, "armor", "kind"):
            fighter.pop(key, None)
    durability = fighter.get("durability")
    for key, sign in (("wound_threshold", -1), ("death_rating", 1)):
        if key in fighter and (durability is None or (fighter[key] - durability) * sign < 0):
            draft.remark(f"{key_label(key)} {fighter.pop(key)} was left out, since no Durability fits it.")
    if durability and "death_rating" in fighter:
        by_rating = {durability + half(durability): "biomorph", durability * 3 // 2: "biomorph"}
        if kind := (by_rating | {2 * durability: "synthmorph"}).get(fighter["death_rating"]):
            fighter["kind"] = kind


def settle_armor(draft: Draft, fighter: Json) -> None:
    worn = fighter.get("worn", [])
    listed = [options for options in draft.listed_armor if not set(options) & set(worn)]
    if not listed:
        return
    chosen = worn_of(listed, worn, draft.ware, fighter.get("armor", {}))
    fighter |= {"worn": worn + chosen} if chosen else {}
    why = "the armor’s figures do not include it" if "armor" in fighter else "it would be another layer"
    for options in listed:
        if not (piece := next((each for each in options if each in chosen), None)):
            draft.remark(f"{ARMOR[options[0]].name} is listed, but was not put on: {why}.")
        elif len(options) > 1:
            draft.remark(f"The armor was taken for the book’s {ARMOR[piece].name}.")


def missing_from(fighter: Json) -> tuple[str, ...]:
    """The important keys that the fighter lacks, and that the rules cannot derive."""
    derived = {"initiative": "ref" in fighter and "int" in fighter, "armor": armored(fighter)}
    return tuple(key for key in MATTERS if key not in fighter and not derived.get(key))


def finished(draft: Draft, name: str) -> Found:
    count_grenades(draft)
    note_spares(draft)
    settle_movement(draft)
    settle_psi(draft)
    fighter = checked_figures(draft) | ({"name": name} if name else {})
    settle_health(draft, fighter)
    settle_armor(draft, fighter)
    either = (name for name in draft.ware if name in WARE and WARE[name].belongs_to == "either")
    morph_traits = [name for name in either if name in draft.morph_traits]
    weapons = checked_attacks(draft, "weapons", draft.weapons)
    lists = {"weapons": weapons, "ranged": checked_attacks(draft, "ranged", all_guns(draft))}
    ware = {"ware": uncounted(draft.ware, weapons), "morph_traits": morph_traits}
    fighter |= {key: each for key, each in (lists | ware).items() if each}
    in_order = {key: fighter[key] for key in FIGHTER_KEYS if key in fighter}
    return Found(in_order, missing_from(fighter), at_most(draft.remarks, MOST_REMARKS), draft.carried_only)


def unique(names: Iterable[str]) -> Iterable[str]:
    """Number any repeated names: the second Guard becomes Guard 2."""
    last_number: dict[str, int] = {}
    for name in names:
        numbered = name
        while name and numbered.casefold() in last_number:
            last_number[name.casefold()] += 1
            numbered = f"{name} {last_number[name.casefold()]}"
        last_number[numbered.casefold()] = 1
        yield numbered


def imported(found: Iterable[Draft], skipped: Iterable[str] = ()) -> Imported | None:
    """`skipped` is read after `found`, so a reader may add to it as it goes."""
    drafts = list(islice(found, MOST_FIGHTERS + 1))
    if len(drafts) > MOST_FIGHTERS:
        raise InputError(TOO_MANY)
    names = unique(one_line(draft.name, LONGEST_NAME) for draft in drafts)
    formats = " and ".join(dict.fromkeys(draft.format for draft in drafts))
    return Imported(formats, tuple(map(finished, drafts, names)), at_most(skipped, MOST_SKIPPED)) if drafts else None
