"""All that one fighter can do now, and all that the GM can do to the fight."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pyengine.actions import read_step
from pyengine.actions.step import Deed, Group
from pyengine.book.catalogue import MORPHS
from pyengine.book.movement import as_text
from pyengine.parsing.reading import plain
from pyengine.play.moves import Move, moves, table_moves
from pyengine.replies.fights import Figure, Intent, Menu, MenuGroup
from pyengine.rules.misfits import misfits
from pyengine.rules.psi import has_a_rating
from pyengine.rules.target_numbers import rating
from pyengine.state.between import alone, healed, stem
from pyengine.state.characters import differing_parts
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.patterns import is_likely_pattern
from pyengine.views.fight import intent, tags
from pyengine.views.keeping import KIND_HINTS, KINDS, as_new, change, keeping
from pyengine.views.playing import playing_for
from pyengine.views.rarity import is_rare
from pyengine.views.to_the_player import to_the_player
from pyengine.wording.actions import hint_of, refused, side_effects
from pyengine.wording.power_descriptions import power_lines
from pyengine.wording.refusals import sentence

FOR_SEVERAL = ("test", "stress", "harm", "condition", "effect", "remove")


def item(move: Move) -> Intent:
    found = refused(intent(move), move)
    step = None if found["refusal"] or move.has_options else read_step(move.step)
    besides = side_effects(move.fight, step) if isinstance(step, Deed) else []
    return found | {"hint": ", ".join(filter(None, (hint_of(move), *besides)))}


def items_of(group: Group, offered: list[Move]) -> Iterator[Intent]:
    return (item(move) for move in offered if move.action.group is group)


def gm_tools(fighter: Fighter, offered: list[Move]) -> Iterator[Intent]:
    editing = {"do": "edit", "by": fighter.name}
    yield {"label": "Right now", "hint": "damage, conditions", "draft": editing | {"now": True}}
    yield {"label": "Edit the sheet", "hint": "figures, gear", "draft": editing}
    yield from items_of(Group.BODY, offered)


def seating(fighter: Fighter, offered: list[Move]) -> Iterator[Intent]:
    yield {"label": "Add more", "hint": "with these figures", "draft": {"do": "edit", "like": fighter.name}}
    yield from items_of(Group.SEAT, offered)


def sharing(fighter: Fighter) -> Intent:
    return {
        "label": "Share",
        "hint": "a link or a QR code",
        "share": plain(alone(fighter).with_sheet(identity=fighter.identity)),
    }


def kept_as(fighter: Fighter, label: str, *, pattern: bool) -> Intent:
    kept = as_new(healed(fighter), stem(fighter.name), pattern=True) if pattern else fighter
    hint = f"{KINDS[pattern].lower()}: {KIND_HINTS[pattern]}"
    return change(label, hint, f"{kept.name} is in the roster.", keeping(kept))


def roster_items(fighter: Fighter, kept: Fighter | None, *, is_deleted: bool) -> Iterator[Intent]:
    name, updated = fighter.name, f"{fighter.name} is updated in the roster."
    if kept is None:
        usual = is_likely_pattern(fighter)
        yield kept_as(fighter, "Keep in the roster", pattern=usual)
        yield kept_as(fighter, f"Keep as {KINDS[not usual].lower()}", pattern=not usual)
    elif is_deleted:
        yield change("Keep in the roster", "brings them back", f"{kept.name} is back.", keeping(kept))
    elif kept.sheet.pattern:
        pattern = healed(fighter).with_sheet(identity=kept.identity, pattern=True)
        yield change("Update the roster", "the pattern takes these figures", updated, keeping(pattern))
    elif kept.identity != fighter.identity:
        # One who only shares the name becomes that character.
        taking_over = {"do": "join", "in_place_of": {name: plain(kept.with_sheet(identity=kept.identity))}}
        yield {"label": f"Use the roster’s {kept.name}", "hint": "in place of this one", "step": taking_over}
        parts = differing_parts(kept, fighter)
        hint = f"replaces their {'; '.join(parts)}" if parts else "they become one person"
        update = keeping(fighter.with_sheet(identity=kept.identity))
        adopting = {"do": "correct", "by": name, "set": {"identity": kept.identity}}
        yield change("Update the roster", hint, updated, update) | {"step": adopting}
    yield sharing(fighter)


def facts(fighter: Fighter, *, with_wounds: bool = True) -> list[Figure]:
    stats = fighter.stats
    wounds = str(fighter.status.wounds)
    if fighter.status.wounds != fighter.wounds_felt:
        wounds += f" ({fighter.wounds_felt} felt)"
    figures: dict[str, object] = {
        "Melee": "–" if (melee := rating(fighter, "melee")) is None else melee,
        **({} if (shooting := rating(fighter, "guns")) is None else {"Guns": shooting}),
        "Fray": stats.fray,
        "Perceive": stats.perceive,
        "SOM check": stats.checks["som"],
        "Armor": f"{fighter.armor['energy']}/{fighter.armor['kinetic']}",
        "Damage": f"{fighter.status.damage}/{stats.durability}",
        **({"Wounds": wounds} if with_wounds else {}),
        "Threshold": "–" if stats.immune("wounds") else stats.wound_threshold,
        "Death": stats.death_rating,
        **({"Stress": f"{fighter.status.stress}/{stats.lucidity}"} if fighter.status.stress else {}),
        **({"Infection": fighter.infection} if has_a_rating(fighter) else {}),
        **({"Stress Value": fighter.sheet.stress_value} if fighter.sheet.stress_value else {}),
    }
    figures |= {pool.title(): f"{points}/{stats.pool_max[pool]}" for pool, points in fighter.points.items()}
    return [{"label": label, "value": str(value)} for label, value in figures.items()]


def groups(**items: Iterator[Intent]) -> list[MenuGroup]:
    found: list[MenuGroup] = [{"label": label.replace("_", " "), "items": list(each)} for label, each in items.items()]
    return [group for group in found if group["items"]]


def folded(**items: Iterator[Intent]) -> list[MenuGroup]:
    return [group | {"folded": True} for group in groups(**items)]


def description(fighter: Fighter) -> str:
    stats = fighter.stats
    body = MORPHS[fighter.sheet.morph].name if fighter.sheet.morph else "Swarm" if stats.swarm else stats.kind.title()
    sheet, size = fighter.sheet, stats.size.name if stats.size.step else ""
    level = sheet.level and f"{sheet.level.title()} threat"
    return " · ".join(filter(None, (sheet.side, body, size, level, as_text(stats.gaits))))


def warnings(fighter: Fighter) -> list[str]:
    return list(map(sentence, misfits(fighter)))


def notes_on(fighter: Fighter) -> str:
    return "\n".join(
        filter(None, (*warnings(fighter), *power_lines(fighter), fighter.sheet.special, fighter.sheet.notes))
    )


def unknown_menu(fight: Fight, fighter: Fighter) -> Menu:
    offered = [*moves(fight, fighter), Move(fight, None, {"do": "condition", "targets": [fighter.name]})]
    return {
        "title": fighter.name,
        "subtitle": "Only what you are told is known",
        "facts": [],
        "tags": tags(fight, fighter),
        "notes": "",
        "groups": [{"label": "", "items": list(map(item, offered))}],
    }


def object_menu(fight: Fight, thing: Fighter) -> Menu:
    return {
        "title": thing.name,
        "subtitle": "An object. Attack it, or shoot through it",
        "facts": [each for each in facts(thing) if each["label"] in ("Armor", "Damage", "Wounds", "Threshold")],
        "tags": tags(fight, thing),
        "notes": thing.sheet.notes,
        "groups": groups(GM=chain(gm_tools(thing, offered := moves(fight, thing)), items_of(Group.SEAT, offered))),
    }


def fighter_menu(
    fight: Fight, fighter: Fighter, kept: Fighter | None, in_roster: Sequence[str] = (), *, is_deleted: bool = False
) -> Menu:
    """`kept` is the roster's character of this identity, or else of this name. `in_roster` names all who have one."""
    if fighter.sheet.unknown:
        return unknown_menu(fight, fighter)
    if fighter.sheet.object:
        return object_menu(fight, fighter)
    offered = moves(fight, fighter)
    # A threat's Stress Value comes first, right under its card.
    horror = (item(move) for move in offered if move.whole)
    common = [move for move in offered if not move.whole and not is_rare(fighter, move)]
    rare = [move for move in offered if not move.whole and is_rare(fighter, move)]
    return {
        "title": fighter.name,
        "subtitle": description(fighter),
        "facts": facts(fighter),
        "tags": tags(fight, fighter),
        "notes": notes_on(fighter),
        "groups": groups(
            Actions=chain(horror, playing_for(fight, fighter, in_roster), items_of(Group.ACTION, common)),
            Weapons=items_of(Group.WEAPON, common),
            Pools=items_of(Group.POOL, common),
            GM=chain(gm_tools(fighter, common), to_the_player(fight, fighter)),
        )
        + folded(
            Other_actions=chain(items_of(Group.ACTION, rare), items_of(Group.BODY, rare)),
            Gear=items_of(Group.WEAPON, rare),
            Boosts_and_recharges=items_of(Group.POOL, rare),
            Fight_and_roster=chain(seating(fighter, offered), roster_items(fighter, kept, is_deleted=is_deleted)),
        ),
    }


def fight_menu(fight: Fight) -> Menu:
    offered = table_moves(fight)
    sections = groups(
        For_one_or_several=(item(move) for move in offered if move.step["do"] in FOR_SEVERAL),
        This_fight=(item(move) for move in offered if move.step["do"] not in FOR_SEVERAL),
    )
    return {"title": "Menu", "subtitle": "", "facts": [], "tags": [], "notes": "", "groups": sections}
