"""Play: games and matches for one to four people at one keyboard."""
