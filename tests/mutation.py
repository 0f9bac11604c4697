"""Plants a seeded sample of cosmic-ray's mutants, one at a time, in a copy of the project, and counts those caught.

Run it with `make mutants`. Every mutant of cosmic-ray's standard operators is equally likely to be drawn, but for those
inside type annotations, which change nothing that runs, and those that are not Python, which any test would catch. A
mutant that cannot change any result still counts as a survivor. Each meets the tests that run the function it is in,
the quickest first, until one fails.
"""

import argparse
import ast
import contextlib
import difflib
import gc
import itertools
import multiprocessing
import os
import random
import resource
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import coverage
import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

ROOT = Path(__file__).parent.parent
MUTATED = [
    *(f"pca_core/{folder}/*/{name}.py" for folder in ("views", "lessons") for name in ("findings", "tables")),
    *(f"pca_core/views/{name}.py" for name in ("omissions", "summary", "components/quotes", "shared/flat")),
    "pca_core/methods/ranking/*.py",
    "pca_core/analysis/project/*.py",
]
TESTS = [f"tests/core/{folder}" for folder in ("views", "analysis", "lessons", "methods", "codebook", "export")]
SEED, SAMPLE_SIZE, PASS_MARK = 1, 200, 0.9

_COPIED = ["pca_core", "pages", "data", "docs", "tests"]
_MOST_BYTES = 4 * 2**30  # a mutant may ask for any amount of memory
_SPARE_SECONDS, _SLOWER = 30, 5  # past this many times the tests' own time, and the spare, a mutant has hung
# Loaded once, before the forks. The project itself is not, so that each run imports its own mutant.
_LIBRARIES = [
    "__main__",
    "babel.messages.pofile",
    "bs4",
    "geopandas",
    "hypothesis.strategies",
    "jinja2",
    "openpyxl",
    "pandas",
    "plotly.graph_objects",
    "polars",
    "pyarrow.parquet",
    "pydantic.main",
    "scipy.stats",
    "sklearn.cluster",
    "sklearn.feature_extraction.text",
    "xlsxwriter",
]
_PROCESSES = multiprocessing.get_context("forkserver")


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    code: str  # that line, from the mutated place on
    operator: str
    occurrence: int  # among the operator's in the file
    variant: int  # among those with the same code

    def lot(self, seed):
        """Its place in the draw. An edit elsewhere leaves this alone, so one seed's figures can be compared."""
        return random.Random(f"{seed} {self.path} {self.code} {self.operator} {self.variant}").random()

    def applied_to(self, source):
        return mutate_code(source, plugins.get_operator(self.operator)(), self.occurrence)


def _annotations(source):
    """Where each starts and ends, in lines and characters as cosmic-ray counts them."""
    for node in ast_nodes(get_ast(source)):
        found = node.children[1] if node.type == "annassign" else getattr(node, "annotation", None)
        if found is not None:
            yield found.start_pos, found.end_pos


