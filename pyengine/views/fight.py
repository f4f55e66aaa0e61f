"""The list of fighters, and the bar of actions under it."""

import json
from collections.abc import Iterator

from pyengine.book.catalogue import TOXINS, data_file
from pyengine.book.effects import Effect
from pyengine.book.guns import Gun
from pyengine.book.sleights import SLEIGHTS
from pyengine.book.weapons import UNARMED
from pyengine.parsing.reading import Json, schema
from pyengine.play.aftermath import aid, casualties, fought_out
from pyengine.play.ahead import next_up
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.favorites import ready_means
from pyengine.play.groups import group_sizes
from pyengine.play.moves import Move, advance, detonations, main_move, quick_moves
from pyengine.play.secrets import public_names
from pyengine.replies.fights import FighterRow, FightView, Figure, Intent, Tag
from pyengine.rules import guns, harm, order
from pyengine.rules.breathing import CHECK_EVERY, next_check
from pyengine.rules.drugs import at_work
from pyengine.state.between import is_hurt
from pyengine.state.colors import TEAM
from pyengine.state.conditions import HELPLESS, OUT, STANCES, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.settings import Settings
from pyengine.state.status import HOLDING
from pyengine.views.again import again_view
from pyengine.views.assault import arm_name
from pyengine.views.ending import ending_view
from pyengine.views.map import face_off_chips, map_view
from pyengine.views.playing import playing_in_view
from pyengine.views.selection import party
from pyengine.views.to_the_player import to_the_player
from pyengine.wording import grenades, phrases
from pyengine.wording.actions import label_of, refused


def tag(text: str, tone: str) -> Tag:
    return {"text": text, "tone": tone}


def time_left(fight: Fight, ends: int | None, effect: Effect | None = None) -> str:
    return "" if ends is None else f" · {phrases.time_left(ends, fight.turn, effect)}"


def lasting(fight: Fight, fighter: Fighter, condition: Condition) -> str:
    if condition in STANCES:
        return " · until next up"
    if condition is Condition.BLEEDING and (turns := harm.turns_to_live(fighter)):
        return f" · dead in {turns}"
    return time_left(
        fight, fighter.status.until.get(condition, fight.turn if condition is Condition.SURPRISED else None)
    )


def stance_at_range(fighter: Fighter) -> Iterator[str]:
    status = fighter.status
    if status.stands_off and not fighter.out:
        yield f"{status.stands_off:g} m off"
    if status.cover and not fighter.out:
        yield f"{status.cover} cover"
    if status.sights and status.sights.aimed:
        yield f"aiming at {status.sights.target}"
    if status.suppressing:
        yield f"suppressing · rolled {status.suppressing.roll.value:02}"


def tone_of(effect: Effect) -> str:
    if (effect.damage and effect.id not in TOXINS) or effect.flagged("fatal"):
        return "grave"
    helps = (
        effect.flagged("drug") or effect.modifier > 0 or (effect.id in SLEIGHTS and SLEIGHTS[effect.id].aim != "foe")
    )
    return "hindered" if (effect.id and not helps) or effect.modifier < 0 else "plain"


