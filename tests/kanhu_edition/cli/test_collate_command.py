import csv
import json
from pathlib import Path

import pytest

from kanhu_edition.cli import main


@pytest.fixture
def witness(tmp_path):
    path = tmp_path / "witness.txt"
    path.write_text("空齾一萬爲駮則專制天豹者也\n", encoding="utf-8")
    return path


def test_json_gives_each_variant_with_its_kind(witness, capsys):
    assert main(["collate", str(witness), "--json"]) == 0
    variants = json.loads(capsys.readouterr().out)["result"]["variants"]
    assert [(v["passage"], v["edition"], v["witness"], v["kind"]) for v in variants] == [
        ("douhu.14", "駁", "駮", "graphic"),
        ("douhu.14", "夭", "天", "substantive"),
    ]


@pytest.mark.parametrize("lang", ["en", "zh-Hant", "zh-Hans"])
def test_people_see_variants_coverage_and_cruxes(witness, capsys, lang):
    main(["collate", str(witness), "--lang", lang])
    out = capsys.readouterr().out
    assert "則專制[夭]豹者也" in out
    assert "douhu.1-13, douhu.15-39, chewu.1-28, chesan.1-7" in out
    assert ("bo-lead" in out, "kongya" in out) == (True, False)


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"], ["--markdown"], ["--html", "-"]])
def test_every_form_says_what_rests_on_the_changed_words_and_stops(witness, capsys, form):
    text = "如二人角，各得十二章，守營者四；或三人角，各九章，守營者三。始於齊以定方，揭一爲先鋒。"
    witness.write_text(text, encoding="utf-8")
    for flags, has_stops in (([], False), (["--punctuation"], True)):
        assert main(["collate", str(witness), *form, *flags]) == 0
        out = capsys.readouterr().out
        assert ("deal-for-two" in out, "deal-for-three" in out) == (True, False)
        assert ("first-seat-leads" in out) == has_stops


def test_csv_has_a_row_for_each_variant(witness, capsys):
    main(["collate", str(witness), "--csv"])
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert [(row["Witness"], row["Kind"]) for row in rows] == [
        ("駮", "graphic"),
        ("天", "substantive"),
    ]


def test_the_html_report_is_written_but_never_over_the_transcription(witness, tmp_path):
    assert main(["collate", str(witness), "--html", str(tmp_path / "report.html")]) == 0
    assert "<ins>天</ins>" in (tmp_path / "report.html").read_text(encoding="utf-8")
    before = witness.read_bytes()
    assert main(["collate", str(witness), "--html", str(witness)]) == 2
    assert witness.read_bytes() == before


@pytest.mark.parametrize("form", [[], ["--csv"], ["--markdown"], ["--html", "report.html"]])
def test_what_is_set_aside_or_recurs_is_said_once(witness, capsys, monkeypatch, form):
    monkeypatch.chdir(witness.parent)
    rows = [
        "駁能制夭豹者亦加賞一章",
        "二曰五萬爲中堅賞二章有制則否",
        "三曰八萬爲次將爲輔賞三章有制則否",
    ]
    rows = [*(f"{row}\t已核" for row in rows), "故萬知愼知待而後能勝也"]
    witness.write_text("".join(f"1\t打開字典\t{row}\n" for row in rows), encoding="utf-8")
    assert main(["collate", str(witness), *form]) == 0
    out, err = capsys.readouterr()
    said = err if form in (["--csv"], ["--markdown"]) else out
    assert said.count("打開字典") == said.count("Set aside as page furniture (4 in all)") == 1
    assert said.count("已核 or the like is added in 3 places. It may be furniture") == 1
    if "--html" in form:
        assert '<p class="warning">Warning: 已核' in Path(form[1]).read_text(encoding="utf-8")


def test_the_html_report_may_be_printed_and_is_never_named_for_a_folder(witness, tmp_path, capsys):
    assert main(["collate", str(witness), "--html", "-"]) == 0
    assert capsys.readouterr().out.startswith("<!doctype html>")
    assert main(["collate", str(witness), "--html", f"{tmp_path}/new/"]) == 2
    assert not (tmp_path / "new").exists()


def test_a_loop_of_links_is_refused_as_witness_and_as_report(witness, tmp_path, capsys):
    loop = tmp_path / "loop"
    loop.symlink_to("loop")
    for arguments in ([loop], [witness, "--html", loop]):
        assert main(["collate", *map(str, arguments)]) == 2
        assert "loop" in capsys.readouterr().err


def test_an_encoding_that_is_not_detected_may_be_named(witness, capsys):
    witness.write_bytes("如二人角各得十三章守營者五或三人角".encode("utf-7"))
    assert main(["collate", str(witness)]) == 2
    assert "--encoding" in capsys.readouterr().err
    assert main(["collate", str(witness), "--encoding", "utf-7"]) == 0
    assert "守營者[四]" in capsys.readouterr().out


def test_an_unrelated_text_is_not_reported_as_free_of_variants(witness, capsys):
    witness.write_text("道可道，非常道。", encoding="utf-8")
    assert main(["collate", str(witness), "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "unrelated" in err
