"""Markup is read for what the source has. Most cases stand at 夭, our emendation of 天."""

import pytest

from kanhu_edition.export.tei import to_tei
from kanhu_edition.text import collate, collate_text
from kanhu_rules import InvalidFileError

READS_TIAN = ("contradicts", [("夭", "天")], [])
READS_YAO = ("confirms", [], [])
LACKS_IT = ("differs", [("夭", "")], [])
ILLEGIBLE = ("silent", [], ["夭"])
BEFORE, AFTER = "駁能制", "豹者，亦加賞一章。二曰五萬爲中堅，賞二章；有制則否。"


def tei(body, back="", prologue=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{prologue}'
        '<TEI xmlns="http://www.tei-c.org/ns/1.0">\n'
        "<teiHeader><title>如二人角各得十三章守營者四</title></teiHeader>\n"
        f"<text><body><p>{body}</p></body><back>{back}</back></text></TEI>"
    )


@pytest.mark.parametrize("whole", [True, False], ids=["document", "fragment"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<choice><sic>天</sic><corr>夭</corr></choice>", READS_TIAN),
        ("<choice>\n <corr>夭</corr>\n <sic>天</sic>\n</choice>", READS_TIAN),
        ("<choice><orig>天</orig><reg>夭</reg></choice>", READS_TIAN),
        ("<choice><sic>夭</sic><corr>天</corr></choice>", READS_YAO),
        ("<choice><sic/><corr>夭</corr></choice>", LACKS_IT),
        ("<choice><unclear>夭</unclear><unclear>天</unclear></choice>", ILLEGIBLE),
        ("<corr>夭</corr>", ILLEGIBLE),
        ('<supplied reason="damage">夭</supplied>', ILLEGIBLE),
        ('<supplied reason="omitted-in-original">夭</supplied>', LACKS_IT),
        ("<app><lem>天</lem><rdg>夭</rdg></app>", READS_TIAN),
        ("<app><rdgGrp><lem>夭</lem><rdg>天</rdg></rdgGrp></app>", READS_YAO),
        ('<app><lem resp="#me">夭</lem><rdg wit="#A">天</rdg></app>', READS_TIAN),
        ('<app><lem wit="#wit.cbeta">夭</lem><rdg wit="#wit.orig">天</rdg></app>', READS_TIAN),
        ('<app><rdg wit="#A">夭</rdg><rdg wit="#B">天</rdg></app>', ILLEGIBLE),
        ("<gap/>", ILLEGIBLE),
        ("<gaiji/>", ILLEGIBLE),
        ("<milestone/>", LACKS_IT),
        ('<gap quantity="1" unit="char"><desc>墨釘</desc></gap>', ILLEGIBLE),
        ('<g ref="#c1"/>', ILLEGIBLE),
        ("<unclear/>", ILLEGIBLE),
        ("<unclear>天</unclear>", READS_TIAN),
        ('<figure><graphic url="a.png"/><figDesc>夭</figDesc></figure>', ILLEGIBLE),
        ("天<!-- 當作夭\n再核 -->", READS_TIAN),
        ("天<note>當作夭</note>", READS_TIAN),
        ("<note>此處脫一字</note>", LACKS_IT),
        ('天<fw type="header">說郛續</fw><lb/>', READS_TIAN),
        ("<subst><del>夭</del><add>天</add></subst>", READS_TIAN),
    ],
)
def test_tei(collated, at_the_emendation, whole, markup, expected):
    text = BEFORE + markup + AFTER
    found = collated(tei(text) if whole else text)
    assert at_the_emendation(found) == expected
    assert found.covered == ("douhu.21", "douhu.22")


def test_an_apparatus_that_stands_apart_gives_back_the_sources_reading(collated, at_the_emendation):
    app = '<app from="#a" to="#b"><lem resp="#me">夭</lem><rdg wit="#A">天</rdg></app>'
    body = BEFORE + '<anchor xml:id="a"/>夭<anchor xml:id="b"/>' + AFTER
    assert at_the_emendation(collated(tei(body, app))) == READS_TIAN
    with pytest.raises(InvalidFileError, match=r"line 4: an editor's lemma"):
        collated(tei(body.replace("夭", "<hi>夭</hi>"), app))


