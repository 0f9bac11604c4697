"""What a visitor is promised about how long their work lasts, in the server's own settings."""

from pca_core.base.i18n import Message, msg, plural
from pca_core.storage.desk import Desk
from pca_core.storage.expiry import SECONDS_A_DAY, seconds_kept


def span(seconds: float) -> Message:
    """In days, hours or minutes: the largest that it is a whole number of."""
    if seconds and seconds % SECONDS_A_DAY == 0:
        return plural("{count} day", "{count} days", int(seconds // SECONDS_A_DAY))
    if seconds and seconds % 3600 == 0:
        return plural("{count} hour", "{count} hours", int(seconds // 3600))
    return plural("{count} minute", "{count} minutes", max(round(seconds / 60), 1))


def promise(desk: Desk) -> Message:
    """Where this visitor's work is, and until when."""
    if not desk.locker.database.is_on_disk:
        words = msg(
            "Your work is in this server's memory only. It goes when the server stops, or {span} after your last visit."
        )
    elif desk.is_kept:
        words = msg("Your work is stored on this server for this browser, until {span} after your last visit.")
    else:
        words = msg(
            "Your work is stored on this server. You can reach it until you close the browser, and it is deleted "
            "{span} after your last visit."
        )
    return words.filled(span=span(seconds_kept(desk.is_kept)))


def question() -> Message:
    """Asked at the first upload."""
    return msg(
        "Is this your own computer? If so, your work is kept for this browser until {kept} after your last visit. If "
        "not, you can reach it until you close the browser, and it is deleted {passing} after your last visit.",
        kept=span(seconds_kept(True)),
        passing=span(seconds_kept(False)),
    )


def gone(desk: Desk) -> Message:
    """For a visitor who had work, and has none."""
    why = (
        msg("it was cleared, or it expired while you were away")
        if desk.locker.database.is_on_disk
        else msg("it was cleared, it expired, or the server restarted")
    )
    return msg(
        "Your earlier work is gone: {why}. What you see is a sample. Upload your file or project again.", why=why
    )
