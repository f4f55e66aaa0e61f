"""Effects: whatever lasts on a fighter and runs by itself, such as a toxin, a fire, pain, or the GM's own invention.

Every effect has the same few fields, so a new one is a row of `effects.tsv`, `toxins.tsv`, `drugs.tsv` or
`sleights.tsv`. `rules/lasting.py` runs them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pyengine.book.catalogue import DRUG_ROWS, SLEIGHT_ROWS, TOXINS, Toxin, dice_in, rows
from pyengine.book.dice import Formula, formula
from pyengine.book.sleights import CHI
from pyengine.book.weapons import ARMOR_TYPES, slug, trait_list
from pyengine.parsing import reading
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, key, label, list_of, one_of, text, whole

HELD = "held"
BROUGHT = ("unconscious", "incapacitated", "immobilized", "dazed", "blinded", "deafened", "confused")
LONGEST_EFFECT = 1_000_000
FURTHEST_TURN = 1000 * LONGEST_EFFECT
turn_number = whole(-FURTHEST_TURN, FURTHEST_TURN)
turn_count = whole(0, LONGEST_EFFECT)
LOWEST_MODIFIER = -999
effect_modifier = whole(LOWEST_MODIFIER, -LOWEST_MODIFIER)
HEAVY_STEP = 0.2
TURNS_A_MINUTE = 20
TURNS_AN_HOUR = 60 * TURNS_A_MINUTE
TURNS_A_DAY = 24 * TURNS_AN_HOUR
HIGHEST_LEVEL = 999


@dataclass(frozen=True, kw_only=True)
class Effect:
    id: str | None = key(label, None)
    name: str = key(label)
    # The effect begins at the end of turn `starts`, or at once if that is None. It is over at the end of turn `until`.
    starts: int | None = key(turn_number, None)
    until: int | None = key(turn_number, None)
    # In place of `until`, the turns left after this one. A count means the same in each of a character's fights.
    left: int | None = key(turn_count, None)
    # How many times over it gives what its row does, and the skill, sense or sleight that it concerns.
    level: int = key(whole(0, HIGHEST_LEVEL), 1)
    about: str | None = key(label, None)
    # Damage at the end of each turn, or of only the first `damage_turns` turns.
    damage: Formula = key(formula, Formula())
    damage_turns: int | None = key(turn_count, None)
    armor: str = key(one_of((*ARMOR_TYPES, "none")), "none")
    traits: tuple[str, ...] = key(trait_list, ())
    heals: int = key(turn_count, 0)
    # A modifier on all of its bearer's tests.
    modifier: int = key(effect_modifier, 0)
    # A modifier on attacks against its bearer, the one other fighter whom it concerns, and whether damage is halved.
    to_hit: int = key(effect_modifier, 0)
    against: str | None = key(label, None)
    halves: bool = key(flag, False)
    # A modifier on the check to get free of it.
    escape: int = key(effect_modifier, 0)
    # The `escape` modifier of each layer under this one, innermost first. Each layer takes a check of its own.
    under: tuple[int, ...] = key(list_of(effect_modifier), ())
    # The damage dealt so far, for an effect whose damage adds up toward wounds.
    dealt: int = key(turn_count, 0)
    # The aptitude that is checked when it takes hold, and the condition or the effect that a failure brings.
    check: str | None = key(one_of(("som", "ref", "wil")), None)
    failure: str | None = key(slug, None)
    # The effect ends when its bearer is no longer `grappled` by something outside the fight, or `held` by a fighter.
    needs: str | None = key(one_of(("grappled", HELD)), None)
    # The conditions that come and go with it.
    brings: tuple[str, ...] = key(list_of(one_of(BROUGHT)), ())
    # Whether a complex action ends it, and whether it outlasts the fight.
    shaken_off: bool = key(flag, False)
    lingers: bool = key(flag, False)
    halved: bool = key(flag, False)
    note: str = key(text, "")

    def as_json(self) -> Json:
        """The keys that differ from the effect's row in the table, or from the defaults if it has no row."""
        row = LISTED.get(self.id or "")
        return {
            name: reading.plain(value)
            for name, (_, default) in reading.schema(Effect).items()
            if (value := getattr(self, name)) != (getattr(row, name) if row and name != "id" else default)
        }

    def flagged(self, mark: str) -> bool:
        """Whether the effect's row in the table has this flag."""
        return mark in FLAGS.get(self.id, ())

    def ends(self, turn: int) -> int | None:
        """The turn at whose end it is over, as seen from this one."""
        return self.until if self.left is None else turn + self.left

    @property
    def source(self) -> str:
        """The name that the log gives as the source of the effect's damage."""
        return EFFECT_ROWS.get(self.id or "", {}).get("source") or self.name

    @property
    def acts_each_turn(self) -> bool:
        return bool(self.damage or self.heals) and self.damage_turns is None

    def lasting(self, turn: int, turns: int | None, delay: int = 0) -> "Effect":
        """This effect, begun in `turn`.

        An effect that acts at the end of each turn acts `turns` times and is then over.
        """
        if self.flagged("lingers") and turns is not None:
            return but(self, left=min(turns, LONGEST_EFFECT))
        first = turn + delay
        until = None if turns is None else first + turns - self.acts_each_turn
        return but(self, starts=first if delay or self.check or self.damage_turns else None, until=until)


