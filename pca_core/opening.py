"""Starts an analysis from what the user hands over: a table, or a saved project."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pca_core.analysis import Analysis
from pca_core.analysis.store import Store
from pca_core.base.notices import InputError
from pca_core.sources import Source, Sources
lazy from pca_core.analysis.project.opening import open_project

_PASTED_NAME = "pasted.tsv"


def is_project(source: Source) -> bool:
    """By its name, or by the first member of its zip, since people rename files."""
    content = source.content
    return isinstance(content, bytes) and (
        source.name.lower().endswith(".pcaatlas") or content[30:42] == b"project.json"
    )


def open_file(source: Source, store: Store | None = None) -> Analysis:
    """An analysis of a table, or a saved project as it was left. It shares its results through `store`."""
    if not is_project(source):
        return Analysis(Sources(source), store=store)
    return open_project(source.file_bytes, store)


def pasted(cells: str) -> Source:
    """Cells copied from a spreadsheet, as a file."""
    return Source(_PASTED_NAME, cells.encode())


def has_no_file(source: Source) -> bool:
    """Whether it is a sample or pasted cells, of which the user has no copy."""
    return source.credit is not None or source.name == _PASTED_NAME


def _held_in(path: Path) -> list[Source]:
    sources = open_file(Source.from_path(path)).sources
    return [sources.table, *sources.joined]


def find_again(files: Sequence[tuple[str, str]], given: Sequence[str], folder: Path, carried: bytes) -> Sources:
    """The table and joined files of an earlier analysis, each known by its name or path and its SHA-256.

    The paths `given` are taken in their place, in order. The rest are the bytes `carried`, or else unchanged copies in
    `folder`, at their own path, or inside a project. Raises `InputError` for one that is nowhere.
    """

    def candidates(name: str) -> Iterator[Source]:
        yield Source(name, carried)
        for path in (folder / Path(name).name, Path(name), Path(files[0][0]), *sorted(folder.glob("*.pcaatlas"))):
            if path.is_file():
                yield from _held_in(path)

    found = [source for path in given for source in _held_in(Path(path))]
    for name, digest in files[len(found) :]:
        if (source := next((each for each in candidates(name) if each.digest == digest), None)) is None:
            raise InputError(
                "file_not_found",
                "{file} was not found as it was when it was analysed. Put it, or its saved project, beside this "
                "script, or give its path after the script's name.",
                file=name,
            )
        found.append(source)
    return Sources(found[0], tuple(found[1:]))
