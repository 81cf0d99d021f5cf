"""``{kanhu:cruxes}``: the list of cruxes, which also puts their pages in the book's contents."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

from kanhu_edition.sphinxext.directive import KanhuDirective
from kanhu_edition.sphinxext.nodes import Content, box, joined, section, span
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import byline, confidence
from kanhu_edition.text import CHAPTERS
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES, Crux, Reading


class CruxList(KanhuDirective):
    def build(self, page: Page) -> Iterator[nodes.Node]:
        # check_edition reports a crux that is declared and not argued.
        argued = [crux for crux in CRUXES.values() if crux.id in page.edition.cruxes]
        games = {game: [crux for crux in argued if crux.game == game] for game in CHAPTERS}
        for game, cruxes in games.items():
            listed = box("ul.crux-list", (_item(page, crux) for crux in cruxes))
            contents = self._contents([f"cruxes/{crux.id}" for crux in cruxes])
            label = f"cruxes-{game}"
            part = section(label, page.t(f"site.game.{game}"), listed, contents)
            part["names"].append(label)
            self.state.document.note_explicit_target(part)
            yield part

    def _contents(self, names: list[str]) -> nodes.Node:
        found = [name for name in names if name in self.env.found_docs]
        toctree = addnodes.toctree(
            parent=self.env.docname,
            entries=[(None, name) for name in found],
            includefiles=found,
            maxdepth=1,
            caption=None,
            glob=False,
            hidden=True,
            titlesonly=True,
        )
        return nodes.compound("", toctree, classes=["toctree-wrapper"])


def _item(page: Page, crux: Crux) -> Content:
    argument, guide = page.edition.cruxes[crux.id], Reading.named("guide")[crux.id]
    options = (
        span(
            "b" if name == crux.default else "span",
            name + "*" * (name == guide != crux.default),
            title=option_label(page.edition, f"{crux.id}={name}", page.lang),
        )
        for name in crux.options
    )
    words = [span("span.words", page.script(w), lang=page.chinese) for w in argument.words[:1]]
    return box(
        "li",
        byline("p", page.link(crux.id, page.phrase(argument.title), "title"), words),
        byline(
            "p.byline",
            span("span.id", f"{crux.id} = ", joined(" | ", options), lang="en"),
            confidence(page, argument.confidence),
        ),
    )