@pytest.mark.parametrize(
    "note",
    ["<note>一作駙</note>", "{{*|一作駙}}", "{{雙行註文|一作|駙}}", "〔一作駙〕", "【一作駙】"],
)
def test_a_note_of_the_source_is_text(edition, note):
    found = collate_text(edition, f"七曰三九之豹，賞七章。八曰三路之首爲冨{note}，賞八章。")
    assert [(v.edition, v.witness) for v in found.variants] == [("弣", "駙")]
    assert found.set_aside == ()


def test_tei_gives_the_files_own_line_and_page(collated):
    choice = "<choice\n><corr>夭</corr>\n<sic>天</sic></choice>"
    body = f'<pb n="二葉上"/>{BEFORE}<!--\n\n-->{choice}{AFTER}'
    (variant,) = collated(tei(body)).variants
    assert (variant.line, variant.page) == (8, "二葉上")


def test_no_entity_is_expanded_and_no_file_is_fetched(collated, at_the_emendation, tmp_path):
    (tmp_path / "other.txt").write_text("夭", encoding="utf-8")
    for value in ('"夭"', f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"'):
        document = tei(f"{BEFORE}&e;{AFTER}", prologue=f"<!DOCTYPE TEI [<!ENTITY e {value}>]>")
        assert at_the_emendation(collated(document)) == ILLEGIBLE


@pytest.mark.parametrize("note", ["一作弣", "（一作弣）", "<choice><orig>(</orig></choice>一作弣)"])
def test_an_inline_note_has_one_pair_of_brackets(edition, tmp_path, note):
    path = tmp_path / "witness.xml"
    path.write_text(tei(f'八曰三路之首爲冨<note place="inline">{note}</note>，賞八章。'), "utf-8")
    found = collate(edition, path, punctuation=True)
    assert (found.covered, found.variants) == (("douhu.29",), ())


@pytest.mark.slow
def test_the_editions_own_export_has_no_variants_and_proves_nothing(edition, collated):
    xml = to_tei(edition, "zh-Hant").decode()
    found = collated(xml)
    assert (found.variants, found.illegible, found.covered) == ((), (), tuple(edition.passages))
    assert found.is_edition
    assert {said.verdict for said in found.emendations + found.conjectures} == {"silent"}
    # Someone may take it as the frame for a transcription.
    changed = collated(xml.replace("搏", "<choice><sic>博</sic><corr>搏</corr></choice>", 1))
    assert [(v.edition, v.witness) for v in changed.variants] == [("搏", "博")]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("{{另|天|夭}}", READS_TIAN),
        ("{{另|夭|天}}", READS_YAO),
        ("{{校|天|夭}}", READS_TIAN),
        ("{{color|red|{{另|天|夭}}}}", READS_TIAN),
        ("{{SKchar|1234}}", ILLEGIBLE),
        ("{{SKchar|1234|夭}}", ILLEGIBLE),
        ("{{SK notes|闕}}", ILLEGIBLE),
        ("{{補|夭}}", ILLEGIBLE),
        ("{{unknown}}", ILLEGIBLE),
        ("[[File:字.svg|16px|夭]]", ILLEGIBLE),
        ("[[夭|天]][[Category:明]]", READS_TIAN),
        ("-{zh-hans:夭;zh-hant:天}-", READS_TIAN),
        ("天<ref>當作夭</ref><!-- 夭 -->", READS_TIAN),
        ("<s>夭</s>'''天'''", READS_TIAN),
    ],
)
def test_wikitext(collated, at_the_emendation, markup, expected):
    found = collated(f"{{{{header\n|title=葉子譜\n}}}}\n{BEFORE}{markup}{AFTER}")
    assert at_the_emendation(found) == expected
    assert [part.first_line for part in found.contents] == [4]


