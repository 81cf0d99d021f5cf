"""The camp's top card is turned up before every trick, and must be led.

>>> from kanhu_rules.douhu import Deal, Game
>>> game = Game(Deal.of("一萬 二萬", "三萬 四萬", aside="九索 八萬"), reading=reading)
>>> print(game.must_lead, game.play("九索", "三萬").must_lead)
九索 八萬
"""

from kanhu_rules import replaces


@replaces("douhu.trick_vanguard")
def top_of_the_camp(camp, edition):
    return edition() or (camp[0] if camp else None)


@replaces("douhu.turn_up")
def nothing_at_the_deal():
    return None


@replaces("douhu.forced_card")
def always_led(vanguard):
    return vanguard
