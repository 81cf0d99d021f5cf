"""A single page of HTML, set as a PDF by WeasyPrint."""

import gc
import logging
import re
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from kanhu_edition.export.citation import ExportError


class _MissingGlyphs(logging.Handler):
    """WeasyPrint draws a blank for a character that no font has, and only logs it."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.points: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if ".notdef" in (message := record.getMessage()):
            self.points.update(re.findall(r"U\+[0-9A-F]+", message))


def typeset(html: Path, identifier: str) -> bytes:
    page = weasyprint().HTML(filename=html)
    log, missing = logging.getLogger("weasyprint"), _MissingGlyphs()
    log.addHandler(missing)
    # Millions of boxes are alive until the end, and searching them for garbage doubles the time.
    gc.disable()
    try:
        # Without the hints, a list that goes on from an earlier one would start again at 1.
        content: bytes = page.write_pdf(
            pdf_identifier=identifier.encode(), presentational_hints=True
        )
    finally:
        gc.enable()
        log.removeHandler(missing)
    if missing.points:
        raise ExportError(
            "missing-glyphs",
            "no font here draws {points}; install one that does, such as Noto Serif CJK",
            points=", ".join(sorted(missing.points)),
        )
    return content


def weasyprint() -> Any:
    """The library, which is optional."""
    try:
        # Without Pango it prints a banner of its own before it fails.
        with redirect_stdout(StringIO()):
            import weasyprint
    except (ImportError, OSError) as error:
        raise ExportError(
            "no-weasyprint",
            "a PDF needs WeasyPrint and the Pango library ({cause}); install Pango with your"
            " system's package manager, and run: {python} -m pip install weasyprint",
            cause=str(error).partition(":")[0],
            python=sys.executable,
        ) from None
    return weasyprint
