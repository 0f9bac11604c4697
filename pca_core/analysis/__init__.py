"""An analysis: its stages, the results that are kept, edits with their history, and the project file."""

from pca_core.analysis.analysis import Analysis

__all__ = ["Analysis"]
