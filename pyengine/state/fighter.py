"""One fighter: a `Sheet` of what they are, and a `Status` of what has happened to them. Their JSON is flat."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyengine.book.catalogue import MODIFIERS, WARE, Item
from pyengine.book.effects import HELD, Effect
from pyengine.book.threats import THREATS
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, all_fields, but, filled
from pyengine.parsing.reading import Json, flag, given_keys, one_of, patched, plain, schema, spelled_as, within
from pyengine.state.conditions import DOWN, HELPLESS, OUT, STANCES, Condition, all_but, in_order
from pyengine.state.passing import INFECTION_A_LEVEL, Passing, passing_of, undoubled
from pyengine.state.sheet import POOLS, Sheet, ware_level
from pyengine.state.stats import Stats, derive
from pyengine.state.status import FRESH, HOLDING, MOST_WOUNDS_IGNORED, Status, ThisTurn

# `pool_max` is another way to write a pool: with it, `pools` is the points left rather than the size.
# `chi_doubled` says that the given figures have what a high Infection Rating adds, which the rules add by themselves.
FIGHTER_KEYS = schema(Sheet) | {"pool_max": schema(Sheet)["pools"], "chi_doubled": (flag, False)} | schema(Status)
# The keys of a sheet from which nothing is derived.
LABELS = frozenset(("name", "identity", "pattern", "side", "own_dice", "threat_group", "initiative_group"))
# The fields of a status that say what a fighter has to strike with.
OF_THE_KIT = frozenset(("wielding", "weapons", "used", "suit_damage"))
ENDED_BY_DEATH = ("until", "failed_aid", "doses", "effects", "sights", "suppressing", "airless_since")
status_fields, turn_fields = all_fields(Status), all_fields(ThisTurn)


@dataclass(slots=True, unsafe_hash=True)
class Fighter:
    """Only a working copy is ever changed. It is not frozen, since a frozen one is slow to make and to read."""

    sheet: Sheet
    status: Status
    # These two follow from the sheet. They are carried along because they are read so often, and it seldom changes.
    name: str = field(compare=False, repr=False)
    stats: Stats = field(compare=False, repr=False)
    known_kit: "Kit | None" = field(default=None, compare=False, repr=False)

    def but(self, **changes: Any) -> "Fighter":
        """A copy with these fields of the status changed."""
        kit = self.known_kit if OF_THE_KIT.isdisjoint(changes) else None
        changed = Fighter(self.sheet, but(self.status, **changes), self.name, self.stats, kit)
        if "effects" in changes or "infection" in changes:
            changed.restate()
        return changed

    def copy(self) -> "Fighter":
        """A working copy. Its status may be changed in place, but for the fields `OF_THE_KIT`."""
        status = Status(*status_fields(self.status))
        status.this_turn = ThisTurn(*turn_fields(status.this_turn))
        return Fighter(self.sheet, status, self.name, self.stats, self.known_kit)

    def with_status(self, status: Status) -> "Fighter":
        return Fighter(self.sheet, status, self.name, self.stats).but(effects=status.effects)

    def with_sheet(self, **changes: Any) -> "Fighter":
        """A copy with these fields of the sheet changed, and its stats derived again."""
        sheet = but(self.sheet, **changes)
        stats = self.stats if LABELS.issuperset(changes) else derive(sheet, self.stats.passing)
        return Fighter(sheet, self.status, sheet.name, stats)

    def as_json(self) -> Json:
        return {**plain(self.sheet), **plain(self.status)}

    def as_scenario(self) -> Json:
        """The JSON that programs are given: a pool that has been drawn on has its points left, and its `pool_max`."""
        data, sizes = self.as_json(), self.stats.pool_max
        written = [pool for pool in sizes if pool in self.status.spent or self.stats.on_top(f"pools.{pool}")]
        if written:
            data["pools"] = {pool: self.points[pool] for pool in sizes if pool in written or pool in self.sheet.pools}
            data["pool_max"] = {pool: sizes[pool] for pool in written}
        return {name: data[name] for name in FIGHTER_KEYS if name in data and name != "spent"}

    @property
    def identity(self) -> str:
        return self.sheet.identity or self.name

    @property
    def points(self) -> dict[str, int]:
        """What is left in each of the fighter's pools."""
        return {pool: most - self.status.spent.get(pool, 0) for pool, most in self.stats.pool_max.items()}

    def bonus_points(self, pool: str) -> int:
        """What drugs and sleights add to a pool for now."""
        sizes, own = self.stats.pool_max, self.stats.under(self.sheet, ()).pool_max
        return max(0, sizes.get(pool, 0) - own.get(pool, 0))

    @property
    def base_infection(self) -> int:
        return INFECTION_A_LEVEL * self.stats.level("psi")

    @property
    def infection(self) -> int:
        return self.base_infection if self.status.infection is None else self.status.infection

    @property
    def is_influenced(self) -> bool:
        """Whether an influence effect lasts, which keeps the Infection Rating from falling."""
        return any(each.flagged("influence") for each in self.status.effects)

    def is_known(self, figure: str) -> bool:
        """Whether a key of the sheet, a skill or a kind of armor can be relied on, and is not a mere default."""
        sheet = self.sheet
        if not sheet.unknown:
            return True
        return figure in sheet.armor or figure in sheet.skills or getattr(sheet, figure, None) is not None

    def grenade_size(self, grenade: str) -> str:
        return "standard" if grenade in self.sheet.standard_grenades else "mini"

    def collapse(self, damage: int) -> Condition | None:
        """What this much damage in all leaves the fighter."""
        if damage >= self.stats.death_rating:
            return Condition.DEAD
        return Condition.UNCONSCIOUS if damage >= self.stats.durability else None

    def has(self, *conditions: Condition) -> Condition | None:
        """The first of these conditions that the fighter is in."""
        if present := self.status.conditions:
            for condition in conditions:
                if condition in present:
                    return condition
        return None

    @property
    def out(self) -> bool:
        conditions = self.status.conditions
        # The gravest comes first.
        return conditions[0] in OUT if conditions else False

    @property
    def beaten(self) -> bool:
        """Whether they are out, or have given up."""
        return self.out or (bool(self.status.effects) and any(each.flagged("quits") for each in self.status.effects))

    def is_under(self, effect: str) -> bool:
        return bool(self.status.effects) and any(each.id == effect for each in self.status.effects)

    @property
    def wounds_ignored_now(self) -> int:
        return min(self.stats.wounds_ignored + self.status.wounds_shrugged, MOST_WOUNDS_IGNORED)

    @property
    def wounds_felt(self) -> int:
        return max(0, self.status.wounds - self.wounds_ignored_now) if self.status.wounds else 0

    def weight_felt(self, gravity: Effect) -> int:
        """High gravity is as so many wounds, and is ignored as they are."""
        to_spare = max(0, self.wounds_ignored_now - self.status.wounds)
        return min(0, gravity.modifier - to_spare * MODIFIERS["wounds"].value + self.stats.bonus["acclimated"])

    @property
    def traumas_felt(self) -> int:
        return max(0, self.status.traumas - self.traumas_ignored_now) if self.status.traumas else 0

    @property
    def traumas_ignored_now(self) -> int:
        return min(self.stats.bonus["traumas_ignored"] + self.status.traumas_shrugged, MOST_WOUNDS_IGNORED)

    @property
    def armor(self) -> Mapping[str, int]:
        """What is left of it."""
        lost, whole = self.status.armor_lost, self.stats.armor
        return {part: max(0, rating - lost.get(part, 0)) for part, rating in whole.items()} if lost else whole

    @property
    def working_suit(self) -> Item | None:
        suit = self.stats.suit
        return suit if suit and self.status.suit_damage < suit.effects["suit_durability"] else None

    def with_effect(self, changed: Effect) -> "Fighter":
        """A copy in which this effect replaces the one of the same name."""
        return self.but(effects=tuple(changed if each.name == changed.name else each for each in self.status.effects))

    def without_effects(self, ends: Callable[[Effect], object]) -> "Fighter":
        """A copy without the effects and toxins that `ends` picks, or the conditions that they brought."""
        status = self.status
        kept = tuple(each for each in status.effects if not ends(each))
        brought = {name for each in status.effects for name in each.brings} - {
            name for each in kept for name in each.brings
        }
        freed = self.but(doses=tuple(each for each in status.doses if not ends(each.effect)), effects=kept)
        return freed.losing(*map(Condition, brought))

    @property
    def kit(self) -> "Kit":
        """Fighters who differ only in what has happened to them have the very same one."""
        if self.known_kit is None:
            own = {name: getattr(self.status, name) for name in OF_THE_KIT}
            key, kits = (self.name, *own.values()), self.stats.kits
            if key not in kits:
                kits[key] = Kit(Fighter(self.sheet, Status(**own), self.name, self.stats))
            self.known_kit = kits[key]
        return self.known_kit

    @property
    def ready_weapons(self) -> tuple[Weapon, ...]:
        """What the fighter can attack with, without drawing anything."""
        return self.kit.ready

    @property
    def stowed_weapons(self) -> tuple[Weapon, ...]:
        """Carried weapons and retracted implants."""
        return self.kit.stowed

    def gaining(self, condition: Condition, until: int | None = None) -> "Fighter":
        (copy := self.copy()).gain(condition, until)
        return copy

    def losing(self, *conditions: Condition) -> "Fighter":
        if not self.has(*conditions):
            return self
        (copy := self.copy()).lose(conditions)
        return copy

    @property
    def entangled(self) -> bool:
        return any(each.needs == Condition.GRAPPLED for each in self.status.effects)

    def taken_hold_of(self) -> "Fighter":
        """A holder in the fight takes the place of one outside it, but not of a net."""
        return self if self.entangled else self.losing(Condition.GRAPPLED)

    def lowering_gun(self) -> "Fighter":
        """No longer aiming, following up a shot or suppressing."""
        return self.but(sights=None, suppressing=None) if self.status.sights or self.status.suppressing else self

    def letting_go(self) -> "Fighter":
        return self.but(holding=None, hold_rank=0, until=self.status.until.without(HOLDING))

    def in_turn(self, **changes: Any) -> "Fighter":
        """A copy with these fields of `this_turn` changed."""
        return self.but(this_turn=but(self.status.this_turn, **changes))

    def settled(self) -> "Fighter":
        (copy := self.copy()).settle()
        return copy

    # The rest change a working copy in place.

    def restate(self) -> None:
        """Have the stats follow the effects. Bonus points that go are lost if unspent, and forgiven if spent."""
        status, was = self.status, self.stats
        if (passing := passing_of(status.effects, status.infection)) == was.passing:
            return
        self.stats, self.known_kit = was.under(self.sheet, passing), None
        sizes = self.stats.pool_max
        lost = {pool: max(0, size - sizes.get(pool, 0)) for pool, size in was.pool_max.items()}
        forgiven = {pool: min(lost.get(pool, 0), points) for pool, points in status.bonus_spent.items()}
        owed = {pool: max(0, points - forgiven.get(pool, 0)) for pool, points in status.spent.items()}
        status.spent = FrozenMap({pool: min(owed[pool], size) for pool, size in sizes.items() if pool in owed})
        status.bonus_spent = FrozenMap(
            {pool: n - forgiven[pool] for pool, n in status.bonus_spent.items() if n > forgiven[pool]}
        )

    def gain(self, condition: Condition, until: int | None = None) -> None:
        """Be in this condition through turn `until`, or for good. If they are in it already, the later end holds."""
        status = self.status
        if condition not in status.conditions:
            status.conditions = in_order((*status.conditions, condition))
            if until is not None:
                status.until = status.until | {condition: until}
        elif condition in status.until:
            others = status.until.without(condition)
            status.until = others if until is None else others | {condition: max(until, status.until[condition])}

    def lose(self, conditions: tuple[Condition, ...]) -> None:
        """Be out of these conditions, and rid of the effects that go with them."""
        status = self.status
        kept = all_but(status.conditions, conditions)
        if len(kept) == len(status.conditions):
            return
        status.conditions, status.until = kept, status.until.without(*conditions)
        if status.failed_aid:
            status.failed_aid = status.failed_aid.without(*conditions)
        if status.effects:
            status.effects = tuple(
                each
                for each in status.effects
                if each.needs not in conditions and not (each.brings and set(each.brings) <= set(conditions))
            )

    def settle(self) -> None:
        """Take on the conditions that their damage and other conditions imply."""
        status = self.status
        if collapse := self.collapse(status.damage):
            self.gain(collapse)
        # The gravest comes first.
        gravest = status.conditions[0] if status.conditions else None
        if gravest not in HELPLESS:
            if status.sights and self.has(Condition.BLINDED):
                status.sights = None
            return
        if gravest in DOWN:
            status.this_turn.delaying = False
        if gravest is Condition.DEAD:
            for name in ENDED_BY_DEATH:
                setattr(status, name, getattr(FRESH, name))
            status.conditions = (Condition.DEAD, Condition.PRONE)
            self.restate()
            return
        self.lose(STANCES)
        status.sights = status.suppressing = None
        if gravest in OUT:
            self.gain(Condition.PRONE)


