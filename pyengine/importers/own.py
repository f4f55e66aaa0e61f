"""Our own exports: a fighter's link, a backup, a scenario, or fighters as JSON. See docs/formats.md."""

import json
import re
import zlib
from binascii import Error as BadBase64
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable

from pyengine.errors import InputError
from pyengine.importers.found import Found, Imported
from pyengine.importers.skips import passage
from pyengine.parsing.decoding import parse_json
from pyengine.parsing.reading import Json, any_object, list_of, shown, spelled_as, whole, within
from pyengine.state.between import free_name
from pyengine.state.fight import MOST_FIGHTERS, fighter_list
from pyengine.state.fighter import FIGHTER_KEYS, with_template

LINK_FORMAT = 3
BACKUP_FORMAT = 3
LARGEST_LINK = 100_000
LINK = re.compile(r"#fighter=([^\s.]{0,20})\.?([A-Za-z0-9_-]*)")
# The key that marks a fighter who was sent from the middle of a fight.
STANDING = "standing"
RAW_DEFLATE = -zlib.MAX_WBITS
NEWER = "was made by a newer version of EP2 Melee. Update this one, and try again."


def link_fragment(fighter: Json) -> str:
    """What follows the page's address in a fighter's link."""
    content = json.dumps(fighter, separators=(",", ":")).encode()
    if len(content) > LARGEST_LINK:
        raise InputError(f"A link holds at most {LARGEST_LINK // 1000} KB, and this fighter is larger. Send a backup.")
    packed = b2a_base64(zlib.compress(content, 9, RAW_DEFLATE), newline=False).decode()
    return f"#fighter={LINK_FORMAT}." + packed.translate(str.maketrans("+/", "-_", "="))


def unpacked(version: str, packed: str) -> str:
    damaged = InputError("is cut short or damaged. Ask for it again, and copy all of it.")
    if version not in map(str, range(1, LINK_FORMAT + 1)):
        raise InputError(NEWER) if version.isdecimal() and int(version) > LINK_FORMAT else damaged
    unpacker = zlib.decompressobj(RAW_DEFLATE)
    try:
        content = unpacker.decompress(a2b_base64(packed.translate(str.maketrans("-_", "+/")) + "=="), LARGEST_LINK + 1)
        if len(content) > LARGEST_LINK:
            raise InputError(f"unpacks to more than {LARGEST_LINK // 1000} KB, which no fighter's link does")
        if not unpacker.eof:
            raise damaged
        return content.decode()
    except (BadBase64, zlib.error, UnicodeDecodeError):
        raise damaged from None


def in_link(link: tuple[str, str]) -> Json:
    return any_object(parse_json(unpacked(*link)))


def unmarked(sent: Json) -> Json:
    return {name: value for name, value in sent.items() if name != STANDING}


def sent_as_standing(text: str) -> Json | None:
    """The fighter of the text's only link, if that is one to update a character with."""
    links = set(LINK.findall(text))
    sent = in_link(links.pop()) if len(links) == 1 else {}
    return unmarked(sent) if sent.get(STANDING) else None


def around_links(text: str) -> list[str]:
    words = (" ".join(word for word in line.split() if not LINK.search(word)) for line in text.splitlines())
    lines = [line for line in words if re.search(r"\w", line)]
    return [f"{passage(lines)} was skipped: only the links were read."] if lines else []


def read_link(text: str) -> Imported | None:
    """Read every link in the text, so that a chat with the whole party's links can be pasted at once."""
    links = LINK.findall(text)
    if len(links) > MOST_FIGHTERS:
        raise InputError(f"holds more than {MOST_FIGHTERS} links")
    try:
        fighters = [unmarked(in_link(link)) for link in dict.fromkeys(links)]
        return as_found("Link", fighters, around_links(text)) if links else None
    except InputError as error:
        error.place = ", ".join(filter(None, ("The link", error.place)))
        raise


def stand_ins(fighter: Json) -> Json:
    nameless: Json = {"name": "?"} if fighter.get("name") is None else {}
    return nameless | ({"durability": 1} if fighter.get("durability") is None and not fighter.get("morph") else {})


def as_found(source: str, given: object, skipped: Iterable[str] = ()) -> Imported:
    """Read fighters in our own JSON. A missing name or body is allowed. Anything else that is wrong is an error."""
    listed = within(
        "fighters", list_of(lambda each: spelled_as(with_template(each), FIGHTER_KEYS), MOST_FIGHTERS), given
    )
    if not listed:
        raise InputError("holds no fighters")
    gaps = [stand_ins(each) for each in listed]
    found, taken = [], set[str]()
    for each, gap in zip(fighter_list([each | gap for each, gap in zip(listed, gaps, strict=True)]), gaps, strict=True):
        name = free_name(each.name, taken)
        taken.add(name)
        data = {key: value for key, value in (each.as_scenario() | {"name": name}).items() if key not in gap}
        found.append(Found(data, (*gap,), ()))
    return Imported(source, tuple(found), tuple(skipped))


def is_backup(data: object) -> bool:
    return isinstance(data, dict) and "ep2-melee" in data


def in_backup(backup: Json) -> list[Json]:
    """The fighters in a backup: the roster's first, and then any others who are in a fight."""
    if backup["ep2-melee"] != "backup":
        raise InputError(f'must be "backup", not {shown(backup["ep2-melee"])}', "ep2-melee")
    if within("format", whole(1, 10**9), backup.get("format")) > BACKUP_FORMAT:
        raise InputError(NEWER)
    objects = list_of(any_object, 10 * MOST_FIGHTERS)

    def fighting(saved: object) -> tuple[Json, ...]:
        return within(
            "fight", lambda fight: objects(any_object(fight).get("fighters", [])), any_object(saved).get("fight")
        )

    fights = within("fights", list_of(fighting, 10 * MOST_FIGHTERS), backup.get("fights", []))
    found: dict[str, Json] = {}
    for fighters in (within("fighters", objects, backup.get("fighters", [])), *fights):
        for each in fighters:
            found.setdefault(repr(each.get("identity") or each.get("name")), each)
    return list(found.values())


def is_fighter(data: object) -> bool:
    """Whether most of the keys are a fighter's. That accepts a fighter with a misspelt key, but not a Foundry actor."""
    return isinstance(data, dict) and 2 * len({key.strip().lower() for key in data} & FIGHTER_KEYS.keys()) > len(data)


def read_own(data: object) -> Imported | None:
    if isinstance(data, dict) and is_backup(data):
        return as_found("Backup", in_backup(data))
    if isinstance(data, dict) and "fighters" in (scenario := {key.strip().lower(): data[key] for key in data}):
        return as_found("Scenario", scenario["fighters"])
    listed = data if isinstance(data, list) else [data]
    return as_found("EP2 Melee", listed) if listed and is_fighter(listed[0]) else None
