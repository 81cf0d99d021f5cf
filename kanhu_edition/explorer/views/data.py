"""What the browser knows of the edition: its words, its addresses and its claims."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from kanhu_edition.present.html.markup import Html, Messages, tag
from kanhu_edition.text.origin import Origin

#: What a panel sends, and what it is sent.
Request = Mapping[str, Any]
Reply = dict[str, object]

# The page has no flags, arguments or limits to set, so it words some messages for itself.
_INSTEAD = "explorer.instead."


class BriefClaim(NamedTuple):
    """As much of a claim as running and naming it needs."""

    id: str
    game: str
    basis: str
    example: str
    statement: str
    #: Pan's words for it, with their passages.
    quoted: str

    @property
    def example_origin(self) -> Origin:
        return Origin(Path(self.id), 1)


@dataclass(frozen=True)
class ExplorerData(Messages):
    """The messages with the claims, so that they can stand for the edition where they are run."""

    claims: Mapping[str, BriefClaim] = field(default_factory=dict)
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


def claim_list(ids: Iterable[str], data: ExplorerData, reading: str | None = None) -> Html:
    """Each claim with Pan's words for it, and a button that runs it under ``reading``."""
    return tag("ul.claims-broken", (_claim(id, data, reading) for id in ids))


def _claim(id: str, data: ExplorerData, reading: str | None) -> Html:
    words = data.say("explorer.own.see")
    run = tag("button.plain.no-print", words, type="button", data_claim=id, data_reading=reading)
    return tag(
        "li",
        data.marked(data.claims[id].statement),
        " ",
        tag("span.step-grounds", data.link(id), " ", data.linked(data.claims[id].quoted), " "),
        run if reading else None,
    )
