"""The clauses that say which groups of cards can be played."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product

from kanhu_rules.cards import (
    CARDS,
    EMPTY,
    HALF_CASH,
    MYRIAD_MYRIAD,
    THOUSAND,
    Card,
    CardSet,
    Suit,
    numbered,
)
from kanhu_rules.clauses import chapter
from kanhu_rules.douhu.rules.dealing import PACK, pack
from kanhu_rules.douhu.rules.sets import set_reward
from kanhu_rules.errors import InvalidCardError, ReadingError
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.wording import Name, Wording

clause = chapter("douhu", scope="play")

#: The named groups that count as three cards, however few they are written with.
_FIGHTERS = ("qiantong", "banbao", "yaobao", "bo")

_NAMED = {
    "qiantong": CardSet("千萬 九萬 八萬"),
    "banbao": CardSet("空文 半文 一錢"),
    "yaobao": CardSet("千萬 一索 一錢"),
    "bo": CardSet("空文 半文 一萬"),
    "chuanshanjia": CardSet("三索 三萬 七錢"),
    "qiong": CardSet("二索 二萬 八錢"),
    "hu": CardSet("一索 一萬 九錢"),
    "jia": CardSet("千萬 九索 空文"),
    "jiubao": CardSet("九萬 九索 九錢"),
    "fu": CardSet("九萬 九索 空文"),
    "xiong": CardSet("千萬 一萬 一索"),
}
_RIVAL_FU = CardSet("千萬 九索 九錢")
_SUPPLEMENT = ("yaobao", "bo", "chuanshanjia")
_RANKS = {EMPTY: -1, HALF_CASH: 0, THOUSAND: 10, MYRIAD_MYRIAD: 11}
_SUITS = {suit: CardSet(card for card in CARDS if card.suit is suit) for suit in Suit}
_THREES = {n: CardSet(numbered(n, suit) for suit in Suit) for n in range(1, 10)}

#: Where each kind of play is defined, and the crux that bears on its cards.
SOURCES: dict[str, tuple[str, str | None]] = {
    "single": ("douhu.19", None),
    "shun": ("douhu.9", None),
    "bao": ("douhu.9", None),
    "qiantong": ("douhu.12", None),
    "banbao": ("douhu.12", "kongya"),
    "yaobao": ("douhu.13", "recension"),
    "bo": ("douhu.14", "recension"),
    "chuanshanjia": ("douhu.24", "recension"),
    "qiong": ("douhu.25", None),
    "hu": ("douhu.26", None),
    "jia": ("douhu.27", None),
    "jiubao": ("douhu.28", None),
    "fu": ("douhu.29", "fu-cards"),
    "xiong": ("douhu.30", None),
}


@dataclass(frozen=True, slots=True)
class Play:
    """A group of cards that means something under a reading."""

    cards: CardSet
    #: How it fights: ``single``, ``shun``, ``bao``, ``qiantong``, ``banbao``, ``yaobao``, ``bo``
    #: or ``xiong``; or ``set`` for a scoring set that does not fight. A hypothesis may add kinds.
    kind: str
    #: Its most exact name: its scoring set's, such as ``jiubao``, or else its kind.
    name: str
    #: The suit of a single or a run.
    suit: Suit | None = None
    #: The rank of a single or of a run's top card, or a Leopard's numeral.
    rank: int = 0

    @property
    def size(self) -> int:
        """How many cards it counts as: a Half Leopard or Bo is three, even if written as two."""
        return 3 if self.kind in _FIGHTERS else len(self.cards)

    def __str__(self) -> str:
        return str(self.cards)

    def localised(self, wording: Wording) -> str:
        return self.cards.localised(wording)


@clause(11, 16)
def rank(card: Card, reading: Reading) -> int:
    """A card's height in its own suit."""
    face = card.numeral or _RANKS[card]
    return 10 - face if card.suit is Suit.CASH and reading["cash-order"] == "reversed" else face


def _are_groups(plays: tuple[Play, ...], **_: object) -> bool:
    return all(len(play.cards) > 1 and play.kind != "single" for play in plays)


def _are_distinct_groups(named: Mapping[str, CardSet], **_: object) -> bool:
    return len({cards for cards in named.values() if len(cards) > 1}) == len(named)


@clause(9, 12, 19, allows=_are_groups)
def runs(cards: CardSet, reading: Reading) -> tuple[Play, ...]:
    """The runs (順) that can be made from these cards."""
    found = []
    for length, suit in product((3, 4, 5), Suit):
        if len(cards & _SUITS[suit]) < length:
            continue
        chain = sorted(pack(reading) & _SUITS[suit], key=lambda card: rank(card, reading))
        for end in range(length, len(chain) + 1):
            run = chain[end - length : end]
            if (
                all(card in cards for card in run)
                and (length == 3 or reading["run-length"] == "three-to-five")
                and (all(card.numeral for card in run) or reading["run-ends"] == "full-chain")
            ):
                found.append(Play(CardSet(run), "shun", "shun", suit, rank(run[-1], reading)))
    return tuple(found)


