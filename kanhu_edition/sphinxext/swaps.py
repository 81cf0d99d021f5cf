"""An apparatus entry's other reading, swapped into its passage, and what follows from it."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Postfix, Prefix

from kanhu_edition.present.html.markup import join, tag
from kanhu_edition.sphinxext.nodes import Content, box, jump, line, only, paragraph, span, widget
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import byline, cite_control, grounds, option_link
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import ApparatusEntry, Passage, Span, anchor, plain
from kanhu_edition.text.anchors import anchored
from kanhu_edition.text.model import NO_RULE
from kanhu_edition.text.swaps import swapped_text, swapped_translation

_WORDS = re.compile("[A-Za-z]+|.", re.DOTALL)


def consequence(page: Page, entry: ApparatusEntry) -> Content:
    """What the other reading would do to the rules, as a sentence."""
    if entry.implies is None:
        return None
    if entry.implies == NO_RULE:
        return page.t("site.swap.nothing")
    stop = page.t("site.full-stop")
    if "=" not in entry.implies:
        return page.t("site.swap.crux"), page.link(entry.implies), stop
    case = widget(_case_link, entry.implies)
    return page.t("site.swap.option"), option_link(page, entry.implies), stop, case


def _case_link(page: WebPage, option: str) -> str:
    crux, _, name = option.partition("=")
    address = f"{page.href(crux)}?view=rival#case-{name}"
    return join(" ", tag("a.no-print", page.t("site.swap.case"), href=address))


def swap_control(entry: ApparatusEntry) -> Content:
    """On the site, the link that swaps the reading in."""
    return entry.has_reading and widget(_swap_link, entry.id)


def _swap_link(page: WebPage, id: str) -> str:
    link = tag("a.swap-in.no-print", page.t("site.swap.swap"), href=f"#{anchor(id)}-swap")
    return join(" ", link)


def swaps(page: Page, passage: Passage) -> Content:
    """The passage under each other reading. The site shows one while it is the page's target."""
    blocks = [_swap(page, passage, entry) for entry in passage.apparatus if entry.has_reading]
    return bool(blocks) and only(SITE, blocks)


def _swap(page: Page, passage: Passage, entry: ApparatusEntry) -> Content:
    edition, lemma = page.edition, Span(passage.id, entry.start, entry.end)
    before, reading, after = swapped_text(edition, passage, entry, page.lang)
    notice = page.t("site.swap.notice", id=entry.id)
    head = byline(
        "p.swap-head",
        span("strong", notice),
        jump(anchor(entry.id), page.t("site.swap.grounds")),
        [cite_control(entry.id)],
        jump(anchor(passage.id), page.t("site.swap.restore"), "restore"),
    )
    resting = entry.implies != NO_RULE and {
        "site.swap.claims": anchored(edition.claims.values(), lemma),
        "site.text.cruxes": anchored(edition.cruxes.values(), lemma),
    }
    return box(
        "div.swap",
        head,
        line("p.classical.swapped", before, span("ins", reading), after, lang=page.chinese),
        box("div.swap-translations", _translations(page, passage, entry)),
        box(
            "div.swap-foot",
            entry.implies is not None and paragraph(consequence(page, entry)),
            resting and grounds(page, resting),
        ),
        id=f"{anchor(entry.id)}-swap",
        data_notice=notice,
    )


def _translations(page: Page, passage: Passage, entry: ApparatusEntry) -> Iterator[Content]:
    swapped = swapped_translation(passage, entry)
    if swapped is None:
        yield line("p.quiet", page.t("site.swap.untranslated"))
        return
    for lang in ("en", page.chinese):
        old, new = (plain(prose, lang, page.edition) for prose in (passage.translation, swapped))
        same = old == new and line("p.quiet", page.t("site.swap.same"), lang=page.lang)
        yield box(f"div.translation.in-{lang[:2]}", paragraph(_changed(old, new)), same, lang=lang)


def _changed(old: str, new: str) -> Content:
    """``new``, marked from the first word in which it differs from ``old`` to the last."""
    olds, news = _WORDS.findall(old), _WORDS.findall(new)
    start, end = Prefix.similarity(olds, news), len(news)
    end -= Postfix.similarity(olds[start:], news[start:])
    before, changed, after = map("".join, (news[:start], news[start:end], news[end:]))
    return before, bool(changed) and span("ins", changed), after
