"""Whole fights, played by the real rules. docs/simulation.md says what the tactics know and assume."""
