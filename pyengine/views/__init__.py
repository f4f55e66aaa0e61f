"""State into what the page shows. The page draws these, and decides nothing about the rules."""
