"""Where the PDF breaks its lines, read from WeasyPrint's layout of the two long chapters."""

import re

import pytest

from kanhu_edition.site import books
from kanhu_edition.text import load_edition
from tests.kanhu_edition.site.test_pdf import need_weasyprint

pytestmark = pytest.mark.slow

#: A stop or a sign that opens a line, and a number, a dagger or a group of cards that is split.
BAD_BREAK = re.compile(
    r"\|[，。、；：！？」）*]|\*\|\*|†\|[拙本狼若]|[拙定郎對]\|†|[\dr]-\|(?=\d|flower)"
)


def lines_of(block):
    """The block's text, with a bar at each break and an asterisk for each piece of a sign."""
    return "|".join(
        "".join(
            "*" if "mark" in box.element.get("class", "").split() else box.text
            for box in line.descendants()
            if getattr(box, "text", "").strip("\u2060")
        )
        for line in block.children
    ).replace("\u2060", "")


@pytest.fixture(scope="module")
def paragraphs():
    """A function that sets the chapters with some more style, and gives their paragraphs."""
    need_weasyprint()
    weasyprint = books.weasyprint()
    with books._built("singlehtml", load_edition(), "en", ("text/douhu", "text/chewu")) as out:

        def set_with(style):
            sheets = [weasyprint.CSS(string=style)]
            pages = weasyprint.HTML(filename=out / "index.html").render(stylesheets=sheets).pages
            boxes = (box for page in pages for box in page._page_box.children[0].descendants())
            return [
                box
                for box in boxes
                if any(type(child).__name__ == "LineBox" for child in getattr(box, "children", ()))
            ]

        yield set_with


def test_at_no_measure_is_a_line_badly_broken_or_a_note_stretched(paragraphs):
    whole = paragraphs("")
    notes = [block for block in whole if re.match(r"\d+ [\u3400-\u9fff]", lines_of(block))]
    assert len(notes) > 100
    pieces = (box for note in notes for box in note.descendants())
    assert not any(getattr(box, "justification_spacing", 0) for box in pieces)

    texts = [lines_of(block) for block in whole]
    for margin in (5, 17):
        style = f""".commentary, .consequences {{ display: none !important }}
            .passage {{ margin-right: {margin}mm !important }}"""
        texts += map(lines_of, paragraphs(style))
    assert sum("*，" in text for text in texts) > 50
    assert list(filter(BAD_BREAK.search, texts)) == []
