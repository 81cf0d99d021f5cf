"""The tables and plots of the evidence pages, as data that any builder can write."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kanhu_edition.claims.stored.effects import SETUPS
from kanhu_edition.export.evidence import (
    effects,
    figures,
    maxims,
    mutation,
    odds,
    ranking,
    strategy,
)
from kanhu_edition.export.evidence.columns import completed
from kanhu_edition.export.evidence.exhibit import Context, Exhibit
from kanhu_edition.text import Edition, Language
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt
from kanhu_rules.study.simulating.simulation import Progress

#: Each exhibit by the name that a page asks for, which is also its files' name.
EXHIBITS: dict[str, Callable[[Context], Exhibit]] = {
    **{name: partial(effects.effects, name=name) for name in SETUPS},
    "multiverse": effects.multiverse,
    "maxims": maxims.cautions,
    "maxims-by-option": maxims.groups,
    "maxims-guide": maxims.cautions_in_guide,
    "skill": strategy.skill,
    "layouts": strategy.layouts,
    "nine-rows": figures.nine_rows,
    "rarity": figures.rarity,
    "inversions": figures.inversions,
    "idle-sentences": figures.idle_sentences,
    "beats": ranking.beats,
    "triples": ranking.triples,
    "triples-by-option": ranking.triples_by_option,
    "fixed": mutation.fixed,
    "odds-douhu": odds.douhu,
    "odds-chewu": odds.chewu,
    "odds-chesan": odds.chesan,
}


def make_exhibit(
    name: str,
    edition: Edition,
    lang: Language,
    *,
    afresh: bool = False,
    progress: Progress | None = None,
) -> Exhibit:
    """The exhibit of this name, from the stored results or else worked out ``afresh``."""
    if name not in EXHIBITS:
        raise KanhuError(
            "study.unknown-exhibit",
            "there is no evidence “{text}”; use one of {names}",
            text=excerpt(name),
            names=", ".join(EXHIBITS),
        )
    context = Context(name, edition, lang, afresh, progress)
    exhibit = EXHIBITS[name](context)
    return replace(exhibit, data=completed(context, exhibit.data))
