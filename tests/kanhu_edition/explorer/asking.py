"""The explorer's views, asked in CPython as the page asks them in Pyodide."""

import json
from base64 import b64encode
from functools import cache

from lxml import html

from kanhu_edition.explorer.bundle import explorer_data
from kanhu_edition.explorer.views.requests import responder
from kanhu_edition.present.html.markup import Messages
from kanhu_edition.text import load_edition, wording
from kanhu_rules import CRUXES

#: What slow views have said before their answers.
INTERIM = []


@cache
def _responder(lang):
    edition = load_edition()
    links = {id: (f"{id}.html", id) for id in (*edition.passages, *CRUXES, *edition.claims)}
    return responder(
        explorer_data(edition, lang, Messages(wording(lang), links)).dumps(), INTERIM.append
    )


def ask(lang="en", **request):
    return json.loads(_responder(lang)(json.dumps(request)))


def opened(view, name, content):
    data = content.encode() if isinstance(content, str) else content
    return ask(panel=f"open-{view}", file={"name": name, "base64": b64encode(data).decode()})


def compare(question, *groups, first="edition", second="guide", options=(), lang="en", **more):
    sides = [{"reading": first}, {"reading": second, "set": options}]
    return ask(
        lang, panel="compare", position={"ask": question, "groups": groups}, sides=sides, **more
    )


def texts(markup, style):
    found = html.fragment_fromstring(markup, create_parent=True).find_class(style)
    return [element.text_content().strip() for element in found]


def hand(**fields):
    start = {"deal": "7", "players": "2", "leader": "reader", "reading": "edition", "moves": ""}
    return ask(**{"panel": "hand", "suggest": True, **start, **fields})


def example(source, reading="edition"):
    return ask(panel="example", source=source, reading=reading)


def shipped(script):
    """The value that one of the explorer's scripts holds."""
    return json.loads(script.read_text("ascii").partition(" = ")[2].removesuffix(";\n"))
