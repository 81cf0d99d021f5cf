"""Hypotheses made at random, from at least one arbitrary replacement for every clause."""

from kanhu_rules import Hypothesis

_HEAD = '''
from zlib import crc32
from kanhu_rules import CardSet, replaces
from kanhu_rules.douhu import PACK, Play

def roll(sides, *things):
    """An arbitrary number below `sides`, always the same for the same things."""
    return crc32(repr((SALT, things)).encode()) // 7 % sides
'''

#: Each row has a clause, the arguments taken, and the answer.
_ROWS = """
douhu.pack | edition | edition() | "萬萬"
douhu.hand_size | players, edition | {2: 12, 4: 7}.get(players) or edition()
douhu.turn_up | camp | camp[-1] if camp else None
douhu.forced_card | vanguard | None
douhu.put_back | hand | max(hand, key=lambda card: card.code)
douhu.first_leader | hands, vanguard | 0 if vanguard else roll(len(hands), hands)
douhu.rank | card | roll(12, card)
douhu.rank | card, edition | -edition() if card.suit == roll(3) else edition()
douhu.runs | edition | [p for p in edition() if roll(2, p.cards)]
douhu.baos | edition | [p for p in edition() if roll(2, p.cards)]
douhu.named_groups | edition | {**edition(), "對": "五萬 五索", "偶": "二萬 三索"}
douhu.groups | edition | [*edition(), *(Play(f"{n}m {n}s", "對", "對", rank=n) for n in range(1, 10))]
douhu.set_reward | name, edition | roll(12, name) - 2 if roll(2, name) else edition()
douhu.sets_counted | held | held[:1]
douhu.beats | reply, target, edition | edition() != (roll(5, reply, target) == 0)
douhu.beats | reply, target, edition | edition() or (reply.size > 1 and not roll(3, target))
douhu.beats | reply, target, edition | edition() or (target.size > 1 and not roll(4, reply))
douhu.beats | reply, target, vanguard, edition | edition() or bool(vanguard and reply.suit == vanguard.suit != target.suit)
douhu.single_beats | reply, target | reply.rank < target.rank and reply.suit == target.suit
douhu.single_beats | reply, target, edition | edition() != (reply.suit == target.suit and not roll(4, reply, target))
douhu.single_beats | reply, target, edition | edition() or roll(2, reply.suit, target.suit) * (reply.suit != target.suit)
douhu.run_beats | reply, target | roll(2, reply, target)
douhu.bao_beats | reply, target | roll(2, reply, target)
douhu.bao_meets_run | reply, target | roll(2, reply, target)
douhu.bo_beats | reply, target | roll(2, reply, target)
douhu.xiong_beats | reply, target | roll(2, reply, target)
douhu.turn_order | players | range(players)[::-1]
douhu.trick_vanguard | camp | camp[-1] if camp else None
douhu.trick_vanguard | hand, camp, tricks_won | [None, *hand, *camp[1:2]][roll(len(hand) + 1 + len(camp[1:2]), tricks_won)]
douhu.may_lead | play, edition | edition() != (play.size > 1 and not roll(2, play))
douhu.may_lead | play, tricks, edition | edition() and (play.size == 1 or bool(tricks))
douhu.must_follow | lead | [card for card in PACK if roll(2, card, lead)]
douhu.must_beat | lead, best | roll(2, lead, best)
douhu.discard_sizes | lead, circled | [(0,), (1,), (0, len(lead.cards)), (2, 1)][roll(4, lead, circled)]
douhu.may_play | move, lead, hand | lead is not None or len(move) == 1 or roll(2, move, hand)
douhu.takes_trick | beats_best, beats_lead | beats_lead or (roll(2) and not beats_best)
douhu.goes_round | | True
douhu.cards_kept | | ["winning", "all"][roll(2)]
douhu.raids | play | not roll(4, play)
douhu.raids | play, camp | len(play.cards) > 1 and len(camp) > 1
douhu.raid | winner, hands, camp | {winner: hands[winner - 1], (winner - 1) % len(hands): hands[winner] | list(camp)[:1]}
douhu.raid | winner, hands, camp_order | {winner: hands[winner] | camp_order[:1]}
douhu.next_leader | winner, leader, players | roll(players, winner, leader)
douhu.next_leader | scores | scores.index(min(scores))
douhu.hand_ends | | False
douhu.hand_ends | scores, edition | max(scores) > 2 or edition()
douhu.winning_reward | play, captured, outranked | roll(4, play, captured, outranked)
douhu.winning_reward | play, edition | edition() - 3 * (roll(4, play) == 0)
douhu.winning_reward | hands, edition | edition() * (1 if any(hands) else 3)
douhu.winning_reward | trick | sum(card.numeral == 9 for _, cards in trick for card in cards)
douhu.winning_reward | is_last_trick, edition | edition() - 2 * is_last_trick
douhu.base_reward | cards | cards * cards
douhu.bonus | captured | 2 * captured
douhu.general_reward | card, edition | roll(6, card) if not roll(5, card) else edition()
douhu.played_set_reward | play, edition | edition() and 2 * edition()
douhu.beaten_reward | play | roll(3, play)
douhu.beaten_reward | play | -roll(2, play)
douhu.dealt_reward | hand | roll(3, hand)
douhu.final_reward | seat, tricks_won, edition | edition() + 4 * (tricks_won[seat] == max(tricks_won))
douhu.final_reward | sets | 5 * len(sets) - 1
chewu.pack | edition | edition() | "半文 萬萬"
chewu.is_flower | card, edition | edition() != (roll(6, card) == 0)
chewu.card_values | card, edition | edition() if roll(3, card) else {roll(11, card, 1), roll(11, card, 2)}
chewu.card_values | card, edition | edition() if roll(3, card) else roll(30, card) / (2 + roll(2, card))
chewu.totals | cards, edition | {total + len({card.suit for card in cards}) for total in edition()}
chewu.points | total | total % 11
chewu.is_bust | total | roll(2, total)
chewu.best_total | totals | min(totals)
chewu.market_stake | points, cards | roll(4, points, cards)
chewu.hand_size | | 5
chewu.may_arrange | | False
chewu.splits | size, edition | [[[0, 4], [1, 2, 3]], [[3], [0, 1, 2, 4]]] if size == 5 else edition()
chewu.middle_values | card | [0, card.numeral or 1]
chewu.beats | market, other | roll(9, market.cards) > roll(9, other.cards)
chewu.pattern_beats | shown, other | shown.price < other.price
chewu.hand_patterns | cards, edition | [*edition(), *["wuyi"] * (roll(3, cards) == 0)]
chewu.wuyi | cards | not roll(4, cards)
chewu.is_red | card | roll(5, card)
chewu.wuhong | cards | not roll(4, cards)
chewu.chunwu | cards | len({card.suit for card in cards}) == 2
chewu.dajiu | cards | not roll(4, cards)
chewu.layout_patterns | cards, edition | [*edition(), *["duizi"] * (roll(150, cards) == 0)]
chewu.zhenjun | counts | bool(frozenset.intersection(*counts))
chewu.zhenjun | cards | not roll(150, cards)
chewu.shaojun | markets | not roll(150, markets)
chewu.shuanghe | front, back | bool(front & back)
chewu.duizi | cards | cards[0].suit == cards[3].suit
chewu.price | pattern, edition | roll(20, pattern) if roll(4, pattern) else None
chewu.flower_addition | card | roll(5, card)
chewu.additions | cards, edition | edition() + roll(9, cards) - 2
chewu.paid_together | prizes | prizes[-1:]
chewu.pairings | players | [(seat, (seat + 1) % players) for seat in range(players)]
chewu.is_netted | pattern | roll(2, pattern)
chewu.plays_markets | patterns_shown | patterns_shown
chewu.tie_winner | seats | seats[1]
chewu.payment | markets_won, edition | edition() * (-2 if 0 in markets_won else 1)
chewu.next_banker | balances | balances.index(max(balances))
chesan.pack | edition | edition() | "半文 萬萬"
chesan.hand_size | | 3
chesan.beats | hand, other | roll(4, hand.cards) > roll(4, other.cards)
chesan.tie_winner | seat | seat
chesan.cups | winner, loser | int(abs(winner.points - loser.points))
chesan.tie_cups | | 3
chesan.banker_cups | owed | [2 * cups + 1 for cups in owed]
chesan.next_banker | hands | len(hands) - 1
"""  # noqa: E501

ROWS = [[part.strip() for part in row.split("|", 2)] for row in _ROWS.strip().splitlines()]


def hypothesis_of(rows, salt=0):
    functions = (
        f'@replaces("{clause}")\ndef _({taken}):\n    return {answer}\n'
        for clause, taken, answer in rows
    )
    return Hypothesis("\n".join([f"SALT = {salt}", _HEAD, *functions]), "random.py")


def random_hypothesis(random, first):
    """One that has this row, and up to two more for other clauses of the same chapter."""
    others = [row for row in ROWS if row[0][:3] == first[0][:3]]
    rows = {row[0]: row for row in [*random.sample(others, random.randrange(3)), first]}
    return hypothesis_of(rows.values(), random.randrange(1000))
