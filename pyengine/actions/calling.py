"""The keys of a called shot, which a blow and a shot take alike."""

from dataclasses import dataclass
from typing import ClassVar

from pyengine.actions.assault import Assault
from pyengine.actions.roles import Role
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of
from pyengine.rules import arms, called_shots, refusals
from pyengine.rules.called_shots import SECOND_SUPERIOR, CalledShot
from pyengine.rules.damage import Damage
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest
from pyengine.rules.traits import BOUGHT_BY_A_SUPERIOR
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Calling(Assault):
    # Whether the attacker is near enough to snatch a weapon.
    in_reach: ClassVar[bool] = True

    called_shot: str | None = key(one_of(SECOND_SUPERIOR), None, Role.CHOICE)
    second_superior: str | None = key(one_of(("damage", "harder", "snatch")), None, Role.CHOICE)
    disarm: str | None = key(label, None, Role.CHOICE | Role.TARGET)
    brink: bool = key(flag, False, Role.CHOICE)
    # Whether a specific target is the head, where a helmet is all the armor.
    head: bool = key(flag, False, Role.CHOICE)
    # Whether it is the suit that the target wears, which then takes the blow in their place.
    suit: bool = key(flag, False, Role.CHOICE)

    def check_call(self, target: Fighter) -> None:
        if self.called_shot and target.stats.immune("called_shots"):
            raise Forbidden(refusals.SwarmCalledShot(target.name))
        if target.sheet.object and self.called_shot in ("disarm", "knockdown", "redirect"):
            raise Forbidden(refusals.OnlyDamageTells(target.name))
        if self.second_superior and self.second_superior not in SECOND_SUPERIOR.get(self.called_shot or "", ()):
            raise InputError(f"cannot be {self.second_superior} unless the called shot offers it", "second_superior")
        if self.second_superior == "snatch" and not self.in_reach:
            raise Forbidden(refusals.NoSnatching(self.by))
        if self.suit and not target.working_suit:
            raise Forbidden(refusals.NoSuitToHit(target.name))
        if self.disarm and (aimed_at := self.disarmed_weapon(target)):
            built_in = "implanted" in aimed_at.traits if isinstance(aimed_at, Gun) else aimed_at.part_of_body
            if built_in:
                raise Forbidden(refusals.PartOfBody(target.name, aimed_at.name))

    def disarmed_weapon(self, target: Fighter) -> Weapon | Gun | None:
        if self.disarm:
            return arms.among(called_shots.in_hands(target), self.disarm, f"{target.name} is not wielding", "disarm")
        return next(iter(called_shots.open_to_disarm(target)), None)

    def called(self, scene: Scene, plan: Plan, result: Contest) -> tuple[Damage | None, CalledShot | None]:
        """The damage of a hit, and the called shot if it came off."""
        if not self.called_shot or not result.superiors:
            # An attack such as a beheading is a called shot in itself, so its first superior adds no die.
            spent = bool(
                plan.damage and result.superior_dice and not BOUGHT_BY_A_SUPERIOR.isdisjoint(plan.damage.traits)
            )
            return plan.damage and plan.damage.graded(result.critical, result.superior_dice - spent), None
        kind, declared = self.called_shot, self.second_superior
        second = called_shots.second_superior(scene, self.by, kind, result, declared, in_reach=self.in_reach)
        shot = CalledShot(kind, second, self.disarmed_weapon(scene[plan.target]), self.brink)
        damage = plan.damage and called_shots.shot_damage(plan.damage, shot, result)
        return damage and self.on_the_spot(damage), shot

    def on_the_spot(self, damage: Damage) -> Damage:
        """The damage as it lands when the call comes off, which may be against other armor."""
        if self.called_shot == "specific-target" and (self.head or self.suit):
            return but(damage, traits=damage.traits | {"at-suit" if self.suit else "at-head"})
        return damage
