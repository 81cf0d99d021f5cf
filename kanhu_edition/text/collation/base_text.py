"""The edited text as one run of characters, which is what a witness is compared with."""

import re
from bisect import bisect_left, bisect_right
from functools import partial
from itertools import accumulate, pairwise

from kanhu_edition.text.model import ApparatusEntry, Edition, Passage
from kanhu_edition.text.scripts import HAN, distinct_words, fold, han_offsets, han_only


class BaseText:
    """Positions count the Han characters of the whole edited text."""

    def __init__(self, edition: Edition) -> None:
        self.passages = list(edition.passages.values())
        self._offsets = [han_offsets(passage.hant) for passage in self.passages]
        self.letters = han_only("".join(passage.hant for passage in self.passages))
        self.simplified = han_only("".join(passage.hans for passage in self.passages))
        self.fold = partial(fold, root=edition.folder)
        self.folded = self.fold(self.letters)
        self._words = distinct_words(edition.folder)
        #: Where each passage starts, and where the last one ends.
        self.starts = [0, *accumulate(map(len, self._offsets))]
        changes = [
            self.starts[n]
            for n, (before, after) in enumerate(pairwise(self.passages), 1)
            if before.chapter != after.chapter
        ]
        self.chapter_edges = [0, *changes, len(self.letters)]
        #: The characters of the source's notes within a passage, which a print may well lack.
        self.in_notes = {
            first + n
            for passage, first, offsets in zip(
                self.passages, self.starts, self._offsets, strict=False
            )
            for note in re.finditer("(?<=.)（[^）]*）", passage.hant)
            for n in range(bisect_left(offsets, note.start()), bisect_left(offsets, note.end()))
        }
        text = "\n".join(passage.hant for passage in self.passages)
        #: The source's notes, folded.
        self.notes = [self.fold(han_only(note)) for note in re.findall("（[^）]*）", text)]
        gaps = re.split(f"[{HAN}]", text)
        #: What stands before each character that begins a clause, and after the last.
        self.punctuation = {at: gap for at, gap in enumerate(gaps) if gap}

    def are_two_words(self, first: str, second: str) -> bool:
        """Whether two graphs that fold alike are different words all the same."""
        words = self._words
        return first in words and second in words and words[first] != words[second]

    def index(self, at: int) -> int:
        """Which passage holds this character."""
        return min(bisect_right(self.starts, at), len(self.passages)) - 1

    def split(self, start: int, end: int) -> list[tuple[int, int]]:
        """A stretch, cut where it passes from one passage to the next."""
        return list(pairwise([start, *(at for at in self.starts if start < at < end), end]))

    def in_passage(self, index: int, start: int, end: int) -> tuple[int, int]:
        """A stretch as offsets in its passage. An empty one follows the character before it."""
        offsets, first = self._offsets[index], self.starts[index]
        if start < end:
            return offsets[start - first], offsets[end - first - 1] + 1
        at = offsets[start - first - 1] + 1 if start > first else offsets[0]
        return at, at

    def entries(self, kind: str) -> list[tuple[Passage, ApparatusEntry, int, int]]:
        """The apparatus entries of one kind, each with the stretch that its lemma takes."""
        return [
            (passage, e, first + bisect_left(offsets, e.start), first + bisect_left(offsets, e.end))
            for passage, first, offsets in zip(
                self.passages, self.starts, self._offsets, strict=False
            )
            for e in passage.apparatus
            if e.kind == kind
        ]
