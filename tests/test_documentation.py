"""The README and the manual, run as a reader would run them."""

import doctest
import re
import shlex

import pytest

from tests.support import ROOT, run_kanhu

FENCE = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "source").rglob("*.md")))
    if "```console" in page.read_text(encoding="utf-8")
]


def fences(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_command_prints_what_its_page_shows(page, capsys, tmp_path, monkeypatch):
    """A fence whose first line is a comment such as `# mine.toml` is saved under that name."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "source").symlink_to(ROOT / "source")
    monkeypatch.delenv("KANHU_BASE_URL", raising=False)
    ran = 0
    for language, body in fences(page):
        if name := re.match(r"# ([\w-]+\.\w+)\n", body):
            (tmp_path / name[1]).write_text(body, encoding="utf-8")
        if language != "console":
            continue
        for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command)
            assert program == "kanhu"
            _, out, err = run_kanhu(capsys, *arguments)
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, (out + err).strip(), re.DOTALL), f"{command}\n{out}{err}"
            ran += 1
    assert ran > 0


def test_the_readmes_python_runs():
    source = "".join(body for language, body in fences(ROOT / "README.md") if language == "pycon")
    example = doctest.DocTestParser().get_doctest(source, {}, "README", "README.md", 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


def test_the_readmes_links_lead_to_files():
    targets = re.findall(r"\]\(([^)#:]+)[)#]", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []
