"""An analysis, and the one way to edit it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pca_core.analysis.pipeline import Pipeline, count_by
from pca_core.analysis.reconciling import RULES, on_sheet
from pca_core.analysis.validation import refuse_unknown, valid
from pca_core.base.notices import InputError, Notice
from pca_core.codebook.selection import ALL_YEARS
from pca_core.methods.trends.labels import labelled
from pca_core.prepare.prepared import Feature
from pca_core.spec import Rule, replaced_at


class Analysis(Pipeline):
    """Sources and choices, with every result that follows from them. An edit gives a new one; none ever changes."""

    asked: tuple[str, ...] = ()  # the paths that were given to the edit that made this one
    outdated: tuple[Notice, ...] = ()  # the earlier choices that this edit could not keep
    _all_years: Analysis | None = None

    def edited(self, changes: Mapping[str, Any]) -> Analysis:
        """This analysis with other choices or sources, by path, such as `{"prepare.logs": ("Density",)}`.

        Earlier choices that no longer fit are mended, and listed in the result's `outdated`. Raises `InputError` for
        a value that the choice cannot have.
        """
        values = {path: valid(path, value) for path, value in changes.items()}
        start = self.changed(on_sheet(self, values.pop("reading.sheet"))) if "reading.sheet" in values else self
        after, notices = start._with(values), []
        for rule in RULES:
            with suppress(InputError):  # nothing can be mended in a table that gives no result
                for mended, notice in rule(self, after):
                    after = after._with(mended)
                    notices.append(notice)
        refuse_unknown(start.spec, after)
        after.asked, after.outdated = tuple(changes), tuple(notices)
        self.store.trim()
        return after

    def choosing(self, path: str, value: Any) -> Analysis:
        """As `edited`, for one choice."""
        return self.edited({path: value})

    def _with(self, values: Mapping[str, Any]) -> Analysis:
        spec, sources = self.spec, self.sources
        for path, value in values.items():
            if path.startswith("sources."):
                sources = replaced_at(sources, path.removeprefix("sources."), value)
            else:
                spec = replaced_at(spec, path, value)
        return self.changed(spec, sources)

    def checked(self) -> Analysis:
        """This analysis, once it is known to give a result. Raises `InputError` where it cannot."""
        _ = self.prepared, self.regions
        # A later file whose cells can be shown stays, so that the user can correct how it is read.
        if self.sources.later and not self.attempt(Pipeline.later_dataset):
            _ = getattr(self.later_raw_sheet, "cells", None) is not None or self.later_dataset
        return self

    def count_by(self, rule: Rule, threshold: float) -> int | None:
        """How many components a rule would keep; None where it does not apply."""
        return count_by(rule, threshold, self.prepared, self.fit, lambda: self.noise)

    @property
    def priority_count(self) -> int:
        """The length of the priority list: as chosen, but at least one row and never all."""
        return max(min(self.spec.decision.priority, len(self.prepared.ids) - 1), 1)

    @property
    def all_years(self) -> Analysis | None:
        """One fit for every year, so that years can be compared; None for a table without years."""
        years, rows, base_year = self.dataset.years, self.spec.rows, self.spec.base_year
        if years is None or self.selection.year is None or not self.prepared.has(Feature.TRENDS):
            return None
        if self._all_years is None:
            others = years.index[years != base_year].tolist() if (years == base_year).any() else []
            rows = replace(rows, year=ALL_YEARS, supplementary=(*rows.supplementary, *others))
            trend = self._with({"rows": rows, "components.count": self.count})
            own, found = (self.components, self.clusters), (trend.components, trend.unnamed_clusters)
            # Labels only, so they are set on this one object and no stage is made from them.
            vars(trend)["components"], vars(trend)["clusters"] = labelled(own, found)
            self._all_years = trend
        return self._all_years

    @property
    def notices(self) -> list[Notice]:
        """Everything done to the data, and every doubt about it or the results."""
        of_index = self.index.notices if self.index else ()
        return [*self.data_notices, *self.component_notices, *self.clusters.notices, *of_index]
