"""The last trick of a hand earns double.

八萬 earns 3, so it is best kept until the end. Here B passes twice, and the hand
ends although B still has cards.

>>> from kanhu_rules.douhu import Deal, Game
>>> passing = reading.with_options("cannot-beat=pass")
>>> game = Game(Deal.of("八萬 一索", "一萬 二錢"), reading=passing)
>>> [trick.points for trick in game.play("一索", "pass", "八萬", "pass").tricks]
[1, 6]
"""

from kanhu_rules import replaces


@replaces("douhu.winning_reward")
def last_trick_doubles(is_last_trick, edition):
    return 2 * edition() if is_last_trick else edition()
