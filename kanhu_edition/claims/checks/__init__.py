"""Checks: each claim's statement as a test over every position that it speaks of.

``verdicts`` runs a check, ``domains`` is what its words are made of, and each other module holds
the words for one subject. The explorer runs them all, so they import nothing else of the book.
"""
