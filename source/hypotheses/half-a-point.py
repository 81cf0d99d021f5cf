"""半文, the Half Cash, counts half a point, as its name says.

>>> from kanhu_rules.chezhang import three
>>> three("半文 一錢 二錢", reading=reading).to_json()
{'points': 3.5, 'flowers': 0}
"""

from kanhu_rules import replaces


@replaces("chewu.pack")
def older_pack(edition):
    """The pack has 半文 in place of 萬萬."""
    return (edition() - "萬萬") | "半文"


@replaces("chewu.is_flower")
def no_flower(card, edition):
    """半文 is not a flower."""
    return card != "半文" and edition()


@replaces("chewu.card_values")
def half_a_point(card, edition):
    return 0.5 if card == "半文" else edition()
