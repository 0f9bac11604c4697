"""Puts the dashboard inside the wheel's package, so that an installed `pca-atlas` serves it from any folder."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Patterns rather than folders: force-include ignores .gitignore, and would carry caches and stray files.
CARRIED = [
    "app.py",
    ".streamlit/config.toml",
    "pages/**/*.py",
    "pages/**/*.css",
    "data/README.md",
    "data/*/*.csv",
    "data/*/*.geojson",
    "data/*/*.txt",
    "data/fonts/[!.]*",
    "data/pictures/[!.]*",
]


class CarryDashboard(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        for pattern in CARRIED:
            for path in filter(Path.is_file, root.glob(pattern)):
                build_data["force_include"][str(path)] = f"pca_core/dashboard/{path.relative_to(root).as_posix()}"
