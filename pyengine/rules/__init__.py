"""The rules that actions share: target numbers, rolls, damage and what follows from it."""
