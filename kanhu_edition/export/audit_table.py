"""The audit as a file to download: every claim under every rival option."""

from collections.abc import Collection, Mapping

from kanhu_edition.export.tables import Provenance, Table
from kanhu_edition.present.readings import needs_of, setting_tried
from kanhu_edition.text import Edition, Language, wording
from kanhu_rules.study.cases import rival_readings, rivals


def _verdict(option: str, breaking: Collection[str]) -> str:
    """What happens under the whole setting, whichever part of it is to blame."""
    return "fails" if any(each in breaking for each in (option, *needs_of(option))) else "holds"


def audit_csv(edition: Edition, breaks: Mapping[str, Collection[str]], lang: Language) -> bytes:
    """A row for each claim and a column for each option, from the audit's ``breaks``."""
    words = wording(lang, edition.folder)
    options = [f"{crux}={option}" for crux, option in rivals()]
    rows = [
        [claim, *(_verdict(option, under) for option in options)] for claim, under in breaks.items()
    ]
    general = (words[f"provenance.{key}"] for key in ("audit", "one-option"))
    # The readings to which the columns add their options.
    bases = dict.fromkeys(rival_readings(*rival)[0].code for rival in rivals())
    assumptions = [*general, words["provenance.notice"]]
    source = Provenance(edition.version, list(bases), assumptions, "kanhu claims --audit --csv")
    # The headings are for programs, so they are the same in every language.
    headings = ["claim", *(setting_tried(option, wording("en")) for option in options)]
    return Table(headings, rows).with_provenance([source] * len(rows)).to_excel_csv()
