"""What a hypothesis is handed: values that answer a natural question rightly, or raise.

The engine's own values would say in silence that 千萬 is not ``"千萬"``.
"""

import ast
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any, NoReturn, TypeVar

from kanhu_rules.cards import Card, CardSet, Suit, parse_card, parse_cards
from kanhu_rules.cards.names import GRAPHS, SUITS
from kanhu_rules.cards.pack import JUDGE, CardName
from kanhu_rules.cards.parsing import is_cards
from kanhu_rules.errors import HypothesisError, excerpt
from kanhu_rules.mappings import FrozenDict

_Result = TypeVar("_Result")

_SUIT_NAMES = {"".join(units): suit for units, suit in SUITS.items()}

#: What the book calls each kind of play, group and pattern, which a clause knows only by its id.
_OTHER_NAMES = {
    "single": "單張,单张",
    "shun": "順,顺,run",
    "bao": "豹,Leopard",
    "qiantong": "千統,千统,Thousand's Command",
    "banbao": "半豹,Half Leopard",
    "yaobao": "夭豹,Young Leopard",
    "bo": "駁,驳",
    "chuanshanjia": "穿山甲,Pangolin",
    "qiong": "窮,穷,Poverty",
    "hu": "虎,Tiger",
    "jia": "駕,驾,Carriage",
    "jiubao": "九豹,Nine Leopard",
    "fu": "冨,富,Wealth",
    "xiong": "雄,Hero",
    "wuyi": "五一,Five Ones",
    "wuhong": "五紅,五红,Five Reds",
    "chunwu": "純五,纯五,Pure Five",
    "dajiu": "大九,Great Nine",
    "zhenjun": "眞君,真君,True Lord",
    "shaojun": "少君,Young Lord",
    "shuanghe": "雙合,双合,Double Match",
    "duizi": "對子,对子,Pair",
}


def execute(source: str, path: str, namespace: dict[str, Any]) -> None:
    """Run a hypothesis's file."""
    tree = ast.parse(source, path)
    ast.fix_missing_locations(_Containers().visit(tree))
    namespace.update(__set__=_Names, __mapping__=_ByName)
    as_hypothesis(lambda: exec(compile(tree, path, "exec", dont_inherit=True), namespace))


def as_hypothesis(run: Callable[[], _Result]) -> _Result:
    """Run a hypothesis's code, in which ``==`` reads text as cards."""
    return _judging(_judge, run)


def as_engine(run: Callable[[], _Result]) -> _Result:
    """Run the engine's code on behalf of a hypothesis."""
    return _judging(None, run)


def _judging(judge: Callable[[Any, Any], bool] | None, run: Callable[[], _Result]) -> _Result:
    token = JUDGE.set(judge)
    try:
        return run()
    finally:
        JUDGE.reset(token)


def handed(value: Any) -> Any:
    """The value as a hypothesis gets it. Cards, sets of cards and suits look after themselves."""
    kind: Any = type(value)
    if kind is tuple:
        return _Cards(value) if value and type(value[0]) is Card else _Tuple(map(handed, value))
    if kind is str:
        return _Id(value)
    if kind is frozenset:
        return _Numbers(value)
    if kind is FrozenDict:
        return _Mapping((handed(key), handed(item)) for key, item in value.items())
    return _record(value) if _is_record(kind) else value


def _suit_named(text: str) -> Suit | None:
    """The suit that has this name, in any spelling."""
    return _SUIT_NAMES.get("".join(text.split()).casefold().translate(GRAPHS))


def _judge(value: Card | CardName | CardSet | Suit, other: Any) -> bool:
    if other is None:
        return False
    if isinstance(value, Suit):
        suit = _suit_named(other) if isinstance(other, str) else None
        return value is suit if suit is not None else _refuse(value, other)
    if not is_cards(other):
        _refuse(value, other)
    if isinstance(value, CardSet):
        return value.mask == CardSet(_read(other)).mask
    # Whether a card is a group is no question; whether it is in one is.
    return _read(value) == (parse_card(_read(other) if len(_read(other)) == 1 else other),)


def _read(cards: Any) -> tuple[Card, ...]:
    if type(cards) is Card:
        return (cards,)
    return as_engine(lambda: _read_text(cards) if isinstance(cards, str) else parse_cards(cards))


_read_text = lru_cache(maxsize=1024)(parse_cards)


def _refuse(value: object, other: object) -> NoReturn:
    raise HypothesisError(
        "hypothesis.unlike",
        "{value} and {other} are not things of one kind, so they cannot be compared; "
        "compare a part, such as .cards, .name, .suit or .numeral, or look in each member",
        value=excerpt(repr(value)),
        other=excerpt(repr(other)),
    )


