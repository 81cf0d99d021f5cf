"""What the explorer answers, asked in CPython as the page asks it in Pyodide."""

import shlex
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from kanhu_edition.claims import run_example
from kanhu_edition.explorer.views.own_rules import LONGEST_OUTPUT
from kanhu_edition.present.html.positions import address_of, position_of
from kanhu_edition.text import load_edition
from kanhu_edition.text.model import LANGUAGES
from kanhu_rules import Hypothesis, Reading
from kanhu_rules.douhu import Deal, Record
from kanhu_rules.questions import questions
from kanhu_rules.study import Position
from kanhu_rules.study.positions import command_line
from tests.kanhu_edition.explorer.asking import ask, compare, example, hand, texts

MARKUP = "<img/>"
OPENING = '>>> from kanhu_rules import Reading\n>>> reading = Reading.named("edition")\n'


def test_both_results_stand_side_by_side():
    answer = compare("trick", "八錢", "九錢")
    assert texts(answer["html"], "verdict") == [
        "A wins with 8 of Cash and earns 1.",
        "B wins with 9 of Cash and earns 1.",
    ]
    assert answer["summary"] == "The two readings give different results."
    assert "cash-order" in answer["cruxes"]
    assert compare("trick", "八索", "九索")["summary"] == "The two readings give the same result."


def test_only_the_steps_that_differ_are_marked():
    page = html.fromstring(compare("trick", "123s", "t98m")["html"])
    assert ["".join(c for c in m.text_content() if c.isdigit()) for m in page.iter("mark")] == [
        "1",
        "3",
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("question", questions())
def test_each_question_opens_on_a_legal_position_whose_steps_lead_to_pan(question, lang):
    page = html.fromstring(compare(question, *questions()[question].sample, lang=lang)["html"])
    assert not page.find_class("refused")
    passages = [step.find(".//a").text for step in page.iter("li")]
    assert passages
    assert set(passages) <= set(load_edition().passages)


def test_the_drawing_games_give_their_results():
    assert texts(compare("three", "2m 3s 4c")["html"], "verdict")[0] == "Points: 9. Flowers: 0."
    assert texts(compare("chesan", "125m", "234s")["html"], "verdict")[0] == (
        "B beats A. Cups to drink: A 1, B 0. B banks next."
    )


def test_options_are_written_into_the_readings_code():
    answer = compare("trick", "8c", second="edition", options=["bonus=double", "yaobao=lowest"])
    assert answer["readings"][1]["text"] == "e2+bonus=double+yaobao=lowest"
    back = compare("trick", "8c", second="e2+bonus=double", options=["bonus=plus-one"])
    assert back["readings"][1]["text"] == "edition"


def test_a_bad_reading_spoils_only_its_own_side():
    first, second = texts(compare("trick", "8c", second="giude")["html"], "verdict")
    assert first == "A wins with 8 of Cash and earns 1."
    assert "there is no reading “giude”" in second


@pytest.mark.parametrize("question", questions())
def test_what_the_reader_types_stays_text(question):
    page = html.fromstring(compare(question, MARKUP, "<t>", second=MARKUP)["html"])
    assert not page.xpath("//img | //t")
    assert MARKUP in page.text_content()


@pytest.mark.parametrize("word", ["三索 四索", "$(mm)", "`t`", "1m | 2m", "'e'", ""])
def test_a_command_survives_a_shell(word):
    typed = command_line(["trick", word])
    assert shlex.split(typed) == ["kanhu", "trick", word]
    assert typed.startswith("kanhu trick '")


@pytest.mark.parametrize(
    "position",
    [
        Position("solve", ("1m 2m", "3m 4m"), vanguard="1m", aside="t e"),
        Position("settle", ("123m", "123s"), "chesan", again=True),
        Position("five", ("1m 2m | 3m | 4m 5m",)),
    ],
)
def test_an_address_gives_its_position_back(position):
    rival = Reading.parse("e2+bonus=double")
    query = parse_qs(urlsplit(address_of(position, Reading.named("guide"), rival, {})).query)
    extras = {name: query[name][0] for name in ("vanguard", "aside") if name in query}
    assert position_of(*query["ask"], query["cards"], again="again" in query, **extras) == position
    assert query["first"] + query["second"] == ["guide", "e2+bonus=double"]


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"players": "3", "leader": "computer", "reading": "guide"},
        {"reading": "e2+cannot-beat=pass+circuits=several+vanguard=from-aside"},
    ],
)
def test_a_hand_plays_to_its_end_and_its_record_replays(table):
    view = hand(**table)
    while not view["over"]:
        view = hand(
            **table, moves=view["moves"], seats=view["seats"], move=" ".join(view["suggestion"])
        )
    record = Record.loads(view["record"])
    game = record.replay(reading=record.reading)
    assert game.is_over
    assert f"A {game.scores[0]}, B {game.scores[1]}" in view["prompt"]
    assert hand(**table, moves=view["moves"], seats=view["seats"]) == view


