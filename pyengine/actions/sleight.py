"""Using a sleight: Psi against the target's WIL check, and then what it costs the async."""

from dataclasses import dataclass

from pyengine.actions.contested import Contested, Opening
from pyengine.actions.melee.attack import Attack
from pyengine.actions.ranged.shoot import NO_COVER
from pyengine.actions.roles import Role
from pyengine.actions.step import Aimed, AimedDeed, Cost, Deed, cannot_think, names
from pyengine.book.catalogue import SKILLS
from pyengine.book.effects import begun
from pyengine.book.sleights import SLEIGHTS, Sleight
from pyengine.book.weapons import skill_name
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, one_of, whole, within
from pyengine.rules import infection, lasting, pools, psi, refusals
from pyengine.rules.damage import Damage
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.ranges import POINT_BLANK_METERS
from pyengine.rules.rolling import Contest, Stake, by_margin
from pyengine.rules.shots import cover_modifier
from pyengine.rules.situation import situation, take_the_word
from pyengine.rules.sleights import Attempt, Success, dice_of, substances
from pyengine.rules.target_numbers import skill_test
from pyengine.rules.whereabouts import is_in_a_hold
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, modifier
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import distance
from pyengine.state.status import COVERS

PUSHES = ("range", "effect", "power", "penetration", "duration", "target")
MOST_MOXIE = 2
MOXIE_POOLS = ("moxie", "threat")
SENSES = ("sight", "hearing", "touch", "smell", "taste", "balance")
MOST_SENSED = 20


