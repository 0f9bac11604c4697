"""The whole analysis as plain text."""

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.clusters import findings as clusters
from pca_core.views.components import findings as components
from pca_core.views.data import findings as data
from pca_core.views.ranking import findings as ranking


def summary(analysis: Analysis, t: Translator) -> str:
    """Lines for a terminal: the table, each component, each cluster, and the ranking if there is one."""
    kept = analysis.components
    lines = [t(data.understood(analysis)), *map(t, data.fitness(analysis)), "", t(components.retained(analysis))]
    for key in kept.keys:
        size = {"variance": kept.variances[key], "share": kept.explained[key]}
        figures = t("{component}: variance {variance:.3f}, or {share:.1%}", component=key, **size)
        lines += ["", figures, f"  {t(components.meaning(analysis, key))}", f"  {t(components.ends(analysis, key))}"]
    lines += ["", t(clusters.grouping(analysis))]
    for number, title in analysis.clusters.titles(t).items():
        lines += ["", title, f"  {clusters.members(analysis, number, t)}"]
    if analysis.index is not None:
        ranked = [ranking.headline, ranking.meaning, ranking.certainty, ranking.what_varied]
        lines += ["", *(t(finding(analysis)) for finding in ranked), *map(t, ranking.overlooked(analysis))]
    return "\n".join(lines)
