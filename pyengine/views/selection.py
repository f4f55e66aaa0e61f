"""Choosing whom the GM's step is for: one fighter, a side, or any of them."""

from collections.abc import Iterator, Sequence

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.play.sides import players_side
from pyengine.replies.forms import Chips, Control, Option
from pyengine.state.colors import TEAM
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views import form
from pyengine.views.controls import chips, edits, option


def standing(fight: Fight) -> list[Fighter]:
    return [each for each in fight.combatants if not each.out and not each.sheet.unknown]


def living(fight: Fight) -> list[Fighter]:
    return [each for each in fight.combatants if not each.has(Condition.DEAD)]


def by_side(fighters: Sequence[Fighter]) -> dict[str, list[Fighter]]:
    sides: dict[str, list[Fighter]] = {}
    for each in fighters:
        if each.sheet.side:
            sides.setdefault(each.sheet.side, []).append(each)
    return sides


def together(label: str, members: Sequence[Fighter], draft: Json) -> Option:
    """A chip that chooses exactly these fighters."""
    names = [each.name for each in members]
    return option(label, edits(targets=names), on=set(names) == set(draft.get("targets", ())))


def side_options(fight: Fight, draft: Json, among: Sequence[Fighter]) -> Iterator[Option]:
    for side, members in by_side(among).items():
        label = f"{side}’s side" if side in fight.places else side
        yield together(label, members, draft) | {"color": fight.sides[side]}


def one_by_one(fight: Fight, draft: Json, label: str) -> Chips | None:
    """A chip for each fighter, sorted by side."""
    places = {side: place for place, side in enumerate(by_side(fight.fighters))}
    everyone = sorted(fight.fighters, key=lambda each: places.get(each.sheet.side or "", len(places)))
    return form.target_chips(fight, draft, everyone, several=True, label=label, fewest=0)


def who_controls(fight: Fight, draft: Json, among: Sequence[Fighter], *others: Option | None) -> list[Control | None]:
    """A side's chip takes those of its fighters who are `among` these."""
    everyone = together("Everyone", among, draft) if len(among) > 1 else None
    return [
        chips("Who", (*others, *side_options(fight, draft, among), everyone)),
        one_by_one(fight, draft, "Or any of them"),
    ]


def opened(draft: Json) -> Json:
    """A form from the main menu is for several. One from a fighter's menu keeps the others folded away."""
    return draft if "targets" in draft else draft | {"several": True}


def placed(draft: Json, who: list[Control | None]) -> tuple[list[Control | None], list[Control | None]]:
    """The controls for who, as those in view and those that are folded."""
    return (who, []) if "several" in draft else ([], who)


def title_for(title: str, joint: str, draft: Json) -> str:
    targets = draft.get("targets", ())
    return f"{title} {joint} {targets[0] if len(targets) == 1 else f'{len(targets)} fighters'}" if targets else title


def with_party(fight: Fight, draft: Json) -> Json:
    """Tests are mostly for the players: the side that rolls its own dice, or else the first."""
    sides = by_side(standing(fight)).values()
    party = max(sides, key=lambda members: any(each.sheet.own_dice for each in members), default=fight.fighters[:1])
    return {"targets": [each.name for each in party]} | opened(draft)


def party(fight: Fight) -> list[Fighter]:
    """The living of the players' side, awake or not. Where there are no sides, everyone."""
    everyone = [each for each in living(fight) if not each.sheet.unknown]
    side = TEAM if TEAM in fight.sides and not any(each.sheet.own_dice for each in everyone) else players_side(fight)
    return [each for each in everyone if each.sheet.side == side] if side in fight.sides else everyone


def nobody(draft: Json) -> list[InputError]:
    return [] if draft.get("targets") else [InputError("Choose at least one fighter.")]
