"""What makes a move unlikely to be the best, for two players. It bears on speed and nothing else.

The weights were fitted to search the fewest positions in shortened deals, under random readings.
"""

#: The ways to play: a lead that cannot be beaten, any other lead, a capture and a discard.
SURE, RISKY, CAPTURE, DISCARD = range(4)

#: What each feature of a move costs in each of those ways, where a player who does not capture
#: discards, and then where that player passes. A pass costs nothing.
WEIGHTS = {
    # A single; and each point that it can earn beyond the cheapest
    "single": ((-165, -87, -222, 131), (45, -20, -225, 0)),
    "prize": ((-47, -8, -35, 31), (5, 9, 0, 0)),
    # The opponent's cards that beat it: any, and each. Then those that it beats.
    "exposed": ((-11, 1, -85, -113), (30, -10, -22, 0)),
    "above": ((3, 20, 9, -9), (6, 4, 6, 0)),
    "guards": ((302, -34, -37, 61), (30, -70, -12, 0)),
    "below": ((-1, 12, 4, 6), (14, 18, 6, 0)),
    # Each of the player's own cards that beats it; or there is none, and it guards
    "under": ((23, 4, -17, -16), (-10, -6, -14, 0)),
    "top": ((-70, 6, 11, 18), (60, 15, 25, 0)),
    # It is in a group, and in one that earns more than its cards
    "grouped": ((13, 84, 159, 135), (45, 88, 140, 0)),
    "rich": ((54, 87, 71, 101), (95, 70, 100, 0)),
    # Each of its sets that the player may gather, and that the opponent may
    "own_sets": ((-42, 32, -41, 3), (-20, -10, -25, 0)),
    "their_sets": ((-21, 124, 2, 45), (0, -10, -25, 0)),
    # A group; each of its cards, and each point that it can earn
    "group": ((-165, -111, -214, 0), (-190, -68, -180, 0)),
    "size": ((12, -16, -11, 0), (-8, -25, -15, 0)),
    "points": ((-56, -2, -67, 0), (-12, 5, -75, 0)),
    # The move has always been the one to reach the goal of late
    "habit": ((-188, -188, -90, -90), (-60, -60, -155, -155)),
}
