"""From an alignment to variants, each within one passage and of one kind."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from kanhu_edition.text.collation.alignment import Alignment
from kanhu_edition.text.collation.base_text import BaseText
from kanhu_edition.text.collation.edits import Edit
from kanhu_edition.text.collation.results import Recurring, Variant
from kanhu_edition.text.collation.source import BOXES
from kanhu_edition.text.model import Edition, Segment
from kanhu_rules import CRUXES

_Kind = Literal["substantive", "graphic", "illegible"]
FEWEST_TO_RECUR = 3
_NUMBER = re.compile("[一二三四五六七八九十廿卅百]+")


def _substantive_edits(alignment: Alignment, undone: Sequence[Edit]) -> list[Edit]:
    """The edits, with exactly one for each emendation that the witness undoes."""
    edits = list(alignment.edits)
    for span in undone:
        touching = [edit for edit in edits if edit.start <= span.end and span.start <= edit.end]
        if not touching:
            # The two readings fold alike, but we have treated them as different words.
            edits.append(span)
        elif len(touching) > 1:
            edits = [edit for edit in edits if edit not in touching]
            edits.append(min(touching).through(max(touching)))
    return edits


def _by_passage(base: BaseText, edit: Edit) -> Iterator[Edit]:
    theirs = edit.their_start
    for start, end in base.split(edit.start, edit.end):
        stop = edit.their_end if end == edit.end else min(theirs + end - start, edit.their_end)
        yield Edit(start, end, theirs, stop)
        theirs = stop


def _by_legibility(edit: Edit, text: str) -> Iterator[tuple[Edit, _Kind]]:
    if edit.is_one_for_one:
        done = 0
        for is_sign, run in groupby(text, key=BOXES.__contains__):
            size = len(list(run))
            part = Edit(edit.start, edit.start + size, edit.their_start, edit.their_start + size)
            yield part.moved(done), "illegible" if is_sign else "substantive"
            done += size
    else:
        yield edit, "illegible" if text and not text.strip(BOXES) else "substantive"


def _folded_away(alignment: Alignment, at: int) -> _Kind | None:
    """How the witness differs, if at all, at a character for which it has one that folds alike."""
    base = alignment.base
    ours, theirs = base.letters[at], alignment.witness.letters[alignment.pairs[at]]
    # That a file is Simplified is said once, and not again at every character.
    if theirs == ours or (alignment.is_simplified and theirs == base.simplified[at]):
        return None
    # Where the copy-text has the same graph, we have ourselves taken it for a stray form.
    is_stray = Segment("regularised", theirs, ours) in base.passages[base.index(at)].segments
    return "substantive" if alignment.is_another_word(ours, theirs) and not is_stray else "graphic"


def _passage_index(alignment: Alignment, edit: Edit) -> int:
    index = alignment.base.index(edit.start)
    between = edit.start == edit.end == alignment.base.starts[index]
    if not between or edit.start - 1 not in alignment.covered:
        return index
    # An addition between two passages goes with the first, unless it is written on to the second.
    is_break = alignment.witness.is_break
    leads = is_break(edit.their_start) and not is_break(edit.their_end)
    return index if leads and edit.start in alignment.covered else index - 1


def _variant(edition: Edition, alignment: Alignment, edit: Edit, kind: _Kind) -> Variant:
    base, index = alignment.base, _passage_index(alignment, edit)
    id = base.passages[index].id
    start, end = base.in_passage(index, edit.start, edit.end)
    # What is missing from the end of a passage belongs to the line on which the passage ends.
    closes = edit.their_start == edit.their_end and base.starts[index] < edit.start
    letter = edit.their_start - (closes and edit.end == base.starts[index + 1])
    return Variant(
        passage=id,
        edition=base.letters[edit.start : edit.end],
        witness=alignment.their_text(edit),
        kind=kind,
        start=start,
        end=end,
        line=alignment.witness.line(letter),
        page=alignment.witness.page(letter),
        claims=tuple(claim.id for claim in edition.claims.values() if id in claim.passages),
        cruxes=tuple(crux.id for crux in CRUXES.values() if id in crux.passages),
    )


def find_variants(edition: Edition, alignment: Alignment, undone: Sequence[Edit]) -> list[Variant]:
    """Every difference in text order. ``undone`` are the emendations that are contradicted."""
    edits = _substantive_edits(alignment, undone)
    found = [
        row
        for edit in edits
        for part in _by_passage(alignment.base, edit)
        for row in _by_legibility(part, alignment.their_text(part))
    ]
    edited = {at for edit in edits for at in range(edit.start, edit.end)}
    found += [
        (alignment.paired(at), kind)
        for at in alignment.pairs
        if at not in edited and (kind := _folded_away(alignment, at))
    ]
    return [_variant(edition, alignment, edit, kind) for edit, kind in sorted(found)]


def find_recurring(variants: Sequence[Variant]) -> Iterator[Recurring]:
    """Additions count as the same whatever their numbers, since leaves and rows are numbered."""
    groups: dict[tuple[str, str], list[Variant]] = defaultdict(list)
    for v in variants:
        if v.kind == "substantive":
            groups[v.edition, v.witness if v.edition else _NUMBER.sub("0", v.witness)].append(v)
    for first, *others in groups.values():
        if 1 + len(others) >= FEWEST_TO_RECUR:
            yield Recurring(first.edition, first.witness, 1 + len(others))
