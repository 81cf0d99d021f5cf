"""The commands that print, search, collate and cite the text."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from kanhu_edition.cli.options import add_force, add_reading, add_table, output_of, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export import describe
from kanhu_edition.export.citation import WHOLE, Citation, cite, cited_reading
from kanhu_edition.export.data import entry_record, passage_record
from kanhu_edition.export.plain_text import (
    apparatus_table,
    description_text,
    entry_text,
    passage_text,
    words_text,
)
from kanhu_edition.export.quotations import quotation_markdown
from kanhu_edition.export.styles import (
    BIBLIOGRAPHY_FORMATS,
    STYLES,
    csl_item,
    format_bibliography,
    format_citations,
    work_item,
)
from kanhu_edition.export.tables import Table
from kanhu_edition.export.versions import Versions
from kanhu_edition.release.history import Change, History
from kanhu_edition.text import (
    Hit,
    Language,
    collate,
    collation_html,
    load_edition,
    search,
    select_passages,
    wording,
)
from kanhu_edition.text.collation.report import Summary
from kanhu_edition.text.glosses import words_source
from kanhu_edition.text.words import proposed_words
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import identifier
from kanhu_rules.outputs import marked

_REPORT = marked(
    r"<!doctype html>\n.{,4000}<main>\n<h1>[^<]*</h1>\n<p>[^<]*Kanhu Edition[^<]*</p>\n<ul>"
)


def _add_passages(parser: ArgumentParser) -> None:
    parser.add_argument(
        "passages",
        nargs="*",
        metavar="PASSAGE",
        help="a passage (douhu.12), a range (douhu.12-14) or a chapter (douhu); default: all",
    )


def configure_text(parser: ArgumentParser) -> None:
    _add_passages(parser)
    parser.add_argument("--notes", action="store_true", help="add the apparatus and the notes")
    parser.add_argument(
        "--copy", action="store_true", help="show the copy-text, not the edited text"
    )
    words = parser.add_mutually_exclusive_group()
    words.add_argument("--gloss", action="store_true", help="add each word's pinyin and sense")
    words.add_argument(
        "--markdown", action="store_true", help="print quotations, each with its citation"
    )
    words.add_argument(
        "--propose-words",
        action="store_true",
        help="print only jieba's cut, as `words` to correct and put in a chapter's file",
    )


def run_text(args: Namespace) -> Report:
    edition = load_edition()
    passages = select_passages(edition, *args.passages)
    if args.propose_words:
        passages = [replace(p, words=tuple(proposed_words(edition, p))) for p in passages]
        blocks = [f"# {passage.id}\n{words_source(passage.words)}" for passage in passages]
    elif args.markdown:
        blocks = [
            quotation_markdown(edition, passage, args.lang, copy=args.copy, notes=args.notes)
            for passage in passages
        ]
    else:
        blocks = [
            passage_text(edition, passage, args.lang, copy=args.copy, notes=args.notes)
            + (f"\n\n{words_text(edition, passage, args.lang)}" if args.gloss else "")
            for passage in passages
        ]
    if args.gloss and any(passage.words for passage in passages):
        blocks.append(wording(args.lang)["site.words.notice"])
    records = [passage_record(edition, passage, args.lang) for passage in passages]
    return Report(records, ["\n\n".join(blocks)])


def configure_apparatus(parser: ArgumentParser) -> None:
    _add_passages(parser)
    add_table(parser)


def run_apparatus(args: Namespace) -> Report:
    edition, lang = load_edition(), args.lang
    entries = [(p, e) for p in select_passages(edition, *args.passages) for e in p.apparatus]
    records = [{"passage": p.id, **entry_record(edition, p, e, lang)} for p, e in entries]
    lines = [f"[{entry.id}] {entry_text(edition, entry.id, lang)}" for _, entry in entries]
    table = apparatus_table(edition, entries, lang, for_print=args.table_format == "markdown")
    return Report(records, lines or [say(lang, "text.no-apparatus")], table=table)


def configure_show(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        help="a passage, apparatus entry (douhu.8.a1), claim, crux, crux=option, note.ID,"
        " finding.ID, term.ID or work.ID; or some of Pan's own words",
    )
    parser.add_argument("--at", metavar="VERSION", help="show the entry as that release had it")
    add_reading(parser)


def run_show(args: Namespace) -> Report:
    if args.at is not None:
        return _show_at(args)
    reading = reading_of(args)
    about = describe(args.id, lang=args.lang, reading=reading)
    _warn_if_retired(args.id, about["id"], args.lang)
    text = description_text(load_edition(), about, args.lang)
    return Report(about, [text], cited_reading(about["id"], reading))


def _warn_if_retired(typed: str, found: str, lang: Language) -> None:
    """A successor may say the opposite of what was asked for."""
    if (asked := identifier(typed)) != found:
        releases = History(load_edition()).releases
        if had := [version for version, each in releases.items() if asked in each.entries]:
            notice = wording(lang)["history.successor-shown"]
            print(notice.format(id=asked, version=had[-1]), file=sys.stderr)


def _show_at(args: Namespace) -> Report:
    if args.reading is not None or args.set or args.rules:
        raise KanhuError(
            "at-with-reading",
            "--at gives the words that an entry had, which no reading changes; leave out --reading,"
            " --set and --rules",
        )
    versions = Versions(History(load_edition()), args.lang)
    release, id = versions.history.at(args.at), versions.find(args.id)
    return Report(versions.record(release, id), list(versions.entry_text(release, id)))


def configure_changes(parser: ArgumentParser) -> None:
    parser.add_argument("version", metavar="VERSION", help="the release that was cited, as 1.0.0")
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="mark how these have changed (default: list all)"
    )
    add_table(parser)


def run_changes(args: Namespace) -> Report:
    history = History(load_edition())
    versions, release = Versions(history, args.lang), history.at(args.version)
    ids = list(dict.fromkeys(map(versions.find, args.ids or [WHOLE])))
    changes = history.changes(release, history.ids if WHOLE in ids else ids)
    table = Table(
        [versions.say(f"column.{name}") for name in Change._fields],
        [(c.id, versions.say(f"change.{c.change}"), versions.labels(c.fields)) for c in changes],
    )
    text: list[str | Table] = [table, ""] if changes and WHOLE in ids else []
    text.append("\n\n".join("\n".join(versions.change_text(release, id)) for id in ids))
    plain = Table(Change._fields, [(c.id, c.change, " ".join(c.fields)) for c in changes])
    result = [change._asdict() for change in changes]
    return Report(result, text, table=table if args.table_format == "markdown" else plain)


def configure_search(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORDS", help="Chinese in either script, pinyin or English"
    )
    parser.add_argument("--passages", action="store_true", help="search Pan's text only")


def run_search(args: Namespace) -> Report:
    query = " ".join(args.words)
    hits = search(load_edition(), query, args.lang)
    if args.passages:
        hits = tuple(hit for hit in hits if hit.kind in ("passage", "partial", "sound"))
    lines = [_hit_line(hit, args.lang) for hit in hits]
    none = say(args.lang, "search.none", query=excerpt(query))
    return Report([asdict(hit) for hit in hits], lines or [none])


def _hit_line(hit: Hit, lang: Language) -> str:
    kind = wording(lang)[f"search.kind.{'copy' if hit.in_copy_text else hit.kind}"]
    match = f"[{hit.match}]" if hit.match else ""
    return f"{hit.id} ({kind}): {hit.before}{match}{hit.after}"


def configure_collate(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="plain text, .docx, TEI, HTML or wikitext"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="the file's encoding, if it is not detected rightly"
    )
    parser.add_argument("--punctuation", action="store_true", help="also compare the stops")
    parser.add_argument("--html", metavar="OUT", help="write the report as a web page; - prints it")
    add_force(parser)
    add_table(parser)


def run_collate(args: Namespace) -> Report:
    page = None if args.html in (None, "-") else output_of(args, args.html, _REPORT, args.file)
    if page:
        page.check()
    edition = load_edition()
    collation = collate(edition, args.file, encoding=args.encoding, punctuation=args.punctuation)
    summary = Summary(edition, collation, args.lang)
    text: list[str | Table] = [*summary.headlines(), *summary.warnings()]
    if args.html is not None:
        content = collation_html(edition, collation, args.file.name, args.lang).encode(
            errors="replace"
        )
        if page is None:
            return Report(collation.to_json(), content=content)
        with page.open() as file:
            file.write(content)
        text.append(say(args.lang, "collate.written", path=args.html))
    else:
        for section in summary.sections():
            text += ["", section.title, Table(section.columns, section.rows)]
    if args.table_format not in (None, "text") and not args.json:
        # A table has no room for these, and must not be trusted without them.
        for line in summary.uncompared() + summary.warnings():
            print(line, file=sys.stderr)
    every = summary.all_variants()
    return Report(collation.to_json(), text, table=Table(every.columns, every.rows))


def _add_format(parser: ArgumentParser, formats: Iterable[str], default: str) -> None:
    help = f"{', '.join(formats)} (default: {default})"
    parser.add_argument("--format", default=default, metavar="F", type=str.lower, help=help)


def configure_cite(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids",
        nargs="*",
        metavar="ID",
        help="a passage, apparatus entry, claim, crux, crux=option, note.ID, finding.ID or term.ID"
        " (default: the whole edition)",
    )
    _add_format(parser, STYLES, "chicago")
    parser.add_argument(
        "--short-keys",
        action="store_true",
        help="in a file for import, make each key the bare id, without version or reading",
    )
    add_reading(parser)


def run_cite(args: Namespace) -> Report:
    reading = reading_of(args)
    citations = [cite(id, lang=args.lang, reading=reading) for id in args.ids or [WHOLE]]
    text = format_citations(citations, args.format, short_keys=args.short_keys)
    for typed, citation in zip(args.ids, citations, strict=False):
        _warn_if_retired(typed, citation.id, args.lang)
    records = [_citation_record(citation, args) for citation in dict.fromkeys(citations)]
    if len(citations) > 1:
        return Report(records, [text], reading)
    return Report(records[0], [text], cited_reading(citations[0].id, reading))


def _citation_record(citation: Citation, args: Namespace) -> dict[str, object]:
    return {
        "id": citation.id,
        "kind": citation.kind,
        "commit": citation.commit,
        "url": citation.url,
        "doi": citation.doi,
        "format": args.format,
        "citation": format_citations([citation], args.format, short_keys=args.short_keys),
        "csl": csl_item(citation, args.short_keys),
    }


def configure_bibliography(parser: ArgumentParser) -> None:
    _add_format(parser, BIBLIOGRAPHY_FORMATS, "text")


def run_bibliography(args: Namespace) -> Report:
    edition = load_edition()
    text = format_bibliography(args.format, lang=args.lang, edition=edition)
    items = [work_item(edition, work, args.lang) for work in edition.works.values()]
    return Report({"format": args.format, "bibliography": text, "csl": items}, [text])
