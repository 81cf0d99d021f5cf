"""A hand of 看虎 opened, stepped through, replayed under another reading, and reviewed."""

import json

import pytest
from lxml import html

from kanhu_rules import Reading
from kanhu_rules.douhu import Deal, Game, Record
from tests.kanhu_edition.explorer.asking import hand, opened
from tests.support import ROOT, cards_drawn

EDITION = Reading.named("edition")


def saved(hands, *moves):
    game = Game(Deal.of(*hands), reading=EDITION).play(*moves)
    return opened("hand", "hand.json", Record.of(game).dumps())


#: The Eight of Cash holds off the Nine only if Cash runs backwards; its winner then leads.
CASH = saved(["八錢 一索", "九錢 二索"], "八錢", "九錢", "一索", "二索")


def faces(view):
    return set(cards_drawn(html.fromstring(view["table"])))


@pytest.mark.parametrize("path", sorted((ROOT / "tests/kanhu_rules/stored").glob("hand*.json")))
def test_a_stored_hand_opens_whole(path):
    view = hand(**opened("hand", path.name, path.read_bytes()))
    assert Record.loads(view["record"]) == Record.load(path)


def test_a_saved_hand_is_stepped_through_with_open_hands():
    assert faces(hand(**CASH)) == {"8c", "1s", "9c", "2s"}
    assert hand(**CASH | {"at": "2"})["prompt"] == "Play 2 of 4. B: 9 of Cash."
    assert "A 1, B 1" in hand(**CASH)["html"]
    assert hand(**CASH | {"at": "99"})["over"]


def test_the_first_illegal_play_is_named_and_the_record_is_kept():
    view = hand(**CASH | {"reading": "e2+cash-order=natural", "at": "4"})
    assert "play 3 (A: 1 of Strings) is illegal" in view["illegal"]
    assert "the turn is B's" in view["illegal"]
    assert (view["shown"], view["moves"], view["seats"]) == (2, CASH["moves"], CASH["seats"])


def test_saving_under_a_reading_that_forbids_a_play_keeps_every_play():
    first = hand(**CASH | {"reading": "e2+cash-order=natural", "before": "edition"})
    later = {"reading": "guide", "before": "e2+cash-order=natural", "played": first["played"]}
    for view in (first, hand(**CASH | later)):
        record = Record.loads(view["record"])
        assert (len(record.moves), record.reading) == (4, EDITION)
        assert view["kept"] == "Saving keeps all 4 plays, under edition."


def test_every_play_is_saved_even_if_no_reading_is_known_to_allow_them():
    assert len(Record.loads(hand(**CASH | {"reading": "guide"})["record"]).moves) == 4


@pytest.mark.parametrize(
    ("players", "people", "moves", "seat"),
    [(2, [1], 0, 1), (2, [], 1, 1), (3, [1], 0, 1), (3, [], 1, 1), (3, [2], 1, 2), (2, [0], 0, 0)],
)
def test_an_unfinished_hand_opens_in_the_readers_seat(players, people, moves, seat):
    game = Game(Deal.random(players, seed=7, reading=EDITION), reading=EDITION)
    for _ in range(moves):
        game.push(game.legal_moves[0])
    view = hand(**opened("hand", "hand.json", Record.of(game, people).dumps()))
    record = Record.loads(view["record"])
    assert (view["mover"], view["seat"], record.people) == (seat, str(seat), (seat,))
    assert view["leader"] == ("computer" if seat else "reader")
    hands = record.replay(reading=EDITION).hands
    hidden = {card.code for other in range(players) if other != seat for card in hands[other]}
    assert faces(view) & hidden <= {game.deal.vanguard.code}


def test_a_hand_among_people_opens_among_people():
    begun = hand(opponent="people", move="9m")
    view = hand(**opened("hand", "hand.json", begun["record"]))
    assert (view["record"], view["handover"]) == (begun["record"], begun["handover"])


def test_a_look_under_another_reading_adds_no_move():
    begun = CASH | {"moves": "8c.9c", "seats": "01", "at": "", "before": "edition"}
    view = hand(**begun | {"reading": "e2+cash-order=natural"})
    assert (view["moves"], view["mover"]) == ("8c.9c", None)


def test_playing_on_forgets_the_later_plays():
    view = hand(**CASH | {"at": "2", "onward": True})
    assert (view["moves"], view["mover"], view["at"]) == ("8c.9c", 0, "")


def test_a_review_finds_the_play_that_lost():
    """B throws away the Five of Myriads, which would have taken the last trick for two."""
    blunder = saved(["九萬 一萬", "五萬 一索"], "九萬", "五萬", "一萬", "一索")
    table = html.fragment_fromstring(hand(**blunder, panel="review")["html"], create_parent=True)
    assert [cell.text_content() for cell in table.iter("td")] == [
        "2",
        "B",
        "5 of Myriads",
        "1 of Strings",
        "3",
    ]


def test_people_at_one_screen_see_only_the_cards_of_the_one_in_turn():
    first = hand(opponent="people")
    second = hand(opponent="people", move="9m")
    deal = Deal.random(2, seed=7, reading=EDITION)
    assert (first["mover"], second["mover"]) == (0, 1)
    assert faces(second) == {"back", "9m", *(card.code for card in deal.hands[1])}
    assert "B’s cards" in second["handover"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "not a saved hand"),
        (b"\xff\x00\xfe", "UTF-8"),
        (json.dumps({"format": 3}), "format “3”"),
        (" " * 70_000, "larger than"),
    ],
)
def test_a_bad_file_is_refused_by_name(content, said):
    refusal = opened("hand", "mine.json", content)["refusal"]
    assert "mine.json" in refusal
    assert said in refusal


@pytest.mark.parametrize(
    "fields", [{"at": "x"}, {"seats": "019"}, {"seats": "01"}, {"seats": ""}, {"seat": "2"}]
)
def test_a_damaged_address_is_refused(fields):
    assert "does not fit this deal" in hand(**CASH | fields)["refusal"]


def test_doubts_are_folded_under_the_account():
    view = hand(**saved(["八萬", "一索"], "八萬", "一索") | {"at": "2"})
    told, folded = html.fragments_fromstring(view["account"])
    assert "This rests on" not in told.text_content()
    assert (folded.tag, folded.get("open")) == ("details", None)
    assert "This rests on named-reward=replaces" in folded.text_content()


def test_the_reader_who_is_picked_to_lead_sees_the_card_put_back():
    reading = EDITION.with_options(vanguard="picks-leader")
    games = (Game(Deal.random(2, seed=n, reading=reading), reading=reading) for n in range(20))
    seed, game = next((n, game) for n, game in enumerate(games) if game.turn == 1)
    view = hand(deal=str(seed), reading=reading.code)
    assert view["mover"] == 1
    assert {card.code for card in (*game.hands[1], game.view().put_back)} <= faces(view)