def tags(fight: Fight, fighter: Fighter) -> list[Tag]:
    found = [tag("hidden", "calm")] if fighter.status.hidden else []
    for condition in fighter.status.conditions:
        tone = (
            "grave" if condition in (*HELPLESS, Condition.BLEEDING) else "plain" if condition in STANCES else "hindered"
        )
        # Whoever is out is prone too, which needs no saying. Nor does a condition that an effect's tag explains.
        implied = (
            fighter.out
            if condition is Condition.PRONE
            else condition not in OUT and any(condition in (it.needs, *it.brings) for it in fighter.status.effects)
        )
        if not implied:
            name = (
                "destroyed"
                if fighter.sheet.object and fighter.out
                else phrases.condition_name(condition, fight.gravity)
            )
            found.append(tag(name + lasting(fight, fighter, condition), tone))
    if holders := fight.holders(fighter):
        found.append(tag(f"held by {phrases.listed([each.name for each in holders])}", "hindered"))
    if fighter.status.holding:
        unkept = fighter.status.until[HOLDING] <= fight.turn and not fighter.sheet.unknown
        holds = f"holds {fighter.status.holding}"
        found.append(tag(f"{holds} · ends this turn unless kept", "hindered") if unkept else tag(holds, "plain"))
    for effect in at_work(fighter):
        layers = f" · {len(effect.under) + 1} layers" if effect.under else ""
        level = f" {effect.level}" if effect.level > 1 and effect.flagged("sleight") else ""
        waiting = effect.starts is not None and effect.starts >= fight.turn
        when = (
            f" from turn {(effect.starts or 0) + 1}" if waiting else time_left(fight, effect.ends(fight.turn), effect)
        )
        found.append(tag(effect.name + level + layers + when, tone_of(effect)))
    if (due := next_check(fight, fighter)) is not None and due - fight.turn < CHECK_EVERY:
        found.append(tag("out of air", "grave"))
    if fighter.infection > fighter.base_infection:
        found.append(tag(f"infection {fighter.infection}", "plain"))
    if fighter.status.armor_lost:
        found.append(tag(f"armor {fighter.armor['energy']}/{fighter.armor['kinetic']}", "hindered"))
    if fighter.status.suit_damage and fighter.stats.suit:
        dented = f"suit {fighter.status.suit_damage}/{fighter.stats.suit.effects['suit_durability']}"
        found.append(tag(dented, "plain") if fighter.working_suit else tag("suit wrecked", "hindered"))
    found += (tag(text, "plain") for text in stance_at_range(fighter))
    turn = fighter.status.this_turn
    if fighter.status.modifier:
        found.append(tag(f"{phrases.signed(fighter.status.modifier)} on tests", "plain"))
    if fighter.status.stress:
        found.append(tag(f"stress {fighter.status.stress}/{fighter.stats.lucidity}", "plain"))
    if fighter.status.traumas:
        found.append(tag(phrases.counted(fighter.status.traumas, "trauma"), "plain"))
    marks = {
        "delaying": turn.delaying,
        "full move": turn.running and not turn.done and not turn.complex_actions,
        "goes first": turn.goes_first and not turn.done,
        "extra action": turn.extra_bought > turn.extra_taken,
    }
    return found + [tag(text, "plain") for text, shown in marks.items() if shown]


def intent(move: Move, label: str = "") -> Intent:
    """A move as a button. It takes its step with one tap, or opens a form if there is something to choose."""
    label = label or label_of(move)
    return {"label": label, "draft": move.step} if move.has_options else {"label": label, "step": move.step}


def armament(fighter: Fighter, usual: Means, every: list[Means]) -> str:
    """What the fighter would attack with, then whatever else is in hand or loaded, then what is stowed."""

    if fighter.sheet.object:
        return f"Armor {fighter.armor['energy']}/{fighter.armor['kinetic']}"

    def named(means: Means) -> str:
        return gun_line(means.arm) if isinstance(means.arm, Gun) else arm_name(means)

    ready = [each for each in every if "weapon" in each.keys and not each.stowed]
    # The line is cut short on a phone, so guns come first, for their rounds.
    ready = sorted(
        (each for each in ready if each.arm.name != UNARMED.name), key=lambda each: not isinstance(each.arm, Gun)
    )
    line = ", ".join(map(named, (usual, *(each for each in ready if each is not usual))))
    stowed = ", ".join(named(each) for each in every if each.stowed)
    return f"{line} · stowed: {stowed}" if stowed else line


def pools_in_view(fighter: Fighter) -> list[Figure]:
    """A player's points. On Team, only someone who is said to be an NPC is no player."""
    own_dice = fighter.sheet.own_dice
    if fighter.out or not (own_dice or (own_dice is None and fighter.sheet.side == TEAM)):
        return []
    return [{"label": pool.title(), "value": str(points)} for pool, points in fighter.points.items()]


def gun_line(gun: Gun) -> str:
    return f"{gun.name} {phrases.rounds_left(gun)}".strip()


def big_button(main: Move, group: int) -> Intent:
    """Its hint says who acts. A bare name would read as the target's."""
    found = refused(intent(main), main) | {"hint": f"as {main.step['by']}" if "by" in main.step else ""}
    if group and main.step["do"] in ("attack", "shoot"):
        return found | {"hint": f"as a group of {group}", "draft": main.step | {"together": True}}
    return found


def move_button(fight: Fight, fighter: Fighter, group: int) -> Intent:
    """A holder moves by dragging. The form of a move lists the group for itself."""
    move = Move(fight, fighter, {"do": "move", "by": fighter.name})
    more: Json = (
        {"do": "hold", "move": "move"} if fighter.status.holding else {"mates": [fighter.name] if group else []}
    )
    return refused(intent(move), move) | {"draft": move.step | more}


def between_goes(fight: Fight, fighter: Fighter) -> list[Intent]:
    """A player's link is in view once the fight is on, but not while they are up and have more to choose from."""
    has_begun = fighter.status.initiative_roll is not None or fighter.status.damage
    return list(to_the_player(fight, fighter)) if has_begun and fight.current != fighter.name else []


