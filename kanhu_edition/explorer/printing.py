"""``{kanhu:sheet} NAME``: the pack to cut out, or a game's sheet under the edition's reading."""

from kanhu_edition.explorer.bundle import book_of
from kanhu_edition.explorer.views.data import ExplorerData
from kanhu_edition.explorer.views.sheet import OUTLINES, printable, sheet_html
from kanhu_edition.present.html.cards import leaf
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.sphinxext.nodes import Content, line, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import Reading
from kanhu_rules.games import GAMES

ASSETS = ("sheets.css", "sheets.js")
_PACK = "pack"


class Sheet(KanhuDirective):
    """``pack``, or a game's id."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (name,) = self.arguments
        if name not in (known := (_PACK, *OUTLINES)):
            raise self.error(f"there is no sheet {name}; use {', '.join(known)}")
        return widget(_sheet, name, elsewhere=line("p.quiet", page.t("site.site-only")))


def _sheet(page: WebPage, name: str) -> str:
    page.use(CARD_STYLES, *ASSETS)
    data = book_of(page.edition, page.lang, page.phrasebook)
    return _pack(data) if name == _PACK else sheet_html(name, Reading.named("edition"), data)


def _pack(data: ExplorerData) -> Html:
    """One pack for all the games."""
    tiger, drawing = GAMES["douhu"].pack, GAMES["chewu"].pack
    spare = {"tiger": drawing - tiger, "drawing": tiger - drawing}
    codes = {f"{name}_code": " ".join(c.code for c in cards) for name, cards in spare.items()}
    note = data.say("sheet.pack", count=len(tiger | drawing), **spare, **codes)
    cards = tag("div.cut-out", (leaf(card, data) for card in tiger | drawing))
    return printable(tag("p.sheet-note", data.marked(note)), cards, data=data)
