"""The form of a shot. Its mode, distance and cover are in view, and the rest is folded."""

from collections.abc import Iterator

from pyengine.actions.ranged.shoot import NO_COVER, Shoot
from pyengine.advice.candidates import picked
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.guns import MODES, Gun
from pyengine.book.objects import OBJECTS
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import Means, ranged_means
from pyengine.play.favorites import usual_means
from pyengine.play.sides import foes
from pyengine.replies.forms import Chips, Control, Option
from pyengine.rules import guns, ranges, shots
from pyengine.rules.places import MELEE_METERS, apart
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import COVERS
from pyengine.views import form
from pyengine.views.action_forms import titled, trait_chips
from pyengine.views.assault import (
    called_shot_chips,
    called_shot_keys,
    defenses,
    opened_with,
    power_chips,
    putting_down,
    weapon_chips,
    with_defense_places,
    with_fitting_powers,
)
from pyengine.views.controls import chips, edits, field, in_one_row, option, picks, section, select, toggle, tried
from pyengine.views.form import Form, effect
from pyengine.views.ranged.distance import (
    COVER_HINTS,
    circumstances,
    distance_controls,
    own_cover_chips,
    pressing,
    situation_in,
    typed_distance,
)
from pyengine.wording import phrases
from pyengine.wording.options import SETTLED_AHEAD

TYPED = ("meters",)
SHORT_NAMES = {"sa": "Semi", "bf": "Burst", "fa": "Auto"}
GUNS_OFFERED = 4


def with_gun(fight: Fight, shooter: Fighter, draft: Json) -> tuple[Json, Gun]:
    """The draft's gun, else the usual one, else a new one for the GM to describe."""
    slot = guns.lookup(shooter, draft.get("weapon") or "") if "new" not in draft else None
    if slot:
        return draft, slot.gun
    carried = [each for each in ranged_means(shooter) if each.keys["do"] == "shoot"]
    if not carried or "new" in draft:
        start = {} if "new" in draft else {"weapon": "Gun", "new": True}
        return draft | start, Gun(name="Gun", traits=tuple(draft.get("traits", ())))
    return with_gun(fight, shooter, draft | usual_means(fight, shooter, carried).keys)


def tidied(fight: Fight, draft: Json) -> tuple[Json, Gun]:
    draft = form.with_target(fight, draft)
    shooter = fight[draft["by"]]
    draft, gun = with_gun(fight, shooter, draft)
    draft = opened_with(fight, draft, Means(gun, picked(draft, "do", "weapon")))
    targets = draft["targets"][: None if draft.get("several") else 1]
    draft = with_fitting_powers(shooter, gun.traits, draft)
    applies = called_shot_keys(fight, draft) | {"quick_aim": MODES[draft.get("mode", gun.modes[0])].rounds == 1}
    known = (*schema(Shoot), "several", "new", "opened")
    kept = {key: value for key, value in draft.items() if key in known and applies.get(key, True)}
    kept |= {key: form.by_target(draft, key, targets) for key in ("cover", "near_cover")}
    return with_defense_places(kept | {"targets": targets, "keep_cover": True}), gun


def mode_chips(gun: Gun, draft: Json) -> Iterator[Option]:
    """At one target, a single shot may be aimed, and a burst goes either to hit or for damage. Each is a chip."""
    chosen = (draft.get("mode", gun.modes[0]), draft.get("concentrate", "hit"), bool(draft.get("quick_aim")))

    def chip(label: str, hint: str, mode: str, concentrate: str | None = None, *, aimed: bool = False) -> Option:
        on = chosen == (mode, concentrate or chosen[1], aimed)
        return option(label, edits(mode=mode, concentrate=concentrate, quick_aim=aimed or None), on=on, hint=hint)

    single = "ss" if "ss" in gun.modes else "sa"
    # A mode that was carried over from another gun stays in view, so that it can be left.
    for mode in (each for each in MODES.values() if each.id in (*gun.modes, chosen[0])):
        if not mode.rule:
            yield chip(SHORT_NAMES.get(mode.id, mode.name), "", mode.id)
            if mode.id == single and single in gun.modes:
                yield chip("Quick aim", effect("quick-aim"), mode.id, aimed=True)
        elif mode.id not in gun.modes or len(draft["targets"]) > 1:
            yield chip(mode.name, "", mode.id)
        else:
            row = MODIFIERS[mode.rule]
            yield chip(f"{SHORT_NAMES[mode.id]}\n{phrases.signed(row.value)}", "", mode.id, "hit")
            yield chip(f"{SHORT_NAMES[mode.id]}\n+{row.dice}", "", mode.id, "damage")


def cover_chips(fight: Fight, gun: Gun, draft: Json) -> Iterator[Chips | None]:
    for name in draft["targets"]:
        usual = situation_in(fight, gun, draft | {"targets": [name]}).cover or NO_COVER
        # The usual cover is left unsaid, since it may differ for each of a group.
        labels = {None if cover == usual else cover: label for cover, label in titled(NO_COVER, *COVERS).items()}
        chosen, hints = draft["cover"].get(name), COVER_HINTS | {None: COVER_HINTS.get(usual, "")}
        options = picks(("cover", name), labels, None if chosen == usual else chosen, hints)
        yield in_one_row(chips(f"{name}’s cover", options))


