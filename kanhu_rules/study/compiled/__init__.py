"""The solver and the playouts of 看虎 in Numba: the extra ``fast``.

Nothing here ranks a play or sets a reward. :mod:`.records` copies a rulebook into arrays, and the
kernels look things up there. A kernel module mirrors the plain one that its docstring names, which
is the reference; the search for two adds the shortcuts of :mod:`.surveys` and :mod:`.ordering`.
Only :mod:`kanhu_rules.study.solving.backend` decides when to come here.
"""
