"""The rulebook's figures: dice formulas, and the tables in data/ as typed values."""
