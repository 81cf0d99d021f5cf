import copy
import pickle
from random import Random

import pytest

from kanhu_rules import CardSet, InvalidCardError, parse_cards
from kanhu_rules.cards import CARDS


def names(text):
    return " ".join(card.name for card in parse_cards(text))


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("千萬", "千兵 千万 千 千萬貫 千僧 T ｔ thousand"),
        ("空文", "空湯 空汤 空沒文 空没文 空湯瓶 空 e Empty"),
        ("半文", "枝花 齾 𫜰 齾客 半齾 半文錢 h half-cash"),
        ("萬萬", "万万 萬萬貫 MM"),
        ("一錢", "一文 一钱 一文錢 1文 １錢 1c 1cash 幺文 壹錢"),
        ("二索", "2索 两索 二索子 二百 ２Ｓ 2strings"),
        ("九萬", "九万 9万 九萬貫 9m 9W"),
    ],
)
def test_every_name_of_a_card(card, spellings):
    assert {names(spelling) for spelling in spellings.split()} == {card}


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("九萬", "Nine of Myriads|the 9 myriads|THE NINE OF MYRIADS|9 of Myriads (九萬)|九萬 (9m)"),
        ("九萬", "jiuwan|jiu wan|Jiǔwàn|jiu\u030cwa\u0300n|jiu3wan4|9 wan|nine-of-myriads"),
        ("三索", "三条|3條|三條子|sansuo|san tiao|③索|三\ufe00索\u200e"),
        ("五錢", "五饼|5餅|五筒|wuqian|wǔ qián|wuwen|wubing|wutong"),
        (
            "千萬",
            "the Thousand|the Thousand (千萬)|一千萬|一千万|千萬（千兵）|qianbing|yi qian wan",
        ),
        ("空文", "kongtang|kōngtāng|kong wen|the Empty|Empty (空文)|空文（空湯）"),
        ("半文", "一枝花|Half Cash|the half cash|banwen|zhihua|yizhihua"),
        ("萬萬", "Myriad Myriad|Myriad Myriad (萬萬)|wanwan|wàn wàn"),
    ],
)
def test_names_in_words(card, spellings):
    assert {names(spelling) for spelling in spellings.split("|")} == {card}


@pytest.mark.parametrize(
    "text",
    [
        "the Three, Four and Five of Strings",
        "3 of Strings and the Four of Strings & 5s",
        "三索和四索與五索",
        "san si wu suo",
        "三索 四索 五索",
        "三索四索五索",
        "三四五索",
        "三、四、五索",
        "三索，四索；五索。",
        "\ufeff 三索\u3000四索\t五索\r\n",
        "345s",
        "3s4s5s",
        "3s-4s-5s",
        "3-4-5索",
        "３４５索",
        "[3 strings, 4 strings, 5 strings]",
        ["三索", "45s"],
    ],
)
def test_any_separator_or_none(text):
    assert names(text) == "三索 四索 五索"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("千萬九萬八萬", "千萬 九萬 八萬"),
        ("千九八萬", "千萬 九萬 八萬"),
        ("空齾一文", "空文 半文 一錢"),
        ("九萬萬萬", "九萬 萬萬"),
        ("萬萬千萬", "萬萬 千萬"),
        ("千萬萬萬", "千萬 萬萬"),
        ("千萬萬", "千萬 萬萬"),
        ("9mmmt1ce", "九萬 萬萬 千萬 一錢 空文"),
        ("half cash, myriad myriad", "半文 萬萬"),
        ("thousand myriad myriad", "千萬 萬萬"),
        ("yiqian wanwan", "一錢 萬萬"),
        ("qianwanjiubawan", "千萬 九萬 八萬"),
        ("the Nines of Strings and Myriads", "九索 九萬"),
        ("Nine of Strings and Myriad Myriad", "九索 萬萬"),
        ("t h e", "千萬 半文 空文"),
        ("eh 1m", "空文 半文 一萬"),
        ("1m-5m-9m", "一萬 五萬 九萬"),
        ("1m-9s", "一萬 九索"),
        ("3s (4s) 5s", "三索 四索 五索"),
    ],
)
def test_names_that_run_together(text, cards):
    assert names(text) == cards


