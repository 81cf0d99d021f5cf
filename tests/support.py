"""What tests of every layer share."""

import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html

from kanhu_edition.cli import main
from kanhu_rules import CRUXES, Reading

ROOT = Path(__file__).resolve().parent.parent


def need(found, what):
    """Return `found`. Without it, skip the test; under CI, where nothing may be skipped, fail."""
    if found:
        return found
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is missing, and CI may skip nothing")
    return pytest.skip(f"{what} is missing")


def need_program(name):
    return need(shutil.which(name), name)


def prompts_shown(page):
    """How many Python prompts a reader of this HTML sees."""
    blocks = html.fromstring(page).iter("pre")
    return sum(len(re.findall(r"^>>>(?: |$)", block.text_content(), re.M)) for block in blocks)


def cards_drawn(element):
    """The code of each card that is drawn within this element of a page."""
    return [href.removeprefix("#leaf-") for href in element.xpath(".//use/@href")]


def doctests_run(out):
    """How many statements Sphinx's doctest builder ran, and how many of them failed."""
    summary = (out / "output.txt").read_text("utf-8").partition("Doctest summary")[2]
    return tuple(map(int, re.findall(r"\d+", summary)[:2]))


SUM_PAGE = "({0})=\n# {0} || 頁\n\n```{{doctest}}\n>>> 2 + 2\n{1}\n```\n"


def small_book(root):
    """A project of two pages, for `build_site`."""
    shutil.copytree(ROOT / "texts", root / "texts")
    (root / "source").mkdir()
    for name in ("index", "other"):
        (root / f"source/{name}.md").write_text(SUM_PAGE.format(name, 4), encoding="utf-8")
    settings = 'kanhu_whole_book = False\nsuppress_warnings = ["toc.not_included"]\n'
    (root / "conf.py").write_text((ROOT / "conf.py").read_text("utf-8") + settings, "utf-8")
    return root


def dead_links(site):
    """Each link or asset in a built site that leads nowhere, and each anchor that stands twice."""
    anchors, links, dead = {}, {}, []
    for path in site.rglob("*.html"):
        page = html.parse(path)
        ids = Counter(page.xpath("//*[not(ancestor::svg)]/@id"))
        dead += [f"{path.name}: #{id} twice" for id, count in ids.items() if count > 1]
        anchors[path] = {"", *ids}
        for link in page.xpath("//a/@href | //link/@href | //@src | //@action"):
            if not (url := urlsplit(link)).scheme:
                target = os.path.normpath(path.parent / unquote(url.path)) if url.path else path
                # A fragment with a value in it is a page's state, and not a place.
                links.setdefault((target, "" if "=" in url.fragment else url.fragment), path)
    for (target, anchor), user in links.items():
        file = Path(target, "index.html") if Path(target).is_dir() else Path(target)
        if not file.is_file() or anchor not in anchors.get(file, {""}):
            dead.append(f"{user.relative_to(site)}: {target}#{anchor}")
    return dead


def random_reading(rng):
    """Each crux takes a rival option about one time in three."""
    rivals = {id: rng.choice(crux.rivals) for id, crux in CRUXES.items() if rng.random() < 1 / 3}
    return Reading(rivals)


def preference(scores, seat):
    """The order of outcomes that the solver's documentation promises."""
    if len(scores) == 2:
        return (scores[seat] - scores[1 - seat],)
    others = [scores[(seat + 1) % 3], scores[(seat + 2) % 3]]
    return scores[seat] - sum(others) / 2, scores[seat], -others[0]


def minimax(game):
    """Every line tried through the public game, with no table and no pruning."""
    if game.is_over:
        return game.scores, ()
    seat, outcomes = game.turn, []
    for move in list(game.legal_moves):
        game.push(move)
        scores, line = minimax(game)
        game.pop()
        outcomes.append((scores, (str(move) or "pass", *line)))
    return max(outcomes, key=lambda outcome: preference(outcome[0], seat))


def mutated(text, rng, alphabet):
    """The text with a few characters dropped, added, replaced or repeated."""
    signs = list(text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(signs) + 1)
        signs[at : at + rng.randint(0, 3)] = rng.choices(alphabet + text, k=rng.randint(0, 3))
    return "".join(signs)


def run_kanhu(capsys, *arguments):
    """The command's exit status, output and errors."""
    status = main([str(argument) for argument in arguments])
    printed = capsys.readouterr()
    return status, printed.out, printed.err


def result_of(capsys, *arguments):
    """The JSON `result` of a command that must succeed without complaint."""
    status, out, err = run_kanhu(capsys, *arguments, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)["result"]


def bare_chinese(text):
    """The lines with Chinese that is neither in brackets after English, nor glossed."""
    unglossed = re.sub(r"(?<=[A-Za-z0-9”] )\([^()]*\)|「.*」.* Word for word: ", "", text)
    return [line for line in unglossed.splitlines() if re.search("[\u3400-\u9fff]", line)]


FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}

#: A text file's bytes as editors save it and as people type it.
SAVED_FORMS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "capitals": lambda text: text.upper().encode(),
    "spaced": lambda text: text.replace(" ", " \u3000\t").replace("\n", " \n\n").encode(),
    "full-width": lambda text: text.translate(FULL_WIDTH).encode(),
    "curly-quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text).encode(),
}
