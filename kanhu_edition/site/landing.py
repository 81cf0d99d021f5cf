"""What stands above the languages: the landing page, the explorer's Python, and a host's files."""

import sys
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from kanhu_edition.explorer.bundle import add_python
from kanhu_edition.export.citation import base_url
from kanhu_edition.site.publish import files_in
from kanhu_edition.sphinxext.book.formats import books_made
from kanhu_edition.sphinxext.web import templates
from kanhu_edition.text import Edition, Language, wording
from kanhu_edition.theme import LANGUAGE_NAMES


def add_landing(
    site: Path, edition: Edition, built: Sequence[Language], offered: Sequence[Language]
) -> None:
    """Finish a site in which the languages ``built`` have just been made."""
    for lang in built:
        (site / lang / ".buildinfo").unlink()
    if any((site / lang / "explorer.html").is_file() for lang in built):
        add_python(site)
    landing = templates().get_template("site/landing.html")
    html = landing.render(
        languages={lang: wording(lang, edition.folder) for lang in offered},
        names=LANGUAGE_NAMES,
        first=offered[0],
        version=edition.version,
        base=base_url(),
    )
    (site / "index.html").write_bytes(f"{html}\n".encode())
    # Without it, GitHub Pages leaves out every folder whose name begins with an underscore.
    (site / ".nojekyll").touch()
    if base := base_url():
        _write_sitemap(site, base, site / built[0], offered)
    _mention_stale_books(site, built)


def _write_sitemap(site: Path, base: str, sample: Path, languages: Sequence[Language]) -> None:
    """Every language has the pages that ``sample`` has. A citation's page is not for finding."""
    pages = [name for name in files_in(sample) if name.endswith(".html")]
    paths = [f"{lang}/{p}" for lang in languages for p in pages if not p.startswith("cite/")]
    urls = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for path in ("", *paths):
        SubElement(SubElement(urls, "url"), "loc").text = base + path
    ElementTree(urls).write(site / "sitemap.xml", "utf-8", xml_declaration=True)


def _mention_stale_books(site: Path, languages: Sequence[Language]) -> None:
    stale = {
        kind: None
        for lang in languages
        for kind in books_made(lang)
        if not (site / lang / f"downloads/kanhu.{kind}").exists()
    }
    if stale:
        targets = " ".join(stale)
        print(f"kanhu: books of an older text are left out; make {targets}", file=sys.stderr)
