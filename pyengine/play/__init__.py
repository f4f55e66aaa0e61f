"""The fight as a game: what each fighter can do now, who is against whom, and whether it is over. It has no words."""