def row(fight: Fight, fighter: Fighter, group: int = 0, instead: Move | None = None) -> FighterRow:
    """`group` is how many would attack with them, and `instead` takes the place of their main move."""
    count, every = order.count(fighter), arsenal(fighter)
    usual = ready_means(fight, fighter, every)
    main, shown = instead or main_move(fight, fighter, usual), tags(fight, fighter)
    if shown and not fighter.out and isinstance(usual.arm, Gun) and usual.arm.capacity:
        # Tags take the place of the line of weapons, but the rounds have to stay in view.
        shown.append(tag(gun_line(usual.arm), "hindered" if guns.is_empty(usual.arm) else "plain"))
    # A draw stands in for the big button, so it brings the group along too.
    quick = [big_button(it, group) if "draw" in it.step else intent(it) for it in quick_moves(fight, fighter, main)]
    pools = pools_in_view(fighter)
    # Beside pools there is room only for what is in hand.
    listed = [each for each in every if not pools or each.arm in fighter.status.wielding]
    found: FighterRow = {
        "name": fighter.name,
        "identity": fighter.identity,
        "side": fighter.sheet.side,
        "color": fight.sides.get(fighter.sheet.side or ""),
        "initiative": None if count is None else phrases.number(count),
        "current": fight.current == fighter.name,
        "done": fighter.status.this_turn.done and fight.current != fighter.name,
        "out": fighter.out,
        "damage": fighter.status.damage,
        "durability": fighter.stats.durability if fighter.is_known("durability") else None,
        "wounds": fighter.status.wounds,
        "tags": shown,
        "weapons": "" if fighter.sheet.unknown else armament(fighter, usual, listed),
        "main": big_button(main, group),
        "has_attacked": fighter.name in fight.last_attacks,
        "quick": quick or playing_in_view(fight, fighter) or between_goes(fight, fighter),
    }
    if pools:
        found["pools"] = pools
    return (
        found | {"move": move_button(fight, fighter, group)}
        if fighter.status.at and not fighter.sheet.object
        else found
    )


def with_public_names(fight: Fight, rows: list[FighterRow]) -> list[FighterRow]:
    """The GM has to know whom the players mean, where their window has renumbered a copy."""
    called = public_names(fight)
    for each in (each for each in rows if called.get(each["name"], each["name"]) != each["name"]):
        each["tags"].append(tag(f"shown as {called[each['name']]}", "plain"))
    return rows


def place_name(fight: Fight) -> str:
    """The environment and the gravity, where they are unusual."""
    usual = Fight()
    unusual = [fight.environment.title()] if fight.environment != usual.environment else []
    if fight.gravity != usual.gravity:
        unusual.append(phrases.gravity_name(fight.gravity))
    return ", ".join(unusual)


def sample_step() -> Json:
    return {"do": "new-fight", "fighters": json.loads(data_file("sample-fight.json"))}


def onward(fight: Fight) -> tuple[Intent, str | None]:
    """The button that moves the fight along, and whom that brings up."""
    move = advance(fight)
    if move.step["do"] != "next":
        return intent(move, "Initiative"), None
    turn, name = next_up(fight)
    new_turn = f"Turn {turn}" if turn != fight.turn else ""
    return intent(move) | {"hint": ": ".join(filter(None, (new_turn, name)))}, name


def fight_view(fight: Fight) -> FightView:
    ended, groups = fought_out(fight), group_sizes(fight)
    hurt, up = casualties(fight) if ended else [], fight[fight.current] if fight.current else None
    passing, following = (intent(Move(fight, None, {"do": "end-turn"})), None) if ended else onward(fight)
    rows = [
        row(fight, each, groups.get(each.name, 0), aid(fight, ended, each, hurt) if ended else None)
        for each in order.ranking(fight)
    ]
    if ended and not any(each.has(Condition.BLEEDING) for each in party(fight)) and any(map(is_hurt, party(fight))):
        rows = [each | {"quick": [intent(Move(fight, None, {"do": "rest"}))]} for each in rows]
    return {
        "turn": fight.turn,
        "environment": place_name(fight),
        "live": [intent(move, grenades.line(fight, move.step["number"])) for move in detonations(fight)],
        "map": map_view(fight),
        "face_off": face_off_chips(fight),
        "up_next": following,
        "current": fight.current,
        "rows": with_public_names(fight, rows),
        "advance": passing,
        "go_spent": up is not None and not ended and (up.out or not order.has_go(fight, up)),
        "again": again_view(fight, up) if up else None,
        "ending": ending_view(fight, ended, hurt) if ended else None,
        "settings": {name: getattr(fight.settings, name) for name in schema(Settings)},
        "sample": None if fight.fighters else sample_step(),
    }
