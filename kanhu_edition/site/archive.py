"""The whole site as one archive, which can be deposited, or unpacked and opened from disk."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from kanhu_edition.explorer.pyodide import cached_pyodide
from kanhu_edition.export import cite, format_citation
from kanhu_edition.paths import ROOT
from kanhu_edition.site.build import BuildError, Job, workspace
from kanhu_edition.site.publish import MANIFEST, files_in
from kanhu_edition.text import LANGUAGES, Edition, Language, wording
from kanhu_edition.version import CITATION_FILE, DATE

_NOTE = "README.txt"
_UNIX = 3


def to_zip(edition: Edition, lang: Language) -> bytes:
    """The site, which has all three languages whatever ``lang`` is."""
    cached_pyodide()  # A build would go on without it, and a deposit cannot be mended.
    root = edition.folder.parent
    with workspace(root, root / "archived") as folder:
        job = Job(root, folder)
        made, messages = job.stage()
        if not made:
            problems = "\n".join(messages)
            raise BuildError(
                "archive-failed", "the site was not built:\n{problems}", problems=problems
            )
        return packed(job.staged, edition)


def packed(site: Path, edition: Edition) -> bytes:
    """A built site with what a deposit needs. Nothing depends on when or where it is packed."""
    version = rf"\g<1>{edition.version}"
    described = re.sub(r"(?m)^( *version: ).*", version, CITATION_FILE.read_text("utf-8"))
    files = {
        _NOTE: "\n\n\n".join(_note(edition, lang) for lang in LANGUAGES).encode() + b"\n",
        CITATION_FILE.name: described.encode(),
        **{n: (ROOT / n).read_text("utf-8").encode() for n in ("LICENSE", "LICENSE-CONTENT")},
    }
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for name in (*files, *(name for name in files_in(site) if name != MANIFEST)):
            entry = ZipInfo(name, (DATE.year, DATE.month, DATE.day, 0, 0, 0))
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            # The note stands first and uncompressed, as the mark of our own archive.
            method = ZIP_STORED if name == _NOTE else ZIP_DEFLATED
            archive.writestr(entry, files.get(name) or (site / name).read_bytes(), method)
    return stream.getvalue()


def _note(edition: Edition, lang: Language) -> str:
    words, citation = wording(lang, edition.folder), cite(lang=lang, edition=edition)
    keys = ("site.honesty", "archive.open", "archive.follow", "archive.data", "archive.licences")
    paragraphs = (words[key].format(lang=lang, version=citation.version) for key in keys)
    return "\n\n".join([citation.book, *paragraphs, format_citation(citation)])
