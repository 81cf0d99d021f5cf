"""The cases and the claims' cards, in the built site."""

import json
import shlex

import pytest
from lxml import html

from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.cli import main
from kanhu_edition.sphinxext.examples import example_cards
from kanhu_edition.text import load_edition
from kanhu_rules import CRUXES


def read(site, name):
    return html.fromstring((site / "en" / f"{name}.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("crux", CRUXES)
def test_each_flip_changes_the_result_and_its_command_gives_its_steps(site, crux, capsys):
    page = read(site, f"cruxes/{crux}")
    for rival in CRUXES[crux].rivals:
        flip = page.get_element_by_id(f"case-{rival}")
        assert size_note(stored_cases()[f"{crux}={rival}"], "en") in flip.text_content()
        results = []
        for side in (*flip.find_class("flip-default"), *flip.find_class("flip-rival")):
            status = main([*shlex.split(side.find("pre").text_content())[1:], "--json"])
            printed = capsys.readouterr().out
            assert status == (2 if side.find_class("refused") else 0)
            steps = json.loads(printed)["steps"] if printed else []
            for step, item in zip(steps, side.iter("li"), strict=True):
                assert item.text_content().startswith(f"{step['text']} {step['passage']}")
            results.append([part.text_content() for part in side.xpath("div/p | div/div")])
        assert results[0] != results[1]


def test_every_claim_shows_its_cards_and_leads_to_the_explorer(site):
    pages = {game: read(site, f"rules/{game}") for game in ("douhu", "chewu", "chesan")}
    pages["yezipu"] = read(site, "yezipu")
    for claim in load_edition().claims.values():
        article = pages[claim.game].get_element_by_id(claim.id)
        named = [card for row in example_cards(claim.example) for group in row for card in group]
        assert article.xpath(".//use/@href") == [f"#leaf-{card.code}" for card in named]
        links = [href.removeprefix("../") for href in article.xpath(".//@href")]
        assert f"explorer.html?claim={claim.id}#explorer-example" in links
