"""The cards of the drawing games as the page shows them: counted, or being laid out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kanhu_edition.explorer.views.book import Book
from kanhu_edition.present.html.leaves import group, leaf, leaves
from kanhu_edition.present.html.markup import Content, Html, tag
from kanhu_rules import Card, Reading
from kanhu_rules.chezhang import Layout, Market, Prize, five
from kanhu_rules.chezhang.layouts import check_size, lay_out
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.study.simulating.trials import Hand
from kanhu_rules.wording import Name


def layouts_of(order: Hand, reading: Reading) -> list[Layout]:
    """The layouts that cards in this order leave to choose from."""
    check_size(rulebook(reading), order)
    return lay_out(rulebook(reading), order)


def counted(markets: Sequence[Market], prizes: Sequence[Prize], book: Book) -> Html:
    """Each market over its count, and any patterns that are paid."""
    drawn = (group(leaves(market.cards, book), count_of(market, book)) for market in markets)
    paid = (
        tag("span.prize", book.say("explorer.draw.prize", name=Name(p.pattern), stake=p.stake))
        for p in prizes
    )
    return tag("span.counted", tag("span.leaf-row", drawn), paid)


@dataclass(frozen=True)
class Arranging:
    """A hand of Draw Five, of which the cards in ``row`` have been put in order."""

    hand: Hand
    row: Hand
    #: Whether the reading leaves the cards as they were drawn.
    is_fixed: bool
    reading: Reading
    book: Book

    def html(self) -> Html:
        return tag(
            "div.private.arranging", None if self.is_fixed else self._cards(), self._choices()
        )

    def _choices(self) -> Iterator[Html]:
        if len(self.row) < len(self.hand):
            return
        for choice, layout in enumerate(layouts_of(self.row, self.reading)):
            words, turn = self.book.say("explorer.draw.lay"), f"{self._places(self.row)}-{choice}"
            button = tag("button.primary", words, type="button", data_turn=turn)
            yield tag("div.offer", counted(layout.markets, layout.prizes, self.book), button)

    def _cards(self) -> Iterator[Html]:
        book, row = self.book, self.row
        held = [self._card(card, (*row, card)) for card in self.hand if card not in row]
        laid = [self._card(card, tuple(c for c in row if c is not card)) for card in row]
        gaps = [tag("span.leaf.no-leaf", n + 1) for n in range(len(row), len(self.hand))]
        best = five(self.hand, reading=self.reading).best.cards
        yield tag(
            "div.leaf-spread",
            self._group(held, "explorer.draw.held") if held else None,
            self._group([*laid, *gaps], "explorer.draw.row"),
        )
        yield tag(
            "p.actions",
            self._button("button.suggest", book.say("explorer.hand.suggest"), best),
            self._button("button", book.say("explorer.compare.clear"), ()) if row else None,
        )

    def _group(self, cards: Sequence[Html], key: str) -> Html:
        words = self.book.say(key)
        return group(tag("span.leaves", cards, role="group", aria_label=words), words)

    def _card(self, card: Card, then: Hand) -> Html:
        return self._button("button.card", leaf(card, self.book), then)

    def _button(self, selector: str, content: Content, then: Hand) -> Html:
        return tag(selector, content, type="button", data_row=self._places(then))

    def _places(self, cards: Hand) -> str:
        return "".join(str(self.hand.index(card)) for card in cards)


def count_of(market: Market, book: Book) -> str:
    """What a market counts, in words."""
    return book.say(f"explorer.result.{'bust' if market.bust else 'market'}", points=market.points)
