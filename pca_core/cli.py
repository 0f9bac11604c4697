"""The `pca-atlas` command."""

import argparse
import io
import json
import os
import runpy
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from pca_core.api import analyze, compare
from pca_core.base.i18n import ENGLISH, Translator, languages, msg
from pca_core.base.notices import InputError, Notice
from pca_core.base.resources import ROOT
from pca_core.export.csv_text import to_csv
from pca_core.opening import is_project, open_file
from pca_core.reading.files import read_source
from pca_core.sources import Source
from pca_core.spec import ReadingSpec
from pca_core.views.omissions import omissions
from pca_core.views.own_words import translator_for
from pca_core.views.summary import summary


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pca-atlas",
        description="PCA, a map and clusters from a spreadsheet. With no command, starts the dashboard.",
    )
    parser.add_argument("--port", type=int, metavar="N", help="the dashboard's port on 127.0.0.1 (default: 8501)")
    commands = parser.add_subparsers(dest="command")
    file = argparse.ArgumentParser(add_help=False)
    file.add_argument("file", type=Path, metavar="FILE")
    file.add_argument("--sheet", metavar="NAME", help="the sheet to read")
    file.add_argument("--decimal", choices=[",", "."], metavar=",|.", help="settles numbers that can be read two ways")
    commands.add_parser("read", parents=[file], help="print the table as understood, as CSV")

    add = commands.add_parser("analyze", parents=[file], help="print a summary of the analysis").add_argument
    add("--json", action="store_true", help="print the result as JSON")
    add("--out", type=Path, metavar="DIR", help="write the report, workbook, script, project and maps here")
    add("--language", choices=languages(), default="en", help="of the summary, notices and --out (default: en)")
    add("--column", dest="columns", action="append", default=[], metavar="NAME", help="an indicator; repeat it")
    add("--no-standardize", dest="standardize", action="store_false", default=None, help="centre only")
    add("--components", type=int, metavar="K", help="how many components to keep")
    add("--clusters", type=int, metavar="K", help="how many clusters to form")
    add("--rotate", choices=["varimax", "promax"], help="rotate the kept components")
    add("--weight", metavar="NAME", help="the column of row weights")
    add("--year", help="the year to analyse, or 'all' (default: the latest well-filled one)")
    add("--text", action="append", default=[], metavar="NAME", help="analyse this column of text; repeat it")
    add("--model", metavar="NAME", help="a Hugging Face model's name or folder, for text (default: TF-IDF)")
    add("--index", choices=["pc1", "handbook", "equal"], help="build a ranking with these weights")
    add("--higher-is-better", action="append", default=[], metavar="NAME", help="an indicator's direction; repeat it")
    add("--lower-is-better", action="append", default=[], metavar="NAME", help="an indicator's direction; repeat it")

    add = commands.add_parser("compare", help="print what differs between two projects or tables").add_argument
    add("before", type=Path, metavar="FILE_A", help="a project or table: the one called 'before'")
    add("after", type=Path, metavar="FILE_B", help="a project or table: the one called 'after'")
    add("--json", action="store_true", help="print the result as JSON")
    add("--out", type=Path, metavar="DIR", help="write the comparison here, as HTML and CSV")
    add("--language", choices=languages(), default="en", help="of the summary and --out (default: en)")
    return parser


def _tell(notices: Iterable[Notice], t: Translator = ENGLISH) -> None:
    for each in notices:
        line = msg("Warning: {notice}") if each.level == "warning" else msg("Note: {notice}")
        print(t.in_full(line.filled(notice=each.message)), file=sys.stderr)


def _serve(port: int | None) -> None:
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *([] if port is None else [f"--server.port={port}"])]
    runpy.run_module("streamlit", run_name="__main__")


def _read(options: argparse.Namespace) -> None:
    source = Source.from_path(options.file)
    if is_project(source):
        table = open_file(source).dataset.table
    else:
        table = read_source(source, ReadingSpec(sheet=options.sheet, decimal=options.decimal)).table
    _tell(table.notices)
    sys.stdout.write(to_csv(table.frame()))


def _analyze(options: argparse.Namespace) -> None:
    not_choices = ("port", "command", "file", "json", "out", "language")
    result = analyze(options.file, **{name: value for name, value in vars(options).items() if name not in not_choices})
    if options.out is not None:
        result.save(options.out, str(options.file.resolve()), options.language)
        _tell(omissions(result.analysis), translator_for(result.analysis, options.language))
    if options.json:
        print(json.dumps(result.to_dict(), ensure_ascii=False, allow_nan=False))
    else:
        t = translator_for(result.analysis, options.language)
        text = summary(result.analysis, t)
        _tell([*result.outdated, *result.analysis.notices], t)
        print(text)


def _compare(options: argparse.Namespace) -> None:
    changes = compare(options.before, options.after)
    if options.out is not None:
        changes.save(options.out, options.language)
    if options.json:
        print(json.dumps(changes.to_dict(), ensure_ascii=False, allow_nan=False))
    else:
        print(changes.summary(options.language))


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command with `arguments`, by default the process's own. Returns 0, or 2 for unusable input."""
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if options.command is None:
            _serve(options.port)
        else:
            {"read": _read, "analyze": _analyze, "compare": _compare}[options.command](options)
            sys.stdout.flush()
    except InputError as error:
        # With no analysis to say which names are the user's, all are taken to be.
        t = Translator(getattr(options, "language", "en"), names={})
        print(f"pca-atlas: {t(error.notice.message)}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; Python must not complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
