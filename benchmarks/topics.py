"""How well components of texts tell their topics apart: python -m benchmarks.topics FILE --group NAME."""

import argparse
from pathlib import Path

from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.comparison import timed
from benchmarks.report import duration, print_header, print_row
from pca_core.api import analyze


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--group", required=True, metavar="NAME", help="the column of topics")
    parser.add_argument("--model", action="append", default=[], help="a model to set beside TF-IDF; repeat it")
    options = parser.parse_args()
    print_header("Texts as", "Columns", "Two components", "Ten components", "Time")
    for model in [None, *options.model]:
        seconds, result = timed(lambda name: analyze(options.file, model=name), model)()
        analysis, folds = result.analysis, StratifiedKFold(5, shuffle=True, random_state=0)
        topics = analysis.dataset.column(options.group).loc[analysis.prepared.ids].to_numpy(dtype=object)
        shares = [
            cross_val_score(KNeighborsClassifier(5), result.scores.to_numpy()[:, :count], topics, cv=folds).mean()
            for count in (2, 10)
        ]
        print_row(model or "TF-IDF", f"{len(result.indicators):,}", *map("{:.1%}".format, shares), duration(seconds))


if __name__ == "__main__":
    main()
