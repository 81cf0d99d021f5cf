"""Cards on a page. Each face is defined once, in the sprite, and then only referred to."""

from collections.abc import Iterable

from kanhu_edition.present.html.markup import Content, Html, Messages, tag
from kanhu_rules.cards import CARDS, Card
from kanhu_rules.cards.art import BACK, HEIGHT, WIDTH, describe, face


def sprite(messages: Messages) -> Html:
    """Every face and the back. A page that shows cards needs it once."""
    faces = {**{card.code: face(card, messages.wording) for card in CARDS}, "back": BACK}
    symbols = (
        tag("symbol", Html(drawing), id=f"leaf-{name}", viewBox=f"0 0 {WIDTH} {HEIGHT}")
        for name, drawing in faces.items()
    )
    notice = messages.say("leaf.schematic")
    return tag("svg.leaf-sprite", symbols, aria_hidden="true", data_schematic=notice)


def leaf(card: Card, messages: Messages) -> Html:
    """One card, face up."""
    name = tag("title", describe(card, messages.wording))
    return tag("svg.leaf", name, tag("use", href=f"#leaf-{card.code}"), role="img")


def backs(count: int, messages: Messages) -> Html:
    """So many cards, face down."""
    back = tag("svg.leaf", tag("use", href="#leaf-back"), aria_hidden="true")
    label = messages.say("leaf.backs", count=count)
    return tag("span.leaves.face-down", [back] * count, role="img", aria_label=label)


def leaves(cards: Iterable[Card], messages: Messages) -> Html:
    """Cards side by side, in the order given."""
    return tag("span.leaves", (leaf(card, messages) for card in cards))


def group(cards: Content, caption: Content = None, *, marked: bool = False) -> Html:
    """Drawn cards over their caption."""
    words = tag("span.leaf-caption", caption) if caption else None
    return tag("span.leaf-group" + ".marked" * marked, cards, words)


def spread(groups: Iterable[Html], messages: Messages) -> Html:
    """Groups in a row, with the notice that the drawings are schematic."""
    notice = tag("span.schematic", messages.say("leaf.schematic"), save_button(messages))
    return tag("div.leaf-spread", groups, notice)


def save_button(messages: Messages) -> Html:
    """The control that saves the cards among which it stands as a picture."""
    words = messages.say("leaf.save")
    return tag("button.save-picture.needs-script.no-print", type="button", aria_label=words)
