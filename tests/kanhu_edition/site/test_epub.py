import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import etree

from kanhu_edition.export import ExportError
from kanhu_edition.site.books import to_epub
from kanhu_edition.sphinxext.book.formats import fingerprint
from kanhu_edition.text import LANGUAGES, anchor, load_edition
from tests.support import ROOT, need_program

pytestmark = pytest.mark.slow

QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


@pytest.fixture(scope="module", params=LANGUAGES)
def book(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("KANHU_BASE_URL", raising=False)
        return request.param, to_epub(load_edition(), request.param)


def part(epub, name):
    return etree.fromstring(ZipFile(BytesIO(epub)).read(name))


def test_epubcheck_finds_nothing(book, tmp_path):
    program = Path(need_program("epubcheck")).resolve()
    # Debian's command is a link to the jar, which not every kernel will run.
    command = [need_program("java"), *QUICK_START, "-jar"] if program.suffix == ".jar" else []
    (tmp_path / "book.epub").write_bytes(book[1])
    command += [program, "--failonwarnings", tmp_path / "book.epub"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_has_a_valid_language_tag_its_fonts_and_its_fingerprint(book):
    lang, epub = book
    package = part(epub, "content.opf")
    assert package.findtext(".//{*}language") == lang
    fonts = package.xpath("//*[@media-type='font/woff2']/@href")
    archive = ZipFile(BytesIO(epub))
    assert "_static/fonts/rare.woff2" in fonts
    assert "_static/fonts/LICENCE.txt" in archive.namelist()
    assert all(archive.read(font).startswith(b"wOF2") for font in fonts)
    assert all(font[8:] in archive.read("_static/fonts.css").decode() for font in fonts)
    assert package.xpath("//*[@property='ibooks:specified-fonts']/text()") == ["true"]
    assert fingerprint(load_edition(), lang).encode() in epub


def test_every_passage_is_there_whole_in_the_books_script(book):
    lang, epub = book
    for passage in load_edition().passages.values():
        chapter = part(epub, f"text/{passage.chapter}.xhtml")
        [text] = chapter.xpath(f"//*[@id='{anchor(passage.id)}']//*[@class='classical edited']")
        words = text.xpath(".//text()[not(parent::*[@data-sign or @class='obelus'])]")
        assert "".join(words) == (passage.hans if lang == "zh-Hans" else passage.hant)


def test_the_essays_are_there_with_their_links_and_without_the_sites_controls(book):
    lang, epub = book
    title = {"en": "Introduction", "zh-Hant": "導言", "zh-Hans": "导言"}[lang]
    introduction, principles = part(epub, "introduction.xhtml"), part(epub, "principles.xhtml")
    assert introduction.findtext(".//{*}h1") == title
    assert "text/douhu.xhtml#douhu-38" in introduction.xpath("//@href")
    assert not [href for href in introduction.xpath("//@href") if ".html" in href]
    assert introduction.find(".//{*}img").get("src").startswith("data:image/svg+xml")
    assert principles.find(".//{*}pre") is not None
    assert principles.find(".//{*}button") is None


@pytest.mark.parametrize("book", ["en"], indirect=True)
def test_two_builds_give_the_same_bytes(book, monkeypatch):
    monkeypatch.delenv("KANHU_BASE_URL", raising=False)
    assert to_epub(load_edition(), "en") == book[1]


@pytest.fixture
def own_book(tmp_path, own_texts):
    shutil.copytree(ROOT / "source", tmp_path / "source")
    shutil.copy(ROOT / "conf.py", tmp_path)
    return tmp_path


def test_a_witness_is_listed_as_text_and_other_pages_are_linked_where_published(
    own_book, monkeypatch
):
    monkeypatch.setenv("KANHU_BASE_URL", "https://example.org/")
    witnesses = own_book / "texts/witnesses"
    witnesses.mkdir()
    (witnesses / "x.txt").write_text(load_edition().passages["chesan.3"].hant, "utf-8")
    (witnesses / "x.toml").write_text(
        'format = 1\nfile = "x.txt"\nsiglum = "X"\n'
        'description.en = "*Mine* & <b>"\ndescription.zh = "我的"\n',
        "utf-8",
    )
    epub = to_epub(load_edition(own_book / "texts"), "en", ["introduction", "text/chesan"])
    assert "X *Mine* & <b>" in "".join(part(epub, "text/chesan.xhtml").itertext())
    links = part(epub, "introduction.xhtml").xpath("//@href")
    assert "https://example.org/en/explorer.html" in links


def test_a_fault_in_an_essay_fails_the_book_by_file_and_line(own_book):
    (own_book / "source/principles.md").write_text("(a)=\n# A || 甲\n\nOne language.\n", "utf-8")
    with pytest.raises(ExportError, match=r"principles\.md:4"):
        to_epub(load_edition(own_book / "texts"), "en", ["principles"])


def test_a_finding_says_where_on_the_site_its_table_is(book):
    lang, epub = book
    words = "".join(part(epub, "evidence/index.xhtml").itertext())
    for finding in load_edition().findings.values():
        assert re.search(rf"{lang}/evidence/[\w-]+\.html#{finding.section}", words)
