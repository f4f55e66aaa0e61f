"""The list's offer to repeat a fighter's last attack, or their group's."""

from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.parsing.reading import Json
from pyengine.play.again import again_together
from pyengine.replies.fights import Again, Figure
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.advice import figure
from pyengine.views.group_plans import sorted_by_numbers
from pyengine.wording import options, phrases
from pyengine.wording.actions import group_verb


def chance_to_hit(fight: Fight, steps: list[Json]) -> list[Figure]:
    """The chance to hit. Where a group's attacks differ, it is the range from the least to the greatest."""
    try:
        found = [chances(fight, each.step, brief=True)[0].hit for each in sorted_by_numbers(fight, steps)]
    except InputError:
        return []
    least, most = phrases.percent(min(found)), phrases.percent(max(found))
    return [figure("hit", most if least == most else f"{least.removesuffix('%')}–{most}")]


def again_view(fight: Fight, fighter: Fighter, *, with_odds: bool = False) -> Again | None:
    """The odds are too slow for every view, so the page asks for them once it is idle."""
    if not (steps := again_together(fight, fighter)):
        return None
    several = len(steps) > 1
    targets = list(dict.fromkeys(name for step in steps for name in step["targets"]))
    hints, verb = {options.with_its_grip(fight, step) for step in steps}, group_verb({step["do"] for step in steps})
    return {
        "by": fighter.name,
        "label": (f"{len(steps)} " if several else "") + f"{verb} {phrases.listed(targets)}",
        "hint": hints.pop() if len(hints) == 1 else "each as before",
        "odds": chance_to_hit(fight, steps) if with_odds and fight.settings.show_odds else [],
        "step": {"do": "together", "steps": steps} if several else steps[0],
    }
