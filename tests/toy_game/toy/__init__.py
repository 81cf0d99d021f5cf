"""High Card, a game that exists only to show what a new game must provide."""
