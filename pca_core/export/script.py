"""A short script that gets the scores again from the original file."""

import pprint
from dataclasses import fields, is_dataclass

import numpy as np

from pca_core.analysis import Analysis
from pca_core.base.arrays import is_sparse
from pca_core.opening import has_no_file
from pca_core.prepare.texts.models import offered
from pca_core.spec import Spec

_SCRIPT = '''"""Reproduces the scores of a PCA Atlas analysis, and prints them as CSV.

    python reproduce.py [FILE [JOINED_FILE ...]]

FILE is the table or its saved project. Without it, the script looks beside itself and in the current folder.
PCA Atlas reads and prepares the table with the choices below; the PCA itself is {solved_by}.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from pca_core import InputError
from pca_core.analysis import Analysis
from pca_core.export.csv_text import to_csv
from pca_core.opening import find_again
from pca_core.spec import ColumnSpec, JoinSpec, PrepareSpec, ReadingSpec, RowFilter, RowSpec, Spec
from pca_core.prepare.texts.models import offer

# Each with its SHA-256.
FILES = {files}
CHOICES = {spec}
# An axis has no sign of its own, so each is turned to make this indicator's weight positive or negative.
SIGNS = {signs}
# From those components to the ones shown: flips and rotation.
TURN = {turn}
NAMES = {names}
EIGENVALUES = {eigenvalues}
# The table itself, if it was a sample or was pasted.
CARRIED = b"".join({carried})
{offering}
try:
    analysis = Analysis(find_again(FILES, sys.argv[1:], Path(__file__).parent, CARRIED), CHOICES)
    prepared = analysis.prepared
except InputError as error:
    sys.exit(str(error))
found = analysis.fit.eigenvalues[: len(EIGENVALUES)]
if len(found) < len(EIGENVALUES) or not np.allclose(found, EIGENVALUES, rtol=1e-4, atol=1e-9 * EIGENVALUES[0]):
    print("These are other scores than the analysis had: the file, or how it is now read, differs.", file=sys.stderr)

{solving}
for axis, (indicator, sign) in zip(axes.T, SIGNS):
    axis *= sign * np.sign(axis[prepared.indicators.get_loc(indicator)])
scores = pd.DataFrame({projected} @ np.array(TURN), columns=NAMES)
scores.insert(0, "row", prepared.labels.to_numpy())
sys.stdout.buffer.write(to_csv(scores).encode())
'''
_DENSE = {
    "solved_by": "plain NumPy",
    "solving": """z = prepared.scaled()
axes = np.linalg.svd(z * np.sqrt(prepared.row_weights)[:, None], full_matrices=False)[2][: len(SIGNS)].T""",
    "projected": "z @ axes",
}
_SPARSE = {
    "solved_by": "its own, which keeps a table of words sparse",
    "solving": "axes = analysis.fit.axes(len(SIGNS)).copy()",
    "projected": "prepared.scaling.project(prepared.values, axes)",
}


def _literal(value: object) -> str:
    """Python for a choice, leaving out what is at its default. Every string passes through `repr`."""
    if isinstance(value, tuple):
        return f"({''.join(f'{_literal(item)}, ' for item in value)})"
    if not is_dataclass(value):
        return repr(value)
    chosen = [each.name for each in fields(value) if getattr(value, each.name) not in (each.default, {})]
    given = [f"{name}={_literal(getattr(value, name))}" for name in chosen]
    return f"{type(value).__name__}({', '.join(given)})"


def reproducing_script(analysis: Analysis, path: str | None = None) -> str:
    """`path` is where the file lies, if that is known; otherwise the script looks for it by name."""
    spec, kept = analysis.spec, analysis.components
    choices = Spec(
        spec.reading, spec.joins, spec.columns, rows=spec.rows, prepare=spec.prepare, text_model=spec.text_model
    )
    axes = kept.subspace.axes
    signs = [(kept.indicators[row], int(np.sign(axes[row, at]))) for at, row in enumerate(np.abs(axes).argmax(axis=0))]
    table, joined = analysis.sources.table, analysis.sources.joined
    return _SCRIPT.format(
        files=pprint.pformat([(path or table.name, table.digest), *((own.name, own.digest) for own in joined)]),
        carried=pprint.pformat(table.file_bytes.splitlines(keepends=True) if has_no_file(table) else [], width=1000),
        spec=_literal(choices),
        # A stranger's project may name any folder or model, so only one that was on offer here is passed on.
        offering=f"offer({spec.text_model!r})" if spec.text_model in offered() else "",
        **(_SPARSE if is_sparse(analysis.prepared.values) else _DENSE),
        signs=pprint.pformat(signs, width=110),
        turn=pprint.pformat(kept.turned(np.eye(len(signs))).tolist(), width=110),
        eigenvalues=pprint.pformat(kept.subspace.eigenvalues.tolist(), width=110),
        names=repr([kept.title(key) for key in kept.keys]),
    )
