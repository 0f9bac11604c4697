"""Results are kept by content: once for all who ask, within a bound, and no longer than their data."""

import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from pca_core import InputError
from pca_core.analysis import Analysis
from pca_core.analysis.history import History
from pca_core.analysis.project.saving import save_project
from pca_core.analysis.store import Store, bytes_in
from pca_core.opening import open_file
from pca_core.sources import Source
from tests.core.analysis.project.cases import csv_source, differing, district_table, districts, edited
from tests.support import analysis_of, correlated

MEGABYTE = 2**20


def upload(store, table=None, name="t.csv"):
    return open_file(csv_source(name, district_table() if table is None else table), store)


def test_going_back_to_a_choice_gives_the_very_results_that_it_had():
    first = districts()
    clusters = first.clusters
    logged = first.choosing("prepare.logs", ["f"])
    assert logged.clusters is not clusters
    del first
    assert logged.choosing("prepare.logs", []).clusters is clusters


def test_equal_files_share_results_and_one_other_cell_or_name_does_not():
    store, other = Store(), district_table()
    other.loc[7, "b"] += 1e-9
    first = upload(store)
    assert first.fit is upload(store).fit
    assert first.fit is not upload(store, other).fit
    assert first.fit is not upload(store, name="u.csv").fit


def test_files_of_one_name_and_length_are_told_apart():
    assert Source("t.csv", b"a,b\n1,2") != Source("t.csv", b"a,b\n1,3")


def test_what_a_project_claims_never_reaches_another_visitor():
    store = Store()
    honest = upload(store)
    forged = edited(save_project(honest), lambda document: document["model"].update(eigenvalues=[9, 8]))
    project = open_file(Source("p.pcaatlas", forged), store)
    assert (project.sources, project.spec) == (honest.sources, honest.spec)
    assert project.subspace.eigenvalues.tolist() == [9, 8]
    assert differing(upload(store), districts()) == []


def counted(monkeypatch, stage, before=lambda: None):
    calls, compute = [], stage.compute
    monkeypatch.setattr(stage, "compute", lambda *inputs: (calls.append(1), before(), compute(*inputs))[-1])
    return calls


def test_visitors_who_ask_together_wait_for_one_computation(monkeypatch):
    store, start = Store(), threading.Barrier(8)
    calls = counted(monkeypatch, Analysis.fit, lambda: time.sleep(0.1))
    visitors = [upload(store).choosing("report.title", str(number)) for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        fits = list(pool.map(lambda analysis: (start.wait(), analysis.fit)[1], visitors))
    assert len(calls) == 1
    assert all(fit is fits[0] for fit in fits)


def test_a_computation_that_is_stopped_is_made_by_the_next_to_ask(monkeypatch):
    stops = [KeyboardInterrupt()]

    def stop_once():
        if stops:
            raise stops.pop()

    analysis = districts()
    counted(monkeypatch, Analysis.fit, stop_once)
    with pytest.raises(KeyboardInterrupt):
        analysis.fit  # noqa: B018
    assert analysis.fit.total_variance == pytest.approx(6)


def test_sizes_count_arrays_and_text_once_however_they_are_held():
    values, seen = np.zeros((MEGABYTE // 8, 4)), set()
    assert bytes_in([pd.DataFrame(values, copy=False), values[::2]], seen) == pytest.approx(4 * MEGABYTE, rel=0.02)
    assert bytes_in(lambda: values, set()) == pytest.approx(4 * MEGABYTE, rel=0.02)
    assert bytes_in(values[1:], seen) == 0
    assert bytes_in(pd.Series(["x" * 1016] * 1024, dtype="str"), set()) == pytest.approx(MEGABYTE, rel=0.02)


def test_the_longest_unused_results_go_at_the_bound_and_those_in_use_stay(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_SPARE_RESULTS_MB", "2.5")
    history, kept = History(analysis_of(correlated(MEGABYTE // 32, 4) + 20)), []  # a megabyte of numbers
    reading = weakref.ref(history.analysis.reading)
    for name in ("v0", "v1", "v2", "v3"):
        history.apply(lambda now, name=name: now.choosing("prepare.logs", [name]))
        kept.append(weakref.ref(history.analysis.prepared))
    assert 2 * MEGABYTE < history.analysis.store.trim() <= 2.5 * MEGABYTE
    assert [each() is not None for each in kept] == [False, True, True, True]

    monkeypatch.setenv("PCA_ATLAS_SPARE_RESULTS_MB", "0")
    assert history.analysis.store.trim() == 0
    assert [each() is not None for each in (*kept, reading)] == [False, False, False, True, True]
    history.undo()
    assert history.analysis.prepared.steps.logged.tolist() == [2]


def test_results_go_with_the_last_analysis_that_has_their_data():
    store = Store()
    history = History(upload(store))
    history.apply(lambda now: now.choosing("prepare.logs", ["f"]))
    held = [weakref.ref(each) for each in (history.analysis.clusters, history.analysis.sources.table)]
    del history
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_a_refusal_is_not_kept(monkeypatch):
    analysis = districts()
    monkeypatch.setenv("PCA_ATLAS_CELLS", "5")
    with pytest.raises(InputError):
        analysis.checked()
    monkeypatch.delenv("PCA_ATLAS_CELLS")
    assert len(analysis.checked().prepared.ids) == 24
