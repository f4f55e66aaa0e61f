"""Best options: what a fighter could do in place of an attack, ranked by its exact odds."""
