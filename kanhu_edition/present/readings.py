"""A reading in words. The browser imports this module, as it does ``outcomes``."""

from kanhu_rules import CRUXES, Reading
from kanhu_rules.readings import NAMED
from kanhu_rules.study.lone_tricks import needing_a_hand
from kanhu_rules.wording import Wording, fill


def name_or_code(reading: Reading) -> str:
    """The shortest way to write the reading."""
    return next((name for name in NAMED if Reading.named(name) == reading), reading.code)


def needs_of(option: str) -> list[str]:
    """The settings that are taken with ``crux=option`` wherever it is tried."""
    return ["=".join(setting) for setting in CRUXES[option.partition("=")[0]].needs.items()]


def needs_note(option: str, wording: Wording) -> str:
    """Those settings in words, as “with pack=half-cash”; empty if there are none."""
    needs = needs_of(option)
    return fill(wording["evidence.with"], {"need": "+".join(needs)}, wording) if needs else ""


def setting_tried(option: str, wording: Wording) -> str:
    """``crux=option``, followed by any settings that it needs."""
    return f"{option} {needs_note(option, wording)}".rstrip()


def idle_notes(reading: Reading, wording: Wording) -> list[str]:
    """A sentence for each rival option taken without a setting that it needs."""
    notes = []
    for crux in CRUXES.values():
        wanted = [f"{id}={option}" for id, option in crux.needs.items() if reading[id] != option]
        if wanted and reading[crux.id] != crux.default:
            values = {"option": f"{crux.id}={reading[crux.id]}", "needs": "+".join(wanted)}
            notes.append(fill(wording["outcome.idle"], values, wording))
    return notes


def untried_notes(reading: Reading, wording: Wording) -> list[str]:
    """What must go with any verdict on the claims, if their examples cannot apply some rule."""
    clauses = ", ".join(needing_a_hand(reading))
    return [fill(wording["outcome.without-hand"], {"clauses": clauses}, wording)] if clauses else []


def rules_flags(*readings: Reading) -> list[str]:
    """The flags that give a command the hypotheses which these readings' codes name."""
    paths = (getattr(each, "path", each.name) for r in readings for each in r.hypotheses)
    return [word for path in dict.fromkeys(paths) for word in ("--rules", path)]
