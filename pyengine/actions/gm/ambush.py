"""An ambush: who is surprised, and what that does to the first turn."""

from dataclasses import dataclass
from typing import Self

from pyengine.actions.gm.tests import named_test
from pyengine.actions.step import Aimed, names
from pyengine.actions.turns import open_turn, roll_initiative
from pyengine.book.power_table import Moment
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key
from pyengine.parsing.spelling import Spellings
from pyengine.rules import refusals, senses
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, roll_plan
from pyengine.rules.target_numbers import can_use, from_gear, skill_test
from pyengine.rules.triggers import Occasion, trigger
from pyengine.rules.unknowns import check_tests
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Declared, Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Ambush(Aimed):
    """One Infiltrate roll against each target's Perceive. Then Initiative, for whoever has not rolled it."""

    one_target = False
    shared = (Purpose.ATTACK, Purpose.INITIATIVE)

    # The best of them rolls. By default they are everyone who is not a target.
    ambushers: tuple[str, ...] = key(names, ())
    # Whether the targets are on the lookout.
    alert: bool = key(flag, False)
    # Whether the ambushers keep still and covered, which is what camouflage is best at.
    still: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    def addressed(self, fight: Fight) -> Self:
        return but(super().addressed(fight), ambushers=tuple(map(Spellings(fight.places), self.ambushers)))

    def hiding(self, fight: Fight) -> list[Fighter]:
        named = [fight.find(name, "ambushers") for name in self.ambushers]
        if both := [each.name for each in named if each.name in self.targets]:
            raise Forbidden(refusals.OwnTarget(both[0]))
        hiding = named or [each for each in fight.combatants if each.name not in self.targets and not each.out]
        if not hiding:
            raise InputError("must leave somebody to lay the ambush", "targets")
        return hiding

    def leader(self, fight: Fight) -> Fighter:
        """The one who rolls is the one who is looked for."""

        def stealth(fighter: Fighter) -> list[int]:
            # Camouflage that some watcher sees through only breaks a tie.
            return sorted(self.stealth(fight, fighter, each).needed for each in watchers)

        hiding, watchers = self.hiding(fight), self.find_targets(fight)
        return max([each for each in hiding if can_use(each, "infiltrate")] or hiding, key=stealth)

    def stealth(self, fight: Fight, hider: Fighter, watcher: Fighter) -> Test:
        own = senses.camouflage(hider, watcher, still=self.still), modifier("gm", value=self.modifier)
        return named_test(fight, hider, "infiltrate", Purpose.ATTACK).plus(*own)

    def watch(self, fight: Fight, target: Fighter, hider: Fighter) -> Test | None:
        if target.has(*DOWN) or target.sheet.object or not can_use(target, "perceive"):
            return None
        distracted = not self.alert and not target.stats.bonus["undistracted"]
        return skill_test(fight, target, "perceive", Purpose.DEFENSE).plus(
            *((modifier("distracted"), *from_gear(target, "distracted")) if distracted else ()),
            *from_gear(target, "surprise"),
            *senses.spotting(fight, target, hider),
            modifier("gm", value=self.defense_modifier),
        )

    def plans(self, fight: Fight) -> list[Plan]:
        targets = self.find_targets(fight)
        hider = self.leader(fight)
        return [
            Plan(each.name, self.stealth(fight, hider, each), self.watch(fight, each, hider), shares=self.targets[0])
            for each in targets
        ]

    def run(self, scene: Scene) -> None:
        plans, surprised = self.plans(scene.fight), False
        # The ambusher's roll can be called out, but nobody can be left half surprised.
        check_tests(plan.resisting for plan in plans)
        hiding = {each.name for each in self.hiding(scene.fight)}
        scene.declared += 1
        assert plans[0].acting
        scene.emit(Declared, self.do, plans[0].acting.who, self.targets)
        for plan in plans:
            scene.turn_to(plan.target)
            if surprised := roll_plan(scene, plan, by_surprise).won:
                scene.update(scene[plan.target].gaining(Condition.SURPRISED).settled())
                trigger(Occasion(scene, plan.target), Moment.SURPRISED)
        scene.turn_to("")
        # A lone target either loses the turn or is slow to start. Among several, both can befall the same fighter.
        if len(plans) > 1:
            slowed = [each.name for each in scene.fight.combatants if each.name not in hiding]
        else:
            slowed = [] if surprised else list(self.targets)
        for name in slowed:
            scene.update(scene[name].but(ambushed=True))
        if no_extras := surprised or len(plans) > 1:
            scene.fight = but(scene.fight, surprise_turn=scene.fight.turn)
        scene.emit(notes.AmbushRules, "", tuple(name for name in slowed if not scene[name].out), no_extras)
        roll_initiative(scene, [each for each in scene.fight.fighters if each.status.initiative_roll is None], {})
        open_turn(scene)


def by_surprise(result: Contest) -> Stake:
    return Stake(result.won, Prospect.SURPRISE if result.won else Prospect.SPOTTED)
