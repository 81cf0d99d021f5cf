"""What a witness says of the edition's emendations and conjectures."""

import re
from collections.abc import Callable, Iterator

from kanhu_edition.text.collation.alignment import Alignment
from kanhu_edition.text.collation.edits import Edit
from kanhu_edition.text.collation.results import Testimony, Verdict
from kanhu_edition.text.collation.source import BOXES
from kanhu_edition.text.scripts import han_only

# A conjecture is not in the edited text, so agreement with that text counts against it.
_OF_A_CONJECTURE: dict[Verdict, Verdict] = {"confirms": "contradicts", "contradicts": "confirms"}
_OPENS, _CLOSES = re.compile(r"[(（【〈<{〖]\Z"), re.compile("[)）】〉>}〗]")
_QUERY = re.compile(r"[(（\[［〔]?[?？]")


def _counterparts(alignment: Alignment, start: int, end: int) -> tuple[Edit, Edit]:
    """The witness's letters for a stretch: with any addition at its ends, and without."""
    uneven = [edit for edit in alignment.edits if not edit.is_one_for_one]
    inner = [edit for edit in uneven if edit.start < end and edit.end > start]
    inner += [alignment.paired(at) for at in (start, end - 1) if at in alignment.pairs]
    outer = [edit for edit in uneven if start <= edit.start == edit.end <= end]
    return min(inner + outer).through(max(inner + outer)), min(inner).through(max(inner))


def _may_stand_nearby(alignment: Alignment, start: int, end: int, growth: int) -> bool:
    """Whether an edit close by could be the other reading, which is ``growth`` characters longer.

    A repetition can be aligned with either of its halves, and one lost or changed character in it
    is enough to pin the edit beside the lemma rather than on it.
    """
    return any(
        max(start - edit.end, edit.start - end) < abs(growth)
        and (len(alignment.their_text(edit)) - (edit.end - edit.start)) / growth > 1 / 2
        for edit in alignment.edits
        if growth
    )


def _is_doubted(alignment: Alignment, span: Edit) -> bool:
    """Whether the transcriber has put just these words in brackets, or queried them."""
    before, after = map(alignment.witness.gap, (span.their_start, span.their_end))
    if _OPENS.search(before) and _CLOSES.match(after):
        return True
    return bool(_QUERY.match(after)) and "？" not in alignment.base.punctuation.get(span.end, "")


def _verdict(alignment: Alignment, start: int, end: int, other: str) -> tuple[Verdict, Edit | None]:
    """``confirms`` if the witness has the edited text here, ``contradicts`` if it has ``other``."""
    if start == end or not alignment.covered.issuperset(range(start, end)):
        return "silent", None
    lemma, fold = alignment.base.letters[start:end], alignment.base.fold
    wide, narrow = _counterparts(alignment, start, end)
    # Where the point at issue is the graph itself, only the graph can settle it.
    by_graph = fold(lemma) == fold(other)
    if set(BOXES) & set(alignment.their_text(wide)) or (by_graph and alignment.is_simplified):
        return "silent", None

    def reads(span: Edit, text: str) -> bool:
        theirs = alignment.their_text(span)
        is_alike = fold(theirs) == fold(text) and not any(
            map(alignment.is_another_word, text, theirs)
        )
        agrees = theirs == text if by_graph else is_alike
        return agrees and (span.start, span.end) == (start, end)

    for span in (wide, narrow):
        if reads(span, other):
            return "contradicts", span
    # An addition beside the lemma bears on it only if the point at issue is a longer reading.
    span = wide if len(other) > len(lemma) else narrow
    if not reads(span, lemma):
        return "differs", span
    # With both readings there, as in 天（當作夭）, one is an editor's and we cannot tell which.
    has_both = other not in lemma and other in alignment.their_text(wide)
    if has_both or _is_doubted(alignment, span):
        return "silent", None
    if _may_stand_nearby(alignment, start, end, len(other) - len(lemma)):
        return "silent", None
    return "confirms", span


def testimonies(
    alignment: Alignment, kind: str, is_independent: Callable[[str, str], bool]
) -> Iterator[tuple[Testimony, Edit | None]]:
    """A verdict on each ``emendation`` or ``conjecture``, with the witness's letters for it.

    Agreement with our text counts only if it ``is_independent``, given the passage and the rival
    reading.
    """
    for passage, entry, start, end in alignment.base.entries(kind):
        lemma, other = han_only(entry.lemma), han_only(entry.reading)
        if lemma == other:
            continue  # A matter of punctuation, on which a transcription has no authority.
        verdict, span = _verdict(alignment, start, end, other)
        if verdict == "confirms" and not is_independent(passage.id, other):
            verdict, span = "silent", None
        theirs = alignment.their_text(span) if span else None
        if kind == "emendation":
            yield Testimony(passage.id, other, lemma, theirs, verdict), span
        else:
            verdict = _OF_A_CONJECTURE.get(verdict, verdict)
            yield Testimony(passage.id, lemma, other, theirs, verdict), span
