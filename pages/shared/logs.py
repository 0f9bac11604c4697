"""Keeps visitors' data out of the server's log."""

import logging
import traceback
from typing import Any


def leave_out_error_messages() -> None:
    """From now on every library logs an error by its type and place alone, since its message may quote data."""
    make_record = logging.getLogRecordFactory()

    def without_message(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        if record.exc_info and (error := record.exc_info[1]) is not None:
            place = "".join(traceback.format_tb(error.__traceback__))
            # The record's own words go too: some libraries put the error's message in them.
            record.msg, record.args = "Unexpected %s in %s\n%s", (type(error).__name__, record.name, place)
            record.exc_info = None
        return record

    logging.setLogRecordFactory(without_message)
