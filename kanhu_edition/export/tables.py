"""A table for a terminal, a spreadsheet or a paper."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from functools import cache
from math import isfinite

from wcwidth import wcswidth
from xlsxwriter import Workbook

from kanhu_edition.version import DATE
from kanhu_rules import KanhuError
from kanhu_rules.questions import say
from kanhu_rules.wording import Wording

Cell = str | int | float

_NUMBER = re.compile(r"[-+−]?[\d,]*\.?\d+%?")
# A spreadsheet keeps fifteen digits, and no leading zero.
_FIGURE = re.compile(
    r"[-+−]?(?=[\d,.]{1,15}%?$)(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?P<places>\.\d+)?(?P<unit>%?)",
    re.ASCII,
)
_WIDEST_COLUMN = 50
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# No branch admits a quotation mark, so a match is safe inside a formula's string.
_CONVERTED = re.compile(
    rf"""
    \d+(?:[-/:\ ]\d+)+               # 2-8-9, 1/3, 1:30, 9 9 9
    | [1-9]\d?\.[1-9]\d?\.\d+        # 1.2.3
    | \d+[-/\ ]?{_MONTH} | {_MONTH}[-/\ ]?\d+ | (?:\d+[年月日]){{2,3}}
    | \d+e[-+]?\d+ | 0\d+ | \d{{16,}}  # another number, or one that loses digits
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Provenance:
    """What a table or a plot must carry to be understood and checked away from the edition."""

    version: str
    #: The codes of the readings behind the figures.
    readings: Sequence[str]
    #: Whole sentences.
    assumptions: Sequence[str]
    #: The command that remakes the figures.
    command: str

    def cells(self) -> list[str]:
        """One cell for each field."""
        return [self.version, " ".join(self.readings), " ".join(self.assumptions), self.command]

    def note(self, wording: Wording, *, markdown: bool = False) -> str:
        """The same as a paragraph."""
        code, prose = (_code_span, _escaped) if markdown else (_one_line, _one_line)
        readings = wording["outcome.comma"].join(map(code, self.readings))
        sentences = [
            say(wording, "provenance.version", version=self.version),
            *([say(wording, "provenance.readings", readings=readings)] if readings else []),
            *map(prose, self.assumptions),
            say(wording, "provenance.command", command=code(self.command)),
        ]
        return wording["outcome.space"].join(sentences)


