"""The screen of someone who plays one character: their figures, their pools, and what they can do."""

from collections.abc import Iterable, Iterator

from pyengine.actions.step import Group
from pyengine.book.catalogue import GRENADES
from pyengine.play.moves import Move, advance, moves
from pyengine.play.sides import lone_player
from pyengine.replies.fights import Card, FightView, Figure, Intent, PoolView
from pyengine.rules import order
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.advice import figure
from pyengine.views.fight import fight_view, intent
from pyengine.views.menus import facts, groups, item
from pyengine.views.rarity import is_rare
from pyengine.views.someone import someone_new
from pyengine.wording import phrases

FIGURES = {"Melee": "Melee", "Fray": "Fray", "Armor": "Armor E/K", "Threshold": "Threshold"}
OWN = (Group.ACTION, Group.WEAPON, Group.POOL)
# What the GM calls for, or rules has happened.
CALLED_FOR = ("test", "stress", "effect", "end-effect", "heal", "wake")
# What the other side does, besides attacking, that bears on the player.
THEIR_MOVES = {"break-free": "struggles", "hold": "holds on", "release": "lets go", "stand": "stands up"}


def figures(player: Fighter) -> Iterator[Figure]:
    yield figure("Stress", f"{player.status.stress}/{player.stats.lucidity}")
    yield from (figure(FIGURES[it["label"]], it["value"]) for it in facts(player) if it["label"] in FIGURES)


def supplies(player: Fighter) -> Iterator[Figure]:
    yield from (figure(each.name, phrases.rounds_left(each)) for each in player.status.ranged if each.capacity)
    yield from (figure(GRENADES[name].name, str(count)) for name, count in player.status.grenades.items())


def pool_view(player: Fighter, pool: str) -> PoolView:
    step = {"do": "buy", "by": player.name, "what": "other", "pool": pool}
    return {"label": pool.title(), "left": player.points[pool], "size": player.stats.pool_max[pool], "step": step}


def their_moves(fight: Fight) -> Iterator[Intent]:
    offered = (move for each in fight.fighters if each.sheet.unknown for move in moves(fight, each))
    for move in offered:
        if move.step["do"] in THEIR_MOVES and "targets" not in move.step and not move.refusal():
            yield intent(move, f"{move.step['by']} {THEIR_MOVES[move.step['do']]}")


def last_foe(fight: Fight, player: Fighter) -> str:
    """Whoever is likeliest to strike at them: a holder, then the last whom they fought. Not one whom they hold."""
    others = [
        each for each in fight.fighters if each.sheet.unknown and not each.out and each.name != player.status.holding
    ]
    lately = sorted(others, key=lambda each: (each.status.holding == player.name, each.name in player.status.struck))
    return lately[-1].name if lately else someone_new(fight)


def allowed(offered: Iterable[Move]) -> Iterator[Intent]:
    """The menu has the rest, with the reasons."""
    return (each for each in map(item, offered) if not each["refusal"])


def card_view(fight: Fight, player: Fighter, main: Intent) -> Card:
    offered = moves(fight, player)
    # Nobody else is in the order, so there is nobody to wait for.
    elsewhere = (main.get("draft", main.get("step", {})).get("do"), "delay")
    usual = (each for each in offered if not is_rare(player, each) and each.step["do"] not in elsewhere)
    called_for = [
        Move(fight, None, {"do": "initiative"}),
        *(each for each in offered if each.step["do"] in CALLED_FOR),
        Move(fight, None, {"do": "condition", "targets": [player.name]}),
    ]
    at_them = {"by": last_foe(fight, player), "targets": [player.name]}
    passing = advance(fight) if order.rolled(fight) else Move(fight, None, {"do": "end-turn"})
    return {
        "name": player.name,
        "facts": list(figures(player)),
        "supplies": list(supplies(player)),
        "pools": [pool_view(player, pool) for pool, size in player.stats.pool_max.items() if size],
        "groups": groups(
            The_other_side=their_moves(fight),
            Actions=allowed(each for each in usual if each.action.group in OWN),
            From_the_GM=allowed(called_for),
        ),
        "defend": {"label": "Defend", "draft": {"do": "defend", **at_them}},
        "take_hit": {"label": "Take a hit", "draft": {"do": "take-hit", **at_them}},
        "next_turn": intent(passing, "Next turn"),
    }


def screen_view(fight: Fight) -> FightView:
    """The fight's view, with a card if it is one player's."""
    view = fight_view(fight)
    if not (player := lone_player(fight)):
        return view
    main = next(each["main"] for each in view["rows"] if each["name"] == player.name)
    # Others act after them, so their turn is over only when they say so.
    return view | {"card": card_view(fight, player, main), "go_spent": False, "face_off": []}
