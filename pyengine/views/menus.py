"""All that one fighter can do now, and all that the GM can do to the fight."""

from collections.abc import Iterator
from typing import Any

from pyengine.actions.gear import coatable
from pyengine.actions.pools import BUYING_POOLS, missing_points
from pyengine.actions.step import cannot_act
from pyengine.book.catalogue import MODIFIERS, MORPHS
from pyengine.parsing.reading import Json, plain
from pyengine.rules import arms, order, pools
from pyengine.state.between import alone
from pyengine.state.fight import Fight
from pyengine.state.fighter import APTITUDES_BOOSTED, Fighter
from pyengine.views.fight import reload_verb, tags
from pyengine.views.trial import refusal
from pyengine.wording import phrases


def at_once(fight: Fight, label: str, hint: str = "", **step: Any) -> Json:
    """An item that takes its step with one tap."""
    return {"label": label, "hint": hint, "step": step, "refusal": refusal(fight, step)}


def opens(label: str, hint: str = "", reason: str | None = None, **draft: Any) -> Json:
    """An item that opens a form."""
    return {"label": label, "hint": hint, "draft": draft, "refusal": reason}


def actions(fight: Fight, fighter: Fighter) -> Iterator[Json]:
    by = fighter.name
    unable = cannot_act(fight, fighter)
    no_attack = unable or ("There is nobody else in the fight." if len(fight.fighters) < 2 else None)
    if fight.holders(fighter):
        yield opens("Break free", "", cannot_act(fight, fighter, even_held=True), do="break-free", by=by)
    if fighter.holding:
        yield opens("Keep hold", fighter.holding, unable, do="hold", by=by)
        yield at_once(fight, "Let go", fighter.holding, do="release", by=by)
    yield opens("Attack", "", no_attack, do="attack", by=by)
    yield opens("Grapple", "", no_attack, do="grapple", by=by)
    yield opens("Shoot", ", ".join(each.name for each in fighter.ranged), no_attack, do="shoot", by=by)
    yield at_once(fight, "Full defense", phrases.signed(MODIFIERS["full-defense"].value), do="full-defense", by=by)
    if fighter.has("prone"):
        yield at_once(fight, "Stand up", do="stand", by=by)
    if any(each.has("bleeding") and each is not fighter for each in fight.fighters):
        yield opens("Stabilize", "someone bleeding", unable, do="stabilize", by=by)
    if fight.current == by:
        yield at_once(fight, "Delay", "cut in later", do="delay", by=by)
    if fighter.this_turn.delaying:
        yield at_once(fight, "Cut in", do="cut-in", by=by)


def weapon_handling(fight: Fight, fighter: Fighter) -> Iterator[Json]:
    def each(verb: str, do: str, weapons: Any, **more: Any) -> Iterator[Json]:
        for name, weapon in arms.by_reference(weapons).items():
            if not (do == "drop" and weapon.part_of_body) and not (do == "stow" and weapon.always_ready):
                yield at_once(fight, verb, phrases.weapon_name(weapon), do=do, by=fighter.name, weapon=name, **more)

    for name, weapon in arms.by_reference(fighter.used).items():
        yield at_once(
            fight, reload_verb(weapon), phrases.weapon_name(weapon), do="reload", by=fighter.name, weapon=name
        )
    for owner in fight.fighters:
        yield from each("Pick up", "pick-up", owner.dropped, dropped_by=owner.name)
    yield from each("Draw", "draw", fighter.stowed_weapons)
    yield from each("Stow", "stow", fighter.wielding)
    yield from each("Drop", "drop", fighter.wielding)
    if coatable(fighter):
        yield opens("Coat", "with a toxin", cannot_act(fight, fighter, even_held=True), do="coat", by=fighter.name)


def purchases(fight: Fight, fighter: Fighter) -> Iterator[Json]:
    by = fighter.name
    if pool := pools.source(fighter, BUYING_POOLS):
        cost, boost = f"1 {pool.title()}", phrases.signed(MODIFIERS["boost"].value)
        if order.rolled(fight):
            yield at_once(fight, "Go first", cost, do="buy", by=by, what="go-first")
            yield at_once(fight, "Extra action", cost, do="buy", by=by, what="extra-action")
        if fighter.wounds_felt:
            yield at_once(fight, "Ignore a wound", cost, do="buy", by=by, what="ignore-wound")
        for aptitude in APTITUDES_BOOSTED:
            label = f"{boost} {aptitude.upper()} skills"
            yield at_once(fight, label, cost, do="buy", by=by, what="boost", aptitude=aptitude)
    if missing_points(fighter) or fighter.short_recharges:
        yield opens("Recharge", "short or long", do="recharge", by=by)


