"""What has happened to a fighter: their hurt, their conditions, where their weapons are, and what they have spent.

A `Status` can be hashed, and it holds all that an action can do to a fighter. So the odds use it as a key when they ask
whether they have seen a state before, and a new field is counted there with no further work.

Treat one as frozen, unless it is a working copy: one that `Scene.changing` or `Fighter.copy` has just given you.
"""

from dataclasses import dataclass
from functools import cached_property

from pyengine.book.catalogue import GRENADES, TOXINS
from pyengine.book.dice import half
from pyengine.book.effects import FURTHEST_TURN, TOXIN_EFFECTS, Effect, effect, turn_number
from pyengine.book.guns import Gun, gun
from pyengine.book.power_table import POWERS
from pyengine.book.weapons import ARMOR_TYPES, HIGHEST_SKILL, Weapon, weapon
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import flag, key, label, list_of, map_of, member_of, one_of, record, whole
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.pending import Sights, Suppression, distance
from pyengine.state.points import Point, point
from pyengine.state.sheet import pool_points

# The key of `until` that times the hold.
HOLDING = "holding"
TREATED = (Condition.UNCONSCIOUS, Condition.BLEEDING)
APTITUDES_BOOSTED = ("som", "ref")
MOST_WOUNDS_IGNORED = 3
MOST_BOOST = 2
MOST_TRAUMAS = 99
MOST_WEAPONS = 100
MOST_DOSES = 50
MOST_EFFECTS = 50
MOST_GRENADES = 999
COVERS = ("minor", "moderate", "major")
# Far past any real fight. Totals stop here, so that every state that the rules make can be read back.
LARGEST_TALLY = 1_000_000
FURTHEST_INITIATIVE = 3 * LARGEST_TALLY
tally = whole(0, LARGEST_TALLY)
weapon_list = list_of(weapon, MOST_WEAPONS)


@dataclass(frozen=True, kw_only=True)
class Dose:
    """A toxin in the body. It takes hold when turn `starts` ends."""

    toxin: str = key(one_of(TOXINS))
    starts: int = key(turn_number)
    halved: bool = key(flag, False)
    # The turns that a sleight has added to its time, or taken off it.
    altered: int = key(turn_number, 0)

    @cached_property
    def effect(self) -> Effect:
        toxin = TOXINS[self.toxin]
        turns, damage_turns = (half(each) if self.halved else each for each in (toxin.turns, toxin.damage_turns))
        timed = but(TOXIN_EFFECTS[self.toxin], starts=self.starts, until=self.starts + turns + self.altered)
        return but(timed, damage_turns=damage_turns, halved=self.halved)


@dataclass(frozen=True, kw_only=True)
class Recovery:
    """How far along a fighter's injuries are."""

    # The part of them that is past first aid: it has had some, or other care, or is over a day old.
    treated_damage: int = key(tally, 0)
    treated_wounds: int = key(tally, 0)
    # The hours of rest since they were last hurt, and those toward the next healing by the body and by care.
    hours: int = key(tally, 0)
    body_hours: int = key(tally, 0)
    care_hours: int = key(tally, 0)

    def within(self, damage: int, wounds: int) -> "Recovery":
        """Once their injuries are down to these."""
        if not damage and not wounds:
            return NO_RECOVERY
        return but(
            self, treated_damage=min(self.treated_damage, damage), treated_wounds=min(self.treated_wounds, wounds)
        )


NO_RECOVERY = Recovery()


@dataclass(slots=True, unsafe_hash=True)
class ThisTurn:
    """A fighter's part in the current turn."""

    done: bool = key(flag, False)
    delaying: bool = key(flag, False)
    goes_first: bool = key(flag, False)
    extra_bought: int = key(tally, 0)
    extra_taken: int = key(tally, 0)
    complex_actions: int = key(tally, 0)
    quick_actions: int = key(tally, 0)
    # The stances that ended when they came up. They come back if someone then pays to go first.
    stances_left: tuple[Condition, ...] = key(list_of(member_of(Condition)), ())
    # Whom they have laid a hand on with a quick action, for a sleight.
    touched: str | None = key(label, None)
    # The rest is for a fighter with a place. First the meters gone, and those that a rush has added to the full move.
    moved: int = key(tally, 0)
    rushed: int = key(tally, 0)
    # Whether they have taken or declared a full move, and whether they have attacked without its modifier.
    running: bool = key(flag, False)
    acted_at_ease: bool = key(flag, False)
    stood_up: bool = key(flag, False)
    # Those who have moved or taken cover together with them.
    leads: tuple[str, ...] = key(list_of(label), ())


