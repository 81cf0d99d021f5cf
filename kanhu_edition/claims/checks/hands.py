"""The words for hands."""

__all__: list[str] = []
