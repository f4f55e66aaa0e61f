"""The page's set-up requests."""

from binascii import a2b_base64
from collections.abc import Callable

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, plain, record, shown, within
from pyengine.play.secrets import nameless
from pyengine.replies.fights import Upgraded
from pyengine.replies.forms import ImportedBackup, ImportedDraft, Link
from pyengine.state.fight import Fight
from pyengine.state.fighter import fighter
from pyengine.state.standing import standing
from pyengine.views.controls import part
from pyengine.views.set_up.book import book_view
from pyengine.views.set_up.layout import set_up_view
from pyengine.views.set_up.menus import roster_menu
from pyengine.views.set_up.preview import preview_draft
from pyengine.views.set_up.restoring import Restore
from pyengine.views.set_up.roster import Roster, roster_view
from pyengine.wording import phrases


def roster_in(request: Json) -> Roster:
    return within("roster", record(Roster), request.get("roster", {}))


def unpacked(file: str) -> bytes:
    try:
        return a2b_base64(file)
    except ValueError:
        raise InputError("arrived damaged. Choose it again") from None


def imported(_: Fight, request: Json) -> ImportedDraft | ImportedBackup:
    """The preview of pasted `text`, a `file` in base64, or a `document` that the page has opened.

    A backup goes back to the page, which stores it.
    """
    from pyengine.importers import read_import
    from pyengine.importers.own import is_backup, sent_as_standing
    from pyengine.parsing.decoding import decode, json_start, parse_json

    text, file, document = request.get("text"), request.get("file"), request.get("document")
    try:
        if document is not None:
            from pyengine.importers.documents import Document, read_document

            return {"draft": preview_draft(read_document(within("document", record(Document), document)))}
        text = decode(unpacked(file)) if isinstance(file, str) else text
        if not isinstance(text, str):
            raise InputError(f"must be text, not {shown(text)}")
        if '"ep2-melee"' in text and json_start(text) is not None and is_backup(data := parse_json(text)):
            return {"backup": data}
        found = read_import(text)
        if sent := sent_as_standing(text):
            return {"draft": {"do": "catch-up", "fighter": sent}}
        return {"draft": preview_draft(found)}
    except InputError as error:
        raise InputError(sentence(error, "The file" if file or document else "The text")) from None


def sentence(error: InputError, subject: str) -> str:
    """An error as a whole sentence. A problem such as "is not JSON" gets a subject."""
    if error.problem[:1].isupper() and not error.path:
        return error.problem
    text = str(error) if error.path else f"{error.place or subject} {error.problem}"
    return phrases.full_stop(text)


def link(fight: Fight, request: Json) -> Link:
    """The link of a `fighter`, or of whoever is `standing` in the fight under that name."""
    from pyengine.importers.own import STANDING, link_fragment

    if "standing" in request:
        sent = standing(fight, fight.find(str(request["standing"]), "standing"))
        effects = nameless(sent.status.effects, fight.places.keys() - {sent.name})
        return {"fragment": link_fragment(plain(sent.but(effects=effects)) | {STANDING: True})}
    return {"fragment": link_fragment(plain(within("fighter", fighter, request.get("fighter"))))}


def upgrade(_: Fight, request: Json) -> Upgraded:
    from pyengine.views.set_up.upgrading import OldSaves

    return within("saves", record(OldSaves), request.get("saves", {})).upgraded()


REQUESTS: dict[str, Callable[[Fight, Json], object]] = {
    "book": lambda *_: book_view(),
    "roster": lambda _, request: roster_view(part(request, "roster")),
    "roster-menu": lambda fight, request: roster_menu(fight, roster_in(request), part(request, "about")),
    "set-up": lambda fight, request: set_up_view(fight, roster_in(request), part(request, "draft")),
    "import": imported,
    "restore": lambda _, request: within("backup", record(Restore), request.get("backup", {})).errand(
        roster_in(request)
    ),
    "upgrade": upgrade,
    "link": link,
}
