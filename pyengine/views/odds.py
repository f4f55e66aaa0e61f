"""The Odds tab: any two fighters as they stand, with nothing done to the fight."""

from collections.abc import Iterator
from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.assault import Assault
from pyengine.errors import InputError
from pyengine.odds.blows import down_after
from pyengine.odds.chances import Chances, chances
from pyengine.parsing.reading import Json, plain
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.favorites import usual_means
from pyengine.play.matchup import FIRING, STRIKING, matchup
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control, Option
from pyengine.replies.odds import Compared, Curve, DamageChart, Mark, Odds, Outlook, Point
from pyengine.rules.unknowns import check_known
from pyengine.state.conditions import OUT, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.advice import figure, figures
from pyengine.views.assault import arm_name, is_chosen
from pyengine.views.controls import edits, option, picks, select
from pyengine.views.drafts import odds_draft
from pyengine.wording import phrases
from pyengine.wording.options import whereabouts
from pyengine.wording.refusals import worded

# The tactics that are shown side by side, for a blow and for a shot.
COMPARED = {
    "attack": {
        "plain": "Plain",
        "charge": "Charge",
        "aggressive-hit": "Aggressive to hit",
        "aggressive-damage": "Aggressive for damage",
        "charge-hit": "Charge, aggressive",
        "bypass-armor": "Bypass armor",
        "touch": "Touch only",
    },
    "shoot": {
        "plain": "Plain",
        "quick-aim": "Quick aim",
        "burst-hit": "Burst to hit",
        "burst-damage": "Burst for damage",
        "auto-hit": "Auto to hit",
        "auto-damage": "Auto for damage",
        "bypass-armor": "Bypass armor",
    },
}
ASSUMPTIONS = (
    "Each curve is one fighter attacking once a turn, and taking no blows in return. Nobody changes tactics, and "
    "either fighter stands up on their turn if they can. Damage, wounds and used-up weapons carry over, and stuns wear "
    "off. A shot is from as far off as in the fight, and reloading takes a turn. Left out are "
    "pools, new doses, lasting damage, "
    "armor that a blow eats away, damage to a suit, and the wound that a flawed shell risks on a critical failure."
)


def tidied(fight: Fight, draft: Json) -> Json:
    """The draft with two fighters who are in the fight, and weapons that they have."""
    draft = odds_draft(draft)
    likely = min(fight.fighters, key=lambda each: (each.out, bool(each.sheet.object), each.name != fight.current))
    attacker = fight.by_name.get(draft.get("by", ""), likely)
    others = likely_targets(fight, attacker)
    target = next((each for each in others if each.name == draft.get("target")), others[0])
    mine, theirs = aimed_means(attacker), aimed_means(target)
    chosen = next(
        (each for each in mine if is_chosen({"do": "attack"} | draft, each)), usual_means(fight, attacker, mine)
    )
    answers = [reference(each) for each in theirs]
    return {
        "by": attacker.name,
        "target": target.name,
        **chosen.keys,
        "tactic": draft.get("tactic") if draft.get("tactic") in COMPARED[chosen.keys["do"]] else "plain",
        "answer": draft["answer"] if draft.get("answer") in answers else reference(usual_means(fight, target, theirs)),
    }


def aimed_means(fighter: Fighter) -> list[Means]:
    """The fighter's weapons that strike or shoot at one target."""
    return [each for each in arsenal(fighter) if each.keys["do"] in COMPARED]


def reference(means: Means) -> str:
    return "/".join(map(str, means.keys.values()))


def once_able(fight: Fight, name: str) -> tuple[Fight, str]:
    """The fight once nothing that passes keeps this fighter from attacking, and words that say so."""
    fighter = fight[name]
    if condition := fighter.has(*OUT):
        raise InputError(f"{name} is {condition}, so has no attack to give odds for. Choose another attacker.")
    passing = [each for each in (Condition.INCAPACITATED, Condition.IMMOBILIZED, Condition.DAZED) if fighter.has(each)]
    held = ["held"] if fight.is_held(fighter) else []
    words = phrases.listed([*held, *map(str, passing)])
    for holder in fight.holders(fighter):
        fight = fight.with_fighter(holder.letting_go())
    return fight.with_fighter(fighter.losing(Condition.GRAPPLED, *passing)), words and f", once no longer {words}"


def attack(fight: Fight, by: str, target: str, keys: Json, tactic: str = "plain") -> Assault:
    means = next(each for each in aimed_means(fight[by]) if is_chosen(keys, each))
    choices = (FIRING if means.is_ranged else STRIKING)[tactic]
    step = read_step(matchup(fight, fight[by], means, fight[target]).choosing(choices))
    assert isinstance(step, Assault)
    return step


def drafted(fight: Fight, draft: Json, tactic: str) -> Assault:
    return attack(fight, draft["by"], draft["target"], draft, tactic)