def test_the_table_shows_only_the_readers_cards():
    own = Deal.random(2, seed=7, reading=Reading.named("edition")).hands[0]
    shown = set(html.fromstring(hand()["table"]).xpath("//use/@href"))
    assert shown == {"#leaf-back", *(f"#leaf-{card.code}" for card in own)}


def test_taking_back_returns_to_the_readers_last_turn():
    start = hand(leader="computer")
    later = hand(
        leader="computer",
        moves=start["moves"],
        seats=start["seats"],
        move=" ".join(start["suggestion"]),
    )
    assert (start["mayUndo"], later["mayUndo"]) == (False, True)
    assert hand(leader="computer", moves=later["moves"], seats=later["seats"], undo=True) == start


@pytest.mark.parametrize(
    ("fields", "quoted"),
    [({"deal": "seven"}, "seven"), ({"moves": "zz"}, "zz"), ({"move": "mm"}, "Myriad Myriad")],
)
def test_a_bad_deal_or_move_is_refused_by_name(fields, quoted):
    assert quoted in hand(**fields)["refusal"]


def test_a_deals_number_may_be_typed_in_full_width():
    assert hand(deal=" ７") == hand()


def test_an_example_prints_what_it_shows_here_exactly_when_it_does_in_the_book():
    guide = Reading.named("guide")
    claims = [claim for claim in load_edition().claims.values() if claim.topic == "douhu-ranking"]
    verdicts = [run_example(claim.example, claim.example_origin, guide).holds for claim in claims]
    assert set(verdicts) == {True, False}
    assert [
        "Every line" in example(claim.example, "guide")["summary"] for claim in claims
    ] == verdicts


def test_a_verdict_comes_from_the_check_and_goes_with_no_edited_example():
    claim = load_edition().claims["leopard-earns-three"]
    source = 'from kanhu_rules import replaces\n@replaces("douhu.winning_reward")\n'
    source += "def _(play, edition): return 5 if str(play.cards) == '七萬 七索 七錢' else edition()"
    rule = Hypothesis(source, "seven.py")
    fields = {"panel": "example", "claim": claim.id, "reading": Reading().with_rules(rule).code}
    fields["rules"] = {rule.digest: {"name": rule.name, "source": source}}
    answer = ask(source=claim.example, **fields)
    assert answer["summary"].startswith("Every line prints")
    assert "Verdict under this reading: fails" in texts(answer["html"], "judged")[0]
    assert not texts(ask(source=claim.example + ">>> 1\n1\n", **fields)["html"], "judged")


def test_a_line_that_prints_something_else_shows_both():
    transcript = example(OPENING + ">>> reading['bonus']\n'plus-one'\n", "guide")["html"]
    assert texts(transcript, "changed") == ["'double'"]
    assert texts(transcript, "shown") == ["# the example shows: 'plus-one'"]


def test_plain_python_runs_and_shows_what_it_prints():
    code = "import functools\n@functools.cache\ndef f(n):\n\n    return 2 * n\nx = 1; f(21)\n1 / 0"
    printed = texts(example(code)["html"], "output")
    assert printed == ["42", "ZeroDivisionError: division by zero"]


@pytest.mark.parametrize(
    ("source", "reading", "said"),
    [
        ("", "edition", "nothing to run"),
        ("def (", "edition", "cannot read"),
        (">>>1", "edition", "cannot read"),
        ("1", "giude", "giude"),
        ("1", "guide", "reading was not used"),
    ],
)
def test_what_cannot_be_run_as_asked_is_explained(source, reading, said):
    assert said in (reply := example(source, reading)).get("summary", "") + reply.get("refusal", "")


def test_a_flood_of_output_is_cut_short():
    assert texts(example("print('x' * 10**6)")["html"], "output") == ["x" * LONGEST_OUTPUT + "…"]


def test_an_idle_option_says_what_it_needs():
    html = compare("trick", "1m", "2m", second="e2+won-cards=all")["html"]
    assert html.count("won-cards=all changes nothing without set-source=won.") == 1


def test_an_address_with_a_code_of_the_first_release_keeps_its_pack():
    answer = compare("three", "mm 3s 5c", first="e1", second="edition")
    assert [each["text"] for each in answer["readings"]] == ["e1", "edition"]
    assert "Points: 9" in answer["html"]
    assert "or set chesan-pack=as-draw-five" in answer["html"]
