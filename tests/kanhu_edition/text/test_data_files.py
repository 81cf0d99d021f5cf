"""A dataclass's declaration is all that is needed to read it from a table."""

from dataclasses import dataclass
from typing import Literal

import pytest

from kanhu_edition.text import Origin, TextError
from kanhu_edition.text.data_files import TomlTable


@dataclass(frozen=True)
class Leaf:
    id: str
    book: str
    origin: Origin
    side: Literal["recto", "verso"] = "recto"
    remark: str | None = None


def read(tmp_path, lines):
    path = tmp_path / "leaves.toml"
    path.write_text(f'\n[[leaf]]\nid = "first"\n{lines}', encoding="utf-8")
    return TomlTable.read(path).tables("leaf")[0].build(Leaf, book="given")


def test_a_field_is_read_or_given_or_takes_its_default(tmp_path):
    origin = Origin(tmp_path / "leaves.toml", 2)
    assert read(tmp_path, "") == Leaf("first", "given", origin, "recto", None)
    leaf = read(tmp_path, 'side = "verso"\nremark = "torn"')
    assert leaf == Leaf("first", "given", origin, "verso", "torn")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('side = "top"', "not one of recto, verso"),
        ("remark = 3", "must be a string"),
        ('remrak = "torn"', "did you mean 'remark'"),
        ('book = "mine"', "unknown key 'book'"),
        ('origin = "here"', "unknown key 'origin'"),
    ],
)
def test_a_slip_is_refused_at_its_line(tmp_path, line, message):
    with pytest.raises(TextError, match=f"leaves.toml:4: .*{message}"):
        read(tmp_path, line)
