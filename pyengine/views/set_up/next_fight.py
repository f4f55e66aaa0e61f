"""Moving on to another fight: who comes along, and whether their wounds do."""

from pyengine.parsing.reading import Json, label, plain
from pyengine.replies.forms import Option
from pyengine.state.between import at_rest, healed, hurt_like
from pyengine.state.conditions import Condition
from pyengine.state.fight import TEAM, Fight
from pyengine.views.controls import chips, field, note, option, picks, section
from pyengine.views.menus import keeping
from pyengine.views.set_up.form import SetUp, attempt
from pyengine.views.set_up.roster import Roster, hurt_text
from pyengine.wording import phrases


def usual_company(fight: Fight, roster: Roster) -> list[str]:
    """The players' side, less its dead."""
    players = [each for each in fight.fighters if each.sheet.own_dice or each.sheet.side == TEAM]
    kept = [each for each in fight.fighters if each.name in roster.fighters]
    return [each.name for each in players or kept if not each.has(Condition.DEAD)]


def next_fight(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    """`prepared` lists the other saved fights, as pairs of an id and a name."""
    draft = {"along": usual_company(fight, roster)} | draft
    along, into = draft["along"], draft.get("into")
    company = [healed(each) if draft.get("healed") else at_rest(each) for each in fight.fighters if each.name in along]
    stored = [(roster.fighter(each.name), each) for each in company if each.name in roster.fighters]
    kept = [now for was, each in stored if (now := hurt_like(was, each)) != was]
    names = phrases.listed([each.name for each in kept])

    def chip(name: str) -> Option:
        toggled = [each for each in along if each != name] if name in along else [*along, name]
        color, hint = fight.sides.get(fight[name].sheet.side or ""), hurt_text(fight[name])
        return option(name, [(("along",), toggled)], on=name in along, hint=hint) | {"color": color}

    ways = {None: "Carry them over", True: "Heal them"}
    prepared = dict(draft.get("prepared", ()))
    controls = [
        chips("Go on to", picks(("into",), {None: "A new fight"} | prepared, into)) if prepared else None,
        field("text", "Name of the fight", ("name",), span=6) if into is None else None,
        chips("Who comes along", map(chip, fight.by_name)),
        chips("Wounds and spent points", picks(("healed",), ways, draft.get("healed"))) if company else None,
        note(f"The roster will have the same for {names}." * bool(kept), "muted"),
    ]
    name, errors = attempt(label, draft.get("name", ""), "name") if into is None else (None, [])
    return SetUp(
        "Next fight",
        draft,
        [section("", controls)],
        "Go on",
        {"do": "carry-over", "fighters": plain(company)} if company else None,
        errors,
        changes=[keeping(each, each.name) for each in kept],
        done=f"The roster is updated for {names}.",
        into={"name": name.strip()} if name else {"id": str(into)},
    )
