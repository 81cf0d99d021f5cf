"""Results too slow to work out in every build, which are kept in ``texts/computed/``."""
