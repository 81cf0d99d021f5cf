"""Sphinx's own builders, on a miniature of the book: one game, with a page of each kind."""

import json
import re
import socket
from zipfile import ZipFile

import pytest
from lxml import html
from sphinx.util.inventory import InventoryFile

from kanhu_edition.export.citation import WHOLE, citable
from kanhu_edition.text import LANGUAGES, address, load_edition, plain
from kanhu_rules import CRUXES
from tests.support import ROOT, dead_links, doctests_run, prompts_shown

EDITION = load_edition()
PASSAGES = [passage for passage in EDITION.passages.values() if passage.chapter == "chesan"]
CRUX = next(crux for crux in CRUXES.values() if crux.game == "chesan")
CLAIM = next(c for c in EDITION.claims.values() if c.game == "chesan" and CRUX.id in c.cruxes)
EXPLORER = "(explorer)=\n# Explorer || 推演\n" + "".join(
    f"\n(explorer-{name})=\n## {name} || 頁\n\n```{{kanhu:explorer}} {name}\n```\n"
    for name in re.findall(
        r"{kanhu:explorer} (\S+)", (ROOT / "source/explorer.md").read_text("utf-8")
    )
)


def page(label, *directives):
    fences = (f"```{directive}\n```\n" for directive in directives)
    return "\n".join([f"({label})=\n# {label} || 頁\n", *fences])


def book(**more):
    pages = {
        "text/chesan": page("text", "{kanhu:chapter} chesan"),
        "rules/chesan": page("rules", f"{{kanhu:claim}} {CLAIM.id}", "{doctest}\n>>> 6 * 7\n42"),
        f"cruxes/{CRUX.id}": f"```{{kanhu:crux}} {CRUX.id}\n```\n",
        **more,
    }
    pages["index"] = page("front", "\n".join(["{toctree}", *pages]))
    return {f"{name}.md": source for name, source in pages.items()}


def letters(text):
    """What is left when a builder has wrapped, quoted and punctuated in its own way."""
    return "".join(re.findall(r"[^\W\d_]", text))


def han(text):
    return "".join(re.findall(r"[^\W\x00-\xff]", text))


def written(builder, out):
    if builder == "latex":
        source = (out / "kanhu.tex").read_text("utf-8")
        names = r"\\(?:DUrole|PYG|label|begin|end)\{(?:[^{}]|\{[^{}]*\})*\}|\\hyperref\[[^]]*\]"
        return re.sub(rf"{names}|\\[a-zA-Z]+", "", source)
    if builder == "text":
        return "".join(path.read_text("utf-8") for path in out.rglob("*.txt"))
    if builder == "singlehtml":
        return html.parse(out / "index.html").getroot().text_content()
    with ZipFile(out / "kanhu.epub") as epub:
        pages = [epub.read(name) for name in epub.namelist() if name.endswith(".xhtml")]
    return "".join(html.fromstring(each).text_content() for each in pages)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("builder", "lang"), [("html", "zh-Hans"), ("dirhtml", "en"), ("dirhtml", "zh-Hant")]
)
def test_html_is_a_site_with_its_explorer(miniature, builder, lang):
    built = miniature(book(explorer=EXPLORER), lang, builder=builder)
    assert built.warnings == ""
    ending = ".html" if builder == "html" else "/index.html"
    explorer = built.out / f"explorer{ending}"
    root = html.parse(explorer).getroot()
    assert root.get("lang") == lang
    files = root.xpath("//@data-index | //@data-phrasebook")
    assert [(explorer.parent / file).is_file() for file in files] == [True] * 2
    assert (built.out / ".nojekyll").exists()
    # The edition's words also link to pages and claims that the miniature leaves out.
    left_out = {address(EDITION, id).partition(".html")[0] for id in EDITION.kinds}
    left_out -= {"text/chesan", "rules/chesan", f"cruxes/{CRUX.id}"}
    suffix = r"\.html" if builder == "html" else ""
    excused = rf"/(cite/[^.#]+|{'|'.join(left_out)}){suffix}#|/downloads/"
    excused += rf"|#({'|'.join(set(EDITION.claims) - {CLAIM.id})})$"
    assert [link for link in dead_links(built.out) if not re.search(excused, link)] == []


@pytest.fixture(scope="module")
def as_html(shared_miniature):
    """The book, which other builders then write without reading it again."""
    built = shared_miniature(book())
    assert built.warnings == ""
    return built


def test_doctest_runs_every_example_that_is_shown(shared_miniature, as_html):
    shown = sum(prompts_shown(p.read_text("utf-8")) for p in as_html.out.rglob("*.html"))
    assert shown > 2 * CLAIM.example.count(">>> ")
    assert doctests_run(shared_miniature({}, builder="doctest").out) == (shown, 0)


def test_doctest_fails_on_a_wrong_message(miniature):
    wrong = '{doctest}\n>>> int("x")\nTraceback (most recent call last):\nValueError: other'
    built = miniature({"index.md": page("a", wrong)}, builder="doctest", kanhu_runs_checks=False)
    assert doctests_run(built.out) == (1, 1)


@pytest.mark.usefixtures("as_html")
@pytest.mark.parametrize("builder", ["text", "latex", "epub", "singlehtml"])
def test_a_book_has_the_text_commentary_claims_and_cruxes(shared_miniature, builder):
    built = shared_miniature({}, builder=builder)
    assert built.warnings == ""
    whole, argument = written(builder, built.out), EDITION.cruxes[CRUX.id]
    notes = [note.body for passage in PASSAGES for note in passage.notes]
    apparatus = [entry.grounds for passage in PASSAGES for entry in passage.apparatus]
    assert notes
    assert apparatus
    proses = [*(p.translation for p in PASSAGES), *notes, *apparatus, CLAIM.statement]
    proses += [CLAIM.argument, argument.question, *(o.evidence for o in argument.options)]
    expected = [*(plain(prose, "en", EDITION) for prose in proses), CLAIM.example]
    found = letters(whole)
    assert [words for words in expected if letters(words) not in found] == []
    assert [p.id for p in PASSAGES if han(p.hant) not in han(whole)] == []
    if builder == "latex":
        source = (built.out / "kanhu.tex").read_text("utf-8")
        assert rf"\release{{{EDITION.version}}}\sphinxmaketitle" in source


def test_linkcheck_sees_the_addresses_in_the_bibliography(miniature):
    pages, timeout = {"index.md": page("works", "{kanhu:bibliography}")}, socket.getdefaulttimeout()
    # Ignored links are listed, and never fetched.
    built = miniature(pages, builder="linkcheck", linkcheck_ignore=[".*"])
    socket.setdefaulttimeout(timeout)  # That builder sets it for the whole process.
    report = [json.loads(row) for row in (built.out / "output.json").read_bytes().splitlines()]
    assert {row["status"] for row in report} == {"ignored"}
    given = re.findall(
        r'^URL = "(?:https?://)?(.+)"',
        (EDITION.folder / "bibliography.toml").read_text("utf-8"),
        re.M,
    )
    assert given
    assert {row["uri"].partition("://")[2] for row in report} == set(given)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_inventory_lists_every_citable_id_by_type(site, lang):
    inventory = InventoryFile.loads((site / lang / "objects.inv").read_bytes(), uri="").data
    ids = {id: kind for id, kind in citable(EDITION).items() if id != WHOLE}
    kinds = {"passage", "apparatus", "note", "claim", "crux", "option", "finding", "term"}
    assert set(ids.values()) == kinds
    listed = {id: inventory[f"kanhu:{kind}"][id].uri for id, kind in ids.items()}
    assert listed == {id: address(EDITION, id) for id in ids}
