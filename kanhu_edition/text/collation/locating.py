"""Finding the edition's text in a file that may hold anything else besides.

Exact matches are found in one pass over the file and chained into pieces, so the time grows in
step with the file's length, and the chapters may stand in any order. The pieces are then parted
where they are extracts, and carried out to their true ends.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import log2
from operator import attrgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from kanhu_edition.text.collation.texts import BaseText, Transcription
from kanhu_rules import InvalidFileError

#: A longer gap is text that the witness does not cover, rather than an omission.
_LONGEST_OMISSION = 60
#: A longer insertion is other text, rather than an addition.
_LONGEST_ADDITION = 1000
#: Fewer matching characters than this may be a quotation that both works share.
_FEWEST_TO_BE_RELATED = 30
#: With this many passages in the runs on the two sides of a gap, the witness is continuous.
_FEWEST_TO_BE_CONTINUOUS = 5
_MOST_MATCHES = 20_000

_SEED = 4
_FEWEST_IN_A_PIECE = 12
_FEWEST_IN_AN_EXTRACT = 6
_PREDECESSORS = 40
# A short match is less likely to be chance if it is the very opening or close of a chapter.
_AT_AN_EDGE = 2.0
_LONGEST_SKIP = 20
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)
_REACH = 12
_REACH_OVER_A_NOTE = 2 * _REACH
_LONGEST_LOOSE_END = 3
_COST_OF_A_PARTING = 1.5


class Match(NamedTuple):
    """``size`` characters that agree, at ``ours`` in the edition and ``theirs`` in the witness."""

    ours: int
    theirs: int
    size: int

    @property
    def our_end(self) -> int:
        return self.ours + self.size

    @property
    def their_end(self) -> int:
        return self.theirs + self.size

    def clipped(self, ours: range, theirs: range) -> "Match":
        skip = max(0, ours.start - self.ours, theirs.start - self.theirs)
        size = min(self.size, ours.stop - self.ours, theirs.stop - self.theirs) - skip
        return Match(self.ours + skip, self.theirs + skip, size)


@dataclass(frozen=True)
class Piece:
    """A stretch of the edition that the witness has, as matches in order and without overlap."""

    matches: tuple[Match, ...]

    @property
    def ours(self) -> range:
        return range(self.matches[0].ours, self.matches[-1].our_end)

    @property
    def theirs(self) -> range:
        return range(self.matches[0].theirs, self.matches[-1].their_end)

    @property
    def agreement(self) -> int:
        return sum(match.size for match in self.matches)

    def cut(self, is_parted: Callable[[Match, Match], bool]) -> list["Piece"]:
        """The piece in parts, cut between each two matches for which ``is_parted`` holds."""
        cuts = [n for n, pair in enumerate(pairwise(self.matches), 1) if is_parted(*pair)]
        return [Piece(self.matches[a:b]) for a, b in pairwise([0, *cuts, len(self.matches)])]


def _longest_match(ours: str, theirs: str, place: int, at: int) -> Match:
    back, on = 0, _SEED
    while back < min(place, at) and ours[place - back - 1] == theirs[at - back - 1]:
        back += 1
    while place + on < len(ours) and ours[place + on] == theirs[at + on : at + on + 1]:
        on += 1
    return Match(place - back, at - back, back + on)


def _exact_matches(ours: str, theirs: str) -> Iterator[Match]:
    """The exact matches, each as long as it can be made, in the witness's order."""
    places: dict[str, list[int]] = {}
    for place in range(len(ours) - _SEED + 1):
        places.setdefault(ours[place : place + _SEED], []).append(place)
    reached: dict[int, int] = {}  # How far the last match went, by the offset between the texts.
    for run in re.finditer(f"[{''.join(sorted(set(ours)))}]{{{_SEED},}}", theirs):
        at, last = run.start(), run.end() - _SEED
        while at <= last:
            next_at = at + 1
            for place in places.get(theirs[at : at + _SEED], ()):
                if reached.get(at - place, 0) <= at:
                    match = _longest_match(ours, theirs, place, at)
                    reached[at - place] = match.their_end
                    # Pan repeats his formulas, but deep inside a long match none can be a rival.
                    next_at = max(next_at, match.their_end - _FEWEST_IN_A_PIECE)
                    yield match
            at = next_at


