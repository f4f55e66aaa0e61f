"""The menus of the Roster tab: one of the GM's own fighters, and who gets a piece of gear."""

from collections.abc import Iterable, Iterator

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, one_of, patched, plain, within
from pyengine.replies.fights import Intent, Menu
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.keeping import change, keeping, readable
from pyengine.views.menus import description, facts, groups, notes_on
from pyengine.views.set_up.book import GEAR, weapon_hint
from pyengine.views.set_up.gifts import gifts
from pyengine.views.set_up.roster import Roster, kept_items


def kept_menu(fight: Fight, roster: Roster, kept: Fighter) -> Menu:
    return {
        "tags": [],
        "title": kept.name,
        "subtitle": " · ".join((description(kept), *(["Pattern"] if kept.sheet.pattern else []))),
        "facts": facts(kept),
        "notes": notes_on(kept),
        "groups": groups(In_the_roster=kept_items(fight, roster, kept)),
    }


def gear_menu(fight: Fight, roster: Roster, kind: str, gear_id: object) -> Menu:
    gear: str | Json
    if kind == "own":
        own = roster.weapon(gear_id)
        name, hint, gear = own.name, weapon_hint(own), plain(own)
    else:
        listings = {each.id: each for each in GEAR[kind]}
        gear, name, group, hint = listings[within("id", one_of(listings), gear_id)]
        hint = f"{group}: {hint}"

    def owners(fighters: Iterable[Fighter], *, kept: bool) -> Iterator[Intent]:
        for each in fighters:
            for patch, how, refusal in gifts(each, kind, gear):
                if refusal:
                    yield {"label": each.name, "refusal": refusal}
                elif patch is None:
                    yield {"label": each.name, "hint": how}
                elif kept:
                    equipped = fighter(patched(plain(each), patch))
                    yield change(each.name, how, f"{each.name} has {name}.", keeping(equipped))
                else:
                    yield {"label": each.name, "hint": how, "step": {"do": "correct", "by": each.name, "set": patch}}

    def own_items() -> Iterator[Intent]:
        if kind == "own":
            yield {"label": "Edit", "draft": {"do": "weapon", "kept": gear_id}}
            yield change(
                "Delete",
                "can be undone",
                f"{name} is deleted.",
                {"kind": "weapon", "identity": str(gear_id), "value": None},
            )

    here = {each.identity for each in fight.fighters}
    elsewhere = (data for identity, data in roster.fighters.items() if identity not in here)
    found = groups(
        This_weapon=own_items(),
        Give_to_someone_in_the_fight=owners(fight.fighters, kept=False),
        Give_to_someone_in_the_roster=owners(readable(fighter, elsewhere), kept=True),
    )
    notes = "" if fight.fighters or roster.fighters else "There is nobody to give it to yet. Add a fighter first."
    return {"facts": [], "tags": [], "title": name, "subtitle": hint, "notes": notes, "groups": found}


def roster_menu(fight: Fight, roster: Roster, about: Json) -> Menu:
    if "kept" in about:
        return kept_menu(fight, roster, roster.fighter(about["kept"]))
    if "gear" not in about:
        raise InputError("must name a kept fighter or a piece of gear", "about")
    return gear_menu(fight, roster, within("gear", one_of((*GEAR, "own")), about["gear"]), about.get("id"))