def all_mutants(folder):
    # Two operators need to be told which variables to change, and cosmic-ray leaves them out too unless it is.
    operators = {name: plugins.get_operator(name) for name in sorted(plugins.operator_names())}
    operators = {name: operator() for name, operator in operators.items() if not operator.arguments()}
    for path in sorted(path for pattern in MUTATED for path in folder.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        lines, nodes, annotations = source.splitlines(), list(ast_nodes(get_ast(source))), list(_annotations(source))
        for name, operator in operators.items():
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            seen = Counter()
            for occurrence, (line, column) in enumerate(starts):
                if not any(first <= (line, column) < last for first, last in annotations):
                    seen[code := lines[line - 1][column:]] += 1
                    yield Mutant(path.relative_to(folder).as_posix(), line, code, name, occurrence, seen[code])


def _is_python(mutant, folder):
    try:
        ast.parse(mutant.applied_to((folder / mutant.path).read_text(encoding="utf-8")))
    except SyntaxError:
        return False
    return True


def sample(folder, seed):
    drawn = sorted(all_mutants(folder), key=lambda mutant: mutant.lot(seed))
    print(f"Seed {seed} draws {SAMPLE_SIZE} of {len(drawn)} mutants.", flush=True)
    return list(itertools.islice((mutant for mutant in drawn if _is_python(mutant, folder)), SAMPLE_SIZE))


class _Recorder:
    """A pytest plugin that notes which lines each test runs, and how long it takes."""

    def __init__(self, folder):
        self.coverage = coverage.Coverage(data_file=None, include=[str(folder / pattern) for pattern in MUTATED])
        self.seconds = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        started = time.perf_counter()
        with self.coverage.collect():
            self.coverage.switch_context(item.nodeid)
            result = yield
        self.seconds[item.nodeid] = time.perf_counter() - started
        return result

    def tests_by_line(self):
        data = self.coverage.get_data()
        return {path: dict(data.contexts_by_lineno(path)) for path in data.measured_files()}


@dataclass
class _Only:
    """A pytest plugin that runs just these tests, in this order."""

    tests: list[str]

    def pytest_collection_modifyitems(self, items):
        by_id = {item.nodeid: item for item in items}
        # A mutant can change a test's id, where that comes from the project's own constants.
        items[:] = [by_id[test] for test in self.tests] if by_id.keys() >= set(self.tests) else items


def _file_of(test):
    return test.partition("::")[0]


def _run_pytest(folder, arguments, plugin):
    """In a new process: runs the copy's tests on the copy's code, although the checkout is installed."""
    os.chdir(folder)
    os.environ["PYTHONPATH"] = str(folder)
    sys.path.insert(0, str(folder))
    sys.modules.pop("tests", None)
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    gc.freeze()  # or pytest's last collection walks through all the libraries
    return pytest.main(["-q", "--disable-plugin-autoload", "-p", "no:cacheprovider", *arguments], [plugin])


def _record(folder, results):
    sys.dont_write_bytecode = False  # for the mutants' runs to start from
    recorder = _Recorder(folder)
    status = _run_pytest(folder, TESTS, recorder)
    is_the_copy = all(Path(sys.modules[name].__file__).is_relative_to(folder) for name in ("pca_core", "tests.support"))
    results.send((recorder.tests_by_line(), recorder.seconds) if status == 0 and is_the_copy else None)


def _try_tests(folder, tests):
    sys.dont_write_bytecode = True  # a cached mutant could pass for the next one, of the same size and second
    files = dict.fromkeys(map(_file_of, tests))
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        sys.exit(_run_pytest(folder, ["-x", "--tb=no", *files], _Only(tests)))


class Copy:
    """The project in a folder of its own, whose tests pass as long as nothing is mutated."""

    def __init__(self, folder):
        self.folder = folder
        for name in _COPIED:
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("app.py", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        received, sent = _PROCESSES.Pipe(duplex=False)
        _PROCESSES.Process(target=_record, args=(folder, sent)).start()
        sent.close()
        if (recorded := received.recv()) is None:
            sys.exit("The tests must pass on the unmutated copy first.")
        self._tests_by_line, self._seconds = recorded

    def tests_reaching(self, mutant):
        """Those that run the mutant's function. Outside a function, all in the files that run any of its module's."""
        file = self.folder / mutant.path
        by_line = self._tests_by_line.get(str(file), {})
        functions = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.FunctionDef))
        bodies = (
            range(node.body[0].lineno, node.end_lineno + 1)
            for node in functions
            if min(each.lineno for each in (node, *node.decorator_list)) <= mutant.line <= node.end_lineno
        )
        body = next(bodies, None)
        tests = {test for line in body or by_line for test in by_line.get(line, ()) if test}
        if body is None:
            files = set(map(_file_of, tests))
            tests = {test for test in self._seconds if _file_of(test) in files}
        return sorted(tests, key=self._seconds.get)

    def outcome(self, mutant):
        """One of: caught, hung (which counts as caught), survived, and not reached."""
        if not (tests := self.tests_reaching(mutant)):
            return "not reached"
        file = self.folder / mutant.path
        source = file.read_text(encoding="utf-8")
        for cached in file.parent.glob(f"__pycache__/{file.stem}.*"):
            cached.unlink()
        file.write_text(mutant.applied_to(source), encoding="utf-8")
        process = _PROCESSES.Process(target=_try_tests, args=(self.folder, tests))
        process.start()
        process.join(_SPARE_SECONDS + _SLOWER * sum(map(self._seconds.get, tests)))
        status = process.exitcode
        process.kill()
        process.join()
        file.write_text(source, encoding="utf-8")
        return {None: "hung", 0: "survived"}.get(status, "caught")

    def diff(self, mutant):
        source = (self.folder / mutant.path).read_text(encoding="utf-8")
        lines = difflib.unified_diff(source.splitlines(), mutant.applied_to(source).splitlines(), lineterm="", n=0)
        return "\n".join(list(lines)[3:])


def run(copy, mutants):
    """Prints each survivor as it is found, then the counts. Returns the share caught."""
    outcomes = defaultdict(Counter)
    for number, mutant in enumerate(mutants, 1):
        outcome = copy.outcome(mutant)
        for part in ("all", mutant.path.split("/")[1]):
            outcomes[part][outcome] += 1
        if outcome != "caught":
            print(
                f"\n{number} of {len(mutants)}, {outcome}: {mutant.path}:{mutant.line}\n{copy.diff(mutant)}", flush=True
            )
    print()
    shares = {}
    for part, counts in sorted(outcomes.items(), key=lambda item: item[0] == "all"):
        caught = counts["caught"] + counts["hung"]
        shares[part] = caught / counts.total()
        print(f"{part}: {caught} of {counts.total()} caught ({shares[part]:.1%})")
    return shares["all"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    seed = parser.parse_args().seed
    # A library's threads do not survive a fork.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    _PROCESSES.set_forkserver_preload(_LIBRARIES)
    with tempfile.TemporaryDirectory() as folder:
        copy = Copy(Path(folder).resolve())
        share = run(copy, sample(copy.folder, seed))
    if share < PASS_MARK:
        sys.exit(f"Fewer than {PASS_MARK:.0%} were caught.")


if __name__ == "__main__":
    main()
