"""The numbers behind lesson 1's two charts."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.direction.computation import Cloud


def lines(cloud: Cloud, t: Translator) -> pd.DataFrame:
    """A row for each angle of the line."""
    return pd.DataFrame(
        [(view.angle, view.along, view.across) for view in cloud.lines()],
        columns=[t("Angle (degrees)"), t("Variance along the line"), t("Residual variance")],
    )


def turns(cloud: Cloud, t: Translator) -> pd.DataFrame:
    """A row for each step of the cloud's turn."""
    return pd.DataFrame(
        [(abs(view.angle), view.along, view.across, view.correlation) for view in cloud.turns()],
        columns=[t("Angle (degrees)"), t("Horizontal variance"), t("Vertical variance"), t("Correlation")],
    )
