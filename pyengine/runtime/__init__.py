"""What an action has to work with while it runs: d100 tests, the table that answers its rolls, and its events."""
