"""Every address, name, flag and field of every release is still here. More may be added."""

import json
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

import pytest

from kanhu_edition.text import LANGUAGES
from tests.released import surface
from tests.support import need

RECORDS = sorted(Path(__file__).with_name("stored").glob("*.json"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_bytes())


def lost(record, present):
    """Of each entry's words, those that `present` no longer gives for it."""
    assert record
    missing = {key: set(words.split()) - set(present(key)) for key, words in record.items()}
    return {key: sorted(words) for key, words in missing.items() if words}


def accepts(now, then):
    """Whether every call that suited the parameters `then` suits those of `now`."""
    now, then = now.split(), then.split()
    old, new = ([word for word in words if word[0] != "*"] for words in (then, now))
    in_order = [w.rstrip("=") for w in old] == [w.rstrip("=") for w in new[: len(old)]]
    forms = {word.lstrip("*") or word for word in now}
    asked = {word.lstrip("*") or word for word in then}
    kept = all({word, f"{word}="} & forms for word in asked)
    return in_order and kept and all(w[-1] in "=*" or w in asked for w in forms)


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("a b= *c=", True),
        ("a= b= c= d= *e= **", True),
        ("a b *c=", False),
        ("a d= b= *c=", False),
        ("a *b= *c=", False),
        ("a b=", False),
        ("a b= *c= *d", False),
    ],
)
def test_a_signature_may_grow_but_not_change(now, expected):
    assert accepts(now, "a b= *c=") == expected


@pytest.mark.parametrize("lang", LANGUAGES)
def test_pages_downloads_and_anchors(released, site, lang):
    def names(folder):
        paths = (site / folder.replace("*", lang)).glob("*")
        return (path.name.replace(f"-{lang}.", "-*.") for path in paths)

    # The record of 1.1.0 also lists the files that the explorer loads, which no page shows.
    shown = {key: files for key, files in released["files"].items() if Path(key).name != "explorer"}
    assert lost(shown, names) == {}
    assert lost(released["anchors"], lambda page: surface.anchors(site / lang / page)) == {}


def test_import_paths_and_signatures(released):
    broken = []
    need(find_spec("pyspiel"), "OpenSpiel")
    for name, members in released["python"].items():
        now = surface.members(resolve_name(name))
        for member, then in members.items():
            if member not in now:
                broken.append(f"{name}.{member} is gone")
            elif then is not None and (now[member] is None or not accepts(now[member], then)):
                broken.append(f"{name}.{member} took ({then}) and takes ({now[member]})")
    assert broken == []


def test_commands_and_flags(released):
    assert released["flags"].keys() <= surface.COMMANDS.keys()
    for command, gone in lost(released["flags"], surface.flags).items():
        # A flag that no longer lists its choices refuses none of them.
        now = surface.flags(command)
        unlisted = set(now) - {word.partition("=")[0] for word in now if "=" in word}
        assert [word for word in gone if word.partition("=")[0] not in unlisted] == []


@pytest.mark.slow
def test_the_fields_that_commands_print(released):
    with surface.scratch_folder():
        assert lost(released["json"], lambda line: surface.fields(surface.printed(line))) == {}


def test_the_fields_of_the_json_export(released, site):
    def fields(name):
        return surface.fields(json.loads((site / "en/downloads" / name).read_bytes()))

    assert lost(released["export"], fields) == {}
