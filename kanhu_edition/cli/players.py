"""Naming the players of 看虎, in flags and in answers."""

from collections.abc import Sequence

from kanhu_edition.cli.report import say
from kanhu_edition.text.model import Language
from kanhu_rules.study import PLAYERS
from kanhu_rules.study.simulating.players import FilePlayer, Player

PLAYER_HELP = f"{', '.join(PLAYERS)}, or FILE.py:FUNCTION, which runs that file"


def player_label(name: str, lang: Language) -> str:
    """A player's name in the reader's language. One from a file keeps its own."""
    return say(lang, f"player.{name}") if name in PLAYERS else name


def player_files(*names: str) -> list[str]:
    """The file of each player that is named as ``FILE.py:FUNCTION``."""
    return [name.rpartition(":")[0] for name in names if ":" in name]


def file_assumptions(players: Sequence[Player], lang: Language) -> list[str]:
    """Which version of its file each of a reader's players came from."""
    return [
        say(lang, "match.file", player=player.__name__, digest=player.digest)
        for player in players
        if isinstance(player, FilePlayer)
    ]