@pytest.mark.parametrize("whole", [True, False], ids=["page", "fragment"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<del>夭</del><ins>天</ins>", READS_TIAN),
        ('天<span style="DISPLAY: none">夭</span><i hidden>夭</i>', READS_TIAN),
        ("<ruby>天<rp>（</rp><rt>夭</rt><rp>）</rp></ruby>", READS_TIAN),
        ('天<span class="variant-tooltip">一作夭</span>', READS_TIAN),
        ('天<script>say("夭")</script><!-- 夭 -->', READS_TIAN),
        ("&#x5929;</body></html>", READS_TIAN),
        ('<img src="a.png" alt="夭">', ILLEGIBLE),
        ('<span class="glyph-12"></span>', ILLEGIBLE),
        ("<b></b>", LACKS_IT),
    ],
)
def test_html(collated, at_the_emendation, whole, markup, expected):
    head = "<!DOCTYPE html><title>葉子譜</title><script>x = {{}}</script>" * whole
    found = collated(f"{head}\n<p>{BEFORE}{markup}{AFTER}")
    assert at_the_emendation(found) == expected
    assert [part.first_line for part in found.contents] == [2]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


STYLES = (
    '<w:style w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Heir"><w:basedOn w:val="Gone"/></w:style>'
    '<w:style w:styleId="Ring"><w:basedOn w:val="Ring"/></w:style>'
)


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (run("天") + run("夭", "<w:vanish/>"), READS_TIAN),
        (run("夭", "<w:strike/>") + run("天"), READS_TIAN),
        (run("夭", '<w:dstrike w:val="true"/>') + run("天"), READS_TIAN),
        (run("夭", '<w:rStyle w:val="Heir"/>') + run("天"), READS_TIAN),
        (run("天", '<w:rStyle w:val="Heir"/><w:vanish w:val="0"/>'), READS_TIAN),
        (run("天", '<w:rStyle w:val="Ring"/><w:webHidden/>'), READS_TIAN),
        (run("天", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), READS_TIAN),
        (run("（天）") + run("〔夭〕"), READS_TIAN),
        (run("{{另|天|夭}}"), READS_TIAN),
        ("<w:r><w:drawing/></w:r>", ILLEGIBLE),
        ("<w:r><w:pict/></w:r>", ILLEGIBLE),
        ("<w:r><w:instrText>EQ \\o(ノ,大)</w:instrText></w:r>", ILLEGIBLE),
        (run("夭") + "<w:r><w:drawing/></w:r>", READS_YAO),
    ],
)
def test_word(collated, zipped, at_the_emendation, xml, expected):
    document = zipped(f"<w:p>{run(BEFORE)}{xml}{run(AFTER)}</w:p>", styles=STYLES)
    assert at_the_emendation(collated(document)) == expected


def test_what_word_does_not_show_in_line_is_accounted_for(collated, zipped):
    hidden = f'<w:p><w:pPr><w:pStyle w:val="Gone"/></w:pPr>{run("待核")}</w:p>'
    notes = f"<w:footnote>{run('原作天')}</w:footnote>"
    body = f"{hidden}<w:p>{run(BEFORE + '夭' + AFTER)}</w:p>"
    found = collated(zipped(body, styles=STYLES, footnotes=notes))
    assert [(part.kind, part.places, part.examples) for part in found.set_aside] == [
        ("hidden", 1, ("待核",)),
        ("editorial", 1, ("原作天",)),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n<choice><sic>天</choice>", "line 2: this is not well-formed XML"),
        ("<app>" * 300 + "</app>" * 300, "depth"),
        ("<app><lem>" * 125 + "</lem></app>" * 125, "nested too deeply"),
        ("<p>" + "<b>" * 300, "HTML cannot be read to its end .Excessive depth"),
        ("<p>\n<!-- ", "line 2: this HTML cannot be read to its end"),
        ('<p><a href="', "HTML cannot be read to its end"),
        ("{{a|虎" * 3000, "too many brackets"),
        ("{{a}}" + " " * 2**21, "longer than a wiki's page"),
        ('<?xml version="1.0"?><w:wordDocument>', "Word XML"),
        ('<?xml version="1.0"?><office:document>', "OpenDocument"),
        ("MIME-Version: 1.0\nContent-Type: multipart/related;\n", "MHTML"),
    ],
    ids=range(11),
)
def test_markup_that_cannot_be_read_whole_is_refused_by_name(collated, text, message):
    with pytest.raises(InvalidFileError, match=message):
        collated(text + BEFORE + "天" + AFTER)


CORRECTED, RAW = (BEFORE + graph + AFTER for graph in "天夭")
LAYERS = "".join(f"<TextEquiv><Unicode>{line}</Unicode></TextEquiv>" for line in (CORRECTED, RAW))
PAGE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
ABBYY = "http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml"
PROLOGUES = ["", '<?xml version="1.0"?>\n', '\n<!-- <html> -->\n<!DOCTYPE a [<!ENTITY b "c">]>\n']


