"""Play, without its widgets: the race in hand, the match, its chances and its words."""
