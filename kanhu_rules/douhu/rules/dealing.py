"""The clauses of the pack and the deal."""

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.clauses import chapter
from kanhu_rules.games import GAMES
from kanhu_rules.readings import Reading

clause = chapter("douhu")

#: The thirty cards of 看虎.
PACK = GAMES["douhu"].pack

#: The options of ``vanguard`` that give a card for it, and all that turn it up from the camp.
EXCHANGING = ("exchanged", "picks-leader")
FROM_CAMP = (*EXCHANGING, "from-aside")


@clause(6, scope="play", allows=lambda cards, **_: cards)
def pack(reading: Reading) -> CardSet:
    """The cards of the game: the three suits, with 千萬, 空文 and 半文."""
    return PACK


@clause(7, allows=lambda size, players, reading: 0 <= size * players <= len(pack(reading)))
def hand_size(players: int, reading: Reading) -> int:
    """How many cards each player is dealt; 0 if so many cannot play."""
    return {2: 13, 3: 9}.get(players, 0)


@clause(8, scope="vanguard", allows=lambda card, reading, **_: not card or card in pack(reading))
def turn_up(
    hands: tuple[tuple[Card, ...], ...], camp: tuple[Card, ...], reading: Reading
) -> Card | None:
    """The card turned up as the vanguard in a random deal, given the cards in the order dealt."""
    rule, hand = reading["vanguard"], hands[_leader(hands, camp, reading)]
    if rule == "a-one":
        return next((card for card in hand if card.numeral == 1), None)
    cards = camp if rule in FROM_CAMP else hand
    return cards[0] if cards and rule != "none" else None


def _leader(hands: tuple[tuple[Card, ...], ...], camp: tuple[Card, ...], reading: Reading) -> int:
    """A rule that picks the leader by the vanguard cannot speak yet, and leaves the first seat."""
    if first_leader.is_replaced(reading):
        told = {"hands": tuple(map(CardSet, hands)), "camp": CardSet(camp)}
        reading = reading._given(told)
    return first_leader(len(hands), reading)


@clause(8, scope="vanguard", allows=lambda card, reading, **_: not card or card in pack(reading))
def forced_card(vanguard: Card | None, reading: Reading) -> Card | None:
    """The card that must be led, given the one turned up. The leader takes it from the camp."""
    return None if vanguard is None or reading["vanguard"] == "none" else vanguard


def seats_counted(vanguard: Card | None, reading: Reading) -> int:
    """How far the lead moves on from the first leader, who is counted as one."""
    return (vanguard.numeral or 1) - 1 if vanguard and reading["vanguard"] == "picks-leader" else 0


@clause(
    8, facts=("hands", "camp", "vanguard"), allows=lambda seat, players, **_: 0 <= seat < players
)
def first_leader(players: int, reading: Reading) -> int:
    """The seat that leads to the first trick, counting from 0."""
    return 0
