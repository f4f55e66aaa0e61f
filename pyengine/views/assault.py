"""What the forms of a blow, a shot and a blast share: the row of weapons, the defenses, and called shots."""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction

from pyengine.actions import part_of
from pyengine.actions.assault import Assault
from pyengine.actions.roles import Role
from pyengine.actions.step import Step
from pyengine.book.guns import Gun
from pyengine.book.power_table import Moment, Power
from pyengine.book.sleights import Sleight
from pyengine.book.weapons import IMPROVISED, Weapon
from pyengine.errors import InputError
from pyengine.odds.chances import hit_by_defense
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.last_attacks import MELEE, last_with
from pyengine.play.matchup import matchup
from pyengine.replies.forms import Chips, Control, Edit, Option
from pyengine.rules import arms, called_shots, pools, psi
from pyengine.rules.called_shots import SECOND_SUPERIOR
from pyengine.rules.damage import melee_damage
from pyengine.rules.plan import Plan
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views import form
from pyengine.views.controls import chips, edits, option, toggle, toggled, tried
from pyengine.wording import phrases


def arm_name(means: Means) -> str:
    arm = means.arm
    if isinstance(arm, Weapon):
        return phrases.weapon_name(arm)
    return phrases.gun_name(arm) if isinstance(arm, Gun) else f"{arm.name} grenade"


def arm_hint(fighter: Fighter, means: Means) -> str:
    arm = means.arm
    if isinstance(arm, Weapon):
        damage = melee_damage(fighter, arm)
        dice = phrases.dice(damage.formula) if damage else ""
        return f"{'grab' if arm in IMPROVISED else 'draw'} {dice}".strip() if means.stowed else dice
    if not isinstance(arm, Gun):
        return f"{fighter.status.grenades[arm.id]} left"
    # A narrow chip keeps the row short for those who came to strike a blow. The form gives the dice once it is chosen.
    dice = phrases.dice(arm.damage) if arm.damage else ""
    return " · ".join(filter(None, (phrases.rounds_left(arm) or dice, phrases.gun_load(arm))))


def putting_down(draft: Json) -> Json:
    """The edits that clear all that a draft says of its weapon."""
    return dict.fromkeys((*part_of(draft, Role.MEANS | Role.SETTING), *(draft.keys() & {"new", "opened"})))


def taking_up(draft: Json, means: Means, *, grappling: bool) -> list[Edit]:
    """The edits that change a draft's weapon. Between a blow and a shot, only the GM's word on the situation stays."""
    if draft["do"] == "sleight":
        on_oneself = {"targets": None} if draft["by"] in draft["targets"] else {}
        return edits(**only_the_aim(draft) | on_oneself | means.keys)
    stale = putting_down(draft)
    if (draft["do"] not in MELEE) != means.is_ranged:
        kept = {"by", "targets", *part_of(draft, Role.SITUATION)}
        stale = dict.fromkeys(name for name in draft if name not in kept)
    still_grappling = {"do": "grapple"} if grappling and not means.is_ranged else {}
    return edits(**stale | means.keys | still_grappling)


def opened_with(fight: Fight, draft: Json, means: Means) -> Json:
    """A draft that has just been given its weapon starts as the weapon was last held, and a gun as it was last set."""
    if draft.get("opened") or not draft["targets"]:
        return draft
    attacker = fight[draft["by"]]
    match = matchup(fight, attacker, means, fight.find(draft["targets"][0], "targets"))
    setting = last_with(fight, attacker, means.keys, Role.SETTING) if means.is_ranged else {}
    return match.choosing(setting if setting and match.allows(setting) else {}) | draft | {"opened": True}


def is_chosen(draft: Json, means: Means) -> bool:
    named = ("weapon", "draw") if "weapon" in means.keys else ("weapon", "grenade")
    same_kind = (draft["do"] in ("attack", "grapple")) == isinstance(means.arm, Weapon)
    return same_kind and "new" not in draft and all(draft.get(name) == means.keys.get(name) for name in named)


def only_the_aim(draft: Json) -> Json:
    """The edits that clear all but who acts, and on whom. Little else means the same for a sleight as for a weapon."""
    return dict.fromkeys(name for name in draft if name not in ("by", "targets"))


def sleight_chip(draft: Json, sleight: Sleight) -> Option:
    hint = f"psi {sleight.dice}" if sleight.harms and sleight.dice else "psi"
    changes = edits(**only_the_aim(draft) | {"do": "sleight", "sleight": sleight.id})
    return option(sleight.name, changes, on=draft.get("sleight") == sleight.id, hint=hint)


def improvised_chips(fighter: Fighter, draft: Json) -> Chips | None:
    lying = (
        Means(it, {"do": "attack", "weapon": it.id, "draw": True})
        for it in arms.within_reach(fighter)
        if it in IMPROVISED
    )
    options = (
        option(
            it.arm.name,
            taking_up(draft, it, grappling=False),
            on=is_chosen(draft, it),
            hint=arm_hint(fighter, it).removeprefix("grab "),
        )
        for it in lying
    )
    return None if fighter.stats.swarm else chips("Or grab an improvised weapon", options)


