import csv
import io
import json
import sys

import pytest
from openpyxl import load_workbook

from kanhu_edition.cli import main
from kanhu_edition.text import load_edition
from kanhu_edition.version import edition_version
from tests.support import run_kanhu


def test_the_table_has_every_entry_with_a_label_beside_each_id(capsys):
    rows = {
        r["id"]: r for r in csv.DictReader(run_kanhu(capsys, "apparatus", "--csv")[1].split("\n"))
    }
    assert list(rows) == list(load_edition().apparatus)
    emended = ["douhu.4", "曰", "emendation", "Emended", "日", "", "Copy-text", "high"]
    assert list(rows["douhu.4.a1"].values())[1:9] == emended
    assert rows["douhu.1.a1"]["source_label"].startswith("Qingbai leichao")
    assert rows["douhu.8.a1"]["implies"] == "vanguard=picks-leader"
    assert all(bool(row["implies"]) == bool(row["implies_label"]) for row in rows.values())


def test_some_passages_in_words_json_and_markdown(capsys):
    assert run_kanhu(capsys, "apparatus", "douhu.4")[1].startswith("[douhu.4.a1] 曰] Emended")
    assert run_kanhu(capsys, "apparatus", "douhu.2")[1] == "The apparatus has no entry here.\n"
    (entry,) = json.loads(run_kanhu(capsys, "apparatus", "douhu.4", "--json")[1])["result"]
    assert (entry["passage"], entry["lemma"], entry["reading"]) == ("douhu.4", "曰", "日")
    markdown = run_kanhu(capsys, "apparatus", "douhu.4", "--markdown", "--lang", "zh-Hans")[1]
    assert "| douhu.4.a1 | 曰 | 校改 | 日 | 底本 |" in markdown


def test_a_workbook_has_the_table_and_its_provenance(capsysbinary):
    assert main(["apparatus", "douhu.4", "--xlsx"]) == 0
    head, cells = load_workbook(io.BytesIO(capsysbinary.readouterr().out)).active.values
    row = dict(zip(head, cells, strict=True))
    assert (row["lemma"], row["version"]) == ("曰", edition_version())
    assert row["command"] == "kanhu apparatus douhu.4 --xlsx"


@pytest.mark.parametrize("command", [["apparatus"], ["odds", "chesan"]])
def test_a_workbook_is_not_sent_to_a_terminal(capsys, monkeypatch, command):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, err = run_kanhu(capsys, *command, "--xlsx")
    assert (status, out) == (2, "")
    assert "> table.xlsx" in err
