"""Words as people type them: in any letter case, and with whatever spaces and dashes their keyboard made."""

from collections.abc import Collection

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"
UNSEEN = "\xad\u200b\u200c\u200d\u2060\ufeff"
TYPOGRAPHY = str.maketrans(DASHES, "-" * len(DASHES), UNSEEN)


def folded(word: str) -> str:
    """The word in lower case, with plain dashes, single plain spaces, and no space at either end."""
    return " ".join((word if word.isascii() else word.translate(TYPOGRAPHY)).lower().split())


class Spellings:
    """Finds the known word that a typed word stands for. The known words are folded only when an exact match fails."""

    def __init__(self, known: Collection[str]) -> None:
        self.known = known
        self.alike: dict[str, list[str]] = {}

    def __call__(self, word: str) -> str:
        """The one known word that differs from `word` only in spelling, or else `word` itself."""
        if word in self.known:
            return word
        if not self.alike:
            for each in self.known:
                self.alike.setdefault(folded(each), []).append(each)
        fitting = self.alike.get(folded(word), ())
        return fitting[0] if len(fitting) == 1 else word
