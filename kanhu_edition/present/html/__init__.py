"""Cards and outcomes as HTML, the same on a built page and in the explorer.

They run in the browser, so they import only the standard library and ``kanhu_rules``.
"""
