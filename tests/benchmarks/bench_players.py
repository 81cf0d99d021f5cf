"""The experts against the competent player, and against OpenSpiel's ISMCTS at equal time.

Each deal is played once with the first player in each seat, under the edition's reading. A margin
is that player's score less the mean of the others', a hand, with its 95% interval. Times are
processor seconds for each seat's hand.

ISMCTS is OpenSpiel's own Python bot, since its C++ one cannot search a game written in Python. A
pilot sets its simulations so that it takes a little longer than the expert. That buys few, so it is
also given ten times as long, and 64 of our compiled playouts for each leaf in place of one rollout.

It takes about three minutes on two cores.
"""

import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from kanhu_rules import Reading
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.study import PLAYERS
from kanhu_rules.study.openspiel import first_action, load_game
from kanhu_rules.study.simulating.estimates import mean
from kanhu_rules.study.simulating.sampling import dealing_order, sample_deal
from kanhu_rules.study.simulating.simulation import rotations
from kanhu_rules.study.simulating.trials import trial
from kanhu_rules.study.solving.playouts import playouts
from kanhu_rules.study.workers import each

READING = Reading.named("edition")
SEED = 2

#: The player, the number of players, and the deals.
AGAINST_COMPETENT = [
    ("expert", 2, 60),
    ("expert", 3, 120),
    ("quick-expert", 2, 60),
    ("quick-expert", 3, 150),
]
#: The number of players, whether ISMCTS has those advantages, and the deals.
AGAINST_ISMCTS = [(2, False, 20), (3, False, 15), (2, True, 20)]

#: ISMCTS's constant of exploration, in points.
EXPLORATION = 4
LEAF_PLAYOUTS, PILOT_SIMULATIONS = 64, 20
EQUAL_TIME, AMPLE_TIME = 1.15, 10


class CompiledRollouts(mcts.RandomRolloutEvaluator):
    def evaluate(self, state):
        while not state.is_terminal() and state.position.chosen:
            state = state.child(self._random_state.choice(state.legal_actions()))
        position, seed = state.position, self._random_state.randint(1 << 30)
        found = playouts(rulebook(READING), position.state, LEAF_PLAYOUTS, seed=seed, compiled=True)
        points, counts = zip(*found.outcomes.items(), strict=True)
        scores = position.scores + np.average(points, axis=0, weights=counts)
        return (len(scores) * scores - scores.sum()) / (len(scores) - 1)


@dataclass(frozen=True)
class Ismcts:
    simulations: int
    compiled: bool

    def __call__(self, view, random):
        game = load_game(len(view.hand_sizes), reading=READING)
        state = game.new_initial_state()
        for card in dealing_order(sample_deal(view, random), READING):
            state.apply_action(card.index)
        for turn in view.history:
            made = len(state.position.moves)
            while len(state.position.moves) == made:
                state.apply_action(first_action(turn.cards.mask ^ state.position.chosen))
        luck = np.random.RandomState(random.getrandbits(32))
        rollouts = CompiledRollouts if self.compiled else mcts.RandomRolloutEvaluator
        evaluator = rollouts(random_state=luck)
        bot = ismcts.ISMCTSBot(game, evaluator, EXPLORATION, self.simulations, random_state=luck)
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random.random))
        while len(state.position.moves) == len(view.history):
            state.apply_action(bot.step(state))
        return state.to_game().pop()


def play_deal(first, other, players, number):
    """The first player's leads summed over the seats, and the time that each side took."""
    seconds = Counter()

    def timed(side, player, view, random):
        start = time.process_time()
        move = player(view, random)
        seconds[side] += time.process_time() - start
        return move

    seats = [partial(timed, 0, first)] + [partial(timed, 1, other)] * (players - 1)
    trials = [trial("douhu", seated, SEED, number, READING) for seated in rotations(seats)]
    lead = sum(played.lead_of(seat) for seat, played in enumerate(trials))
    return lead, seconds[0] / players, seconds[1] / players / (players - 1)


def report(name, opponent, other, players, deals):
    play = partial(play_deal, PLAYERS[name], other, players)
    leads, own, others = zip(*each(play, range(deals)), strict=True)
    margin = mean(sum(leads), sum(lead**2 for lead in leads), deals, players * (players - 1))
    print(
        f"{name:12} against {opponent:42} {players} players, {deals:3} deals: "
        f"{margin.value:+.2f} ({margin.low:+.2f} to {margin.high:+.2f}), "
        f"{np.mean(own):.2f} s against {np.mean(others):.2f} s",
        flush=True,
    )


def simulations_for(players, compiled):
    pilot = partial(play_deal, PLAYERS["expert"], Ismcts(PILOT_SIMULATIONS, compiled), players)
    pilot(-1)  # This loads the compiled core, before the workers are started.
    _, own, others = zip(*each(pilot, range(-5, -1)), strict=True)
    allowed = (AMPLE_TIME if compiled else EQUAL_TIME) * sum(own)
    return round(PILOT_SIMULATIONS * allowed / sum(others))


def main():
    for name, players, deals in AGAINST_COMPETENT:
        report(name, "competent", PLAYERS["competent"], players, deals)
    for players, compiled, deals in AGAINST_ISMCTS:
        bot = Ismcts(simulations_for(players, compiled), compiled)
        opponent = f"ISMCTS, {bot.simulations} simulations" + ", compiled rollouts" * compiled
        report("expert", opponent, bot, players, deals)


if __name__ == "__main__":
    main()
