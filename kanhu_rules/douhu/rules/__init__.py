"""Pan's rules of 看虎, clause by clause. Each module is one ``Clause.topic``."""