def find_matches(base: BaseText, witness: Transcription, name: str) -> list[Match]:
    matches = list(islice(_exact_matches(base.folded, witness.folded), _MOST_MATCHES + 1))
    if len(matches) > _MOST_MATCHES:
        raise InvalidFileError(
            "transcription-repetitive",
            "{path} echoes the edition in more than {limit} places; "
            "cut it down to one copy of Pan's text",
            path=name,
            limit=_MOST_MATCHES,
        )
    return matches


# Chains of matches


def _after(earlier: Match, later: Match) -> Match:
    return later.clipped(
        range(earlier.our_end, later.our_end), range(earlier.their_end, later.their_end)
    )


def _gain(earlier: Match, later: Match) -> float | None:
    """What ``later`` adds to a chain that ends with ``earlier``, if it can follow at all."""
    rest = _after(earlier, later)
    omitted, added = rest.ours - earlier.our_end, rest.theirs - earlier.their_end
    if rest.size <= 0 or omitted > _LONGEST_OMISSION or added > _LONGEST_ADDITION:
        return None
    return rest.size - min(omitted, added) / 3 - 1.5 * log2(1 + abs(omitted - added))


def _best_chain(matches: Sequence[Match], ours: range) -> Piece:
    scores: list[float] = []
    previous: list[int | None] = []
    for n, match in enumerate(matches):
        score, link = match.size + _AT_AN_EDGE * (match.ours == ours.start), None
        for earlier in range(max(0, n - _PREDECESSORS), n):
            gain = _gain(matches[earlier], match)
            if gain is not None and scores[earlier] + gain > score:
                score, link = scores[earlier] + gain, earlier
        scores.append(score)
        previous.append(link)
    chain = []
    totals = [
        s + _AT_AN_EDGE * (m.our_end == ours.stop) for s, m in zip(scores, matches, strict=True)
    ]
    link = totals.index(max(totals))
    while link is not None:
        chain.append(matches[link])
        link = previous[link]
    chain.reverse()
    return Piece((chain[0], *(_after(a, b) for a, b in pairwise(chain))))


def _trimmed(chain: Piece, rivals: Sequence[Match]) -> Piece:
    """The chain without an end that is only a phrase shared with a longer match elsewhere."""
    matches = list(chain.matches)
    for end in (0, -1):
        last = matches[end]
        if len(matches) > 1 and any(
            rival.theirs <= last.theirs
            and last.their_end <= rival.their_end
            and rival.size > last.size
            and rival.ours - rival.theirs != last.ours - last.theirs
            for rival in rivals
        ):
            del matches[end]
    return Piece(tuple(matches))


