"""Notices as a project holds them: by code, with their parts."""

import json
import numbers
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from pca_core.base.i18n import Message, Verbatim
from pca_core.base.i18n.catalogues import NOTICE_WORDINGS, placeholders
from pca_core.base.notices import Notice


@cache
def _wordings() -> dict[str, list[str]]:
    return json.loads(NOTICE_WORDINGS.read_text(encoding="utf-8"))


def _plain(value: object) -> object:
    if isinstance(value, Message):
        return SavedMessage.of(value).model_dump()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, numbers.Real):
        return {"number": repr(float(value))} if not isinstance(value, numbers.Integral) else int(value)
    return {"verbatim": str(value)} if isinstance(value, Verbatim) else str(value)


def _revived(value: Any) -> object:
    if isinstance(value, list):
        return [_revived(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "number" in value:
        return float(value["number"])
    return Verbatim(value["verbatim"]) if "verbatim" in value else SavedMessage(**value).message()


class SavedMessage(BaseModel):
    """A `Message` in plain values: `of` makes one, and `message` is the way back."""

    text: str
    params: dict[str, Any]
    plural_text: str | None

    @classmethod
    def of(cls, message: Message) -> SavedMessage:
        params = {name: _plain(value) for name, value in message.params.items()}
        return cls(text=message.text, params=params, plural_text=message.plural_text)

    def message(self) -> Message:
        return Message(self.text, {name: _revived(value) for name, value in self.params.items()}, self.plural_text)


class SavedNotice(BaseModel):
    """A `Notice` in plain values: `of` makes one, and `notice` is the way back."""

    code: str
    level: Literal["info", "warning"]
    message: SavedMessage

    @classmethod
    def of(cls, notice: Notice) -> SavedNotice:
        return cls(code=notice.code, level=notice.level, message=SavedMessage.of(notice.message))

    def notice(self) -> Notice:
        """In this release's wording, so that it is still translated. The saved one stands in where its code is gone,
        needs parts that were not saved, or has several wordings that fit.
        """
        message = self.message.message()
        wordings = _wordings().get(self.code, [])
        fitting = [text for text in wordings if {name for name, _ in placeholders(text) or ()} <= message.params.keys()]
        is_reworded = len(fitting) == 1 and message.text not in wordings
        return Notice(self.code, Message(fitting[0], message.params) if is_reworded else message, self.level)
