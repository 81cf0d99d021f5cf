"""What the browser knows of the edition: its words, its addresses and its claims."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from kanhu_edition.present.html.markup import Html, Messages, join, tag
from kanhu_edition.text.origin import Origin

#: What a panel sends, and what it is sent.
Request = Mapping[str, Any]
Reply = dict[str, object]

# The page has no flags, arguments or limits to set, so it words some messages for itself.
_INSTEAD = "explorer.instead."


class BriefClaim(NamedTuple):
    """As much of a claim as judging and naming it needs."""

    id: str
    game: str
    basis: str
    example: str
    check: str
    statement: str
    #: Pan's words for it, with their passages.
    quoted: str
    #: The fields of its verdict under the edition's reading.
    usual: Mapping[str, Any]

    @property
    def example_origin(self) -> Origin:
        return Origin(Path(self.id), 1)


@dataclass(frozen=True)
class ExplorerData(Messages):
    """The messages with the claims, so that they can stand for the edition where they are run."""

    claims: Mapping[str, BriefClaim] = field(default_factory=dict)
    #: For each stated claim, the conditions on a reading under which it fails.
    failing: Mapping[str, Sequence[Mapping[str, Sequence[str]]]] = field(default_factory=dict)
    #: What each ``crux=option`` says.
    options: Mapping[str, str] = field(default_factory=dict)
    version: str = ""

    def dumps(self) -> str:
        return json.dumps(
            {**vars(self), "wording": dict(sorted(self.wording.items()))}, ensure_ascii=False
        )

    @classmethod
    def loads(cls, text: str) -> Self:
        fields = json.loads(text)
        wording = fields["wording"]
        own = {k.removeprefix(_INSTEAD): v for k, v in wording.items() if k.startswith(_INSTEAD)}
        claims = {id: BriefClaim(*each) for id, each in fields["claims"].items()}
        return cls(**{**fields, "wording": wording | own, "claims": claims})


def claim_list(ids: Iterable[str], data: ExplorerData) -> Html:
    """Each claim with Pan's words for it."""
    return tag("ul.claims-broken", (tag("li", claim_words(id, data)) for id in ids))


def claim_words(id: str, data: ExplorerData) -> Html:
    """A claim's statement, a link to it, and Pan's words."""
    grounds = tag("span.step-grounds", data.link(id), " ", data.linked(data.claims[id].quoted))
    return join(data.marked(data.claims[id].statement), " ", grounds)
