"""The clauses of reward: Pan's nine heads. Each reward is a step, and a score is their sum."""

from dataclasses import replace

from kanhu_rules.cards import Card, CardSet, parse_card
from kanhu_rules.clauses import Ruling, chapter, ruled
from kanhu_rules.douhu.facts import FACTS, IS_LAST_TRICK
from kanhu_rules.douhu.rules.plays import SOURCES, Play, has_own_cards
from kanhu_rules.douhu.rules.sets import ScoringSet, has_own_reward, set_reward, sets_counted
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Basis, Step
from kanhu_rules.wording import Name

clause = chapter("douhu", scope="play", facts=FACTS, pays=True)
winning = chapter("douhu", scope="play", facts=(*FACTS, IS_LAST_TRICK), pays=True)

#: 五萬 and 八萬, with their rewards and passages.
_GENERALS = {
    parse_card("五萬"): ("wuwan", 2, "douhu.22"),
    parse_card("八萬"): ("bawan", 3, "douhu.23"),
}


@winning(19, 20, 22, 23, 28)
def winning_reward(play: Play, captured: bool, outranked: bool, reading: Reading) -> Ruling[int]:
    """All that the play which wins a trick earns. It adds up the clauses below.

    ``captured`` says that it beat another play; ``outranked``, that an opponent still holds a
    play that would beat it.
    """
    as_set, set_steps = played_set_reward.rule(play, reading)
    cards = play.cards if as_set is None else ()
    generals = [general_reward.rule(card, play, captured, outranked, reading) for card in cards]
    ordinary = sum(points is None for points, _ in generals)
    named = ordinary < len(play.cards) and play.kind != "set"
    twice = named and reading["named-reward"] == "adds"
    paid = len(play.cards) if twice else ordinary
    base, base_steps = base_reward.rule(play, paid, reading) if paid else total()
    return total(
        *(map(_beside_named, base_steps) if twice else base_steps),
        *(step for _, steps in generals for step in steps),
        *set_steps,
        *bonus.steps(play, base, captured, reading),
    )


@winning(19)
def base_reward(play: Play, cards: int, reading: Reading) -> Ruling[int]:
    """What a winning play earns for so many ``cards`` that have no reward of their own."""
    rule, rate = reading["base-reward"], reading.amount("reward.base", 1)
    basis: Basis = "contrary" if rate != 1 else "stated" if rule == "per-card" else "inferred"
    points = rate * (cards if rule == "per-card" else 1)
    return total(Step(f"douhu.base-{rule}", "douhu.19", basis, "base-reward", {"points": points}))


@winning(20, 21, 12)
def bonus(play: Play, base: int, captured: bool, reading: Reading) -> Ruling[int]:
    """What a winning 千統, 半豹 or 駁 earns on top of its ``base`` reward."""
    if play.kind not in ("qiantong", "banbao", "bo"):
        return total()
    passage = "douhu.21" if play.kind == "bo" else "douhu.20"
    values: dict[str, object] = {"kind": Name(play.kind)}
    if not captured and (play.kind == "bo" or reading["bonus-when"] == "capture"):
        return total(Step("douhu.no-bonus", passage, "stated", "bonus-when", values))
    values["points"] = reading.amount("reward.bonus", base if reading["bonus"] == "double" else 1)
    basis: Basis = "contrary" if values["points"] != 1 else "stated" if captured else "inferred"
    # Doubling a reward of one gives Pan's figure, so there the option contradicts nothing.
    amount = None if reading["bonus"] == "double" and basis != "contrary" else "bonus"
    return total(Step("douhu.bonus", passage, basis, amount if captured else "bonus-when", values))


