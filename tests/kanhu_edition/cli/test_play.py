import io
import json
import re
from random import Random

import pytest

from kanhu_rules import CardSet, Reading
from kanhu_rules.douhu import Deal, Game, Record
from kanhu_rules.study import quick_expert_player
from tests.support import run_kanhu

EDITION = Reading.named("edition")
TO_THE_END = "auto\n" * 40


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def play(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return run_kanhu(capsys, "play", "--seed", 1, *arguments)

    return play


@pytest.mark.parametrize("flags", [[], ["--players", 3, "--seat", 2, "--reading", "guide"]])
def test_a_hand_replays_to_the_same_result(play, capsys, flags):
    played = json.loads(play(TO_THE_END, "--json", *flags)[1])
    replayed = json.loads(run_kanhu(capsys, "replay", played["record"], "--json")[1])
    assert played["result"]["over"]
    assert (replayed["result"], replayed["reading"]) == (played["result"], played["reading"])


def test_a_score_is_explained_in_pans_words(play):
    assert "三同爲豹" in play(TO_THE_END)[1]


def test_the_opponents_cards_are_not_shown_before_they_are_played(play):
    status, out, _ = play("hint\n", "--save", "hand.json")
    deal = Record.load("hand.json").deal
    hand, _, rest = out.partition("Your hand: ")[2].partition("\n")
    hint = rest.partition("would play: ")[2].partition("\n")[0]
    assert status == 0
    assert CardSet(hand) == deal.hands[0]
    assert CardSet() < CardSet(hint) <= deal.hands[0]
    assert not re.search("Myriad|Strings|Cash|Thousand|Empty", rest.replace(hint, ""))


def test_an_illegal_play_is_explained_and_asked_again(play):
    out = play("help\npass\nauto\nquit\n", "--save", "hand.json")[1]
    assert "Plays open to you" in out
    assert "the leader cannot pass" in out
    assert Record.load("hand.json").moves


def test_a_hand_left_unfinished_can_be_resumed(play):
    play("auto\nauto\n", "--save", "hand.json")
    begun = Record.load("hand.json").moves
    assert json.loads(play(TO_THE_END, "--resume", "hand.json", "--json")[1])["result"]["over"]
    assert Record.load("hand.json").moves[: len(begun)] == begun


def test_a_resumed_hand_keeps_the_persons_seat(play):
    play("auto\n", "--players", 3, "--seat", 2, "--save", "hand.json")
    assert "You are C." in play("", "--resume", "hand.json")[1]


def test_a_hand_left_at_the_computers_turn_keeps_the_persons_seat(play):
    game = Game(Deal.random(3, seed=1, reading=EDITION), reading=EDITION)
    Record.of(game, people=[1]).save("hand.json")
    assert "You are B." in play("", "--resume", "hand.json")[1]
    assert Record.load("hand.json").people == (1,)


def test_two_games_resumed_from_one_file_both_keep_their_moves(play, monkeypatch, capsys):
    play("auto\n", "--save", "hand.json")
    begun, finished = Record.load("hand.json"), []

    class Slow(io.StringIO):
        def readline(self):
            if not finished:
                play(TO_THE_END, "--resume", "hand.json")
                finished.append(Record.load("hand.json"))
                monkeypatch.setattr("sys.stdin", self)
            return super().readline()

    monkeypatch.setattr("sys.stdin", Slow("auto\n"))
    _, out, err = run_kanhu(capsys, "play", "--resume", "hand.json")
    assert finished[0].replay(reading=EDITION).is_over
    assert Record.load("hand.json") == finished[0]
    assert len(Record.load("hand-1.json").moves) > len(begun.moves)
    assert "hand.json has been changed" in err
    assert "saved in hand-1.json" in out


def test_a_resumed_hand_replaces_another_only_by_force(play):
    play("auto\n", "--save", "a.json")
    play("auto\nauto\n", "--save", "b.json")
    assert play("", "--resume", "a.json", "--save", "b.json")[0] == 2
    assert Record.load("b.json") != Record.load("a.json")
    play("", "--resume", "a.json", "--save", "b.json", "--force")
    assert Record.load("b.json") == Record.load("a.json")


def test_a_saved_hand_is_not_replaced_by_a_new_one(play):
    play("auto\n", "--save", "hand.json")
    saved = Record.load("hand.json")
    assert play("", "--save", "hand.json")[0] == 2
    assert Record.load("hand.json") == saved


def test_no_other_file_is_overwritten(play, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    assert play("", "--save", "thesis.txt")[0] == 2
    assert (tmp_path / "thesis.txt").read_text() == "years of work"
    play("")
    play("")
    assert len(list(tmp_path.glob("kanhu-hand-*.json"))) == 2


def test_solve_finds_the_line_that_saves_five_myriads(capsys):
    # B throws 一索 under 九萬, and takes 一萬 with 五萬 for its reward of 2.
    _, out, _ = run_kanhu(capsys, "solve", "九萬 一萬", "五萬 一索", "--json")
    assert json.loads(out)["result"]["scores"] == [1, 2]


def test_a_resumed_file_keeps_its_reading_until_a_move_is_made(play, tmp_path):
    play("auto\n", "--save", "hand.json")
    before = (tmp_path / "hand.json").read_bytes()
    resumed = ("--resume", "hand.json", "--set", "bonus=double")
    assert "is as it was" in play("hint\nquit\n", *resumed)[1]
    assert (tmp_path / "hand.json").read_bytes() == before
    play("auto\n", *resumed)
    assert Record.load("hand.json").reading.code == "e2+bonus=double"


def test_a_resumed_hand_cannot_change_its_players(play):
    play("", "--save", "hand.json")
    assert "has 2 players" in play("", "--resume", "hand.json", "--players", 3)[2]


@pytest.mark.parametrize("name", ["-", "folder/", "loop", "loop/below", ""])
def test_a_hand_is_saved_only_to_a_file(play, tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    status, out, err = play("", "--save", name)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert [(path.name, path.is_symlink()) for path in tmp_path.iterdir()] == [("loop", True)]


def test_a_hand_resumed_through_a_link_is_saved_behind_it(play, tmp_path):
    play("", "--save", "hand.json")
    (tmp_path / "link.json").symlink_to("hand.json")
    play("auto\n", "--resume", "link.json")
    assert Record.load("hand.json").moves


def test_the_opponent_is_the_player_named(play, tmp_path):
    (tmp_path / "a.py").write_text("def last(view, random):\n    return view.legal_moves[-1]")
    play("", "--seat", 1, "--opponent", "a.py:last", "--save", "a.json")
    play("", "--seat", 1, "--opponent", "quick-expert", "--save", "b.json")
    mine, experts = (
        Record.load(name).replay(reading=Reading.named("edition")) for name in ("a.json", "b.json")
    )
    assert mine.pop() == mine.legal_moves[-1]
    assert experts.pop() == quick_expert_player(experts.view(), Random(1))


def test_doubts_wait_until_they_are_asked_for(play, capsys):
    # In this deal B wins the first trick with the Eight of Myriads, whose reward is in doubt.
    out = play("auto\nwhy\nquit\n", "--seed", 3, "--save", "hand.json")[1]
    told, _, asked = out.partition("Answer ")
    assert "8 of Myriads" in told
    assert "This rests on" not in told
    assert "This rests on named-reward=replaces" in asked
    assert asked.endswith("kanhu replay hand.json\n")
    assert "This rests on named-reward=replaces" in run_kanhu(capsys, "replay", "hand.json")[1]
