"""Attacks from a distance."""
