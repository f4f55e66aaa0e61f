"""The editor's choice of a morph, and what it says will stay behind with the old body."""

from pyengine.book.catalogue import ARMOR
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Edit, Option, Select
from pyengine.rules.resleeving import MORPH_POOLS, is_carried, resleeved
from pyengine.state.fighter import Fighter
from pyengine.views.controls import option, picker, picks, value_at
from pyengine.views.set_up.book import BODIES, Listing
from pyengine.views.set_up.gear_controls import NOTHING
from pyengine.views.set_up.opening import edits_between
from pyengine.wording import phrases

MORPH = ("fighter", "morph")
OF_THE_BODY = {
    **dict.fromkeys(("durability", "wound_threshold", "death_rating"), "Durability"),
    **dict.fromkeys(("armor.energy", "armor.kinetic"), "armor"),
    **dict.fromkeys(("kind", "size", "limbs", "reach"), "shape"),
    **dict.fromkeys((f"pools.{pool}" for pool in MORPH_POOLS), "pools"),
    "movement": "movement",
}


def left_behind(was: Fighter, now: Fighter) -> list[str]:
    ware = (str(phrases.by_name(each)) for each in was.sheet.ware if each not in now.sheet.ware)
    attacks = (each for each in was.status.wielding + was.status.weapons if not is_carried(each))
    guns = (phrases.gun_name(each) for each in was.status.ranged if each not in now.status.ranged)
    harm = {
        f"{was.status.damage} damage": was.status.damage,
        phrases.counted(was.status.wounds, "wound"): was.status.wounds,
    }
    hurt = (words for words, amount in harm.items() if amount and now is not was)
    return list(dict.fromkeys((*hurt, *ware, *(each.name for each in attacks if each.id != "unarmed"), *guns)))


def morph_picker(known: Fighter, data: Json) -> Select:
    """The list of morphs. A new morph replaces the whole body, including any of its figures that were typed."""
    given = {key: value for key in OF_THE_BODY if (value := value_at(data, tuple(key.split(".")))) is not None}
    # What stays behind is the same for every morph, so any will do.
    moved = resleeved(known, BODIES[0].id) if known.sheet.morph or "durability" in given else known
    cleared: list[Edit] = [(("fighter", *key.split(".")), None) for key in given]
    edits = [*cleared, *edits_between(known, moved)]

    def choice(morph: Listing) -> Option:
        on = morph.id == known.sheet.morph
        changes = [] if on else [*edits, (MORPH, morph.id)]
        return option(morph.name, changes, on=on, hint=morph.hint) | {"group": morph.group}

    figures = list(dict.fromkeys(OF_THE_BODY[key] for key in given))
    lost, flex = left_behind(known, moved), moved.sheet.ego_flex
    kept = [*([f"ego Flex {flex}"] if flex else []), *(ARMOR[each].name for each in moved.sheet.worn), "carried gear"]
    sentences = (
        f"A morph replaces the given {phrases.listed(figures)}." if figures else "",
        f"The old body keeps {phrases.listed(lost)}." if lost else "",
        f"They keep {phrases.listed(kept)}." if moved is not known else "",
    )
    warning = " ".join(filter(None, sentences))
    return picker("Morph", [*picks(MORPH, NOTHING, known.sheet.morph), *map(choice, BODIES)], 3) | {"note": warning}
