import csv
import io
import json
import re
import shlex
from functools import cache
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from wcwidth import wcswidth

from kanhu_edition.claims.stored import jobs, skill
from kanhu_edition.claims.stored.effects import multiverses
from kanhu_edition.claims.stored.jobs import read_stored, write_stored
from kanhu_edition.export.evidence import EXHIBITS, make_exhibit, plots
from kanhu_edition.export.evidence.exhibit import unsupported
from kanhu_edition.export.evidence.figures import audit_table, pans_rows
from kanhu_edition.export.evidence.plots import svg_file, svg_inline
from kanhu_edition.text import CHAPTERS, LANGUAGES, Finding, Prose, load_edition
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES, Reading
from kanhu_rules.study import match, workers
from tests.support import run_kanhu

PLOT = plots.Rows(
    "game", ["<b>甲 & 乙</b> $x$", "@0@"], [[10, 20]], "share", intervals=[[(5, 15), (9, 30)]]
)
SAMPLED = ("effects-", "multiverse", "maxims", "skill", "layouts", "fixed")
TRAILING = ["version", "readings", "assumptions", "command"]


@cache
def downloads(name, lang="en"):
    return make_exhibit(name, load_edition(), lang).downloads()


def parsed(content):
    return list(csv.DictReader(content.decode().splitlines()))


def rows(name, lang="en"):
    return parsed(downloads(name, lang)["csv"])


def run(capsys, command, *flags):
    program, *arguments = shlex.split(command)
    status, out, err = run_kanhu(capsys, *arguments, *flags)
    assert (program, status, err) == ("kanhu", 0, "")
    return out


def svg_texts(content):
    return [element.text for element in ElementTree.fromstring(content).iter()]


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", EXHIBITS)
def test_every_download_says_how_it_was_made(name, lang):
    version, files = load_edition().version, downloads(name, lang)
    assert not re.search('^\ufeff|=""', files["csv"].decode())
    for row in rows(name, lang):
        assert list(row)[-4:] == TRAILING
        assert row["version"] == version
        assert all(Reading.parse(code).code == code for code in row["readings"].split(" "))
        assert ("model-written" in row["assumptions"]) == (lang == "en")
    if "svg" in files:
        drawn = ElementTree.fromstring(files["svg"]).findall("{*}text")
        small_print = "".join(text.text for text in drawn).replace(" ", "")
        assert version in small_print
        assert f"kanhuevidence{name}--afresh--svg" in small_print


@pytest.mark.slow
@pytest.mark.parametrize("name", [n for n in EXHIBITS if not n.startswith(SAMPLED)])
def test_the_command_remakes_the_table_without_the_stored_results(name, capsys, monkeypatch):
    exhibit, published = make_exhibit(name, load_edition(), "zh-Hans"), rows(name, "zh-Hans")
    plot = downloads(name, "zh-Hans").get("svg")
    monkeypatch.delattr(jobs, "read_stored")
    assert parsed(run(capsys, exhibit.command, "--provenance").encode()) == published
    if plot:
        (command,) = re.findall(
            "kanhu evidence .*", ElementTree.fromstring(plot).findtext("{*}desc")
        )
        assert run(capsys, command).encode() == plot


@pytest.mark.slow
@pytest.mark.parametrize("game", ["douhu", "chewu", "chesan"])
def test_each_rows_command_gives_its_odds(game, capsys):
    published = rows(f"odds-{game}")
    for command in {row["command"] for row in published}:
        answer = json.loads(run(capsys, command, "--json"))
        assert answer["result"] + answer.get("further", []) == [
            {"id": row["id"], "count": int(row["count"]), "total": int(row["total"])}
            for row in published
            if row["command"] == command
        ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "option", "player"),
    [
        ("effects-douhu", "vanguard=from-aside", "best"),
        ("effects-douhu-hidden", "won-cards=all", "competent"),
        ("effects-chewu", "half-cash-value=zero", "competent"),
    ],
)
def test_a_rows_command_gives_its_effect_and_its_control(name, option, player, capsys):
    """On the first chunk of deals, since all would take minutes."""
    row = next(r for r in rows(name) if (r["option"], r["player"]) == (option, player))
    effect, control, ways = read_stored(name)["results"][option][0]
    command, count = re.subn(rf"--deals {row['deals']} ", f"--deals {effect[0]} ", row["command"])
    answer = json.loads(run(capsys, command, "--workers", 1, "--json"))["result"]
    played = answer["best_play"] or answer["runs"][0]
    assert (count, played["control"]["disturbances"]) == (1, ways)
    for found, (deals, winner, _, result, *_) in ((played, effect), (played["control"], control)):
        assert found["winner_changes"]["value"] == winner / deals
        assert found["result_changes"]["value"] == result / deals


@pytest.mark.slow
def test_a_rows_command_samples_the_same_readings(capsys):
    option = "cash-order=natural"
    row = next(r for r in rows("multiverse") if (r["option"], r["player"]) == (option, "competent"))
    stored = read_stored("multiverse-hidden")["results"]
    (first,) = multiverses({"readings": stored["readings"], option: stored[option][:20]}).values()
    command = row["command"].replace(f"--deals {row['deals']} ", "--deals 200 ")
    (played,) = json.loads(run(capsys, command, "--workers", 1, "--json"))["result"]["runs"]
    assert played["multiverse"] == first.to_json()


