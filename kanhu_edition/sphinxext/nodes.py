"""The nodes that directives build.

Each derives from a standard node, which is how a builder that does not know it writes it. Only
HTML has a use for the tag and the attributes that a selector such as ``article.claim`` gives.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.writers.html5 import HTML5Translator
from sphinx.writers.latex import LaTeXTranslator

from kanhu_edition.sphinxext.settings import SITE, WEB_BUILDERS

#: An attribute of a node whose words are already in the page's script and typography.
FINISHED = "kanhu_finished"

#: What a node may be given to hold. ``None`` and ``False`` stand for nothing.
Content: TypeAlias = "str | nodes.Node | Iterable[Content] | bool | None"

_Element = TypeVar("_Element", bound=nodes.Element)
# Paper cannot unfold them.
_FOLDING = ("details", "summary")


class KanhuBox(nodes.container):
    """Holds blocks."""


class KanhuLine(nodes.paragraph):
    """Holds words."""


class KanhuSpan(nodes.inline):
    """Stands among words."""


class KanhuMark(nodes.superscript):
    """The sign that leads from a lemma to its note."""


class KanhuWidget(nodes.General, nodes.Inline, nodes.Element):
    """HTML that only the site shows. Everywhere else its children take its place."""


def flat(content: Content) -> Iterator[nodes.Node]:
    """The content as a run of nodes."""
    if isinstance(content, nodes.Node):
        yield content
    elif isinstance(content, str):
        if content:
            yield nodes.Text(content)
    elif content and content is not True:
        for part in content:
            yield from flat(part)


def joined(separator: str, parts: Iterable[Content]) -> Iterator[Content]:
    """The parts that are not empty, with the separator between them."""
    for index, part in enumerate(filter(None, parts)):
        yield (separator, part) if index else part


def _element(
    kind: type[_Element], selector: str, content: Content, more: dict[str, Any]
) -> _Element:
    tag, *classes = selector.split(".")
    node = kind(tag=tag, classes=classes)
    if id := more.pop("id", None):
        node["ids"].append(id)
    if lang := more.pop("lang", None):
        node["classes"].append(f"language-{lang}")
    node["html"] = {name.replace("_", "-"): value for name, value in more.items() if value}
    node.extend(flat(content))
    return node


def box(selector: str, /, *blocks: Content, **attributes: str | None) -> KanhuBox:
    return _element(KanhuBox, selector, blocks, attributes)


def line(selector: str, /, *words: Content, **attributes: str | None) -> KanhuLine:
    return _element(KanhuLine, selector, words, attributes)


def span(selector: str, /, *words: Content, **attributes: str | None) -> KanhuSpan:
    return _element(KanhuSpan, selector, words, attributes)


def paragraph(*words: Content) -> nodes.paragraph:
    return nodes.paragraph("", "", *flat(words))


def section(id: str, title: Content, *blocks: Content) -> nodes.section:
    return nodes.section("", nodes.title("", "", *flat(title)), *flat(blocks), ids=[id])


def bullets(items: Iterable[Content], *classes: str) -> nodes.bullet_list:
    """A list, each of whose items is given as blocks."""
    entries = (nodes.list_item("", *flat(item)) for item in items)
    return nodes.bullet_list("", *entries, classes=list(classes), bullet="-")


def jump(anchor: str, words: Content, *classes: str, **attributes: Any) -> nodes.reference:
    """A link within the page."""
    attributes |= {"internal": True, "refid": anchor, "classes": list(classes)}
    return nodes.reference("", "", *flat(words), **attributes)


def only(condition: str, *content: Content) -> addnodes.only:
    """Content for the builds whose tags meet this condition."""
    return addnodes.only("", *flat(content), expr=condition)


def widget(write: Callable[..., str], *arguments: object, elsewhere: Content = None) -> KanhuWidget:
    """What ``write(web_page, *arguments)`` gives when the site is written.

    The doctree is pickled, so ``write`` must be a module's function and the arguments plain values.
    """
    return KanhuWidget("", *flat(elsewhere), write=write, arguments=arguments)


def _tag(writer: HTML5Translator, node: nodes.Element) -> str:
    can_unfold = writer.builder.name in WEB_BUILDERS
    return "div" if node["tag"] in _FOLDING and not can_unfold else node["tag"]


def _open(writer: HTML5Translator, node: nodes.Element) -> None:
    attributes = node["html"] if SITE in writer.builder.tags else {}
    writer.body.append(writer.starttag(node, _tag(writer, node), "", **attributes))


def _close(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(f"</{_tag(writer, node)}>" + "\n" * (not isinstance(node, KanhuSpan)))


def _write_mark(writer: HTML5Translator, node: nodes.Element) -> None:
    sign = node.astext()
    more = {"href": f"#{node['refid']}", "data-sign": sign, "aria-label": node["label"]}
    # The site's style sheet draws the sign, so that the text can be searched and copied clean.
    shown = "" if SITE in writer.builder.tags else sign
    writer.body.append(f"{writer.starttag(node, 'a', shown, **more)}</a>")
    raise nodes.SkipNode


def _latex(base: str) -> tuple[Callable[..., None], Callable[..., None]]:
    """Visitors that add the labels which LaTeX's writer gives only to sections and targets."""

    def visit(writer: LaTeXTranslator, node: nodes.Element) -> None:
        getattr(writer, f"visit_{base}")(node)
        if node["ids"]:
            writer.body.append(writer.hypertarget_to(node, anchor=True))

    return visit, getattr(LaTeXTranslator, f"depart_{base}")


def _nothing(writer: nodes.NodeVisitor, node: nodes.Element) -> None:
    """The text writer would put stars round an inline node of the class ``term``."""


class _ChineseQuotes(SphinxTransform):
    """docutils knows Chinese by region alone, and would warn of each passage marked by script."""

    default_priority = 700  # Before smart quotes are set.

    def apply(self, **kwargs: object) -> None:
        settings = self.document.settings
        given = dict(getattr(settings, "smartquotes_locales", None) or ())
        settings.smartquotes_locales = list(({"zh": "“”‘’"} | given).items())


def setup(app: Sphinx) -> None:
    app.add_transform(_ChineseQuotes)
    app.add_node(KanhuBox, html=(_open, _close), latex=_latex("container"))
    app.add_node(KanhuLine, html=(_open, _close), latex=_latex("paragraph"))
    app.add_node(KanhuSpan, html=(_open, _close), text=(_nothing, _nothing))
    app.add_node(KanhuMark, html=(_write_mark, None), latex=_latex("superscript"))
    app.add_node(KanhuWidget)
