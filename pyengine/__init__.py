"""Melee for Eclipse Phase, second edition. The public surface is what this module exports."""

from collections.abc import Mapping

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.scenario.forecasts import advise, forecast
from pyengine.scenario.running import resolve

__all__ = ["InputError", "advise", "forecast", "import_fighters", "resolve", "simulate"]


def import_fighters(text: str) -> list[Json]:
    """The fighters in a stat block, a character sheet, notes or a Foundry export. `notes` says what each lacks."""
    from pyengine import importers  # Only an import needs them, so the page's start does not pay for them.

    return importers.import_fighters(text)


def simulate(scenario: Json, fights: int = 1000, tactics: str | Mapping[str, str] = "best") -> Json:
    """Run a scenario's steps, then play the fight to its end many times, and say who wins and who falls.

    `tactics` is `best` or `plain`, or one of those for each side.
    """
    from pyengine.scenario import simulations  # It loads on first use, as the importers do.

    return simulations.simulate(scenario, fights, tactics)
