"""What a fighter brings along to a line-up even when healed, and how to try them without it."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from pyengine.book.catalogue import WARE
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.rules import arms, guns
from pyengine.rules.drugs import at_work, sober
from pyengine.rules.target_numbers import ailments
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.wording import phrases


class Baggage(NamedTuple):
    # For the chip that takes it away, and for the row once it has.
    without: str
    words: Callable[[Fighter], Iterator[str]]
    shed: Callable[[Fighter], Fighter]
    hinders: bool = True


def on_tests(known: Fighter) -> str:
    penalty = sum(each.value for each in ailments(Fight(), known, "som"))
    return f"{phrases.signed(penalty)} on tests" if penalty else "no penalty"


def traumas(known: Fighter) -> Iterator[str]:
    if count := known.status.traumas:
        yield f"{phrases.counted(count, 'trauma')}: {on_tests(known.but(effects=()))}"


def stress(known: Fighter) -> Iterator[str]:
    if known.status.stress:
        yield f"stress {known.status.stress}/{known.stats.lucidity}: no penalty"


def effects(known: Fighter) -> Iterator[str]:
    others = (each for each in known.status.effects if not each.flagged("drug"))
    return (f"{each.name}: {phrases.effect_figures(each) or 'no penalty'}" for each in others)


def drugs(known: Fighter) -> Iterator[str]:
    for drug in (WARE[str(each.id)] for each in at_work(known) if each.flagged("drug")):
        gives = (f"{phrases.key_name(key).lower()} {phrases.signed(value)}" for key, value in drug.effects.items())
        yield f"on {drug.name}: {', '.join(gives)}".removesuffix(": ")


def used_up(known: Fighter) -> Iterator[str]:
    yield from (f"{phrases.weapon_name(each)}: used up" for each in known.status.used)
    yield from (f"{each.name}: spent" for each in known.status.ranged if guns.is_spent(each))


def restocked(known: Fighter) -> Fighter:
    mended = reduce(arms.reloading, known.status.used, known)
    return mended.but(ranged=tuple(but(each, rounds=None) for each in known.status.ranged))


BAGGAGE = {
    "traumas": Baggage("No traumas", traumas, lambda known: known.but(traumas=0)),
    "stress": Baggage("No stress", stress, lambda known: known.but(stress=0), hinders=False),
    "effects": Baggage("No effects", effects, lambda known: known.without_effects(lambda it: not it.flagged("drug"))),
    "drugs": Baggage("No drugs", drugs, sober, hinders=False),
    "used": Baggage("Weapons restored", used_up, restocked),
}


def brought_by(known: Fighter) -> dict[str, list[str]]:
    return {name: words for name, each in BAGGAGE.items() if (words := list(each.words(known)))}


def unburdened(known: Fighter, without: Json) -> Fighter:
    for name in brought_by(known):
        known = BAGGAGE[name].shed(known) if without.get(name) else known
    return known
