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
from pyengine.views.controls import chips, entry, note, picks, section
from pyengine.views.drafts import having
from pyengine.views.faults import under_fire, warning
from pyengine.views.form import Form
from pyengine.views.group_plans import numbers_of
from pyengine.views.layout import laid_out
from pyengine.views.plan_cards import plans
from pyengine.wording import options
from pyengine.wording.actions import group_name, purchase, title
from pyengine.wording.notes import move_words
from pyengine.wording.report import only

# `kept` names the fighters who are in the roster.
draft_shape = having(["by"], by=label, alone=flag, kept=list_of(label, MOST_FIGHTERS))


def lines(told: list[tuple[Declared, str]]) -> Iterator[Control | None]:
    """Those who make the same attack share a line, after whatever comes first."""
    alike: dict[tuple[Declared, str], list[str]] = {}
    for declared, words in told:
        shares = issubclass(ACTIONS[declared.action], Assault)
        alike.setdefault((but(declared, by="") if shares else declared, words), []).append(declared.by)
    for (declared, words), (first, *others) in sorted(alike.items(), key=lambda pair: not pair[0][0].by):
        action = "together" if others and not declared.by else declared.action
        as_one = but(declared, action=action, by=first, others=tuple(others), kinds=frozenset((declared.action,)))
        yield entry(title(as_one)[0], words, [])
    several = sum(len(names) for (declared, _), names in alike.items() if not declared.by) > 1
    yield note("If a target falls, the rest move on to another." if several else "", "muted")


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
        elif step.do == "move":
            detail = f"out of reach, so {move_words(only(Moves, scene.events)[0], 's')}"
        elif step.do == "buy":
            detail = purchase(Move(fight, fight[data["by"]], data))
        numbers = self.numbers(fight, step) if self.with_numbers and isinstance(step, Contested) else []
        return declared, " · ".join(filter(None, (detail, *numbers)))

    def numbers(self, fight: Fight, step: Contested) -> list[str]:
        plan = step.plans(fight)[0]
        if (key := numbers_of(step, plan)) not in self.odds:
            view = plans(fight, step)[0]
            needs = [f"needs {view['acting']['needed']}"] if view["acting"] else []
            self.odds[key] = [*needs, *(f"{each['label']} {each['value']}" for each in view["odds"])]
        return self.odds[key]


def as_one_step(goes: list[list[ParsedStep]]) -> Json | None:
    """A group first makes ready, and then attacks as one. What is rolled but is no attack comes last."""
    every = [each for go in goes for each in go]
    before = [each.json for each in every if not isinstance(each.step, Contested)]
    attacks = [each.json for each in every if isinstance(each.step, Assault)]
    after = [each.json for each in every if isinstance(each.step, Contested) and not isinstance(each.step, Assault)]
    steps = [*before, *([{"do": "together", "steps": attacks}] if attacks[1:] else attacks), *after]
    return {"do": "go", "steps": steps} if steps[1:] else next(iter(steps), None)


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
    group = [each for each in group_of(fight, lead) if is_npc(fight, each, kept)]
    members = group if group[1:] and not draft.get("alone") else [lead]
    goes, telling = goes_of(fight, members), Telling(with_numbers=len(members) > 1)
    step, told = as_one_step([[each for _, each in go] for go in goes]), [telling.told(*it) for go in goes for it in go]
    who = picks(("alone",), {None: f"All {len(group)}", True: f"Only {lead.name}"}, draft.get("alone") or None)
    shown = [chips("Who acts", who) if group[1:] else None, *lines(told)]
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
