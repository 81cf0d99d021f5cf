"""Questions about plays and tricks that need no deal."""

from kanhu_rules.cards import CardSet, CardsLike, parse_card
from kanhu_rules.douhu.deal import check_distinct, check_players
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules import ranking
from kanhu_rules.douhu.rules.dealing import pack
from kanhu_rules.douhu.rules.plays import Play
from kanhu_rules.douhu.rules.plays import rank as rank_of
from kanhu_rules.douhu.rules.sets import ScoringSet, sets_counted
from kanhu_rules.douhu.tricks import Trick
from kanhu_rules.errors import IllegalPlayError
from kanhu_rules.readings import Reading, require_reading


def rank(card: CardsLike, *, reading: Reading) -> int:
    """A card's height in its own suit. The numerals take the ranks 1 to 9."""
    (found,) = _read(parse_card(card), reading)
    return rank_of(found, reading)


def plays(*, reading: Reading) -> tuple[Play, ...]:
    """Every play that the reading knows, the singles and the sets that do not fight included."""
    return tuple(rulebook(reading).plays.values())


def identify(cards: CardsLike, *, reading: Reading) -> Play | None:
    """What these cards are as a play, or ``None`` if they are nothing."""
    mask = _read(cards, reading).mask
    return rulebook(reading, mask).plays.get(mask)


def beats(reply: CardsLike, target: CardsLike, *, reading: Reading) -> bool:
    """Whether ``reply`` beats ``target``. They may share cards, though such plays never meet."""
    groups = _read(reply, reading), _read(target, reading)
    return reading._evaluate(_beats, *groups)


def _beats(reply: CardSet, target: CardSet, reading: Reading) -> bool:
    first, second = identify(reply, reading=reading), identify(target, reading=reading)
    return bool(first and second and ranking.beats(first, second, reading))


def scoring_sets(*, reading: Reading) -> dict[str, ScoringSet]:
    """The scoring sets by name, with their cards and rewards."""
    return dict(rulebook(reading).sets)


def best_sets(cards: CardsLike, *, reading: Reading) -> tuple[ScoringSet, ...]:
    """The richest choice of sets in these cards, as a dealt hand or a won pile scores them.

    Under ``set-source=won`` the Hero is left out, for it scores when it is played.
    """
    mask = _read(cards, reading).mask
    rules = rulebook(reading, mask)
    held = (s for s in rules.sets_held(mask) if s.name != "xiong" or rules.kept == "none")
    return sets_counted(tuple(held), reading)


def trick(*plays: CardsLike, reading: Reading) -> Trick:
    """Judge one trick, given each player's cards in order. One play is unopposed.

    A reply of the right size that beats nothing is a discard, or under ``cannot-beat=pass`` a
    pass. Rules that depend on the cards still in hand, such as following suit, apply only in a
    :class:`Game`.

    :raises IllegalPlayError: if the first cards cannot be led, or a reply is not allowed.
    """
    if not plays:
        raise IllegalPlayError("no-plays", "a trick needs at least one play")
    if len(plays) > 1:
        check_players(rulebook(reading), len(plays))
    groups = tuple(_read(cards, reading) for cards in plays)
    check_distinct(groups)
    judged = Trick(groups, tuple(range(len(groups))), reading)
    judged._check()
    return judged


def _read(cards: CardsLike, reading: Reading) -> CardSet:
    require_reading(reading)
    return parse_move(cards, pack(reading))
