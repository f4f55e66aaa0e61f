"""Play for them: what the tactics would have an NPC or their group do, laid out for one tap on Roll."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from pyengine.actions import ACTIONS, perform, read_step
from pyengine.actions.contested import Assault, Contested
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, label, list_of
from pyengine.play.groups import group_of
from pyengine.play.moves import Move
from pyengine.play.npcs import is_npc
from pyengine.play.trial import trial
from pyengine.replies.forms import Control, FormView
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation.tactics import steps_of_go
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.views.advice import figures
from pyengine.views.controls import chips, entry, note, picks, section
from pyengine.views.drafts import having
from pyengine.views.form import Form
from pyengine.views.layout import laid_out, plans, warning
from pyengine.wording import options
from pyengine.wording.actions import group_name, purchase, title
from pyengine.wording.report import only

# `kept` names the fighters who are in the roster.
draft_shape = having(["by"], by=label, alone=flag, kept=list_of(label, MOST_FIGHTERS))


def rehearsed(fight: Fight, step: Json) -> Scene:
    """With dice that nobody sees."""
    scene = Scene(fight, Table(Random(0)))
    perform(scene, read_step(step))
    return scene


def hint(fight: Fight, step: Json, declared: Declared, *, with_odds: bool) -> str:
    detail = title(declared)[1]
    if step["do"] in ("attack", "grapple", "shoot") and "weapon" in step:
        detail = options.label(fight, step)
    elif step["do"] == "buy":
        detail = purchase(Move(fight, fight[step["by"]], step))
    elif step.get("spend"):
        detail = ", ".join(filter(None, (detail, "a pool point")))
    odds = []
    if with_odds and isinstance(taken := read_step(step), Contested):
        with suppress(InputError):
            first, *_ = chances(fight, taken, brief=True)
            odds = [f"{it['label']} {it['value']}" for it in figures(fight, taken.do, first)]
    return " · ".join(filter(None, (detail, *odds)))


def lines(told: list[tuple[Declared, str]]) -> Iterator[Control | None]:
    """Those who make the same attack share a line, after whatever comes first."""
    alike: dict[tuple[Declared, str], list[str]] = {}
    for declared, words in told:
        shares = issubclass(ACTIONS[declared.action], Assault)
        alike.setdefault((but(declared, by="") if shares else declared, words), []).append(declared.by)
    for (declared, words), (first, *others) in sorted(alike.items(), key=lambda pair: not pair[0][0].by):
        action = "together" if others and not declared.by else declared.action
        yield entry(title(but(declared, action=action, by=first, others=tuple(others)))[0], words, [])
    several = sum(len(names) for (declared, _), names in alike.items() if not declared.by) > 1
    yield note("If a target falls, the rest move on to another." if several else "", "muted")


class ChosenGoes:
    """The goes of some fighters, as steps and in words."""

    def __init__(self, fight: Fight, members: list[Fighter]) -> None:
        # The fight as each attack will find it, once its fighter has stood up, say.
        self.set_for: list[Fight] = []
        self.goes: list[list[Json]] = []
        self.told: list[tuple[Declared, str]] = []
        for member in members:
            now, steps = fight, steps_of_go(fight, fight[member.name])
            self.goes.append(steps)
            for step in steps:
                self.set_for.append(now)
                with suppress(InputError):
                    scene = rehearsed(now, step)
                    with_odds = fight.settings.show_odds and len(members) > 1
                    declared = only(Declared, scene.events)[0]
                    self.told.append((declared, hint(now, step, declared, with_odds=with_odds)))
                    now = scene.fight
            # A group shares its Threat pool, so each chooses with what those before them have left.
            for each in members:
                fight = fight.with_fighter(fight[each.name].but(spent=now[each.name].status.spent))

    def step(self) -> Json | None:
        """A group first makes ready, and then attacks as one."""
        before: list[Json] = []
        attacks: list[Json] = []
        after: list[Json] = []
        for steps in self.goes:
            place = next((at for at, each in enumerate(steps) if isinstance(read_step(each), Contested)), len(steps))
            joins = any(isinstance(read_step(each), Assault) for each in steps[place : place + 1])
            before, attacks = before + steps[:place], attacks + steps[place : place + joins]
            after += steps[place + joins :]
        steps = [*before, *([{"do": "together", "steps": attacks}] if attacks[1:] else attacks), *after]
        return {"do": "go", "steps": steps} if steps[1:] else next(iter(steps), None)


def go_view(fight: Fight, draft: Json) -> FormView:
    draft = draft_shape(draft)
    lead, kept = fight.find(draft["by"], "by"), draft.get("kept", fight.places)
    if not is_npc(fight, lead, kept):
        raise InputError(f"{lead.name} may be a player’s character. To have the app play them, set their dice to NPC.")
    group = [each for each in group_of(fight, lead) if is_npc(fight, each, kept)]
    members = group if group[1:] and not draft.get("alone") else [lead]
    choice = ChosenGoes(fight, members)
    step, steps = choice.step(), [read_step(each) for go in choice.goes for each in go]
    who = picks(("alone",), {None: f"All {len(group)}", True: f"Only {lead.name}"}, draft.get("alone") or None)
    shown = [chips("Who acts", who) if group[1:] else None, *lines(choice.told)]
    form = Form(f"Play for {group_name([each.name for each in members])}", draft, [section("", shown)], step=step)
    outcome = trial(fight, step) if step else None
    if outcome is None or outcome.error:
        error = (outcome and outcome.error) or InputError(f"There is nothing useful for {lead.name} to do now.")
        return laid_out(form, [error]) | {"forbidden": True, "verb": "Roll"}
    rolled = [(now, each) for now, each in zip(choice.set_for, steps, strict=True) if isinstance(each, Contested)]
    # Each step is judged as it will find the fight: a holder who first buys an extra action lets go of nobody.
    warnings = map(warning, choice.set_for, steps[: len(choice.goes[0])])
    return laid_out(form, []) | {
        "plans": plans(*rolled[0]) if rolled and len(members) == 1 else [],
        "warning": next(filter(None, warnings), ""),
        "verb": None if outcome.needs_dice else "Do it",
    }
