"""The two texts to compare, each reduced to its characters and knowing where they stood."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise

from kanhu_edition.text.model import ApparatusEntry, Edition, Passage
from kanhu_edition.text.scripts import HAN, distinct_words, fold, han_offsets, han_only

#: Stands for any character that the transcriber could not read or type.
ILLEGIBLE = "□"
#: With the character "mouth", which typists use as a box.
BOXES = ILLEGIBLE + "口"
#: Stands for a picture, or for words that an editor put in. It is taken for an illegible character
#: only where the witness would otherwise lack one.
PLACEHOLDER = "\ufffc"
#: Parts two paragraphs that markup has on one line of the file.
PARAGRAPH = "¶"
#: Stands where each of the named pages begins.
NEW_PAGE = "\f"

_PUNCTUATION = (
    rf"\s{PARAGRAPH}，。、；：！．,.;:!｡､「」『』“”‘’\"'（）()《》〈〉【】〔〕\[\]［］{{}}<>/／|"
    r"\ufe10-\ufe15\ufe30-\ufe48\ufe50-\ufe55\ufe57-\ufe5e"  # Their vertical and small forms
    r"\u3190-\u319f\u2460-\u2473"  # Japanese reading marks, and the ringed numbers of notes
)
_NOTE_NUMBER = r"\[\^?\d{1,3}\]"
_EMPTY_BRACKETS = r"[(（\[［〔【][ \u3000]{0,2}[)）\]］〕】]"
#: Whatever is neither plain punctuation nor the number of a note, as the group ``sign``.
SIGN = re.compile(
    rf"{_NOTE_NUMBER}|(?P<sign>{_EMPTY_BRACKETS}|\.\.+|\d+|[a-wyzA-WYZ]\w+|[^{_PUNCTUATION}])"
)

# 〇 is a Han character, but in a transcription it is a ring like any other.
_LETTERS = re.compile(f"([{HAN.replace('〇', '')}{ILLEGIBLE}]+)")
_PARTING = re.compile(f'[\n\t{PARAGRAPH}:：「」『』“”"【】]')


def _letters_before(text: str, offset: int) -> int:
    return len(han_only(text[:offset]))


class BaseText:
    """The whole edited text as one run. Positions count its Han characters."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self.passages = edition, list(edition.passages.values())
        text = "\n".join(passage.hant for passage in self.passages)
        self.letters = han_only(text)
        self.simplified = han_only("".join(passage.hans for passage in self.passages))
        self.fold = partial(fold, root=edition.folder)
        self.folded = self.fold(self.letters)
        self._words = distinct_words(edition.folder)
        #: Where each passage starts, and where the last one ends.
        self.starts = [0, *accumulate(len(han_only(passage.hant)) for passage in self.passages)]
        changes = [
            self.starts[n]
            for n, (before, after) in enumerate(pairwise(self.passages), 1)
            if before.chapter != after.chapter
        ]
        self.chapter_edges = [0, *changes, len(self.letters)]
        #: The source's notes, folded.
        self.notes = [self.fold(han_only(note)) for note in re.findall("（[^）]*）", text)]
        #: The characters of those within a passage, which a print may well lack.
        self.in_notes = {
            at
            for note in re.finditer("(?<=.)（[^）\n]*）", text)
            for at in range(_letters_before(text, note.start()), _letters_before(text, note.end()))
        }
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

    def passage_at(self, at: int) -> Passage:
        return self.passages[self.index(at)]

    def extent(self, at: int) -> range:
        """The positions of the whole passage that holds this character."""
        index = self.index(at)
        return range(self.starts[index], self.starts[index + 1])

    def split(self, start: int, end: int) -> list[tuple[int, int]]:
        """A stretch, cut where it passes from one passage to the next."""
        return list(pairwise([start, *(at for at in self.starts if start < at < end), end]))

    def in_passage(self, index: int, start: int, end: int) -> tuple[int, int]:
        """A stretch as offsets in its passage. An empty one follows the character before it."""
        offsets, first = han_offsets(self.passages[index].hant), self.starts[index]
        if start < end:
            return offsets[start - first], offsets[end - first - 1] + 1
        at = offsets[start - first - 1] + 1 if start > first else offsets[0]
        return at, at

    def entries(self, kind: str) -> list[tuple[Passage, ApparatusEntry, int, int]]:
        """The apparatus entries of one kind, each with the stretch that its lemma takes."""
        return [
            (p, e, first + _letters_before(p.hant, e.start), first + _letters_before(p.hant, e.end))
            for p, first in zip(self.passages, self.starts, strict=False)
            for e in p.apparatus
            if e.kind == kind
        ]


class Transcription:
    """Positions count ``letters``: the Han characters, and the boxes that stand for one."""

    def __init__(self, text: str, pages: Sequence[str], fold: Callable[[str], str]) -> None:
        parts = _LETTERS.split(text)
        self._gaps, self._runs, self._page_names = parts[::2], parts[1::2], pages
        self.letters = "".join(self._runs)
        self._fold, self.folded = fold, fold(self.letters)

    @cached_property
    def breaks(self) -> list[int]:
        """Where punctuation, a space or a line end parts two letters; and both ends."""
        return [0, *accumulate(map(len, self._runs))]

    def is_break(self, at: int) -> bool:
        return self.breaks[bisect_right(self.breaks, at) - 1] == at

    def gap(self, at: int) -> str:
        """What stands between this letter and the one before."""
        return self._gaps[bisect_left(self.breaks, at)] if self.is_break(at) else ""

    def has_sign(self, at: int) -> bool:
        return any(match["sign"] for match in SIGN.finditer(self.gap(at)))

    def is_parted(self, at: int) -> bool:
        """Whether a line, a cell or a quotation begins here, so that other text may."""
        return bool(_PARTING.search(self.gap(at)))

    def with_gaps(self, gaps: Mapping[int, str]) -> "Transcription":
        """The transcription with other text in some of its gaps."""
        rows = zip(self.breaks, self._gaps, [*self._runs, ""], strict=True)
        text = "".join(gaps.get(at, gap) + run for at, gap, run in rows)
        return Transcription(text, self._page_names, self._fold)

    def _counts(self, sign: str) -> list[int]:
        return list(accumulate(gap.count(sign) for gap in self._gaps))

    @cached_property
    def _lines(self) -> list[int]:
        return self._counts("\n")

    @cached_property
    def _pages(self) -> list[int]:
        return self._counts(NEW_PAGE)

    def _run(self, at: int) -> int:
        return bisect_right(self.breaks, min(at, len(self.letters) - 1)) - 1

    def line(self, at: int) -> int:
        """The line of the file, from 1, that holds this letter."""
        return self._lines[self._run(at)] + 1

    def page(self, at: int) -> str | None:
        """The name of the last page that begins before this letter."""
        count = self._pages[self._run(at)]
        return self._page_names[count - 1] if count else None
