"""Events into sentences. No rule is decided here."""
