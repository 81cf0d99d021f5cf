"""The command that draws cards. It is apart, so that no other waits for its libraries."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.options import add_force, output_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.pictures import is_picture, picture


def configure_draw(parser: ArgumentParser) -> None:
    parser.add_argument(
        "groups", nargs="+", metavar="CARDS", help="a group of cards, drawn in the order given"
    )
    parser.add_argument(
        "--output", "-o", required=True, metavar="FILE", help="a name that ends in .png or .svg"
    )
    parser.add_argument(
        "--label",
        action="append",
        default=[],
        metavar="TEXT",
        help="the words under a group; repeat it for each",
    )
    add_force(parser)


def run_draw(args: Namespace) -> Report:
    content = picture(args.groups, args.output, labels=args.label, lang=args.lang)
    with output_of(args, args.output, is_picture).open() as file:
        file.write(content)
    written = say(args.lang, "draw.written", path=args.output)
    return Report({"path": args.output, "bytes": len(content)}, [written])
