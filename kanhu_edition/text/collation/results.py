"""What a collation finds."""

from dataclasses import asdict, dataclass
from typing import Literal

Verdict = Literal["confirms", "contradicts", "differs", "silent"]
StopsCompared = Literal["marks", "places", "none"]
AsideKind = Literal["furniture", "editorial", "hidden"]


@dataclass(frozen=True)
class Variant:
    """The witness has ``witness`` for the edition's characters ``edition``. Either may be empty."""

    passage: str
    edition: str
    witness: str
    kind: Literal["substantive", "graphic", "punctuation", "illegible"]
    start: int
    """With ``end``, the place in the passage's edited text."""
    end: int
    line: int
    page: str | None
    """The page, as Kanripo's marks or TEI's ``pb`` name it, if there is one."""
    claims: tuple[str, ...]
    """With ``cruxes``, what rests on those words, or on those beside an addition or a stop."""
    cruxes: tuple[str, ...]


@dataclass(frozen=True)
class Testimony:
    """What the witness says of an emendation or a conjecture.

    It ``confirms`` the proposal, ``contradicts`` it by agreeing with the copy-text, ``differs``
    from both, or is ``silent``: absent, illegible, or in a script that hides the difference.
    """

    passage: str
    copy: str
    proposed: str
    witness: str | None
    verdict: Verdict


@dataclass(frozen=True)
class Stretch:
    """A part of the file: text of the passages ``first`` to ``last``, or else other text."""

    first_line: int
    last_line: int
    characters: int
    first: str | None = None
    last: str | None = None


@dataclass(frozen=True)
class SetAside:
    """Chinese in the file that is not the source's text, and so was not compared.

    It is the ``furniture`` of a page, an editor's work (``editorial``), or ``hidden``: struck out,
    concealed or in a comment.
    """

    kind: AsideKind
    places: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Recurring:
    """A substantive variant that keeps recurring, numbers apart, and so may not be the print's."""

    edition: str
    witness: str
    places: int


@dataclass(frozen=True)
class Collation:
    """A transcription compared with the edited text."""

    variants: tuple[Variant, ...]
    """In text order; each is substantive or graphic or, if stops were compared, of punctuation."""
    illegible: tuple[Variant, ...]
    """Places where the file has only a sign for a character, which are evidence of nothing."""
    emendations: tuple[Testimony, ...]
    """With ``conjectures``, the witness's ``verdict`` on each ``proposed`` for our ``copy``."""
    conjectures: tuple[Testimony, ...]
    covered: tuple[str, ...]
    """With the next two, every passage, by how much of it the witness has."""
    partly_covered: tuple[str, ...]
    not_covered: tuple[str, ...]
    contents: tuple[Stretch, ...]
    """The whole file, in its own order."""
    script: Literal["Hant", "Hans"]
    read_as: tuple[str, ...] = ()
    """The file's encoding or ``.docx``, and any markup in it."""
    set_aside: tuple[SetAside, ...] = ()
    """What is not the source's text, by ``kind`` (``furniture``, ``editorial`` or ``hidden``),
    with the number of ``places`` and some ``examples``."""
    recurring: tuple[Recurring, ...] = ()
    """Substantive variants found in three ``places`` or more, which may not be the print's."""
    repeated: tuple[str, ...] = ()
    """Passages that the file has more than once. Only the copy nearest to ours is compared."""
    corrected: tuple[str, ...] = ()
    """Readings that the file's notes say its editor replaced, which its text cannot rule out."""
    is_edition: bool = False
    """The file is this edition's own TEI export, which is silent wherever it agrees with us."""
    stops: StopsCompared | None = None
    """If punctuation was to be compared: its ``marks`` were; only their ``places`` were, since the
    file has one mark for all; or the file has ``none``."""

    def to_json(self) -> dict[str, object]:
        """The collation as plain data."""
        return asdict(self)
