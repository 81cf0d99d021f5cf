import json

import bibtexparser
import pytest
import rispy

from kanhu_edition.cli import main
from kanhu_edition.export import ExportError, data
from kanhu_edition.version import edition_version
from tests.support import run_kanhu


def test_cite_prints_the_bare_citation(capsys):
    assert main(["cite", "douhu.12", "--format", "CSL-JSON"]) == 0
    [item] = json.loads(capsys.readouterr().out)
    assert item["type"] == "chapter"
    assert item["edition"].startswith(f"version {edition_version()}")


def test_programs_get_the_version_and_the_note_as_fields(capsys):
    assert main(["cite", "won-cards=all", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    item = answer["result"]["csl"]
    assert (item["version"], "Model-written" in item["note"]) == (edition_version(), True)
    assert answer["reading"] == "e2+set-source=won+won-cards=all"


def test_cite_gives_the_reading_of_a_file_by_its_code(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text("format = 1\n[rewards]\nfu = 10\n")
    assert main(["cite", "bonus=double", "--reading", str(tmp_path / "mine.toml"), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["reading"] == "e2+bonus=double+reward.fu=10"
    assert f"reading {answer['reading']}." in answer["result"]["citation"]


def test_several_ids_give_several_citations_or_one_file(capsys):
    def printed(*arguments):
        return run_kanhu(capsys, "cite", *arguments)[1]

    ids = ["douhu.8.a1", "bonus=double", "edition"]
    typed = [*ids, "bonus--double"]
    assert printed(*typed) == "\n".join(map(printed, ids))
    assert [each["id"] for each in json.loads(printed(*typed, "--json"))["result"]] == ids
    assert len(bibtexparser.loads(printed(*typed, "--format", "bibtex")).entries_dict) == 3
    assert len(rispy.loads(printed(*typed, "--format", "ris"))) == 3
    items = json.loads(printed(*typed, "--format", "csl-json", "--short-keys"))
    assert [item["id"] for item in items] == ["douhu.8.a1", "bonus:double", "edition"]


def test_cite_alone_cites_the_edition(capsys):
    assert main(["cite", "--lang", "zh-Hans", "--format", "gbt7714"]) == 0
    assert capsys.readouterr().out.startswith("潘之恒. 看虎")


@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (["cite", "douhu.400"], "douhu.400"),
        (["cite", "douhu.4", "douhu.400"], "douhu.400"),
        (["cite", "bonus=triple"], "bonus=double"),
        (["cite", "douhu.4", "--format", "apa"], "apa"),
        (["export", "docx", "out"], "docx"),
        (["export", "txt", "-", "--json"], "--json"),
        (["export", "txt", "."], "“.”"),
    ],
)
def test_bad_input_gets_one_message(arguments, quoted, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert quoted in printed.err
    assert list(tmp_path.iterdir()) == []


def test_export_writes_the_file_and_a_failure_keeps_it(tmp_path, monkeypatch, capsys):
    out = tmp_path / "new folder" / "看虎.json"
    assert main(["export", "json", str(out), "--lang", "zh-Hant", "--json"]) == 0
    good = out.read_bytes()
    assert json.loads(capsys.readouterr().out)["result"]["bytes"] == len(good)
    assert json.loads(good)["lang"] == "zh-Hant"

    def fail(edition):
        raise ExportError("broken", "broken")

    monkeypatch.setattr(data, "concordance", fail)
    assert main(["export", "json", str(out)]) == 2
    assert (list(out.parent.iterdir()), out.read_bytes()) == ([out], good)


def test_export_to_a_folder_or_to_standard_output(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "txt", "-", "--lang", "zh-TW"]) == 0
    printed = capsysbinary.readouterr().out
    assert main(["export", "txt", "dir/", "--lang", "zh-TW"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["dir"]
    assert (tmp_path / "dir/kanhu-zh-Hant.txt").read_bytes() == printed
