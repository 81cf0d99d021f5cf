import re
import subprocess

import pytest
from lxml import html

from kanhu_edition.export import cite, format_citation
from kanhu_edition.export.quotations import key_to_signs, quotation_markdown, quoted_text
from kanhu_edition.text import LANGUAGES, plain
from tests.support import need_program, run_kanhu


def test_a_quotation_shows_its_emendation_and_the_copy_text_needs_none(capsys):
    edited = run_kanhu(capsys, "text", "douhu.21", "--markdown")[1]
    assert edited.startswith("> 駁能制〔夭〕豹者，亦加賞一章。\n>\n> A Bo ")
    assert "天 to 〔夭〕.\n\nPan Zhiheng 潘之恆. " in edited
    copy = run_kanhu(capsys, "text", "douhu.21", "--markdown", "--copy")[1]
    assert ("天豹" in copy, "夭豹" in copy, "This is the copy-text" in copy) == (True, False, True)
    assert "[douhu.21.a1" in run_kanhu(capsys, "text", "douhu.21", "--markdown", "--notes")[1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_emendation_is_bracketed_and_its_reading_given(edition, lang):
    for passage in edition.passages.values():
        text = passage.hans if lang == "zh-Hans" else passage.hant
        emended = [entry for entry in passage.apparatus if entry.kind == "emendation"]
        quoted, key = quoted_text(passage, lang), key_to_signs(edition, passage, lang)
        assert re.sub("[〔〕†]", "", quoted) == text
        bracketed = re.findall("〔(.*?)〕", quoted.replace("†", ""))
        assert bracketed == [text[entry.start : entry.end] for entry in emended]
        assert all(entry.reading in key for entry in emended)


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "style"), [("en", "chicago"), ("zh-Hans", "gbt7714")])
def test_pandoc_reads_every_quotation_back_word_for_word(edition, monkeypatch, lang, style):
    monkeypatch.setenv("KANHU_BASE_URL", "https://example.org/a_b--c")
    passages = edition.passages.values()
    source = "\n\n".join(quotation_markdown(edition, p, lang, notes=True) for p in passages)
    command = [need_program("pandoc"), "--wrap=none", "--from=markdown-smart"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=True)
    page = html.fromstring(done.stdout)
    assert {each.tag for each in page.iter()} <= {"div", "blockquote", "p", "em", "strong", "a"}
    for passage, block in zip(passages, page.iter("blockquote"), strict=True):
        read = "\n\n".join(each.text_content() for each in block)
        assert plain(passage.translation, lang, edition) in read
        assert block.getnext().text_content() == format_citation(cite(passage.id, lang=lang), style)
