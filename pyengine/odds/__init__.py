"""Exact chances, worked out with the same stages that an action runs. No rule number lives here."""
