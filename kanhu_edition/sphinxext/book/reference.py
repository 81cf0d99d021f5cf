"""The Python reference, which autodoc makes."""

from sphinx.application import Sphinx


def _mend_signature(app: Sphinx, *arguments: str | None) -> tuple[str, str | None] | None:
    """A dataclass writes ``<factory>`` for a default, and then Sphinx cannot parse the line."""
    *_, signature, returns = arguments
    return (signature.replace("<factory>", "..."), returns) if signature else None


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _mend_signature)
