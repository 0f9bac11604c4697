"""A link made on a lesson: the settings that open it on the shared table, where the lesson can use one."""

from pages.shared import address
from pages.shared.lesson_menu import LESSONS
from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg
lazy from pca_core.lessons.failures.table_comparison import usable_groups

# By address, the lessons that can use the table in use, each with the setting that has it do so.
_ON_THE_TABLE = {"learn-direction": "data", "learn-failures": "example"}
_TABLE, _GROUPS = "table", "groups"


def is_lesson(page: str) -> bool:
    """Whether the page with this address is one."""
    return page.startswith("learn-")


def group_in_use(page: str, analysis: Analysis) -> str | None:
    """The column that the lesson tells the rows apart by. It is analysed there, so a link must carry it."""
    if page != "learn-failures":
        return None
    groups = [*usable_groups(analysis), None]
    return groups[address.option(_GROUPS, range(len(groups)), 0)]


def settings_for(page: str, settings: dict[str, str], snapshot: Analysis, group: str | None) -> dict[str, str]:
    """Those to put in a link to `snapshot`, from the `settings` in the address."""
    if page not in _ON_THE_TABLE:
        return settings if is_lesson(page) else {}
    # Another example's settings, and a guess about it, say nothing of the table.
    kept = dict(settings) if settings.get(_ON_THE_TABLE[page]) == _TABLE else {_ON_THE_TABLE[page]: _TABLE}
    if page == "learn-failures":
        groups = usable_groups(snapshot)  # the address counts among them, and there may now be fewer
        kept[_GROUPS] = str(groups.index(group) if group in groups else len(groups))
    return kept


def what_opens(page: str) -> Message:
    """For the panel, on a lesson."""
    if page in _ON_THE_TABLE:
        return msg("It opens this lesson on your table, so that the class works on the same data.")
    return msg(
        "It opens this lesson with its settings. The table goes along, but only {lessons} use it. Pictures stay "
        "behind.",
        lessons=[msg("“{title}”", title=LESSONS[each.removeprefix("learn-")]) for each in _ON_THE_TABLE],
    )