@dataclass(frozen=True, kw_only=True)
class UseSleight(AimedDeed, Contested):
    one_target = False
    shared = (Purpose.ATTACK, Purpose.INFECTION, Purpose.INFLUENCE, Purpose.BACKLASH)

    sleight: str = key(one_of(SLEIGHTS), role=Role.MEANS)
    # Without any, it is used on the async.
    targets: tuple[str, ...] = key(names, ())
    # By default, as `rules/situation.py` has them.
    meters: float | None = key(distance, None, Role.SITUATION)
    cover: str | None = key(one_of((NO_COVER, *COVERS)), None, Role.TARGET)
    hidden: bool = key(flag, False, Role.SITUATION)
    # Whether contact is made already. By default it is in a hold, and after a quick touch in this turn.
    touch: bool | None = key(flag, None, Role.SITUATION)
    # Whether the async first tries for that touch.
    reach_out: bool = key(flag, False, Role.CHOICE)
    willing: bool = key(flag, False, Role.TARGET)
    push: str | None = key(one_of(PUSHES), None, Role.ONCE)
    # The one that a high Infection Rating gives.
    free_push: str | None = key(one_of(PUSHES), None, Role.CHOICE)
    # Points against the cost: one spares the Infection Test. In a push, the first spares the damage instead.
    moxie: int = key(whole(0, MOST_MOXIE), 0, Role.ONCE)
    about: str | None = key(skill_name, None, Role.CHOICE)
    longer: bool = key(flag, False, Role.CHOICE)
    specialized: bool = key(flag, False, Role.GRIP)
    modifier: int = key(free_modifier, 0, Role.SITUATION)
    defense_modifier: int = key(free_modifier, 0, Role.SITUATION)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.stats.has("psi") and bool(psi.known(fighter))

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return cannot_think(fighter)

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        faults = [psi.cannot_use(fighter, each) for each in psi.known(fighter)]
        return cls.unable(fight, fighter) or (faults[0] if all(faults) else None)

    @property
    def row(self) -> Sleight:
        return SLEIGHTS[self.sleight]

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets or (self.by,)

    @property
    def pushes(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.push, self.free_push)))

    @property
    def most_targets(self) -> int:
        if "everyone" in self.row.flags:
            return MOST_SENSED
        return 1 if "one-target" in self.row.flags else 1 + self.pushes.count("target")

    @property
    def strains(self) -> bool:
        """Whether it is a push that hurts, and that feeds the infection twice over."""
        return bool(self.push) and not self.row.chi

    @property
    def infection(self) -> int:
        return self.row.infection * (1 + self.strains)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        own = () if self.row.chi else (Cost.QUICK if self.row.quick else Cost.COMPLEX,)
        return (*own, Cost.QUICK) if self.reach_out else own

    def lets_go_of(self, fight: Fight) -> str | None:
        """It takes no hand, so a hold goes on until the turn ends."""
        return None

    def lets_lapse(self, fight: Fight) -> str | None:
        return super().lets_go_of(fight)

    def meters_to_go(self, fight: Fight) -> int:
        return opening.first.meters_to_go(fight) if (opening := self.opening(fight)) else 0

    def opening(self, fight: Fight) -> Opening | None:
        if not self.reach_out:
            return None
        touch = Attack(do="attack", by=self.by, targets=self.aimed_at[:1], touch_only=True, quick=True)
        return Opening(
            touch, but(self, reach_out=False, meters=None if self.actor(fight).status.at else POINT_BLANK_METERS)
        )

    def in_contact(self, fight: Fight, target: Fighter) -> bool:
        fighter = fight[self.by]
        if self.touch is not None or self.reach_out:
            return (self.touch or self.reach_out) and target.name == self.aimed_at[0]
        return fighter.status.this_turn.touched == target.name or is_in_a_hold(fighter, target)

    def check_choices(self, fighter: Fighter) -> None:
        forbid(psi.cannot_use(fighter, self.row))
        if len(self.aimed_at) > self.most_targets:
            raise Forbidden(refusals.TooManyMinds(self.by, self.row.name, self.most_targets))
        if self.free_push and fighter.infection < infection.FREE_PUSH_AT:
            raise Forbidden(refusals.NoFreePush(self.by, infection.FREE_PUSH_AT))
        if self.free_push == self.push and self.push not in (None, "target"):
            raise InputError("must differ from the free push, unless both are for a target", "push")
        if "duration" in self.pushes and not psi.duration(fighter, self.row):
            raise InputError(f"cannot be for duration, since {self.row.name} is {self.row.lasts}", "push")
        if self.moxie > (most := 0 if psi.is_exsurgent(fighter) else 1 + self.strains):
            raise InputError(f"can be at most {most} here, since no more would spare them anything", "moxie")
        if sum(pools.drawn(fighter, MOXIE_POOLS, self.points(fighter)).values()) < self.points(fighter):
            raise Forbidden(refusals.NoPointLeft(self.by, MOXIE_POOLS))
        if "infection" in self.spend:
            raise Forbidden(refusals.NoPointOnInfection(self.by))

    def points(self, fighter: Fighter) -> int:
        """An exsurgent has no infection to fight, and pays for a push instead."""
        return bool(self.push or self.row.chi) if psi.is_exsurgent(fighter) else self.moxie

    def choices(self, fight: Fight, target: Fighter) -> list[str]:
        """What `about` can be."""
        own = fight[self.by].sheet
        skills = [*(each for each in SKILLS if not each.endswith(":")), *target.sheet.skills]
        teachable = [*([] if own.melee is None else ["melee"]), "fray", *own.skills]
        options = {
            "sense": SENSES,
            "skill": ["melee", "guns", "fray", *skills],
            "own-skill": [each for each in teachable if each != "psi" or target.stats.has("psi")],
            "substance": [str(each.id) for each in substances(target)],
        }
        return list(dict.fromkeys(options.get(self.row.about, ())))

    def named(self, fight: Fight, target: Fighter) -> str | None:
        """By default, the first that can be."""
        choices = self.choices(fight, target)
        if self.about and not self.row.about:
            raise InputError(f"cannot be set, since {self.row.name} needs nothing named", "about")
        if self.row.about and not choices:
            raise Forbidden(refusals.NothingToAlter(target.name))
        return within("about", one_of(choices), self.about or choices[0]) if choices else None

    def opponents(self, fight: Fight) -> list[Fighter]:
        self.check_choices(fight[self.by])
        if opening := self.opening(fight):
            opening.first.plans(fight)
        return Aimed.find_targets(but(self, targets=self.aimed_at), fight)

    def check(self, fight: Fight, plan: Plan) -> None:
        forbid(psi.cannot_target(fight[self.by], self.row, fight[plan.target]))

    def from_afar(self, fight: Fight, target: Fighter) -> list[Modifier]:
        fighter = fight[self.by]
        here = situation(fight, fighter, None, target, self.meters)
        cover = None if self.cover == NO_COVER else self.cover or here.cover
        # What is felt for, rather than aimed at, cannot hide.
        unseen = self.hidden or fighter.has(Condition.BLINDED) or target.stats.bonus["unseen"]
        sight = [] if "everyone" in self.row.flags else [cover_modifier(cover), modifier("hidden", bool(unseen))]
        return [
            psi.by_range(here.meters, psi.range_factor(target, pushed="range" in self.pushes)),
            *sight,
            modifier("jammed", psi.jamming(fight, fighter, target)),
        ]

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        fighter, about = fight[self.by], self.named(fight, target)
        if self.row.chi:
            return Plan(target.name, None, None)
        own = modifier("specialization", self.specialized), modifier("gm", value=self.modifier)
        test = skill_test(fight, fighter, "psi", Purpose.ATTACK)
        plan = Plan(target.name, test.plus(*own), None, shares=self.aimed_at[0], basis=about, both_roll=True)
        if self.row.does == "damage":
            plan.damage = self.dice_of(fighter)
        if target.name == self.by:
            return plan
        reaching = [modifier("psi-touch")] if self.in_contact(fight, target) else self.from_afar(fight, target)
        plan.acting = test.plus(*reaching, *psi.against_them(fight, self.row, target), *own)
        plan.undefended = target.has(Condition.UNCONSCIOUS)
        if not plan.undefended and not self.willing:
            resistance = psi.resistance(fight, self.row, target, halved="power" in self.pushes)
            plan.resisting = resistance.plus(modifier("gm", value=self.defense_modifier))
        return plan

    def dice_of(self, fighter: Fighter) -> Damage | None:
        damage = dice_of(fighter, self.row) if self.row.dice else None
        return damage.piercing() if damage and "penetration" in self.pushes else damage

    def announce(self, scene: Scene) -> None:
        options = (*(f"pushed-for-{each}" for each in self.pushes), *(["pushed"] if self.row.chi else []))
        scene.emit(Declared, self.do, self.by, self.aimed_at, self.row.name, options[-1:] if self.row.chi else options)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        lapsing = self.lets_lapse(scene.fight)
        self.announce(scene)
        self.pay_for_turn(scene)
        if lapsing:
            scene.emit(notes.HoldWillLapse, self.by, lapsing)
        if self.by not in self.aimed_at:
            take_the_word(scene, self.by, self.aimed_at, self.meters, None)
        for _ in range(self.points(scene[self.by])):
            what = "power" if psi.is_exsurgent(scene[self.by]) else "infection"
            scene.emit(notes.Buys, self.by, pools.pay(scene, self.by, MOXIE_POOLS), what, "the push")

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return by_margin(result)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        against = result.against
        noticed = bool(against and against.success)
        if not result.won:
            # One roll is one botch, however many targets it had.
            botched = result.critical_failure and plan.target == self.aimed_at[0]
            locks_out = bool(against and noticed and against.critical)
            return Attempt(by=self.by, target=plan.target, botched=botched, noticed=noticed, locks_out=locks_out)
        dice = self.dice_of(scene[self.by])
        dice = dice and dice.graded(result.critical, result.superior_dice)
        success = Success(by=self.by, target=plan.target, sleight=self.row, noticed=noticed)
        if plan.damage:
            return but(success, damage=dice)
        return but(
            success,
            dice=dice,
            superiors=result.superior_dice,
            critical=result.critical,
            pushes=self.pushes,
            about=plan.basis,
            longer=self.longer,
        )

    def follow_up(self, scene: Scene) -> None:
        """The infection takes its due whether or not the sleight has worked."""
        fighter = scene[self.by]
        if psi.is_exsurgent(fighter):
            return
        if scene.target == self.by:
            # Or what it costs would be told as what it did.
            scene.turn_to("")
        infection.set_rating(scene, self.by, fighter.infection + self.infection)
        if self.strains and not self.moxie:
            infection.backlash(scene, self.by, "the push")
        if self.moxie <= self.strains:
            infection.flare(scene, self.by)


@dataclass(frozen=True, kw_only=True)
class GuardMind(Deed):
    """Full defense, against psi."""

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        asyncs = (each for each in fight.fighters if psi.usable(each) and not each.out)
        return fighter.stats.biomorph and any(not allied(each, fighter) for each in asyncs)

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return cannot_think(fighter)

    def run(self, scene: Scene) -> None:
        self.begin(scene)
        lasting.affect(scene, self.by, begun("guarded-mind", scene.fight.turn))
