"""Where a transcription pauses otherwise than the edited text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanhu_edition.text.collation.alignment import Alignment, Edit
from kanhu_edition.text.collation.results import StopsCompared

STOPS = "，。、；：？！"
# A ring or a dot that stands for no lost character is the stop of older books.
_AS_OURS = str.maketrans(",.;:?!○〇◦•·・", "，。；：？！。。。。。。")
_NO_STOPS = re.compile(r"\.{2,}|\n\s*\d+[.、]|[0-9A-Za-z][.:,](?=[/0-9A-Za-z])")
#: With this many stops to go by, having none, or one mark for all, is the way of the whole file.
_FEWEST_FOR_A_HABIT = 10
#: A stop that is lacking, and one added within this many characters, are one that has moved.
_FARTHEST_MOVE = 3


class Pause(NamedTuple):
    """The stops of both texts after our character ``at``, which is the witness's ``their_at``."""

    at: int
    their_at: int
    ours: str
    theirs: str


def _stops(gap: str) -> str:
    marks = _NO_STOPS.sub("", unicodedata.normalize("NFKC", gap)).translate(_AS_OURS)
    return "".join(dict.fromkeys(mark for mark in marks if mark in STOPS))


def _pauses(alignment: Alignment, edits: Sequence[Edit]) -> Iterator[Pause]:
    """Each place where either text has a stop, unless the words around it are in question."""
    partners, unsettled = dict(alignment.pairs), set[int]()
    for edit in edits:
        if edit.is_one_for_one:
            partners[edit.end - 1] = edit.their_end - 1
            unsettled.update(range(edit.start, edit.end - 1))
        else:
            unsettled.update(range(edit.start - 1, edit.end))
    ends = {piece.ours[-1] for piece in alignment.pieces}
    for at in sorted(partners.keys() - unsettled):
        ours = _stops(alignment.base.punctuation.get(at + 1, ""))
        theirs = _stops(alignment.witness.gap(partners[at] + 1))
        # An extract may break off before its last stop.
        if theirs or (ours and at not in ends):
            yield Pause(at, partners[at], ours, theirs)


def _is_unchanged(alignment: Alignment, at: int) -> bool:
    graphs = alignment.base.letters[at] + alignment.base.simplified[at] * alignment.is_simplified
    return at in alignment.pairs and alignment.witness.letters[alignment.pairs[at]] in graphs


def _is_move(alignment: Alignment, first: Pause, second: Pause) -> bool:
    base, between = alignment.base, range(first.at + 1, second.at + 1)
    is_earlier, is_later = not (first.ours or second.theirs), not (first.theirs or second.ours)
    return (
        (is_earlier or is_later)
        and len(between) <= _FARTHEST_MOVE
        and base.index(first.at) == base.index(second.at)
        and all(_is_unchanged(alignment, at) for at in between)
    )


def compare_stops(
    alignment: Alignment, edits: Sequence[Edit]
) -> tuple[StopsCompared, list[list[Pause]]]:
    """How far the stops can be compared, and each difference: one pause, or two for a move."""
    pauses = list(_pauses(alignment, edits))
    theirs = [pause.theirs for pause in pauses if pause.theirs]
    if not theirs and len(pauses) >= _FEWEST_FOR_A_HABIT:
        return "none", []
    has_one_mark = len(set(theirs)) == 1 and len(theirs) >= _FEWEST_FOR_A_HABIT
    differences: list[list[Pause]] = []
    for previous, pause in zip([None, *pauses], pauses, strict=False):
        if pause.ours == pause.theirs or (has_one_mark and pause.ours and pause.theirs):
            continue
        if previous and differences[-1:] == [[previous]] and _is_move(alignment, previous, pause):
            differences[-1].append(pause)
        else:
            differences.append([pause])
    return "places" if has_one_mark else "marks", differences
