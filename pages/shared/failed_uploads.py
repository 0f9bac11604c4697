"""A sentence under a file picker whose file did not arrive. The server never hears of it, so the browser says it."""

import json

from pages.shared import display
from pca_core.base.i18n import Translator
from pca_core.base.limits import Limit

# Streamlit's own words for a file past the limit, and the status with which a server or proxy refuses one.
_SCRIPT = """
window.uploadSentences = %s;
window.explainUpload ??= (event) => {
  if (event.animationName !== "upload-failed") return;
  const picker = event.target.closest("[data-testid=stFileUploader]");
  const reason = event.target.querySelector("[role=alert]").textContent;
  const sentence = picker.querySelector(".upload-failed") ?? picker.appendChild(document.createElement("p"));
  sentence.className = "notice error upload-failed";
  sentence.role = "alert";
  sentence.textContent = window.uploadSentences[/or smaller|\\b413\\b/.test(reason) ? "tooLarge" : "cut"];
};
document.addEventListener("animationstart", window.explainUpload);
"""


def explain(t: Translator) -> None:
    sentences = {
        "cut": t(
            "The file did not arrive, and the data in use is unchanged. Check your connection, and choose the file "
            "again. If it fails again, tell whoever runs PCA Atlas."
        ),
        "tooLarge": t(
            "The file is larger than this server takes (at most {size} MB), and the data in use is unchanged. Save "
            "a copy with only the rows and columns that you need.",
            size=Limit.UPLOAD_MB.most,
        ),
    }
    display.run_script(_SCRIPT % json.dumps(sentences), "failed-uploads")
