"""The melee chapter's own actions: the attack and the grapple."""
