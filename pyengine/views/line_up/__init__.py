"""Who wins, on the Odds tab, and Play for them. Nothing here is loaded until one of them is used."""
