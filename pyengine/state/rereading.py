"""Reading one fight again and again, as the page sends it with each request."""

from dataclasses import replace

from pyengine.errors import InputError
from pyengine.parsing.reading import record, schema, with_keys
from pyengine.state.fight import Fight, fighter_list
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.validation import checked, read_fight


class Rereader:
    """Keeps the fighters of the last fight read, and no others: an action leaves most of them as they were."""

    def __init__(self) -> None:
        self.last: dict[str, Fighter] = {}

    def read(self, value: object) -> Fight:
        """What `read_fight` gives for this parsed JSON."""
        data = with_keys(value, schema(Fight))
        if not data.get("fighters"):
            return read_fight(data)
        seen: dict[str, Fighter] = {}

        def reread(given: object) -> Fighter:
            # By its spelling, since 1, 1.0 and True are equal and do not read alike.
            spelling = repr(given)
            seen[spelling] = self.last.get(spelling) or fighter(given)
            return seen[spelling]

        rest = record(Fight)(data | {"fighters": None})
        try:
            fighters = fighter_list(data["fighters"], reread)
        except InputError as error:
            raise error.inside("fighters") from None
        self.last = seen
        return checked(replace(rest, fighters=fighters))
