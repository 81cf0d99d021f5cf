"""The one door between the page's JavaScript and the rules: JSON in, JSON out."""

import json
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from io import StringIO

from kanhu_edition.explorer.views.data import ExplorerData
from kanhu_rules import KanhuError

# Importing is slow in a browser, so a view's module waits until it is wanted.
_VIEWS = {
    "compare": ("comparison", "compare"),
    "cards": ("comparison", "identify"),
    "every": ("fitting", "every"),
    "fit": ("fitting", "fitting"),
    "open-observations": ("fitting", "open_observations"),
    "save-observations": ("fitting", "save_observations"),
    "hand": ("hand", "play"),
    "open-hand": ("hand", "open_hand"),
    "review": ("hand", "reviewed"),
    "draw": ("drawing_games", "play"),
    "open-reading": ("readings", "open_reading"),
    "save-reading": ("readings", "save_reading"),
    "check": ("own_rules", "check"),
    "open-hypothesis": ("own_rules", "open_hypothesis"),
    "sheet": ("sheet", "sheet"),
    "example": ("own_rules", "run"),
}

#: How much is shown of what a hypothesis prints.
_LONGEST_PRINTED = 4000


def responder(phrasebook: str, tell: Callable[[str], object]) -> Callable[[str], str]:
    """A function that answers requests in the language of this phrasebook.

    A slow view yields replies with its ``progress`` before its last, and those go to ``tell``.
    """
    data = ExplorerData.loads(phrasebook)

    def respond(request: str) -> str:
        fields = json.loads(request)
        module, view = _VIEWS[fields["panel"]]
        printed = StringIO()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                reply = getattr(import_module(f"{__package__}.{module}"), view)(fields, data)
                if isinstance(interim := reply, Iterator):
                    for reply in interim:
                        if "progress" in reply:
                            tell(json.dumps(reply))
        except KanhuError as refusal:
            reply = {"refusal": data.say("outcome.refused", cause=refusal)}
        return json.dumps({**reply, "printed": printed.getvalue()[:_LONGEST_PRINTED]})

    return respond