class Kit:
    """A fighter's body and melee weapons. What depends on nothing else is worked out once, with the kit as its key."""

    def __init__(self, bare: Fighter) -> None:
        # The fighter with these weapons, and as if nothing had happened to them.
        self.bare = bare
        self.known: dict[Hashable, Any] = {}
        status, stats = bare.status, bare.stats
        ready = (*status.wielding, *(each for each in status.weapons if each.always_ready))
        built_in = (*stats.natural_attacks, *(each for each in stats.implants if each.id == "eelware"), UNARMED)
        listed = {each.id for each in ready}
        self.ready = (*ready, *(each for each in built_in if each.id not in listed))
        listed = {"eelware", *(each.id for each in status.wielding + status.weapons + status.used)}
        retracted = (each for each in stats.implants if each.id not in listed)
        self.stowed = (*(each for each in status.weapons if not each.always_ready), *retracted)


def allied(one: Fighter, other: Fighter) -> bool:
    """A fighter without a side is on a side of their own."""
    return one.name == other.name or (one.sheet.side is not None and one.sheet.side == other.sheet.side)


def band(fighter: Fighter) -> tuple[str | None, str | None]:
    """A key that those who act together share. One who changes sides keeps only the group's Initiative roll."""
    return fighter.sheet.initiative_group, fighter.sheet.side


