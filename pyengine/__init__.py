"""Melee for Eclipse Phase, second edition. The public surface is what this module exports."""

from pyengine.errors import InputError
from pyengine.outlook import advise, forecast
from pyengine.scenario import resolve

__all__ = ["InputError", "advise", "forecast", "resolve"]
