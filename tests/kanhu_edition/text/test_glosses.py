import unicodedata

import pytest

from kanhu_edition.text import TextError, Word, load_edition
from kanhu_edition.text.glosses import syllables_of

# Lines of chesan.7, 其酒令之善，毋以踰此。
GAME, EXCELLENCE = "酒令 | jiǔlìng | drinking game", "善 | shàn | excellence"


def rewritten(texts, old, new):
    """Changes the last ``old`` in chesan.toml, and gives the line on which it began."""
    file = texts / "passages/chesan.toml"
    before, found, after = file.read_text("utf-8").rpartition(old)
    assert found
    file.write_text(before + new + after, "utf-8")
    return before.count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "shift", "problem"),
    [
        (GAME, "酒 | jiǔ | wine", 1, "the next word is 「之」, but .* goes on with 「令之善"),
        (GAME, "酒今 | jiǔjīn | wine", 0, "the next word is 「酒今」"),
        (EXCELLENCE, "善毋 | shàn wú | across a stop", 0, "goes on with 「善，毋"),
        (EXCELLENCE, "善， | shàn | good", 0, "without punctuation"),
        ("此 | cǐ | this\n", "", -1, "the words stop before 「此。」"),
        ("此 | cǐ | this\n", "此 | cǐ | this\n\n也 | yě | too\n", 2, "text has ended"),
        (GAME, "酒令 | jiǔ | game", 0, r"2 character\(s\), and 'jiǔ' 1 syllable"),
        (GAME, "酒令 | jiu3ling4 | game", 0, "not pinyin"),
        (GAME, "酒令 | drinking game | jiǔlìng", 0, "not pinyin"),
        (GAME, "酒令 | jǐǔlìng | game", 0, "not pinyin"),
        (GAME, "酒令 |  | game", 0, "has no pinyin"),
        (GAME, "酒令 | jiǔlìng |", 0, "has no sense"),
        (GAME, "酒令 jiǔlìng game", 0, "two bars"),
        (GAME, "酒令 | jiǔlìng | †game", 0, "between two daggers"),
        (GAME, "酒令 | jiǔlìng | \x9bgame", 0, "control character"),
    ],
)
def test_a_faulty_word_is_refused_at_its_line(texts, old, new, shift, problem):
    line = rewritten(texts, old, new) + shift
    with pytest.raises(TextError, match=rf"chesan\.toml:{line}: .*{problem}"):
        load_edition(texts)


def test_a_corrected_word_is_read_however_its_tones_and_spaces_were_typed(texts):
    rewritten(
        texts, GAME, unicodedata.normalize("NFD", "  酒|jiǔ|wine\n\n令 |  lìng | a  command ")
    )
    words = load_edition(texts).passages["chesan.7"].words
    assert words[1:3] == (Word("酒", "jiǔ", "wine", 1, 2), Word("令", "lìng", "a command", 2, 3))


@pytest.mark.parametrize(
    "syllables", ["xiān", "xī 'ān", "fān gǎn", "fāng 'àn", "ér hòu", "kè rén", "duì zi", "lüè qǔ"]
)
def test_pinyin_is_divided_by_its_own_rules(syllables):
    assert syllables_of(syllables.replace(" ", "")) == syllables.replace("'", "").split()


@pytest.mark.parametrize(
    ("passage", "graph", "sound"),
    [
        ("douhu.7", "角", "jué"),
        ("douhu.18", "廣", "guàng"),
        ("douhu.36", "咥", "dié"),
        ("chewu.17", "殺", "shài"),
    ],
)
def test_a_sound_that_a_note_gives_is_the_words(edition, passage, graph, sound):
    assert {w.pinyin for w in edition.passages[passage].words if w.text == graph} == {sound}
