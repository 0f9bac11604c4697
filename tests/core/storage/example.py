"""Makes a database for later releases to open: python -m tests.core.storage.example FOLDER.

Add a file to tests/projects/databases/ with each migration, and never make an old one again.
"""

import sys
from pathlib import Path

from pca_core.analysis.edits import with_join
from pca_core.spec import JoinSpec
from pca_core.storage.work import Work
from tests.core.analysis.project.cases import csv_source, district_table, districts, reopened
from tests.core.storage.stores import SQLite, choose, retitle, upload

YEAR_3000 = 32_503_680_000


def make(folder):
    desk = (store := SQLite(folder)).desk()
    desk.is_kept, desk.language = True, "bn"
    desk.start(Work.of(reopened(districts()), "A project"))
    desk.start(Work.of(districts(), "জেলা"))
    rain = csv_source("rain.csv", district_table()[["District"]].assign(Rain=district_table(1)["d"]))
    desk.apply(lambda now: with_join(now, rain, JoinSpec()))
    choose(desk, "components.count", 3)
    desk.keep("version", desk.work.history.analysis, "Sent to the ministry")
    desk.keep("link", desk.work.history.analysis, "For the class", YEAR_3000)
    retitle(desk, "Undone")
    desk.undo()
    desk.work.view["biplot.x"] = "PC3"
    desk.store()
    own = desk.work.id
    upload(desk, "last")
    desk.open(own)
    store.close()


if __name__ == "__main__":
    make(Path(sys.argv[1]))
