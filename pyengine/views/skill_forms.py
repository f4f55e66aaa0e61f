"""The forms of a test: any skill or check, the same against someone, and Provoke."""

from collections.abc import Iterable, Sequence

from pyengine.actions.gm.tests import CHECKS, test_name
from pyengine.actions.opposing import OPPOSED_BY
from pyengine.book.catalogue import SKILLS
from pyengine.book.effects import EFFECTS
from pyengine.book.weapons import HIGHEST_SKILL
from pyengine.parsing.reading import Json
from pyengine.play.sides import likely_targets
from pyengine.replies.forms import Control, Option
from pyengine.rules.senses import SENSES, by_sense
from pyengine.rules.target_numbers import rating
from pyengine.state.between import free_name
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.sheet import SOMEONE
from pyengine.views import form
from pyengine.views.action_forms import patient_of, titled
from pyengine.views.controls import chips, edits, in_one_row, option, picker, picks, select, stepper, toggle
from pyengine.views.form import Form
from pyengine.views.gm_forms import own_spends, with_more
from pyengine.views.group_form import crowd_name
from pyengine.views.selection import nobody, placed, standing, title_for, who_controls, with_party
from pyengine.wording import phrases

USUAL_TESTS = ("perceive", "infiltrate", "athletics", "fray", "som-check", "ref-check", "wil-check")
# Attacks roll these.
ATTACK_SKILLS = ("melee", "guns")
BEST_SKILLS = 3
PROVOKING = {
    "intimidate": "they back off",
    "taunt": "they attack you",
    "fluster": f"{phrases.signed(EFFECTS['flustered'].modifier)} or worse",
    "calm": "they hold off",
    "inspire": f"{phrases.signed(EFFECTS['inspired'].modifier)} to an ally",
}


def with_sense(fight: Fight, draft: Json) -> tuple[Json, Control | None]:
    """A Perceive test asks which sense it uses, but only where that matters to someone who rolls it."""
    rollers = (each for each in fight.fighters if each.name in draft["targets"])
    impaired = (Condition.BLINDED, Condition.DEAFENED)
    matters = any(each.has(*impaired) or by_sense(fight, each, sense) for each in rollers for sense in SENSES)
    if draft["skill"] != "perceive" or not matters:
        return {key: value for key, value in draft.items() if key != "sense"}, None
    draft = {"sense": SENSES[0]} | draft
    return draft, in_one_row(chips("By", picks(("sense",), titled(*SENSES), draft["sense"])))


def trained_skills(rollers: Sequence[Fighter]) -> dict[str, str]:
    """The skills that any of them has, each with its rating or with who has it."""
    having: dict[str, list[Fighter]] = {}
    for each in rollers:
        for skill in (*each.sheet.skills, *(() if each.sheet.melee is None else ("melee",))):
            having.setdefault(skill, []).append(each)
    if len(rollers) == 1:
        return {skill: str(rating(rollers[0], skill)) for skill in having}
    return {skill: crowd_name([each.name for each in theirs]) for skill, theirs in having.items()}


def skill_controls(fight: Fight, draft: Json) -> list[Control | None]:
    """A few tests as chips, and the rest in a list that starts with the rollers' own. Nobody else's are offered."""
    rollers = [each for each in fight.fighters if each.name in draft["targets"]]
    trained, chosen = trained_skills(rollers), draft["skill"]

    def offered(skills: Iterable[str], hints: dict[str, str]) -> list[Option]:
        return picks(("skill",), {each: test_name(each) for each in skills}, chosen, hints)

    usual = ["free-fall" if each == "athletics" and not fight.gravity else each for each in USUAL_TESTS]
    # Only a form that was opened for one fighter has their best, so that choosing who rolls moves no chip.
    lone = rollers[0] if len(rollers) == 1 and "several" not in draft else None
    others = [each for each in trained if each not in (*usual, *ATTACK_SKILLS)]
    best = sorted(others, key=lambda each: -lone.sheet.skills[each])[:BEST_SKILLS] if lone else []
    untrained = {each for each in (*SKILLS, str(chosen)) if not each.endswith(":")} - {*trained, *CHECKS}
    listed = [
        each | {"group": group}
        for group, skills in (("Their own", trained), ("Checks", CHECKS), ("Other skills", untrained))
        for each in offered(sorted({*skills} - {*usual, *best}), trained)
    ]
    return [
        chips(f"{lone.name} is best at", offered(best, trained)) if lone else None,
        chips("Test", offered(usual, {})),
        picker("Another test", listed, 3),
    ]


def helpers_field() -> Control:
    return stepper(f"Helpers, {form.effect('teamwork')} each", ("helpers",))


