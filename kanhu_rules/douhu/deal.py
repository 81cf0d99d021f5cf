"""The deal: hands, the camp of undealt cards, and the vanguard."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat, starmap
from operator import itemgetter
from random import Random

from kanhu_rules.cards import CARDS, Card, CardSet, CardsLike, parse_card, parse_cards
from kanhu_rules.douhu.facts import in_order
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.rules import dealing
from kanhu_rules.douhu.rules.plays import in_pack
from kanhu_rules.errors import IllegalPlayError, InvalidCardError
from kanhu_rules.readings import Reading

_EDITION = Reading()
_CARD_OF = {1 << card.index: card for card in CARDS}

#: The cards in each hand, by the number of players, as Pan deals them.
HAND_SIZES = {players: dealing.hand_size(players, _EDITION) for players in (2, 3)}


@dataclass(frozen=True)
class Deal:
    """The cards before play. The first hand leads, unless the reading picks another."""

    hands: tuple[CardSet, ...]
    #: The undealt cards (守營者).
    aside: CardSet
    #: The card turned up, which the first lead must include (先鋒).
    vanguard: Card | None
    #: The camp as it was dealt or written. Equality ignores it, as all of Pan's rules do.
    _order: tuple[Card, ...] = field(default=(), repr=False, compare=False)

    #: Every card that it names.
    _mask: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        vanguard = 1 << self.vanguard.index if self.vanguard else 0
        object.__setattr__(self, "_mask", check_distinct((*self.hands, self.aside)) | vanguard)

    @property
    def camp_order(self) -> tuple[Card, ...]:
        """The camp from the top down: as dealt, or as written. Only a hypothesis can mind it."""
        return in_order(self.aside, self._order)

    @classmethod
    def of(
        cls,
        *hands: CardsLike,
        aside: CardsLike = (),
        vanguard: CardsLike | None = None,
        reading: Reading = _EDITION,
    ) -> Deal:
        """A position written out. Hands may be short, and cards not named are out of play.

        ``reading`` is needed only if a hypothesis changes the pack or the size of the deal.
        """
        card = None if vanguard is None else parse_card(vanguard)
        held, camp = tuple(map(CardSet, hands)), parse_cards(aside)
        deal = cls(held, CardSet(camp), card, camp)
        check_deal(rulebook(reading), deal)
        return deal

    @classmethod
    def shuffled(cls, *hands: CardsLike, aside: CardsLike = (), reading: Reading) -> Deal:
        """As :meth:`of`, with the cards in the order dealt. The reading turns up the vanguard."""
        ordered = tuple(map(parse_cards, hands))
        dealt = cls.of(*ordered, aside=aside, reading=reading)
        vanguard = dealing.turn_up(ordered, dealt.camp_order, reading)
        return cls(dealt.hands, dealt.aside, vanguard, dealt.camp_order)

    @classmethod
    def random(cls, players: int, *, seed: int | Random | None = None, reading: Reading) -> Deal:
        """A full deal. One seed gives the same hands under every reading of the same pack."""
        rules = rulebook(reading)
        size = check_players(rules, players)
        # Of Random's methods only random() is promised to give the same in every Python.
        draws = starmap((seed if isinstance(seed, Random) else Random(seed)).random, repeat(()))
        bits = sorted(rules.pack_cards, key=partial(next, draws))
        cards, hands, as_dealt = itemgetter(*bits)(_CARD_OF), [], []
        for end in range(size, players * size + 1, size):
            hands.append(CardSet.from_mask(sum(bits[end - size : end])))
            as_dealt.append(cards[end - size : end])
        camp = cards[end:]
        vanguard = dealing.turn_up(tuple(as_dealt), camp, reading)
        return cls(tuple(hands), CardSet.from_mask(sum(bits[end:])), vanguard, camp)


def check_players(rules: Rulebook, players: int) -> int:
    """The size of a full hand. A number of players for which there is no deal is refused."""
    if size := isinstance(players, int) and players > 1 and rules.hand_sizes[players]:
        return size
    if dealing.hand_size.is_replaced(rules.reading):
        raise IllegalPlayError(
            "no-deal", "this hypothesis gives no deal for {players} players", players=players
        )
    raise IllegalPlayError(
        "douhu-players", "Watching the Tiger is for 2 or 3 players, not {players}", players=players
    )


def check_deal(rules: Rulebook, deal: Deal) -> list[int]:
    """The hands as masks. A deal that could not be part of a full one is refused."""
    hands, most = [hand.mask for hand in deal.hands], check_players(rules, len(deal.hands))
    size = hands[0].bit_count()
    for hand in hands:
        if not 1 <= hand.bit_count() == size <= most:
            raise IllegalPlayError(
                "hand-sizes",
                "the hands have {sizes} cards; give each player the same number, from 1 to {most}",
                sizes=", ".join(str(len(each)) for each in deal.hands),
                most=most,
            )
    if deal._mask & ~rules.pack.mask:
        in_pack(CardSet.from_mask(deal._mask), rules.pack)
    return hands


def check_vanguard(reading: Reading, deal: Deal, leader: int, card: Card) -> None:
    """Refuse a vanguard that the reading could not have turned up."""
    rule = reading["vanguard"]
    if rule in dealing.FROM_CAMP and any(card in hand for hand in deal.hands):
        raise IllegalPlayError(
            "vanguard-dealt",
            "the vanguard {card} is in a hand, but vanguard={rule} turns up an undealt card",
            card=card,
            rule=rule,
        )
    if rule not in dealing.FROM_CAMP and card not in deal.hands[leader]:
        raise not_the_leaders(card, deal.hands[leader])
    if rule == "a-one" and card.numeral != 1:
        raise IllegalPlayError(
            "vanguard-not-one",
            "the vanguard {card} must be the 1 of Myriads, Strings or Cash under vanguard=a-one",
            card=card,
        )


def not_the_leaders(card: Card, hand: CardSet) -> IllegalPlayError:
    """The error for a card that must be led, and that the leader cannot lead."""
    return IllegalPlayError(
        "vanguard-not-held",
        "the vanguard {card} must be one of the first player's cards: {hand}",
        card=card,
        hand=hand,
    )


def check_distinct(groups: Iterable[CardSet]) -> int:
    """The mask of all the groups. A card that is in two of them is refused."""
    seen = 0
    for group in groups:
        if twice := seen & (mask := group.mask):
            raise InvalidCardError(
                "card-in-two-places",
                "{cards} is given in two places, but the pack has one of each card; drop one",
                cards=CardSet.from_mask(twice),
            )
        seen |= mask
    return seen