def listed_effect(row: dict[str, str]) -> Effect:
    return Effect(
        id=row["id"],
        name=row["name"],
        damage=dice_in(row["damage"]),
        armor=row["armor"] or "none",
        traits=tuple(row["traits"].split()),
        heals=int(row["heals"] or 0),
        modifier=int(row["modifier"] or 0),
        escape=int(row["escape"] or 0),
        to_hit=int(row["to_hit"] or 0),
        check=row["check"] or None,
        failure=row["failure"] or None,
        needs=row["needs"] or None,
        brings=tuple(row["brings"].split()),
        halves="halves" in row["flags"],
        shaken_off="shaken-off" in row["flags"],
        lingers="lingers" in row["flags"],
        note=row["note"],
    )


def toxin_effect(toxin: Toxin) -> Effect:
    return Effect(
        id=toxin.id,
        name=toxin.name,
        damage=toxin.damage,
        damage_turns=toxin.damage_turns,
        modifier=toxin.modifier,
        check=toxin.check or None,
        failure=toxin.failure or None,
        note=toxin.note,
    )


def drug_row(row: dict[str, str]) -> dict[str, str]:
    turns = row["minutes"] and str(int(row["minutes"]) * TURNS_A_MINUTE)
    return {"id": row["id"], "name": row["name"], "turns": turns, "modifier": row["modifier"], "flags": "drug lingers"}


def sleight_row(row: dict[str, str]) -> dict[str, str]:
    flag = {"sustained": "sustained", "minutes": "lingers", "hours": "lingers"}.get(row["lasts"], "")
    # Nothing tells its victim of one that changes no figure, so it is kept from their player.
    unfelt = row["aim"] == "foe" and not any(row[name] for name in ("gives", "modifier", "brings", "about"))
    return row | {"flags": f"{row['flags']} {flag} sleight {'unfelt' if unfelt else ''}"}


def effect_rows() -> Iterator[dict[str, str]]:
    own = rows("effects")
    sleights = (row for row in SLEIGHT_ROWS.values() if row["lasts"] != "instant" or row["does"] == "effect")
    pushed = ({"id": name, "name": f"{item.name}, pushed", "flags": "lingers sleight"} for name, item in CHI.items())
    for row in (*own, *map(drug_row, DRUG_ROWS.values()), *map(sleight_row, sleights), *pushed):
        yield dict.fromkeys(own[0], "") | row


EFFECT_ROWS = {row["id"]: row for row in effect_rows()}
FLAGS: dict[str | None, list[str]] = {name: row["flags"].split() for name, row in EFFECT_ROWS.items()}
EFFECTS = {name: listed_effect(row) for name, row in EFFECT_ROWS.items()}
TOXIN_EFFECTS = {name: toxin_effect(toxin) for name, toxin in TOXINS.items()}
LISTED = EFFECTS | TOXIN_EFFECTS


def high_gravity(gravity: float) -> Effect:
    """The effect of high gravity: the penalty of a wound for each 0.2 g over 1."""
    steps = max(1, int(round((gravity - 1) / HEAVY_STEP, 6)))
    return but(EFFECTS["heavy"], modifier=max(steps * EFFECTS["heavy"].modifier, LOWEST_MODIFIER))


def is_heavy(gravity: float) -> bool:
    return gravity >= 1 + HEAVY_STEP


def usual_turns(name: str) -> int | None:
    """A drug can last for more turns than a roll may come to."""
    turns = EFFECT_ROWS[name]["turns"]
    return int(turns) if turns.isdecimal() else dice_in(turns).static if turns else None


def begun(name: str, turn: int, turns: int | None = None) -> Effect:
    """An effect from the table, begun in `turn`.

    Without `turns`, it lasts as its row says, taking the mean of any dice.
    """
    delay = int(EFFECT_ROWS[name]["delay"] or 0)
    return EFFECTS[name].lasting(turn, usual_turns(name) if turns is None else turns, delay)


def effect(value: object, table: Mapping[str, Effect] = EFFECTS) -> Effect:
    """Read an id, an id with changes, or an effect of one's own."""
    given = reading.given_keys(reading.schema(Effect), value if isinstance(value, dict) else {"id": value})
    if "id" not in given:
        return reading.record(Effect)(value)
    return but(table[reading.within("id", one_of(table), given.pop("id"))], **given)
