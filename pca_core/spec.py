"""The user's choices. Every result is derived from these and the sources; a default means "work it out"."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

Role = Literal["indicator", "supplementary", "text", "label", "district", "group", "year", "size", "left_out"]
Direction = Literal["higher", "lower", "neither"]
Shape = Literal["auto", "as_is", "long", "years", "transposed"]
Counts = Literal["auto", "rates", "leave_out", "raw"]
Gaps = Literal["auto", "group_median", "median", "mean", "iterative", "drop"]
Outliers = Literal["keep", "cap", "hold_out"]
Rule = Literal["parallel", "cumulative", "elbow", "kaiser"]
Rotation = Literal["none", "varimax", "promax"]
ClusterMethod = Literal["kmeans", "ward"]
IndexMethod = Literal["component", "handbook", "equal"]
Theme = Literal["economy", "education", "health", "infrastructure", "society"]

DIRECTION_SIGNS: dict[Direction, int] = {"higher": 1, "lower": -1, "neither": 0}


@dataclass(frozen=True)
class ReadingSpec:
    """How one file is read. Rows are numbered from 1, as in a spreadsheet."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: tuple[int, int] | None = None  # first and last row; (0, 0) for no header
    last_row: int | None = None
    decimal: Literal[",", "."] | None = None
    keep_totals: bool = False
    shape: Shape = "auto"


@dataclass(frozen=True)
class JoinSpec:
    """How one added file is read and joined."""

    reading: ReadingSpec = ReadingSpec()
    on: Literal["auto", "district", "label"] = "auto"


@dataclass(frozen=True)
class ColumnSpec:
    roles: dict[str, Role] = field(default_factory=dict)
    only: tuple[str, ...] = ()  # exactly these indicators, in the file's own units
    counts: Counts = "auto"
    denominator: str | None = None
    expanded: tuple[str, ...] = ()  # categories that become one 0/1 column each
    weight: str | None = None
    matches: dict[str, str] = field(default_factory=dict)  # spelling -> place code, or "" for no place


@dataclass(frozen=True)
class RowFilter:
    """Keeps the rows whose `column` is one of `levels` or, for numbers, lies from `low` to `high`."""

    column: str
    levels: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class RowSpec:
    year: str | None = None
    filters: tuple[RowFilter, ...] = ()
    left_out: tuple[int, ...] = ()
    supplementary: tuple[int, ...] = ()
    keep_aggregates: bool = False


@dataclass(frozen=True)
class PrepareSpec:
    gaps: Gaps = "auto"
    gap_group: str | None = None
    logs: tuple[str, ...] = ()
    outliers: Outliers = "keep"
    standardize: bool = True
    robust: bool = False


@dataclass(frozen=True)
class ComponentSpec:
    rule: Rule = "parallel"
    threshold: float = 0.95
    count: int | None = None
    rotation: Rotation = "none"


@dataclass(frozen=True)
class ComponentTag:
    """A name or a flip, with the loadings of the component as it then stood, to find it again by."""

    loadings: dict[str, float]
    name: str = ""
    flipped: bool = False


@dataclass(frozen=True)
class ClusterSpec:
    method: ClusterMethod = "kmeans"
    count: int | None = None


@dataclass(frozen=True)
class ClusterTag:
    """A name, with the ids of the rows that the cluster then held."""

    members: tuple[int, ...]
    name: str


@dataclass(frozen=True)
class BoundarySpec:
    """Which field of uploaded boundaries matches which column of the table."""

    field: str | None = None
    column: str | None = None


@dataclass(frozen=True)
class IndexSpec:
    """What the index is made of. Only indicators whose direction the user has confirmed can enter."""

    method: IndexMethod = "component"
    component: int = 1
    excluded: tuple[str, ...] = ()
    themes: dict[str, Theme] = field(default_factory=dict)  # once set, equal weights go by theme


@dataclass(frozen=True)
class DecisionSpec:
    """What is done with the ranking."""

    title: str = ""  # the user's name for the index
    priority: int = 10
    grouping: Literal["auto", "tiers", "quintiles"] = "auto"
    tier_names: dict[str, str] = field(default_factory=dict)  # by grouping and number, as in "tiers-3"
    budget: int = 0
    need_share: float = 0.5


@dataclass(frozen=True)
class LaterSpec:
    """How a later file is read, to be projected into the analysis."""

    reading: ReadingSpec = ReadingSpec()
    renamed: dict[str, str] = field(default_factory=dict)  # the analysis's column -> the later file's
    # By the analysis's column: what the later values are multiplied by. 1 says that a large change is a real one.
    factors: dict[str, float] = field(default_factory=dict)


ViewValue = str | int | float | bool | None


@dataclass(frozen=True)
class Spec:
    reading: ReadingSpec = ReadingSpec()
    joins: tuple[JoinSpec, ...] = ()
    columns: ColumnSpec = ColumnSpec()
    directions: dict[str, Direction] = field(default_factory=dict)
    rows: RowSpec = RowSpec()
    prepare: PrepareSpec = PrepareSpec()
    text_model: str | None = None  # None weighs the words themselves (TF-IDF)
    components: ComponentSpec = ComponentSpec()
    component_tags: tuple[ComponentTag, ...] = ()
    clusters: ClusterSpec = ClusterSpec()
    cluster_tags: tuple[ClusterTag, ...] = ()
    boundaries: BoundarySpec = BoundarySpec()
    index: IndexSpec = IndexSpec()
    decision: DecisionSpec = DecisionSpec()
    base_year: str | None = None  # what trends are fitted on; None pools all years
    later: LaterSpec = LaterSpec()
    view: dict[str, ViewValue] = field(default_factory=dict)  # how charts are drawn; no result reads it

    def get(self, path: str) -> Any:
        """The choice at `section` or `section.field`."""
        section, _, name = path.partition(".")
        value = getattr(self, section)
        if isinstance(value, dict) and name:
            return value.get(name)
        return getattr(value, name) if name else value

    def set(self, path: str, value: Any) -> "Spec":
        """A copy with another choice at `section` or `section.field`."""
        section, _, name = path.partition(".")
        if name:
            current = getattr(self, section)
            value = current | {name: value} if isinstance(current, dict) else replace(current, **{name: value})
        return replace(self, **{section: value})
