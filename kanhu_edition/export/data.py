"""Entries as JSON: the whole edition, or all about one id. Each kind has one record."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from kanhu_edition.export.citation import chapter_title, cite, cited_reading, find_id, place
from kanhu_edition.export.styles import csl_item, format_citation, work_item
from kanhu_edition.text import (
    ApparatusEntry,
    Claim,
    CruxArgument,
    Edition,
    Finding,
    Language,
    Note,
    Occurrence,
    Passage,
    Prose,
    Section,
    Span,
    Term,
    UnknownIdError,
    Work,
    concordance,
    essays,
    find_words,
    load_edition,
    plain,
    resting_on,
    wording,
)
from kanhu_edition.text.anchors import anchored
from kanhu_edition.text.scripts import IDEOGRAPHS, han_only, shown_text
from kanhu_edition.text.swaps import swapped_text, swapped_translation
from kanhu_rules import CRUXES, Reading
from kanhu_rules.errors import excerpt
from kanhu_rules.readings import NAMED

FORMAT = 1

Record = dict[str, Any]
_Say = Callable[[Prose], str]


def to_json(edition: Edition, lang: Language) -> bytes:
    """The edition as JSON, with its commentary in ``lang`` and without markup."""
    say = partial(plain, lang=lang, edition=edition)
    citation = cite(lang=lang, edition=edition)
    places = concordance(edition)
    document = {
        "format": FORMAT,
        "edition": citation.version,
        "commit": citation.commit,
        "reading": citation.reading,
        "lang": lang,
        "title": citation.book,
        "notice": wording(lang, edition.folder)["site.honesty"],
        "licence": wording(lang, edition.folder)["export.licence"],
        "citation": csl_item(citation),
        "readings": {name: Reading.named(name).code for name in NAMED},
        "witnesses": [
            {"id": w.id, "siglum": w.siglum, "description": say(w.description)}
            | {"passages": w.passages}
            for w in edition.witnesses.values()
        ],
        "chapters": [
            {"id": c.id, "title": chapter_title(edition, c.id, lang)}
            | {"source": c.source and say(c.source)}
            for c in edition.chapters.values()
        ],
        "passages": [
            passage_record(edition, passage, lang) for passage in edition.passages.values()
        ],
        "claims": [claim_record(claim, say) for claim in edition.claims.values()],
        "cruxes": [crux_record(crux, say) for crux in edition.cruxes.values()],
        "findings": [finding_record(finding, say) for finding in edition.findings.values()],
        "glossary": [term_record(term, places[term.id], say) for term in edition.terms.values()],
        "bibliography": [work_record(edition, work, lang) for work in edition.works.values()],
        "essays": [
            {"page": e.page, "title": e.title, "sections": list(map(section_record, e.sections))}
            for e in essays(edition, lang)
        ],
    }
    return f"{json.dumps(document, ensure_ascii=False, indent=1)}\n".encode()


def passage_record(edition: Edition, passage: Passage, lang: Language) -> Record:
    say = partial(plain, lang=lang, edition=edition)
    return {
        "id": passage.id,
        "copy": passage.copy,
        "hant": passage.hant,
        "hans": passage.hans,
        "en": plain(passage.translation, "en", edition),
        "zh": plain(passage.translation, "zh-Hant", edition),
        "translation": say(passage.translation),
        "chapter": passage.chapter,
        "heading": passage.is_heading,
        "rule": passage.states_rule,
        "words": [{"text": w.text, "pinyin": w.pinyin, "gloss": w.gloss} for w in passage.words],
        "apparatus": [entry_record(edition, passage, entry, lang) for entry in passage.apparatus],
        "notes": [note_record(note, say) for note in passage.notes],
    }


def _span(span: ApparatusEntry | Note) -> Record:
    return {name: getattr(span, name) for name in ("id", "kind", "start", "end", "lemma")}


def entry_record(
    edition: Edition, passage: Passage, entry: ApparatusEntry, lang: Language
) -> Record:
    translation = swapped_translation(passage, entry)
    swapped = {
        "text": "".join(swapped_text(edition, passage, entry, lang)),
        "translation": translation and plain(translation, lang, edition),
    }
    return {
        **_span(entry),
        "reading": entry.reading,
        "source": entry.source,
        "confidence": entry.confidence,
        "grounds": plain(entry.grounds, lang, edition),
        "implies": entry.implies,
        "swapped": swapped if entry.has_reading else None,
    }


def note_record(note: Note, say: _Say) -> Record:
    return {**_span(note), "cite": f"note.{note.id}", "body": say(note.body)}


def term_record(term: Term, places: Sequence[Occurrence], say: _Say) -> Record:
    return {
        "id": term.id,
        "cite": f"term.{term.id}",
        "hant": term.hant,
        "pinyin": term.pinyin,
        "english": term.english,
        "variants": term.variants,
        "definition": say(term.definition),
        "occurrences": [asdict(place) for place in places],
    }


def work_record(edition: Edition, work: Work, lang: Language) -> Record:
    return {
        "id": work.id,
        "group": work.group,
        "reference": plain(work.reference, lang, edition),
        "comment": work.comment and plain(work.comment, lang, edition),
        "csl": work_item(edition, work, lang),
    }


def section_record(section: Section) -> Record:
    return {
        "id": section.id,
        "address": section.address,
        "level": section.level,
        "title": section.title,
        "blocks": [{"kind": b.kind, "rows": b.texts, "code": b.code} for b in section.blocks],
    }


def claim_record(claim: Claim, say: _Say) -> Record:
    return {
        "id": claim.id,
        "game": claim.game,
        "passages": claim.passages,
        "works": claim.works,
        "cruxes": claim.cruxes,
        "confidence": claim.confidence,
        "basis": claim.basis,
        "words": claim.words,
        "spans": [span._asdict() for span in claim.spans],
        "statement": say(claim.statement),
        "argument": say(claim.argument),
        "example": claim.example,
        "check": claim.check,
    }


def finding_record(finding: Finding, say: _Say) -> Record:
    return {
        "id": finding.id,
        "cite": f"finding.{finding.id}",
        "title": say(finding.title),
        "statement": say(finding.statement),
        "cruxes": finding.cruxes,
        "exhibit": finding.exhibit,
        "command": finding.command,
    }


def crux_record(crux: CruxArgument, say: _Say) -> Record:
    declared = CRUXES[crux.id]
    return {
        "id": crux.id,
        "game": declared.game,
        "passages": declared.passages,
        "title": say(crux.title),
        "words": crux.words,
        "spans": [span._asdict() for span in crux.spans],
        "question": say(crux.question),
        "options": [
            {
                "name": o.name,
                "label": say(o.briefly),
                "summary": say(o.summary),
                "evidence": say(o.evidence),
            }
            for o in crux.options
        ],
        "default": declared.default,
        "needs": dict(declared.needs),
        "reason": say(crux.reason),
        "confidence": crux.confidence,
        "set_aside": [say(prose) for prose in crux.set_aside],
    }


def describe(
    id: str,
    *,
    lang: Language = "en",
    reading: Reading | None = None,
    edition: Edition | None = None,
) -> Record:
    """All about any id that :func:`cite` takes, or a work (``work.ID``), as values for JSON.

    Every record has ``id``, ``kind``, ``address`` and ``citation``, and then its entry's fields in
    the JSON export. A passage adds the ``claims`` and ``cruxes`` that rest on it; a crux, its
    ``claims`` and the option ``taken`` by ``reading``. An apparatus entry has its passage's fields
    too, with the claims and cruxes that rest on its lemma.

    Given some of Pan's words, it has the kind ``words``. Its ``places`` each have the ids that
    :func:`~kanhu_edition.text.resting_on` gives, and its citation is that of the first passage.

    >>> from kanhu_edition.export import describe
    >>> about = describe("douhu.21")
    >>> about["kind"], about["hans"], about["apparatus"][0]["reading"]
    ('passage', '驳能制夭豹者，亦加赏一章。', '天')
    """
    edition = edition or load_edition()
    if han_only(id.translate(str.maketrans(IDEOGRAPHS))) and not re.search("[A-Za-z]", id):
        return _about_words(edition, id, lang, reading)
    id, kind = find_id(edition, id)
    fields = _fields(edition, id, kind, lang, cited_reading(id, reading))
    if kind == "work":
        citation = fields["reference"]
    else:
        citation = format_citation(cite(id, lang=lang, reading=reading, edition=edition))
    head = {"id": id, "kind": kind, "address": place(edition, id), "citation": citation}
    return head | {name: value for name, value in fields.items() if name not in head}


def _about_words(edition: Edition, words: str, lang: Language, reading: Reading | None) -> Record:
    spans = find_words(edition, words)
    if not spans:
        raise UnknownIdError(
            "unknown-words",
            "“{words}” is not in Pan's text; kanhu search finds a part of it, and the commentary",
            words=excerpt(words),
        )
    first = spans[0].passage
    places = [
        span._asdict()
        | {"text": shown_text(edition.passages[span.passage], lang)[span.start : span.end]}
        | resting_on(edition, span)._asdict()
        for span in spans
    ]
    return {
        "id": han_only(words) or places[0]["text"],
        "kind": "words",
        "address": place(edition, first),
        "citation": format_citation(cite(first, lang=lang, reading=reading, edition=edition)),
        "places": places,
        **_rules_on(edition, spans, partial(plain, lang=lang, edition=edition)),
    }


def _rules_on(edition: Edition, spans: Sequence[Span], say: _Say) -> Record:
    claims, cruxes = edition.claims, edition.cruxes
    return {
        "claims": [claim_record(claims[id], say) for id in anchored(claims.values(), *spans)],
        "cruxes": [crux_record(cruxes[id], say) for id in anchored(cruxes.values(), *spans)],
    }


def _fields(edition: Edition, id: str, kind: str, lang: Language, reading: Reading) -> Record:
    say = partial(plain, lang=lang, edition=edition)
    name = id.partition(".")[2]
    match kind:
        case "passage":
            return passage_record(edition, edition.passages[id], lang) | {
                "claims": [
                    claim_record(claim, say)
                    for claim in edition.claims.values()
                    if id in claim.passages
                ],
                "cruxes": [
                    crux_record(crux, say)
                    for crux in edition.cruxes.values()
                    if id in CRUXES[crux.id].passages
                ],
            }
        case "apparatus":
            passage, entry = edition.apparatus[id]
            return {
                **passage_record(edition, passage, lang),
                **entry_record(edition, passage, entry, lang),
                "passage": passage.id,
                "topic": entry.kind,
                **_rules_on(edition, [Span(passage.id, entry.start, entry.end)], say),
            }
        case "note":
            passage, note = edition.notes[id]
            return note_record(note, say) | {"passage": passage.id, "topic": note.kind}
        case "claim":
            return claim_record(edition.claims[id], say)
        case "crux":
            return crux_record(edition.cruxes[id], say) | {
                "taken": reading[id],
                "claims": [
                    claim_record(claim, say)
                    for claim in edition.claims.values()
                    if id in claim.cruxes
                ],
            }
        case "option":
            crux_id, _, name = id.partition("=")
            crux = crux_record(edition.cruxes[crux_id], say)
            [option] = [option for option in crux["options"] if option["name"] == name]
            shared = ("game", "passages", "title", "question", "default", "needs")
            return {"crux": crux_id, **option, **{key: crux[key] for key in shared}}
        case "finding":
            return finding_record(edition.findings[name], say)
        case "term":
            return term_record(edition.terms[name], concordance(edition)[name], say)
        case "work":
            return work_record(edition, edition.works[name], lang)
    words = wording(lang, edition.folder)
    return {
        "title": words["site.title"],
        "notice": words["site.honesty"],
        "licence": words["export.licence"],
    }