@pytest.mark.slow
def test_a_rows_command_gives_its_maxim(capsys):
    row = next(r for r in rows("maxims-guide") if r["maxim"] == "wait")
    chunk = read_stored("maxims")["results"]["guide"][0]
    (deals, turns, _, _, never, always, *_), (_, broken, dealt, *_) = chunk["wait"], chunk["groups"]
    command = row["command"].replace(f"--deals {row['deals']} ", f"--deals {deals} ")
    answer = json.loads(run(capsys, command, "--workers", 1, "--json"))
    assert answer["result"][0]["gain"]["value"] == round((never - always) / turns, 6)
    assert answer["groups"]["by_single"]["value"] == round(broken / dealt, 6)


def test_each_sampled_reading_is_counted_under_its_own_rule():
    found = {row["setting"]: row for row in rows("maxims-by-option")}
    discard, passing = found["sampled-discard"], found["sampled-pass"]
    assert float(discard["by_discard"]) > float(passing["by_discard"]) == 0
    tried = int(discard["readings_tried"]) + int(passing["readings_tried"])
    assert tried == len(read_stored("maxims")["results"]["sampled"])


def test_a_markdown_exhibit_keeps_its_caption_and_is_remade_by_its_note(capsys):
    markdown = run(capsys, "kanhu evidence nine-rows --markdown")
    assert (
        "| Half Cash counts nothing (half-cash-value=zero with pack=half-cash) | 35 |" in markdown
    )
    assert "The ways to make nine" in markdown
    assert run(capsys, re.findall("`(.*?)`", markdown)[-1]) == markdown


def test_a_sample_can_be_played_afresh(capsys, monkeypatch):
    monkeypatch.setattr(skill, "MATCHES", {"edition/competent/random": 40})
    monkeypatch.setattr(workers, "cores", lambda: 1)
    monkeypatch.delattr(jobs, "read_stored")
    (row,) = parsed(run(capsys, "kanhu evidence skill --afresh --csv --provenance").encode())
    margins = match("competent", "random", reading=Reading(), deals=40, workers=1).margins
    assert [float(row["edge" + end]) for end in ("", "_low", "_high")] == [
        *margins[0].to_json().values()
    ]


def test_the_plot_of_effects_shows_each_control():
    plot = make_exhibit("effects-douhu", load_edition(), "en").plot
    controls = [100 * float(row["control_winner_changes"]) for row in rows("effects-douhu")]
    assert plot.series[1] == pytest.approx(controls[: len(plot.labels)], abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXHIBITS)
def test_a_plot_names_its_game(name):
    games = {"Watching the Tiger", "Draw Five", "Draw Three"}
    if plot := make_exhibit(name, load_edition(), "en").plot:
        assert set(plot.title.split(", ")) <= games
        assert plot.title in svg_texts(downloads(name)["svg"])


def test_there_are_at_most_ten_findings():
    assert len(load_edition().findings) <= 10


def test_every_figure_in_a_finding_is_in_its_table():
    edition = load_edition()
    assert edition.findings
    for finding in edition.findings.values():
        assert not [*unsupported(finding, make_exhibit(finding.exhibit, edition, "en"))]


def test_a_finding_whose_figure_has_moved_is_reported():
    statement = Prose("Pan has 29 rows; `flower=one` gives 23.", "僅得 22 副。")
    finding = Finding(
        "rows", Prose("Rows", "副數"), statement, "nine-rows", ("flower=one", "gone"), "", (), None
    )
    assert [*unsupported(finding, make_exhibit("nine-rows", load_edition(), "en"))] == [
        "the finding rows rests on the row gone, which nine-rows does not have",
        "the finding rows says 22, which is not in its rows of nine-rows",
    ]


def test_the_editions_own_idle_sentences_are_listed():
    found = {row["Pan’s words"].split()[0]: row for row in rows("idle-sentences")}
    for passage, options in {
        "chewu.9": "pack=half-cash",
        "chewu.26": "pair-extra=one-more",
        "douhu.22": "general-reward=highest-out general-reward=no-capture",
        "douhu.24": "raid=takes-aside",
    }.items():
        assert found[passage]["None under"].split()[0] == "edition"
        assert found[passage]["Given work by"] == options


def test_a_plot_names_the_second_setting_of_an_option():
    plot = downloads("effects-chewu")["svg"]
    assert "with pack=half-cash" in svg_texts(plot)
    assert "e2+half-cash-value=zero+pack=half-cash" in ElementTree.fromstring(plot).findtext(
        "{*}desc"
    )


def test_one_id_has_one_count():
    whole = {r["id"]: int(r["count"]) for r in rows("odds-chewu") if r["setting"] == "This edition"}
    priced = {row["pattern"]: int(row["free_count"]) for row in rows("rarity")}
    assert priced.pop("wuhong-no-eight") + priced.pop("wuhong-eight") == whole["wuhong"]
    assert priced.items() <= whole.items()