@dataclass(frozen=True)
class Table:
    """Rows under named columns. A cell's text stays text in every format."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def with_provenance(self, sources: Iterable[Provenance]) -> "Table":
        """The table with trailing columns, from one source for each row."""
        rows = [[*row, *source.cells()] for row, source in zip(self.rows, sources, strict=True)]
        return Table([*self.columns, *(field.name for field in fields(Provenance))], rows)

    def downloads(self) -> dict[str, bytes]:
        """By suffix, a file for scripts and one for spreadsheets. ``X_label`` stands beside X."""
        places = [self.columns.index(name.removesuffix("_label")) for name in self.columns]
        order = sorted(range(len(places)), key=places.__getitem__)
        table = Table([self.columns[n] for n in order], [[r[n] for n in order] for r in self.rows])
        return {"csv": table.to_csv().encode(), "xlsx": table.to_xlsx()}

    def to_text(self) -> str:
        """Aligned columns, with numbers to the right and Chinese at its true width."""
        lines = [[_one_line(cell) for cell in row] for row in (self.columns, *self.rows)]
        columns = [_padded(column) for column in zip(*lines, strict=True)]
        return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))

    def to_csv(self) -> str:
        """CSV in which no text can be taken for a formula."""
        return self._csv(_inert)

    def to_excel_csv(self) -> bytes:
        """CSV that Excel opens with a double click, changing no cell and guessing no encoding."""
        text = self._csv(_unconverted)
        return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")

    def to_xlsx(self) -> bytes:
        """A workbook, the same on every run. Figures are numbers, and no cell is a formula."""
        out = io.BytesIO()
        with Workbook(out, {"in_memory": True}) as book:
            book.set_properties({"created": datetime(DATE.year, DATE.month, DATE.day)})
            sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
            sheet.freeze_panes(1, 1)
            style = cache(lambda pattern: book.add_format({"num_format": pattern}))
            for column, (name, *cells) in enumerate(zip(self.columns, *self.rows, strict=True)):
                widest = max(wcswidth(_one_line(cell)) for cell in {name, *cells})
                sheet.set_column(column, column, min(widest, _WIDEST_COLUMN) + 2)
                sheet.write_string(0, column, _encodable(name), bold)
                for row, (value, pattern) in enumerate(_typed(name, cells), 1):
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    if value != "" and write(row, column, value, style(pattern)):
                        raise KanhuError(
                            "xlsx-size",
                            "row {row} of “{column}” is more than a spreadsheet holds; use --csv",
                            row=row,
                            column=name,
                        )
        return out.getvalue()

    def to_markdown(self) -> str:
        """A pipe table."""
        head, *body = ([_escaped(cell) for cell in row] for row in (self.columns, *self.rows))
        rule = ["-" * max(map(_share, column)) for column in zip(head, *body, strict=True)]
        return "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *body))

    def _csv(self, guard: Callable[[Cell], Cell]) -> str:
        out = io.StringIO()
        rows = (map(guard, row) for row in (self.columns, *self.rows))
        csv.writer(out, lineterminator="\n").writerows(rows)
        return out.getvalue()


def _share(cell: str) -> int:
    """pandoc shares out a page's width as the rule's dashes do. Words may wrap, but no number."""
    return len(cell) + 3 if _NUMBER.fullmatch(cell) else min(wcswidth(cell), 24) // 2 + 4


def _one_line(cell: Cell) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", str(cell))


def _padded(column: Sequence[str]) -> list[str]:
    width = max(map(wcswidth, column))
    numeric = len(column) > 1 and all(not cell or _NUMBER.fullmatch(cell) for cell in column[1:])
    gaps = [" " * (width - wcswidth(cell)) for cell in column]
    return [gap + cell if numeric else cell + gap for gap, cell in zip(gaps, column, strict=True)]


def _encodable(cell: Cell) -> str:
    return str(cell).encode(errors="backslashreplace").decode()


def _typed(heading: Cell, cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each cell's value and number format. Text such as 7.0% is a number among numbers only."""
    texts = (cell for cell in cells if isinstance(cell, str) and cell not in ("", "–"))
    are_figures = heading != "id" and all(map(_FIGURE.fullmatch, texts))
    for cell in cells:
        if isinstance(cell, float) and isfinite(cell):
            yield cell, "General"
        elif isinstance(cell, int) and abs(cell) < 10**15:
            yield cell, "0"
        elif are_figures and (figure := _FIGURE.fullmatch(str(cell))):
            number = Decimal(re.sub("[,%]", "", figure[0]).replace("−", "-"))
            pattern = "0" + re.sub(r"\d", "0", figure["places"] or "") + figure["unit"]
            yield float(number / 100 if figure["unit"] else number), pattern
        else:
            yield _encodable(cell), "@"


def _inert(cell: Cell) -> Cell:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula and not _NUMBER.fullmatch(str(cell)) else cell


def _unconverted(cell: Cell) -> Cell:
    """A formula whose value is the text: CSV has no other way to keep it from becoming a date."""
    return (
        f'="{cell}"'
        if not isinstance(cell, float) and _CONVERTED.fullmatch(str(cell))
        else _inert(cell)
    )


def _code_span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{_one_line(text)}{padding}{fence}"


def _escaped(cell: Cell) -> str:
    return re.sub(r"([\\|*_`<>\[\]&~])", r"\\\1", _one_line(cell))
