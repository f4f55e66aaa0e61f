"""Changes to the roster, as the page is to make them, and the identities that tie a character to their copies."""

from random import SystemRandom

from pyengine.parsing.reading import plain
from pyengine.replies.fights import Change, Intent, Revision
from pyengine.state.between import alone
from pyengine.state.fighter import Fighter

IDENTITY_BITS = 48


def new_identity() -> str:
    return f"{SystemRandom().getrandbits(IDENTITY_BITS):012x}"


def as_new(fighter: Fighter, name: str) -> Fighter:
    """Someone else, with the same figures."""
    return fighter.with_sheet(name=name, identity=new_identity())


def keeping(kept: Fighter) -> Change:
    """The change that stores a fighter in the roster."""
    return {"kind": "fighter", "identity": kept.identity, "value": plain(alone(kept))}


def revision(was: Fighter, now: Fighter) -> Revision:
    """What the fighter's copies in fights are to follow."""
    return {"kind": "fighter", "was": plain(was), "value": plain(now)}


def change(label: str, hint: str, done: str, *changes: Change) -> Intent:
    """An item that changes the roster with one tap, and then says that it is `done`."""
    return {"label": label, "hint": hint, "changes": list(changes), "done": done}


def updating(label: str, hint: str, done: str, was: Fighter, now: Fighter) -> Intent:
    """An item that edits a character, in the roster and in their fights."""
    return change(label, hint, done, keeping(now)) | {"follow": [revision(was, alone(now))]}
