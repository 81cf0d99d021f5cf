import re
import sys
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from kanhu_edition.export import ExportError
from kanhu_edition.export.citation import citable
from kanhu_edition.site import books
from kanhu_edition.site.books import PAGES, to_pdf
from kanhu_edition.sphinxext.book.formats import fingerprint
from kanhu_edition.text import LANGUAGES, load_edition
from kanhu_edition.text.scripts import han_only
from kanhu_edition.theme import STATIC
from tests.support import need

pytestmark = pytest.mark.slow

# The whole book is slow to set; these pages are those that every language is tested on.
SAMPLE = ("text/chesan", "rules/chesan")


def need_weasyprint():
    try:
        books.weasyprint()
    except ExportError:
        need(None, "WeasyPrint with Pango")


def typeset(lang, pages=PAGES):
    need_weasyprint()
    return to_pdf(load_edition(), lang, pages)


def texts(reader):
    return [re.sub(r"\s", "", page.extract_text()) for page in reader.pages]


@pytest.fixture(scope="module", params=LANGUAGES)
def sample(request):
    return request.param, typeset(request.param, SAMPLE)


def test_the_whole_book_has_its_passages_apparatus_claims_and_true_page_numbers(caplog):
    edition, reader = load_edition(), PdfReader(BytesIO(typeset("en")))
    assert [r.getMessage() for r in caplog.records if r.levelname in ("WARNING", "ERROR")] == []
    pages = texts(reader)
    everything, contents = "".join(pages), "".join(pages[2:8])
    lines = "\n".join(page.extract_text() for page in reader.pages).replace(" ", "")
    assert [id for id in citable(edition) if id not in lines] == []
    assert "曰]Emended:copy-text日." in everything
    parts = [entry for entry in reader.outline if not isinstance(entry, list)]
    assert [parts[1].title, parts[-1].title] == ["Introduction", "Bibliography"]
    for entry in parts[1:]:
        title, index = entry.title.replace(" ", ""), reader.get_destination_page_number(entry)
        assert re.search(rf"{re.escape(title)}\.+{index + 1}(?!\d)", contents)
        assert pages[index].startswith(title)
        assert pages[index].endswith(str(index + 1))
    listed = dict(re.findall(r"^(.+?)\.{3,}(\d+)$", lines, re.MULTILINE))
    titles = {re.sub(r"[\s*]", "", crux.title.en) for crux in edition.cruxes.values()}
    assert len(titles & listed.keys()) > 50
    assert [t for t in titles & listed.keys() if t not in pages[int(listed[t]) - 1]] == []


def test_each_language_has_its_text_and_the_fingerprint(sample):
    lang, content = sample
    printed = han_only("".join(texts(PdfReader(BytesIO(content)))))
    passage = load_edition().passages["chesan.3"]
    assert han_only(passage.hans if lang == "zh-Hans" else passage.hant) in printed
    assert fingerprint(load_edition(), lang).encode() in content


def test_a_character_that_no_font_draws_is_named_and_not_left_blank(tmp_path):
    need_weasyprint()
    (tmp_path / "page.html").write_text("<p>Unassigned &#xD1234;</p>")
    with pytest.raises(ExportError, match=r"draws U\+D1234;"):
        books.typeset(tmp_path / "page.html", "")


def test_each_embedded_chinese_font_is_one_file_of_ours(sample):
    """Merged files print wrong characters, though the text that is extracted stays right."""
    pages = PdfReader(BytesIO(sample[1])).pages
    fonts = [font.get_object() for font in pages[0]["/Resources"]["/Font"].values()]
    ours = [TTFont(path) for path in (STATIC / "fonts").glob("song-*.woff2")]
    files = [{code: f.getGlyphID(name) for code, name in f.getBestCmap().items()} for f in ours]
    chinese = [font for font in fonts if "song" in font["/BaseFont"].lower()]
    assert len(chinese) > 1
    for font in chinese:
        pairs = re.findall(r"<(\w{4})> <([4-9]\w{3})>", font["/ToUnicode"].get_data().decode())
        glyphs = {int(code, 16): int(glyph, 16) for glyph, code in pairs}
        assert glyphs
        assert any(glyphs.items() <= file.items() for file in files)


def test_without_weasyprint_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    with pytest.raises(ExportError, match=r"Pango.*pip install weasyprint"):
        to_pdf(load_edition(), "en")


def test_a_list_that_a_claim_interrupts_goes_on_counting(tmp_path):
    need_weasyprint()
    page = tmp_path / "index.html"
    page.write_text(
        '<ol><li>one</li></ol><p>claim</p><ol start="2"><li>two</li><li>three</li></ol>'
    )
    (text,) = texts(PdfReader(BytesIO(books.typeset(page, "trial"))))
    assert re.findall(r"\d", text) == ["1", "2", "3"]
