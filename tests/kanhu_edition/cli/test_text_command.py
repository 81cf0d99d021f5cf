import json
import re
import tomllib

from kanhu_edition.cli import main
from kanhu_edition.export.data import to_json
from kanhu_edition.paths import TEXTS
from kanhu_edition.text import load_edition


def test_the_copy_fields_join_into_the_copy_text(capsys):
    assert main(["text", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["result"]
    assert "".join(row["copy"] for row in rows).encode() == (TEXTS / "copy-text.txt").read_bytes()
    assert all(row[name] for row in rows for name in ("id", "copy", "hant", "hans", "en", "zh"))


def test_json_has_all_that_the_export_has_of_a_passage(capsys):
    main(["text", "--json", "--lang", "zh-Hans"])
    exported = json.loads(to_json(load_edition(), "zh-Hans"))["passages"]
    assert json.loads(capsys.readouterr().out)["result"] == exported


def test_a_passage_is_shown_in_the_readers_script_with_its_apparatus(capsys):
    main(["text", "douhu.21", "--lang", "zh-Hans", "--notes"])
    id, text, _translation, *notes = capsys.readouterr().out.splitlines()
    assert (id, text) == ("douhu.21", "驳能制夭豹者，亦加赏一章。")
    assert any(note.startswith("  夭] 校改：底本作 天") for note in notes)


def test_a_note_is_shown_with_the_id_by_which_it_is_cited(capsys):
    main(["text", "douhu.4", "--notes"])
    [id, *_] = re.findall(r"\[(note\.[a-z0-9-]+)\]$", capsys.readouterr().out, re.MULTILINE)
    assert main(["cite", id]) == 0


def test_the_copy_text_is_never_converted(capsys):
    main(["text", "douhu.21", "--lang", "zh-Hans", "--copy"])
    assert "駁能制天豹者亦加賞一章。" in capsys.readouterr().out


def test_an_unknown_passage_is_refused_with_the_known_ones(capsys):
    assert main(["text", "douhu.99"]) == 2
    message = capsys.readouterr().err
    assert "douhu.99" in message
    assert "douhu.1-39" in message


def test_each_word_is_printed_with_its_sound_and_sense_and_the_caveat(capsys):
    main(["text", "douhu.27", "--gloss"])
    printed = capsys.readouterr().out
    assert re.search(r"^  空湯 +kōngtāng +Empty$", printed, re.MULTILINE)
    assert "model-written" in printed
    main(["text", "douhu.27", "--gloss", "--lang", "zh-Hans"])
    assert re.search(r"^  空汤 +kōngtāng", capsys.readouterr().out, re.MULTILINE)


def test_text_and_show_give_the_words_in_order(capsys):
    main(["text", "chewu.1", "--json"])
    [passage] = json.loads(capsys.readouterr().out)["result"]
    main(["show", "chewu.1", "--json"])
    assert json.loads(capsys.readouterr().out)["result"]["words"] == passage["words"]
    assert [word["text"] for word in passage["words"]] == ["扯五章", "品"]
    assert passage["words"][1] == {"text": "品", "pinyin": "pǐn", "gloss": "chapter (or grades)"}


def test_a_proposal_is_printed_as_a_chapters_file_has_it(capsys):
    main(["text", "chesan.1", "--propose-words"])
    assert tomllib.loads(capsys.readouterr().out) == {
        "words": "扯三張 | chě sān zhāng | Draw Three\n"
    }