@winning(22, 23)
def general_reward(
    card: Card, play: Play, captured: bool, outranked: bool, reading: Reading
) -> Ruling[int | None]:
    """What one card of a winning play earns in place of its base reward; ``None`` if ordinary."""
    if card not in _GENERALS:
        return ruled(None)
    (name, stated, passage), alone = _GENERALS[card], play.kind == "single"
    values: dict[str, object] = {"cards": CardSet(card)}
    if not alone and reading["generals"] == "singles-only":
        return ruled(None, Step("douhu.general-in-group", passage, "inferred", "generals", values))
    rule = reading["general-reward"]
    if {"unbeaten": False, "highest-out": outranked, "no-capture": captured}[rule]:
        forfeit = Step(f"douhu.general-{rule}", passage, "inferred", "general-reward", values)
        return ruled(None, forfeit)
    values["points"] = points = reading.amount(f"reward.{name}", stated)
    usual: Basis = "stated" if alone and rule == "unbeaten" else "inferred"
    basis: Basis = usual if points == stated else "contrary"
    crux = "general-reward" if alone else "generals"
    return ruled(points, Step("douhu.general-reward", passage, basis, crux, values))


@winning(*range(24, 31), 32)
def played_set_reward(play: Play, reading: Reading) -> Ruling[int | None]:
    """What a scoring set earns in the trick that it wins; ``None`` if it is paid by the card."""
    points = set_reward(play.name, reading)
    if points is None:
        return ruled(None, *set_reward.steps(play.name, reading))
    source = reading["set-source"]
    if source == "played" or (source, play.name) == ("won", "xiong"):
        return ruled(points, set_step(ScoringSet(play.name, play.cards, points), reading))
    return ruled(None, Step(f"douhu.set-scores-{source}", "douhu.32", "inferred", "set-source"))


@clause(28, 10)
def beaten_reward(play: Play, reading: Reading) -> Ruling[int]:
    """What a play earns although it is beaten: nothing, unless it is 九豹."""
    if play.name != "jiubao" or reading["set-source"] != "played":
        return total()
    if reading["beaten-jiubao"] == "nothing":
        return total(Step("douhu.beaten-jiubao-nothing", "douhu.28", "convention", "beaten-jiubao"))
    values = {"points": set_reward(play.name, reading) or 0}
    return total(
        Step("douhu.beaten-jiubao-scores", "douhu.28", "inferred", "beaten-jiubao", values)
    )


@clause(32, 18)
def dealt_reward(sets: tuple[ScoringSet, ...], reading: Reading) -> Ruling[int]:
    """What a player earns before play, given the ``sets`` in the hand as dealt."""
    return _counted(sets, reading) if sets and reading["set-source"] == "dealt" else total()


@clause(32, 31)
def final_reward(sets: tuple[ScoringSet, ...], reading: Reading) -> Ruling[int]:
    """What a player earns when the hand ends, given the ``sets`` in the pile of cards won."""
    # 雄 has had its reward when it was played, so it is not gathered as well.
    return _counted(tuple(scored for scored in sets if scored.name != "xiong"), reading)


def total(*steps: Step) -> Ruling[int]:
    """The points of these steps, with the steps."""
    return Ruling(sum(step.points for step in steps), steps)


def set_step(scored: ScoringSet, reading: Reading) -> Step:
    """The step that pays a scoring set."""
    passage, crux = SOURCES.get(scored.name, ("douhu.32", None))
    basis: Basis = "stated"
    if set_reward.steps(scored.name, reading):
        basis = "reader"
    elif has_own_reward(scored) or has_own_cards(scored.name, reading):
        basis = "contrary"
    values = {"kind": Name(scored.name), "cards": scored.cards, "points": scored.points}
    return Step("douhu.set-reward", passage, basis, crux, values)


def _counted(sets: tuple[ScoringSet, ...], reading: Reading) -> Ruling[int]:
    if not sets:
        return total()
    chosen, steps = sets_counted.rule(sets, reading)
    return total(*steps, *(set_step(scored, reading) for scored in chosen))


def _beside_named(step: Step) -> Step:
    basis = "inferred" if step.basis == "stated" else step.basis
    return replace(step, basis=basis, crux=step.crux and "named-reward")