def with_template(value: object) -> object:
    """A template supplies whatever is not given. It is not kept, so that what a fighter has lost stays lost."""
    given = spelled_as(value, (*FIGHTER_KEYS, "template"))
    if (template := given.pop("template", None)) is None:
        return given
    start = THREATS[within("template", one_of(THREATS), template)].fighter
    if isinstance(ware := given.get("ware"), list | tuple):
        # Ware that is given takes the place of the template's, but leaves it its powers.
        powers = (each for each in start.get("ware", ()) if each in WARE and WARE[each].group == "power")
        given["ware"] = [*ware, *(each for each in powers if each not in ware)]
    return patched(start, {name: each for name, each in given.items() if each is not None})


def fighter(value: object) -> Fighter:
    """Read a fighter's flat JSON into its two halves."""
    given = given_keys(FIGHTER_KEYS, with_template(value))
    if "name" not in given:
        raise InputError("is required", "name")
    given = undoubled(given) if given.pop("chi_doubled", False) else given
    happened = {name: given.pop(name) for name in given.keys() & schema(Status)}
    left, most = given.pop("pools", FrozenMap()), given.pop("pool_max", {})
    for pool in (pool for pool in most if left.get(pool, 0) > most[pool]):
        raise InputError(f"must be at most the pool's maximum, {most[pool]}, not {left[pool]}", "pools", pool)
    if "added" in given:
        listed = {*given.get("worn", ()), *(ware_level(entry)[0] for entry in given.get("ware", ()))}
        given["added"] = tuple(each for each in dict.fromkeys(given["added"]) if each in listed)
    passing = passing_of(happened.get("effects", ()), happened.get("infection"))
    sheet, stats = sized(filled(Sheet, given | {"pools": left.without(*most)}), most, passing)
    if happened.get("infection") == INFECTION_A_LEVEL * stats.level("psi"):
        del happened["infection"]
    if stats.death_rating < stats.durability:
        raise InputError(
            f"must be at least the Durability, {stats.durability}, not {stats.death_rating}", "death_rating"
        )
    gone = {pool: most[pool] - left.get(pool, most[pool]) for pool in most} | happened.pop("spent", {})
    spent = FrozenMap({pool: min(gone[pool], size) for pool, size in stats.pool_max.items() if pool in gone})
    return Fighter(sheet, tidied(filled(Status, happened | {"spent": spent})), sheet.name, stats).settled()