def neighbors(fight: Fight, gun: Gun, draft: Json) -> Iterator[Option]:
    """Those on the map whom a burst or a cone could take in as well."""
    targets = [fight.find(name, "targets") for name in draft["targets"]]
    if not targets or not targets[0].status.at:
        return
    away = ranges.distance(fight, gun, situation_in(fight, gun, draft).meters)
    if len(targets) < shots.most_targets(gun, MODES[draft.get("mode", gun.modes[0])], away):
        for each in foes(fight, fight[draft["by"]]):
            if each not in targets and any(apart(each, it) in (0, MELEE_METERS) for it in targets):
                changes = edits(several=True, targets=[*draft["targets"], each.name], defense=None)
                yield option(f"{each.name} too", changes, hint="beside them")


def new_gun_controls(draft: Json) -> Iterator[Control | None]:
    yield field("text", "Name, to keep it", ("weapon",), span=6)
    yield field("number", "Skill", ("skill",), "Guns", span=3)
    yield field("text", "Damage dice", ("damage",), "2d10+2", 3)
    yield chips("Against armor", picks(("armor",), titled(*ARMOR_TYPES), draft.get("armor", "kinetic")))
    yield trait_chips(("traits",), draft.get("traits", []))


def rare_options(fight: Fight, shooter: Fighter, gun: Gun, draft: Json) -> Iterator[Option]:
    yield toggle("Several targets", draft, ("several",), hint="within a meter")
    yield from circumstances(fight, shooter, gun, draft)
    yield toggle("Hidden target", draft, ("hidden",), hint=effect("hidden"))
    if draft.get("hidden") or shooter.has(Condition.BLINDED):
        yield toggle("Knows where the target is", draft, ("perceived",))
    for name in draft["targets"] if shots.is_area(gun) else ():
        in_cover = draft["cover"].get(name, fight[name].status.cover) not in (None, NO_COVER)
        near = draft["near_cover"].get(name, in_cover)
        yield option(f"{name} is near cover", [(("near_cover", name), not near)], on=near, hint="a dodge takes nothing")
    for key in (key for key in SETTLED_AHEAD if key in draft):
        yield option(phrases.sentence_case(SETTLED_AHEAD[key][draft[key]]), edits(**{key: None}), on=True)
    if "new" in draft:
        yield toggle("Quick aim", draft, ("quick_aim",), hint=effect("quick-aim"))
    yield toggle("Specialization", draft, ("specialized",), hint=effect("specialization"))
    yield option("Another gun…", edits(**putting_down(draft) | {"weapon": "", "new": True}), on="new" in draft)


def barrier_list(fight: Fight, draft: Json) -> Control:
    """The objects of this fight, which the shot damages, and then those of the book's table."""
    here = {
        each.name: each.name
        for each in fight.fighters
        if each.sheet.object and not each.out and each.name not in draft["targets"]
    }
    others = {kind: f"Any {each.body.name.lower()}" for kind, each in OBJECTS.items()}
    labels: dict[str | None, str] = {None: "Nothing"}
    return select("Through", picks(("through",), {**labels, **here, **others}, draft.get("through")))


def gun_number_chips(shooter: Fighter, draft: Json) -> Chips | None:
    most = min(len(shooter.status.ranged), GUNS_OFFERED)
    numbers = {None if number == 1 else number: str(number) for number in range(1, most + 1)}
    label = f"Which gun of this action, {effect('further-gun')} each"
    return tried(chips(label, picks(("gun_number",), numbers, draft.get("gun_number")))) if most > 1 else None


def shot_form(fight: Fight, draft: Json) -> Form:
    draft, gun = tidied(fight, draft)
    shooter, is_new = fight[draft["by"]], "new" in draft
    typed = (*TYPED, *(("skill",) if is_new else ()))
    plans = form.rough_plans(fight, draft, *typed)
    targets, other_targets = (
        tried(row) if "several" in draft else row for row in form.target_rows(fight, shooter, draft)
    )
    covers, options = (
        cover_chips(fight, gun, draft),
        chips(
            "Options",
            (
                *neighbors(fight, gun, draft),
                *pressing(fight, shooter, gun, draft),
                *power_chips(shooter, gun.traits, draft),
            ),
        ),
    )
    in_melee = "in_melee" in draft or situation_in(fight, gun, draft).in_melee
    in_view = [
        targets,
        chips("With", weapon_chips(shooter, draft)),
        *(new_gun_controls(draft) if is_new else [in_one_row(tried(chips("Mode", mode_chips(gun, draft))))]),
        *distance_controls(fight, gun, draft),
        # There is seldom room for both without scrolling, and a target's cover matters less in melee.
        *((options, *covers) if in_melee else (*covers, options)),
    ]
    more = [
        other_targets,
        typed_distance(fight, gun, draft),
        own_cover_chips(draft),
        None if shots.is_skin_deep(gun) else barrier_list(fight, draft),
        chips("Circumstances", rare_options(fight, shooter, gun, draft)),
        *form.gm_modifiers(),
        *form.spend_chips(fight, draft, plans),
        *defenses(fight, draft, plans, *typed),
        *called_shot_chips(fight, draft),
        gun_number_chips(shooter, draft),
    ]
    blank = [InputError("is required", "damage")] if is_new and "damage" not in draft else []
    sections = [section("", in_view), section("More options", more, folded=True)]
    return Form(f"{shooter.name} shoots", draft, sections, errors=blank)
