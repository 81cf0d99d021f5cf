"""Claims in an answer."""

from collections.abc import Iterable

from kanhu_edition.explorer.views.book import Book
from kanhu_edition.present.html.markup import Html, tag


def claim_list(ids: Iterable[str], book: Book, reading: str | None = None) -> Html:
    """Each claim with Pan's words for it, and a button that runs it under ``reading``."""
    return tag("ul.claims-broken", (_claim(id, book, reading) for id in ids))


def _claim(id: str, book: Book, reading: str | None) -> Html:
    words = book.say("explorer.own.see")
    run = tag("button.plain.no-print", words, type="button", data_claim=id, data_reading=reading)
    return tag(
        "li",
        book.marked(book.claims[id].statement),
        " ",
        tag("span.step-grounds", book.link(id), " ", book.linked(book.claims[id].quoted), " "),
        run if reading else None,
    )
