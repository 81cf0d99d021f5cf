"""Remake the shipped font subsets: ``python -m kanhu_edition.theme.fonts [FONT-FOLDER]``.

It needs fontTools and the fonts of Debian's fonts-noto-cjk, fonts-hanazono and
fonts-linuxlibertine. Each script is cut in three, so that a browser fetches only what a page
needs: Pan's text, the rest of a chapter's page, and the rest of the book.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from kanhu_edition import paths
from kanhu_edition.text import Edition, load_edition, localise
from kanhu_edition.text.scripts import to_mainland
from kanhu_edition.theme import STATIC

_PUNCTUATION = "，。、；：？！「」『』《》〈〉（）〔〕【】　"
_LATIN = {
    chr(point)
    for first, last in [(0x20, 0x7E), (0xA0, 0x17F), (0x1CD, 0x1DC), (0x2010, 0x2027)]
    for point in range(first, last + 1)
} | set("←→↔−≈≠≤≥\u2009\u202f")
_FEATURES = ["kern", "liga", "smcp", "c2sc", "onum", "lnum", "pnum", "tnum", "vert", "vrt2"]
_FIRST_CJK = "\u2e80"
_NAME_IDS = {"family": 1, "unique": 3, "full": 4, "postscript": 6}
_LICENCE_IDS = [0, 2, 13, 14]


@dataclass(frozen=True)
class _Source:
    """An installed font, and its number if the file is a collection."""

    file: str
    number: int = -1


@dataclass(frozen=True)
class _Cut:
    """One shipped file. Its family is renamed, since the licence reserves the original names."""

    stem: str
    family: str
    source: _Source
    characters: set[str]
    descriptors: str = ""


_SONG = {"TC": _Source("NotoSerifCJK-Regular.ttc", 3), "SC": _Source("NotoSerifCJK-Regular.ttc", 2)}
_RARE = _Source("HanaMinB.ttf")
_ROMAN = {
    "roman": ("LinLibertine_R.otf", ""),
    "roman-italic": ("LinLibertine_RI.otf", " font-style: italic;"),
    "roman-semibold": ("LinLibertine_RZ.otf", " font-weight: 600;"),
}


def _layers(edition: Edition) -> Iterator[tuple[str, str]]:
    """The book's Traditional prose in three layers, the most needed first."""
    yield "text", edition.copy_text + "".join(p.hant for p in edition.passages.values())
    chapter_files = [
        *paths.TEXTS.glob("passages/*.toml"),
        *paths.TEXTS.glob("chapters/*.t*"),
        *paths.SOURCE.glob("text/*.md"),
        *(paths.TEXTS / "wording" / name for name in ("site.toml", "cite.toml")),
        STATIC.with_name("__init__.py"),
    ]
    titles = [
        *(localise(crux.title, "zh-Hant") for crux in edition.cruxes.values()),
        *(localise(work.short, "zh-Hant") for work in edition.works.values()),
        *(term.hant for term in edition.terms.values()),
        *re.findall(r"^(?:# |:caption:).*", _read(*paths.SOURCE.rglob("*.md")), re.MULTILINE),
    ]
    yield "notes", _read(*chapter_files) + "\n".join(titles)
    prose = (path for path in paths.TEXTS.rglob("*.toml") if path.name != "scripts.toml")
    yield "prose", _read(*prose, *paths.TEXTS.glob("releases/*.json"), *paths.SOURCE.rglob("*.md"))


def _read(*files: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(files))