def hocr(words):
    return f"<html><body><div class='ocr_page'><span class='ocr_line'>{words}</span></div></html>"


@pytest.mark.parametrize("prologue", PROLOGUES, ids=["bare", "declared", "doctype"])
@pytest.mark.parametrize(
    ("xml", "name"),
    [
        (f'<PcGts xmlns="{PAGE}"><Page><TextLine>{LAYERS}</TextLine></Page></PcGts>', "PAGE XML"),
        (f'<pc:PcGts xmlns:pc="{PAGE}">{LAYERS}</pc:PcGts>', "PAGE XML"),
        (f"<TextLine>{LAYERS}</TextLine>", "<TextLine>"),
        (
            f'<alto><String CONTENT="{CORRECTED}"><ALTERNATIVE>{RAW}</ALTERNATIVE></String></alto>',
            "ALTO",
        ),
        (f'<document xmlns="{ABBYY}"><text><line>{RAW}</line></text></document>', "ABBYY"),
        (hocr(f"{CORRECTED}<span class='ocrx_cinfo' id='choice_1_1_1'>夭</span>"), "hOCR"),
        (f"<pkg:package><w:t>{RAW}</w:t></pkg:package>", "Word XML"),
        (f"<office:document-content>{RAW}</office:document-content>", "OpenDocument"),
        (f"<ocr><p>{CORRECTED}</p><note>{RAW}</note></ocr>", "<ocr>"),
        (f"<text><p><fixed>{CORRECTED}</fixed><raw>{RAW}</raw></p></text>", "<raw>"),
        (f'<text><line n="fixed">{CORRECTED}</line><line n="raw">{RAW}</line></text>', "<line>"),
        (f"<書><校>{CORRECTED}</校><原>{RAW}</原></書>", "<書>"),
        (f'<text xmlns="urn:example:ocr"><p>{CORRECTED}</p><p>{RAW}</p></text>', "<text>"),
        (f"<feed><entry><html>{RAW}</html></entry></feed>", "<feed>"),
    ],
    ids=range(14),
)
def test_xml_that_is_not_tei_is_refused_by_name(collated, prologue, xml, name):
    with pytest.raises(InvalidFileError, match=name):
        collated(prologue + xml)


@pytest.mark.parametrize("prologue", PROLOGUES, ids=["bare", "declared", "doctype"])
@pytest.mark.parametrize(
    "frame",
    [
        "<TEI><sourceDoc><zone><line>{}</line></zone></sourceDoc></TEI>",
        "<TEI.2><text>{}</text></TEI.2>",
        "<teiCorpus><TEI><text>{}</text></TEI></teiCorpus>",
        '<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:p>{}</t:p></t:TEI>',
        '<zone xmlns="http://www.tei-c.org/ns/1.0"><line>{}</line></zone>',
    ],
)
def test_tei_is_known_by_its_root_or_its_namespace(collated, at_the_emendation, prologue, frame):
    found = collated(prologue + frame.format(f"{BEFORE}<del>夭</del>天{AFTER}"))
    assert (at_the_emendation(found), found.read_as) == (READS_TIAN, ("UTF-8", "TEI"))


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        (f'<?xml version="1.0"?><text><body><p><hi>{CORRECTED}</hi></p></body></text>', "TEI"),
        (f"<div><p>{BEFORE}<choice><sic>天</sic><corr>夭</corr></choice>{AFTER}</p></div>", "TEI"),
        (f'<?xml version="1.0"?>{hocr(CORRECTED)}', "HTML"),
        (
            hocr(f"{BEFORE}<span class='alternatives'><ins>天</ins><del>夭</del></span>{AFTER}"),
            "HTML",
        ),
        (f"<DIV><P>{CORRECTED}<o:p></o:p></P></DIV>", "HTML"),
        (f"<onlyinclude><poem>{CORRECTED}</poem></onlyinclude>", "MediaWiki"),
    ],
    ids=range(6),
)
def test_what_only_looks_like_other_xml_is_read(collated, at_the_emendation, text, markup):
    found = collated(text)
    assert (at_the_emendation(found), found.read_as) == (READS_TIAN, ("UTF-8", markup))
