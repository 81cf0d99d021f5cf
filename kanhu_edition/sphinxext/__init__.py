"""The Sphinx extension: the ``kanhu`` domain, for any project and any builder.

The edition's own book also loads ``kanhu_edition.sphinxext.book``.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition.sphinxext import (
    cards,
    claims,
    cruxes,
    domain,
    evidence,
    examples,
    indexes,
    nodes,
    passages,
    positions,
    settings,
    web,
)
from kanhu_rules import __version__

METADATA: ExtensionMetadata = {
    "version": __version__,
    "parallel_read_safe": True,
    "parallel_write_safe": True,
}

_DIRECTIVES = {
    "audit": claims.AuditDirective,
    "bibliography": indexes.BibliographyDirective,
    "cards": cards.CardsDirective,
    "chapter": passages.ChapterDirective,
    "claim": claims.ClaimDirective,
    "claims": claims.ClaimsDirective,
    "clauses": indexes.ClausesDirective,
    "crux": cruxes.CruxDirective,
    "cruxes": cruxes.CruxesDirective,
    "evidence": evidence.EvidenceDirective,
    "findings": evidence.FindingsDirective,
    "games": indexes.GamesDirective,
    "glossary": indexes.GlossaryDirective,
    "hypothesis": examples.HypothesisDirective,
    "pack": cards.PackDirective,
    "passage": passages.PassageDirective,
    "position": positions.PositionDirective,
    "rewards": cards.RewardsDirective,
    "search": indexes.SearchDirective,
}


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sphinx.ext.doctest")
    for part in (settings, nodes, domain, web):
        part.setup(app)
    for name, directive in _DIRECTIVES.items():
        app.add_directive_to_domain("kanhu", name, directive)
    return METADATA
