import json

import pytest
from lxml import etree
from PIL import Image

from kanhu_edition.text import LANGUAGES
from kanhu_rules.cards import CARDS
from tests.support import run_kanhu

MYRIADS, STRINGS = (0xA9, 0x31, 0x19), (0x1F, 0x55, 0x66)


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_png_has_its_resolution_and_its_cards_in_order_with_their_names(capsys, tmp_path):
    _, out, _ = run_kanhu(capsys, "draw", "3s 9m", "--output", "看.PNG", "--json")
    assert json.loads(out)["result"]["bytes"] == (tmp_path / "看.PNG").stat().st_size
    image = Image.open("看.PNG")
    assert (image.format, round(image.info["dpi"][0])) == ("PNG", 600)
    # A card is 275 pixels wide, and its name stands in a band of its suit's colour.
    for left, colour in ((0, STRINGS), (294, MYRIADS)):
        band = image.crop((left + 30, 30, left + 245, 280))
        commonest = [each for _, each in sorted(band.getcolors(2**16), reverse=True)[:2]]
        assert commonest == [colour, (0xF8, 0xEF, 0xD8)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_svg_of_every_card_needs_no_font_and_keeps_to_a_pages_width(capsys, lang):
    status, *_ = run_kanhu(capsys, "draw", *(c.code for c in CARDS), "-o", "a.svg", "--lang", lang)
    root = etree.parse("a.svg").getroot()
    assert (status, root.xpath("//*[local-name()='text' or local-name()='use']")) == (0, [])
    assert len(root.findall("{*}g")) == len(CARDS)
    assert int(root.get("width")) <= 6.5 * 96


def test_a_label_stays_text_and_within_the_picture(capsys):
    label = "<b> & 冨 WWW, a label wider than its card"
    run_kanhu(capsys, "draw", "1s", "--label", label, "-o", "a.svg")
    assert label in etree.parse("a.svg").findtext("{*}title")
    run_kanhu(capsys, "draw", "1s", "--label", label, "-o", "a.png")
    image = Image.open("a.png")
    assert image.crop((image.width - 1, 0, *image.size)).getcolors() == [(image.height, (255,) * 3)]


def test_a_png_may_be_larger_than_pillow_trusts_in_a_strangers_file(capsys, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    status, _, errors = run_kanhu(capsys, "draw", "1s", "-o", "a.png")
    assert (status, errors) == (0, "")


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_only_its_own_picture_is_replaced_unforced(capsys, tmp_path, name):
    (tmp_path / name).write_text("<svg >mine</svg>")
    flags = [[], ["--force"], []]
    assert [run_kanhu(capsys, "draw", "1s", "-o", name, *f)[0] for f in flags] == [2, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (["1s"], "--output"),
        (["1s", "-o", "a.jpg"], "a.jpg"),
        (["1x", "-o", "a.png"], "1x"),
        (["1s", "", "-o", "a.png"], "at least one card"),
        (["1s", "2s", "--label", "A", "-o", "a.png"], "groups: 2; labels: 1"),
        (["1s", "--label", "a" * 121, "-o", "a.png"], "120 characters"),
        (["1s"] * 41 + ["-o", "a.png"], "40 groups"),
        (["1s", "--label", "A 🐯", "-o", "a.png"], "🐯"),
        (["1s", "--label", "A\a", "-o", "a.svg"], "x07"),
    ],
)
def test_bad_input_gets_one_message_and_no_file(capsys, tmp_path, arguments, quoted):
    status, out, err = run_kanhu(capsys, "draw", *arguments)
    assert (status, out, err.count("\n"), quoted in err) == (2, "", 1, True)
    assert list(tmp_path.iterdir()) == []
