"""What identifies this release of the edition: its editor, date, commit and address."""

import os
import re
from datetime import date
from functools import cache
from urllib.parse import quote, urlsplit

from kanhu_edition.export.files import ExportError
from kanhu_edition.paths import ROOT
from kanhu_edition.provenance import find_commit
from kanhu_edition.version import RULES

EDITOR = "Kanhu Edition"
#: Of the last release. Declared, by `make release`, so that two builds agree.
DATE = date(2026, 12, 25)
LICENCE_URL = "https://creativecommons.org/licenses/by/4.0/"

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|\[[0-9a-f:.]+\]")


@cache
def commit() -> str | None:
    """The commit that this copy is, or None if that is unknown or the copy has been edited."""
    return find_commit(ROOT, RULES)


def base_url() -> str | None:
    """Where the site is published, from ``KANHU_BASE_URL``: escaped, and ending in a slash."""
    given = os.environ.get("KANHU_BASE_URL", "").strip()
    if not given:
        return None
    try:
        return _escaped(given)
    except ValueError:
        raise ExportError(
            "base-url",
            "KANHU_BASE_URL is {given}; give the http or https address of the site's top folder,"
            " without a user name, query or fragment, such as https://example.org/kanhu/",
            # A password must not reach a build log either.
            given=repr(re.sub(r"[^/]*@", "…@", given)),
        ) from None


def _escaped(url: str) -> str:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    if ":" in host:
        host = f"[{host}]"
    if (
        parts.scheme not in ("http", "https")
        or not _HOST.fullmatch(host)
        or not url.isprintable()
        or "@" in parts.netloc
        or re.search(r"[?#\\]", url)
    ):
        raise ValueError(url)
    port = f":{parts.port}" if parts.port else ""
    path = quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", parts.path.rstrip("/")), safe="/%:@+,;=")
    return f"{parts.scheme}://{host}{port}{path}/"