def opponent_list(fight: Fight, draft: Json, roller: Fighter, chosen: str | None) -> Control | None:
    """It turns a test into an opposed one, and back."""
    alone = option(
        "Nobody",
        edits(do="test", by=None, targets=[roller.name], against=None, spend=None) if chosen else edits(do="test"),
        on=not chosen,
    )
    others = [
        option(
            each.name,
            edits(do="oppose", by=roller.name, targets=[each.name], several=None, spend=None),
            on=each.name == chosen,
        )
        for each in likely_targets(fight, roller)
        if not each.sheet.object and not each.has(Condition.DEAD)
    ]
    if not others and not chosen:
        others = [
            option(
                SOMEONE, edits(do="oppose", by=roller.name, targets=[free_name(SOMEONE, fight.places)], several=None)
            )
        ]
    return select("Against", [alone, *others], 3)


def best_at(fight: Fight, rollers: Sequence[Fighter], skill: str) -> Fighter:
    """Only one of a team rolls against someone."""

    def needed(roller: Fighter) -> int:
        plans = form.rough_plans(fight, {"do": "test", "targets": [roller.name], "skill": skill})
        return plans[0].acting.needed if plans and plans[0].acting else -HIGHEST_SKILL

    return max(rollers, key=needed)


def test_form(fight: Fight, draft: Json) -> Form:
    draft, sense = with_sense(fight, {"skill": USUAL_TESTS[0]} | with_party(fight, draft))
    who, folded = placed(draft, who_controls(fight, draft, standing(fight)))
    rollers = [each for each in fight.combatants if each.name in draft["targets"]]
    in_view = [
        *skill_controls(fight, draft),
        opponent_list(fight, draft, best_at(fight, rollers, draft["skill"]), None) if rollers else None,
        stepper("Modifier", ("modifier",), 10, signed=True),
        helpers_field() if len(rollers) == 1 else None,
        sense,
        *who,
        *own_spends(fight, draft),
    ]
    return Form(title_for("A test", "for", draft), draft, with_more(in_view, folded), errors=nobody(draft))


def finer_controls(fight: Fight, draft: Json, own: str, theirs: str) -> list[Control | None]:
    return [
        *form.gm_modifiers(own, theirs),
        *form.spend_chips(fight, draft, form.rough_plans(fight, draft, "helpers")),
        chips("Other", [toggle("Specialization", draft, ("specialized",), hint=form.effect("specialization"))]),
    ]


def oppose_form(fight: Fight, draft: Json) -> Form:
    draft = {"skill": USUAL_TESTS[0]} | form.with_target(fight, draft)
    roller, other = fight[draft["by"]], patient_of(fight, draft)
    usual = OPPOSED_BY.get(draft["skill"], draft["skill"])
    own = trained_skills([other])
    skills = dict.fromkeys(
        (usual, *own, *CHECKS, *(each for each in SKILLS if not each.endswith(":")), draft.get("against", usual))
    )
    # The usual one is left unsaid, so that it follows the roller's skill.
    labels = {None if each == usual else each: test_name(str(each)) for each in skills}
    rollers = {each.name: each.name for each in (roller, *standing(fight)) if each.name != other.name}
    in_view = [
        *skill_controls(fight, draft | {"targets": [roller.name]}),
        opponent_list(fight, draft, roller, other.name),
        select(
            "Resisted with",
            picks(("against",), labels, None if draft.get("against") == usual else draft.get("against")),
            3,
        ),
        helpers_field(),
    ]
    rolled_by = select("Rolled by", picks(("by",), rollers, roller.name)) if len(rollers) > 1 else None
    more = [*finer_controls(fight, draft, "Own", "Their"), rolled_by]
    return Form(f"{roller.name} against {other.name}", draft, with_more(in_view, more))


def provoke_form(fight: Fight, draft: Json) -> Form:
    draft = {"how": next(iter(PROVOKING))} | draft
    fighter, inspiring = fight[draft["by"]], draft["how"] == "inspire"
    others = [each for each in likely_targets(fight, fighter) if not each.sheet.object and not each.out]
    others.sort(key=lambda each: allied(each, fighter) != inspiring)
    draft = {"targets": [each.name for each in others[:1]]} | draft
    is_ally = any(allied(each, fighter) for each in others if each.name in draft["targets"])
    # Inspiring is for another sort of target than the rest.
    ways = (
        option(
            how.title(),
            edits(how=how) + (edits(targets=None) if (how == "inspire") != inspiring else []),
            on=how == draft["how"],
            hint=hint,
        )
        for how, hint in PROVOKING.items()
    )
    in_view: list[Control | None] = [
        chips("To", ways),
        form.target_chips(fight, draft, others),
        chips("They are", [toggle("Willing", draft, ("willing",), hint="no WIL check")]) if is_ally else None,
    ]
    more = [helpers_field(), *finer_controls(fight, draft, "Provoke", "WIL check")]
    return Form(f"{fighter.name} provokes", draft, with_more(in_view, more))
