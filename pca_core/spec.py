"""The user's choices. Every result is derived from these and the sources; a default means "work it out"."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Annotated, Any, Literal

from annotated_types import Ge, Interval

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
Count = Annotated[int, Ge(1)]
RowNumber = Annotated[int, Ge(0)]

DIRECTION_SIGNS: dict[Direction, int] = {"higher": 1, "lower": -1, "neither": 0}


@dataclass(frozen=True)
class ReadingSpec:
    """How one file is read. Rows are numbered from 1, as in a spreadsheet."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: tuple[RowNumber, RowNumber] | None = None  # first and last row; (0, 0) for no header
    last_row: Count | None = None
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
    keep_sparse: bool = False  # rows and columns that are mostly, but not wholly, empty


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
    threshold: Annotated[float, Interval(gt=0, le=1)] = 0.95
    count: Count | None = None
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
    component: Count = 1
    excluded: tuple[str, ...] = ()
    themes: dict[str, Theme] = field(default_factory=dict)  # with these or `only_themes`, equal weights go by theme
    only_themes: tuple[Theme, ...] = ()  # none means all
    included: tuple[str, ...] = ()  # in the index whatever their theme

    def takes(self, column: str, theme: Theme | None) -> bool:
        """Whether the user wants this column in the index."""
        is_wanted = not self.only_themes or theme in self.only_themes or column in self.included
        return is_wanted and column not in self.excluded


@dataclass(frozen=True)
class DecisionSpec:
    """What is done with the ranking."""

    title: str = ""  # the user's name for the index
    priority: Count = 10
    grouping: Literal["auto", "tiers", "quintiles"] = "auto"
    tier_names: dict[str, str] = field(default_factory=dict)  # by grouping and number, as in "tiers-3"
    budget: Annotated[int, Ge(0)] = 0
    need_share: Annotated[float, Interval(ge=0, le=1)] = 0.5


@dataclass(frozen=True)
class LaterSpec:
    """How a later file is read, to be projected into the analysis."""

    reading: ReadingSpec = ReadingSpec()
    renamed: dict[str, str] = field(default_factory=dict)  # the analysis's column -> the later file's
    # By the analysis's column: what the later values are multiplied by. 1 says that a large change is a real one.
    factors: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class ReportSpec:
    title: str = ""
    colour: str | None = None  # of the map for print


@dataclass(frozen=True)
class SheetChoices:
    """What was chosen for a sheet, kept while another sheet of the workbook is in use."""

    reading: ReadingSpec
    columns: ColumnSpec
    rows: RowSpec
    cluster_tags: tuple[ClusterTag, ...]


# How charts are drawn. No result reads it and no history records it, so it is no part of the `Spec`.
View = dict[str, str | int | float | bool | None]


@dataclass(frozen=True)
class Spec:
    """Every choice. Change one with `Analysis.choosing`, which holds it to the types given here."""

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
    report: ReportSpec = ReportSpec()
    other_sheets: tuple[SheetChoices, ...] = ()


def value_at(whole: Any, path: str) -> Any:
    """The field of nested dataclasses at a path such as `later.reading.sheet`."""
    return reduce(getattr, path.split("."), whole)


def replaced_at[T](whole: T, path: str, value: object) -> T:
    """A copy of nested dataclasses with another value at `path`. It checks nothing."""
    name, _, rest = path.partition(".")
    return replace(whole, **{name: replaced_at(getattr(whole, name), rest, value) if rest else value})  # type: ignore[type-var]
