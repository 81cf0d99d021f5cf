"""An outcome as HTML: its verdict, its cards, and the steps to it."""

from collections.abc import Iterable, Sequence

from kanhu_edition.present.html.leaves import group, leaves
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.html.phrasebook import Phrasebook
from kanhu_edition.present.html.questions import passed
from kanhu_edition.present.outcomes import conventions_of, verdict
from kanhu_rules import Step
from kanhu_rules.cards import CardSet
from kanhu_rules.questions import Shown
from kanhu_rules.study import Outcome
from kanhu_rules.wording import Name


def outcome_html(
    outcome: Outcome, book: Phrasebook, other: Outcome | None = None, *, folded: bool = False
) -> Html:
    """The result and its steps. Those that ``other`` does not share are marked."""
    style = "p.verdict.refused" if outcome.refusal else "p.verdict"
    steps = step_list(outcome.steps, book, other.steps if other and other.answer else None)
    if folded:
        summary = tag("summary", book.say("explorer.steps", count=len(outcome.steps)))
        steps = tag("details", summary, steps)
    sentences = verdict(outcome, book.wording)
    result = tag(style, (tag("span", book.marked(line), " ") for line in sentences))
    aims = (tag("p.quiet", line) for line in conventions_of(outcome, book.wording))
    return tag("div.outcome", result, aims, _picture(outcome, book), steps)


def step_list(steps: Sequence[Step], book: Phrasebook, other: Sequence[Step] | None = None) -> Html:
    """Each step with a link to its passage, its basis, and a link to its crux."""
    shared = {step.render(book.wording) for step in (steps if other is None else other)}
    items = []
    for step in steps:
        words = step.render(book.wording)
        crux = join(" · ", book.link(step.crux)) if step.crux else None
        basis = tag(f"span.step-{step.basis}", book.name(Name(step.basis)))
        grounds = tag("span.step-grounds", book.link(step.passage), " · ", basis, crux)
        said = book.marked(words)
        items.append(tag("li", said if words in shared else tag("mark", said), " ", grounds))
    return tag("ol.steps", items) if items else Html()


def plays_html(
    plays: Iterable[tuple[str, CardSet]], book: Phrasebook, best: CardSet | None
) -> Html:
    """The plays of one trick, each over the name of its player, with the best one marked."""
    return _drawn([Shown(cards, holder, cards == best) for holder, cards in plays], book)


def _picture(outcome: Outcome, book: Phrasebook) -> Html | None:
    """The cards as this reading would have them played or laid out."""
    if outcome.refusal or not outcome.position:
        return None
    parts = outcome.position.question.picture(outcome.answer, book.wording)
    return tag("div.leaf-spread.small", (_drawn(part, book) for part in parts)) if parts else None


def _drawn(part: Shown | Sequence[Shown], book: Phrasebook) -> Html:
    if not isinstance(part, Shown):
        return tag("span.leaf-row", (_drawn(each, book) for each in part))
    if not part.cards:
        return passed(part.caption, book)
    return group(leaves(part.cards, book), part.caption, marked=part.marked)
