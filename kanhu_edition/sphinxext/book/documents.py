"""Which documents a build has: those of ``source/``, one for each crux and added chapter."""

import re
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref, toctree
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join
from sphinx.util.matching import patmatch

from kanhu_edition.export.citation import chapter_title
from kanhu_edition.sphinxext.domain import published
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.settings import edition_cache
from kanhu_edition.text import CHAPTERS, LANGUAGES, Edition
from kanhu_edition.text.prose import escape
from kanhu_rules import CRUXES
from kanhu_rules.outputs import write_atomically

#: The suffix of a page that is written for an entry of ``texts/``, and is no part of the text.
_STUB = ".stub"
_HEADING = re.compile(r"^\((?P<label>.+)\)=\n+#+ (?P<en>.+?)(?: *\|\| *(?P<zh>.+))?$", re.MULTILINE)


def _write_stubs(app: Sphinx) -> None:
    """Give a source file to each crux and added chapter that has no page of its own."""
    edition, source = edition_cache(app.config.kanhu_texts).edition, Path(app.srcdir)
    pages = {f"text/{c.id}": _chapter_page(edition, c.id) for c in edition.added_chapters}
    if (source / "cruxes/index.md").exists():
        pages |= {f"cruxes/{id}": _fence("crux", id) for id in edition.cruxes if id in CRUXES}
    stubs = {
        source / (name + _STUB): content
        for name, content in pages.items()
        if not (source / f"{name}.md").exists()
    }
    for unwanted in set(source.glob(f"*/*{_STUB}")) - stubs.keys():
        unwanted.unlink(missing_ok=True)
    for path, content in stubs.items():
        if not path.exists() or path.read_text("utf-8") != content:
            write_atomically(path, content.encode())


def _fence(directive: str, argument: str) -> str:
    return f"```{{kanhu:{directive}}} {argument}\n```\n"


def _chapter_page(edition: Edition, chapter: str) -> str:
    en, zh = (
        escape(" ".join(chapter_title(edition, chapter, lang).split())) for lang in LANGUAGES[:2]
    )
    topics = dict.fromkeys(
        claim.topic for claim in edition.claims.values() if claim.game == chapter
    )
    heading = f"---\nwide: true\n---\n\n(text-{chapter})=\n# {en} || {zh}\n"
    return "\n".join([heading, _fence("chapter", chapter), *(_fence("claims", t) for t in topics)])


def _list_added_chapters(app: Sphinx, doctree: nodes.document) -> None:
    """They follow the three in the contents, unless a page lists them itself."""
    edition = edition_cache(app.config.kanhu_texts).edition
    for contents in doctree.findall(toctree):
        if any(f"text/{chapter}" in contents["includefiles"] for chapter in CHAPTERS):
            for name in (f"text/{chapter.id}" for chapter in edition.added_chapters):
                if name in app.env.found_docs and name not in contents["includefiles"]:
                    contents["includefiles"].append(name)
                    contents["entries"].append((None, name))


def is_whole(config: Config) -> bool:
    """Whether the build has every page, and not only those of ``include_patterns``."""
    return "**" in config.include_patterns


def is_wanted(config: Config, name: str) -> bool:
    """Whether to write this page, which has no source of its own."""
    return any(patmatch(f"{name}.md", pattern) for pattern in config.include_patterns)


@cache
def _headings(source: Path) -> dict[str, tuple[str, re.Match[str]]]:
    """By label, and by ``/`` and a page's name: the address and the heading."""
    found: dict[str, tuple[str, re.Match[str]]] = {}
    for path in source.rglob("*.md"):
        name = path.relative_to(source).with_suffix("").as_posix()
        for heading in _HEADING.finditer(path.read_text("utf-8")):
            found.setdefault(f"/{name}", (f"{name}.html", heading))
            found[heading["label"]] = f"{name}.html#{heading['label']}", heading
    return found


def _link_to_page_left_out(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, words: nodes.Element
) -> nodes.Element | None:
    """Sphinx has not read such a page, so its headings come from its source."""
    if is_whole(app.config) or node.get("refdomain") != "std":
        return None
    target = node["reftarget"]
    key = "/" + docname_join(node["refdoc"], target) if node["reftype"] == "doc" else target
    if not (found := _headings(Path(app.srcdir)).get(key)):
        return words
    page, (address, heading) = Page(env, env.docname), found
    if not node["refexplicit"]:
        chinese = page.lang != "en" and heading["zh"]
        words = nodes.inline("", page.worded(chinese) if chinese else heading["en"])
    if node.get("shows_address"):  # Paper has no links, and the site may have no host.
        where = page.t(
            "export.book.on-site", words=words.astext(), address=f"{page.lang}/{address}"
        )
        words = nodes.inline("", where)
    return published(page, address, words)


def _drop_stand_ins(app: Sphinx, doctree: nodes.document) -> None:
    """For a ``search`` page that is left out, Sphinx would list its own."""
    for contents in doctree.findall(toctree):
        found = app.env.found_docs
        contents["includefiles"] = [name for name in contents["includefiles"] if name in found]
        contents["entries"] = [e for e in contents["entries"] if e[1] != "search" or e[1] in found]


def setup(app: Sphinx) -> None:
    _headings.cache_clear()
    app.add_source_suffix(_STUB, "markdown")
    app.connect("builder-inited", _write_stubs)
    app.connect("doctree-read", _drop_stand_ins, priority=400)
    app.connect("doctree-read", _list_added_chapters, priority=400)
    app.connect("missing-reference", _link_to_page_left_out)