class _Id(str):
    """The id of a kind of play, a group or a pattern."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return other is not None and _refuse(self, other)
        if str.__eq__(self, other):
            return True
        # It cannot be taken for the same, since a hypothesis may give that name to a new thing.
        if other.casefold() in _names_of(str(self)):
            raise HypothesisError(
                "hypothesis.write", "write {right} for “{text}”", right=repr(self), text=other
            )
        return False

    __ne__ = object.__ne__
    __hash__ = str.__hash__


@cache
def _names_of(id: str) -> list[str]:
    return f"{id},{_OTHER_NAMES[id]}".casefold().split(",") if id in _OTHER_NAMES else []


class _Numbers(frozenset[int]):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, set | frozenset):
            return frozenset.__eq__(self, other)
        return other is not None and _refuse(self, other)

    def __repr__(self) -> str:
        return repr(frozenset(self))

    __ne__ = object.__ne__
    __hash__ = frozenset.__hash__


class _Tuple(tuple[Any, ...]):
    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        # A card is never in a row of hands, though it may be in one of them.
        for nested in (CardSet, tuple, frozenset):
            if any(isinstance(member, nested) for member in self):
                alike = (set, frozenset) if nested is frozenset else nested
                return item in tuple(self) if isinstance(item, alike) else _refuse(self, item)
        if isinstance(item, str | Card) and any(isinstance(member, int) for member in self):
            _refuse(self, item)
        return tuple.__contains__(self, item)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple | list):
            return tuple(self) == tuple(other)
        return other is not None and _refuse(self, other)

    def __getitem__(self, place: Any) -> Any:
        found = tuple.__getitem__(self, place)
        return type(self)(found) if isinstance(place, slice) else found

    __ne__ = object.__ne__
    __hash__ = tuple.__hash__


def _as_set(operator: str) -> Any:
    return lambda cards, other: getattr(CardSet(cards), operator)(other)


class _Cards(_Tuple):
    """Cards in order, which also answer as a ``CardSet`` does."""

    __slots__ = ()

    def __contains__(self, cards: object) -> bool:
        return cards in CardSet.from_mask(sum([1 << card.index for card in self]))

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, tuple | list) and all(isinstance(each, Card) for each in other):
            return tuple(self) == tuple(other)
        same = bool(CardSet(self) == other)
        if same and isinstance(other, str | tuple | list) and _read(other) != tuple(self):
            raise HypothesisError(
                "hypothesis.order",
                "{cards} are the same as “{text}” but for their order; compare CardSet(cards) "
                "to ignore it, or tuple(cards) with parse_cards(…) to mind it",
                cards=tuple(self),
                text=excerpt(other),
            )
        return same

    __hash__ = tuple.__hash__
    __and__ = __rand__ = _as_set("__and__")
    __or__ = __ror__ = _as_set("__or__")
    __xor__ = __rxor__ = _as_set("__xor__")
    __sub__, __rsub__, isdisjoint = map(_as_set, ("__sub__", "__rsub__", "isdisjoint"))
    __le__, __lt__, __ge__, __gt__ = map(_as_set, ("__le__", "__lt__", "__ge__", "__gt__"))


class _ByName(dict[Any, Any]):
    """A dictionary that finds a key by any of its names."""

    __slots__ = ()

    def __missing__(self, wanted: object) -> Any:
        for key, item in self.items():
            if key == wanted:
                return item
        raise KeyError(wanted)

    def __contains__(self, wanted: object) -> bool:
        return any(key == wanted for key in self)

    def get(self, wanted: object, default: Any = None) -> Any:
        return self[wanted] if wanted in self else default  # noqa: SIM401


class _Mapping(_ByName, FrozenDict[Any, Any]):
    __slots__ = ()


def _by_name(operator: str) -> Any:
    def operate(names: set[Any], other: Any) -> Any:
        members = other if isinstance(other, set | frozenset) else ()
        alike = {next((each for each in members if each == name), name) for name in names}
        return getattr(alike, operator)(other)

    return operate


class _Names(set[Any]):
    """A set that finds a member by any of its names."""

    __slots__ = ()

    def __contains__(self, wanted: object) -> bool:
        # Every name is tried, so that whether a mistyped one is refused owes nothing to chance.
        return super().__contains__(wanted) or sum(name == wanted for name in self) > 0

    def __repr__(self) -> str:
        return repr(set(self))

    __and__, __rand__, __sub__, __rsub__ = map(
        _by_name, ("__and__", "__rand__", "__sub__", "__rsub__")
    )
    __eq__, __ne__, __le__, __lt__, __ge__, __gt__ = map(
        _by_name, ("__eq__", "__ne__", "__le__", "__lt__", "__ge__", "__gt__")
    )


class _Containers(ast.NodeTransformer):
    """Makes a ``_Names`` of each set in a file, and a ``_ByName`` of each ``{"text": …}``.

    Python's own look for a hash before they try ``==``, and a card can share its hash with only
    one of its names.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Set() | ast.SetComp() | ast.Call(func=ast.Name("set"), args=[_]):
                maker = "__set__"
            case ast.Dict(keys=[ast.Constant(str()), *_]):
                maker = "__mapping__"
            case _:
                return node
        return ast.copy_location(ast.Call(ast.Name(maker, ast.Load()), [node], []), node)


@cache
def _is_record(kind: type) -> bool:
    return is_dataclass(kind) and kind is not Card


@lru_cache(maxsize=4096, typed=True)
def _record(value: Any) -> Any:
    """A play, a scoring set, a market or a prize, which equals only another."""
    kind: Any = type(value)
    return _strict(kind)(*(handed(getattr(value, each.name)) for each in fields(value)))


@cache
def _strict(kind: Any) -> Any:
    def parts(record: object) -> list[object]:
        return [getattr(record, each.name) for each in fields(kind)]

    def equals(self: object, other: object) -> bool:
        if isinstance(other, kind):
            return parts(self) == parts(other)
        return other is not None and _refuse(self, other)

    return type(kind.__name__, (kind,), {"__eq__": equals, "__hash__": kind.__hash__})
