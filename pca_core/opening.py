"""Starts an analysis from what the user hands over."""

from pca_core.analysis import Analysis
from pca_core.sources import Source, Sources


def open_file(source: Source) -> Analysis:
    return Analysis(Sources(source))


def open_pasted(cells: str) -> Analysis:
    return open_file(Source("pasted.tsv", cells.encode()))
