"""Where the dashboard's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries app.py, pages/ and data/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"
