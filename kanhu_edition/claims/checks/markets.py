"""The words for markets."""

__all__: list[str] = []
