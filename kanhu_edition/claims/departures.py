"""How a reading departs from the edition: from Pan's words, an inference, or a convention."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from kanhu_edition.text import Claim, Edition, Language, Span, wording
from kanhu_edition.text.anchors import unstated
from kanhu_edition.text.model import ClaimBasis
from kanhu_edition.text.scripts import han_only, in_script


class Quotation(NamedTuple):
    """Some of Pan's words, and the passage in which they stand."""

    words: str
    passage: str


def departures(edition: Edition, broken: Iterable[str]) -> dict[ClaimBasis, tuple[Claim, ...]]:
    """The claims with these ids, by basis. The gravest basis comes first; none is empty.

    To break a ``stated`` claim is to contradict Pan, to break an ``inferred`` one is to give up
    an inference of the edition, and to break a ``convention`` is only to change it.

    >>> from kanhu_edition.claims import departures
    >>> from kanhu_edition.text import load_edition
    >>> list(departures(load_edition(), ["winner-leads-next", "wealth-earns-eight"]))
    ['stated', 'convention']
    """
    claims = [edition.claims[id] for id in broken]
    return {
        basis: found
        for basis in get_args(ClaimBasis)
        if (found := tuple(claim for claim in claims if claim.basis == basis))
    }


def quotations(edition: Edition, claim: Claim, lang: Language) -> tuple[Quotation, ...]:
    """The words in which Pan states the claim, in the reader's script; none if he does not."""
    return tuple(
        Quotation(in_script(edition, words, lang), passage)
        for words in claim.words
        for passage in _passages_with(edition, claim, words)
    )


def _passages_with(edition: Edition, claim: Claim, words: str) -> Iterable[str]:
    own = {span: han_only(edition.words_at(span)) for span in claim.spans}
    whole = [span for span in own if own[span] == han_only(words)]
    # Words that run on from one passage into the next are cited by the first.
    starts = whole or [span for span in own if han_only(words).startswith(own[span])][:1]
    return dict.fromkeys(span.passage for span in starts)


def quoted(edition: Edition, claim: Claim, lang: Language) -> str:
    """Pan's words for the claim on one line, passage by passage."""
    words, by_passage = wording(lang), dict[str, str]()
    for quotation in quotations(edition, claim, lang):
        marked = words["departure.quoted"].format(words=quotation.words)
        by_passage[quotation.passage] = by_passage.get(quotation.passage, "") + marked
    cited = (words["departure.cited"].format(words=w, passage=id) for id, w in by_passage.items())
    return " ".join([*cited, word_for_word(edition, claim, lang)]).strip()


def word_for_word(edition: Edition, claim: Claim, lang: Language) -> str:
    """For a reader of English, the sense of each word that the claim quotes."""
    others = unstated(edition, claim)
    return senses_of(edition, [span for span in claim.spans if span not in others], lang)


def senses_of(edition: Edition, spans: Iterable[Span], lang: Language) -> str:
    """For a reader of English, the sense of each word in these spans."""
    senses = (
        " · ".join(
            w.gloss for w in edition.passages[span.passage].words if span.meets(w.start, w.end)
        )
        for span in spans
        if lang == "en"
    )
    glossed = " / ".join(dict.fromkeys(filter(None, senses)))
    return glossed and wording(lang)["departure.glossed"].format(senses=glossed)
