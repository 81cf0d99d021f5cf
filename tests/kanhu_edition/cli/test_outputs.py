"""What the commands that write a file may replace."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kanhu_edition.site.exports import FORMATS
from kanhu_rules.outputs import marked
from tests.support import ROOT, run_kanhu

INPUTS = {
    "mine.py": "def last(view, random):\n    return view.legal_moves[-1]\n",
    "rule.py": "from kanhu_rules import replaces\n"
    "@replaces('douhu.winning_reward')\ndef more(edition):\n    return edition() + 1\n",
    "mine.toml": "format = 1\n",
    "a.txt": "亘史曰：看虎者，江淮間女兒角戲，以雄爲最上乗。",
}
QUICK = "--deals 2 --workers 1"
#: A command that lacks only its output's name, and a scholar's own file of that sort.
OUTPUTS = {
    f"match random random {QUICK} --provenance --rows": "deal,seed,reading,hand_0,hand_1,notes\n",
    f"simulate --player random {QUICK} --rows": "deal,seed\n1,2\n",
    f"simulate --game chesan {QUICK} --rows": "deal,winner\n",
    "collate a.txt --html": "<!doctype html>\n<main>\n<h1>On the Kanhu Edition</h1>",
    "export tei": '<?xml version="1.0"?>\n<TEI><bibl><editor>Kanhu Edition</editor></bibl></TEI>',
    "export json": '{"format": 1, "edition": "1.1.0", "notes": []}',
    "export txt --lang zh-Hans": "Kanhu: Pan Zhiheng’s Card Games\nA review of the Kanhu Edition\n",
}


@pytest.fixture
def kanhu(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda command: run_kanhu(capsys, *command.split())


@pytest.mark.slow
@pytest.mark.parametrize(("command", "theirs"), OUTPUTS.items())
def test_only_our_own_output_is_replaced_without_force(kanhu, command, theirs):
    Path("out").write_text(theirs, encoding="utf-8")
    status, _, err = kanhu(f"{command} out")
    assert (status, Path("out").read_text(encoding="utf-8")) == (2, theirs)
    assert "--force" in err
    assert kanhu(f"{command} out --force")[0] == 0
    assert Path("out").read_text(encoding="utf-8") != theirs
    assert kanhu(f"{command} out")[0] == 0


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("match random mine.py:last --rows", "mine.py"),
        ("match random random --rules rule.py --rows", "rule.py"),
        ("simulate edition mine.toml --rows", "mine.toml"),
        ("simulate --player mine.py:last --rows", "mine.py"),
        ("play --opponent mine.py:last --save", "mine.py"),
        ("play --reading mine.toml --save", "mine.toml"),
        ("collate a.txt --html", "a.txt"),
    ],
)
def test_an_input_is_never_replaced(kanhu, command, name, link):
    link(name, "alias")
    status, _, err = kanhu(f"{command} alias --force")
    assert (status, Path("alias").read_text(encoding="utf-8")) == (2, INPUTS[name])
    assert "is an input" in err


@pytest.mark.parametrize("command", ["export txt", "collate a.txt --html"])
def test_the_editions_own_texts_are_never_replaced(kanhu, monkeypatch, tmp_path, command):
    monkeypatch.setattr("kanhu_edition.paths.SOURCE", tmp_path)
    assert "is an input" in kanhu(f"{command} mine.toml --force")[2]


@pytest.mark.parametrize("out", ["a.txt", "a.txt/book.pdf"])
def test_a_refusal_comes_before_the_work(kanhu, monkeypatch, out):
    monkeypatch.setattr("kanhu_edition.site.exports.load_edition", pytest.fail)
    assert kanhu(f"export pdf {out}")[0] == 2


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_command_leaves_no_file_and_no_worker(tmp_path, name, status):
    (tmp_path / "a.py").write_text(
        "import time\ndef slow(view, random):\n    print('playing', flush=True)\n    time.sleep(99)"
    )
    program = "import sys; from kanhu_edition.cli import main; sys.exit(main())"
    arguments = ["match", "a.py:slow", "random", "--workers", "2", "--rows", "new/rows.csv"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        text=True,
    ) as run:
        assert "playing" in run.stderr.readline()
        run.send_signal(getattr(signal, name))
        # The workers share the pipe, so it ends only when they do.
        assert "Traceback" not in run.communicate(timeout=60)[1]
    assert (run.returncode, list(tmp_path.iterdir())) == (status, [tmp_path / "a.py"])


FINGERPRINT = "0b1c2d3e-4f50-5162-8374-8596a7b8c9d0"
PDF = f"%PDF-1.7\n<</ID [({FINGERPRINT}) ({'0' * 32})]>>\nstartxref\n9\n%%EOF\n"
EPUB = f"PK{'.' * 28}mimetypeapplication/epub+zip"


@pytest.mark.parametrize(
    ("format", "content", "is_ours"),
    [
        ("pdf", PDF, True),
        ("pdf", f"{PDF}<</Annot>>{PDF}", False),
        ("pdf", PDF.replace(FINGERPRINT, "0" * 32), False),
        ("epub", EPUB + FINGERPRINT, True),
        ("epub", EPUB, False),
    ],
)
def test_a_book_is_known_by_its_fingerprint(tmp_path, format, content, is_ours):
    (tmp_path / "book").write_bytes(content.encode())
    assert marked(FORMATS[format].mark)(tmp_path / "book") == is_ours
