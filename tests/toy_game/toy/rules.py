from kanhu_rules.clauses import chapter

clause = chapter("toy")


@clause(1)
def winner(numerals: tuple[int, ...], reading) -> int:
    """The highest numeral wins."""
    highest = [seat for seat, numeral in enumerate(numerals) if numeral == max(numerals)]
    return highest[0] if len(highest) == 1 or reading["toy-ties"] == "first" else highest[-1]
