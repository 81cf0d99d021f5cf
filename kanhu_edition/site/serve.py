"""Serve a built site to this computer alone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from kanhu_rules import KanhuError

LOOPBACK = "127.0.0.1"
_LAST_PORT = 65535


class ServeError(KanhuError):
    """The site cannot be served."""


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves the files of a folder, and nothing that a link in it leads out to."""

    # Some systems' own tables are wrong about these, and a browser then refuses the file.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html; charset=utf-8",
        ".css": "text/css; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".txt": "text/plain; charset=utf-8",
        ".csv": "text/csv; charset=utf-8",
        ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        ".svg": "image/svg+xml",
        ".woff2": "font/woff2",
    }

    def send_head(self) -> BytesIO | BinaryIO | None:
        try:
            inside = Path(self.translate_path(self.path), "index.html")
            asked = inside if inside.parent.is_dir() else inside.parent
            is_served = asked.resolve(strict=True).is_relative_to(Path(self.directory).resolve())
        except (OSError, RuntimeError, ValueError):  # Missing, a loop of links, or a NUL.
            is_served = False
        if not is_served:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def end_headers(self) -> None:
        # A rebuilt page shows at the next reload.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        # A browser drops a connection whenever the reader moves on.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def site_server(site: str | PathLike[str], port: int = 0) -> ThreadingHTTPServer:
    """A server for the site, bound to loopback; call its ``serve_forever``.

    Port 0 takes any free port, which ``server_port`` then gives.
    """
    if not (Path(site) / "index.html").is_file():
        raise ServeError(
            "serve-no-site",
            "there is no site in {site}; make one with: kanhu build {site}",
            site=str(site),
        )
    return listen(partial(SiteHandler, directory=str(site)), port)


def listen(handler: Callable[..., SiteHandler], port: int) -> ThreadingHTTPServer:
    if not 0 <= port <= _LAST_PORT:
        raise ServeError(
            "serve-port-range", "{port} is not a port; give 0 to {last}", port=port, last=_LAST_PORT
        )
    try:
        return ThreadingHTTPServer((LOOPBACK, port), handler)
    except OSError as error:
        raise ServeError(
            "serve-port",
            "cannot listen on port {port} ({reason}); choose another with --port, or 0 for any",
            port=port,
            reason=error.strerror,
        ) from error
