"""The form of a sleight. It shares its first two rows with an attack's, so that the two feel like one form."""

from collections.abc import Iterator

from pyengine.actions.ranged.shoot import NO_COVER
from pyengine.actions.sleight import MOST_SENSED, MOXIE_POOLS, PUSHES, UseSleight
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, LISTED
from pyengine.book.sleights import SLEIGHTS, Sleight
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control, Option
from pyengine.rules import pools, psi
from pyengine.rules.defense import defenseless
from pyengine.rules.infection import D6, FREE_PUSH_AT
from pyengine.rules.places import apart, gap
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.situation import situation
from pyengine.rules.target_numbers import skill_label
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.status import COVERS
from pyengine.views import form
from pyengine.views.action_forms import titled
from pyengine.views.assault import sleight_chip, weapon_chips
from pyengine.views.controls import chips, edits, field, in_one_row, note, option, picks, section, select, toggle, tried
from pyengine.views.form import Form
from pyengine.wording import phrases

PUSH_HINTS = {
    "range": "twice as far",
    "effect": "twice the figure",
    "power": "half their WIL check",
    "penetration": "half mental armor",
    "duration": "twice as long",
    "target": "one more",
}
TYPED = ("meters",)


def candidates(fight: Fight, fighter: Fighter, sleight: Sleight) -> list[Fighter]:
    """Whom it is likeliest to be for comes first."""
    others = [each for each in likely_targets(fight, fighter) if not each.sheet.object and not each.has(Condition.DEAD)]
    # Why an ally is out of its reach needs no telling.
    others = [each for each in others if not (allied(each, fighter) and psi.cannot_target(fighter, sleight, each))]
    if sleight.aim == "foe":
        return others
    others.sort(key=lambda each: not allied(each, fighter))
    return [fighter] if sleight.aim == "self" else others if "not-self" in sleight.flags else [fighter, *others]


def tidied(fight: Fight, draft: Json) -> tuple[Json, Sleight]:
    """The draft with a sleight, and with a target who suits it if the sleight is new to the form."""
    fighter = fight[draft["by"]]
    own = [*psi.usable(fighter), *psi.known(fighter)]
    if "sleight" not in draft and not own:
        raise InputError("is required", "sleight")
    sleight = SLEIGHTS[draft["sleight"]] if "sleight" in draft else own[0]
    everyone = candidates(fight, fighter, sleight)
    named = [each for each in everyone if each.name in draft.get("targets", ())]
    if not draft.get("opened") or not named:
        open_to_it = [each for each in everyone if not psi.cannot_target(fighter, sleight, each)] or everyone
        suited = [each for each in open_to_it if allied(each, fighter) == (sleight.aim != "foe")] or open_to_it
        named = suited if "everyone" in sleight.flags else ([each for each in named if each in suited] or suited)[:1]
        draft = draft | {"targets": [each.name for each in named[:MOST_SENSED]]}
        draft |= {"willing": True} if sleight.aim == "friend" and named and allied(named[0], fighter) else {}
    draft = draft | {"sleight": sleight.id, "opened": True}
    return draft | {"targets": draft["targets"][: bare_step(draft).most_targets]}, sleight


def bare_step(draft: Json) -> UseSleight:
    step = form.rough_step(draft, *TYPED)
    assert isinstance(step, UseSleight)
    return step


def range_controls(fight: Fight, draft: Json, step: UseSleight, target: Fighter) -> list[Control | None]:
    """On a map the places give the distance. Someone who does not mind is touched without a roll."""
    fighter = fight[step.by]
    meters = situation(fight, fighter, None, target, step.meters).meters
    touching, factor = step.in_contact(fight, target), psi.range_factor(target, pushed="range" in step.pushes)
    in_touch = but(step, touch=None, reach_out=False).in_contact(fight, target)
    freely = in_touch or ((step.willing or bool(defenseless(target))) and not gap(fighter, target))
    way = edits(touch=True, reach_out=None) if freely else edits(reach_out=True, touch=None)
    touch = option(
        "Touch",
        [*way, *edits(meters=None)],
        on=touching,
        hint=form.effect("psi-touch") + ("" if freely else " if it lands"),
    )
    afar = edits(touch=False if in_touch else None, reach_out=None)
    band = psi.by_range(meters, factor).value
    if apart(fighter, target) is not None:
        here = option(f"From {meters:g} m", [*afar, *edits(meters=None)], on=not touching, hint=phrases.signed(band))
        return [in_one_row(tried(chips("Range", [here, touch])))]
    bands = (
        option(
            label, [*afar, *edits(meters=factor * reach)], on=not touching and band == bonus, hint=f"{factor * reach} m"
        )
        for label, reach, bonus in (
            ("Point-blank", POINT_BLANK_METERS, MODIFIERS["psi-point-blank"].value),
            ("Close", CLOSE_METERS, 0),
        )
    )
    row = tried(chips("Range", [touch, *bands]))
    return (
        [in_one_row(row)]
        if touching
        else [in_one_row(row, 5), field("number", "Meters", ("meters",), meters and f"{meters:g}", 1)]
    )


