"""Every example that a page shows is run, and a wrong one fails the build."""

import re
import subprocess
import sys

import pytest
from lxml import html

from kanhu_edition.sphinxext.examples import runnable
from tests.support import prompts_shown

HEAD = "(top)=\n# Examples || 示例\n\n"


def doctest(source, fence="{doctest}"):
    return f"```{fence}\n{source}\n```\n"


WRONG = {
    "value": ">>> 2 + 2\n5",
    "message": ">>> int('x')\nTraceback (most recent call last):\nValueError: another message",
    "ellipsis": ">>> 'a long answer'\n'a ...'",
    "exception": ">>> 1 / 0",
    "skipped": ">>> 2 + 2  # doctest: +SKIP\n5",
    "malformed": ">>> 1\n1\n>>>2 + 2\n5",
}
FENCES = ["pycon", "python", "", "text", "{code-block} python"]
PAGES = {
    "index": doctest(">>> x = 2\n>>> x + 2\n4"),
    **{name: doctest(source) for name, source in WRONG.items()},
    "later": doctest("\n>>> 1\n1\n>>> 2 + 2\n5"),
    **{f"fence{n}": doctest(">>> 2 + 2\n5", fence) for n, fence in enumerate(FENCES)},
    "idle": doctest("2 + 2"),
    "raw": doctest(">>> 1\n1") + doctest("<pre>&gt;&gt;&gt; 2 + 2\n5</pre>", "{raw} html"),
    "leaning": doctest(">>> x = 1") + doctest(">>> x\n1"),
}


@pytest.fixture(scope="module")
def book(shared_miniature):
    pages = {f"{name}.md": HEAD.replace("top", name) + page for name, page in PAGES.items()}
    return shared_miniature(pages)


def test_a_right_example_is_shown_and_passes(book):
    assert "index.md" not in book.warnings
    assert prompts_shown(book.html()) == 2


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_example_fails_at_its_line(book, name):
    assert re.match(rf"source/{name}.md:[457]: WARNING", book.warnings_on(name))


def test_the_line_named_is_that_of_the_prompt_that_fails(book):
    assert book.warnings_on("later").startswith("source/later.md:8: WARNING")


@pytest.mark.parametrize("number", range(len(FENCES)), ids=FENCES)
def test_a_prompt_in_any_other_fence_fails(book, number):
    assert f"source/fence{number}.md:4: WARNING: this example would not be run" in book.warnings


def test_a_prompt_in_prose_fails(miniature):
    page = HEAD + ":::{en}\nOne.\n:::\n:::{zh}\n>>> 2 + 2\n5\n:::\n"
    warnings = miniature({"index.md": page}, "zh-Hant").warnings
    assert "source/index.md:8: WARNING: this example would not be run" in warnings


def test_a_doctest_with_nothing_to_run_fails(book):
    warnings = book.warnings_on("idle")
    assert re.match(r"source/idle.md:5: \w+: the example has no >>> prompt", warnings)


def test_a_prompt_in_raw_html_fails(book):
    assert "source/raw.md:8: WARNING: this example would not be run" in book.warnings


def test_an_example_cannot_lean_on_an_earlier_one(book):
    assert book.warnings_on("leaning").startswith("source/leaning.md:8: WARNING")
    assert "NameError" in book.warnings_on("leaning")


def test_an_example_runs_once_for_all_languages_and_writes_nowhere(miniature, tmp_path):
    tally = tmp_path / "tally"
    source = (
        ">>> from pathlib import Path\n"
        ">>> _ = Path('litter').write_text('')\n"
        f">>> with open({str(tally)!r}, 'a') as file:\n...     _ = file.write('x')"
    )
    pages = {"index.md": HEAD + doctest(source)}
    assert miniature(pages).warnings == ""
    assert prompts_shown(miniature(pages, "zh-Hant", kanhu_runs_checks=False).html()) == 3
    assert tally.read_text() == "x"
    assert not list(tmp_path.rglob("litter"))
    assert not (tmp_path.cwd() / "litter").exists()


def test_autodoc_works_and_its_examples_are_run(miniature, tmp_path, monkeypatch):
    (tmp_path / "documented.py").write_text(
        'def double(n: int) -> int:\n    """Twice ``n``.\n\n    >>> 2 * 2\n    5\n    """\n'
    )
    monkeypatch.syspath_prepend(tmp_path)
    page = HEAD + doctest(".. automodule:: documented\n   :members:", "{eval-rst}")
    book = miniature({"index.md": page})
    assert 'id="documented.double"' in book.html()
    assert 'id="module-documented"' in book.html()
    assert "documented.py" in book.warnings
    assert "2 * 2" in book.warnings


def test_copied_code_runs_when_pasted_into_a_new_interpreter():
    code = runnable(">>> for n in (1, 2):\n...     print(n)\n1\n2\n>>> '三' * 2\n'三三'\n")
    pasted = subprocess.run(
        [sys.executable, "-X", "utf8", "-iq"], input=code, capture_output=True, encoding="utf-8"
    )
    assert pasted.stdout == "1\n2\n'三三'\n"


def test_a_claim_copied_from_its_page_runs_as_it_stands(site, tmp_path):
    page = html.parse(site / "zh-Hans/rules/chesan.html")
    code = page.xpath("//article[contains(@class, 'claim')]//@data-code")[0]
    pasted = subprocess.run(
        [sys.executable, "-X", "utf8", "-iq"],
        input=code,
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
    )
    assert pasted.stdout
    assert "Error" not in pasted.stderr
