"""Scripts and graphs: Simplified Chinese is derived, and never converted back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from opencc import OpenCC

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.data_files import TomlTable, cache_by_folder
from kanhu_edition.text.model import ApparatusEntry, Edition, Language, Note, Passage, Term

#: The Han characters, as the inside of a regular expression's character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_NOT_HAN = re.compile(f"[^{HAN}]+")

_MAINLAND_QUOTES = str.maketrans("「」『』", "“”‘’")
# The mainland gives an article a book's marks, and keeps 〈〉 for one title within another.
_TITLE = re.compile("《[^《》]*》|(〈[^〈〉]*〉)")
_OTHER_TITLE_MARKS = str.maketrans("〈〉《》", "《》〈〉")

# Text copied from a PDF has radicals and strokes in place of the characters that they resemble.
# The pairs are Unicode's property Equivalent_Unified_Ideograph, version 15.0. ``unicodedata`` has
# it only for the Kangxi radicals, as their compatibility forms.
_KANGXI = map(chr, range(0x2F00, 0x2FD6))
_OTHER_RADICALS = (
    "⺁厂 ⺂乛 ⺃乚 ⺄乙 ⺅亻 ⺆冂 ⺇𠘨 ⺈刀 ⺉刂 ⺊卜 ⺋㔾 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 "
    "⺑𡯂 ⺒巳 ⺓幺 ⺔彑 ⺕𫜹 ⺖忄 ⺗心 ⺘扌 ⺙攵 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺟母 ⺠民 ⺡氵 "
    "⺢氺 ⺣灬 ⺤爫 ⺥爫 ⺦丬 ⺧牛 ⺨犭 ⺩王 ⺪𤴔 ⺫目 ⺬示 ⺭礻 ⺮𥫗 ⺯糹 ⺰纟 ⺱罓 "
    "⺲罒 ⺳㓁 ⺴冗 ⺵𦉫 ⺶羊 ⺷𦍌 ⺸𦍋 ⺹耂 ⺺肀 ⺻聿 ⺼肉 ⺽𦥑 ⺾艹 ⺿艹 ⻀艹 ⻁虎 "
    "⻂衤 ⻃覀 ⻄西 ⻅见 ⻆角 ⻇𧢲 ⻈讠 ⻉贝 ⻊𧾷 ⻋车 ⻌辶 ⻍辶 ⻎辶 ⻏邑 ⻐钅 ⻑長 "
    "⻒镸 ⻓长 ⻔门 ⻕𨸏 ⻖阝 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻞𩙿 ⻟飠 ⻠饣 ⻡𩠐 "
    "⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 "
    "⻲亀 ⻳龟 ㇆𠃌 ㇏乀 ㇐一 ㇑丨 ㇒丿 ㇓丿 ㇔丶 ㇕𠃍 ㇖乛 ㇗𠃊 ㇘𠃎 ㇙𠄌 ㇚亅 ㇛𡿨 "
    "㇜𠃋 ㇝乀 ㇞𠃑 ㇟乚 ㇠乙 ㇡𠄎 "
)

#: Each radical or stroke with its ideograph.
IDEOGRAPHS = {
    **{radical: unicodedata.normalize("NFKC", radical) for radical in _KANGXI},
    **{pair[0]: pair[1] for pair in _OTHER_RADICALS.split()},
}


def han_only(text: str) -> str:
    """The Han characters of ``text``, without punctuation, spaces or anything else."""
    return _NOT_HAN.sub("", text)


def han_offsets(text: str) -> list[int]:
    """Where each character of ``han_only(text)`` stands in ``text``."""
    return [match.start() for match in re.finditer(f"[{HAN}]", text)]


def find_all(text: str, words: str) -> list[int]:
    """Every place at which ``words`` start in ``text``, even where they overlap."""
    return [match.start() for match in re.finditer(f"(?={re.escape(words)})", text)]


@dataclass(frozen=True)
class _Overrides:
    variants: dict[int, str]
    #: Those, and the graphs that are levelled only for comparing.
    folded: dict[int, str]
    distinct: str
    phrases: dict[str, str]
    #: Finds each phrase, and each graph that is not to be converted where it stands.
    settled: re.Pattern[str]
    #: Each pattern for a word of Taiwan's, with the mainland's word.
    usage: dict[re.Pattern[str], str]
    #: Finds any of them.
    taiwan: re.Pattern[str]


def _pairs(table: TomlTable) -> dict[str, str]:
    for key in table.values:
        if len(table.text(key)) != len(key):
            raise table.fault(f"{key} must be replaced by as many characters", key)
    return dict(table.values)


def _graphs(table: TomlTable) -> dict[int, str]:
    """A table of ``standard = "its variants"``, turned round for ``str.translate``."""
    return {ord(graph): standard for standard in table.values for graph in table.text(standard)}


def _usage(table: TomlTable) -> dict[re.Pattern[str], str]:
    """In the order in which they are tried: our own patterns, then OpenCC's words."""
    table.allow("opencc", "own")
    own, usage = table.table("own"), {}
    for pattern in own.values:
        try:
            usage[re.compile(pattern)] = own.text(pattern)
        except re.error as error:
            raise own.fault(f"{pattern} is not a regular expression: {error}", pattern) from None
    for word in sorted(table.text("opencc").split(), key=len, reverse=True):
        usage[re.compile(re.escape(word))] = _converter("tw2sp").convert(word)
    return usage


