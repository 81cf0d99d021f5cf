"""A witness laid alongside the edited text, with scripts and variant graphs folded."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from kanhu_edition.text.collation.locating import Match, Piece
from kanhu_edition.text.collation.texts import ILLEGIBLE, SIGN, BaseText, Transcription

_SHORTEST_REPEAT = 7
# A match may run on by chance over a character or two.
_OVERRUN = 2
_BLANK = "\u3000"
_FEWEST_FOR_A_HABIT = 3
_LONGEST_LOST_END = 3
_NEARBY = 6

#: The signs in a gap, whether punctuation stands with them, and whether we punctuate there too.
_Usage = tuple[tuple[str, ...], bool, bool]


class Edit(NamedTuple):
    """The witness has its letters ``their_start:their_end`` for the edition's ``start:end``."""

    start: int
    end: int
    their_start: int
    their_end: int

    @property
    def size(self) -> int:
        return max(self.end - self.start, self.their_end - self.their_start)

    @property
    def is_one_for_one(self) -> bool:
        return self.end - self.start == self.their_end - self.their_start

    def through(self, later: "Edit") -> "Edit":
        return Edit(self.start, later.end, self.their_start, later.their_end)

    def moved(self, by: int) -> "Edit":
        return Edit(*(place + by for place in self))


def _raw_edits(ours: str, theirs: str, piece: Piece) -> Iterator[Edit]:
    for before, after in pairwise(piece.matches):
        i, j = before.our_end, before.their_end
        for step in Levenshtein.opcodes(ours[i : after.ours], theirs[j : after.theirs]):
            if step.tag != "equal":
                yield Edit(
                    i + step.src_start, i + step.src_end, j + step.dest_start, j + step.dest_end
                )


def _belong_together(ours: str, theirs: str, first: Edit, second: Edit) -> bool:
    """Whether what agrees between two edits is chance, or the pivot of a transposition."""
    agreeing, both = second.start - first.end, first.through(second)
    if 2 * agreeing < min(first.size, second.size):
        return True
    our_side, their_side = ours[both.start : both.end], theirs[both.their_start : both.their_end]
    return agreeing <= 2 and sorted(our_side) == sorted(their_side)


def _placings(ours: str, theirs: str, edit: Edit, room: range) -> Iterator[Edit]:
    """Every place where the same omission or addition could stand, as beside a repeated word."""
    yield edit
    if edit.start == edit.end:
        text, first, last = theirs, edit.their_start, edit.their_end
    elif edit.their_start == edit.their_end:
        text, first, last = ours, edit.start, edit.end
    else:
        return
    by = 0
    while edit.start + by > room.start and text[first + by - 1] == text[last + by - 1]:
        by -= 1
        yield edit.moved(by)
    by = 0
    while edit.end + by < room.stop and text[first + by] == text[last + by]:
        by += 1
        yield edit.moved(by)


def _find_edits(
    base: BaseText, witness: Transcription, piece: Piece, discussed: Sequence[tuple[int, int]]
) -> list[Edit]:
    """The edits in order. One that could stand in a ``discussed`` stretch is put there."""
    ours, theirs = base.folded, witness.folded
    edits: list[Edit] = []
    for edit in _raw_edits(ours, theirs, piece):
        while edits and _belong_together(ours, theirs, edits[-1], edit):
            edit = edits.pop().through(edit)
        edits.append(edit)

    def merit(edit: Edit) -> tuple[bool, bool, int, int]:
        return (
            edit.their_start == edit.their_end and witness.has_sign(edit.their_start),
            any(start <= edit.start and edit.end <= end for start, end in discussed),
            -len(base.split(edit.start, edit.end)),
            witness.is_break(edit.their_start) + witness.is_break(edit.their_end),
        )

    for n, edit in enumerate(edits):
        floor = edits[n - 1].end + 1 if n else piece.ours.start
        ceiling = edits[n + 1].start - 1 if n + 1 < len(edits) else piece.ours.stop
        edits[n] = max(_placings(ours, theirs, edit, range(floor, ceiling)), key=merit)
    return edits


def _counterparts(piece: Piece, edits: Sequence[Edit]) -> dict[int, int]:
    """For each of our characters that has one, the witness's letter in the same place."""
    pairs: dict[int, int] = {}
    ours, theirs = piece.ours.start, piece.theirs.start
    for edit in edits:
        stop = edit.end if edit.is_one_for_one else edit.start
        pairs.update((at, theirs + at - ours) for at in range(ours, stop))
        ours, theirs = edit.end, edit.their_end
    pairs.update((at, theirs + at - ours) for at in range(ours, piece.ours.stop))
    return pairs


