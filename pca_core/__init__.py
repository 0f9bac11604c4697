"""The analysis behind PCA Atlas, free of any user interface. Start with `analyze`, and `compare` two."""

from pca_core.api import Changes, Result, analyze, compare
from pca_core.base.notices import InputError

__all__ = ["Changes", "InputError", "Result", "analyze", "compare"]
