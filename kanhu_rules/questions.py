"""What a game can be asked about a position.

Each game lists its own in ``QUESTIONS`` of its ``questions.py``. The command line, the explorer,
observations, inference and cases know a game only through them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from kanhu_rules.cards import Card
from kanhu_rules.errors import KanhuError
from kanhu_rules.fields import Field
from kanhu_rules.games import PACKAGES
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.wording import Seat, Wording, fill

#: The options that a position gives, by name: cards as text, or ``True`` for a switch.
Options = Mapping[str, Any]


class Answer(Protocol):
    """What a reading makes of a position that it accepts."""

    @property
    def steps(self) -> tuple[Step, ...]:
        """The explanation."""

    def to_json(self) -> dict[str, object]:
        """The result, whose keys are among the question's ``fields``."""


_Answer = TypeVar("_Answer", bound=Answer)


class Argument(NamedTuple):
    """Part of a position, as a command's help shows it."""

    #: Such as ``HAND``. An option that has none is a switch, and one that has takes cards.
    metavar: str | None
    help: str


class Grid(NamedTuple):
    """A table's cells, in the reader's language."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


class Details(NamedTuple):
    """What a command prints around the verdict."""

    before: Sequence[str | Grid] = ()
    after: Sequence[str | Grid] = ()
    #: What CSV and Markdown show, if not the first table of those.
    table: Grid | None = None
    assumptions: Sequence[str] = ()


@dataclass(frozen=True)
class Shown:
    """Cards over a caption, in the picture of an answer. No cards stand for a pass."""

    cards: Iterable[Card]
    caption: str
    marked: bool = False


class Question(ABC, Generic[_Answer]):
    """One kind of position: how it is written, how it is answered, and what the answer says."""

    game: ClassVar[str]
    #: The ``kanhu`` command, with its line in the list of commands and any more help.
    command: ClassVar[str]
    summary: ClassVar[str]
    epilog: ClassVar[str | None] = None
    #: If several games share the command, the help for the argument that names one.
    game_argument: ClassVar[str | None] = None
    #: The groups of cards. If there can be only one, several arguments are joined to make it.
    groups: ClassVar[Argument]
    most_groups: ClassVar[int]
    options: ClassVar[Mapping[str, Argument]] = FrozenDict()
    #: Groups that make a position, to start from.
    sample: ClassVar[tuple[str, ...]]
    #: The fields of its result.
    fields: ClassVar[Mapping[str, Field]]

    #: Whether :meth:`details` has a table; and if it leaves rows out, the help for ``--all``.
    has_table: ClassVar[bool] = False
    all_rows: ClassVar[str | None] = None
    #: Whether it is judged apart from any hand, of which a hypothesis may want the facts.
    lacks_hand: ClassVar[bool] = False
    #: The keys of refusals which say that the position is misshapen, not that a rule forbids it.
    misshapen: ClassVar[tuple[str, ...]] = ()
    #: The keys of refusals that are worth following with the options that allow the position.
    arguable: ClassVar[tuple[str, ...]] = ()

    @property
    def id(self) -> str:
        """Its name in the explorer's addresses and wording."""
        return self.game if self.game_argument else self.command

    @abstractmethod
    def answer(self, groups: Sequence[str], options: Options, reading: Reading) -> Any:
        """The answer; or, for a question that ``study`` has a search for, what to search.

        :raises KanhuError: if the reading refuses the position.
        """

    @abstractmethod
    def verdict(self, answer: _Answer, wording: Wording) -> Iterable[str]:
        """The result, a sentence at a time."""

    def details(self, answer: _Answer, wording: Wording, all_rows: bool) -> Details:
        """What else the command prints."""
        return Details()

    def conventions(self, groups: Sequence[str], wording: Wording) -> Sequence[str]:
        """What any answer for these groups takes for granted, if that needs saying."""
        return ()

    def substance(self, answer: _Answer) -> object:
        """The part of an answer in which a difference makes a case."""
        return answer.to_json()

    def gist(self, result: Mapping[str, Any]) -> object:
        """The part of a result that the verdict tells."""
        return result

    def comparable(self, key: str, whole: Any, part: Any) -> tuple[Any, Any]:
        """A value at any depth of a result, and what was observed of it, in one order."""
        return whole, part

    def picture(self, answer: _Answer, wording: Wording) -> Sequence[Shown | Sequence[Shown]]:
        """The cards as the answer has them played or laid out, singly or in rows."""
        return ()

    def holder(self, seat: int, options: Options, answers: Sequence[_Answer | None]) -> str:
        """The key under ``explorer.holder`` that names a seat, given any answers on show."""
        return "seat"

    def winner(self, answer: _Answer) -> int | None:
        """The group to mark in a drawing of the position."""
        return None

    def is_pass(self, group: str) -> bool:
        """Whether these words, which name no card, are a move all the same."""
        return False

    def wrong_game(self, name: str, error: KanhuError) -> KanhuError:
        """The refusal of a game that does not share the command."""
        return error


@cache
def questions() -> Mapping[str, Question[Any]]:
    """Every game's questions, by id."""
    modules = (import_module(f"kanhu_rules.{package}.questions") for package in PACKAGES)
    return FrozenDict((each.id, each) for module in modules for each in module.QUESTIONS)


@cache
def commands() -> Mapping[str, Sequence[Question[Any]]]:
    """The questions that each command asks. Those that games share come last."""
    found: dict[str, list[Question[Any]]] = {}
    for each in sorted(questions().values(), key=lambda each: bool(each.game_argument)):
        found.setdefault(each.command, []).append(each)
    return FrozenDict(found)


def options_of(asked: Iterable[Question[Any]]) -> dict[str, Argument]:
    """The options that any of these questions takes."""
    return {name: option for each in asked for name, option in each.options.items()}


def say(wording: Wording, key: str, /, **values: object) -> str:
    """The message with this key."""
    return fill(wording[key], values, wording)


def tally(amounts: Iterable[int], wording: Wording) -> str:
    """Each seat with its amount."""
    each = (f"{Seat(seat).localised(wording)} {amount}" for seat, amount in enumerate(amounts))
    return wording["outcome.comma"].join(each)