def about_controls(fight: Fight, draft: Json, step: UseSleight, target: Fighter) -> list[Control | None]:
    choices = step.choices(fight, target)
    names = {each: LISTED[each].name if step.row.about == "substance" else skill_label(each) for each in choices}
    options = picks(("about",), names, draft.get("about", next(iter(choices), None)))
    lengths = picks(("longer",), {None: "Shorter", True: "Longer"}, draft.get("longer"))
    return [
        select("Which skill", options) if step.row.about.endswith("skill") else chips("Which", options),
        chips("Make it", lengths) if step.row.about == "substance" else None,
    ]


def pushes_for(sleight: Sleight) -> list[str]:
    """Those that can make a difference to it."""
    row, on_others = EFFECT_ROWS.get(sleight.id, {}), sleight.aim != "self"
    useful = {
        "range": on_others,
        "effect": (row.get("gives") and not sleight.about)
        or "superiors" in sleight.flags
        or sleight.id in ("influence", "pain"),
        "power": on_others,
        "penetration": sleight.harms and sleight.dice,
        "duration": sleight.lasts not in ("instant", "sustained"),
        "target": on_others and not {"one-target", "everyone"} & set(sleight.flags),
    }
    return [] if sleight.chi else [each for each in PUSHES if useful[each]]


def push_chips(label: str, key: str, draft: Json, sleight: Sleight) -> Control | None:
    # What a point spares depends on whether it is pushed.
    options = (toggle(it.title(), draft, (key,), it, PUSH_HINTS[it], edits(moxie=None)) for it in pushes_for(sleight))
    return tried(chips(label, options))


def moxie_chips(fighter: Fighter, draft: Json, step: UseSleight) -> Iterator[Option]:
    spared = ("No damage", "No damage or test") if step.strains else ("No Infection Test",)
    for points, label in enumerate(() if psi.is_exsurgent(fighter) else spared, 1):
        drawn = pools.drawn(fighter, MOXIE_POOLS, points)
        if sum(drawn.values()) == points:
            yield toggle(
                label, draft, ("moxie",), points, ", ".join(f"{n} {pool.title()}" for pool, n in drawn.items())
            )


def in_brief(fighter: Fighter, step: UseSleight) -> str:
    sleight, turns = step.row, psi.duration(fighter, step.row)
    lasts = f"It lasts {phrases.duration(turns * (1 + ('duration' in step.pushes)))}." if turns else ""
    sustained = (
        f"Sustaining it is {phrases.signed(EFFECTS['sustaining'].modifier)} on skills."
        if sleight.lasts == "sustained"
        else ""
    )
    cost = "" if psi.is_exsurgent(fighter) else f"Infection {fighter.infection} → {fighter.infection + step.infection}."
    return " ".join(filter(None, (sleight.note, lasts, sustained, cost)))


def chi_chips(fighter: Fighter, draft: Json) -> Control | None:
    own = (each for each in psi.known(fighter) if each.chi and not psi.cannot_use(fighter, each))
    return chips("Push a psi-chi sleight", (sleight_chip(draft, each) | {"hint": ""} for each in own))


def sleight_form(fight: Fight, draft: Json) -> Form:
    draft, sleight = tidied(fight, draft)
    fighter, step = fight[draft["by"]], bare_step(draft)
    target = fight.find(step.aimed_at[0], "targets")
    on_another = target is not fighter
    targets = form.target_chips(fight, draft, candidates(fight, fighter, sleight), several=step.most_targets > 1)
    for chip in targets["options"] if targets else ():
        # What was said of one target's range or consent says nothing of another's.
        ally = sleight.aim == "friend" and allied(fight[chip["label"]], fighter)
        chip["edits"] += edits(meters=None, touch=None, reach_out=None, about=None, willing=ally or None)
    willing = toggle("Willing", draft, ("willing",), hint="no WIL check") if on_another else None
    pushing = "1 Threat" if psi.is_exsurgent(fighter) else f"{D6} damage, twice the infection"
    in_view = [
        tried(targets) if sleight.aim != "self" else None,
        chips("With", weapon_chips(fighter, draft)),
        chi_chips(fighter, draft) if sleight.chi else None,
        *(range_controls(fight, draft, step, target) if on_another and "everyone" not in sleight.flags else ()),
        *about_controls(fight, draft, step, target),
        push_chips("Free push", "free_push", draft, sleight) if fighter.infection >= FREE_PUSH_AT else None,
        chips("Options", (willing if allied(target, fighter) else None, *moxie_chips(fighter, draft, step))),
        note(in_brief(fighter, step), "muted"),
    ]
    covers = picks(("cover",), {None: "As it is", **titled(NO_COVER, *COVERS)}, draft.get("cover"))
    others = (
        None if allied(target, fighter) else willing,
        toggle("Hidden target", draft, ("hidden",), hint=form.effect("hidden")) if on_another else None,
        toggle("Specialization", draft, ("specialized",), hint=form.effect("specialization")),
    )
    more = [
        push_chips(f"Push: {pushing}", "push", draft, sleight),
        *form.gm_modifiers("Psi", "WIL check"),
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft, *TYPED)),
        chips("Their cover", covers) if on_another else None,
        chips("Other", others),
        chi_chips(fighter, draft),
    ]
    sections = [section("", in_view), section("More options", () if sleight.chi else more, folded=True)]
    return Form(f"{fighter.name} uses {sleight.name}", draft, sections, verb="Push")