def test_the_whole_pack_reads_back_in_any_order_without_separators():
    rng = Random(1)
    for _ in range(200):
        pack = tuple(rng.sample(CARDS, len(CARDS)))
        assert parse_cards("".join(card.name for card in pack)) == pack
        assert parse_cards("".join(card.code for card in pack)) == pack


@pytest.mark.parametrize(
    ("text", "quoted", "suggested"),
    [
        ("三索 四素", "四素", "四"),
        ("千乒", "千乒", "千兵"),
        ("二十萬", "二十萬", "2 of Myriads"),
        ("10s", "10s", "1s"),
        ("thousnd", "thousnd", "thousand"),
        ("三索 五", "五", "5 of Myriads, 5 of Strings, 5 of Cash"),
        ("3-5索", "3-5索", "345s"),
        ("三——五索", "三——五索", "345s"),
        ("三至五索", "三至五索", "345s"),
        ("三索～五索", "三索～五索", "345s"),
        ("Three to Five of Strings", "Three to Five", "345s"),
        ("3…5s", "3…5s", "neither a card nor a separator"),
        ("九萬 □", "“□”", "neither a card nor a separator"),
        ("九萬 __", "“__”", "neither a card nor a separator"),
        ("九萬 [ ]", "“[ ]”", "neither a card nor a separator"),
        ("三索 和", "“和”", "not a card"),
        ("—", "“-”", "not a card"),
        ("九萬¹ 二索", "¹", "not a card"),
        ("½c", "½", "not a card"),
        ("⑫s", "⑫", "not a card"),
        ("3s [sic]", "“sic”", "not a card"),
        ("1. 3s 2. 4s", "1 has no suit", "1 of Myriads"),
        ("2 三索", "2 has no suit", "2 of Myriads"),
        ("two 9s", "two has no suit", "2 of Myriads"),
        ("the 1m 2m", "“the” could be a word", "t h e"),
        ("teh 9 myriads", "“teh” could be a word", "t e h"),
        ("Empty (半文)", "means Empty", "say Half Cash"),
        ("9 cashe", "9 cashe", "mean 9 of Cash?"),
        ("nine of myrads", "nine of myrads", "mean Nine of Myriads?"),
        ("nien of myriads", "nien", "mean Nine of Myriads?"),
        ("nine of hearts", "nine of hearts", "mean 9 of Myriads, 9 of Strings, 9 of Cash?"),
        ("3x", "3x", "mean 3 of Myriads, 3 of Strings, 3 of Cash?"),
        ("kongtan", "kongtan", "mean kongtang?"),
        ("一萬 ? 三萬", "?", "did you mean"),
        ("千兵 千萬", "Thousand is named twice", "drop one"),
        ("1s" * 5000, "1s1s", "limit is 2000"),
    ],
)
def test_a_refusal_names_the_card_and_suggests(text, quoted, suggested):
    with pytest.raises(InvalidCardError) as refusal:
        parse_cards(text)
    assert quoted in str(refusal.value)
    assert suggested in str(refusal.value)
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize("text", ["hello", "the king", "tether", "Myriads", "十萬", "Tiger"])
def test_nothing_is_suggested_where_no_card_is_likely(text):
    with pytest.raises(InvalidCardError) as refusal:
        parse_cards(text)
    assert "did you mean" not in str(refusal.value)


def test_card_sets_are_values():
    run = CardSet("五四三索")
    assert run == CardSet("345s") == pickle.loads(pickle.dumps(run))
    assert len({run, CardSet(run)}) == 1
    assert str(run - CardSet("4s") | CardSet("t")) == "千萬 三索 五索"
    assert CardSet("4s") <= run
    assert not run <= CardSet("4s")
    assert copy.deepcopy(CARDS[0]) is CARDS[0]
    with pytest.raises(AttributeError):
        run.mask = 0
