"""The solver and the playouts of 看虎 in Numba: the extra ``fast``.

Nothing here ranks a play or sets a reward. :mod:`.records` copies a rulebook into arrays, and the
kernels look things up there. Each kernel module mirrors the plain one that its docstring names,
which is the reference. Only :mod:`kanhu_rules.study.solving.backend` decides when to come here.
"""