def test_an_exhibit_reads_its_own_editions_results(own_texts):
    results = read_stored("figures", own_texts)["results"]
    results["edition"]["graph"]["plays"] = 12345
    write_stored("figures", "", results, own_texts)
    exhibit = make_exhibit("triples-by-option", load_edition(own_texts), "en")
    assert exhibit.data.rows[0][:2] == ["edition", 12345]


def test_the_audits_download_says_how_it_was_made():
    table = audit_table(load_edition(), {"loser-discards": {"bonus=double": "fails"}}, "en")
    (row,) = parsed(table.downloads()["csv"])
    assert "must discard" in row["claim_label"]
    assert (row["bonus=double"], row["cash-order=natural"]) == ("fails", "holds")
    assert list(row)[-4:] == TRAILING
    assert row["won-cards=all with set-source=won"] == "holds"


@pytest.mark.slow
@pytest.mark.parametrize("name", EXHIBITS)
def test_each_id_has_its_label_and_the_workbook_has_the_same_values(name):
    published = rows(name, "zh-Hant")
    columns = list(published[0])[: -len(TRAILING)]
    for column, after in zip(columns, [*columns[1:], ""], strict=True):
        # In a Chinese table, Latin words are ids.
        if any(re.fullmatch("[a-z][-a-z= ]+", row[column]) for row in published):
            assert after == f"{column}_label"
    head, *cells = load_workbook(io.BytesIO(downloads(name, "zh-Hant")["xlsx"])).active.values
    for row, values in zip(published, cells, strict=True):
        for column, value in zip(head, values, strict=True):
            is_figure = column != "id" and re.fullmatch(r"-?\d+(\.\d+)?(e-\d+)?", row[column])
            assert value == (
                pytest.approx(float(row[column])) if is_figure else row[column] or None
            )


def test_a_count_has_its_share_and_the_commands_columns_keep_their_places(capsys):
    five_ones = rows("odds-chewu")[0]
    assert list(five_ones)[:2] == ["id", "id_label"]
    assert (five_ones["id"], five_ones["id_label"][:9]) == ("wuyi", "Five Ones")
    assert float(five_ones["share"]) == 6 / 142506
    assert run(capsys, "kanhu evidence odds-chewu --csv").startswith("id,setting,count,total,")


def test_which_options_give_pans_twenty_nine_rows():
    assert len(pans_rows(load_edition())) == 29
    found = {row["Option"]: (int(row["Rows"]), row["Result"]) for row in rows("nine-rows")}
    fitting = ["edition", "pack=half-cash", "half-cash-value=flower"]
    others = {
        "flower=one": 23,
        "flower=zero": 22,
        "two-flowers=alike": 28,
        "half-cash-value=zero": 35,
    }
    assert found == {
        **dict.fromkeys(fitting, (29, "fits")),
        **{option: (count, "does not fit") for option, count in others.items()},
    }


def test_an_option_is_not_blamed_for_the_setting_that_it_needs():
    idle = {row["Pan’s words"]: row["None under"] for row in rows("idle-sentences")}
    assert idle["chewu.13 二九三花"] == "pack=half-cash"
    assert idle["chewu.11 花作一點，亦可作無點"] == "flower=one flower=zero"


def test_effects_list_every_rival_with_the_largest_first():
    found = rows("effects-chewu")
    rivals = [f"{c.id}={o}" for c in CRUXES.values() if c.game == "chewu" for o in c.rivals]
    assert sorted(row["option"] for row in found) == sorted(rivals)
    shares = [float(row["winner_changes"]) for row in found]
    assert shares == sorted(shares, reverse=True)


def test_a_plot_is_the_same_when_drawn_afresh(tmp_path, monkeypatch):
    drawn = []
    for folder in ("one", "two"):
        monkeypatch.setenv("KANHU_CACHE", str(tmp_path / folder))
        drawn.append(svg_file(PLOT, "title", "note", "en"))
    assert drawn[0] == drawn[1]


def test_labels_stay_text():
    svg = ElementTree.fromstring(svg_file(PLOT, "<i>", "&c", "en"))
    assert {*PLOT.labels, "<i>", "&c"} <= {element.text for element in svg.iter()}


def test_on_a_page_every_colour_follows_the_theme():
    svg = svg_inline(PLOT, "title")
    assert "var(--accent)" in svg
    assert not re.search(r": #[0-9a-f]{6}", svg)


def test_the_plot_of_effects_names_each_option_by_its_rule():
    plot = make_exhibit("effects-douhu", load_edition(), "en").plot
    assert "A single must be followed in suit" in plot.labels
    assert option_label(load_edition(), "follow-suit=free", "en") not in plot.labels


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
def test_labels_tell_a_games_options_apart_and_fit_a_plot(lang):
    edition = load_edition()
    for game in CHAPTERS:
        ids = [f"{c.id}={o}" for c in CRUXES.values() if c.game == game for o in c.options]
        labels = {option_label(edition, id, lang) for id in ids}
        assert len(labels) == len(ids)
        assert max(map(wcswidth, labels)) <= 44
