"""The Python reference, which autodoc makes."""

from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import ReferencesResolver, SphinxPostTransform


def _mend_signature(app: Sphinx, *arguments: str | None) -> tuple[str, str | None] | None:
    """A dataclass writes ``<factory>`` for a default, and then Sphinx cannot parse the line."""
    *_, signature, returns = arguments
    return (signature.replace("<factory>", "..."), returns) if signature else None


class _SpareSearches(SphinxPostTransform):
    """For each ``int`` in a signature, Sphinx would search all our names for one that ends so."""

    default_priority = ReferencesResolver.default_priority - 1

    def run(self, **kwargs: object) -> None:
        objects = self.env.domains.python_domain.objects
        if not any(entry.docname == self.env.docname for entry in objects.values()):
            return
        endings = set(map(_ending, objects))
        for link in self.document.findall(pending_xref):
            if link.get("refdomain") == "py" and _ending(link["reftarget"]) not in endings:
                link.attributes.pop("refspecific", None)


def _ending(name: str) -> str:
    return name.removesuffix("()").rpartition(".")[2]


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _mend_signature)
    app.add_post_transform(_SpareSearches)
