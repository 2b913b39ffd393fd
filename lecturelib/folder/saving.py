"""What happens to a learner's lesson as Jupyter saves it."""

from typing import Any

from lecturelib.publishing.notebook_files import drop_widgets, is_setup

WELCOME = (
    "> **Welcome back.** Your answers are saved, but a Python that has been restarted knows nothing of them. "
    "To wake the lesson, choose **Run ▸ Run All Cells**, and then scroll to where you were."
)


def before_save(model: dict[str, Any], **_: object) -> None:
    """A Jupyter pre-save hook, so that a learner's saved lesson reopens with its pictures, and says how to go on."""
    if model["type"] == "notebook":
        drop_widgets(model["content"])
        for cell in filter(is_setup, model["content"]["cells"]):  # Running the cell clears this.
            cell["outputs"] = [{"output_type": "display_data", "data": {"text/markdown": WELCOME}, "metadata": {}}]
