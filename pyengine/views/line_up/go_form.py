"""Play for them: what the tactics would have an NPC or their group do, laid out for one tap on Roll."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from pyengine.actions import ACTIONS, perform
from pyengine.actions.assault import Assault
from pyengine.actions.contested import Contested
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, label, list_of, plain
from pyengine.play.groups import group_of
from pyengine.play.morale import faint_hearts, is_losing, orders_of
from pyengine.play.moves import Move
from pyengine.play.npcs import is_npc
from pyengine.play.sides import foes
from pyengine.play.trial import trial
from pyengine.replies.forms import Control, FormView
from pyengine.rules.situation import Approach, approach
from pyengine.runtime.events import Declared
from pyengine.runtime.notes import Moves
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, Question, Table
from pyengine.simulation.playout import ParsedStep
from pyengine.simulation.tactics import goes_of
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.orders import TO_THE_LAST
from pyengine.views.controls import chips, entry, note, picks, section
from pyengine.views.drafts import having
from pyengine.views.faults import under_fire, warning
from pyengine.views.form import Form
from pyengine.views.group_plans import numbers_of
from pyengine.views.layout import laid_out
from pyengine.views.plan_cards import plans
from pyengine.wording import options
from pyengine.wording.actions import DONE_AS_ONE, group_name, purchase, title
from pyengine.wording.reasons import reason
from pyengine.wording.report import only

Go = list[tuple[Fight, ParsedStep]]

# `kept` names the fighters who are in the roster. With `stays`, they fight on though their side is losing.
draft_shape = having(["by"], by=label, alone=flag, stays=flag, kept=list_of(label, MOST_FIGHTERS))


def lines(told: list[tuple[Declared, str]]) -> Iterator[Control | None]:
    """Those who do the same for the same reason share a line. The attacks come last."""
    alike: dict[tuple[Declared, str], list[str]] = {}
    for declared, words in told:
        shares = is_attack(declared) or declared.action in DONE_AS_ONE
        alike.setdefault((but(declared, by="") if shares else declared, words), []).append(declared.by)
    for (declared, words), (first, *others) in sorted(alike.items(), key=lambda pair: is_attack(pair[0][0])):
        action = "together" if others and is_attack(declared) else declared.action
        as_one = but(declared, action=action, by=first, others=tuple(others), kinds=frozenset((declared.action,)))
        yield entry(title(as_one)[0], words, [])
    several = sum(is_attack(declared) for declared, _ in told) > 1
    yield note("If a target falls, the rest move on to another." if several else "", "muted")


def is_attack(declared: Declared) -> bool:
    return issubclass(ACTIONS[declared.action], Assault)


class Telling:
    """Puts steps into words. The attacks of a group mostly come to the same, so their odds are worked out once."""

    def __init__(self, *, with_numbers: bool) -> None:
        self.with_numbers = with_numbers
        self.odds: dict[Hashable, list[str]] = {}

    def told(self, fight: Fight, chosen: ParsedStep) -> tuple[Declared, str]:
        data, step, _ = chosen
        scene = Scene(fight, Table(UNUSED_DICE, asks=lambda _: True))
        with suppress(Question):
            perform(scene, step)
        declared = only(Declared, scene.events)[0]
        detail = title(declared)[1]
        if isinstance(step, Assault):
            detail = options.with_its_grip(fight, data)
        elif step.do == "move" and not self.with_numbers:
            detail = f"{only(Moves, scene.events)[0].meters} m"
        elif step.do == "buy":
            detail = purchase(Move(fight, fight[data["by"]], data))
        numbers = self.numbers(fight, step) if self.with_numbers and isinstance(step, Assault) else []
        return declared, " · ".join(filter(None, (reason(chosen), detail, *numbers)))

    def numbers(self, fight: Fight, step: Contested) -> list[str]:
        plan = step.plans(fight)[0]
        if (key := numbers_of(step, plan)) not in self.odds:
            view = plans(fight, step)[0]
            needs = [f"needs {view['acting']['needed']}"] if view["acting"] else []
            self.odds[key] = [*needs, *(f"{each['label']} {each['value']}" for each in view["odds"])]
        return self.odds[key]


def kind_of(go: Go) -> str:
    """A blast or a power changes too much for the others to settle their goes before it."""
    steps = [each.step for _, each in go]
    if any(each.do == "leave" for each in steps):
        return "leaving"
    return "alone" if any(isinstance(each, Contested) and not isinstance(each, Assault) for each in steps) else "as one"


def going_with(fight: Fight, group: list[Fighter]) -> tuple[list[Fighter], list[Go]]:
    """The first of the group, with those whose goes can be taken together with theirs. The rest come up next."""
    goes = goes_of(fight, group)
    kind = kind_of(goes[0])
    members = group[:1] if kind == "alone" else [it for it, go in zip(group, goes, strict=True) if kind_of(go) == kind]
    return (group, goes) if len(members) == len(group) else going_with(fight, members)


def as_one_step(goes: list[Go]) -> Json | None:
    """A group first makes ready and moves, and then attacks as one."""
    every = [each for go in goes for _, each in go]
    if kind_of(goes[0]) == "leaving":
        return {"do": "remove", "targets": [each.json["by"] for each in every]}
    before = [each.json for each in every if not isinstance(each.step, Assault)]
    attacks = [each.json for each in every if isinstance(each.step, Assault)]
    steps = [*before, *([{"do": "together", "steps": attacks}] if attacks[1:] else attacks)]
    return {"do": "go", "steps": steps} if steps[1:] else next(iter(steps), None)


def morale_chips(fight: Fight, lead: Fighter, stays: bool) -> Control | None:
    if lead.name not in faint_hearts(fight) or not is_losing(fight, lead):
        return None
    return chips(
        f"{lead.sheet.side} is losing", picks(("stays",), {None: "Break off", True: "Fight on"}, stays or None)
    )


def steadfast(fight: Fight, side: str | None) -> Fight:
    return but(fight, orders=fight.orders | {side or "": but(orders_of(fight, side), morale=TO_THE_LAST)})


def idle(fight: Fight, npc: Fighter) -> str:
    """Why the tactics have found nothing to do."""
    if not npc.status.at and {approach(fight, npc, each) for each in foes(fight, npc)} == {Approach.TOO_FAR}:
        return f"Every foe is too far off for {npc.name}. Once they have closed in, correct the meters under Edit."
    return f"There is nothing useful for {npc.name} to do now."


def go_view(fight: Fight, draft: Json) -> FormView:
    draft = draft_shape(draft)
    lead, kept = fight.find(draft["by"], "by"), draft.get("kept", fight.places)
    if not is_npc(fight, lead, kept):
        raise InputError(f"{lead.name} may be a player’s character. To have the app play them, set their dice to NPC.")
    group = [each for each in group_of(fight, lead) if is_npc(fight, each, kept)] or [lead]
    as_told = steadfast(fight, lead.sheet.side) if draft.get("stays") else fight
    members, goes = going_with(as_told, [lead] if draft.get("alone") else group)
    telling = Telling(with_numbers=len(members) > 1)
    step, told = as_one_step(goes), [telling.told(*it) for go in goes for it in go]
    everyone = (
        f"All {len(group)}" if draft.get("alone") or len(members) == len(group) else f"{len(members)} of {len(group)}"
    )
    who = picks(("alone",), {None: everyone, True: f"Only {lead.name}"}, draft.get("alone") or None)
    shown = [
        chips("Who acts", who) if members[1:] or (group[1:] and draft.get("alone")) else None,
        morale_chips(fight, lead, bool(draft.get("stays"))),
        *lines(told),
        note(
            "" if draft.get("alone") or len(members) == len(group) else "The rest of the group comes up next.", "muted"
        ),
    ]
    form = Form(f"Play for {group_name([each.name for each in members])}", draft, [section("", shown)], step=step)
    outcome = trial(fight, step) if step else None
    if outcome is None or outcome.error:
        error = (outcome and outcome.error) or InputError(idle(fight, lead))
        return laid_out(form, [error]) | {"forbidden": True, "verb": "Roll"}
    rolled = [(now, each.step) for now, each in goes[0] if isinstance(each.step, Contested)]
    # Each step is judged as it will find the fight: a holder who first buys an extra action lets go of nobody.
    trials = under_fire((now, plain(each.step)) for go in goes for now, each in go)
    warnings = (warning(now, each.step, trials) for now, each in goes[0])
    return laid_out(form, []) | {
        "plans": plans(*rolled[0]) if rolled and len(members) == 1 else [],
        "warning": next(filter(None, warnings), ""),
        "verb": None if outcome.needs_dice else "Do it",
    }