def weapon_chips(fighter: Fighter, draft: Json, every: list[Means] | None = None) -> Iterator[Option]:
    every = every or arsenal(fighter)
    # By choice, and not because the weapon can do nothing else.
    grappling = draft["do"] == "grapple" and not any(
        each.keys["do"] == "grapple" and is_chosen(draft, each) for each in every
    )
    seen: Counter[str] = Counter()
    for means in every:
        changes = taking_up(draft, means, grappling=grappling)
        name = means.arm.name if isinstance(means.arm, Gun) else arm_name(means)
        seen[name] += 1
        if seen[name] > 1:
            name += f" {seen[name]}"
        yield option(name, changes, on=is_chosen(draft, means), hint=arm_hint(fighter, means))
    yield from (sleight_chip(draft, each) for each in psi.usable(fighter))


def fitting_powers(fighter: Fighter, traits: Collection[str]) -> list[Power]:
    """The options that a weapon with these traits can take, and that can still be paid for."""
    own = fighter.stats.powers.get(Moment.OPTION, ())
    return [each for each in own if each.needs in traits and (not each.cost or pools.source(fighter, (each.cost,)))]


def with_fitting_powers(fighter: Fighter, traits: Collection[str], draft: Json) -> Json:
    chosen = [each.id for each in fitting_powers(fighter, traits) if each.id in draft.get("powers", ())]
    return {key: value for key, value in draft.items() if key != "powers"} | ({"powers": chosen} if chosen else {})


def power_chips(fighter: Fighter, traits: Collection[str], draft: Json) -> Iterator[Option]:
    chosen = draft.get("powers", [])
    for power in fitting_powers(fighter, traits):
        on = power.id in chosen
        changes = edits(powers=toggled(chosen, power.id))
        # Its point is for a second target, so there has to be a way to choose one.
        changes += edits(several=True) if power.value == "several-targets" and not on else []
        hint = " · ".join(
            filter(None, (f"+{power.value}" if power.does == "dice" else "", power.cost and f"1 {power.cost.title()}"))
        )
        yield option(power.name, changes, on=on, hint=hint)


def at_a_helmet(fight: Fight, draft: Json) -> bool:
    targets = (fight.find(name, "targets") for name in draft["targets"])
    return draft.get("called_shot") == "specific-target" and any(each.stats.bonus["helmet"] for each in targets)


def at_a_suit(fight: Fight, draft: Json) -> bool:
    targets = [fight.find(name, "targets") for name in draft["targets"]]
    return draft.get("called_shot") == "specific-target" and all(each.working_suit for each in targets)


def called_shot_chips(fight: Fight, draft: Json) -> Iterator[Control | None]:
    shots = (toggle(phrases.key_name(shot), draft, ("called_shot",), shot) for shot in SECOND_SUPERIOR)
    yield tried(chips(f"Called shot, {form.effect('called-shot')}", shots))
    head = toggle("The head", draft, ("head",), hint="the helmet’s armor", also=edits(suit=None))
    suit = toggle("The suit", draft, ("suit",), hint="it takes the blow", also=edits(head=None))
    spots = (head if at_a_helmet(fight, draft) else None, suit if at_a_suit(fight, draft) else None)
    yield chips("On a superior, hit", spots)
    if draft.get("called_shot") == "redirect":
        yield chips("Redirect", [toggle("Over a brink", draft, ("brink",))])
    if draft.get("called_shot") == "disarm" and len(draft["targets"]) == 1:
        target = fight.find(draft["targets"][0], "targets")
        first = next(iter(called_shots.open_to_disarm(target)), None)
        aims = (
            option(each.name, edits(disarm=name), on=draft["disarm"] == name if "disarm" in draft else each is first)
            for name, each in arms.by_reference(called_shots.in_hands(target)).items()
        )
        yield tried(chips("Aimed at", aims))


def called_shot_keys(fight: Fight, draft: Json) -> dict[str, bool]:
    """Whether each key that goes with a called shot still applies."""
    return {
        "second_superior": draft.get("second_superior") in SECOND_SUPERIOR.get(draft.get("called_shot", ""), ()),
        "head": at_a_helmet(fight, draft),
        "suit": at_a_suit(fight, draft),
        "brink": draft.get("called_shot") == "redirect",
        "disarm": draft.get("called_shot") == "disarm" and len(draft["targets"]) == 1,
    }


def with_defense_places(draft: Json) -> Json:
    """The draft with a `defense` entry for each of several targets, for their chips to edit."""
    count, defense = len(draft["targets"]), draft.get("defense")
    fits = len(defense) == count if isinstance(defense, list) else count == 1
    return draft if fits else draft | {"defense": [None] * count if count > 1 else None}


def hit_chances(fight: Fight, step: Step, plan: Plan) -> dict[str, Fraction]:
    if not fight.settings.show_odds or not isinstance(step, Assault):
        return {}
    try:
        return hit_by_defense(fight, step, plan)
    except InputError:
        # The form gives the reason, once it has tried the step.
        return {}


def defenses(fight: Fight, draft: Json, plans: list[Plan], *typed: str) -> Iterator[Chips | None]:
    if not plans:
        return
    step = form.rough_step(draft, *typed)
    for index, plan in enumerate(plans):
        path = ("defense", index) if len(plans) > 1 else ("defense",)
        changes: dict[str, list[Edit]] = {way: [(path, way)] for way in (*plan.defenses, "none")}
        yield form.defense_chips(f"{plan.target} defends with", plan, changes, hit_chances(fight, step, plan))
