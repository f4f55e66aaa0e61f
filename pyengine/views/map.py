"""The map, and the chips that set it up."""

from collections.abc import Iterator, Sequence
from itertools import count

from pyengine.book.catalogue import BLASTS
from pyengine.play.groups import can_go
from pyengine.play.sides import foes
from pyengine.replies.fights import Choice
from pyengine.replies.maps import Area, Drop, Landing, MapView, Token
from pyengine.rules import blast_areas, moving, places
from pyengine.rules.clouds import FIRE_WIDTH
from pyengine.runtime.events import Blow, Event, Lands
from pyengine.state.between import NUMBER
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, band
from pyengine.state.pending import Explosive
from pyengine.state.points import Point
from pyengine.wording import grenades, phrases

STARTS = {places.MELEE_METERS: "Melee", 10: "10 m", 20: "20 m", 50: "50 m"}
NO_MAP = "No map"


def badge_choices(name: str) -> Iterator[str]:
    letters = "".join(filter(str.isalnum, name)) or "?"
    first = letters[0].upper()[0]
    if number := NUMBER.search(name):
        yield first + number[1][-2:]
    yield from (first + each for each in letters[1:] or [""])
    yield from map(str, count(1))


def badges(fighters: Sequence[Fighter]) -> list[str]:
    taken: dict[str, None] = {}
    for each in fighters:
        taken[next(badge for badge in badge_choices(each.name) if badge not in taken)] = None
    return list(taken)


def has_the_move(fight: Fight, fighter: Fighter) -> bool:
    """Whether a drag of their token is their own move: they are up, or else are of the group that is."""
    if not fight.current or fighter.status.holding:
        return False
    with_the_group = fighter.sheet.initiative_group and band(fighter) == band(fight[fight.current])
    return fighter.name == fight.current or bool(with_the_group and can_go(fight, fighter))


def drops(fight: Fight, fighter: Fighter, left: moving.Left) -> Iterator[Drop]:
    if has_the_move(fight, fighter):
        move, running = {"do": "move", "by": fighter.name}, moving.is_running(fighter)
        if left.base and not running:
            yield {"meters": left.base, "words": "a base move", "step": move}
        if left.full > left.base or (left.full and running):
            yield {"meters": left.full, "words": "a full move", "step": move}
    yield {"meters": None, "words": "placed", "step": {"do": "place", "targets": [fighter.name]}}


def token(fight: Fight, fighter: Fighter, badge: str) -> Token:
    left, status = moving.left(fight, fighter), fighter.status
    return {
        "name": fighter.name,
        "badge": badge,
        "color": fight.sides.get(fighter.sheet.side or ""),
        "at": places.place_of(fighter),
        "current": fight.current == fighter.name,
        "out": fighter.out,
        "hurt": min(1, status.damage / fighter.stats.durability),
        "holding": status.holding,
        "in_cover": bool(status.cover),
        "base": left.base,
        "full": left.full,
        "drops": list(drops(fight, fighter, left)),
    }


def blast_area(fight: Fight, explosive: Explosive) -> list[Area]:
    """Nothing, for one that has no place."""
    if not (at := blast_areas.lies_at(fight, explosive)):
        return []
    radius, fringe = (blast_areas.reach(fight, explosive, at_most=at_most) for at_most in (False, True))
    return [{"kind": "blast", "label": BLASTS[explosive.grenade].name, "at": at, "radius": radius, "fringe": fringe}]


def fire_area(shooter: Fighter, end: Point) -> Area:
    label, apex = f"{shooter.name}’s fire", places.place_of(shooter)
    return {"kind": "fire", "label": label, "at": end, "radius": FIRE_WIDTH / 2, "apex": apex}


def areas(fight: Fight) -> Iterator[Area]:
    for cloud in fight.clouds:
        label = f"{phrases.sentence_case(grenades.cloud_name(cloud))}, {grenades.time_left(fight, cloud)}"
        yield {"kind": cloud.kind, "label": label, "at": cloud.at, "radius": cloud.radius}
    for each in fight.fighters:
        if (fire := each.status.suppressing) and fire.at and each.status.at:
            yield fire_area(each, fire.at)
    for number, explosive in enumerate(fight.live_grenades, 1):
        for area in blast_area(fight, explosive):
            yield area | {"kind": "grenade", "label": grenades.name(fight, number)}


def summary(fight: Fight, placed: list[Fighter], shown: list[Area]) -> str:
    """From where whoever is up stands."""
    up = next((each for each in placed if each.name == fight.current), placed[0])
    nearest = (each for each in places.nearest_first(up, foes(fight, up))[:3] if each.status.at)
    distances = phrases.listed([f"{places.apart(up, each)} m from {each.name}" for each in nearest])
    said = [phrases.counted(len(placed), "fighter"), distances and f"{up.name} is {distances}"]
    return " ".join(f"{each}." for each in (*said, *(area["label"] for area in shown)) if each)


def map_view(fight: Fight) -> MapView | None:
    if not (placed := [each for each in fight.fighters if each.status.at]):
        return None
    tokens, shown = [token(fight, *each) for each in zip(placed, badges(placed), strict=True)], list(areas(fight))
    return {"tokens": tokens, "areas": shown, "summary": summary(fight, placed, shown)}


def landing(fight: Fight, events: Sequence[Event]) -> Landing | None:
    """Where the action's last blast came down, and how far its damage carried."""
    totals: dict[str, int] = {}
    for event in reversed(events):
        if isinstance(event, Blow):
            totals[event.source] = event.stages[0].total
        elif isinstance(event, Lands):
            (area,) = blast_area(fight, event.explosive)
            if total := totals.get(area["label"]):
                area["radius"] = area["fringe"] = blast_areas.reach(fight, event.explosive, rolled=total)
            return {"area": area, "mark": event.mark, "key": event.key and str(event.key)}
    return None


def is_under_way(fight: Fight) -> bool:
    turns = (each.status.this_turn for each in fight.fighters)
    return fight.turn > 1 or bool(fight.last_attacks) or any(it.done or it.moved or it.complex_actions for it in turns)


def face_off_chips(fight: Fight) -> list[Choice]:
    if len(fight.combatants) < 2 or is_under_way(fight):
        return []
    mapped = places.has_map(fight)
    usual: list[Choice] = [
        {"label": label, "step": {"do": "face-off", "meters": meters}, "on": mapped and fight.apart == meters}
        for meters, label in STARTS.items()
    ]
    return [
        *usual,
        {"label": "Other…", "draft": {"do": "face-off"}, "on": mapped and fight.apart not in STARTS},
        {"label": NO_MAP, "step": {"do": "face-off"}, "on": not mapped},
    ]
