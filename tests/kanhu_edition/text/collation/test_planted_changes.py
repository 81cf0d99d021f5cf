"""Every planted change is found, and none is invented."""

import random

import pytest

from kanhu_edition.text import CHAPTERS, collate_text
from kanhu_edition.text.scripts import fold

# None of these is in Pan's text, so each planted change has just one shortest description.
FOREIGN = "鯨鴻霜雪梅竹菊柳桃杏蓮桂松柏湖海峰嶺溪泉"
OTHER_TEXT = "子曰學而時習之不亦說乎有朋自遠方來不亦樂乎人不知而不慍不亦君子乎"


def plant(text, rng, alphabet, count):
    """The changed text, and each change as (start, end, replacement)."""
    changes, free_from = [], 0
    for start in sorted(rng.sample(range(len(text)), count)):
        removed = rng.choice([0, 1, 1, 1, 2, 5])
        added = rng.choice([0, 1, 1, 1, 2, 5] if removed else [1, 2, 9])
        # Closer than this, two changes are as well described as one.
        if start >= free_from and 4 <= start < len(text) - removed - 4:
            changes.append((start, start + removed, "".join(rng.choices(alphabet, k=added))))
            free_from = start + removed + 8
    return apply(text, changes), changes


def apply(text, changes):
    for start, end, replacement in reversed(changes):
        text = text[:start] + replacement + text[end:]
    return text


def as_people_have_it(chapters, rng):
    """Shuffled, among other text, with new punctuation and hard-wrapped."""
    parts = rng.sample(chapters, len(chapters))
    if rng.random() < 0.5:
        parts = [OTHER_TEXT, *parts, OTHER_TEXT[::-1]]
    marks = rng.choice([[""], ["", "", "", "，", "。", " ", ",", "、"]])
    text = "\n".join("".join(c + rng.choice(marks) for c in part) for part in parts)
    width = rng.randint(15, 60)
    return "\n".join(text[at : at + width] for at in range(0, len(text), width))


def collated(edition, bare, seed, alphabet):
    """For each chapter: its text, the changes planted in it, and the changes reported."""
    rng = random.Random(seed)
    texts, starts = dict.fromkeys(CHAPTERS, ""), {}
    for passage in edition.passages.values():
        starts[passage.id] = len(texts[passage.chapter])
        texts[passage.chapter] += bare(passage.hant)
    planted = {c: plant(text, rng, alphabet, len(text) // 40) for c, text in texts.items()}
    found = collate_text(edition, as_people_have_it([text for text, _ in planted.values()], rng))
    assert found.covered == tuple(edition.passages)
    reported = {chapter: [] for chapter in CHAPTERS}
    for variant in found.variants:
        passage = edition.passages[variant.passage]
        start = starts[passage.id] + len(bare(passage.hant[: variant.start]))
        assert bare(passage.hant[variant.start : variant.end]) == variant.edition
        reported[passage.chapter].append((start, start + len(variant.edition), variant.witness))
    return [(texts[c], planted[c][1], reported[c]) for c in CHAPTERS]


def weight(changes):
    return sum(max(end - start, len(replacement)) for start, end, replacement in changes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_variants_are_the_planted_changes(edition, bare, seed):
    for text, planted, reported in collated(edition, bare, seed, FOREIGN):
        assert apply(text, reported) == apply(text, planted)
        # An omission beside a repeated word has more than one true place.
        for first, second in ((planted, reported), (reported, planted)):
            for start, end, _ in first:
                assert any(start - 5 <= stop and at <= end + 5 for at, stop, _ in second)
        assert weight(reported) <= weight(planted) + 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_changes_in_pans_own_commonest_characters_are_recovered_too(edition, bare, seed):
    for text, planted, reported in collated(edition, bare, seed, "一三九之者花萬注而爲"):
        assert fold(apply(text, reported)) == fold(apply(text, planted))


@pytest.mark.parametrize("around", ["", OTHER_TEXT])
@pytest.mark.parametrize("chapter", CHAPTERS)
@pytest.mark.parametrize("place", [0, 1, 2, 3, 4, -5, -4, -3, -2, -1])
@pytest.mark.parametrize("replacement", ["鯨", ""])
def test_a_change_at_the_very_edge_of_a_chapter_is_found(
    edition, bare, around, chapter, place, replacement
):
    text = bare("".join(p.hant for p in edition.passages.values() if p.chapter == chapter))
    at = place % len(text)
    changed = apply(text, [(at, at + 1, replacement)])
    found = collate_text(edition, f"{around}\n{changed}\n{around}")
    assert [(v.edition, v.witness) for v in found.variants] == [(text[at], replacement)]


@pytest.mark.parametrize("seed", range(40))
def test_any_excerpt_among_other_text_has_no_variants(edition, edited, bare, seed):
    rng = random.Random(seed)
    text = bare(edited)
    start = rng.randrange(len(text) - 40)
    excerpt = text[start : start + rng.randint(40, 900)]
    assert collate_text(edition, excerpt).variants == ()
    assert collate_text(edition, f"{OTHER_TEXT}\n{excerpt}\n{OTHER_TEXT}").variants == ()
