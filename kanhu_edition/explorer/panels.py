"""``{kanhu:explorer}`` and ``{kanhu:sheet}``: the explorer's panels, and sheets to print."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition import text
from kanhu_edition.explorer.bundle import INDEX, STATIC, add_python, as_script, explorer_data
from kanhu_edition.explorer.lesson import DealDirective, ExplorerRole, TrickDirective
from kanhu_edition.explorer.views.comparison import SIDES, compare
from kanhu_edition.explorer.views.data import ExplorerData
from kanhu_edition.explorer.views.deals import PEOPLE
from kanhu_edition.explorer.views.drawing_games import HAS_LAYOUTS
from kanhu_edition.explorer.views.fitting import rows_in
from kanhu_edition.explorer.views.hand import OPPONENTS
from kanhu_edition.explorer.views.sheet import OUTLINES, printable, sheet_html
from kanhu_edition.export.citation import game_title
from kanhu_edition.present.html.cards import backs, leaf
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.present.outcomes import typed
from kanhu_edition.sphinxext import METADATA
from kanhu_edition.sphinxext.nodes import Content
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import site_only
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import CRUXES, Reading, Suit, parse_cards
from kanhu_rules.cards import CARDS
from kanhu_rules.douhu import PACK
from kanhu_rules.games import GAMES
from kanhu_rules.questions import options_of, questions
from kanhu_rules.readings import NAMED
from kanhu_rules.wording import Seat

_OPENING_QUESTION = next(iter(questions()))
_OPENING_READINGS = ("edition", "guide")
_SHEET_ASSETS = ("sheets.css", "sheets.js")
_PACK = "pack"


def _compare(page: WebPage) -> dict[str, object]:
    book = page.messages
    written = as_script(explorer_data(page.edition, page.lang, book).dumps())
    samples = {
        ask: [typed(parse_cards(group), book.wording) for group in question.sample]
        for ask, question in questions().items()
    }
    # So that the page has something to show before Python starts, and where it cannot.
    opening = {
        "position": {"ask": _OPENING_QUESTION, "groups": samples[_OPENING_QUESTION]},
        "sides": [{"reading": name} for name in _OPENING_READINGS],
    }
    return {
        "files": {
            "index": _python(page),
            "phrasebook": page.download("explorer/phrasebook.js", written),
        },
        **_questions(),
        "samples": samples,
        "ask": _OPENING_QUESTION,
        "seats": _seats(page),
        "suits": [
            [(typed([card], book.wording), leaf(card, book)) for card in CARDS if card.suit == suit]
            for suit in reversed(Suit)
        ],
        "sides": dict(zip(SIDES, map(Reading.named, _OPENING_READINGS), strict=True)),
        "cruxes": [
            (CRUXES[id], page.edition.cruxes[id]) for id in CRUXES if id in page.edition.cruxes
        ],
        "answer": compare(opening, book),
    }


def _draw(page: WebPage) -> dict[str, object]:
    seats = {game: questions()[game].most_groups for game in HAS_LAYOUTS}
    players = {count: count for count in range(2, max(seats.values()) + 1)}
    return _table(page, ("computer", PEOPLE)) | {"seats": seats, "players": players}


def _table(page: WebPage, opponents: Iterable[str]) -> dict[str, object]:
    return {
        "backs": backs(len(PACK), page.messages),
        "opponents": {each: page.t(f"explorer.opponent.{each}") for each in opponents},
    }


def _hypothesis(page: WebPage) -> dict[str, object]:
    paths = sorted(Path(page.env.srcdir, "hypotheses").glob("*.py"))
    return {"worked": {path.name: path.read_text(encoding="utf-8") for path in paths}}


def _fit(page: WebPage) -> dict[str, object]:
    path = Path(page.env.srcdir, "observations", "web-guide.toml")
    rows = rows_in(path, page.messages, page.wording) if path.exists() else None
    worked = json.dumps(rows, ensure_ascii=False) if rows else ""
    return {**_questions(), "seats": _seats(page), "worked": worked}


def _sheet(page: WebPage) -> dict[str, object]:
    page.use(*_SHEET_ASSETS)
    return {"games": {game: page.t(f"name.{game}") for game in OUTLINES}}


def _questions() -> dict[str, object]:
    """With each option, the ids of the questions that take it."""
    asked = questions()
    options = [
        (name, option, " ".join(id for id in asked if name in asked[id].options))
        for name, option in options_of(asked.values()).items()
    ]
    return {"questions": asked, "options": options, "games": GAMES}


def _seats(page: WebPage) -> list[str]:
    most = max(question.most_groups for question in questions().values())
    return [page.messages.name(Seat(seat)) for seat in range(most)]


def _example(page: WebPage) -> dict[str, object]:
    claims = page.edition.claims.values()
    examples = {c.id: {"source": c.example, "address": page.href(c.id)} for c in claims}
    return {
        "examples": page.download("explorer/examples.js", as_script(examples)),
        "games": {
            game_title(page.edition, game, page.lang): {
                claim.id: text.plain(claim.statement, page.lang, page.edition)
                for claim in claims
                if claim.game == game
            }
            for game in dict.fromkeys(claim.game for claim in claims)
        },
    }


def _python(page: WebPage) -> str:
    """Languages that are built side by side share one Python, which stands above them."""
    top = "../" if page.env.config.kanhu_languages else ""
    if not top:
        add_python(Path(page.builder.outdir))
    return page.url(top + INDEX)


_PANELS: dict[str, Callable[[WebPage], dict[str, object]]] = {
    "compare": _compare,
    "hand": partial(_table, opponents=OPPONENTS),
    "draw": _draw,
    "hypothesis": _hypothesis,
    "fit": _fit,
    "example": _example,
    "sheet": _sheet,
}


class Panel(KanhuDirective):
    """A panel by name. They call on one another, so a page should have them all."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (name,) = self.arguments
        if name not in _PANELS:
            raise self.error(f"the explorer has no panel {name}; use {', '.join(_PANELS)}")
        return site_only(page, _panel, name)


