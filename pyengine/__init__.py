"""Melee for Eclipse Phase, second edition. The public surface is what this module exports."""

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.scenario.forecasts import advise, forecast
from pyengine.scenario.running import resolve

__all__ = ["InputError", "advise", "forecast", "import_fighters", "resolve"]


def import_fighters(text: str) -> list[Json]:
    """The fighters in a stat block, a character sheet, notes or a Foundry export. `notes` says what each lacks."""
    from pyengine import importers  # Only an import needs them, so the page's start does not pay for them.

    return importers.import_fighters(text)