def gm_tools(fight: Fight, fighter: Fighter) -> Iterator[Json]:
    targets = [fighter.name]
    yield opens("Edit or correct", "any figure", do="edit", by=fighter.name)
    yield opens("Harm", "a fall, a blast", do="harm", targets=targets)
    if (fighter.damage or fighter.wounds) and not fighter.has("dead"):
        yield opens("Heal", do="heal", targets=targets)
    if fighter.has("unconscious"):
        yield opens("Wake", "", refusal(fight, {"do": "wake", "targets": targets}), do="wake", targets=targets)
    yield opens("Add more", "with these figures", do="edit", like=fighter.name)
    yield at_once(fight, "Leave the fight", do="leave", by=fighter.name)


def change(label: str, hint: str, done: str, *changes: Json) -> Json:
    """An item that changes the roster with one tap, and then says that it is `done`."""
    return {"label": label, "hint": hint, "changes": changes, "done": done}


def keeping(kept: Fighter, was: str | None = None) -> Json:
    """The change that stores a fighter in the roster, in place of `was`."""
    return {"kind": "fighter", "was": was, "value": plain(alone(kept))}


def sharing(fighter: Fighter) -> Json:
    return {"label": "Share", "hint": "a link or a QR code", "share": plain(alone(fighter))}


def roster_items(fighter: Fighter, *, kept: bool) -> Iterator[Json]:
    name = fighter.name
    if kept:
        yield change(
            "Update the roster", "figures and wounds", f"{name} is updated in the roster.", keeping(fighter, name)
        )
    else:
        yield change("Keep in the roster", "", f"{name} is in the roster.", keeping(fighter))
    yield sharing(fighter)


def facts(fighter: Fighter) -> list[Json]:
    stats = fighter.stats
    figures: dict[str, object] = {
        "Melee": "–" if fighter.melee is None else fighter.melee,
        "Fray": stats.fray,
        "SOM check": stats.checks["som"],
        "Armor": f"{stats.armor['energy']}/{stats.armor['kinetic']}",
        "Damage": f"{fighter.damage}/{stats.durability}",
        "Wounds": f"{fighter.wounds}"
        + (f" ({fighter.wounds_felt} felt)" if fighter.wounds != fighter.wounds_felt else ""),
        "Threshold": "–" if stats.swarm else stats.wound_threshold,
        "Death": stats.death_rating,
    }
    figures |= {pool.title(): f"{points}/{stats.pool_max[pool]}" for pool, points in stats.pools.items()}
    return [{"label": label, "value": str(value)} for label, value in figures.items()]


def groups(**items: Iterator[Json]) -> list[Json]:
    found = [{"label": label.replace("_", " "), "items": list(each)} for label, each in items.items()]
    return [group for group in found if group["items"]]


def description(fighter: Fighter) -> str:
    stats = fighter.stats
    body = MORPHS[fighter.morph].name if fighter.morph else "Swarm" if stats.swarm else stats.kind.title()
    return " · ".join(filter(None, (fighter.side, body, stats.size.name if stats.size.step else "")))


def fighter_menu(fight: Fight, fighter: Fighter, *, kept: bool) -> Json:
    """`kept` is whether the roster has someone of this name."""
    return {
        "title": fighter.name,
        "subtitle": description(fighter),
        "facts": facts(fighter),
        "tags": tags(fight, fighter),
        "notes": "\n".join(filter(None, (fighter.special, fighter.notes))),
        "groups": groups(
            Actions=actions(fight, fighter),
            GM=gm_tools(fight, fighter),
            Weapons=weapon_handling(fight, fighter),
            Pools=purchases(fight, fighter),
            Roster=roster_items(fighter, kept=kept),
        ),
    }


def fight_items(fight: Fight) -> Iterator[Json]:
    if fight.fighters:
        yield opens("Roll Initiative", "again" if order.rolled(fight) else "", do="initiative")
        yield {"label": "End the turn", "hint": "for everyone", "step": {"do": "end-turn"}}
        yield opens("Direct harm", "a fall, a blast", do="harm")
    yield opens("Table settings", "place, switches", do="set-table")


def fight_menu(fight: Fight) -> Json:
    sections = groups(This_fight=fight_items(fight))
    return {"title": "Menu", "subtitle": "", "facts": [], "tags": [], "notes": "", "groups": sections}
