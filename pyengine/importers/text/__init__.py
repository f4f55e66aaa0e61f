"""Text that was copied from the rulebook or a character sheet, or that a GM wrote."""

from pyengine.importers.text.cards import read_cards
from pyengine.importers.text.pregens import read_pregens

__all__ = ["read_cards", "read_pregens"]
