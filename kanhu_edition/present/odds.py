"""How exact odds are labelled, rounded and qualified, for the terminal and the site alike."""

from kanhu_rules import Reading
from kanhu_rules.chezhang.rules import counting, laying
from kanhu_rules.douhu.rules import dealing
from kanhu_rules.games import for_game
from kanhu_rules.wording import Name, Wording, fill


def odds_label(id: str, words: Wording) -> str:
    """What a row of ``odds`` counts."""
    if id.isdigit():
        return words["odds.points"].format(points=id)
    return words.get(f"odds.{id}") or Name(id).localised(words)


def chance(share: float) -> str:
    """A percentage with enough places to show a rare hand."""
    return f"{share:.3%}" if share >= 0.001 or not share else f"{share:.5%}"


def odds_assumptions(game: str, reading: Reading, size: int, words: Wording) -> list[str]:
    """What the counts for hands of this size take for granted."""
    pack = () if counting.pack.is_replaced(reading) else (f"pack-{reading['pack']}",)
    order = "free" if laying.may_arrange(reading) else "dealt"
    keys, cards = for_game(
        game,
        {
            "douhu": (("douhu", "douhu-deals"), dealing.pack),
            "chewu": ((f"chewu-{order}", *pack), counting.pack),
            "chesan": (("chesan", *pack), counting.pack),
        },
    )
    values = {"size": size, "pack": len(cards(reading))}
    return [fill(words[f"cli.odds.{key}"], values, words) for key in keys]
