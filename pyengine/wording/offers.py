"""What can still change a result: the pool spends on offer, and the GM's overrulings."""

from collections.abc import Sequence

from pyengine.actions import ACTIONS
from pyengine.actions.step import Step
from pyengine.replies import reports
from pyengine.rules import pools
from pyengine.runtime.events import Event, Offer, Tested, Undecided, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.state.fight import Fight
from pyengine.wording import rolls
from pyengine.wording.actions import words_for
from pyengine.wording.report import only, sections
from pyengine.wording.undecided import ways_to_settle


def offered_roll(offer: Offer, action: str, events: list[Event]) -> str:
    """The name of the roll that an offer would change. If two rolls share a name, the number rolled is added."""
    who, purpose = offer.test.who, offer.test.purpose
    name = rolls.roll_name(who, purpose, action)
    alike = {it.key: it.roll for it in only(Tested, events) if (it.test.who, it.test.purpose) == (who, purpose)}
    roll = alike.get(offer.key)
    return f"{name} ({roll.value:02})" if roll and len(alike) > 1 else name


def offers(events: Sequence[Event], fight: Fight) -> list[reports.Offer]:
    """The pool spends that could still change the rolls so far. Each is an answer to replay the action with.

    `fight` is the fight after the action, since a point that was spent on a later target is no longer available.
    """
    parts, found = sections(events), list[reports.Offer]()
    for place, (declared, target, happened) in enumerate(parts):
        for offer in only(Offer, happened):
            who, looking = offer.test.who, offer.spend == "reveal"
            if pool := pools.source(fight[who], pools.pools_for(offer.test)):
                named = len(parts) > 1 or len(parts[0].declared.targets) > 1
                # A point on a roll that all the targets share is not listed under any one of them.
                shared = offer.key.purpose in ACTIONS.get(declared.action, Step).shared
                roll = offered_roll(offer, declared.action, happened)
                toward = "for" if offer.key.purpose is Purpose.STABILIZE else "against"
                roll += f" {toward} {target}" if named and target not in ("", who) and not shared else ""
                found.append(
                    {
                        "key": str(offer.key),
                        "answer": {"reveal": True} if looking else {"spend": offer.spend},
                        "label": rolls.offer_label(offer),
                        "cost": f"{roll}, " + ("free to look" if looking else f"1 {pool.title()}"),
                        "target": offer.target,
                        "part": place,
                    }
                )
        for undecided, verdict in zip(only(Undecided, happened), only(Verdict, happened), strict=False):
            found += (each | {"target": target, "part": place} for each in ways_to_settle(undecided, verdict))
    return found


def overrulings(events: Sequence[Event]) -> list[reports.Offer]:
    ruled = [(each, verdict) for each in sections(events) for verdict in only(Verdict, each.events) if verdict.key]
    several_attackers = len({each.declared.by for each, _ in ruled}) > 1
    return [
        {
            "key": str(verdict.key),
            "answer": {"overrule": "miss" if verdict.won else "hit"},
            "label": f"Call it {words_for(declared.action).verdicts.overruled[verdict.won]}"
            + (f" by {declared.by}" if several_attackers else "")
            + (f" on {target}" if len(ruled) > 1 else ""),
        }
        for (declared, target, _), verdict in ruled
    ]
