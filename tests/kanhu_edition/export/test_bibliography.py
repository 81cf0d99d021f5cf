import json

import jsonschema
import pytest
import rispy

from kanhu_edition.export import format_bibliography
from kanhu_edition.export.styles import bibliography_files
from kanhu_edition.text import LANGUAGES, TextError, load_edition
from tests.support import run_kanhu

NEW = '[[work]]\nid = "new"\ngroup = "modern"\nshort = { en = "New", zh = "新" }\n'


def with_work(texts, fields):
    (texts / "bibliography.toml").write_text(NEW + fields, "utf-8")
    return load_edition(texts)


def test_every_work_is_stored_as_fields(edition):
    assert [work.id for work in edition.works.values() if not work.csl] == []


# These are the references that release 1.0.0 stored as strings.
@pytest.mark.parametrize(
    ("id", "en", "zh"),
    [
        (
            "tongya",
            "Fang Yizhi 方以智. *Tongya* 通雅. Wenyuange *Siku quanshu* edition.",
            "方以智：《通雅》，文淵閣《四庫全書》本。",
        ),
        ("lunyu", "*Lunyu* 論語 [Analects].", "《論語》。"),
        (
            "lotus-sutra",
            "*Miaofa lianhua jing* 妙法蓮華經 [Lotus Sutra]. Translated by Kumārajīva 鳩摩羅什.",
            "鳩摩羅什譯：《妙法蓮華經》。",
        ),
        (
            "shuofu-xu",
            "Tao Ting 陶珽, compiler. *Shuofu xu* 說郛續, *juan* 39.",
            "陶珽編：《說郛續》卷三十九。",
        ),
        (
            "lo-2003",
            "Lo, Andrew 盧慶濱. “Pan Zhiheng’s ‘Xu Yezi Pu’ (Sequel to a Manual of Leaves),"
            " Part 1.” *The Playing-Card* 31, no. 5 (2003): 221–229.",
            "盧慶濱（Andrew Lo）：“Pan Zhiheng’s ‘Xu Yezi Pu’ (Sequel to a Manual of Leaves),"
            " Part 1”，*The Playing-Card* 第31卷第5期，2003年，頁221–229。",
        ),
        ("wikipedia-khanhoo", "“Khanhoo.” English Wikipedia.", "英文維基百科：「Khanhoo」條。"),
    ],
)
def test_the_reference_is_made_from_the_fields(edition, id, en, zh):
    reference = edition.works[id].reference
    assert (reference.en, reference.zh) == (en, zh)


@pytest.mark.slow
@pytest.mark.parametrize(
    "type",
    ["book", "chapter", "article-journal", "article-newspaper", "entry-encyclopedia", "webpage"],
)
def test_no_stored_field_is_dropped_from_a_reference_or_a_file(own_texts, type):
    texts = ["title", "container-title", "edition", "volume", "issue", "section", "number", "page"]
    texts += ["publisher", "publisher-place", "URL"]
    names = ["author", "editor", "compiler", "translator"]
    facts = {key: f"Fact{number}x" for number, key in enumerate([*texts, *names])}
    lines = [f'type = "{type}"', "issued = 1987", *(f'{key} = "{facts[key]}"' for key in texts)]
    lines += [f'{key} = [{{ literal = "{facts[key]}" }}]' for key in names]
    edition = with_work(own_texts, "\n".join(lines))
    for format in ("text", "bibtex", "ris", "csl-json"):
        for lang in ("en", "zh-Hant"):
            text = format_bibliography(format, lang=lang, edition=edition)
            assert [key for key, fact in facts.items() if fact not in text] == [], text
            assert "1987" in text


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ('type = "book"', "needs a 'title'"),
        ('type = "novel"\ntitle = "T"', "'novel' is not one of"),
        ('type = "book"\ntitle = "T"\npages = "1"', "did you mean 'page'"),
        ('type = "book"\ntitle = "T"\nissued = "2001"', "a year or a date"),
        ('type = "book"\ntitle = "T"\nauthor = [{ family = "F" }]', "'given' is missing"),
        ('type = "book"\ntitle.en = "T"', "title.zh is missing"),
        ('title = "T"\nreference = { en = "R", zh = "R" }', "unknown key 'title'"),
    ],
)
def test_a_malformed_work_is_refused_with_its_line(own_texts, fields, complaint):
    with pytest.raises(TextError, match=rf"bibliography\.toml:\d: .*{complaint}"):
        with_work(own_texts, fields)


def test_a_ready_made_reference_still_loads_and_is_exported(own_texts):
    edition = with_work(own_texts, 'reference = { en = "A. *B*.", zh = "甲：《乙》。" }')
    assert edition.works["new"].reference.en == "A. *B*."
    assert "TI  - [A. B.]" in format_bibliography("ris", edition=edition)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_files_hold_every_work_and_what_was_seen_of_it(edition, schema, lang):
    files = bibliography_files(edition, lang)
    assert [name.rpartition(".")[2] for name, _ in files.values()] == ["bib", "ris", "json"]
    items, entries = json.loads(files["CSL-JSON"][1]), rispy.loads(files["RIS"][1].decode())
    jsonschema.validate(items, json.loads(schema("csl-data.json").read_text("utf-8")))
    assert [item["id"] for item in items] == [e["id"] for e in entries] == list(edition.works)
    [article] = [entry for entry in entries if entry["id"] == "lo-2003"]
    assert (article["authors"], article["start_page"]) == (["Lo, Andrew"], "221")
    assert article["notes"][0].startswith({"en": "Not seen", "zh-Hant": "未見"}.get(lang, "未见"))


def test_the_command_prints_each_format_and_refuses_others(capsys):
    assert "张岱：《陶庵梦忆》。\n" in run_kanhu(capsys, "bibliography", "--lang", "zh-Hans")[1]
    assert "@article{lo-2003," in run_kanhu(capsys, "bibliography", "--format", "BibTeX")[1]
    status, _, message = run_kanhu(capsys, "bibliography", "--format", "apa")
    assert (status, "csl-json" in message) == (2, True)
