"""What the players may know: whose figures they see, and the fight without those whom the GM hides."""

import re
from collections.abc import Iterable

from pyengine.book.effects import LISTED, Effect
from pyengine.parsing.frozen import but
from pyengine.rules import order
from pyengine.state.between import NUMBER, stem
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, band
from pyengine.state.renaming import renamed

UNHURT, HURT, BADLY_HURT, IS_DOWN = "unhurt", "hurt", "badly hurt", "down"


def is_player(fight: Fight, fighter: Fighter) -> bool:
    """Whether their figures are the players' to see. In doubt they are not, since the GM may roll a foe's dice too."""
    if fighter.sheet.unknown:
        return False
    if TEAM in fight.sides:
        return fighter.sheet.side == TEAM
    return bool(fighter.sheet.own_dice) and fighter.sheet.side != ENEMY and "threat" not in fighter.stats.pool_max


def health(fighter: Fighter) -> str:
    if fighter.has(*DOWN):
        return IS_DOWN
    damage = fighter.status.damage
    return BADLY_HURT if 2 * damage >= fighter.stats.durability else HURT if damage or fighter.status.wounds else UNHURT


def public_names(fight: Fight) -> dict[str, str]:
    """What the players call each fighter whom they see. Copies close ranks: Guards 1 and 3 give away a Guard 2."""
    names = {each.name: each.name for each in fight.fighters if not each.status.hidden}
    for kind in {stem(each.name) for each in fight.fighters if each.status.hidden}:
        copies = [each.name for each in fight.fighters if stem(each.name) == kind]
        copies.sort(key=lambda name: int(number[1]) if (number := NUMBER.search(name)) else 0)
        seen = [name for name in copies if name in names]
        # The last take the free numbers, so that few change.
        free = [name for name in copies[: len(seen)] if name not in names]
        names |= {seen[0]: kind} if len(seen) == 1 else dict(zip(reversed(seen), free, strict=False))
    return names


def nameless(effects: Iterable[Effect], secret: Iterable[str]) -> tuple[Effect, ...]:
    """The effects with no word of these fighters. The GM may have typed a name into one."""
    wanted = "|".join(re.escape(stem(name)) for name in secret)

    def tells(text: str) -> bool:
        return bool(wanted and re.search(rf"(?<!\w)({wanted})(?!\w)", text, re.IGNORECASE))

    def cleaned(number: int, effect: Effect) -> Effect:
        effect = but(effect, against=None, to_hit=0, halves=False) if effect.against else effect
        is_typed = effect.name != LISTED.get(effect.id or "", effect).name or effect.id not in LISTED
        effect = but(effect, name=f"Effect {number}") if is_typed and tells(effect.name) else effect
        return but(effect, note="") if tells(effect.note) else effect

    return tuple(cleaned(*each) for each in enumerate(effects, 1))


def seems_up(seen: Fight) -> str | None:
    """Who is shown as up while someone hidden is: whoever comes next, or at the turn's end whoever went last."""
    if following := order.up_next(seen):
        return following.name
    able = [each for each in order.ranking(seen) if order.SKIPPED.isdisjoint(each.status.conditions)]
    if not (able := sorted((each for each in able if not each.beaten), key=lambda it: it.status.this_turn.extra_taken)):
        return None
    group = (each for each in able if each.sheet.initiative_group and band(each) == band(able[-1]))
    return next(group, able[-1]).name


def as_seen(fight: Fight) -> Fight:
    """The fight with the hidden taken out of it, and everyone else under their public name."""
    hidden = {each.name for each in fight.fighters if each.status.hidden}
    if not hidden:
        return fight
    names = public_names(fight)

    def apart(each: Fighter) -> Fighter:
        holders = {holder.name for holder in fight.holders(each)}
        each = each.gaining(Condition.GRAPPLED) if holders and holders <= hidden else each
        each = each.letting_go() if each.status.holding in hidden else each
        return each.but(effects=nameless(each.status.effects, hidden))

    def called(each: Fighter) -> Fighter:
        return each.but(holding=names.get(each.status.holding or "")).with_sheet(name=names[each.name])

    # A grenade that is on someone lies where they do.
    loose = tuple(each for each in fight.live_grenades if hidden.isdisjoint((each.stuck_to, each.covered_by)))
    # They leave before the rest are renamed, since one of those may take a name of theirs.
    rest = renamed(but(fight, fighters=tuple(apart(fight[name]) for name in names), live_grenades=loose), {})
    current = seems_up(rest) if fight.current in hidden else fight.current
    return renamed(but(rest, fighters=tuple(map(called, rest.fighters)), current=names.get(current or "")), names)