class Alignment:
    """Which of our characters the witness covers, what it has for each, and where it differs."""

    def __init__(
        self, base: BaseText, witness: Transcription, pieces: list[Piece], matches: list[Match]
    ) -> None:
        self.base, self.witness, self.pieces = base, witness, pieces
        self.covered = {at for piece in pieces for at in piece.ours}
        self.edits: list[Edit] = []
        self.pairs: dict[int, int] = {}
        discussed = [row[2:] for row in base.entries("emendation") + base.entries("conjecture")]
        for piece in pieces:
            edits = _find_edits(base, witness, piece, discussed)
            self.edits += edits
            self.pairs |= _counterparts(piece, edits)
        votes = [
            witness.letters[theirs] == base.simplified[ours]
            for ours, theirs in self.pairs.items()
            if base.letters[ours] != base.simplified[ours]
            # 后 for 後 may be another word, and so shows nothing of the script.
            and not base.are_two_words(base.letters[ours], base.simplified[ours])
        ]
        # A standard graph for one of our variants (富 for 冨) also votes, hence two thirds.
        self.is_simplified = 3 * sum(votes) > 2 * len(votes)
        #: The passages of which the file has a second copy, which was not compared.
        self.repeated = set(self._repeated(matches))

    def _repeated(self, matches: Sequence[Match]) -> Iterator[str]:
        used = set(self.pairs.values())
        for match in matches:
            # Within a piece, a few words written twice are a variant like any other.
            is_within = any(match.theirs in piece.theirs for piece in self.pieces)
            if match.size < _SHORTEST_REPEAT * (2 if is_within else 1):
                continue
            for start, end in self.base.split(match.ours, match.our_end):
                shift = match.theirs - match.ours
                core = range(start + shift + _OVERRUN, end + shift - _OVERRUN)
                if core and start in self.covered and used.isdisjoint(core):
                    yield self.base.passage_at(start).id

    def is_another_word(self, ours: str, theirs: str) -> bool:
        """Whether the witness means another word by a graph that folds like ours."""
        if not self.base.are_two_words(ours, theirs):
            return False
        return not (self.is_simplified and theirs == self.base.fold(theirs))

    def their_text(self, edit: Edit) -> str:
        return self.witness.letters[edit.their_start : edit.their_end]

    def paired(self, at: int) -> Edit:
        """One of our characters with the witness's letter for it."""
        return Edit(at, at + 1, self.pairs[at], self.pairs[at] + 1)


# A question mark may be punctuation or a graph lost in Big5, a ring a stop or a blot, and a picture
# an illustration or a glyph. So any sign that is not plain punctuation is judged by its place, and
# by how the rest of the file uses it.


def _usage(gap: str, our_stops: str) -> _Usage:
    signs = tuple(re.sub(r"\d+", "0", m[0]) for m in SIGN.finditer(gap) if m["sign"])
    return signs, bool(SIGN.sub("", gap)), bool(our_stops)


def _boxed(gap: str, our_stops: str, most: int) -> str:
    """The gap with a box for each sign, up to ``most``."""
    if not our_stops and not gap.strip(_BLANK):
        return ILLEGIBLE * len(gap[:most])  # Within a clause, a blank cannot be a stop.
    signs = [match for match in SIGN.finditer(gap) if match["sign"] not in (None, ILLEGIBLE)]
    if signs and signs[-1][0] in our_stops:
        signs.pop()  # A question mark that we have too.
    for match in reversed(signs[:most]):
        gap = gap[: match.start()] + ILLEGIBLE + gap[match.end() :]
    return gap


def _lacking(edit: Edit) -> int:
    return (edit.end - edit.start) - (edit.their_end - edit.their_start)


def _shortfalls(alignment: Alignment) -> Iterator[Edit]:
    """The edits, and the few characters by which a piece falls short of a passage's edge."""
    yield from alignment.edits
    base = alignment.base
    for piece in alignment.pieces:
        ours, theirs = piece.ours, piece.theirs
        start, end = base.extent(ours.start).start, base.extent(ours[-1]).stop
        if ours.start - start <= _LONGEST_LOST_END:
            yield Edit(start, ours.start, theirs.start, theirs.start)
        if end - ours.stop <= _LONGEST_LOST_END:
            yield Edit(ours.stop, end, theirs.stop, theirs.stop)


def with_lost_characters(alignment: Alignment) -> Transcription | None:
    """The witness with a box for each sign that stands where it lacks a character, if any does."""
    witness, pairs, stops = alignment.witness, alignment.pairs, alignment.base.punctuation
    # The gaps where the witness lacks nothing, and those of each edit where it is short.
    full = {
        theirs: _usage(gap, stops.get(ours, ""))
        for ours, theirs in pairs.items()
        if pairs.get(ours - 1) == theirs - 1 and (gap := witness.gap(theirs))
    }
    short = [
        (edit, at, stops.get(edit.start, "") + stops.get(edit.end, ""))
        for edit in _shortfalls(alignment)
        if _lacking(edit) > 0
        for at in range(edit.their_start, edit.their_end + 1)
        if witness.gap(at)
    ]
    as_stop = Counter(full.values())
    as_character = Counter(_usage(witness.gap(at), ours) for _, at, ours in short)

    gaps: dict[int, str] = {}
    found: Counter[Edit] = Counter()
    for edit, at, ours in short:
        gap = witness.gap(at)
        usage = _usage(gap, ours)
        if as_stop[usage] < max(_FEWEST_FOR_A_HABIT, as_character[usage]):
            gaps[at] = _boxed(gap, ours, _lacking(edit) - found[edit])
            found[edit] += gaps[at].count(ILLEGIBLE)
    # Among repeated words, as in the table of nines, a loss may be aligned a little way off.
    unexplained = {edit for edit in alignment.edits if found[edit] != _lacking(edit)}
    for edit in unexplained:
        near = range(edit.their_start - _NEARBY, edit.their_end + _NEARBY + 1)
        for at in (at for at in near if at not in full and ILLEGIBLE in gaps.get(at, "")):
            gaps[at] = _boxed(gaps[at], "？", max(0, _lacking(edit) - found[edit]))
        for at in full.keys() & near:
            signs = full[at][0]
            habit = sum(n for usage, n in as_character.items() if usage[0] == signs)
            if signs and habit >= max(_FEWEST_FOR_A_HABIT, as_stop[full[at]] + 1):
                gaps[at] = _boxed(witness.gap(at), "", len(signs))
    return witness.with_gaps(gaps) if any(ILLEGIBLE in gap for gap in gaps.values()) else None