def sized(sheet: Sheet, most: Mapping[str, int], passing: Passing) -> tuple[Sheet, Stats]:
    """The sheet with pools of these sizes. One that the morph and ware give anyway is left to follow them."""
    stats = derive(sheet, passing)
    sizes = {
        pool: max(0, size - stats.on_top(f"pools.{pool}"))
        for pool, size in most.items()
        if size != stats.pool_max.get(pool)
    }
    if not sizes:
        return sheet, stats
    given = sheet.pools | sizes
    sheet = but(sheet, pools=FrozenMap({pool: given[pool] for pool in POOLS if pool in given}))
    return sheet, derive(sheet, passing)


def tidied(status: Status) -> Status:
    """The status with its conditions in order, and no timer or count for a condition that it lacks."""
    timed = (*status.conditions, *((HOLDING,) if status.holding else ()))
    return but(
        status,
        conditions=in_order(status.conditions),
        old_wounds=min(status.old_wounds, status.wounds),
        recovery=status.recovery.within(status.damage, status.wounds),
        effects=tuple(each for each in status.effects if each.needs in (None, HELD, *timed)),
        grenades=FrozenMap({name: count for name, count in status.grenades.items() if count}),
        until=FrozenMap({name: turn for name, turn in status.until.items() if name in timed}),
        failed_aid=FrozenMap({name: count for name, count in status.failed_aid.items() if name in timed}),
    )
