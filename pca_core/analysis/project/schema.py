"""What `project.json` holds. A change here, or to `Spec`, needs a new version and a migration."""

import numbers
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from pca_core.base.i18n import Message, Verbatim
from pca_core.base.notices import Notice, warning
from pca_core.places.gazetteer import Level
from pca_core.spec import Gaps, Role, Rotation, Spec

FORMAT = "pca-atlas-project"
VERSION = 2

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


class SavedRecipe(_Saved):
    ids: list[int]
    indicators: list[str]
    held_out: list[int]
    fill: Gaps | None
    gap_group: str | None
    typical: Vector | None
    typical_by_group: dict[str, Vector]
    low_rank: tuple[Vector, Vector, Matrix] | None  # centre, scale, axes
    logs: tuple[list[int], Vector, Vector]  # columns, knees, floors
    caps: tuple[Vector, Vector] | None
    centre: Vector
    scale: Vector
    words: list[str] | None  # for texts; their weights are in words.npz, and a model's vectors in vectors.npy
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
    recipe: SavedRecipe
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


# From each earlier version to the next.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_version_1}
