"""The manual's paper: a scholar's own project, in a theme that is not ours."""

import io
import re
import shutil

import pytest
from lxml import html
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from kanhu_edition.text import load_edition
from tests.support import ROOT, dead_links, doctests_run, prompts_shown

PASSAGE = load_edition().passages["douhu.11"]
PUBLISHED = "https://example.org/kanhu/en/"


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """Build the paper with these settings. `paper.folder` holds its sources."""
    monkeypatch.delenv("KANHU_BASE_URL", raising=False)
    folder = shutil.copytree(ROOT / "source/manual/paper", tmp_path / "paper")

    def build(builder="html", warns="", **settings):
        if not (folder / "kanhu.inv").exists():
            settings["intersphinx_mapping"] = {}
        out, warnings = tmp_path / builder, io.StringIO()
        with patch_docutils(folder), docutils_namespace():
            folders = folder, folder, out, tmp_path / "doctrees"
            Sphinx(*folders, builder, {"nitpicky": True, **settings}, None, warnings).build()
        assert warns in warnings.getvalue() if warns else not warnings.getvalue()
        return out

    build.folder = folder
    return build


def page_of(out):
    return html.parse(out / "index.html").getroot()


def outside_links(page):
    return set(page.xpath("//*[@role='main']//a/@href[starts-with(., 'http')]"))


@pytest.mark.parametrize("theme", ["alabaster", "classic"])
def test_it_quotes_draws_and_links_by_intersphinx(paper, site, theme):
    shutil.copy(site / "en/objects.inv", paper.folder / "kanhu.inv")
    out = paper(html_theme=theme)
    page = page_of(out)
    assert page.find_class("classical")[0].text_content() == PASSAGE.hant
    assert "Strings beat Cash" in page.find_class("translation")[0].text_content()
    assert page.xpath("//figure//img/@alt") == ["8 of Cash", "9 of Cash"]
    assert outside_links(page) >= {
        f"{PUBLISHED}text/douhu.html#douhu-11",
        f"{PUBLISHED}rules/douhu.html#cash-runs-backwards",
        f"{PUBLISHED}cruxes/cash-order.html",
    }
    assert dead_links(out) == []
    assert not (out / "_static/theme.css").exists()


def test_the_claims_check_is_folded_on_the_web_and_open_elsewhere(paper):
    (check,) = page_of(paper()).xpath("//details")
    assert "holds on all" in check.find("summary").text_content()
    assert [each.tag for each in page_of(paper("singlehtml")).find_class("check")] == ["div"]
    assert "expect(" in (paper("text") / "index.txt").read_text("utf-8")


def test_without_intersphinx_ids_lead_to_the_base_address_or_are_plain(paper, monkeypatch):
    assert outside_links(page_of(paper())) == set()
    monkeypatch.setenv("KANHU_BASE_URL", "https://example.org/kanhu")
    assert f"{PUBLISHED}cruxes/cash-order.html" in outside_links(page_of(paper()))


def test_the_claims_example_runs_under_their_doctest_builder(paper):
    shown = prompts_shown((paper() / "index.html").read_text("utf-8"))
    assert shown > 0
    assert doctests_run(paper("doctest")) == (shown, 0)


def test_a_claim_that_the_rules_no_longer_bear_out_fails_there(paper, own_texts):
    claims = own_texts / "claims/douhu-ranking.toml"
    head, id, rest = claims.read_text("utf-8").partition('id = "cash-runs-backwards"')
    spoilt = rest.replace('Reading.named("edition")', 'Reading.parse("e1+cash-order=natural")', 1)
    claims.write_text(head + id + spoilt, "utf-8")
    out = paper("doctest", warns="douhu-ranking.toml", kanhu_texts=str(own_texts))
    assert doctests_run(out)[1] > 0


def test_restructured_text_in_simplified_chinese_needs_no_myst(paper):
    (paper.folder / "index.md").unlink()
    (paper.folder / "conf.py").write_text('extensions = ["kanhu_edition.sphinxext"]\n')
    (paper.folder / "index.rst").write_text(
        ".. kanhu:passage:: douhu.11\n\n.. kanhu:cards:: 八錢 九錢\n\n:kanhu:ref:`douhu.99`\n",
        "utf-8",
    )
    (paper.folder / "kanhu.inv").touch()
    out = paper("text", warns="index.rst:5: WARNING: nothing in the edition", language="zh_CN")
    written = "".join((out / "index.txt").read_text("utf-8").split())
    assert PASSAGE.hans in written
    assert "八钱九钱" in written


@pytest.mark.slow
def test_gettext_extracts_and_translates_the_authors_own_words(paper):
    (paper.folder / "index.md").write_text(
        "```{kanhu:cards} 8c / 9c\n:labels: Led / Beaten\n:caption: Two cards\n```\n"
        "```{kanhu:position} trick 8c / 9c\n:caption: A trick\n```\n"
    )
    extracted = (paper("gettext") / "index.pot").read_text("utf-8")
    words = ["Led", "Beaten", "Two cards", "A trick"]
    assert set(re.findall('^msgid "(.+)"', extracted, re.M)) == {*words, "8 of Cash", "9 of Cash"}
    shutil.rmtree(paper.folder.parent / "doctrees")  # No other builder can use gettext's.
    catalogue = paper.folder / "locales/fr/LC_MESSAGES/index.po"
    catalogue.parent.mkdir(parents=True)
    catalogue.write_text("".join(f'msgid "{w}"\nmsgstr "{w.upper()}"\n\n' for w in words))
    for shown in (
        page_of(paper(language="fr")).text_content(),
        (paper("text", language="fr") / "index.txt").read_text("utf-8"),
    ):
        assert [shown.count(w.upper()) for w in words] == [1, 1, 1, 1]
