import re
from xml.etree import ElementTree

import pytest

from kanhu_edition.export.evidence import EXHIBITS
from kanhu_edition.paths import SOURCE
from kanhu_edition.text import LANGUAGES


def download(site, name, lang="en"):
    return (site / lang / "downloads" / "evidence" / name).read_text(encoding="utf-8-sig")


def test_every_exhibit_is_on_one_page():
    pages = "".join(path.read_text(encoding="utf-8") for path in SOURCE.glob("evidence/*.md"))
    assert sorted(re.findall(r"\{kanhu:evidence\} (\S+)", pages)) == sorted(EXHIBITS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_table_and_plot_can_be_downloaded(site, lang):
    pages = "".join(p.read_text(encoding="utf-8") for p in (site / lang).glob("evidence/*.html"))
    for name, figure in re.findall(r'"exhibit" id="exhibit-(.*?)"(.*?)</figure>', pages, re.DOTALL):
        assert f"downloads/evidence/{name}.csv" in figure
        assert f"downloads/evidence/{name}.xlsx" in figure
        assert len(download(site, f"{name}.csv", lang).splitlines()) > 2
        assert ("<svg" in figure) == (f"downloads/evidence/{name}.svg" in figure)
        if "<svg" in figure:
            words = "".join(ElementTree.fromstring(download(site, f"{name}.svg", lang)).itertext())
            assert "@" not in words
            assert bool(re.search("[的勝胜]", words)) == (lang != "en")
    assert pages.count('class="exhibit"') == len(EXHIBITS)


def test_an_unknown_exhibit_fails_the_build(miniature):
    built = miniature({"index.md": "(top)=\n# Top || 頂\n\n```{kanhu:evidence} nothing\n```\n"})
    assert "there is no evidence “nothing”" in built.warnings
