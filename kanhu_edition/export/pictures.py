"""Cards as a picture for a paper. Its letters are outlines of the book's own fonts."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from lxml import etree
from PIL.PngImagePlugin import PngImageFile, PngInfo
from resvg_py import svg_to_bytes

from kanhu_edition.export.citation import EDITOR, ExportError
from kanhu_edition.text import Language, wording
from kanhu_rules import Card, parse_cards
from kanhu_rules.cards.art import draw
from kanhu_rules.errors import excerpt
from kanhu_rules.outputs import marked

#: Whether a file is a picture that was drawn here.
is_picture = marked(rf"(.PNG.{{,99}}Software\0|<svg [^>]*><!-- ){EDITOR}")

_DPI, _UNITS_PER_INCH = 600, 96
#: So many cards fill the width of a page.
_ROW = 13
#: More than a page holds. A picture's pixels grow with both.
_MOST_GROUPS, _LONGEST_LABEL = 40, 120
_FONTS = Path(__file__).parents[1] / "theme/static/fonts"
_SVG = "{http://www.w3.org/2000/svg}"

_Row = list[tuple[str, tuple[Card, ...]]]


def picture(
    groups: Sequence[str], name: str, *, labels: Sequence[str] = (), lang: Language = "en"
) -> bytes:
    """These groups of cards over their labels, for a file whose name ends in .png or .svg."""
    suffix = Path(name).suffix.lower()
    if suffix not in (".png", ".svg"):
        raise ExportError(
            "picture-format", "“{path}” should end in .png or .svg", path=excerpt(name)
        )
    svg = _outlined(draw(*_rows(groups, labels), wording=wording(lang)), lang)
    return svg.encode() if suffix == ".svg" else _png(svg)


def _rows(groups: Sequence[str], labels: Sequence[str]) -> list[_Row]:
    if labels and len(labels) != len(groups):
        raise ExportError(
            "picture-labels",
            "give a label for each group of cards, or none (groups: {groups}; labels: {labels})",
            groups=len(groups),
            labels=len(labels),
        )
    if len(groups) > _MOST_GROUPS or any(len(label) > _LONGEST_LABEL for label in labels):
        raise ExportError(
            "picture-size",
            "a picture holds at most {groups} groups, and a label {characters} characters",
            groups=_MOST_GROUPS,
            characters=_LONGEST_LABEL,
        )
    rows: list[_Row] = []
    for words, label in zip_longest(groups, labels, fillvalue=""):
        if not (cards := parse_cards(words)):
            raise ExportError("picture-empty", "a group to draw needs at least one card")
        # The gap before a group takes some of the width too.
        if not rows or sum(len(each) + 1 for _, each in rows[-1]) + len(cards) > _ROW:
            rows.append([])
        caption = " ".join(label.split())
        if not caption.isprintable():
            raise _undrawable(next(sign for sign in caption if not sign.isprintable()))
        rows[-1].append((caption, cards))
    return rows


def _outlined(svg: str, lang: Language) -> str:
    """The picture with each text as a path, so that it needs no font wherever it is opened."""
    root = etree.fromstring(svg)
    for text in list(root.iter(f"{_SVG}text")):
        x, y, size = (float(text.attrib.pop(name, "")) for name in ("x", "y", "font-size"))
        glyphs = [_glyph(character, lang) for character in text.text or ""]
        if any(each.get("text-anchor") == "middle" for each in text.iterancestors()):
            x -= sum(glyph.width / em for glyph, em in glyphs) * size / 2
        path = SVGPathPen(None, ntos=lambda number: f"{round(number, 2):g}")
        for glyph, em in glyphs:
            glyph.draw(TransformPen(path, (size / em, 0, 0, -size / em, x, y)))
            x += glyph.width * size / em
        text.tag, text.text = f"{_SVG}path", None
        text.set("d", path.getCommands())
    root.insert(0, etree.Comment(f" {EDITOR} "))
    return etree.tostring(root, encoding="unicode") + "\n"


@cache
def _font(stem: str) -> TTFont:
    return TTFont(_FONTS / f"{stem}.woff2")


def _glyph(character: str, lang: Language) -> tuple[Any, int]:
    """A character's outline, and the units of its em."""
    scripts = ("sc", "tc") if lang == "zh-Hans" else ("tc", "sc")
    songs = [f"song-{script}-{cut}" for script in scripts for cut in ("text", "notes", "prose")]
    for font in map(_font, ("roman", *songs, "rare")):
        if name := font.getBestCmap().get(ord(character)):
            return font.getGlyphSet()[name], font["head"].unitsPerEm
    raise _undrawable(character)


def _undrawable(character: str) -> ExportError:
    return ExportError(
        "picture-character",
        "the book's fonts lack {character}; leave it out of the label, and put it in your caption",
        character=repr(character),
    )


def _png(svg: str) -> bytes:
    drawn = svg_to_bytes(
        svg, zoom=_DPI / _UNITS_PER_INCH, background="#fff", skip_system_fonts=True
    )
    facts, png = PngInfo(), BytesIO()
    facts.add_text("Software", EDITOR)
    # Image.open would take a large picture for an attack, and warn of it or refuse it.
    PngImageFile(BytesIO(drawn)).convert("RGB").save(png, "PNG", dpi=(_DPI, _DPI), pnginfo=facts)
    return png.getvalue()
