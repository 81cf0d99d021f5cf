"""A witness laid alongside the edited text."""

from collections.abc import Iterator, Sequence

from kanhu_edition.text.collation.base_text import BaseText
from kanhu_edition.text.collation.edits import Edit, counterparts, find_edits
from kanhu_edition.text.collation.pieces import Match, Piece
from kanhu_edition.text.collation.transcription import Transcription

_SHORTEST_REPEAT = 7
# A match may run on by chance over a character or two.
_OVERRUN = 2


class Alignment:
    """Which of our characters the witness covers, what it has for each, and where it differs."""

    def __init__(
        self,
        base: BaseText,
        witness: Transcription,
        pieces: Sequence[Piece],
        matches: Sequence[Match],
    ) -> None:
        self.base, self.witness, self.pieces = base, witness, pieces
        self.covered = {at for piece in pieces for at in piece.ours}
        self.edits: list[Edit] = []
        self.pairs: dict[int, int] = {}
        discussed = [row[2:] for row in base.entries("emendation") + base.entries("conjecture")]
        for piece in pieces:
            edits = find_edits(base, witness, piece, discussed)
            self.edits += edits
            self.pairs |= counterparts(piece, edits)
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
                    yield self.base.passages[self.base.index(start)].id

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
