"""A fight as frozen values: what each fighter is, and what has become of them."""
