"""The analysis behind PCA Atlas, free of any user interface. Start with `analyze`."""

from pca_core.api import Result, analyze
from pca_core.base.notices import InputError

__all__ = ["InputError", "Result", "analyze"]
