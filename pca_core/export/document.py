"""What a report says, in no format. All text is translated and plain: a writer escapes it as its format needs."""

from dataclasses import dataclass

import pandas as pd

from pca_core.views.shared.theme import Figure

CHART_WIDTH = 680  # pixels that fit between A4's margins; the charts' labels are placed for this width


@dataclass(frozen=True)
class Heading:
    """The title of the blocks that follow, within a section."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Running text. An aside is a note on what stands next to it, and is set smaller."""

    text: str
    is_aside: bool = False


@dataclass(frozen=True)
class Bullets:
    """Statements in no order of rank, one to a line."""

    items: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """`values` under their headings, and the same cells as `rows` of text in the reader's digits."""

    values: pd.DataFrame
    rows: tuple[tuple[str, ...], ...]
    note: str = ""  # goes below, as an aside


@dataclass(frozen=True)
class Chart:
    """A figure that brings its own height, to be drawn `CHART_WIDTH` wide."""

    figure: Figure


type Block = Heading | Paragraph | Bullets | Table | Chart


@dataclass(frozen=True)
class Section:
    """One topic's blocks, in reading order."""

    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Document:
    """All that a writer needs. No section or block is empty."""

    title: str
    byline: str
    language: str  # a code, such as "bn"
    sections: tuple[Section, ...]
