"""Moving on to another fight: who comes along, whether their wounds do, and what becomes of the dead."""

from collections.abc import Iterable, Iterator

from pyengine.book.effects import Effect
from pyengine.parsing.reading import Json, label, plain, within
from pyengine.replies.forms import Control, Option
from pyengine.rules.drugs import at_work, sober
from pyengine.state.between import at_rest, healed, lingering
from pyengine.state.colors import TEAM
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.validation import read_fight
from pyengine.views.controls import chips, field, note, option, picks, section, toggled
from pyengine.views.fight import place_name
from pyengine.views.keeping import keeping
from pyengine.views.set_up.doubles import doubles, seats
from pyengine.views.set_up.form import SetUp, attempt
from pyengine.views.set_up.roster import Roster, hurt_text
from pyengine.wording import grenades, phrases

HEALING = {None: "Carry them over", True: "Heal them"}
DRUGS = {None: "Still working", True: "Worn off"}
RAISING = {None: "Stay dead", True: "Are back, unhurt"}


def usual_company(fight: Fight, roster: Roster, *, with_dead: bool) -> list[str]:
    """Who comes along by default: the players' side, or else the roster's characters."""
    players = [each for each in fight.fighters if each.sheet.own_dice or each.sheet.side == TEAM]
    kept = [each for each in fight.fighters if each.identity in roster.characters]
    return [each.name for each in players or kept if with_dead or not each.has(Condition.DEAD)]


def ending(fighter: Fighter) -> list[str]:
    """The names of the fighter's ongoing effects that stop when this fight ends."""
    passing = (phrases.in_a_list(each) for each in fighter.status.lasting if not each.lingers)
    return list(dict.fromkeys((*(["bleeding"] if fighter.has(Condition.BLEEDING) else []), *passing)))


def what_ends(fight: Fight, leaving: list[Fighter]) -> Control | None:
    lines = [f"{each.name}: {phrases.listed(ending(each))}" for each in leaving if ending(each)]
    lines += (grenades.line(fight, place + 1) for place in range(len(fight.live_grenades)))
    words = ("Still at work, and ends if you go on:", *lines, "To play it out, end some turns first.")
    return note("\n".join(words) if lines else "", "warning")


def wearing_off(fighter: Fighter) -> list[Effect]:
    """The drugs, and whatever else goes on to the next fight unless time enough has passed."""
    return [each for each in at_work(fighter) if each.flagged("drug") or each.left is not None]


def worn_off(fighter: Fighter) -> Fighter:
    return sober(fighter.without_effects(wearing_off(fighter).__contains__))


def drug_chips(company: Iterable[Fighter], draft: Json) -> Control | None:
    taken = [(each.name, it) for each in company for it in wearing_off(each)]
    kind = "Drugs" if all(it.flagged("drug") for _, it in taken) else "Drugs and psi"
    names = phrases.listed([f"{name}’s {it.name}" for name, it in taken])
    return chips(f"{kind}: {names}", picks(("sober",), DRUGS, draft.get("sober"))) if taken else None


def remark(names: list[str], one: str, several: str) -> Control | None:
    return note(f"{phrases.listed(names)} {several if len(names) > 1 else one}" if names else "", "muted")


def healing_hints(company: list[Fighter]) -> dict[bool | None, str]:
    infected = any(it not in wearing_off(each) for each in company for it in lingering(each))
    return {True: "stress, traumas and infections stay" if infected else "stress and traumas stay"}


def company_chips(fight: Fight, along: list[str]) -> Iterator[Option]:
    for name, each in ((it.name, it) for it in fight.combatants if not it.sheet.unknown):
        chip = option(name, [(("along",), toggled(along, name))], on=name in along, hint=hurt_text(each))
        yield chip | {"color": fight.sides.get(each.sheet.side or "")}


def next_fight(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    """The Next fight form.

    The draft's `prepared` has an id and a name for each fight on offer, and `there` is the chosen one.
    """
    along = draft.get("along", usual_company(fight, roster, with_dead=bool(draft.get("raised"))))
    into, prepared = draft.get("into"), dict(draft.get("prepared", ()))
    there = within("there", read_fight, draft.pop("there", {}))
    ours = {*along, *usual_company(fight, roster, with_dead=True)}
    ours |= {each.name for each in fight.fighters if each.identity in roster.characters}
    dead = {each.name for each in fight.fighters if each.has(Condition.DEAD) and each.name in ours}

    def going_on(each: Fighter, name: str) -> Fighter:
        each = worn_off(each) if draft.get("sober") and name in along else each
        return healed(each) if draft.get("raised" if name in dead else "healed") else at_rest(each)

    afterwards = {name: going_on(each, name) for name, each in fight.by_name.items() if name in {*along, *dead}}
    # Only this form's choices change a character. Everything else was saved to their record when it happened.
    changes = [
        keeping(going_on(roster.character(each.identity), name), in_place=True)
        for name, each in afterwards.items()
        if each.identity in roster.characters and each != at_rest(fight[name])
    ]
    # Whoever follows the party unseen must not appear in the players' window.
    company = {name: it.but(hidden=fight[name].status.hidden) for name, it in afterwards.items() if name in along}
    found = doubles(list(afterwards.values()), along, there, roster, draft.get("doubles", {}))
    here, where = draft.get("here", "this fight"), prepared.get(into, "That fight")
    seated = {each.identity for each in there.fighters} & roster.characters.keys()
    waiting = [name for name, each in fight.by_name.items() if each.identity in seated and name not in along]
    stale = [name for name, each in company.items() if draft.get("left") and each.identity not in roster.characters]
    fallen = f"The dead: {phrases.listed([name for name in fight.places if name in dead])}"
    healing = picks(("healed",), HEALING, draft.get("healed"), healing_hints(list(company.values())))
    place = place_name(fight) if into is None else ""
    wheres = {None: f"Still {place.lower()}", True: "In air, at 1 g"}
    controls = [
        what_ends(fight, [each for each in fight.fighters if each.name in ours]),
        chips("Go on to", picks(("into",), {None: "A new fight"} | prepared, into)) if prepared else None,
        field("text", "Name of the fight", ("name",), span=6) if into is None else None,
        chips("Where", picks(("elsewhere",), wheres, draft.get("elsewhere"))) if place else None,
        chips("Who comes along", company_chips(fight, along)),
        remark(waiting, f"is in {where} already, and stays.", f"are in {where} already, and stay."),
        remark(
            stale,
            "is not in the roster, so comes as they were here.",
            "are not in the roster, so come as they were here.",
        ),
        # These may need an answer, so they come before the choices that have a default.
        *(control for each in found for control in each.controls(here, where, roster)),
        chips("Wounds and spent points", healing) if company else None,
        drug_chips((fight[name] for name in company), draft),
        chips(fallen, picks(("raised",), RAISING, draft.get("raised"))) if dead else None,
    ]
    named, errors = attempt(label, draft.get("name", ""), "name") if into is None else (None, [])
    step = {"do": "carry-over", **seats(company, found, there, roster), "settings": plain(fight.settings)}
    if place and not draft.get("elsewhere"):
        step |= {"environment": fight.environment, "gravity": fight.gravity}
    return SetUp(
        "Next fight",
        draft,
        [section("", controls)],
        "Go on",
        step,
        errors + [each.undecided() for each in found if not each.choice],
        changes=changes,
        into={"name": named.strip()} if named else {"id": str(into)},
    )
