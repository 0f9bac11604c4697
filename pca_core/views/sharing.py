"""What a visitor is told before they make a link: what goes, what stays, and what can end it early."""

from pca_core.analysis import Analysis
from pca_core.analysis.snapshot_contents import Contents
from pca_core.base.i18n import Message, Verbatim, msg, plural
from pca_core.storage.desk import Desk
from pca_core.storage.expiry import SECONDS_A_DAY, seconds_kept
from pca_core.views.lifetimes import span


def size(contents: Contents) -> Message:
    """Heads the list of what goes."""
    rows = plural("{count} row", "{count} rows", len(contents.ids))
    if contents.years > 1:
        rows = msg("{rows} from {years} years", rows=rows, years=contents.years)
    columns = plural("{count} column", "{count} columns", len(contents.columns))
    return msg("The link carries {rows}, in {columns}:", rows=rows, columns=columns)


def also_carried(analysis: Analysis, contents: Contents, name: str) -> Message:
    """What goes beside the table, under this `name`."""
    parts = [msg("the name “{name}”", name=Verbatim(name)), msg("your choices"), msg("the names that you gave")]
    if analysis.index is not None and analysis.spec.decision.budget:
        parts.append(msg("the budget"))
    if contents.has_boundaries and analysis.regions is not None:
        parts.append(msg("your boundaries with their field “{field}”", field=Verbatim(str(analysis.regions.field))))
    return msg("With them go {parts}.", parts=parts)


def left_behind(analysis: Analysis, contents: Contents) -> Message:
    """Everything but the names of the `columns_left`, which may be many and so follow it."""
    parts = [msg("your files"), msg("the history")]
    if analysis.sources.later is not None:
        parts.append(msg("what the later file shows"))
    if contents.rows_left:
        parts.append(plural("{count} row that is left out", "{count} rows that are left out", contents.rows_left))
    if not contents.columns_left:
        return msg("Staying behind: {parts}.", parts=parts)
    parts.append(plural("{count} column", "{count} columns", len(contents.columns_left)))
    return msg("Staying behind: {parts}:", parts=parts)


def early_end(desk: Desk, seconds: float) -> Message:
    """What ends a link before its `seconds` are up. It lasts no longer than its owner's work."""
    kept = seconds_kept(desk.is_kept)
    if not desk.locker.database.is_on_disk:
        words = msg(
            "It ends sooner if this server stops, if you stay away for {span}, or if you delete this analysis or clear "
            "your data."
        )
    elif not desk.is_kept:
        words = msg(
            "You have not said that this computer is your own. So the link ends sooner if you stay away for {span} or "
            "delete your work, and once you close the browser you cannot withdraw it."
        )
    elif seconds > kept:
        words = msg("It ends sooner if you stay away for {span}, delete this analysis or clear your data.")
    else:
        words = msg("It ends sooner if you delete this analysis or clear your data.")
    return words.filled(span=span(kept))


def lifetimes() -> dict[int, Message]:
    """By seconds, what a link can be made to last: for a class, a week's homework, or a round of comments."""
    return {days * SECONDS_A_DAY: span(days * SECONDS_A_DAY) for days in (1, 7, 30)}
