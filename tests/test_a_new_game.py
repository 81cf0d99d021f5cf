"""A copy of the project is given a game's package, its wording and one entry in the registry."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

TOY = ROOT / "tests/toy_game"
OBSERVED = (
    'format = 1\n[[observation]]\nid = "tie"\ncommand = "high 2m 2s"\nresult = {{ {result} }}\n'
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for name in ("kanhu_rules", "kanhu_edition", "texts"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copytree(TOY / "toy", root / "kanhu_rules/toy")
    shutil.copy(TOY / "wording.toml", root / "texts/wording/toy.toml")
    registry = root / "kanhu_rules/games.py"
    entered = registry.read_text("utf-8").replace("PACKAGES = (", 'PACKAGES = ("toy", ')
    registry.write_text(entered, "utf-8")
    return root


def python(project, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(project)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def kanhu(project, command):
    return python(project, "-m", "kanhu_edition.cli", *command.split())


def printed(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_its_question_is_a_command_with_its_own_option_and_words(project):
    document = json.loads(printed(kanhu(project, "high 1m 3s 2m --json")))
    assert (document["result"], document["reading"]) == ({"taker": 1}, "e2")
    assert [step["text"] for step in document["steps"]] == ["Each shows a card."]
    told = printed(kanhu(project, "high 1m 3s 1s --low --set toy-ties=last --lang zh-TW"))
    assert told.startswith("丙得。\n")


def test_every_reading_varies_its_cruxes_alone(project):
    found = json.loads(printed(kanhu(project, "high 2m 2s --every-reading --json")))["result"]
    assert found["total"] == 2
    assert [(each["result"], each["when"]) for each in found["outcomes"]] == [
        ({"taker": 0}, [{"toy-ties": ["first"]}]),
        ({"taker": 1}, [{"toy-ties": ["last"]}]),
    ]
    assert "B takes it." in printed(kanhu(project, "high 2m 2s --every-reading"))


def test_fit_reads_its_fields_and_refuses_another_games(project):
    (project / "seen.toml").write_text(OBSERVED.format(result='taker = "B"'), "utf-8")
    found = json.loads(printed(kanhu(project, "fit seen.toml --json")))["result"]
    assert (found["forced"], found["nearest"]) == ({"toy-ties": "last"}, "e2+toy-ties=last")
    (project / "seen.toml").write_text(OBSERVED.format(result="winner = 1"), "utf-8")
    assert (
        "line 5: “winner” does not belong here; use taker" in kanhu(project, "fit seen.toml").stderr
    )


def test_a_case_is_found_for_its_crux_and_its_clause_can_be_replaced(project):
    script = (
        "from kanhu_rules import CLAUSES; from kanhu_rules.study import find_case\n"
        "case = find_case('toy-ties', 'last')\n"
        "print(case.command[0], case.proved, *(each.result for each in case.outcomes))\n"
        "print(CLAUSES['toy.winner'].cruxes)"
    )
    assert printed(python(project, "-c", script)).splitlines() == [
        "high False {'taker': 0} {'taker': 1}",
        "('toy-ties',)",
    ]


def test_the_explorer_answers_it(project):
    script = """
from kanhu_edition.explorer.views.comparison import compare
from kanhu_edition.present.html.markup import Messages
from kanhu_edition.text import wording
position = {"ask": "high", "groups": ["1m", "2s"], "low": True, "aside": "3s"}
messages = Messages(wording("en"), {"toy.1": ("toy.html", "toy.1")})
print(compare({"position": position, "sides": [{"reading": ""}] * 2}, messages)["html"])
"""
    html = printed(python(project, "-c", script))
    assert "A takes it." in html
    assert "kanhu high 1m 2s --low --reading edition" in html


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("odds toy", "this cannot be asked of toy"),
        ("simulate --game toy --deals 2", "this cannot be asked of toy"),
        ("settle toy 123m 123s", "“toy” is not a drawing game"),
    ],
)
def test_a_tool_that_cannot_serve_it_says_so(project, command, refusal):
    done = kanhu(project, command)
    assert (done.returncode, done.stdout) == (2, "")
    assert refusal in done.stderr
