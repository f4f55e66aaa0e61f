"""Fighters from stat blocks, character sheets, notes and Foundry exports."""

from pyengine.errors import InputError
from pyengine.importers.found import Imported


def read_import(text: str) -> Imported:
    raise InputError("is in no format that can be imported")
