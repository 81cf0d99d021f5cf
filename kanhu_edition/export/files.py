"""The error of a citation or an export."""

from kanhu_rules import KanhuError
from kanhu_rules.outputs import write_atomically as write_atomically


class ExportError(KanhuError):
    """A citation or an export could not be made."""
