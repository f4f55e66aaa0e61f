"""What a line-up can be given: the open fight's fighters to start from, and the long lists to choose more from."""

from collections.abc import Iterator
from functools import cache

from pyengine.book.threats import THREATS
from pyengine.parsing.reading import Json, plain
from pyengine.play.sides import players_side
from pyengine.replies.forms import Option, Path, Select
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.between import stem
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.controls import option, picker, picks
from pyengine.views.keeping import readable
from pyengine.views.line_up.picks import NO_GUNS, fresh
from pyengine.views.set_up.book import GEAR, Listing, fighter_hint, threat_listing
from pyengine.views.set_up.roster import Roster


def kinds_in(fight: Fight) -> list[list[Fighter]]:
    """Numbered copies with the same figures are one kind."""
    kinds: dict[str, list[Fighter]] = {}
    for each in (fresh(it) for it in fight.fighters if not it.sheet.unknown):
        kinds.setdefault(repr(plain(each.with_sheet(name=stem(each.name), identity=None))), []).append(each)
    return list(kinds.values())


def one_of_kind(kind: list[Fighter]) -> Fighter:
    return kind[0].with_sheet(name=stem(kind[0].name), identity=None) if kind[1:] else kind[0]


def from_fight(fight: Fight, roster: Roster) -> Json:
    """The picks and the orders, for the players' side against everyone else."""
    kinds, players = kinds_in(fight)[:MOST_FIGHTERS], players_side(fight)
    party = next((kind for kind in kinds if kind[0].sheet.side == players), kinds[0] if kinds else [])

    def side(kind: list[Fighter]) -> str:
        return TEAM if kind is party or kind[0].sheet.side == (party[0].sheet.side or players) else ENEMY

    def source(each: Fighter) -> Json:
        return (
            {"kept": each.identity}
            if each.sheet.identity and each.identity in roster.fighters
            else {"fighter": plain(each)}
        )

    # Of several sides that become the Enemy, the first that has orders gives them.
    told = ((side(kind), fight.orders.get(kind[0].sheet.side or "")) for kind in reversed(kinds))
    return {
        "picks": [
            {"side": side(kind), **source(one_of_kind(kind)), "count": min(len(kind), MOST_FIGHTERS)} for kind in kinds
        ],
        "orders": {camp: plain(orders) for camp, orders in told if orders},
    }


@cache
def threats() -> list[Listing]:
    """Our own come first, as on the Roster tab."""
    ours = (each for each in THREATS.values() if each.ours)
    books = sorted((each for each in THREATS.values() if not each.ours), key=lambda each: (each.group, each.id))
    return list(map(threat_listing, (*ours, *books)))


def candidates(fight: Fight, roster: Roster) -> Iterator[tuple[Listing, Json]]:
    for each in sorted(readable(fighter, roster.fighters.values()), key=lambda each: each.name.casefold()):
        yield Listing("", each.name, "Your roster", fighter_hint(each)), {"kept": each.identity}
    for each in map(one_of_kind, kinds_in(fight)[:MOST_FIGHTERS]):
        if each.identity not in roster.fighters:
            yield Listing("", each.name, "This fight", fighter_hint(each)), {"fighter": plain(each)}
    yield from ((listing, {"threat": listing.id}) for listing in threats())


def adder(label: str, side: str, at: Path, offered: list[tuple[Listing, Json]]) -> Select:
    options = (
        option(each.name, [(at, source | {"side": side, "count": 1})], hint=each.hint) | {"group": each.group}
        for each, source in offered
    )
    return picker(label, options)


def weapon_picker(known: Fighter, at: Path, chosen: str | None) -> Select:
    own: dict[str | None, str] = {None: "Their own"}
    own |= {NO_GUNS: "Their own, but no guns or grenades"} if known.status.ranged or known.status.grenades else {}
    others: Iterator[Option] = (
        option(each.name, [(at, each.id)], on=each.id == chosen, hint=each.hint) | {"group": each.group}
        for each in (*GEAR["weapon"], *GEAR["gun"])
    )
    first = picks(at, own, None if chosen == NO_GUNS and NO_GUNS not in own else chosen)
    return picker("Weapon", [*first, *others]) | {
        "note": "A weapon from the book takes the place of all that they carry."
    }
