"""Text that was copied from the rulebook or a character sheet, or that a GM wrote."""

from pyengine.importers.text.cards import read_cards
from pyengine.importers.text.sheets import read_sheets

__all__ = ["read_cards", "read_sheets"]
