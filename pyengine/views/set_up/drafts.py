"""The shapes of the set-up drafts."""

from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import GUNS, Gun
from pyengine.book.weapons import BY_ID, Weapon, skill_name, trait_list
from pyengine.errors import InputError
from pyengine.parsing.reading import (
    Json,
    Reader,
    any_object,
    flag,
    label,
    list_of,
    map_of,
    one_of,
    schema,
    shown,
    text,
    whole,
)
from pyengine.state.fight import MOST_FIGHTERS
from pyengine.state.fighter import FIGHTER_KEYS
from pyengine.state.sheet import POOLS
from pyengine.views.drafts import having, typed
from pyengine.views.keeping import MOST_KEPT
from pyengine.views.set_up.doubles import CHOICES

weapon_object = having(**dict.fromkeys(schema(Weapon), typed) | {"id": one_of(BY_ID), "traits": trait_list})


def weapon_shape(value: object) -> Json:
    return weapon_object({"id": value} if isinstance(value, str) else value)


gun_object = having(
    **dict.fromkeys(schema(Gun), typed)
    | {
        name: schema(Gun)[name][0]
        for name in ("family", "armor", "traits", "modes", "ammo", "railgun", "grenade", "toxin")
    }
    | {"id": one_of(GUNS)}
)


def gun_shape(value: object) -> Json:
    return gun_object({"id": value} if isinstance(value, str) else value)


def shape_of(name: str) -> Reader[object]:
    read, default = FIGHTER_KEYS[name]
    if name in ("wielding", "weapons"):
        return list_of(weapon_shape)
    if name == "ranged":
        return list_of(gun_shape)
    if name == "grenades":
        return map_of(typed, GRENADES)
    if name in ("sights", "suppressing", "left_out", "at"):
        return read
    if isinstance(default, dict):
        return map_of(typed)
    return typed if name == "name" or isinstance(default, str | int | None) else read


def saved_fight(value: object) -> tuple[str, ...]:
    pair = list_of(text)(value)
    if len(pair) != len(("id", "name")):
        raise InputError(f"must be an id and a name, not {shown(value)}")
    return pair


fighter_shape = having(**{name: shape_of(name) for name in FIGHTER_KEYS})
found_shape = having(
    ("fighter", "missing", "skipped"),
    fighter=fighter_shape,
    missing=list_of(text),
    skipped=list_of(text),
    wanted=flag,
    pattern=flag,
    own_dice=flag,
    keeping=one_of(("theirs", "mine")),
    carried_only=flag,
)
SHAPES = {
    "edit": having(
        by=label,
        kept=label,
        fighter=fighter_shape,
        joins=flag,
        now=flag,
        dice_chosen=flag,
        count=typed,
        left=map_of(typed, POOLS),
        pattern=flag,
        counted=list_of(one_of(GRENADES)),
        skills=list_of(skill_name),
        field=text,
    ),
    "weapon": having(kept=label, weapon=weapon_object),
    "import": having(
        ("format", "found"),
        format=text,
        skipped=list_of(text, MOST_KEPT),
        found=list_of(found_shape, MOST_FIGHTERS),
        open=whole(0, MOST_FIGHTERS),
        side=label,
    ),
    "catch-up": having(["fighter"], fighter=any_object, who=label, joins=flag),
    "next-fight": having(
        along=list_of(label),
        here=text,
        into=text,
        prepared=list_of(saved_fight, MOST_KEPT),
        name=typed,
        doubles=map_of(one_of(CHOICES)),
    ),
    "make-fight": having(["line_up"], line_up=any_object, stand_ins=map_of(flag)),
}
