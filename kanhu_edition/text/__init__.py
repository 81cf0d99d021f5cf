"""Pan's text and everything written about it: loading, scripts, words, search and collation."""

from kanhu_edition.text.anchors import Resting, find_words, resting_on
from kanhu_edition.text.checks import check_edition
from kanhu_edition.text.collation.comparing import UnrelatedTextError, collate, collate_text
from kanhu_edition.text.collation.report import collation_html
from kanhu_edition.text.collation.results import Collation, Variant
from kanhu_edition.text.data_files import TextError
from kanhu_edition.text.essays import Block, Essay, Section, essays
from kanhu_edition.text.links import (
    UnknownIdError,
    address,
    anchor,
    kind_of,
    label,
    paragraphs,
    plain,
    select_passages,
)
from kanhu_edition.text.loading import load_edition
from kanhu_edition.text.model import (
    CHAPTERS,
    LANGUAGES,
    ApparatusEntry,
    Chapter,
    Claim,
    CruxArgument,
    Edition,
    Finding,
    Language,
    Note,
    OptionArgument,
    Passage,
    Prose,
    Segment,
    Span,
    Term,
    Witness,
    Word,
    Work,
)
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.prose import Inline, localise
from kanhu_edition.text.scripts import to_simplified
from kanhu_edition.text.searching import Hit, search
from kanhu_edition.text.wording import wording
from kanhu_edition.text.words import Occurrence, concordance, term_spans

__all__ = [
    "CHAPTERS",
    "LANGUAGES",
    "ApparatusEntry",
    "Block",
    "Chapter",
    "Claim",
    "Collation",
    "CruxArgument",
    "Edition",
    "Essay",
    "Finding",
    "Hit",
    "Inline",
    "Language",
    "Note",
    "Occurrence",
    "OptionArgument",
    "Origin",
    "Passage",
    "Prose",
    "Resting",
    "Section",
    "Segment",
    "Span",
    "Term",
    "TextError",
    "UnknownIdError",
    "UnrelatedTextError",
    "Variant",
    "Witness",
    "Word",
    "Work",
    "address",
    "anchor",
    "check_edition",
    "collate",
    "collate_text",
    "collation_html",
    "concordance",
    "essays",
    "find_words",
    "kind_of",
    "label",
    "load_edition",
    "localise",
    "paragraphs",
    "plain",
    "resting_on",
    "search",
    "select_passages",
    "term_spans",
    "to_simplified",
    "wording",
]
