"""The moves of a hand of 看虎 beside best play with open hands."""

from kanhu_edition.explorer.views.book import Book, Reply, Request
from kanhu_edition.explorer.views.hand import Hand
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_rules.cards import CardSet
from kanhu_rules.study import ReviewedMove, review
from kanhu_rules.wording import Name, Seat

#: The search works back from the last move for this long.
REVIEW_SECONDS = 15

_COLUMNS = ("number", "seat", "move", "best", "loss")


def reviewed(request: Request, book: Book) -> Reply:
    """Each move that lost something, as far back as the search can reach."""
    moves = review(Hand(request).game, time_limit=REVIEW_SECONDS)
    reached = [(number, m) for number, m in enumerate(moves, 1) if m.loss is not None]
    if not reached:
        return {"html": tag("p", book.say("explorer.review.beyond"))}
    rows = [_row(number, move, book) for number, move in reached if move.loss]
    scope = "whole" if len(reached) == len(moves) else "ending"
    heads = (tag("th", book.say(f"cli.review.{name}"), scope="col") for name in _COLUMNS)
    table = tag("table", tag("thead", tag("tr", heads)), tag("tbody", rows))
    said = book.say(f"explorer.review.{scope}", count=len(rows), first=reached[0][0])
    return {
        "html": join(
            tag("p", said),
            tag("div.scroll", table) if rows else None,
            tag("p.quiet", book.say("explorer.review.caution")),
        )
    }


def _row(number: int, move: ReviewedMove, book: Book) -> Html:
    def cards(played: CardSet | None) -> Html:
        return book.marked(book.name(played or Name("pass")))

    words = book.say("explorer.review.show", number=number)
    show = tag("button.plain", number, type="button", data_at=number - 1, aria_label=words)
    cells = show, book.name(Seat(move.seat)), cards(move.move), cards(move.best), f"{move.loss:g}"
    return tag("tr", (tag("td", cell) for cell in cells))
