"""What a link from the GM would change about the player's own character, to confirm with one tap."""

from pyengine.actions.gm.catching_up import CatchUp
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, plain, within
from pyengine.parsing.spelling import folded
from pyengine.play.sides import players_side
from pyengine.replies.forms import Control
from pyengine.state.between import alone, free_name
from pyengine.state.differences import differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.standing import caught_up, holders_for
from pyengine.views.controls import chips, note, picks, section
from pyengine.views.keeping import as_new, readable
from pyengine.views.set_up.form import SetUp, switch
from pyengine.views.set_up.roster import Roster, hurt_text
from pyengine.wording.phrases import difference_text, rounds_left

SOMEONE_NEW = "new"
MOST_OFFERED = 8
# The keys that a player looks for come first.
FIRST = ("damage", "wounds", "stress", "traumas", "pools", "conditions")


def candidates(fight: Fight, roster: Roster, sent: Fighter) -> tuple[list[Fighter], Fighter | None]:
    """Whom the link may be about, the likeliest first, and who it is taken to be.

    Two people who import one sheet give it two identities, and either may have renamed it.
    """

    def likeness(each: Fighter) -> tuple[bool, bool, bool]:
        same_sheet = caught_up(each, sent, 0).sheet == each.sheet
        return each.identity == sent.identity, folded(each.name) == folded(sent.name), same_sheet

    kept = readable(fighter, (each for each in roster.fighters.values() if not each.get("pattern")))
    here = {each.identity: each for each in fight.fighters if not each.sheet.unknown}
    ranked = sorted((*here.values(), *(each for each in kept if each.identity not in here)), key=likeness, reverse=True)
    return ranked[:MOST_OFFERED], ranked[0] if ranked and any(likeness(ranked[0])) else None


def changes(before: Fighter, after: Fighter) -> list[str]:
    # When a condition runs out goes without saying, if the condition is new.
    told = [each for each in differences(before, after) if each.key != "until" or None not in each[2:]]
    rounds = []
    if [each.full for each in before.status.ranged] == [each.full for each in after.status.ranged]:
        pairs = zip(before.status.ranged, after.status.ranged, strict=True)
        rounds = [f"{it.name}: {rounds_left(was)} → {rounds_left(it)}." for was, it in pairs if was.rounds != it.rounds]
        told = [each for each in told if each.key != "ranged" or not rounds]
    return [difference_text(*each) for each in sorted(told, key=lambda each: each.key not in FIRST)] + rounds


def catch_up(fight: Fight, roster: Roster, draft: Json) -> SetUp:
    sent = within("fighter", fighter, draft["fighter"])
    offered, usual = candidates(fight, roster, sent)
    chosen = draft.get("who", usual.identity if usual else SOMEONE_NEW)
    mine = next((each for each in offered if each.identity == chosen), None)
    here = mine is not None and fight.by_name.get(mine.name) is mine
    joins = not here and draft.get("joins", not fight.fighters)
    if mine:
        start = mine
    else:
        name, taken = free_name(sent.name, {*fight.places, *roster.identities}), roster.fighters | roster.deleted
        is_taken = sent.identity in taken or any(each.identity == sent.identity for each in fight.fighters)
        start = as_new(sent, name) if is_taken else sent.with_sheet(name=name, identity=sent.identity)
        start = start.with_sheet(side=players_side(fight), pattern=False)
    after, freed = caught_up(start, sent, fight.turn), []
    step: Json | None = None
    if here:
        step = {"do": "catch-up", "by": start.name, "to": plain(sent)}
        update = CatchUp(do="catch-up", by=start.name, to=sent)
        after, freed = update.result(fight), [f"No longer held by {each.name}." for each in update.freeing(fight)]
    elif joins:
        joiner = after.with_sheet(name=free_name(after.name, fight.places), identity=after.identity)
        step = {"do": "join", "fighters": plain([joiner, *holders_for(fight, joiner)])}
    else:
        after = alone(after)
    lines = changes(mine, after) + freed if mine else [f"{after.name} is new to this phone.", hurt_text(after)]
    labels = {each.identity: each.name for each in offered} | {SOMEONE_NEW: "Someone new"}
    is_sure = mine is not None and mine.identity == sent.identity and "who" not in draft
    controls: list[Control | None] = [
        None if is_sure or not offered else chips(f"The GM’s {sent.name} is", picks(("who",), labels, chosen)),
        None if here else chips("Conditions and rounds need a fight", [switch("Add to this fight", ("joins",), joins)]),
    ]
    is_kept = not mine or mine.identity in roster.fighters
    return SetUp(
        f"Update {after.name}" if mine else f"Add {after.name}",
        draft,
        [
            section("What changes", [note("\n".join(filter(None, lines)) or "Nothing. They are up to date.")]),
            section("", controls),
        ],
        "Update" if mine else "Add",
        step,
        [] if lines or joins else [InputError(f"{after.name} is up to date already.")],
        changes=[roster.keeping(after)] if is_kept else [],
        done="" if step else f"{after.name} is up to date.",
    )
