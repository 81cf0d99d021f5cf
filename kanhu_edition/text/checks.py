"""Checks that span files: every reference leads somewhere, and all prose is well formed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass

from kanhu_edition.text.data_files import faults, suggestion
from kanhu_edition.text.links import anchor
from kanhu_edition.text.model import LANGUAGES, NO_RULE, CruxArgument, Edition, Prose
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.prose import PlainText, localise, parse, walk
from kanhu_rules import CRUXES

# What is left in plain text when markup has failed, or is outside the subset.
_STRAY_MARKUP = re.compile(r"\{[\w:-]+\}`|`|(?<!\s)\*+|\*+(?!\s)|\]\(")
_BLOCK_MARKUP = re.compile(r"^(?:[-*>]|#+) ", re.MULTILINE)


def _unknown(origin: Origin, what: str, used: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    for id in used:
        if id not in known:
            yield f"{origin}: unknown {what} {id!r}{suggestion(id, known)}"


def all_prose(value: object) -> Iterator[Prose]:
    """Every piece of prose in an edition, or in any part of one."""
    if isinstance(value, Prose):
        yield value
    elif is_dataclass(value):
        yield from all_prose(tuple(getattr(value, field.name) for field in fields(value)))
    elif isinstance(value, Mapping | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from all_prose(inner)


def _prose_problems(edition: Edition) -> Iterator[str]:
    for prose in all_prose(edition):
        if prose.origin is None or isinstance(prose, PlainText):
            continue
        for source in (localise(prose, "en"), localise(prose, "zh-Hant")):
            if _BLOCK_MARKUP.search(source):
                yield f"{prose.origin}: prose here takes paragraphs, not lists, quotes or headings"
            runs = [run for paragraph in parse(source) for run in walk(paragraph)]
            targets = [run.target for run in runs if run.target]
            yield from _unknown(prose.origin, "id", targets, edition.kinds)
            for run in runs:
                stray = run.kind == "text" and _STRAY_MARKUP.search(run.text)
                if stray:
                    near = run.text[max(stray.start() - 12, 0) : stray.end() + 12]
                    yield (
                        f"{prose.origin}: the markup in {near!r} would be printed as it stands;"
                        " keep punctuation outside *emphasis*, and use only the roles "
                        "kanhu:ref, kanhu:cite and kanhu:copy"
                    )


def _crux_problems(edition: Edition, argument: CruxArgument) -> Iterator[str]:
    if argument.id not in CRUXES:
        yield from _unknown(argument.origin, "crux", [argument.id], CRUXES)
        return
    crux = CRUXES[argument.id]
    argued = [option.name for option in argument.options]
    yield from _unknown(argument.origin, "option", argued, crux.options)
    for option in crux.options:
        if option not in argued:
            yield f"{argument.origin}: [options.{option}] is missing"
    yield from _unknown(argument.origin, "passage", crux.passages, edition.passages)


def _apparatus_problems(edition: Edition) -> Iterator[str]:
    rivals = [f"{crux.id}={rival}" for crux in CRUXES.values() for rival in crux.rivals]
    for passage, entry in edition.apparatus.values():
        origin, (old, _) = entry.grounds.origin or passage.origin, entry.rewording
        if entry.kind == "parallel" and entry.source:
            yield from _unknown(origin, "work", [entry.source], edition.works)
        if entry.implies:
            known = [NO_RULE, *CRUXES, *rivals]
            yield from _unknown(origin, "rival option or crux", [entry.implies], known)
        for words, lang in zip((old.en, old.zh), LANGUAGES, strict=False):
            if words and (times := localise(passage.translation, lang).count(words)) != 1:
                yield f"{origin}: the translation has {words!r} {times} times; `swap` needs it once"


def _glossary_problems(edition: Edition) -> Iterator[str]:
    for term in edition.terms.values():
        places = [*edition.chapters, *edition.passages]
        yield from _unknown(term.origin, "chapter or passage", term.only, places)
        for phrase in term.not_in:
            if not any(phrase in passage.hant for passage in edition.passages.values()):
                yield f"{term.origin}: 「{phrase}」 is not in the edited text"


def _namespace_problems(edition: Edition) -> Iterator[str]:
    taken = {anchor(id): id for id, kind in edition.kinds.items() if kind != "claim"}
    for claim in edition.claims.values():
        if claim.id in taken or claim.id in CRUXES:
            other = taken.get(claim.id, claim.id)
            yield f"{claim.origin}: the id {claim.id!r} clashes with that of {other}"


def _problems(edition: Edition) -> Iterator[str]:
    yield from _apparatus_problems(edition)
    for claim in edition.claims.values():
        yield from _unknown(claim.origin, "passage", claim.passages, edition.passages)
        yield from _unknown(claim.origin, "work", claim.works, edition.works)
        yield from _unknown(claim.origin, "crux", claim.cruxes, CRUXES)
    for finding in edition.findings.values():
        yield from _unknown(finding.origin, "crux", finding.cruxes, CRUXES)
    for argument in edition.cruxes.values():
        yield from _crux_problems(edition, argument)
    root = edition.folder
    for id in CRUXES:
        if id not in edition.cruxes:
            yield f"{Origin(root / 'cruxes' / f'{id}.toml', 1)}: the crux {id} has no argument"
    yield from _glossary_problems(edition)
    yield from _namespace_problems(edition)
    yield from _prose_problems(edition)


def check_edition(edition: Edition) -> None:
    """Raise one ``TextError`` that lists every broken reference, each with its file and line."""
    problems = list(dict.fromkeys(_problems(edition)))
    if problems:
        raise faults(problems)
