"""Each script's pages use its own region's words, in all the Chinese of texts/ and source/."""

import re
import tomllib

import pytest
from opencc import OpenCC

from kanhu_edition import paths
from kanhu_edition.text import TextError, bilingual, load_edition, to_simplified
from kanhu_edition.text.prose import close_line_breaks, simplify_prose
from kanhu_edition.text.scripts import to_mainland

# What a mainland editor would strike out. Give the mainland's word in scripts.toml.
NOT_MAINLAND = re.compile(
    "[「」『』]|(?<![存文归])档|(?<![蚊营])帐|[得不空接跟照拿扣]著(?![作录名])|开启|字串|变数|套件"
    "|位元|乱数|[与、]行数|程式|函式|软体|网路|预设|自订|指令码|记忆体|使用者|资料夹|储存|覆盘|覆写"
    "|机率|萤幕|介面|汇[入出]|连结|搜寻|埠|纯文字|直排|底线|杂讯|栏位|变异数|试算表|活页簿"
)
# OpenCC's table would replace these, but the mainland has them too in the sense that we use.
SHARED = re.compile(
    "啟用|停用|複製|建立|指標|列舉|存檔|序列|資料|新增|文件|查詢|核心|離線|類比|程序|選單張|批次|即時"
)
# What an editor in Taipei would. A table's row is 列 there, and a worker process 工作行程.
NOT_TAIWAN = re.compile(
    "工作程序|進程(?!式)|字符(?!號)|噪聲|嵌套|概率|默認|用戶|網絡|軟件|屏幕|打印|兼容|鏈接|加載|緩存|服務器|文件夾"
    "|線程|字節|方差"
    r"|內存(?!知)|[與、]行數|\{rows\} ?行|(?:表|CSV)[^，。；]{0,6}[每各逐一兩]行(?!文字)"
)


def _chinese_values(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _chinese_values(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _chinese_values(inner, key)
    elif key == "zh":
        yield value


@pytest.fixture(scope="module")
def chinese():
    """By file, its Chinese prose without code or graphs under discussion."""
    texts = {
        path: "\n\n".join(_chinese_values(tomllib.loads(path.read_text("utf-8"))))
        for path in paths.TEXTS.rglob("*.toml")
    }
    for path in paths.SOURCE.rglob("*.md"):
        page = bilingual.select(path.read_text("utf-8"), "zh")
        texts[path] = "" if page.english_only else page.text
    assert sum(map(len, texts.values())) > 100_000
    code = re.compile(r"^```(?!\{).*?^```|(\{[\w:]+\})?`([^`]+)`", re.MULTILINE | re.DOTALL)
    return {
        f"{path.parent.name}/{path.name}": code.sub(
            lambda found: "_" if found[1] in (None, "{kanhu:copy}") else found[2],
            close_line_breaks(re.sub(r"(?ms)^```(\{[^\n]*)(.*?)^```", r"\2", text), "zh-Hant"),
        )
        for path, text in texts.items()
    }


def found(pattern, texts):
    return [
        f"{name}: {text[max(word.start() - 6, 0) : word.end() + 6]}"
        for name, text in texts.items()
        for word in pattern.finditer(text)
    ]


@pytest.mark.slow
def test_simplified_has_none_of_taiwans_words(chinese):
    assert found(NOT_MAINLAND, {name: to_mainland(text) for name, text in chinese.items()}) == []


@pytest.mark.slow
def test_opencc_knows_no_word_of_taiwans_that_is_left(chinese):
    """Name such a word in scripts.toml, or in SHARED if the mainland has it too."""
    by_graph, by_word = OpenCC("tw2s").convert, OpenCC("tw2sp").convert
    left = [
        f"{name}: {clause}"
        for name, text in chinese.items()
        for clause in re.findall(r"\w+", SHARED.sub(" ", text))
        if by_graph(clause) != by_word(clause)
        and to_mainland(clause) == to_simplified(clause)
        and "位元" not in clause  # It is known by the figure before it.
    ]
    assert left == []


@pytest.mark.slow
def test_traditional_has_none_of_the_mainlands_words(chinese):
    assert found(NOT_TAIWAN, chinese) == []


@pytest.mark.parametrize(
    ("hant", "hans"),
    [
        ("開啟讀法檔，另取檔名", "打开读法文件，另取文件名"),
        ("字串、變數、位元組、亂數、記帳", "字符串、变量、字节、随机数、记账"),
        ("王世貞字元美；三個字元", "王世贞字元美；三个字符"),
        ("每一列有兩欄，共 3 列；逐一列出各欄位", "每一行有两列，共 3 行；逐一列出各字段"),
        ("執行程式的工作行程；出牌程序", "运行程序的工作进程；出牌程序"),
        ("請選單張；所見為存檔", "请选单张；所见为存档"),
        ("「`「檔名」`」{kanhu:copy}`「程式」`", "“`「檔名」`”{kanhu:copy}`「程式」`"),
    ],
)
def test_prose_takes_the_mainlands_words_only_where_they_are_meant(hant, hans):
    assert simplify_prose(hant) == hans


def test_no_word_of_pans_is_replaced_even_where_prose_quotes_it(edition):
    for passage in edition.passages.values():
        assert to_mainland(passage.hant) == passage.hans


def test_a_word_of_usage_never_reaches_the_text(texts):
    file = texts / "scripts.toml"
    file.write_text(file.read_text("utf-8") + "'孟子' = '亚圣孟轲'\n", "utf-8")
    assert to_mainland("孟子曰", texts) == "亚圣孟轲曰"
    assert load_edition(texts).passages["douhu.4"].hans.startswith("孟子曰：“")


def test_a_faulty_pattern_is_refused_with_its_line(texts):
    file = texts / "scripts.toml"
    file.write_text(file.read_text("utf-8") + "'(檔' = '文件'\n", "utf-8")
    with pytest.raises(TextError, match=r"scripts.toml:\d+: \(檔"):
        to_mainland("檔名", texts)