def _panel(page: WebPage, name: str) -> str:
    page.use(CARD_STYLES, "explorer.css", "explorer.js")
    return page.render(f"explorer/templates/{name}.html", named=NAMED, **_PANELS[name](page))


class Sheet(KanhuDirective):
    """``pack``, to cut out; or a game's id, for its sheet under the edition's reading."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (name,) = self.arguments
        if name not in (known := (_PACK, *OUTLINES)):
            raise self.error(f"there is no sheet {name}; use {', '.join(known)}")
        return site_only(page, _printed, name)


def _printed(page: WebPage, name: str) -> str:
    page.use(CARD_STYLES, *_SHEET_ASSETS)
    data = explorer_data(page.edition, page.lang, page.messages)
    return _pack(data) if name == _PACK else sheet_html(name, Reading.named("edition"), data)


def _pack(data: ExplorerData) -> Html:
    """One pack for all the games."""
    tiger, drawing = GAMES["douhu"].pack, GAMES["chewu"].pack
    spare = {"tiger": drawing - tiger, "drawing": tiger - drawing}
    codes = {f"{name}_code": " ".join(c.code for c in cards) for name, cards in spare.items()}
    note = data.say("sheet.pack", count=len(tiger | drawing), **spare, **codes)
    cards = tag("div.cut-out", (leaf(card, data) for card in tiger | drawing))
    return printable(tag("p.sheet-note", data.marked(note)), cards, data=data)


def _add_static_files(app: Sphinx) -> None:
    if SITE in app.tags:
        own = [str(path) for path in sorted(STATIC.iterdir()) if path.is_file()]
        app.config.html_static_path = [*own, *app.config.html_static_path]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("kanhu_edition.sphinxext")
    app.add_directive_to_domain("kanhu", "explorer", Panel)
    app.add_directive_to_domain("kanhu", "sheet", Sheet)
    app.add_directive_to_domain("kanhu", "deal", DealDirective)
    app.add_directive_to_domain("kanhu", "trick", TrickDirective)
    app.add_role_to_domain("kanhu", "explorer", ExplorerRole())
    app.connect("builder-inited", _add_static_files)
    return METADATA
