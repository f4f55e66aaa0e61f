"""Moving on to another fight: who comes along, whether their wounds do, and what becomes of the dead."""

from pyengine.parsing.reading import Json, label, plain
from pyengine.replies.forms import Option
from pyengine.state.between import at_rest, healed, hurt_like
from pyengine.state.conditions import Condition
from pyengine.state.edits import with_gear_of
from pyengine.state.fight import TEAM, Fight
from pyengine.state.fighter import Fighter
from pyengine.views.controls import chips, field, note, option, picks, section
from pyengine.views.keeping import keeping
from pyengine.views.set_up.form import SetUp, attempt
from pyengine.views.set_up.roster import Roster, hurt_text
from pyengine.wording import phrases

HEALING = {None: "Carry them over", True: "Heal them"}
RAISING = {None: "Stay dead", True: "Are back, unhurt"}


def usual_company(fight: Fight, roster: Roster, *, with_dead: bool) -> list[str]:
    """The players' side, or else whoever is in the roster."""
    players = [each for each in fight.fighters if each.sheet.own_dice or each.sheet.side == TEAM]
    kept = [each for each in fight.fighters if each.identity in roster.fighters]
    return [each.name for each in players or kept if with_dead or not each.has(Condition.DEAD)]


def next_fight(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    """`prepared` lists the other saved fights, as pairs of an id and a name."""
    along, into = (
        draft.get("along", usual_company(fight, roster, with_dead=bool(draft.get("raised")))),
        draft.get("into"),
    )
    ours = {*along, *usual_company(fight, roster, with_dead=True)}
    dead = [
        each
        for each in fight.fighters
        if each.has(Condition.DEAD) and (each.name in ours or each.identity in roster.fighters)
    ]

    def afterwards(fighter: Fighter) -> Fighter:
        return healed(fighter) if draft.get("raised" if fighter in dead else "healed") else at_rest(fighter)

    company = [afterwards(each) for each in fight.fighters if each.name in along]
    left_behind = [afterwards(each) for each in dead if each.name not in along]
    stored = [
        (roster.fighter(each.identity), each) for each in company + left_behind if each.identity in roster.fighters
    ]
    kept = [now for was, each in stored if plain(now := hurt_like(with_gear_of(was, each), each)) != plain(was)]
    names = phrases.listed([each.name for each in kept])

    def chip(name: str) -> Option:
        toggled = [each for each in along if each != name] if name in along else [*along, name]
        color, hint = fight.sides.get(fight[name].sheet.side or ""), hurt_text(fight[name])
        return option(name, [(("along",), toggled)], on=name in along, hint=hint) | {"color": color}

    prepared = dict(draft.get("prepared", ()))
    fallen = f"The dead: {phrases.listed([each.name for each in dead])}"
    controls = [
        chips("Go on to", picks(("into",), {None: "A new fight"} | prepared, into)) if prepared else None,
        field("text", "Name of the fight", ("name",), span=6) if into is None else None,
        chips("Who comes along", map(chip, fight.by_name)),
        chips("Wounds and spent points", picks(("healed",), HEALING, draft.get("healed"))) if company else None,
        chips(fallen, picks(("raised",), RAISING, draft.get("raised"))) if dead else None,
        note(f"The roster will have the same for {names}." * bool(kept), "muted"),
    ]
    name, errors = attempt(label, draft.get("name", ""), "name") if into is None else (None, [])
    step = {
        "do": "carry-over",
        "fighters": plain(company),
        "left_behind": plain(left_behind),
        "roster": plain([was for was, _ in stored]),
        "settings": plain(fight.settings),
    }
    return SetUp(
        "Next fight",
        draft,
        [section("", controls)],
        "Go on",
        step,
        errors,
        changes=[keeping(each) for each in kept],
        done=f"The roster is updated for {names}." if kept else "",
        into={"name": name.strip()} if name else {"id": str(into)},
    )
