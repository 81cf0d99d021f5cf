import io
import zipfile

import pytest

from kanhu_edition.text import collate

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


@pytest.fixture
def collated(edition, tmp_path):
    """Collates these bytes, or this text in UTF-8, as a file."""

    def run(data, **options):
        (tmp_path / "witness").write_bytes(data.encode() if isinstance(data, str) else data)
        return collate(edition, tmp_path / "witness", **options)

    return run


@pytest.fixture(scope="session")
def zipped():
    """Packs this XML as the body of a .docx, with any other parts by their names."""

    def pack(body, prologue="", name="word/document.xml", **others):
        parts = {name: body} | {f"word/{part}.xml": xml for part, xml in others.items()}
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for part, xml in parts.items():
                text = f'{prologue}<w:document xmlns:w="{WORD}">{xml}</w:document>'
                archive.writestr(zipfile.ZipInfo(part), text, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    return pack


@pytest.fixture(scope="session")
def at_the_emendation():
    """What a collation says of 駁能制夭豹: its verdict, its variants, and what is illegible."""

    def outcome(found):
        (verdict,) = (said.verdict for said in found.emendations if said.passage == "douhu.21")
        variants = [(v.edition, v.witness) for v in found.variants]
        return verdict, variants, [v.edition for v in found.illegible]

    return outcome
