"""What `project.json` holds. A change here, or to `Spec`, needs a new version and a migration."""

import numbers
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from pca_core.base.i18n import Message, Verbatim
from pca_core.base.notices import Notice, warning
from pca_core.places.gazetteer import Level
from pca_core.spec import Role, Rotation, Spec

FORMAT = "pca-atlas-project"
VERSION = 3

Vector = list[float]
Matrix = list[Vector]


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_inf_nan="strings")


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


class SavedMessage(_Saved):
    text: str
    params: dict[str, Any]
    plural_text: str | None

    @classmethod
    def of(cls, message: Message) -> "SavedMessage":
        params = {name: _plain(value) for name, value in message.params.items()}
        return cls(text=message.text, params=params, plural_text=message.plural_text)

    def message(self) -> Message:
        return Message(self.text, {name: _revived(value) for name, value in self.params.items()}, self.plural_text)


class SavedNotice(_Saved):
    code: str
    level: Literal["info", "warning"]
    message: SavedMessage

    @classmethod
    def of(cls, notice: Notice) -> "SavedNotice":
        return cls(code=notice.code, level=notice.level, message=SavedMessage.of(notice.message))

    def notice(self) -> Notice:
        return Notice(self.code, self.message.message(), self.level)


class SavedFile(_Saved):
    use: Literal["table", "joined", "boundaries", "later"]
    name: str
    sha256: str  # also its name in the zip's files/ folder
    credit: SavedMessage | None


class SavedPlacing(_Saved):
    column: str
    level: Level
    matches: dict[str, str | None]


class SavedDataset(_Saved):
    roles: dict[str, tuple[Role, str]]  # role and reason, in the file's order
    placing: SavedPlacing | None
    denominator: str | None
    weight: str | None
    division_columns: list[str]
    notices: list[SavedNotice]


class SavedSelection(_Saved):
    ids: list[int]
    columns: list[str]
    passive: list[int]
    year: str | None
    notices: list[SavedNotice]


class SavedPrepared(_Saved):
    kind: str
    fitted: dict[str, Any]  # as that kind's `saved` gives it
    notices: list[SavedNotice]


class SavedModel(_Saved):
    axes: Matrix  # indicators x kept, before rotation
    eigenvalues: Vector
    rotation: Rotation
    turn: Matrix
    variances: dict[str, float]
    clusters: list[int]  # for each row of the recipe
    cluster_notices: list[SavedNotice]


class Project(_Saved):
    format: Literal["pca-atlas-project"]
    version: int
    spec: Spec
    files: list[SavedFile]
    dataset: SavedDataset
    selection: SavedSelection
    prepared: SavedPrepared
    model: SavedModel


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 2 adds the units of a later file. The Handbook's weights were never saved, and are now right."""
    if saved["spec"]["index"]["method"] == "handbook":
        moved = warning(
            "handbook_corrected",
            "This project comes from a release whose varimax could stop short. The Handbook's weights are computed "
            "afresh, so their ranks may differ from those in its earlier reports.",
        )
        saved["recipe"]["notices"] += [SavedNotice.of(moved).model_dump()]
    return saved | {"version": 2}


def _from_version_2(saved: dict[str, Any]) -> dict[str, Any]:
    """In version 3 each step of the preparation saves itself."""
    old = saved.pop("recipe")
    filler = None if old["typical"] is None else {"overall": old["typical"], "by_group": old["typical_by_group"]}
    if old["low_rank"] is not None:
        centre, scale, axes = old["low_rank"]
        filler = {"scaling": {"centre": centre, "scale": scale}, "axes": axes}
    fitted = {name: old[name] for name in ("ids", "indicators", "held_out", "gap_group")}
    fitted["steps"] = {
        "fill": old["fill"],
        "logged": old["logs"][0],
        "cap": old["caps"] is not None,
        "standardize": saved["spec"]["prepare"]["standardize"],
    }
    fitted["recipe"] = {
        "logs": dict(zip(("columns", "knees", "floors"), old["logs"], strict=True)),
        "scaling": {"centre": old["centre"], "scale": old["scale"]},
        "filler": filler,
        "caps": old["caps"] and dict(zip(("low", "high"), old["caps"], strict=True)),
    }
    kind, fitted = ("numbers", fitted) if old["words"] is None else ("texts", {"words": old["words"]})
    return saved | {"version": 3, "prepared": {"kind": kind, "fitted": fitted, "notices": old["notices"]}}


# From each earlier version to the next.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_version_1, 2: _from_version_2}
