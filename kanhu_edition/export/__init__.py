"""Citations, tables and whole-edition exports."""

from kanhu_edition.export.citation import Citation, ExportError, cite
from kanhu_edition.export.data import describe
from kanhu_edition.export.styles import format_bibliography, format_citation, format_citations

__all__ = [
    "Citation",
    "ExportError",
    "cite",
    "describe",
    "format_bibliography",
    "format_citation",
    "format_citations",
]
