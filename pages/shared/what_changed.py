"""The link to what the last edit changed."""

from pages.shared.visit import Visit


def link(visit: Visit) -> None:
    """Into the strip at the top."""