@clause(9, 13, allows=_are_groups)
def baos(cards: CardSet, reading: Reading) -> tuple[Play, ...]:
    """The Leopards (豹) that can be made from these cards."""
    return tuple(
        Play(three, "bao", "bao", rank=numeral)
        for numeral, three in _THREES.items()
        if three <= cards and (numeral > 1 or reading["ones-bao"] == "allowed")
    )


@clause(12, 13, 14, *range(24, 31), allows=_are_distinct_groups)
def named_groups(cards: CardSet, reading: Reading) -> Mapping[str, CardSet]:
    """The named groups that can be made from these cards, each with its own cards."""
    found = {}
    for name, group in _NAMED.items():
        if name == "fu" and (group <= cards or cards >= _RIVAL_FU):
            group = _RIVAL_FU if reading["fu-cards"] == "thousand-and-nines" else group
        if HALF_CASH in group and group - HALF_CASH <= cards and reading["kongya"] == "one-card":
            group -= HALF_CASH
        group = reading.cards(name, group)
        if group <= cards and (name not in _SUPPLEMENT or reading["recension"] == "supplemented"):
            found[name] = group
    return FrozenDict(found)


@clause(9, 12, 19, allows=_are_groups)
def groups(cards: CardSet, reading: Reading) -> tuple[Play, ...]:
    """Every play of several cards that can be made from these: runs, 豹 and named groups."""
    plays = {play.cards: play for play in (*runs(cards, reading), *baos(cards, reading))}
    for name, group in named_groups(cards, reading).items():
        if name in ("qiantong", "banbao"):
            suit = Suit.MYRIADS if name == "qiantong" else Suit.CASH
            plays[group] = Play(group, name, name, suit, max(rank(c, reading) for c in group))
        elif name in (*_FIGHTERS, "xiong") or set_reward(name, reading) is None:
            plays[group] = Play(group, name, name)
        else:
            plays[group] = replace(plays.get(group) or Play(group, "set", name), name=name)
    return tuple(plays.values())


def all_plays(cards: CardSet, reading: Reading) -> Iterator[Play]:
    """Every play that can be made from these cards: each alone, and then the groups."""
    for card in cards:
        alone = CardSet.from_mask(1 << card.index)
        yield Play(alone, "single", "single", card.suit, rank(card, reading))
    yield from (play for play in groups(cards, reading) if play.cards <= cards)


def in_pack(cards: CardSet, whole: CardSet = PACK) -> CardSet:
    """The cards, if the pack has them all."""
    if cards <= whole:
        return cards
    if whole != PACK:
        raise InvalidCardError(
            "not-in-own-pack", "{cards} is not in the pack of this hypothesis", cards=cards - whole
        )
    raise InvalidCardError(
        "not-in-douhu",
        "{cards} is not in the pack of Watching the Tiger, "
        "which keeps only the Thousand from the Tens",
        cards=cards - whole,
    )


def check_named_groups(reading: Reading) -> None:
    """Refuse a reading that gives two names to the same cards."""
    named = named_groups(pack(reading), reading)
    for first, second in combinations(named, 2):
        if named[first] == named[second]:
            raise ReadingError(
                "same-cards",
                "this reading makes both {first} and {second} of {cards}; change one under [cards]",
                first=Name(first),
                second=Name(second),
                cards=named[first],
            )


def has_own_cards(name: str, reading: Reading) -> bool:
    """Whether a reading file gives a named group other cards than Pan does."""
    return name in _NAMED and reading.cards(name, _NAMED[name]) != _NAMED[name]


def described(play: Play, reading: Reading) -> Step:
    """The step that says what a play is."""
    passage, crux = SOURCES.get(play.name, SOURCES["shun"])
    if play.name == "shun" and len(play.cards) > 3:
        crux = "run-length"
    if play.name == "shun" and any(card.numeral is None for card in play.cards):
        crux = "run-ends"
    if play.name == "bao" and play.rank == 1:
        crux = "ones-bao"
    inferred = crux is not None and crux != "recension"
    values = {"cards": play.cards, "kind": Name(play.name)}
    step = Step("douhu.is", passage, "inferred" if inferred else "stated", crux, values)
    return replace(step, basis="contrary") if has_own_cards(play.name, reading) else step
