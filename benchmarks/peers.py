"""The same work, as other libraries do it."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.comparison import MissingPeerError, Timed
from benchmarks.tables import COMPONENTS
from pca_core.base.arrays import Floats, Ints

_R_SCRIPT = Path(__file__).with_name("peers.R")
_R_LACKS_PACKAGE = 3


class Fit(NamedTuple):
    """Eigenvalues of the correlation matrix, and scores; the peers standardise by n where PCA Atlas takes n - 1."""

    eigenvalues: Floats
    scores: Floats


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise MissingPeerError(package)


def scikit_learn(table: pd.DataFrame) -> Fit:
    model = PCA(COMPONENTS, random_state=0)
    scores = model.fit_transform(StandardScaler().fit_transform(table))
    return Fit(model.explained_variance_ * (1 - 1 / len(table)), scores)


def scikit_learn_from_csv(path: Path) -> Fit:
    return scikit_learn(pd.read_csv(path))


def scikit_learn_from_workbook(path: Path) -> Fit:
    _require("openpyxl")
    return scikit_learn(pd.read_excel(path))


def scikit_learn_refits(values: Floats, resamples: Iterable[Ints], count: int) -> tuple[Floats, Floats]:
    """Each resample's eigenvalues, and its axes as columns."""
    fits = [PCA(count).fit(StandardScaler().fit_transform(values[rows])) for rows in resamples]
    eigenvalues = np.array([fit.explained_variance_ for fit in fits]) * (1 - 1 / len(values))
    return eigenvalues, np.array([fit.components_.T for fit in fits])


def prince(table: pd.DataFrame) -> Fit:
    _require("prince")
    from prince import PCA as PrincePCA

    model = PrincePCA(n_components=COMPONENTS, random_state=0)
    scores = model.fit_transform(table)
    return Fit(model.eigenvalues_, scores.to_numpy())


def _in_r(package: str, table: pd.DataFrame, understand: Callable[[Floats], object]) -> Timed:
    if shutil.which("Rscript") is None:
        raise MissingPeerError("R")
    with tempfile.TemporaryDirectory() as folder:
        given, result = Path(folder, "table"), Path(folder, "result")
        table.to_numpy().T.tofile(given)
        command = ["Rscript", str(_R_SCRIPT), package, str(given), str(len(table)), str(result)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=300, check=False)
        if done.returncode == _R_LACKS_PACKAGE:
            raise MissingPeerError(package)
        done.check_returncode()
        return float(done.stdout), understand(np.fromfile(result))


def factominer(table: pd.DataFrame) -> Timed:
    def understand(numbers: Floats) -> Fit:
        stacked = numbers.reshape(COMPONENTS, -1).T
        return Fit(stacked[0], stacked[1:])

    return _in_r("FactoMineR", table, understand)


def psych_parallel(table: pd.DataFrame) -> Timed:
    """The number of components that beat noise, and each one's 95th percentile under noise."""
    return _in_r("psych", table, lambda numbers: (int(numbers[0]), numbers[1:]))


def r_versions() -> str | None:
    if shutil.which("Rscript") is None:
        return None
    script = (
        'found <- Filter(function(name) nzchar(system.file(package = name)), c("psych", "FactoMineR"));'
        'versions <- vapply(found, function(name) format(packageVersion(name)), "");'
        'cat(paste("R", getRversion()), paste(found, versions), basename(extSoftVersion()[["BLAS"]]), sep = ", ")'
    )
    return subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, timeout=60, check=True).stdout
