"""Brings the JSON of an earlier release's project up to date, one version at a time."""

from collections.abc import Callable
from typing import Any

from pca_core.analysis.project.notices import SavedNotice
from pca_core.base.notices import warning


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 2 adds the units of a later file. The Handbook's weights were never saved, and are now right."""
    if saved["spec"]["index"]["method"] == "handbook":
        moved = warning(
            "handbook_corrected",
            "This project comes from a release whose varimax could stop short. The Handbook's weights are computed "
            "afresh, so their ranks may differ from those in its earlier reports.",
        )
        saved["recipe"]["notices"] += [SavedNotice.of(moved).model_dump()]
    return saved | {"version": 2}


def _from_version_2(saved: dict[str, Any]) -> dict[str, Any]:
    """In version 3 each step of the preparation saves itself, and the view is apart from the choices."""
    old, view = saved.pop("recipe"), dict(saved["spec"].pop("view"))
    saved["spec"]["report"] = {"title": view.pop("report.title", None) or "", "colour": view.pop("report.colour", None)}
    saved["spec"]["decision"]["priority"] = max(saved["spec"]["decision"]["priority"], 1)  # as it was shown
    filler = None if old["typical"] is None else {"overall": old["typical"], "by_group": old["typical_by_group"]}
    if old["low_rank"] is not None:
        centre, scale, axes = old["low_rank"]
        filler = {"scaling": {"centre": centre, "scale": scale}, "axes": axes}
    fitted = {name: old[name] for name in ("ids", "indicators", "held_out", "gap_group")}
    fitted["steps"] = {
        "fill": old["fill"],
        "logged": old["logs"][0],
        "cap": old["caps"] is not None,
        "standardize": saved["spec"]["prepare"]["standardize"],
    }
    fitted["recipe"] = {
        "logs": dict(zip(("columns", "knees", "floors"), old["logs"], strict=True)),
        "scaling": {"centre": old["centre"], "scale": old["scale"]},
        "filler": filler,
        "caps": old["caps"] and dict(zip(("low", "high"), old["caps"], strict=True)),
    }
    kind, fitted = ("numbers", fitted) if old["words"] is None else ("texts", {"words": old["words"]})
    return saved | {"version": 3, "view": view, "prepared": {"kind": kind, "fitted": fitted, "notices": old["notices"]}}


# From each earlier version to the next.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_version_1, 2: _from_version_2}
