"""The `ep2-melee` command."""

from pyengine.cli.command import main

__all__ = ["main"]
