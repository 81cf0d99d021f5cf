"""What makes a move unlikely to be the best, for two players. It bears on speed and nothing else.

The weights were fitted to search the fewest positions in shortened deals, under random readings.
"""

#: The ways to play: a lead that cannot be beaten, any other lead, a capture and a discard.
SURE, RISKY, CAPTURE, DISCARD = range(4)

#: What each feature of a move costs in each of those ways, where a player who does not capture
#: discards, and then where that player passes. A pass costs nothing.
WEIGHTS = {
    # A single; and each point that it can earn beyond the cheapest
    "single": ((-218, -76, -207, 140), (24, 19, -263, 0)),
    "prize": ((-71, -9, -29, 24), (6, -2, -4, 0)),
    # The opponent's cards that beat it: any, and each. Then those that it beats.
    "exposed": ((16, 17, -69, -114), (42, -14, -22, 0)),
    "above": ((-2, 23, 7, -12), (0, 8, 9, 0)),
    "guards": ((237, -55, -82, 70), (41, -78, -24, 0)),
    "below": ((2, 13, 5, 2), (7, 21, 6, 0)),
    # Each of the player's own cards that beats it; or there is none, and it guards
    "under": ((16, 2, -15, -15), (-10, -19, -21, 0)),
    "top": ((-46, 30, -5, 43), (41, 26, 52, 0)),
    # It is in a group, and in one that earns more than its cards
    "grouped": ((22, 91, 184, 157), (40, 120, 164, 0)),
    "rich": ((68, 104, 52, 90), (78, 108, 124, 0)),
    # Each of its sets that the player may gather, and that the opponent may
    "own_sets": ((-38, 12, -42, 14), (-2, -35, 0, 0)),
    "their_sets": ((-49, 117, -8, 57), (30, -14, -8, 0)),
    # A group; each of its cards, and each point that it can earn
    "group": ((-163, -116, -221, 0), (-200, -65, -114, 0)),
    "size": ((-9, -10, -12, 0), (-2, -30, -7, 0)),
    "points": ((-56, 5, -75, 0), (-24, 4, -86, 0)),
    # Of late, this move has always been the one to reach the goal
    "habit": ((-199, -164, -142, -63), (-80, -119, -183, -176)),
}
