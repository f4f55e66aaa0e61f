"""The forms of shots and blasts."""
