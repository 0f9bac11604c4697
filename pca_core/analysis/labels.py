"""What the values of some choices are called."""

from pca_core.base.i18n import Message, msg
from pca_core.spec import Direction, Gaps, Role

ROLE_NAMES: dict[Role, Message] = {
    "indicator": msg("Indicator"),
    "supplementary": msg("Supplementary"),
    "text": msg("Text"),
    "label": msg("Label"),
    "district": msg("District"),
    "group": msg("Group"),
    "year": msg("Year"),
    "size": msg("Size"),
    "left_out": msg("Left out"),
}
DIRECTION_NAMES: dict[Direction, Message] = {
    "higher": msg("Higher is better"),
    "lower": msg("Lower is better"),
    "neither": msg("Neither"),
}
GAP_NAMES: dict[Gaps, Message] = {
    "auto": msg("Automatic"),
    "group_median": msg("Group median"),
    "median": msg("Median"),
    "mean": msg("Mean"),
    "iterative": msg("Iterative PCA"),
    "drop": msg("Drop those rows"),
}
