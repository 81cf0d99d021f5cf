"""Comparing a transcription with the edition.

``files`` and ``formats`` read it into a ``source``, and ``conventions`` applies what transcribers
mean by their brackets and signs. ``texts`` reduces it and the edition to their characters,
``locating`` finds the pieces of one in the other, and ``alignment`` the differences there.
``comparing`` says what those mean, as ``results``, which ``report`` words.
"""