def _between(taken: Iterable[range], size: int) -> list[range]:
    edges = [0, *sorted(at for part in taken for at in (part.start, part.stop)), size]
    return [range(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]


def _free(
    base: BaseText, witness: Transcription, pieces: Sequence[Piece]
) -> tuple[list[range], list[range]]:
    """What no piece has taken of each text. An addition is free, since it may be an extract."""
    parts = (
        part.theirs
        for piece in pieces
        for part in piece.cut(lambda a, b: b.theirs - a.their_end >= _FEWEST_IN_AN_EXTRACT)
    )
    ours = [
        range(max(start, free.start), min(end, free.stop))
        for free in _between((piece.ours for piece in pieces), len(base.letters))
        for start, end in pairwise(base.chapter_edges)
    ]
    return [free for free in ours if free], _between(parts, len(witness.letters))


def _with_room_for(pieces: Sequence[Piece], new: Piece) -> list[Piece]:
    """The pieces, with one cut in two if ``new`` stands within it in the witness."""
    at = new.theirs.start
    return [part for piece in pieces for part in piece.cut(lambda a, b: a.theirs < at < b.theirs)]


def _overlapping(free: Sequence[range], start: int, end: int) -> Sequence[range]:
    first = bisect_right(free, start, key=attrgetter("stop"))
    return free[first : bisect_left(free, end, key=attrgetter("start"))]


def _unclaimed(
    matches: Sequence[Match], our_free: Sequence[range], their_free: Sequence[range]
) -> Iterator[tuple[range, range, list[Match]]]:
    """Each free stretch of ours with each of the witness's, and the matches between the two."""
    found: dict[tuple[range, range], list[Match]] = defaultdict(list)
    for match in matches:
        for ours in _overlapping(our_free, match.ours, match.our_end):
            for theirs in _overlapping(their_free, match.theirs, match.their_end):
                if (inside := match.clipped(ours, theirs)).size > 0:
                    found[ours, theirs].append(inside)
    for ours, theirs in sorted(found, key=lambda pair: (pair[0].start, pair[1].start)):
        yield ours, theirs, found[ours, theirs]


def _widened(ours: str, theirs: str, match: Match, over: range, their_free: range) -> Piece:
    """``match``, with whatever else agrees when the stretch ``over`` is laid beside the witness."""
    shift = match.theirs - match.ours
    first, last = max(over.start + shift, their_free.start), min(over.stop + shift, their_free.stop)

    def agreeing(start: int, end: int, their_start: int, their_end: int) -> list[Match]:
        steps = Levenshtein.opcodes(ours[start:end], theirs[their_start:their_end])
        return [
            Match(start + step.src_start, their_start + step.dest_start, size)
            for step in steps
            if step.tag == "equal" and (size := step.src_end - step.src_start)
        ]

    before = agreeing(over.start, match.ours, first, match.theirs)
    return Piece((*before, match, *agreeing(match.our_end, over.stop, match.their_end, last)))


def _short_extracts(
    base: BaseText, witness: Transcription, match: Match, ours: range, theirs: range
) -> Iterator[Piece]:
    """What a match too short to trust grows into, if that is most of a passage or of the file."""
    wholes = [base.extent(match.ours + match.size // 2)]
    if len(witness.letters) < _FEWEST_TO_BE_RELATED:
        start = match.ours - match.theirs
        wholes.append(range(start, start + len(witness.letters)))
    for whole in wholes:
        over = range(max(whole.start, ours.start), min(whole.stop, ours.stop))
        piece = _widened(base.folded, witness.folded, match.clipped(over, theirs), over, theirs)
        if piece.agreement >= max(_FEWEST_IN_AN_EXTRACT, 2 * len(whole) / 3):
            yield piece


def _next_piece(
    base: BaseText,
    witness: Transcription,
    unclaimed: Sequence[tuple[range, range, list[Match]]],
    fewest: int,
) -> Piece | None:
    """The best chain with ``fewest`` characters in agreement, or else the best short extract."""
    chains = (_best_chain(inside, ours) for ours, _, inside in unclaimed)
    long_enough = (chain for chain in chains if chain.agreement >= fewest)
    if best := max(long_enough, key=lambda piece: piece.agreement, default=None):
        return _trimmed(best, [match for _, _, inside in unclaimed for match in inside])
    found = [
        piece
        for ours, theirs, inside in unclaimed
        for match in inside
        for piece in _short_extracts(base, witness, match, ours, theirs)
    ]
    return max(found, key=lambda piece: piece.agreement, default=None)


def _headings(base: BaseText, witness: Transcription, pieces: Sequence[Piece]) -> list[Piece]:
    """Each heading too short to be found alone, where it leads a passage other than the first."""
    found = []
    for start in base.chapter_edges[:-1]:
        heading = base.extent(start)
        following = (piece for piece in pieces if piece.ours.stop > start)
        body = min(following, key=lambda piece: piece.ours.start, default=None)
        if body is None or base.index(body.ours.start) <= base.index(heading.stop):
            continue
        # The passage's first words may differ, and so not be part of the piece yet.
        unmatched = body.ours.start - base.extent(body.ours.start).start
        floor = max(0, body.theirs.start - min(unmatched, _FEWEST_IN_A_PIECE) - len(heading))
        at = witness.folded.find(base.folded[start : heading.stop], floor, body.theirs.start)
        is_free = all(p.theirs.stop <= at or at + len(heading) <= p.theirs.start for p in pieces)
        is_near = body.ours.start - heading.stop <= _LONGEST_OMISSION
        stands_apart = witness.is_break(at) or any(p.theirs.stop == at for p in pieces)
        if at >= 0 and is_near and is_free and stands_apart:
            found.append(Piece((Match(start, at, len(heading)),)))
    return found


# Extracts, as against a continuous witness that omits a passage


def _at_passage_edges(
    base: BaseText, witness: Transcription, last: Match, first: Match
) -> tuple[Match, Match]:
    """The matches either side of a leap, moved to the passages' edges if they overran by chance."""
    if last.their_end != first.theirs:
        return last, first
    for by in (by for by in _SHIFTS if -last.size < by < first.size):
        moved = (
            Match(last.ours, last.theirs, last.size + by),
            Match(first.ours + by, first.theirs + by, first.size - by),
        )
        if {moved[0].our_end, moved[1].ours} <= set(base.starts) and all(
            base.folded[m.ours : m.our_end] == witness.folded[m.theirs : m.their_end] for m in moved
        ):
            return moved
    return last, first


def _skips_a_passage(base: BaseText, witness: Transcription, last: Match, first: Match) -> bool:
    """Whether the witness breaks off and resumes a passage later, or on a new line far on."""
    edges = [at for at in base.starts if last.our_end <= at <= first.ours]
    between = range(last.their_end, first.theirs + 1)
    is_far = first.ours - last.our_end > _LONGEST_SKIP and any(map(witness.is_parted, between))
    return (
        (len(edges) > 1 or is_far)
        # With much in their place, the passages are there in other words.
        and 2 * (first.theirs - last.their_end) < first.ours - last.our_end
        and any(map(witness.is_break, between))
    )


def _passages_in(base: BaseText, run: Sequence[Match]) -> int:
    return bisect_left(base.starts, run[-1].our_end) - base.index(run[0].ours)


def _parted(base: BaseText, witness: Transcription, piece: Piece) -> Iterator[Piece]:
    runs = [[piece.matches[0]]]
    for match in piece.matches[1:]:
        last, first = _at_passage_edges(base, witness, runs[-1][-1], match)
        if _skips_a_passage(base, witness, last, first):
            runs[-1][-1] = last
            runs.append([first])
        else:
            runs[-1].append(match)
    joined = list(runs[0])
    for before, after in pairwise(runs):
        if _passages_in(base, before) + _passages_in(base, after) < _FEWEST_TO_BE_CONTINUOUS:
            yield Piece(tuple(joined))
            joined = []
        joined += after
    yield Piece(tuple(joined))


def _part_extracts(base: BaseText, witness: Transcription, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces, cut wherever passages were left out by choice and so are not omissions."""
    parts = [part for piece in pieces for part in _parted(base, witness, piece)]
    for n in range(1, len(parts)):
        before, after = parts[n - 1].matches, parts[n].matches
        last, first = _at_passage_edges(base, witness, before[-1], after[0])
        moved = Piece((*before[:-1], last)), Piece((first, *after[1:]))
        others = parts[: n - 1] + parts[n + 1 :] + list(moved)
        covered = [at for piece in others for at in piece.ours]
        if len(covered) == len(set(covered)):
            parts[n - 1], parts[n] = moved
    return parts


# The ends of a piece, where a variant has matching text on one side only


@dataclass(frozen=True)
class _PieceEnd:
    """What lies past one end of a piece, read outwards."""

    ours: str
    theirs: str
    to_passage_edges: list[int]
    to_chapter_edge: int
    to_breaks: list[int]
    to_partings: list[int]
    """The breaks past which other text may stand, such as a label or the next extract."""
    unnoted: list[int]
    """Where the characters of ``ours`` stand that are not in one of the source's notes."""
    is_continuous: bool
    """Whether the piece is more than an extract."""

    def reach(self) -> tuple[int, int]:
        """How many more characters of each text belong to the piece."""
        ours, theirs = self._by_agreement()
        loose = min(edge for edge in self.to_passage_edges if edge >= ours) - ours
        if loose > min(_LONGEST_LOOSE_END, len(self.ours) - ours):
            return ours, theirs
        runs = [at - theirs for at in self.to_breaks if theirs <= at <= len(self.theirs)]
        spare = len(self.theirs) - theirs
        is_parted = theirs in self.to_partings
        if loose in runs and not is_parted:
            return ours + loose, theirs + loose
        if ours + loose != self.to_chapter_edge or not self.is_continuous:
            return ours, theirs
        # The witness has this passage to within a few characters of the chapter's edge, so it
        # has the edge too, and ends where it next breaks off.
        if runs and runs[0] <= loose + bool(loose):
            return ours + loose, theirs + runs[0]
        return ours + loose, theirs + (spare if spare <= _LONGEST_LOOSE_END else loose)

    def _by_agreement(self) -> tuple[int, int]:
        """The better reach of two: with the source's notes, and passing over them at no cost."""
        ways = (range(len(self.ours)), self.unnoted)
        return max((self._along(way[:_REACH]) for way in ways), key=lambda found: found[0])[1]

    def _along(self, places: Sequence[int]) -> tuple[float, tuple[int, int]]:
        text = "".join(self.ours[at] for at in places)
        best, reach = 0.0, (0, 0)
        for i, ours in enumerate(text, 1):
            taken = places[i - 1] + 1
            for j, theirs in enumerate(self.theirs, 1):
                if ours != theirs:
                    continue
                distance = Levenshtein.distance(text[:i], self.theirs[:j])
                score = 2 * (max(i, j) - distance) - distance - abs(i - j) / 4
                # One character agrees by chance too often, unless little else is left.
                at_the_edge = self.to_chapter_edge - taken <= 1
                cornered = at_the_edge or j == len(self.theirs)
                # Past a parting it is likelier still, but there a chapter has its heading.
                is_expected = at_the_edge and (self.is_continuous or 0 in self.to_passage_edges)
                if distance and not is_expected and any(at < j for at in self.to_partings):
                    score, cornered = score - _COST_OF_A_PARTING, False
                if score > best and (cornered or score > 2):
                    best, reach = score, (taken, j)
        return best, reach


def _true_end(
    base: BaseText, witness: Transcription, piece: Piece, step: int, limit: tuple[int, int]
) -> Match:
    """Where the piece ends, or with a ``step`` of -1 begins, within a limit in each text."""
    ours = piece.ours.stop if step > 0 else piece.ours.start
    theirs = piece.theirs.stop if step > 0 else piece.theirs.start
    ahead = min(step, 0)
    # A few equal characters may follow, which belong to the next chapter.
    while (
        ours != limit[0]
        and theirs != limit[1]
        and base.folded[ours + ahead] == witness.folded[theirs + ahead]
    ):
        ours, theirs = ours + step, theirs + step

    def outwards(text: str, at: int, stop: int, most: int) -> str:
        size = min(step * (stop - at), most)
        return text[at : at + size] if step > 0 else text[at - size : at][::-1]

    to_edge = min(far for edge in base.chapter_edges if (far := step * (edge - ours)) >= 0)
    text = outwards(base.folded, ours, limit[0], min(to_edge, _REACH_OVER_A_NOTE))
    nearest = bisect_left(witness.breaks, theirs)
    around = witness.breaks[max(0, nearest - _REACH) : nearest + _REACH]
    breaks = [at for at in around[::step] if step * (at - theirs) >= 0][:_REACH]
    our_reach, their_reach = _PieceEnd(
        ours=text,
        theirs=outwards(witness.folded, theirs, limit[1], _REACH),
        to_passage_edges=[step * (edge - ours) for edge in base.starts],
        to_chapter_edge=to_edge,
        to_breaks=[step * (at - theirs) for at in breaks],
        to_partings=[step * (at - theirs) for at in breaks if witness.is_parted(at)],
        unnoted=[n for n in range(len(text)) if ours + ahead + step * n not in base.in_notes],
        is_continuous=_passages_in(base, piece.matches) >= _FEWEST_TO_BE_CONTINUOUS,
    ).reach()
    return Match(ours + step * our_reach, theirs + step * their_reach, 0)


def _runs_on(witness: Transcription, first: Piece, second: Piece, pieces: Sequence[Piece]) -> bool:
    """Whether the witness goes straight from one to the other, as from chapter to chapter."""
    omitted = second.ours.start - first.ours.stop
    between = range(first.theirs.stop, second.theirs.start)
    most_between = omitted + _LONGEST_LOOSE_END if omitted <= _REACH else _LONGEST_LOOSE_END
    if not 0 <= omitted <= _LONGEST_OMISSION or len(between) > most_between:
        return False
    if any(first.ours.stop <= piece.ours.start < second.ours.start for piece in pieces):
        return False
    is_title = between and witness.is_break(between.start) and witness.is_break(between.stop)
    return bool(omitted or not is_title)


def _complete(base: BaseText, witness: Transcription, located: Sequence[Piece]) -> list[Piece]:
    """The pieces joined where they meet, and carried out to their true ends by empty matches."""
    pieces: list[Piece] = []
    for piece in located:
        if pieces and _runs_on(witness, pieces[-1], piece, located):
            pieces[-1] = Piece(pieces[-1].matches + piece.matches)
        else:
            pieces.append(piece)
    pieces = _part_extracts(base, witness, pieces)
    for n, piece in enumerate(pieces):
        start, stop = piece.ours.start, piece.ours.stop
        our_floor = max((p.ours.stop for p in pieces if p.ours.stop <= start), default=0)
        our_ceiling = min(
            (p.ours.start for p in pieces if p.ours.start >= stop), default=len(base.letters)
        )
        their_floor = pieces[n - 1].theirs.stop if n else 0
        their_ceiling = pieces[n + 1].theirs.start if n + 1 < len(pieces) else len(witness.letters)
        first = _true_end(base, witness, piece, -1, (our_floor, their_floor))
        last = _true_end(base, witness, piece, 1, (our_ceiling, their_ceiling))
        pieces[n] = Piece((first, *piece.matches, last))
    return pieces


def locate(base: BaseText, witness: Transcription, matches: Sequence[Match]) -> list[Piece]:
    """The pieces in the witness's order, best first where two compete. None if it is unrelated."""
    half_the_file = max(_FEWEST_IN_AN_EXTRACT, len(witness.letters) // 2)
    pieces: list[Piece] = []
    fewest = min(_FEWEST_IN_A_PIECE, half_the_file)
    while best := _next_piece(
        base, witness, list(_unclaimed(matches, *_free(base, witness, pieces))), fewest
    ):
        # The passages between two extracts may stand elsewhere in the file.
        pieces = _with_room_for(pieces, best) + _part_extracts(base, witness, [best])
    if sum(piece.agreement for piece in pieces) < min(_FEWEST_TO_BE_RELATED, half_the_file):
        return []
    pieces += _headings(base, witness, pieces)
    return _complete(base, witness, sorted(pieces, key=lambda piece: piece.theirs.start))
