"""Runs the few lines of NumPy that a lesson shows, so that the output beneath them is their own."""

import io
from functools import cache, partial


@cache
def output_of(snippet: str) -> str:
    """What `snippet` prints. Only for the lessons' own constants, never for anything that a visitor wrote."""
    printed = io.StringIO()
    # Its own `print`, since redirecting standard output would catch other visitors' threads too.
    exec(snippet, {"print": partial(print, file=printed)})
    return printed.getvalue().rstrip()
