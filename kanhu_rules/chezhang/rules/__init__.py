"""Pan's rules of the drawing games, clause by clause. A module is one ``Clause.topic``."""
