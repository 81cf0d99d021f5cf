"""The whole edition as one file, in any of six formats."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pkgutil import resolve_name

from kanhu_edition.export.citation import unknown_format
from kanhu_edition.paths import edition_files
from kanhu_edition.text import Edition, Language, load_edition
from kanhu_rules.outputs import Output, marked


@dataclass(frozen=True)
class Format:
    """A kind of file that the edition can be."""

    suffix: str
    #: Named and not imported, so that plain text does not wait for Sphinx and WeasyPrint.
    writer: str
    #: A regular expression that matches this export from its start, whichever release wrote it.
    mark: str

    def write(self, edition: Edition, lang: Language) -> bytes:
        content: bytes = resolve_name(f"kanhu_edition.{self.writer}")(edition, lang)
        return content


# A book is known by the form of its fingerprint, which is a UUID of version 5.
_FINGERPRINT = r"[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}"

FORMATS: Mapping[str, Format] = {
    "pdf": Format(
        ".pdf",
        "site.books:to_pdf",
        # A reader's annotations would follow the first end.
        rf"%PDF-(?>.*?/ID \[\({_FINGERPRINT}\) \(\w{{32}}\)\].*?%%EOF)\n\Z",
    ),
    "epub": Format(".epub", "site.books:to_epub", rf"PK.{{28}}mimetype.*{_FINGERPRINT}\Z"),
    "tei": Format(
        ".xml",
        "export.tei:to_tei",
        r'<\?xml.{,1000}<editor xml:id="agent.editor"><orgName>Kanhu Edition<',
    ),
    "json": Format(".json", "export.data:to_json", r'\{\s*"format".{,3000}"id": "kanhu:edition:'),
    "txt": Format(
        ".txt",
        "export.plain_text:to_text",
        r"(Kanhu: Pan|看虎：潘).{,3000}Kanhu Edition[^\n]*\n\n[^\n]+\n={40}\n",
    ),
    "site": Format(".zip", "site.archive:to_zip", r"PK.{28}README\.txtKanhu: Pan Zhiheng"),
}


def export_edition(
    format: str, out: str | PathLike[str], lang: Language = "en", *, force: bool = False
) -> int:
    """Write the edition to the file ``out`` as tei, json, txt, epub or pdf, and return its size.

    The format ``site`` is a ZIP archive of the whole site, in all three languages.

    A file already at ``out`` is :ref:`replaced <files-outputs>` only if it is such an export, or
    with ``force``. If anything fails, it is left as it was.
    """
    if format not in FORMATS:
        raise unknown_format(format, FORMATS)
    kind = FORMATS[format]
    with Output(out, marked(kind.mark), edition_files(), force).open() as file:
        return file.write(kind.write(load_edition(), lang))
