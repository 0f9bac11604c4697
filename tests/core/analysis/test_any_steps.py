"""Any run of edits, undo, redo, saving, reopening and restarts gives what a fresh analysis of the choices gives."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from pca_core import InputError
from pca_core.analysis import edits
from pca_core.base.i18n import Translator
from pca_core.spec import JoinSpec
from pca_core.storage.database import IN_MEMORY, Database
from pca_core.storage.desk import Desk
from pca_core.storage.work import Work
from tests.core.analysis.project.cases import afresh, csv_source, district_table, reopened, results
from tests.core.analysis.test_edits import workbook
from tests.support import analysis_of, many_texts

DISTRICTS = district_table()
PANEL = pd.concat([district_table(seed)[:12].assign(Year=year) for seed, year in enumerate((2011, 2022))])
TEXTS = many_texts(24).assign(District=DISTRICTS["District"])
TABLES = {
    "districts": workbook(First=DISTRICTS, Second=district_table(1)[::-2].drop(columns="b")),
    "panel": PANEL.to_csv(index=False),
    "texts": TEXTS.to_csv(index=False),
}
OTHER_FILE = csv_source("people.csv", DISTRICTS[["District"]].assign(w=np.arange(1, 25)))
LATER_FILE = csv_source("later.csv", district_table(2))
CHOICES = {
    "reading.sheet": ["First", "Second"],
    "reading.shape": ["auto", "as_is", "transposed", "long"],
    "reading.last_row": [None, 2, 6, 16],
    "reading.header": [None, (0, 0), (2, 2)],
    "columns.weight": [None, "w", "b", "Side"],
    "columns.expanded": [(), ("Side",), ("Topic",)],
    "rows.year": [None, "2011", "all"],
    "base_year": [None, "2011"],
    "prepare.gaps": ["auto", "mean", "iterative", "drop", "group_median"],
    "prepare.outliers": ["keep", "cap", "hold_out"],
    "prepare.standardize": [True, False],
    "components.count": [None, 0, 1, 3],
    "components.rule": ["parallel", "kaiser", "elbow"],
    "components.rotation": ["none", "varimax", "promax", "varymax"],
    "clusters.method": ["kmeans", "ward"],
    "clusters.count": [None, 2, 6],
    "index.method": ["component", "handbook", "equal"],
    "directions": [{}, {"a": "higher", "c": "lower", "d": "higher"}],
}
POSITION = st.integers(0, 30)


def at(items, position):
    return list(items)[position % len(items)]


def everything(analysis):
    """With the trends, or why a part that can fail alone does."""
    found = results(
        analysis.choosing("sources.later", None) if not analysis.attempt(type(analysis).projection) else analysis
    )
    with suppress(InputError):
        if (all_years := analysis.all_years) is not None:
            found["paths"] = all_years.paths.scores
    return found


def assert_same(first, second, **tolerance):
    assert first.keys() == second.keys()
    for name in first:
        pd.testing.assert_frame_equal(
            first[name], second[name], check_index_type=False, check_column_type=False, obj=name, **tolerance
        )


class Visitor(RuleBasedStateMachine):
    def __init__(self, table):
        super().__init__()
        self.desk = Desk(Database(IN_MEMORY), "token")
        self.desk.start(Work.of(analysis_of(table)))
        self.seen = {}  # by work and step, as it first was
        self.drawn = self.history.analysis  # by a tab that has fallen behind

    @property
    def history(self):
        return self.desk.work.history

    @property
    def place(self):
        return self.desk.work.id, self.history.step.number

    def teardown(self):
        self.desk.locker.database.close()

    def apply(self, edit):
        before = self.history.analysis
        try:
            step = self.desk.apply(edit)
        except InputError:
            assert self.history.analysis is before
        else:
            assert step is None or Translator("bn")(step.sentence)

    @rule(choice=st.sampled_from([(path, value) for path, values in CHOICES.items() for value in values]))
    def choose(self, choice):
        self.apply(lambda now: now.choosing(*choice))

    @rule(
        kind=st.sampled_from(["log", "left_out", "supplementary", "filter", "role", "join", "later"]), position=POSITION
    )
    def edit(self, kind, position):
        shown = self.history.analysis
        column, group = at(shown.dataset.table.columns, position), next(iter(shown.dataset.groups), None)
        if kind == "log":
            self.apply(lambda now: edits.with_items(now, "prepare.logs", [column]))
        elif kind == "role":
            role = at(["left_out", "indicator", "label", "group", "text", "supplementary", "size"], position)
            self.apply(lambda now: edits.with_columns(now, {column: role}))
        elif kind == "filter" and group is not None:
            level = at(shown.dataset.groups[group].fillna("").unique(), position)
            self.apply(lambda now: edits.with_filter(now, group, levels=(level,)))
        elif kind == "join":
            self.apply(lambda now: edits.with_join(now, OTHER_FILE, None if now.sources.joined else JoinSpec()))
        elif kind == "later":
            self.apply(lambda now: edits.with_later_file(now, None if now.sources.later else LATER_FILE))
        elif kind != "filter":
            row = int(at(self.drawn.prepared.ids, position))
            self.apply(lambda now: edits.with_rows(now, f"rows.{kind}", [row], [], self.drawn))

    @rule(kind=st.sampled_from(["cluster", "component", "flip"]), position=POSITION, is_redrawn=st.booleans())
    def name(self, kind, position, is_redrawn):
        shown = self.drawn = self.history.analysis if is_redrawn else self.drawn
        if kind == "cluster":
            number = at(shown.clusters.sizes.index, position)
            self.apply(lambda now: edits.with_cluster_name(now, shown, number, f"name {position}"))
        else:
            key, name = at(shown.components.keys, position), None if kind == "flip" else f"name {position}"
            self.apply(lambda now: edits.with_component(now, shown, key, name, kind == "flip"))

    @rule(move=st.sampled_from([Desk.undo, Desk.redo, None]), position=POSITION)
    def travel(self, move, position):
        move(self.desk) if move else self.desk.go_to(at(self.history.steps, position).number)
        if self.desk.work.sample:  # the upload itself was undone
            self.desk.redo()

    @rule()
    def save_and_reopen(self):
        before, place = self.history.analysis, self.place
        self.desk.start(Work.of(reopened(before)))
        assert self.history.analysis.spec == before.spec
        assert_same(everything(self.history.analysis), self.seen[place], atol=1e-9, rtol=0)

    @rule()
    def restart(self):
        def told():
            return self.place, [(Translator("bn")(step.sentence), step.analysis.spec) for step in self.history.steps]

        before, self.desk = told(), Desk(self.desk.locker.database, "token")
        self.desk.catch_up()
        assert told() == before

    @invariant()
    def is_as_it_was_or_as_a_fresh_analysis(self):
        analysis = self.history.analysis
        assert self.desk.problem is None and self.desk.is_stored
        if analysis is getattr(self, "checked", None):
            return
        self.checked, found = analysis, everything(analysis)
        if self.place in self.seen:
            assert_same(found, self.seen[self.place], check_exact=True)
        else:
            assert_same(found, everything(afresh(analysis)), atol=1e-9, rtol=0)
            self.seen[self.place] = found


@pytest.mark.parametrize("table", TABLES)
def test_any_steps(table):
    quick = settings(max_examples=6, stateful_step_count=20, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Visitor(TABLES[table]), settings=quick)
