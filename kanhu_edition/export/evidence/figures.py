"""Pan's own figures and sentences, and the edition's claims, as tests of each option."""

import re
from collections.abc import Mapping

from kanhu_edition.export.evidence.exhibit import (
    CellLine,
    Context,
    Exhibit,
    ShownCell,
    code_of,
    telling,
)
from kanhu_edition.export.evidence.plots import Rows
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_edition.present.odds import chance
from kanhu_edition.present.outcomes import setting_tried
from kanhu_edition.text import Edition, Language, wording
from kanhu_edition.text.links import plain_line
from kanhu_rules import CRUXES
from kanhu_rules.study.cases import rival_readings, rivals
from kanhu_rules.study.counting.figures import MAIN_GRADES, SENTENCES
from kanhu_rules.wording import Name

_DEALT, _PROPOSED = "arrangement=dealt", "stakes=proposed"


def _grade(grade: str) -> Name:
    """A price's own id. Elsewhere ``wuhong`` is the whole pattern, with an eight or without."""
    return Name("wuhong-no-eight" if grade == "wuhong" else grade)


def pans_rows(edition: Edition) -> set[str]:
    """The rows of the 九合 table in the edited text, each with its signs sorted."""
    rows = re.findall("(?<=[：、])[花一二三四五六七八九]{3}", edition.passages["chewu.28"].hant)
    return {"".join(sorted(row)) for row in rows}


def nine_rows(context: Context) -> Exhibit:
    """How many ways there are to make nine, under each option that bears on it."""
    found, pans = context.figures("rows"), pans_rows(context.edition)
    bearing = {id.split("=")[0] for id in telling(found)[1:]}
    bearing |= {need for crux in bearing for need in CRUXES[crux].needs}
    ids = [id for id in found if id == "edition" or id.split("=")[0] in bearing]
    made = {id: {"".join(sorted(row)) for row in found[id]} for id in ids}
    counts = {id: [len(rows), len(pans - rows), len(rows - pans)] for id, rows in made.items()}
    verdict = {id: context.t(f"evidence.{'fits' if made[id] == pans else 'fails'}") for id in ids}
    return context.by_option(
        context.t("evidence.rows.caption", rows=len(pans), others=len(found) - len(ids)),
        ("rows", "missing", "extra", "verdict"),
        {id: [*counts[id], verdict[id]] for id in ids},
        "rows",
        numeric=(1, 2, 3),
    )


def rarity(context: Context) -> Exhibit:
    """Each main pattern's stake beside its chance, with the cards arranged freely or as drawn."""
    stakes, counts, totals = map(context.figures, ("stakes", "counts", "total"))
    sides = ("edition", _DEALT)
    shares = {side: [counts[side][g] / totals[side] for g in MAIN_GRADES] for side in sides}
    legend = [context.t("evidence.rarity.free"), context.t("evidence.rarity.dealt")]
    plot = Rows(
        title=context.game("chewu"),
        labels=[
            context.t("evidence.rarity.label", name=_grade(grade), stake=stakes["edition"][grade])
            for grade in MAIN_GRADES
        ],
        series=[[100 * share for share in shares[side]] for side in sides],
        axis=context.t("evidence.rarity.axis"),
        legend=legend,
        dots=True,
        logarithmic=True,
    )
    data: list[list[Cell]] = []
    rows = []
    for row, grade in enumerate(MAIN_GRADES):
        name, prices = _grade(grade), (stakes["edition"][grade], stakes[_PROPOSED][grade])
        fractions = (n for side in sides for n in (counts[side][grade], totals[side]))
        data.append([name, *prices, *fractions])
        chances = (chance(shares[side][row]) for side in sides)
        rows.append([name.localised(context.wording), *prices, *chances])
    columns = ["free_count", "free_total", "dealt_count", "dealt_total"]
    codes = map(code_of, (*sides, _PROPOSED))
    return Exhibit(
        context.t("evidence.rarity.caption"),
        Table(["pattern", "stake", "proposed", *columns], data),
        [*context.columns("pattern", "stake", "proposed"), *legend],
        rows,
        context.source(context.provenance(codes, context.assumed("rarity"))),
        plot,
        range(1, 5),
        folded=True,
    )


