"""Hold the edition to its register, so that every citation keeps meaning what it meant.

``make release`` adds what is new. Between releases, ``make register`` checks that nothing released
is lost or redefined, and records the ids that are vouched for or retired.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kanhu_edition.claims import audit
from kanhu_edition.paths import RULES, TEXTS
from kanhu_edition.release.register import (
    Entry,
    Register,
    ReleaseError,
    Retired,
    read_register,
    write_register,
)
from kanhu_edition.text import Edition, Prose, address, load_edition
from kanhu_edition.version import content_digest
from kanhu_rules import KanhuError, Reading, __version__
from kanhu_rules.cruxes import REWARDS, SETS, STAKES
from kanhu_rules.digests import digest
from kanhu_rules.readings import NAMED
from kanhu_rules.readings.reading import BASELINES

#: Reading codes name these, so they can never be retired.
_IN_CODES = ("crux", "option")


def survey(texts: Path = TEXTS) -> Register:
    """What the edition holds now, with nothing retired."""
    edition = load_edition(texts)
    audited = audit(edition)
    return Register(
        version=__version__,
        content=content_digest(texts, RULES),
        ids={
            id: Entry(
                kind,
                address(edition, id),
                _meaning(edition, id, kind),
                tuple(sorted(audited.broken_by(id))),
            )
            for id, kind in edition.kinds.items()
            if kind != "work"
        },
        readings={
            code: {crux: str(option) for crux, option in Reading.parse(code).settings.items()}
            for code in (*BASELINES, *NAMED)
        },
        retired={},
        values=tuple(
            f"{family}.{name}"
            for family, names in (("reward", REWARDS), ("stake", STAKES), ("cards", SETS))
            for name in names
        ),
    )


def _meaning(edition: Edition, id: str, kind: str) -> str:
    """A digest of what a citation of ``id`` relies on. Other prose may improve freely."""
    crux, _, name = id.partition("=")
    if kind == "passage":
        text = edition.passages[id].copy
    elif kind == "note":
        passage, note = edition.notes[id]
        text = passage.id + note.lemma
    elif kind == "apparatus":
        entry = edition.apparatus[id][1]
        text = f"{entry.kind} {entry.lemma} ] {entry.reading}"
    elif kind == "term":
        text = edition.terms[id.removeprefix("term.")].hant
    elif kind == "claim":
        text = _both(edition.claims[id].statement) + edition.claims[id].example
    elif kind == "finding":
        finding = edition.findings[id.removeprefix("finding.")]
        text = _both(finding.title) + _both(finding.statement)
    elif kind == "crux":
        text = _both(edition.cruxes[id].question)
    else:
        text = next(_both(o.summary) for o in edition.cruxes[crux].options if o.name == name)
    return digest(*text.split())[:12]


def _both(prose: Prose) -> str:
    return prose.en + prose.zh


def broken_promises(old: Register, now: Register, reworded: Collection[str] = ()) -> Iterator[str]:
    """Each id or reading code of ``old`` that has vanished from ``now`` or means something else."""
    for id, entry in old.ids.items():
        if id in now.ids:
            yield from _changes(id, old, now, is_reworded=id in reworded)
        elif entry.kind in _IN_CODES:
            yield f"the {entry.kind} {id} has vanished; reading codes name it, so restore it"
        else:
            yield f"the {entry.kind} {id} has vanished; restore it, or --retire {id}=SUCCESSOR"
    for id in old.retired:
        if id in now.ids:
            yield f"{id} was retired, and cannot be used again"
        elif old.successor(id) not in now.ids:
            yield f"{id} is retired, but its successor {old.successor(id)} does not exist"
    yield from _broken_codes(old, now, reworded)


def _broken_codes(old: Register, now: Register, reworded: Collection[str]) -> Iterator[str]:
    for value in old.values:
        if value not in now.values:
            yield f"{value} has vanished; reading codes name it, so restore it"
    for code, options in old.readings.items():
        # Citations give codes, so a name may follow the editor's mind. A baseline may not.
        if code in reworded and code in NAMED:
            continue
        for crux, option in options.items():
            if (taken := now.readings.get(code, {}).get(crux)) != option:
                yield f"the reading {code} took {crux}={option}, and now takes {taken or 'nothing'}"


def _changes(id: str, old: Register, now: Register, *, is_reworded: bool) -> Iterator[str]:
    was, entry = old.ids[id], now.ids[id]
    # Claims come and go; among those in both, an option must break the same ones.
    differing = set(was.breaks).symmetric_difference(entry.breaks) & old.ids.keys() & now.ids.keys()
    if (was.kind, was.address) != (entry.kind, entry.address):
        yield f"the {was.kind} {id} has moved from {was.address} to {entry.address}; put it back"
    elif not is_reworded and was.meaning != entry.meaning:
        yield f"the {was.kind} {id} reads differently; give it a new id, or vouch with --same {id}"
    elif not is_reworded and differing:
        yield (
            f"the option {id} now decides {', '.join(sorted(differing))} differently;"
            f" restore the rule, or vouch with --same {id}"
        )


def amended(
    old: Register,
    now: Register,
    retire: Collection[tuple[str, str]] = (),
    same: Collection[str] = (),
) -> Register:
    """``old``, with ids retired and vouched for. Raises ``ReleaseError`` if a citation would break.

    It gains no id, and keeps the version and the digest of its release.
    """
    gone = {
        id: Retired(old.ids[id].address, successor)
        for id, successor in retire
        if id in old.ids and id not in now.ids and old.ids[id].kind not in _IN_CODES
    }
    kept = {id: entry for id, entry in old.ids.items() if id not in gone}
    promised = replace(old, ids=kept, retired={**old.retired, **gone})
    problems = [
        *(f"{id} is no released id that has gone and may go" for id, _ in retire if id not in gone),
        *(f"{id} is no released id or named reading" for id in same if id not in {*kept, *NAMED}),
        *broken_promises(promised, now, same),
    ]
    if problems:
        raise ReleaseError(
            "register-refused",
            "the register is unchanged:\n{problems}",
            problems="\n".join(problems),
        )
    return replace(
        promised,
        ids={id: now.ids[id] if id in same else entry for id, entry in kept.items()},
        readings={
            code: {crux: now.readings[code][crux] for crux in options}
            for code, options in old.readings.items()
        },
    )


def main(argv: Sequence[str] | None = None, texts: Path = TEXTS) -> int:
    parser = ArgumentParser(prog="make register", description=__doc__)
    parser.add_argument(
        "--retire",
        metavar="OLD=NEW",
        action="append",
        default=[],
        help="an id that has gone, and the id to which it redirects",
    )
    parser.add_argument(
        "--same",
        metavar="ID",
        action="extend",
        nargs="+",
        default=[],
        help="ids that are reworded but mean what they meant, or named readings meant to change",
    )
    args = parser.parse_args(argv)
    retire = [pair.partition("=")[::2] for pair in args.retire]
    try:
        now = survey(texts)
        old = read_register(texts) or replace(now, ids={})
        register = amended(old, now, retire, args.same)
        if register != old:
            write_register(texts, register)
    except KanhuError as error:
        print(error, file=sys.stderr)
        return 2
    waiting = len(now.ids.keys() - register.ids.keys())
    print(f"{len(register.ids)} released ids keep their meaning; {waiting} await the next release.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
