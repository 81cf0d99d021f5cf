"""What a release's user docs show, as a record that later releases are held to.

After a release, add its record: ``python -m tests.released.surface _build/html RECORD.json``.
"""

import contextlib
import inspect
import io
import json
import re
import shlex
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from lxml import html

from kanhu_edition.cli import main
from kanhu_edition.cli.program import COMMANDS, parser_of
from kanhu_edition.text import LANGUAGES, address, load_edition

#: The modules that the user docs show.
PUBLIC = (
    *("kanhu_rules", "kanhu_rules.douhu", "kanhu_rules.chezhang", "kanhu_rules.kunshan"),
    *("kanhu_rules.study", "kanhu_rules.study.inference", "kanhu_rules.study.openspiel"),
    *("kanhu_rules.cruxes", "kanhu_edition.text"),
    *("kanhu_edition.claims", "kanhu_edition.claims.cases", "kanhu_edition.claims.comparison"),
    *("kanhu_edition.export", "kanhu_edition.site", "kanhu_edition.site.exports"),
)

#: Each is run with --json, in this order, in the folder that ``scratch_folder`` makes.
SAMPLES = (
    "text douhu.29",
    "search 空湯",
    "trick '千兵 一索 一錢' '空文 枝花 一萬'",
    "solve '九萬 一萬' '五萬 一索'",
    "play --seed 1",
    "replay hand.json",
    "five '一二三萬 六索 九錢'",
    "three 一二六萬",
    "settle chewu '一二三萬 六索 九錢' '四五六萬 七索 八錢'",
    "settle chesan 一二六萬 一二五索",
    "cruxes cash-order",
    "claims cash-runs-backwards",
    "compare edition e1+cash-order=natural --deals 2 --workers 1",
    "odds chesan",
    "simulate edition e1+cash-order=natural --deals 2 --workers 1",
    "cite douhu.12",
    "export txt kanhu.txt",
    "collate witness.txt",
)
_INTERNAL = {"_static", "_downloads", "explorer", "pyodide"}
_HAND = Path(__file__).parents[1] / "kanhu_rules/stored/hand-format-1.json"


def files(site):
    """By folder, the pages and downloads, with ``*`` for each language that has them all."""
    found = {}
    for path in sorted(site.rglob("[!.]*")):
        top, *rest = path.relative_to(site).parts
        if path.is_file() and not _INTERNAL & {top, *rest}:
            folder = Path("*" if top in LANGUAGES else top, *rest).parent.as_posix()
            name = path.name.replace(f"-{top}.", "-*.") if top in LANGUAGES else path.name
            found.setdefault(folder, {})[name] = None
    return {folder: " ".join(names) for folder, names in found.items()}


def anchors(page):
    """The places in a page. The ids within a drawing or on a control are not addresses."""
    return html.parse(page).xpath("//*[not(ancestor-or-self::svg or ancestor::form)]/@id")


