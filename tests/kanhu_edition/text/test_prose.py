import pytest

from kanhu_edition.text import (
    Inline,
    Prose,
    UnknownIdError,
    address,
    label,
    localise,
    paragraphs,
    plain,
    select_passages,
)


@pytest.mark.parametrize(
    ("lang", "source", "expected"),
    [
        ("zh-Hant", "以單破\n  衆，\n以弱破老", "以單破衆，以弱破老"),
        ("zh-Hant", "亦作\n𤢶", "亦作𤢶"),
        ("zh-Hant", "見\n{kanhu:ref}`douhu.1`\n與\n*此*", "見{kanhu:ref}`douhu.1`與*此*"),
        ("zh-Hant", "讀法，\nedition\n是也", "讀法，edition 是也"),
        ("zh-Hant", "一段。\n\n又一段。", "一段。\n\n又一段。"),
        ("en", "the words\n以單破\n衆\nmean", "the words 以單破衆 mean"),
    ],
)
def test_a_line_break_leaves_no_space_within_chinese(lang, source, expected):
    assert localise(Prose(source, source), lang) == expected


def test_simplified_prose_keeps_code_targets_and_quoted_graphs():
    prose = Prose("", "鬭虎 `trick('九萬')` {kanhu:copy}`冨` {kanhu:ref}`鬭虎 <douhu.1>`")
    assert localise(prose, "zh-Hans") == (
        "斗虎 `trick('九萬')` {kanhu:copy}`冨` {kanhu:ref}`斗虎 <douhu.1>`"
    )


def test_prose_parses_into_runs_with_their_link_texts(edition):
    source = "A *{kanhu:ref}`term.kanhu`*, `x`.\n\n{kanhu:ref}`here <douhu.2>`"
    words = "Watching the Tiger"
    link = Inline("ref", words, "term.kanhu", (Inline("text", words),))
    first, second = paragraphs(Prose(source, ""), "en", edition)
    assert [run.kind for run in first] == ["text", "emphasis", "text", "code", "text"]
    assert first[1] == Inline("emphasis", words, children=(link,))
    assert [(run.text, run.target) for run in second] == [("here", "douhu.2")]


def test_plain_text_keeps_quotation_marks_and_brackets_as_written(edition):
    prose = Prose('曰"微者" <b> & [so]', "見{kanhu:cite}`gezhi-jingyuan`")
    assert plain(prose, "en", edition) == prose.en
    assert plain(prose, "zh-Hans", edition) == "见《格致镜原》"


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("douhu.12", "text/douhu.html#douhu-12"),
        ("bonus", "cruxes/bonus.html"),
        ("bonus=double", "cruxes/bonus.html#bonus--double"),
        ("term.qiantong", "glossary.html#term-qiantong"),
        ("work.erya", "bibliography.html#work-erya"),
    ],
)
def test_addresses(edition, id, expected):
    assert address(edition, id) == expected


def test_every_id_has_a_label_and_an_address_of_its_own(edition):
    known = edition.kinds
    assert len({address(edition, id) for id in known}) == len(known)
    assert all(label(edition, id, "zh-Hans") for id in known)


def test_an_unknown_id_is_refused_with_the_nearest(edition):
    with pytest.raises(UnknownIdError, match=r"term\.qiantung.*term\.qiantong"):
        address(edition, "term.qiantung")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["chewu.2", "douhu.10", "douhu.9", "chewu.2"], ["douhu.9", "douhu.10", "chewu.2"]),
        (["douhu.12-14"], ["douhu.12", "douhu.13", "douhu.14"]),
        (["douhu-12", " ＤＯＵＨＵ．１２", "Douhu。12"], ["douhu.12"]),
        (["chesan"], [f"chesan.{n}" for n in range(1, 8)]),
    ],
)
def test_passages_are_selected_as_people_name_them(edition, names, expected):
    assert [passage.id for passage in select_passages(edition, *names)] == expected
