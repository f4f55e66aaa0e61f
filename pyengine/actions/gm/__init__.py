"""The steps that the GM takes rather than a fighter."""
