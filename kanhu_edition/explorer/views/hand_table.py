"""A table of 看虎 as the page shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kanhu_edition.explorer.views.book import Book
from kanhu_edition.explorer.views.deals import player_name
from kanhu_edition.present.html.leaves import backs, group, leaf, leaves, spread
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.html.outcomes import plays_html
from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Game
from kanhu_rules.questions import tally
from kanhu_rules.wording import Name, Seat


@dataclass(frozen=True)
class TableView:
    """The game as ``people`` may see it, while ``mover`` is asked for a move."""

    game: Game
    people: Sequence[int]
    mover: int | None
    book: Book
    #: Whether every card lies face up.
    is_open: bool

    def html(self, caption: str) -> Html:
        game, book = self.game, self.book
        hands = [
            group(self._cards(hand, seat), self._score(seat))
            for seat, hand in enumerate(game.hands)
            if seat != self.mover
        ]
        camp = group(self._cards(game.aside), book.say("explorer.holder.aside"))
        return join(
            tag("p.quiet", caption),
            tag("div.leaf-spread.small", hands, camp if game.aside else None),
            tag("div.cloth", self._cloth()),
            spread([] if self.mover is None else [self._choices(self.mover)], book),
        )

    def prompt(self) -> str:
        """What the mover is to do, or how the hand has ended."""
        game, book = self.game, self.book
        if game.is_over:
            scores = tally(game.scores, book.wording)
            return book.say(f"explorer.hand.{self._ending()}", scores=scores)
        if len(self.people) == 1:
            return self._task()
        return book.say("explorer.hand.turn", seat=Seat(game.turn or 0), task=self._task())

    def _task(self) -> str:
        game, book = self.game, self.book
        if standing := game.view().best:
            key = "reply-or-pass" if CardSet() in game.legal_moves else "reply"
            return book.say(f"explorer.hand.{key}", seat=Seat(standing[0]), cards=standing[1])
        if game.deal.vanguard and not game.moves:
            return book.say("explorer.hand.lead-vanguard", card=game.deal.vanguard)
        return book.say("explorer.hand.lead")

    def place(self, recorded: int) -> str:
        """Where the game stands among the moves of a record."""
        if not (moves := self.game.moves):
            return self.book.say("explorer.hand.before", total=recorded)
        seat, cards = moves[-1]
        played = {"seat": Seat(seat), "cards": cards or Name("pass")}
        return self.book.say("explorer.hand.after", number=len(moves), total=recorded, **played)

    def _ending(self) -> str:
        if len(self.people) > 1 or self.is_open:
            return "over"
        scores, own = self.game.scores, self.game.scores[self.people[0]]
        return "behind" if own < max(scores) else "level" if scores.count(own) > 1 else "ahead"

    def _name(self, seat: int) -> str:
        if self.is_open:
            return self.book.name(Seat(seat))
        return player_name(seat, self.people, self.book)

    def _score(self, seat: int) -> str:
        score = self.game.scores[seat]
        return self.book.say("explorer.hand.score", name=self._name(seat), score=score)

    def _cards(self, cards: CardSet, seat: int | None = None) -> Html:
        shown = self.is_open or [seat] == self.people
        return leaves(cards, self.book) if shown else backs(len(cards), self.book)

    def _choices(self, seat: int) -> Html:
        book = self.book
        choices = (
            tag("label", tag("input", type="checkbox", name="card", value=c.code), leaf(c, book))
            for c in self.game.hands[seat]
        )
        own = tag("span.leaves.own.private", choices, role="group", aria_label=self._name(seat))
        return group(own, self._score(seat))

    def _cloth(self) -> Iterator[Html]:
        """The last trick that was finished, and the one in play."""
        game, book = self.game, self.book
        for trick in game.tricks[-1:]:
            plays = zip(map(self._name, trick.seats), trick.plays, strict=True)
            words = book.say(
                "explorer.hand.last-trick", name=self._name(trick.winner), points=trick.points
            )
            yield tag("div.past", tag("p", words), plays_html(plays, book, trick.winning_play))
        if not game.is_over and (view := game.view()).best:
            current = [(self._name(seat), cards) for seat, cards in view.table]
            words = book.say("explorer.hand.this-trick")
            yield tag("div", tag("p", words), plays_html(current, book, view.best[1]))
        elif game.deal.vanguard and not game.moves:
            vanguard = leaves([game.deal.vanguard], book)
            yield group(vanguard, book.say("explorer.holder.vanguard"))
