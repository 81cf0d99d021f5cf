"""On an entry's citation page, what each version said there and how that has changed.

Versions that agree share one section, and the address's fragment chooses which is shown. So a
release adds no page, and a citation is followed with no script and no server.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from markupsafe import Markup

from kanhu_edition.export.citation import WHOLE, cite_page, cited_place
from kanhu_edition.export.versions import Versions
from kanhu_edition.release.history import Release
from kanhu_edition.sphinxext.web import WebPage


def cited_states(page: WebPage, id: str) -> Markup:
    """The list of versions, and a section for each state of the entry."""
    history = page.texts.history
    versions = Versions(history, page.lang)
    return page.render(
        "sphinxext/templates/cite/versions.html",
        states=list(_states(versions, id)),
        replaced={
            old: page.url(f"{cite_page(old)}.html")
            for old, new in history.successors.items()
            if new == id
        },
        labels=versions.labels,
        link=lambda other, version: page.url(cited_place(other, version)),
    )


def _states(versions: Versions, id: str) -> Iterator[dict[str, Any]]:
    history = versions.history

    def state(release: Release) -> object:
        fields = release.entries.get(id)
        if id == WHOLE:
            return fields, release.version
        return fields, fields and versions.changed_parts(release, id)

    for _, group in groupby(history.versions.values(), state):
        releases = list(group)
        first = releases[0]
        old, new = (each.entries.get(id, {}) for each in (first, history.now))
        change = history.change(first, id)
        parts = versions.changed_parts(first, id) if old or id == WHOLE else []
        if id == WHOLE:
            status = "changed" if parts else "unchanged"
        else:
            status = change.change if change else "unchanged" if old else "absent"
        is_present = first.version == history.now.version and status != "absent"
        yield {
            "releases": releases,
            "status": status,
            "verdict": versions.say("present") if is_present else versions.verdict(first, id),
            "lines": list(versions.lines(old)),
            "differences": list(versions.differences(old, new)),
            "parts": parts,
        }
