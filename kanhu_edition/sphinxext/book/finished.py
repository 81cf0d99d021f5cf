"""Keep finished nodes out of sight while the stock transforms run.

Some forty of them walk each page for footnotes, substitutions, targets and the like. What our
directives build has none of these, nor has a signature, and the two are most of the book's nodes.
"""

from collections.abc import Iterator

from docutils import nodes
from sphinx.addnodes import desc_signature
from sphinx.application import Sphinx
from sphinx.transforms import DoctreeReadEvent, SphinxTransform

from kanhu_edition.sphinxext.nodes import KanhuBox, KanhuLine

#: The priority at which they come back: before Sphinx collects a page's images and downloads.
RESTORED = DoctreeReadEvent.default_priority - 10

_FINISHED = (KanhuBox, KanhuLine, desc_signature)


def _outermost(node: nodes.Node) -> Iterator[nodes.Element]:
    for child in node.children:
        if isinstance(child, _FINISHED):
            yield child
        else:
            yield from _outermost(child)


class _SetAside(SphinxTransform):
    default_priority = 0

    def apply(self, **kwargs: object) -> None:
        contents = [(node, node.children) for node in _outermost(self.document)]
        for node, _ in contents:
            node.children = []
        self.env.current_document["kanhu_set_aside"] = contents


class _Restore(SphinxTransform):
    default_priority = RESTORED

    def apply(self, **kwargs: object) -> None:
        for node, children in self.env.current_document["kanhu_set_aside"]:
            node.children = children


def setup(app: Sphinx) -> None:
    app.add_transform(_SetAside)
    app.add_transform(_Restore)