@cache_by_folder
def _overrides(root: Path) -> _Overrides:
    folder = root if (root / "scripts.toml").exists() else TEXTS
    keys = ("variants", "folded", "distinct", "phrases", "only_after", "usage")
    file = TomlTable.read(folder / "scripts.toml", *keys)
    phrases = _pairs(file.table("phrases"))
    patterns = [re.escape(phrase) for phrase in sorted(phrases, key=len, reverse=True)]
    if "only_after" in file:
        table = file.table("only_after")
        patterns += [
            f"(?<![{re.escape(han_only(table.text(graph)))}\0]){re.escape(graph)}"
            for graph in table.values
        ]
    variants = _graphs(file.table("variants"))
    usage = _usage(file.table("usage")) if "usage" in file else {}
    return _Overrides(
        variants=variants,
        folded=variants | _graphs(file.table("folded")),
        distinct=han_only(file.table("distinct").text("words")) if "distinct" in file else "",
        phrases=phrases,
        settled=re.compile(f"({'|'.join(patterns) or '(?!)'})"),
        usage=usage,
        taiwan=re.compile(f"(?=[{HAN}])(?:{'|'.join(word.pattern for word in usage) or '(?!)'})"),
    )


@cache
def _converter(config: str) -> OpenCC:
    # The dictionaries left out would turn 齾 into a graph that few fonts have.
    return OpenCC(config, include_tofu_risk_dictionaries=False)


def to_simplified(text: str, root: Path = TEXTS) -> str:
    """``text`` in Simplified Chinese, of the same length, by the ``scripts.toml`` in ``root``.

    Graphs and quotation marks change, and words do not.

    >>> from kanhu_edition.text import to_simplified
    >>> to_simplified("鬭虎：空齾一萬爲「駁」")
    '斗虎：空齾一万为“驳”'
    """
    if text.isascii():
        return text
    overrides = _overrides(root)
    # Unlike t2s, tw2s tells the particle 著 (着) from the verb.
    convert = _converter("tw2s").convert
    text = _TITLE.sub(
        lambda title: title[0].translate(_OTHER_TITLE_MARKS if title[1] else {}), text
    )
    pieces = overrides.settled.split(text.translate(_MAINLAND_QUOTES))
    return "".join(
        overrides.phrases.get(piece, piece)
        if n % 2
        else convert(piece.translate(overrides.variants))
        for n, piece in enumerate(pieces)
    )


