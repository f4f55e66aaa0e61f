"""The controls that describe the two sides of One attack."""

from collections.abc import Iterator
from functools import cache

from pyengine.book.catalogue import WARE
from pyengine.book.threats import THREATS
from pyengine.book.weapons import ARMOR_TYPES, UNARMED, WEAPONS
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Edit, Option, Path, Select
from pyengine.state.fight import Fight
from pyengine.views.action_forms import titled, trait_chips
from pyengine.views.controls import chips, field, in_one_row, option, picker, picks, toggle, toggled
from pyengine.views.one_attack.sides import ATTACKER, OWN_WEAPON
from pyengine.views.set_up import book
from pyengine.views.set_up.book import Listing
from pyengine.views.set_up.gear_controls import OWN_TRAITS
from pyengine.views.set_up.roster import Roster

AT_HAND = {"unarmed": "Unarmed", "knife": "Knife", "monofilament-sword": "Sword"}


@cache
def threats() -> list[Listing]:
    return [book.threat_listing(each)._replace(id=f"book:{each.id}") for each in THREATS.values()]


def listed(listings: list[Listing], path: Path, chosen: object) -> Iterator[Option]:
    for each in listings:
        yield option(each.name, [(path, each.id)], on=each.id == chosen, hint=each.hint) | {"group": each.group}


def whole_picker(fight: Fight, roster: Roster, one: Json, side: str) -> Select:
    here = {each.identity: each for each in fight.fighters if not each.sheet.unknown}
    kept = ((identity, str(each.get("name"))) for identity, each in roster.fighters.items() if identity not in here)
    everyone = [
        *(Listing(f"fight:{each.name}", each.name, "This fight", book.fighter_hint(each)) for each in here.values()),
        *(Listing(f"roster:{identity}", name, "Roster", "") for identity, name in kept),
        *threats(),
    ]
    path, given = ("one", side), one[side]
    chosen = next((each.id for each in everyone if each.id == given.get("whole")), None)
    typed = one.get("typed", {}).get(side, {}) if "whole" in given else given
    # What was typed over one fighter's figures says nothing of the next.
    afresh: list[Edit] = [(("one", "typed", side), typed), (path, {})]
    wholes = (each | {"edits": afresh + each["edits"]} for each in listed(everyone, (*path, "whole"), chosen))
    return picker(
        side.title(), (option("As typed here", [(path, typed)], on=not chosen, hint="only what you know"), *wholes), 4
    )


def weapon_controls(given: Json) -> Iterator[Control | None]:
    chosen, path = given.get("weapon", UNARMED.id), (*ATTACKER, "weapon")
    own = Listing(OWN_WEAPON, "Your own", "", "type its dice")
    others = [own, *book.GEAR["weapon"], *book.GEAR["gun"], *book.GEAR["grenade"]]
    if chosen in AT_HAND:
        yield in_one_row(chips("With", picks(path, AT_HAND, chosen)), 4)
        yield picker("Other", listed(others, path, None), 2)
    else:
        yield picker("With", listed([Listing("unarmed", UNARMED.name, "", ""), *others], path, chosen))
    if chosen == OWN_WEAPON:
        yield field("text", "Its dice", (*ATTACKER, "dice"), "2d10+2", 4) | {"missing": "dice" not in given}
        yield field("number", "Its Reach", (*ATTACKER, "length"), 0)
        yield in_one_row(
            chips("Against armor", picks((*ATTACKER, "meets"), titled(*ARMOR_TYPES), given.get("meets", "kinetic")))
        )
        yield trait_chips((*ATTACKER, "traits"), given.get("traits", []), OWN_TRAITS)


def body_chips(given: Json) -> Iterator[Option]:
    ware, weapon = given.get("ware", []), given.get("weapon", UNARMED.id)
    yield toggle("Synthmorph", given, (*ATTACKER, "kind"), "synthmorph")
    for item in (each for each in WARE.values() if each.effects.keys() & {"melee_d6", "melee_d10"}):
        yield option(item.name, [((*ATTACKER, "ware"), toggled(ware, item.id))], on=item.id in ware)
    if weapon != UNARMED.id and weapon in (*WEAPONS, OWN_WEAPON):
        yield toggle("One in each hand", given, (*ATTACKER, "paired"))
