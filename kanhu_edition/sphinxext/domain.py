"""The ``kanhu`` domain: where each id stands, and the roles that link to one."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import Any, ClassVar, cast, get_args

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole, SphinxRole
from sphinx.util.nodes import make_refnode

from kanhu_edition import text
from kanhu_edition.export.citation import published_url
from kanhu_edition.sphinxext.nodes import FINISHED, flat, span
from kanhu_edition.sphinxext.page import Page, report, reporting
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.text.model import Kind

_RoleResult = tuple[list[nodes.Node], list[nodes.system_message]]


class _RefRole(ReferenceRole):
    """A link to an id. ``prefix`` lets a work be named without its kind."""

    def __init__(self, prefix: str = "") -> None:
        super().__init__()
        self._prefix = prefix

    def run(self) -> _RoleResult:
        page, id = Page(self.env, self.env.docname), self._prefix + self.target
        with reporting(self.get_location()):
            text.kind_of(page.edition, id)
            words = page.worded(self.title) if self.has_explicit_title else None
            return list(flat(page.link(id, words))), []
        return [nodes.Text(self.title)], []


class _CopyRole(SphinxRole):
    """Graphs that are quoted for their shape, and so stay the same in every script."""

    def run(self) -> _RoleResult:
        graphs = nodes.inline(self.rawtext, self.text, classes=["copy-text"], **{FINISHED: True})
        return [graphs], []


class KanhuDomain(Domain):
    """An object is an id of the edition, with the page and the anchor at which it stands."""

    name = "kanhu"
    label = "Kanhu"
    object_types: ClassVar[dict[str, ObjType]] = {
        kind: ObjType(kind, "ref") for kind in (*get_args(Kind), "clause")
    }
    roles: ClassVar[dict[str, Any]] = {
        "ref": _RefRole(),
        "cite": _RefRole("work."),
        "copy": _CopyRole(),
    }
    initial_data: ClassVar[dict[str, Any]] = {"objects": {}}

    @classmethod
    def of(cls, env: BuildEnvironment) -> KanhuDomain:
        return cast(KanhuDomain, env.get_domain(cls.name))

    @property
    def objects(self) -> dict[str, tuple[str, str, str]]:
        """By id: the kind, the page and the anchor."""
        return cast(dict[str, tuple[str, str, str]], self.data["objects"])

    def note_object(self, id: str, kind: str, docname: str, anchor: str) -> None:
        if id in self.objects:
            report(f"{id} stands more than once; it is also on {self.objects[id][1]}", docname)
        self.objects[id] = kind, docname, anchor

    def clear_doc(self, docname: str) -> None:
        self.data["objects"] = {id: at for id, at in self.objects.items() if at[1] != docname}

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self.objects.update(
            {id: at for id, at in otherdata["objects"].items() if at[1] in docnames}
        )

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        page = Page(self.env, self.env.config.root_doc)
        for id, (kind, docname, anchor) in self.objects.items():
            name = id if kind == "clause" else text.label(page.edition, id, page.lang)
            yield id, name, kind, docname, anchor, 1

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        if target not in self.objects:
            return None
        kind, docname, anchor = self.objects[target]
        words = list(contnode.children) if contnode.get(FINISHED) else contnode
        link = make_refnode(builder, fromdocname, docname, anchor, words, node.get("title"))
        link["classes"].append(f"to-{kind}")
        if node.get("query") and SITE in builder.tags:
            link.attributes.pop("refid", None)
            there = builder.get_relative_uri(fromdocname, docname)
            link["refuri"] = f"{there}?{node['query']}#{anchor}"
        return link

    def resolve_any_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> list[tuple[str, nodes.reference]]:
        # The edition's ids, such as `pack`, would shadow a project's own labels.
        return []


def anchor_for(page: Page, id: str) -> str:
    """The anchor of ``id``, which the domain now knows to stand on this page."""
    anchor = text.anchor(id)
    kind = text.kind_of(page.edition, id)
    KanhuDomain.of(page.env).note_object(id, kind, page.name, "" if kind == "crux" else anchor)
    return anchor


def published(page: Page, address: str, words: nodes.Element) -> nodes.Element:
    """A link to the published edition, or the words alone if its address is not known."""
    if url := published_url(page.lang, address):
        return nodes.reference("", "", words, refuri=url)
    return span("span", words)


def _link_outside(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, words: nodes.Element
) -> nodes.Element | None:
    """An id that neither this project nor intersphinx has."""
    page = Page(env, env.docname)
    if node.get("refdomain") != "kanhu" or node["reftarget"] not in page.edition.kinds:
        return None
    return published(page, text.address(page.edition, node["reftarget"]), words)


def setup(app: Sphinx) -> None:
    app.add_domain(KanhuDomain)
    app.connect("missing-reference", _link_outside, priority=900)
