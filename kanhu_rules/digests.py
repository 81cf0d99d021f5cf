"""The one way in which content is given a short name."""

from hashlib import sha256


def digest(*parts: str | bytes) -> str:
    """The SHA-256 of the parts laid end to end, in hexadecimal. Cited codes depend on it."""
    whole = sha256()
    for part in parts:
        whole.update(part.encode(errors="replace") if isinstance(part, str) else part)
    return whole.hexdigest()
