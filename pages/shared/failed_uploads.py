"""A sentence under a file picker whose file did not arrive. The server never hears of it, so the browser says it."""

import json

from pages.shared import display
from pca_core.base.i18n import Translator
from pca_core.base.limits import Limit

# Streamlit's own words for a file past the limit, and the status with which a server or proxy refuses one.
_SCRIPT = """
window.uploadSentences = %s;
window.sayUnderPicker ??= (part, kind, words) => {
  const picker = part.closest("[data-testid=stFileUploader]");
  const sentence = picker.querySelector(`.${kind}`) ?? picker.appendChild(document.createElement("p"));
  Object.assign(sentence, { className: `notice error ${kind}`, role: "alert", textContent: uploadSentences[words] });
  sentence.scrollIntoView({ block: "nearest" });
};
window.explainUpload ??= (event) => {
  if (event.animationName !== "upload-failed") return;
  const reason = event.target.querySelector("[role=alert]").textContent;
  sayUnderPicker(event.target, "upload-failed", /or smaller|\\b413\\b/.test(reason) ? "tooLarge" : "cut");
};
// A change of page would drop the file without a word.
window.holdForUpload ??= (event) => {
  const sending = document.querySelector("[data-testid=stFileChipIconSpinner]");
  if (!sending || !event.target.closest?.("a[href]:not([download])")) return;
  event.preventDefault();
  event.stopPropagation();
  sayUnderPicker(sending, "upload-unfinished", "unfinished");
};
document.addEventListener("animationstart", window.explainUpload);
window.addEventListener("click", window.holdForUpload, true);
"""


def explain(t: Translator) -> None:
    sentences = {
        "cut": t(
            "The file did not arrive, and the data in use is unchanged. Check your connection, and choose the file "
            "again. If it fails again, tell whoever runs PCA Atlas."
        ),
        "unfinished": t("The file is still on its way. Wait for it, or cancel it, before you go to another page."),
        "tooLarge": t(
            "The file is larger than this server takes (at most {size} MB), and the data in use is unchanged. Save "
            "a copy with only the rows and columns that you need.",
            size=Limit.UPLOAD_MB.most,
        ),
    }
    display.run_script(_SCRIPT % json.dumps(sentences), "failed-uploads")
