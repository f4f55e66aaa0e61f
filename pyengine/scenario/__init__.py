"""Fights written as JSON, which is how scripts, bots and tests use the engine. docs/scenarios.md has the keys."""
