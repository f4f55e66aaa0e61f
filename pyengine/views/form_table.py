"""The form of each action that has options, by its `do`."""

from collections.abc import Callable

from pyengine.parsing.reading import Json
from pyengine.state.fight import Fight
from pyengine.views import action_forms, gm_forms, place_forms, skill_forms
from pyengine.views.attack_form import attack_form
from pyengine.views.form import Form
from pyengine.views.hold_forms import break_free_form, hold_form
from pyengine.views.incoming_forms import defend_form, take_hit_form
from pyengine.views.ranged import blast_form, gun_forms
from pyengine.views.ranged.shot_form import shot_form
from pyengine.views.rest_form import rest_form
from pyengine.views.sleight_form import sleight_form

FORMS: dict[str, Callable[[Fight, Json], Form]] = {
    "attack": attack_form,
    "grapple": attack_form,
    "hold": hold_form,
    "break-free": break_free_form,
    "defend": defend_form,
    "take-hit": take_hit_form,
    "shoot": shot_form,
    "aim": gun_forms.aim_form,
    "suppress": gun_forms.suppress_form,
    "catch-in-fire": gun_forms.catch_in_fire_form,
    "load": gun_forms.load_form,
    "move": place_forms.move_form,
    "rush": place_forms.move_form,
    "take-cover": place_forms.cover_form,
    "place": place_forms.place_form,
    "face-off": place_forms.face_off_form,
    "blast": blast_form.blast_form,
    "lob": blast_form.blast_form,
    "throw-back": blast_form.throw_back_form,
    "detonate": blast_form.detonate_form,
    "sleight": sleight_form,
    "provoke": skill_forms.provoke_form,
    "oppose": skill_forms.oppose_form,
    "fall": action_forms.fall_form,
    "object": action_forms.object_form,
    "rest": rest_form,
    "harm": action_forms.harm_form,
    "stabilize": action_forms.stabilize_form,
    "first-aid": action_forms.first_aid_form,
    "power": action_forms.power_form,
    "finish-off": action_forms.finish_off_form,
    "test": skill_forms.test_form,
    "stress": gm_forms.stress_form,
    "ambush": gm_forms.ambush_form,
    "effect": gm_forms.effect_form,
    "wait": gm_forms.wait_form,
    "condition": gm_forms.condition_form,
    "remove": gm_forms.remove_form,
    "wake": action_forms.wake_form,
    "heal": action_forms.heal_form,
    "coat": action_forms.coat_form,
    "recharge": action_forms.recharge_form,
    "initiative": action_forms.initiative_form,
    "set-table": action_forms.table_form,
}
