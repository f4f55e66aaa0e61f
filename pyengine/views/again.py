"""The list's offer to repeat a fighter's last attack, or their group's."""

from contextlib import suppress

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.step import Deed, Step
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.play.again import again_together
from pyengine.play.ahead import rehearsed
from pyengine.replies.fights import Again, Figure
from pyengine.runtime.events import Declared
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.advice import figures
from pyengine.wording import actions, phrases
from pyengine.wording.report import only

VERBS = {"attack": "attack", "grapple": "grapple", "shoot": "shoot at"}


def odds_of(fight: Fight, step: Step) -> list[Figure]:
    assert isinstance(step, Contested)
    with suppress(InputError):
        return figures(fight, step.do, chances(fight, step, brief=True)[0])
    return []


def again_view(fight: Fight, fighter: Fighter, *, with_odds: bool = False) -> Again | None:
    """The odds are too slow for every view, so the page asks for them once it is idle."""
    steps = again_together(fight, fighter)
    scene = rehearsed(fight, steps[0]) if steps else None
    if scene is None:
        return None
    lead, several = steps[0], len(steps) > 1
    targets = list(dict.fromkeys(name for step in steps for name in step["targets"]))
    _, detail = actions.title(only(Declared, scene.events)[0])
    step = read_step(lead)
    if isinstance(step, Deed):
        detail = ", ".join(filter(None, (detail, *actions.side_effects(fight, step))))
    alike = all((each["do"], each.get("weapon")) == (lead["do"], lead.get("weapon")) for each in steps)
    shown = with_odds and fight.settings.show_odds and alike and len(targets) == 1
    verb = VERBS[lead["do"]] if alike else "attack"
    return {
        "by": fighter.name,
        "label": (f"{len(steps)} " if several else "") + f"{verb} {phrases.listed(targets)}",
        "hint": detail if alike else "each as before",
        "odds": odds_of(fight, step)[:1] if shown else [],
        "step": {"do": "together", "steps": steps} if several else lead,
    }
