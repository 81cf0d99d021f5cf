from dataclasses import replace

import pytest

from kanhu_edition.export import cite
from kanhu_edition.paths import TEXTS
from kanhu_edition.release import checking
from kanhu_edition.release.checking import amended, broken_promises, main, survey
from kanhu_edition.release.register import (
    NAME,
    Entry,
    Register,
    ReleaseError,
    Retired,
    read_register,
)
from kanhu_edition.text import load_edition
from kanhu_rules import Reading

OLD = Register(
    version="1.9.0",
    content="aaa",
    ids={
        "douhu.1": Entry("passage", "text/douhu.html#douhu-1", "p1"),
        "douhu.2": Entry("passage", "text/douhu.html#douhu-2", "p2"),
        "claim": Entry("claim", "rules/douhu.html#claim", "c"),
        "bonus=double": Entry("option", "cruxes/bonus.html#bonus--double", "o", ("claim",)),
    },
    readings={"e1": {"bonus": "plus-one"}, "guide": {"bonus": "double"}},
    retired={},
    values=("reward.fu",),
)


def without(old, id):
    return replace(old, ids={key: entry for key, entry in old.ids.items() if key != id})


def changed(id, **fields):
    return replace(OLD, ids={**OLD.ids, id: replace(OLD.ids[id], **fields)})


@pytest.fixture(scope="module")
def edition():
    return load_edition()


@pytest.fixture(scope="module")
def now():
    return survey()


@pytest.fixture(scope="module")
def committed():
    return read_register(TEXTS)


@pytest.mark.slow
def test_no_registered_id_or_reading_has_vanished_or_changed_its_meaning(committed, now):
    assert list(broken_promises(committed, now)) == []


def test_every_registered_option_still_makes_a_code_that_changes_it_alone(committed):
    options = [id for id, entry in committed.ids.items() if entry.kind == "option"]
    assert options
    for id in options:
        crux, _, option = id.partition("=")
        expected = {**committed.readings["e1"], crux: option}
        assert expected.items() <= Reading.parse(f"e1+{id}").settings.items()


@pytest.mark.parametrize(
    ("new", "complaint"),
    [
        (without(OLD, "douhu.2"), "douhu.2 has vanished"),
        (without(OLD, "bonus=double"), "reading codes name it"),
        (changed("douhu.2", meaning="other"), "douhu.2 reads differently"),
        (changed("claim", address="rules/chewu.html#claim"), "claim has moved"),
        (changed("bonus=double", breaks=()), "bonus=double now decides claim"),
        (replace(OLD, readings={**OLD.readings, "e1": {"bonus": "double"}}), "e1 took bonus=plus"),
        (replace(OLD, readings={"e1": OLD.readings["e1"]}), "guide took bonus=double"),
        (replace(OLD, values=()), "reward.fu has vanished"),
    ],
)
def test_an_update_that_would_break_a_citation_is_refused(new, complaint):
    with pytest.raises(ReleaseError, match=complaint):
        amended(OLD, new)


def test_vouching_changes_one_entry_and_neither_the_release_nor_the_list_of_ids():
    new = changed("bonus=double", breaks=("claim", "new"))
    new = replace(
        new,
        content="bbb",
        ids={**new.ids, "new": OLD.ids["claim"], "claim": replace(OLD.ids["claim"], meaning="d")},
        readings={code: {**options, "added": "a"} for code, options in OLD.readings.items()},
    )
    vouched = amended(OLD, new, same=["claim"])
    assert vouched == changed("claim", meaning="d")
    assert list(broken_promises(vouched, new)) == []
    with pytest.raises(ReleaseError, match="new is no released id"):
        amended(OLD, new, same=["claim", "new"])


def test_a_named_reading_may_be_changed_on_purpose_but_never_a_baseline():
    new = replace(OLD, readings={**OLD.readings, "guide": {"bonus": "plus-one"}})
    assert amended(OLD, new, same=["guide"]) == new
    new = replace(OLD, readings={**OLD.readings, "e1": {"bonus": "double"}})
    with pytest.raises(ReleaseError, match="e1 took"):
        amended(OLD, new, same=["e1"])


