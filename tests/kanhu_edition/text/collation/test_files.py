"""A transcription gives the same variants however it was saved, or a message that says why not."""

import codecs
import random
from dataclasses import replace

import docx
import pytest

from kanhu_edition.text import UnrelatedTextError, collate, collate_text
from kanhu_edition.text.collation.files import ENCODINGS
from kanhu_edition.text.collation.source import LARGEST_TRANSCRIPTION
from kanhu_rules import InvalidFileError

EXPECTED = [("douhu.7", "四", "五", 7)]


@pytest.fixture
def text(edited):
    return edited.replace("守營者四", "守營者五")


def readings(found):
    return [(v.passage, v.edition, v.witness, v.line) for v in found.variants]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "gb18030"],
)
def test_encodings_and_line_ends(collated, text, encoding, line_end):
    assert readings(collated(text.replace("\n", line_end).encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    "encoding", ["big5", "cp950", "big5hkscs", "gbk", "cp932", "euc_jp", "iso2022_jp", "cp949"]
)
@pytest.mark.parametrize("errors", ["replace", "xmlcharrefreplace"])
def test_an_encoding_that_lacks_some_characters(collated, text, encoding, errors):
    found = collated(text.replace("？", "?").encode(encoding, errors))
    assert readings(found) == EXPECTED
    lost = "".join(c for c in text if c.isalpha() and not c.encode(encoding, "ignore"))
    assert "".join(v.edition for v in found.illegible) == (lost if errors == "replace" else "")


@pytest.mark.parametrize(
    "encoding", ["big5", "gb18030", "utf-16-le", "utf-16-be", "shift_jis", "cp949"]
)
def test_one_sentence_is_enough_to_tell_the_encoding(collated, encoding):
    found = collated("如二人角各得十三章守營者五或三人角各九章".encode(encoding))
    assert readings(found) == [("douhu.7", "四", "五", 1)]


def test_kanripo_marks_are_skipped_and_give_the_page(collated, text, bare):
    letters = bare(text)
    lines = ["# -*- mode: mandoku-view -*-", "#+TITLE: 說郛續"]
    for column, at in enumerate(range(0, len(letters), 20)):
        if column % 2 == 0:
            leaf, side = divmod(column // 2, 2)
            lines += [f"<pb:KR0_X_039-{leaf + 1}{'ab'[side]}>¶", "# src: 某本 卷三十九"]
        lines.append(letters[at : at + 20] + "¶")
    found = collated("\n".join(lines).replace("一作猿或作微", "(一作猿/或作微)").encode())
    (variant,) = found.variants
    leaf, side = divmod((letters.index("守營者五") + 3) // 40, 2)
    assert (variant.witness, variant.page) == ("五", f"KR0_X_039-{leaf + 1}{'ab'[side]}")
    assert "五" in lines[variant.line - 1]
    assert len(found.contents) == 1


def test_a_word_document(edition, text, tmp_path):
    document = docx.Document()
    *body, last = text.splitlines()
    for line in body:
        paragraph = document.add_paragraph(line[:3])
        paragraph.add_run(line[3:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = last
    document.save(tmp_path / "witness.docx")
    found = collate(edition, tmp_path / "witness.docx")
    assert (readings(found), found.not_covered) == (EXPECTED, ())


def test_tracked_changes_count_as_accepted_and_ruby_is_skipped(collated, zipped):
    body = (
        "<w:p><w:r><w:t>如二人角各得十三章守營者</w:t></w:r>"
        "<w:del><w:r><w:delText>四</w:delText></w:r></w:del><w:ins><w:r><w:t>五</w:t></w:r></w:ins>"
        "<w:moveFrom><w:r><w:t>移去</w:t></w:r></w:moveFrom>"
        "<w:ruby><w:rt><w:t>惑</w:t></w:rt><w:rubyBase><w:t>或</w:t></w:rubyBase></w:ruby>"
        "<w:r><w:t>三人角各九章</w:t></w:r></w:p>"
    )
    assert readings(collated(zipped(body))) == [("douhu.7", "四", "五", 1)]


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_a_damaged_byte_is_refused_with_its_line(collated, text, mark):
    data = mark + text.encode().replace("數窮".encode(), b"\xff\xfe")
    with pytest.raises(InvalidFileError, match="--encoding"):
        collated(data)
    with pytest.raises(InvalidFileError, match=r"line 16: the bytes ff are not UTF-8"):
        collated(data, encoding="UTF-8")


@pytest.mark.parametrize("encoding", ["hz", "utf-7", "johab", "Big5", "EUC-JP"])
def test_any_encoding_may_be_named(collated, encoding):
    found = collated(
        "如二人角各得十三章守營者五或三人角".encode(encoding, "replace"), encoding=encoding
    )
    assert (readings(found), found.read_as) == ([("douhu.7", "四", "五", 1)], (encoding,))


@pytest.mark.parametrize("name", ["big-five", "hex", "undefined", "", "a\0"])
def test_what_is_no_encoding_is_refused(collated, text, name):
    with pytest.raises(InvalidFileError, match="is not a text encoding"):
        collated(text, encoding=name)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_extract_is_read_rightly_or_refused_with_the_remedy(edition, collated, text, encoding):
    rng, refusals = random.Random(encoding), []
    for size in (20, 20, 60, 60, 300, 2000):
        start = rng.randrange(len(text) - size)
        data = text[start : start + size].encode(encoding, "replace")
        try:
            found = collated(data)
        except InvalidFileError as error:
            refusals.append(str(error))
        else:
            assert replace(found, read_as=()) == collate_text(edition, data.decode(encoding))
    assert len(refusals) <= 2
    assert all("--encoding" in message for message in refusals)


@pytest.mark.parametrize(
    ("start", "name"), [(b"%PDF-1.7", "PDF"), (b"{\\rtf1", "RTF"), (b"\xd0\xcf\x11\xe0", ".doc")]
)
def test_other_formats_are_refused_by_name(collated, start, name):
    with pytest.raises(InvalidFileError, match=f"{name}.*plain text or .docx"):
        collated(start + bytes(100))


def test_no_encoding_is_blamed_for_a_document(collated, zipped):
    with pytest.raises(UnrelatedTextError, match=r"read as \.docx; places set aside: 0\)$"):
        collated(zipped("<w:t>道可道，非常道。</w:t>"))


def test_an_unrelated_text_in_another_encoding_is_unrelated(collated):
    with pytest.raises(UnrelatedTextError, match=r"read as Big5;.* --encoding"):
        collated("道可道，非常道。名可名，非常名。".encode("big5"))


@pytest.mark.parametrize(("encoding", "name"), [("shift_jis", "Shift-JIS"), ("cp949", "CP949")])
def test_the_encoding_is_named(collated, text, encoding, name):
    assert collated(text.encode(encoding, "replace")).read_as == (name,)


def test_bare_carriage_returns_are_lines(collated, text):
    (variant,) = collated("\r" * 400_000 + text).variants
    assert variant.line == 400_007


def test_a_missing_file_a_folder_or_a_loop_of_links_is_named(edition, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for path in (tmp_path / "absent.txt", tmp_path, tmp_path / "loop", tmp_path / "null\0"):
        with pytest.raises(InvalidFileError, match=f"cannot read .*{path.name}"):
            collate(edition, path)


def test_the_size_limit_holds_for_a_file_and_inside_a_document(collated, zipped):
    for data in (bytes(LARGEST_TRANSCRIPTION + 1), zipped(" " * LARGEST_TRANSCRIPTION)):
        with pytest.raises(InvalidFileError, match="more than 32 MiB"):
            collated(data)


def test_broken_documents_are_refused(collated, zipped):
    good = zipped("<w:t>虎</w:t>")
    cases = [
        (good[:40], "cannot be read as .docx"),
        (zipped("<w:p>"), "cannot be read as .docx"),
        (zipped("<w:p>" * 300 + "</w:p>" * 300), "depth"),
        (zipped("<w:t>&a;</w:t>", '<!DOCTYPE d [<!ENTITY a "虎">]>'), "DOCTYPE"),
        (zipped("", name="content.xml"), "OpenDocument"),
        (zipped("", name="notes.xml"), "ZIP"),
        (zipped("<w:altChunk/>"), "embedded in another format"),
    ]
    for data, message in cases:
        with pytest.raises(InvalidFileError, match=message):
            collated(data)