def to_mainland(prose: str, root: Path = TEXTS) -> str:
    """The editor's Chinese in Simplified and in the mainland's words, so its length may change.

    >>> to_mainland("「讀法檔」的每一列")
    '“读法文件”的每一行'
    """
    if prose.isascii():
        return prose
    overrides = _overrides(root)

    def mainland(found: re.Match[str]) -> str:
        # A group to each pattern would tell which it was, and make the search ten times slower.
        return next(new for old, new in overrides.usage.items() if old.match(prose, found.start()))

    return to_simplified(overrides.taiwan.sub(mainland, prose), root)


def shown_text(passage: Passage, lang: Language) -> str:
    """The edited text in the script of ``lang``."""
    return passage.hans if lang == "zh-Hans" else passage.hant


def in_script(edition: Edition, hant: str, lang: Language) -> str:
    """Pan's words, or a name, as a reader of ``lang`` is shown them."""
    return to_simplified(hant, edition.folder) if lang == "zh-Hans" else hant


def folds(graphs: Iterable[str], root: Path = TEXTS) -> dict[str, str]:
    """What each of these Han characters folds to."""
    overrides, originals = _overrides(root), list(graphs)
    # One to a line, so that OpenCC sees no phrases; twice, since a few graphs take two steps.
    lines = "\n".join(originals)
    for _ in range(2):
        lines = unicodedata.normalize("NFC", lines).translate(overrides.folded)
        lines = _converter("t2s").convert(lines)
    return dict(zip(originals, lines.splitlines(), strict=True))


def distinct_words(root: Path = TEXTS) -> dict[str, str]:
    """Each graph that folds like another word, as 製 does like 制, with its standard form."""
    overrides = _overrides(root)
    words = {word: word for word in overrides.distinct}
    return words | {chr(graph): word for graph, word in overrides.folded.items() if word in words}


def fold(han: str, root: Path = TEXTS) -> str:
    """Han characters with script and variant graphs levelled, for comparing and not for showing.

    Each character is folded alone, so a string folds alike wherever it stands.

    >>> {fold(title) for title in ("鬥虎", "斗虎", "鬭虎", "鬬虎")}
    {'斗虎'}
    """
    return han.translate(str.maketrans(folds(han_only("".join(set(han))), root)))


def shown_lemma(
    edition: Edition, passage: Passage, entry: ApparatusEntry | Note, lang: Language
) -> str:
    """An entry's lemma in the reader's script, unless the entry is about a graph that it loses."""
    if lang != "zh-Hans" or _is_about_graphs(edition, entry):
        return entry.lemma
    return passage.hans[entry.start : entry.end]


def shown_reading(edition: Edition, entry: ApparatusEntry, lang: Language) -> str:
    """An entry's other reading. A source's is evidence, and keeps its graphs in every script."""
    is_ours = entry.kind in ("conjecture", "punctuation")
    if lang != "zh-Hans" or not is_ours or _is_about_graphs(edition, entry):
        return entry.reading
    return to_simplified(entry.reading, edition.folder)


def shown_variants(edition: Edition, term: Term, lang: Language) -> tuple[str, ...]:
    """A term's other names in the reader's script, no two alike and none like the headword."""
    if lang != "zh-Hans":
        return term.variants
    simplified = {name: to_simplified(name, edition.folder) for name in (term.hant, *term.variants)}
    counts = Counter(simplified.values())
    names = (simplified[name] if counts[simplified[name]] == 1 else name for name in term.variants)
    # If a variant is the headword's Simplified form, the headword as written is the other name.
    return tuple(term.hant if name == simplified[term.hant] else name for name in names)


def _is_about_graphs(edition: Edition, entry: ApparatusEntry | Note) -> bool:
    """Whether Simplified would hide the difference, or change a graph that the entry discusses."""
    other, comment = ("", entry.body) if isinstance(entry, Note) else (entry.reading, entry.grounds)
    lemma, reading = (to_simplified(text, edition.folder) for text in (entry.lemma, other))
    discussed = "".join(re.findall(r"\{kanhu:copy\}`([^`]*)`", comment.zh))
    lost = set(entry.lemma + other) - set(lemma + reading)
    return lemma == reading or not lost.isdisjoint(discussed)