def inversions(context: Context) -> Exhibit:
    """Under each option that moves a count or a stake, the patterns priced out of order."""
    found, stakes, counts = map(context.figures, ("inversions", "stakes", "counts"))
    ids = telling({id: [(stakes[id][g], counts[id][g]) for g in MAIN_GRADES] for id in found})
    pairs = {
        id: [
            context.t("evidence.inversions.pair", dear=_grade(a), cheap=_grade(b))
            for a, b in found[id]
        ]
        or [context.t("evidence.none")]
        for id in ids
    }
    caption = context.t("evidence.inversions.caption", others=len(found) - len(ids))
    rows = {id: [tuple(map(CellLine, pairs[id]))] for id in ids}
    return context.by_option(caption, ["inversions"], rows, "rarity")


def idle_sentences(context: Context) -> Exhibit:
    """Sentences, how often each applies, and the readings under which it never does.

    The edition is counted as its rivals are. Where it leaves a sentence idle, the options that
    give it work are named.
    """
    found = context.figures("occasions")
    data: list[list[Cell]] = []
    shown: list[list[ShownCell]] = []
    codes = []
    for sentence in SENTENCES:
        is_idle = {id: not each[sentence.id] for id, each in found.items() if sentence.id in each}
        differing = telling(is_idle)
        idle = [id for id in differing if is_idle[id]]
        working = [id for id in differing if is_idle["edition"] and not is_idle[id]]
        words = context.script(sentence.words)
        counted = context.t(f"evidence.sentence.{sentence.id}")
        count = found["edition"][sentence.id]
        data.append(
            [f"{sentence.passage} {words}", counted, count, *map(" ".join, (idle, working))]
        )
        quoted = (CellLine(words, target=sentence.passage),)
        codes.append([code_of(id) for id in ("edition", *idle, *working)])
        options = tuple(map(context.option, idle)) or context.t("evidence.none")
        shown.append(
            [quoted, counted, f"{count:,}", options, tuple(map(context.option, working)) or "–"]
        )
    headings = context.columns("words", "counted", "edition", "idle", "working")
    caption = context.t(
        "evidence.sentences.caption",
        sentences=len(SENTENCES),
        idle=list(found["edition"].values()).count(0),
        options=len(found) - 1,
    )
    source = context.source_of_rows(codes, context.assumed("sentences", "one-option"))
    keys = [sentence.id for sentence in SENTENCES]
    return Exhibit(caption, Table(headings, data), headings, shown, source, numeric=(2,), keys=keys)


def audit_table(
    edition: Edition, verdicts: Mapping[str, Mapping[str, str]], lang: Language
) -> Table:
    """A row for each claim and a column for each option, from the audit's ``verdicts``."""
    words = wording(lang, edition.folder)
    options = [f"{crux}={option}" for crux, option in rivals()]
    labels = {id: plain_line(c.statement, lang, edition) for id, c in edition.claims.items()}
    rows = [
        [id, labels[id], *(under.get(each, "holds") for each in options)]
        for id, under in verdicts.items()
    ]
    # The readings to which the columns add their options.
    bases = dict.fromkeys(rival_readings(*rival)[0].code for rival in rivals())
    assumptions = [words[f"provenance.{key}"] for key in ("audit", "one-option", "notice")]
    source = Provenance(edition.version, list(bases), assumptions, "kanhu claims --audit --csv")
    # The headings are for programs, so they are the same in every language.
    headings = [
        "claim",
        "claim_label",
        *(setting_tried(option, wording("en")) for option in options),
    ]
    return Table(headings, rows).with_provenance([source] * len(rows))
