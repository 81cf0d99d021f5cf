"""The words for douhu."""

__all__: list[str] = []
