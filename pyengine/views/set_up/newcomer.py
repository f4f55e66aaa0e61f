"""A fighter who is being added: where they start from, how many of them there are, and where they go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pyengine.actions.gm.correct import check_free
from pyengine.book.catalogue import MORPHS
from pyengine.book.threats import THREATS
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, one_of, plain, whole, within
from pyengine.play.sides import players_side
from pyengine.replies.fights import Change
from pyengine.replies.forms import Control, Option
from pyengine.state.between import alone, free_names, healed, stem
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.patterns import is_likely_pattern
from pyengine.views.controls import as_number, chips, field, option
from pyengine.views.keeping import new_identity
from pyengine.views.own_dice import is_likely_player
from pyengine.views.set_up.form import attempt, enemy_side, kind_chips, switch
from pyengine.views.set_up.roster import Roster, name_taken

USUAL_COUNTS = (1, 2, 3, 4, 5)
# A fighter who starts from one of these is complete, so the form opens short and the roster gets no copy.
READY_MADE = ("threat", "like", "copy")


def copy_count(typed: object) -> int:
    return whole(1, MOST_FIGHTERS)(as_number(typed))


def ready_made(draft: Json) -> bool:
    return any(source in draft for source in READY_MADE)


def starting_point(fight: Fight, roster: Roster, draft: Json) -> Json:
    data: Json
    if "threat" in draft:
        threat = THREATS[within("threat", one_of(THREATS), draft["threat"])]
        return threat.fighter | {"side": enemy_side(fight), "own_dice": False}
    if "like" in draft:
        original = fight.find(str(draft["like"]), "like")
        data = plain(healed(alone(original)).but(traumas=0, stress=0, effects=(), hidden=original.status.hidden))
    elif "copy" in draft:
        data = plain(healed(roster.fighter(draft["copy"])))
    elif "morph" in draft:
        morph = MORPHS[within("morph", one_of(MORPHS), draft["morph"])]
        data = {"name": morph.name, "morph": morph.id}
    else:
        data = {}
    return {"side": players_side(fight)} | data


@dataclass(frozen=True)
class Arrival:
    """The draft's choices, with their defaults."""

    fight: Fight
    roster: Roster
    draft: Json
    newcomer: Fighter

    @property
    def count(self) -> int:
        return attempt(copy_count, self.draft.get("count", 1))[0] or 1

    @property
    def joins(self) -> bool:
        return bool(self.draft.get("joins", True))

    @property
    def clashes(self) -> bool:
        return self.newcomer.name in self.roster.identities

    @property
    def kept(self) -> bool:
        """Whether the newcomer goes in the roster. Replacing someone there needs its own tap."""
        return bool(self.draft.get("replaces") if self.clashes else self.draft.get("keeps", not ready_made(self.draft)))

    @property
    def pattern(self) -> bool:
        """Whether the newcomer is kept as a pattern.

        A replacement is a pattern if the fighter whom it replaces was one.
        """
        if self.clashes:
            return bool(self.roster.fighters[self.roster.identities[self.newcomer.name]].get("pattern"))
        usually = ready_made(self.draft) or is_likely_pattern(self.newcomer)
        return (self.joins and self.count > 1) or bool(self.draft.get("pattern", usually))

    @property
    def own_dice(self) -> bool | None:
        """Until the GM chooses, a replacement keeps the saved dice, and a player's character rolls their own."""
        given = self.newcomer.sheet.own_dice
        if given is not None or self.draft.get("dice_chosen") or ready_made(self.draft):
            return given
        if self.clashes and self.kept:
            return self.roster.fighter(self.roster.identities[self.newcomer.name]).sheet.own_dice
        return (not self.pattern and is_likely_player(self.fight, self.newcomer)) or None

    @cached_property
    def character(self) -> Fighter:
        """The newcomer, with a new identity or that of the character whom they replace."""
        identity = self.roster.identities.get(self.newcomer.name) or new_identity()
        return self.newcomer.with_sheet(identity=identity, pattern=self.pattern, own_dice=self.own_dice)

    def group(self, key: str) -> str | None:
        """The group that the new copies share. If earlier copies are in a group, they join it."""
        base = stem(self.newcomer.name)
        earlier = [getattr(each.sheet, key) for each in self.fight.fighters if stem(each.name) == base]
        existing: str | None = next(filter(None, earlier), None)
        usually = bool(existing) or self.count > 1
        return existing or base if self.draft.get(key, usually) and usually else None

    def copies(self) -> Iterator[Control | None]:
        if self.joins:
            counts = [option(str(each), [(("count",), each)], on=each == self.count) for each in USUAL_COUNTS]
            typing = self.draft.get("many") or self.count not in USUAL_COUNTS
            yield chips("How many", [*counts, None if typing else option("More", [(("many",), True)])])
            yield field("number", "Number of copies", ("count",), 1, 3) if typing else None
            yield chips("They share", self.sharing())

    def places(self) -> Iterator[Control | None]:
        roster = ("Replace in the roster", ("replaces",)) if self.clashes else ("The roster", ("keeps",))
        yield chips("Add to", [switch("This fight", ("joins",), self.joins), switch(*roster, self.kept)])
        if self.kept and not self.clashes and not (self.joins and self.count > 1):
            yield kind_chips(("pattern",), pattern=self.pattern)

    def sharing(self) -> Iterator[Option]:
        for key, label in self.shareable().items():
            if self.count > 1 or replace(self, draft=self.draft | {key: True}).group(key):
                yield switch(label, (key,), bool(self.group(key)))

    def shareable(self) -> dict[str, str]:
        threat = {"threat_group": "A Threat pool"} if self.newcomer.stats.pool_max.get("threat") else {}
        return threat | {"initiative_group": "An Initiative roll"}

    def errors(self) -> list[InputError]:
        if not self.joins and not self.kept:
            nowhere = InputError("Choose the fight, the roster or both to add them to.")
            return [name_taken(self.newcomer.name, "fighter") if self.clashes else nowhere]
        name, morph = self.newcomer.name, self.newcomer.sheet.morph
        # A name that the GM typed for one fighter must be free. A name from the book gets a number if it is taken.
        typed = self.count == 1 and not ready_made(self.draft) and name != (morph and MORPHS[morph].name)
        if self.joins and typed:
            return attempt(lambda _: check_free(self.fight, name), None, "fighter")[1] + self.count_errors()
        return self.count_errors() if self.joins else []

    def count_errors(self) -> list[InputError]:
        return attempt(copy_count, self.draft.get("count", 1), "count")[1]

    def step(self) -> Json | None:
        if not self.joins:
            return None
        data: Json = plain(self.character.with_sheet(pattern=False))
        groups = {key: group for key in self.shareable() if (group := self.group(key))}
        names = free_names(self.newcomer.name, self.count, self.fight.by_name)
        present = any(each.identity == self.character.identity for each in self.fight.fighters)
        # Only one fighter in a fight can be the roster's character.
        tied = self.kept and self.count == 1 and not present and not self.pattern
        identities = ({} if tied else {"identity": new_identity()} for _ in names)
        return {
            "do": "join",
            "fighters": [groups | data | {"name": name} | own for name, own in zip(names, identities, strict=True)],
        }

    def changes(self) -> list[Change]:
        return [self.roster.keeping(self.character)] if self.kept else []

    def verb(self) -> str:
        return f"Add {self.count}" if self.joins and self.count > 1 else "Add"