def _cuts(edition: Edition, folder: Path) -> Iterator[_Cut]:
    for stem, (file, descriptors) in _ROMAN.items():
        yield _Cut(stem, "Kanhu Roman", _Source(file), _LATIN, descriptors)
    # Chinese sets these two at full width and at mid-height; the roman does not.
    yield _Cut("marks", "Kanhu Marks", _SONG["TC"], set("…—"))
    # So does the mainland its quotation marks. The single ones are left, being apostrophes too.
    yield _Cut("quotes", "Kanhu Marks 2", _SONG["SC"], set("“”"))
    rare: set[str] = set()
    for script, source in _SONG.items():
        drawn, taken = set(map(chr, _open(source, folder).getBestCmap())), set[str]()
        for number, (layer, hant) in enumerate(_layers(edition), 1):
            text = hant if script == "TC" else to_mainland(hant)
            if layer == "text":
                # The copy-text is shown unconverted in every language.
                text += edition.copy_text + _PUNCTUATION
            else:
                text += "".join(re.findall(r"`[^`\n]*`|^reading = .*|繁體", hant, re.MULTILINE))
            wanted = {character for character in text if character >= _FIRST_CJK} - taken
            if layer == "text":
                wanted.add(" ")  # A line takes its measure from the first font that has a space.
            # WeasyPrint would embed only one file of a family, and print wrong characters.
            family = f"Kanhu Song {script} {number}"
            yield _Cut(f"song-{script.lower()}-{layer}", family, source, wanted & drawn)
            rare |= wanted - drawn
            taken |= wanted
    yield _Cut("rare", "Kanhu Rare", _RARE, rare)


def _open(source: _Source, folder: Path) -> TTFont:
    path = min(folder.rglob(source.file), default=None)
    if path is None:
        raise SystemExit(
            f"{source.file} is not under {folder}. Install fonts-noto-cjk, fonts-hanazono and"
            " fonts-linuxlibertine, or name the folder that holds their files."
        )
    return TTFont(path, fontNumber=source.number, lazy=True, recalcTimestamp=False)


def _subset(cut: _Cut, folder: Path) -> tuple[bytes, list[int]]:
    """The WOFF2 file, and the code points that it draws."""
    font = _open(cut.source, folder)
    options = subset.Options(
        layout_features=_FEATURES, name_IDs=_LICENCE_IDS, hinting=False, desubroutinize=True
    )
    options.drop_tables += ["FFTM", "BASE"]
    subsetter = subset.Subsetter(options)
    # Pango sets a space in the font of the character before it, so every font needs one.
    subsetter.populate(unicodes=map(ord, cut.characters | {" "}))
    subsetter.subset(font)
    postscript = f"Kanhu-{cut.stem}"
    for kind, name_id in _NAME_IDS.items():
        font["name"].setName(cut.family if kind == "family" else postscript, name_id, 3, 1, 0x409)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames[0] = postscript
        top = outlines.topDictIndex[0]
        top.FullName, top.FamilyName = postscript, cut.family
        for part in getattr(top, "FDArray", ()):
            part.FontName = postscript
    font.flavor = "woff2"
    font.save(saved := BytesIO())
    return saved.getvalue(), sorted(p for p in font.getBestCmap() if chr(p) in cut.characters)


def _ranges(points: list[int]) -> str:
    runs = (
        [point for _, point in run]
        for _, run in groupby(enumerate(points), lambda pair: pair[1] - pair[0])
    )
    return ",".join(f"U+{r[0]:X}" + (f"-{r[-1]:X}" if len(r) > 1 else "") for r in runs)


def make_fonts(folder: Path) -> None:
    """Cut the subsets from the fonts under ``folder``, and write ``fonts.css`` for them."""
    rules = ["/* Made by `make fonts`; do not edit. The licences are in fonts/LICENCE.txt. */"]
    files = {}
    for cut in _cuts(load_edition(), folder):
        files[f"{cut.stem}.woff2"], points = _subset(cut, folder)
        rules.append(
            f'@font-face {{ font-family: "{cut.family}"; src: url("fonts/{cut.stem}.woff2");'
            f"{cut.descriptors} font-display: swap; unicode-range: {_ranges(points)}; }}"
        )
    for name, content in files.items():
        (STATIC / "fonts" / name).write_bytes(content)
        print(f"{name}: {len(content) // 1000} kB")
    (STATIC / "fonts.css").write_text("\n".join(rules) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Remake the shipped font subsets.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/fonts"))
    make_fonts(parser.parse_args().folder)
