import json
import os
import subprocess
import sys
from dataclasses import fields

import pytest

from kanhu_edition.export.data import passage_record, to_json
from kanhu_edition.export.plain_text import to_text
from kanhu_edition.site.exports import FORMATS
from kanhu_edition.text import LANGUAGES, Passage
from kanhu_rules import CRUXES
from tests.support import ROOT

COPY_TEXT = (ROOT / "texts/copy-text.txt").read_text("utf-8")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_json_holds_the_whole_edition(edition, lang):
    data = json.loads(to_json(edition, lang))
    assert (data["format"], data["edition"], data["lang"]) == (1, edition.version, lang)
    assert "".join(passage["copy"] for passage in data["passages"]) == COPY_TEXT
    spans = [(p["hant"], span) for p in data["passages"] for span in p["apparatus"] + p["notes"]]
    assert spans
    assert all(text[span["start"] : span["end"]] == span["lemma"] for text, span in spans)
    assert [claim["id"] for claim in data["claims"]] == list(edition.claims)
    assert [claim["check"] for claim in data["claims"]] == [
        c.check for c in edition.claims.values()
    ]
    bases = {claim["id"]: (claim["basis"], claim["words"]) for claim in data["claims"]}
    assert bases["eights-follow-by-analogy"] == ("stated", ["八如例推"])
    assert bases["winner-leads-next"] == ("convention", [])
    options = {c["id"]: tuple(o["name"] for o in c["options"]) for c in data["cruxes"]}
    assert options == {crux.id: crux.options for crux in CRUXES.values()}
    assert "{kanhu:" not in json.dumps(data)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", "[douhu.4]\n孟子曰：「晉人有馮婦者"),
        ("en", "曰] Emended: copy-text 日. "),
        ("zh-Hant", "曰] 校改：底本作 日。"),
        ("zh-Hans", "[douhu.4]\n孟子曰：“晋人有冯妇者"),
    ],
)
def test_text_holds_passages_claims_and_the_unconverted_copy_text(edition, lang, lines):
    text = to_text(edition, lang).decode()
    assert lines in text
    assert text.endswith(COPY_TEXT)
    assert all(f"\n[{id}]" in text for id in (*edition.passages, *edition.claims, *CRUXES))
    assert "{kanhu:" not in text


def test_simplified_text_has_simplified_lemmas_and_headwords(edition):
    text = to_text(edition, "zh-Hans").decode().removesuffix(COPY_TEXT)
    assert "\n  鬭] 校改：底本作 關。" in text
    assert "] 千统 qi" in text
    assert "] 千統 qi" not in text


def test_an_added_witness_appears(witnessed):
    data = json.loads(to_json(witnessed, "en"))
    entries = [e for p in data["passages"] for e in p["apparatus"] if e["source"] == "x"]
    assert [entry["reading"] for entry in entries] == ["杯", ""]
    assert data["witnesses"][-1]["siglum"] == "X"
    assert "斗] Witness: X has 杯. " in to_text(witnessed, "en").decode()


@pytest.mark.slow
def test_another_process_in_another_place_writes_the_same_bytes(edition, tmp_path):
    names = [name for name in FORMATS if name not in ("pdf", "epub", "site")]
    script = f"from kanhu_edition.site.exports import *\nfor n in {names}: export_edition(n, n)"
    elsewhere = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Taipei", "LC_ALL": "C"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=elsewhere, check=True)
    for name in names:
        assert (tmp_path / name).read_bytes() == FORMATS[name].write(edition, "en")


def test_no_field_of_a_passage_is_left_out_of_its_record(edition):
    renamed = {"is_heading": "heading", "states_rule": "rule"}
    names = {renamed.get(field.name, field.name) for field in fields(Passage)}
    record = passage_record(edition, edition.passages["douhu.21"], "en")
    assert names - set(record) == {"origin", "segments"}


def test_notes_and_terms_have_the_ids_by_which_they_are_cited(edition):
    ids = [id for id, kind in edition.kinds.items() if kind in ("note", "term", "apparatus")]
    text, document = to_text(edition, "en").decode(), to_json(edition, "en").decode()
    assert [id for id in ids if f"[{id}]" not in text or f'"{id}"' not in document] == []