def controls(fight: Fight, draft: Json) -> Iterator[Control]:
    attacker, target = fight[draft["by"]], fight[draft["target"]]
    fresh = edits(do=None, weapon=None, draw=None)

    def as_attacker(each: Fighter) -> Option:
        swapped = edits(target=attacker.name, answer=None) if each is target else []
        return option(each.name, [*edits(by=each.name), *fresh, *swapped], on=each is attacker)

    yield select("Attacker", map(as_attacker, fight.combatants), span=3)
    others = (each for each in fight.fighters if each is not attacker)
    yield select(
        "Target",
        (option(each.name, edits(target=each.name, answer=None), on=each is target) for each in others),
        span=3,
    )
    weapons = (
        option(arm_name(each), edits(draw=None) + edits(**each.keys), on=is_chosen(draft, each))
        for each in aimed_means(attacker)
    )
    yield select("With", weapons, span=3)
    answers = {reference(each): arm_name(each) for each in aimed_means(target)}
    yield select("Answered with", picks(("answer",), answers, draft["answer"]), span=3)


def damage_chart(target: Fighter, odds: Chances) -> DamageChart | None:
    damage = {blow: Fraction(ways, odds.out_of) for blow, ways in odds.damage_ways.items()}
    bars: list[Point] = [
        {"at": blow, "chance": float(chance), "text": phrases.percent(chance)}
        for blow, chance in damage.items()
        if blow
    ]
    marks = {"Wound Threshold": None if target.stats.swarm else target.stats.wound_threshold}
    marks["Durability left"] = max(0, target.stats.durability - target.status.damage)
    shown: list[Mark] = [{"at": at, "label": f"{label} {at}"} for label, at in marks.items() if at is not None]
    return {"nothing": phrases.percent(damage.get(0, 0)), "bars": bars, "marks": shown} if bars else None


def odds_view(fight: Fight, draft: Json) -> Odds:
    """What must follow a changed option at once."""
    view: Odds = {"draft": draft, "controls": [], "refusal": "", "title": "", "figures": [], "chart": None}
    if len(fight.fighters) < 2:
        return view | {"refusal": "The odds need two fighters. Add them on the Fight tab."}
    draft = tidied(fight, draft)
    view |= {"draft": draft, "controls": list(controls(fight, draft))}
    try:
        check_known((fight[draft["by"]], fight[draft["target"]]))
        fight, proviso = once_able(fight, draft["by"])
        (odds,) = chances(fight, drafted(fight, draft, draft["tactic"]), brief=True)
    except InputError as error:
        return view | {"refusal": worded(error).problem}
    shown = [*figures(fight, "attack", odds), figure("average", phrases.average(odds.mean_damage))]
    where = whereabouts(fight, plain(drafted(fight, draft, draft["tactic"]))) if fight[draft["by"]].status.at else ()
    title = f"One attack: {', '.join((COMPARED[draft['do']][draft['tactic']].lower(), *where))}{proviso}"
    return view | {"title": title, "figures": shown, "chart": damage_chart(fight[odds.target], odds)}


def side_by_side(fight: Fight, draft: Json) -> Iterator[Compared]:
    for tactic, label in COMPARED[draft["do"]].items():
        try:
            (odds,) = chances(once_able(fight, draft["by"])[0], drafted(fight, draft, tactic), brief=True)
        except InputError:
            continue
        values = [*(each["value"] for each in figures(fight, "attack", odds)), phrases.average(odds.mean_damage)]
        yield {"label": label, "values": values, "on": tactic == draft["tactic"], "edits": edits(tactic=tactic)}


def curve(fight: Fight, step: Assault) -> Curve:
    view: Curve = {"label": f"{step.by} downs {step.targets[0]}", "points": [], "refusal": ""}
    try:
        fight, proviso = once_able(fight, step.by)
        downs = down_after(fight, step)
    except InputError as error:
        return view | {"refusal": worded(error).problem}
    texts = (phrases.percent(each.chance, possible=each.possible, certain=each.certain) for each in downs)
    return view | {
        "label": f"{view['label']}{proviso}",
        "points": [
            {"at": at, "chance": each.chance, "text": text}
            for at, (each, text) in enumerate(zip(downs, texts, strict=True), 1)
        ],
    }


def outlook_view(fight: Fight, draft: Json) -> Outlook:
    """What can take a moment longer: the options side by side, and how many blows it takes."""
    if len(fight.fighters) < 2:
        raise InputError("The odds need two fighters.")
    draft = tidied(fight, draft)
    check_known((fight[draft["by"]], fight[draft["target"]]))
    means = next(each for each in aimed_means(fight[draft["target"]]) if reference(each) == draft["answer"])
    answer = attack(fight, draft["target"], draft["by"], means.keys)
    return {
        "columns": ["Hit", "Wound", "Down", "Average"],
        "options": list(side_by_side(fight, draft)),
        "curves": [curve(fight, drafted(fight, draft, draft["tactic"])), curve(fight, answer)],
        "assumptions": ASSUMPTIONS,
    }