def parameters(function):
    """As ``a b= *c= *``: ``=`` marks a default, and ``*`` a keyword or any number."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            written.append("*" if each.kind == each.VAR_POSITIONAL else "**")
        elif each.name not in ("self", "cls"):
            default = "=" * (each.default is not each.empty)
            written.append("*" * (each.kind == each.KEYWORD_ONLY) + each.name + default)
    return " ".join(written)


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("kanhu_")


def members(thing):
    """A function's parameters; or a class's, with its public members. None marks a plain value."""
    if not inspect.isclass(thing):
        return {"": parameters(thing) if callable(thing) and _is_ours(thing) else None}
    found = {"": None}
    for base in filter(_is_ours, reversed(thing.__mro__)):
        found |= dict.fromkeys(n for n in inspect.get_annotations(base) if n[0] != "_")
        for name, member in vars(base).items():
            is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
            if name in ("__init__", "__new__") and not hasattr(thing, "__members__"):
                taken = parameters(thing if name == "__new__" else member)
                # Only the engine makes a result whose constructor needs private parts.
                found[""] = None if re.search(r" _\w+( |$)", taken) else taken
            elif name[0] != "_" and not isinstance(member, cached_property) and is_method:
                found[name] = parameters(getattr(thing, name))
            elif name[0] != "_":
                found[name] = None
    return found


def flags(command):
    """Each flag and each of its choices, and the choices of the positional arguments."""
    parser = parser_of(command)
    found = []
    for action in parser._actions:
        found += action.option_strings
        found += [f"{''.join(action.option_strings[-1:])}={c}" for c in action.choices or ()]
    return found


def fields(value, path=""):
    """The way to each value, such as ``.result[].id``."""
    if isinstance(value, dict):
        inner = [fields(each, f"{path}.{key}") for key, each in value.items()]
    else:
        inner = [fields(each, f"{path}[]") for each in value] if isinstance(value, list) else []
    return {path}.union(*inner)


@contextlib.contextmanager
def scratch_folder():
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("hand.json").write_bytes(_HAND.read_bytes())
        witness = load_edition().passages["chesan.3"].hant.replace("文酒", "詩酒")
        Path("witness.txt").write_text(witness, encoding="utf-8")
        yield


def printed(sample):
    """What the command prints with --json. A player who is asked for a move quits."""
    out, typed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), sys.stdin
    sys.stdin = io.StringIO("quit\n")
    try:
        with contextlib.redirect_stdout(out):
            main([*shlex.split(sample), "--json"])
    finally:
        sys.stdin = typed
    return json.loads(out.buffer.getvalue())


def _leaves(paths):
    inner = {path[:at] for path in paths for at, sign in enumerate(path) if sign in ".["}
    return " ".join(sorted(paths - inner))


def python_names(english):
    """The public names and members that the pages show as code, or that the reference lists."""
    pages = (html.parse(p) for p in english.rglob("*.html") if p.stem != "contributing")
    code = (each for page in pages for each in page.xpath("//code | //pre | //dt"))
    words = {"", *re.findall(r"\w+", " ".join(each.text_content() for each in code), re.ASCII)}
    names = {id.rpartition(".")[::2] for id in anchors(english / "manual/api.html")}
    for module in PUBLIC:
        exported = getattr(import_module(module), "__all__", ())
        names |= {(module, name) for name in exported if name in words}
    return {
        f"{module}:{name}": {
            member: taken
            for member, taken in members(resolve_name(f"{module}:{name}")).items()
            if member in words
        }
        for module, name in sorted(names)
        if module in PUBLIC and not inspect.ismodule(resolve_name(f"{module}:{name}"))
    }


def cited_anchors():
    """By page, the places to which citations lead."""
    edition, found = load_edition(), {}
    for id in edition.kinds:
        page, _, anchor = address(edition, id).partition("#")
        found.setdefault(page, []).append(anchor)
    return {page: " ".join(names) for page, names in found.items()}


def record(site):
    english = site / "en"
    with scratch_folder():
        answers = {sample: _leaves(fields(printed(sample))) for sample in SAMPLES}
    export = json.loads((english / "downloads/kanhu.json").read_bytes())
    return {
        "files": files(site),
        "anchors": cited_anchors(),
        "python": python_names(english),
        "flags": {command: " ".join(flags(command)) for command in COMMANDS},
        "json": answers,
        "export": {"kanhu.json": _leaves(fields(export))},
    }


def _written(record):
    """JSON with an entry to a line."""

    def entries(part):
        return ",\n".join(json.dumps({k: v}, ensure_ascii=False)[1:-1] for k, v in part.items())

    parts = (f'"{name}": {{\n{entries(part)}\n}}' for name, part in record.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


if __name__ == "__main__":
    site, out = map(Path, sys.argv[1:])
    out.write_text(_written(record(site)), encoding="utf-8")