@dataclass(slots=True, unsafe_hash=True)
class Status:
    wielding: tuple[Weapon, ...] = key(weapon_list, ())
    weapons: tuple[Weapon, ...] = key(weapon_list, ())
    # Weapons as they were before their load was used, so that a reload can put them back.
    used: tuple[Weapon, ...] = key(weapon_list, ())
    dropped: tuple[Weapon, ...] = key(weapon_list, ())
    ranged: tuple[Gun, ...] = key(list_of(gun), ())
    # How many of each kind are carried.
    grenades: FrozenMap[str, int] = key(map_of(whole(0, MOST_GRENADES), GRENADES), {})
    damage: int = key(tally, 0)
    wounds: int = key(tally, 0)
    # Those of them that are known to be more than an hour old.
    old_wounds: int = key(tally, 0)
    # The turns that have been skipped since the last of the others.
    turns_unwounded: int = key(tally, 0)
    recovery: Recovery = key(record(Recovery), NO_RECOVERY)
    # The first turn of the time that they have been without air.
    airless_since: int | None = key(turn_number, None)
    # An async's Infection Rating, unless it is at its base.
    infection: int | None = key(whole(0, HIGHEST_SKILL), None)
    traumas: int = key(whole(0, MOST_TRAUMAS), 0)
    stress: int = key(tally, 0)
    armor_lost: FrozenMap[str, int] = key(map_of(tally, ARMOR_TYPES), {})
    # What a worn suit or exoskeleton has taken itself.
    suit_damage: int = key(tally, 0)
    # How often each power that can run out has been used.
    uses: FrozenMap[str, int] = key(map_of(tally, POWERS), {})
    modifier: int = key(whole(-999, 999), 0)
    conditions: tuple[Condition, ...] = key(list_of(member_of(Condition)), ())
    # The turn at whose end a condition, or the hold, runs out.
    until: FrozenMap[str, int] = key(map_of(turn_number, (*CONDITIONS, HOLDING)), {})
    holding: str | None = key(label, None)
    # Orders the holders of one fighter, earliest first.
    hold_rank: int = key(tally, 0)
    doses: tuple[Dose, ...] = key(list_of(record(Dose), MOST_DOSES), ())
    effects: tuple[Effect, ...] = key(list_of(effect, MOST_EFFECTS), ())
    cover: str | None = key(one_of(COVERS), None)
    sights: Sights | None = key(record(Sights), None)
    suppressing: Suppression | None = key(record(Suppression), None)
    at: Point | None = key(point, None)
    # The id of the way of moving that the GM has picked, in place of the fastest.
    moves_as: str | None = key(label, None)
    # The next three stand in for a place. See `rules/whereabouts.py`.
    # The targets of their last blow, each with the last turn in which that keeps the two in melee.
    struck: FrozenMap[str, int] = key(map_of(turn_number), {})
    # How many meters it is to each of these others, and to everyone else.
    distances: FrozenMap[str, float] = key(map_of(distance), {})
    stands_off: float = key(distance, 0)
    # How many tries to stabilize or wake the fighter have failed, by the condition that they were to end.
    failed_aid: FrozenMap[str, int] = key(map_of(tally, TREATED), {})
    wounds_shrugged: int = key(whole(0, MOST_WOUNDS_IGNORED), 0)
    traumas_shrugged: int = key(whole(0, MOST_WOUNDS_IGNORED), 0)
    boosts: FrozenMap[str, int] = key(map_of(whole(0, MOST_BOOST), APTITUDES_BOOSTED), {})
    short_recharges: int = key(tally, 0)
    initiative_roll: int | None = key(whole(-FURTHEST_INITIATIVE, FURTHEST_INITIATIVE), None)
    ambushed: bool = key(flag, False)
    # Whether the GM keeps them off the players' window.
    hidden: bool = key(flag, False)
    this_turn: ThisTurn = key(record(ThisTurn), ThisTurn())
    # The points that are gone from each pool.
    spent: FrozenMap[str, int] = key(pool_points, {})
    # Those of them that a drug or a sleight had added, and that nobody owes once it wears off.
    bonus_spent: FrozenMap[str, int] = key(pool_points, {})

    @property
    def lasting(self) -> tuple[Effect, ...]:
        """Toxins and other effects alike."""
        return (*(dose.effect for dose in self.doses), *self.effects) if self.doses else self.effects

    def renumbered(self, turns: int) -> "Status":
        """The same status for a fight whose turns are numbered this much lower, with no part in the current one."""

        def earlier(turn: int) -> int:
            return max(turn - turns, -FURTHEST_TURN)

        def moved(it: Effect) -> Effect:
            starts, until = (None if turn is None else earlier(turn) for turn in (it.starts, it.until))
            return but(it, starts=starts, until=until)

        sights = self.sights
        return but(
            self,
            effects=tuple(map(moved, self.effects)),
            sights=but(sights, until=earlier(sights.until)) if sights and sights.until is not None else sights,
            suppressing=self.suppressing and but(self.suppressing, until=earlier(self.suppressing.until)),
            until=FrozenMap({name: earlier(turn) for name, turn in self.until.items()}),
            struck=FrozenMap({name: earlier(turn) for name, turn in self.struck.items()}),
            doses=tuple(but(dose, starts=earlier(dose.starts)) for dose in self.doses),
            airless_since=None if self.airless_since is None else earlier(self.airless_since),
            this_turn=FRESH.this_turn,
        )


# What each field is until something has happened.
FRESH = Status()
