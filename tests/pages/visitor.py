"""Drives the app without a browser."""

import html
import re

from streamlit.testing.v1 import AppTest

from pages.shared.workspaces import WORKSPACES
from tests.support import ROOT


class Visitor:
    def __init__(self):
        self.app = AppTest.from_file(ROOT / "tests" / "pages" / "run_app.py", default_timeout=120)
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, [*self.app.exception[0].stack_trace, self.app.exception[0].message]
        return self

    @property
    def workspace(self):
        return WORKSPACES.open(self.app.session_state["tab"].id)

    @property
    def text(self):
        bodies = (element.proto.body for element in self.app.get("html"))
        return html.unescape(
            " ".join(re.sub("<[^>]+>", " ", body) for body in bodies if not body.startswith(("<style", "<script")))
        )

    def choose(self, path, value):
        """Without drawing the page."""
        if path.startswith("view."):
            self.workspace.desk.work.view[path.removeprefix("view.")] = value
        else:
            self.workspace.desk.apply(lambda now: now.choosing(path, value))

    def open(self, page):
        self.app.switch_page(str(ROOT / "pages" / f"{page}.py"))
        return self.run()

    def unfold(self, *names):
        """Opens these folds, or all of the page's, and then those inside them."""
        for _ in range(2):
            for fold in self.app.expander:
                key = re.search(r"fold-.*", fold.proto.id)
                if key and (not names or key[0].removeprefix("fold-") in names):
                    self.app.session_state[key[0]] = True
            self.run()
        return self

    def widget(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label.startswith(label))

    def table(self, heading):
        (found,) = (table.value for table in self.app.dataframe if heading in table.value)
        return found

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def upload(self, content, name="table.csv", label="Your table"):
        if not isinstance(content, bytes):
            content = content.to_csv(index=False).encode()
        return self.set("file_uploader", label, (name, content, "application/octet-stream"))
