"""``{kanhu:cards}``, ``{kanhu:rewards}`` and ``{kanhu:pack}``: cards drawn over their captions."""

from base64 import b64encode
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from docutils import nodes
from docutils.parsers.rst.directives import unchanged
from sphinx.util.typing import OptionSpec

from kanhu_edition.present.html.cards import group, leaf, spread
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.sphinxext.nodes import FINISHED, Content, box, only, paragraph, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import Card, Reading, kunshan, parse_cards
from kanhu_rules.cards.art import HEIGHT, WIDTH, Drawable, describe, draw, face
from kanhu_rules.douhu import identify, trick
from kanhu_rules.wording import Name, localised

# A picture inherits no font, and the PDF must not need any but the book's.
_FONTS = ",".join(
    ["Kanhu Roman", *(f"Kanhu Song {s} {n}" for s in ("TC", "SC") for n in (1, 2, 3)), "serif"]
)


class _Group(NamedTuple):
    cards: tuple[Drawable, ...]
    label: str
    earned: str = ""


class _FigureDirective(KanhuDirective):
    def figure(
        self, page: Page, groups: Sequence[_Group], style: str = "", *, own_labels: bool = False
    ) -> nodes.Node:
        """On the site, cards that wrap; in other HTML, a picture of each group; else names."""

        def heading(words: str) -> Content:
            return self.own_words(page, words) if own_labels else words

        pictured, named = [], []
        for cards, *captions in groups:
            words = " ".join(filter(None, captions))
            names = (
                str(localised(cards, page.wording))
                if all(type(card) is Card for card in cards)
                else page.t("outcome.comma").join(card.localised(page.wording) for card in cards)
            )
            picture = _picture(page, cards, names)
            pictured.append(box("div.picture", picture, bool(words) and paragraph(heading(words))))
            named.append(paragraph(heading(words), words and page.t("export.colon"), names))
        if own_labels:
            groups = [each._replace(label=page.worded(each.label)) for each in groups]
        elsewhere = only("html", pictured), only("not html", named)
        drawn = widget(_spread, tuple(groups), elsewhere=elsewhere)
        return box(f"figure.cards.kanhu{style}", drawn, self.caption(page))


def _picture(page: Page, cards: Sequence[Drawable], names: str) -> nodes.image:
    svg = draw({"": cards}, wording=page.wording).replace('"serif"', f'"{_FONTS}"')
    uri = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = nodes.image(uri=uri, alt=names)
    image[FINISHED] = True
    return image


def _spread(page: WebPage, groups: Sequence[_Group]) -> str:
    book = page.messages
    page.use(CARD_STYLES)
    drawn = []
    for cards, label, earned in groups:
        name = book.marked(label)
        reward = tag("span.play-name", name), " ", tag("span.earned", earned)
        leaves = tag("span.leaves", (_leaf(page, card) for card in cards))
        drawn.append(group(leaves, reward if earned else name))
    return spread(drawn, book)


def _leaf(page: WebPage, card: Drawable) -> Html:
    if isinstance(card, Card):
        return leaf(card, page.messages)
    # The sprite that every page carries has only the games' cards.
    drawing = tag("title", describe(card, page.wording)), Html(face(card, page.wording))
    return tag("svg.leaf", drawing, role="img", viewBox=f"0 0 {WIDTH} {HEIGHT}")


class CardsDirective(_FigureDirective):
    """``GROUP / GROUP``. ``:labels:`` names the groups, parted by slashes as they are."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"caption": unchanged, "labels": unchanged}

    def build(self, page: Page) -> Content:
        groups = [parse_cards(words) for words in self.arguments[0].split("/")]
        if not all(groups):
            raise self.error(f"“{self.arguments[0]}” has a group with no card in it")
        given = self.options.get("labels")
        labels = [w.strip() for w in given.split("/")] if given else [""] * len(groups)
        if len(labels) != len(groups):
            raise self.error(f"there are {len(groups)} groups of cards, but {len(labels)} labels")
        return self.figure(page, list(map(_Group, groups, labels)), own_labels=True)


class PackDirective(_FigureDirective):
    """The whole pack of forty: a row to each suit, from its lowest card to its highest."""

    option_spec: ClassVar[OptionSpec] = {"caption": unchanged}

    def build(self, page: Page) -> Content:
        groups = [
            _Group(tuple(card.face for card in cards), page.t(f"pack.{suit}"))
            for suit, cards in kunshan.SUITS.items()
        ]
        return self.figure(page, groups, ".pack")


class RewardsDirective(_FigureDirective):
    """Each line is a trick of 看虎, ``PLAY`` or ``PLAY / PLAY``, which its last play must win."""

    has_content = True
    option_spec: ClassVar[OptionSpec] = {"caption": unchanged, "reading": unchanged}

    def build(self, page: Page) -> Content:
        self.assert_has_content()
        reading = Reading.parse(self.options.get("reading", "edition"))
        groups = [self._winner(page, plays, reading) for plays in self.content if plays.strip()]
        return self.figure(page, groups, ".rewards")

    def _winner(self, page: Page, plays: str, reading: Reading) -> _Group:
        *earlier, last = plays.split("/")
        judged = trick(*earlier, last, reading=reading)
        play = identify(last, reading=reading)
        if play is None or judged.winner != len(earlier):
            raise self.error(f"the last play of “{plays}” does not win under {reading}")
        earned = page.t("rewards.captures" if earlier else "rewards.earns", points=judged.points)
        return _Group(parse_cards(last), Name(play.name).localised(page.wording), earned)
