"""The words for layouts."""

__all__: list[str] = []
