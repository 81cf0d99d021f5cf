"""A passage as it would read with the other wording of one apparatus entry."""

from kanhu_edition.text.model import ApparatusEntry, Edition, Language, Passage, Prose
from kanhu_edition.text.prose import localise
from kanhu_edition.text.scripts import shown_reading, shown_text


def swapped_text(
    edition: Edition, passage: Passage, entry: ApparatusEntry, lang: Language
) -> tuple[str, str, str]:
    """What precedes the other reading, that reading, and what follows it.

    The reading is in brackets that the edited text never has, so that no copy passes for that.
    Words that are corrupt keep their daggers, unless the reading replaces them all.
    """
    graphs = list(shown_text(passage, lang))
    for other in passage.apparatus:
        if other.kind == "obelus" and not entry.start <= other.start < other.end <= entry.end:
            graphs[other.start] = "†" + graphs[other.start]
            graphs[other.end - 1] += "†"
    reading = shown_reading(edition, entry, lang)
    ends = graphs[entry.start].startswith("†"), graphs[entry.end - 1].endswith("†")
    marked = f"{'†' * ends[0]}【{reading}】{'†' * ends[1]}"
    return "".join(graphs[: entry.start]), marked, "".join(graphs[entry.end :])


def swapped_translation(passage: Passage, entry: ApparatusEntry) -> Prose | None:
    """The translation under the other reading, if that has been weighed."""
    if entry.implies is None:
        return None
    old, new = entry.rewording
    return Prose(
        localise(passage.translation, "en").replace(old.en, new.en),
        localise(passage.translation, "zh-Hant").replace(old.zh, new.zh),
    )
