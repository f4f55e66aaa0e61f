"""The fight as the players' window shows it. It is made from `as_seen`, in which the hidden do not exist."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyengine.parsing.reading import Json, key, label, list_of, record, text, within
from pyengine.play.secrets import BADLY_HURT, HURT, IS_DOWN, as_seen, health, is_player, public_names
from pyengine.replies.maps import MapView, Token
from pyengine.replies.table import OwnFigures, TableRow, TableView
from pyengine.rules import order, places
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.views.fight import tags
from pyengine.views.map import areas, badges, summary

# How much of a token's bar is red. It tells no more than the word does.
BARS = {HURT: 0.35, BADLY_HURT: 0.75}
PLACE_OF_A_NAME = re.compile(r"\{([01])\}")


@dataclass(frozen=True, kw_only=True)
class SavedLine:
    words: str = key(text)
    names: tuple[str, ...] = key(list_of(label, MOST_FIGHTERS))
    players: tuple[str, ...] = key(list_of(label, MOST_FIGHTERS))

    def said(self, called: dict[str, str]) -> str:
        names = {str(place): called[name] for place, name in enumerate(self.names)}
        return PLACE_OF_A_NAME.sub(lambda found: names.get(found[1], ""), self.words)


def result(fight: Fight, lines: Sequence[SavedLine]) -> Iterator[str]:
    """Those lines that the players may still hear. Someone may since have been hidden, or have changed sides."""
    called = public_names(fight)
    players = {name for name in called if is_player(fight, fight[name])}
    return (each.said(called) for each in lines if called.keys() >= {*each.names} and players >= {*each.players})


def own_figures(seen: Fight, player: Fighter) -> OwnFigures:
    # Threat is the GM's pool, even in an ally's hands.
    pools = {pool: points for pool, points in player.points.items() if pool != "threat"}
    # Nobody feels a toxin before it takes hold, or a sleight that only reads or sways them.
    felt = player.without_effects(
        lambda each: each.flagged("unfelt") or (each.starts is not None and each.starts >= seen.turn)
    )
    return {
        "damage": player.status.damage,
        "durability": player.stats.durability,
        "wounds": player.status.wounds,
        "pools": [{"label": it.title(), "value": f"{pools[it]}/{player.stats.pool_max[it]}"} for it in pools],
        "tags": tags(seen, felt),
    }


def row(seen: Fight, fighter: Fighter, badge: str) -> TableRow:
    is_up = seen.current == fighter.name
    return {
        "name": fighter.name,
        "badge": badge,
        "color": seen.sides.get(fighter.sheet.side or ""),
        "current": is_up,
        "done": fighter.status.this_turn.done and not is_up,
        "health": health(fighter),
        "figures": own_figures(seen, fighter) if is_player(seen, fighter) else None,
    }


def token(fighter: Fighter, shown: TableRow) -> Token:
    own = shown["figures"]
    return {
        "name": shown["name"],
        "badge": shown["badge"],
        "color": shown["color"],
        "at": places.place_of(fighter),
        "current": shown["current"],
        "out": shown["health"] == IS_DOWN,
        "hurt": min(1, own["damage"] / own["durability"]) if own else BARS.get(shown["health"], 0),
        "holding": fighter.status.holding,
        "in_cover": bool(fighter.status.cover),
        "base": 0,
        "full": 0,
        "drops": [],
    }


def map_view(seen: Fight, rows: dict[str, TableRow]) -> MapView | None:
    if not (placed := [each for each in seen.fighters if each.status.at]):
        return None
    tokens, shown = [token(each, rows[each.name]) for each in placed], list(areas(seen))
    return {"tokens": tokens, "areas": shown, "summary": summary(seen, placed, shown)}


def table_view(fight: Fight, request: Json) -> TableView:
    """The request's `told` is that of the last log entry which has one."""
    lines = within("told", list_of(record(SavedLine), 20 * MOST_FIGHTERS), request.get("told", []))
    seen = as_seen(fight)
    rows = {each.name: row(seen, each, badge) for each, badge in zip(seen.fighters, badges(seen.fighters), strict=True)}
    return {
        "turn": seen.turn,
        "rows": [rows[each.name] for each in order.ranking(seen)],
        "map": map_view(seen, rows),
        "result": list(result(fight, lines)),
    }