def test_a_retired_id_leads_to_its_last_successor_and_is_never_used_again():
    second = amended(OLD, without(OLD, "douhu.2"), [("douhu.2", "douhu.1")])
    assert second.retired == {"douhu.2": Retired("text/douhu.html#douhu-2", "douhu.1")}
    third = amended(second, without(second, "douhu.1"), [("douhu.1", "claim")])
    assert third.successor("douhu.2") == "claim"
    with pytest.raises(ReleaseError, match="cannot be used again"):
        amended(third, OLD)


@pytest.mark.parametrize(
    ("gone", "retire"),
    [
        ("douhu.2", {"douhu.2": "nowhere"}),
        ("douhu.2", {"douhu.2": "douhu.2"}),
        ("bonus=double", {"bonus=double": "claim"}),
        (None, {"douhu.2": "douhu.1"}),
    ],
)
def test_a_retirement_needs_a_gone_passage_or_claim_and_a_living_successor(gone, retire):
    with pytest.raises(ReleaseError):
        amended(OLD, without(OLD, gone), retire.items())


@pytest.mark.slow
@pytest.mark.parametrize("id", ["douhu.4", "douhu.4.a1", "bonus", "bonus=double", "claim"])
def test_each_kind_of_id_has_a_meaning_that_follows_its_words(edition, now, monkeypatch, id):
    claim, crux = next(iter(edition.claims.values())), edition.cruxes["bonus"]
    (entry,) = edition.passages["douhu.4"].apparatus
    swapped = [
        replace(o, name=p.name) for o, p in zip(crux.options, crux.options[::-1], strict=True)
    ]
    part, key, fields = {
        "douhu.4": ("passages", id, {"copy": edition.passages["douhu.4"].copy[:-3]}),
        "douhu.4.a1": ("passages", "douhu.4", {"apparatus": (replace(entry, reading="目"),)}),
        "bonus": ("cruxes", id, {"question": crux.reason}),
        "bonus=double": ("cruxes", "bonus", {"options": tuple(swapped)}),
        "claim": ("claims", claim.id, {"statement": claim.argument}),
    }[id]
    things = getattr(edition, part)
    spoilt = replace(edition, **{part: {**things, key: replace(things[key], **fields)}})
    monkeypatch.setattr(checking, "load_edition", lambda texts: spoilt)
    problems = "\n".join(broken_promises(now, survey()))
    assert f"{claim.id if id == 'claim' else id} reads differently" in problems


@pytest.mark.slow
def test_a_note_or_a_definition_may_be_reworded_but_not_given_to_other_words(
    edition, now, monkeypatch
):
    passage, term = edition.passages["douhu.4"], edition.terms["qiantong"]

    def problems(note, term):
        passages = {**edition.passages, "douhu.4": replace(passage, notes=(note, *others))}
        edited = replace(edition, passages=passages, terms={**edition.terms, term.id: term})
        monkeypatch.setattr(checking, "load_edition", lambda texts: edited)
        return list(broken_promises(now, survey()))

    note, *others = passage.notes
    assert problems(replace(note, body=term.definition), replace(term, definition=note.body)) == []
    assert len(problems(replace(note, lemma="虎"), replace(term, hant="虎"))) == 2


def test_the_command_keeps_an_id_until_it_is_retired(tmp_path, monkeypatch, capsys):
    (tmp_path / NAME).write_text(OLD.to_toml())
    monkeypatch.setattr(checking, "survey", lambda texts: without(OLD, "douhu.2"))
    assert main([], tmp_path) == 2
    assert "--retire douhu.2=SUCCESSOR" in capsys.readouterr().err
    assert read_register(tmp_path) == OLD
    assert main(["--retire", "douhu.2=douhu.1"], tmp_path) == 0
    assert read_register(tmp_path).successor("douhu.2") == "douhu.1"


def test_a_retired_id_is_cited_as_its_successor(own_texts):
    retired = {"douhu.99": Retired("text/douhu.html#douhu-99", "douhu.12")}
    (own_texts / NAME).write_text(replace(OLD, retired=retired).to_toml())
    assert cite("douhu.99", edition=load_edition(own_texts)).id == "douhu.12"


@pytest.mark.parametrize("content", ["<<<<<<< ours", "format = 1", "format = 2"])
def test_a_damaged_register_is_named_and_never_overwritten(tmp_path, monkeypatch, capsys, content):
    monkeypatch.setattr(checking, "survey", lambda texts: OLD)
    (tmp_path / NAME).write_text(content)
    assert main([], tmp_path) == 2
    assert NAME in capsys.readouterr().err
    assert (tmp_path / NAME).read_text() == content
