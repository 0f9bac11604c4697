"""What a download is called on the visitor's disk."""

import datetime
import unicodedata

_MOST_BYTES = 120  # of the analysis's name; file systems allow 255 in all, and a Bangla letter takes three


def download_name(title: str, day: datetime.date, file: str) -> str:
    """Such as `Flood-risk-2027-01-06-report.html`. Of the `title`, only letters, their signs and digits stay."""
    words = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in title).split()
    name = "-".join(words).encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-")
    return "-".join(filter(None, [name, day.isoformat(), file]))
