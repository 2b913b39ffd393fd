"""Running a lesson before the website is written: which cells a browser can run, and what their figures show.

It runs in a process of its own, given a file that holds the cells, and writes its findings over that file.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from lecturelib import record
from lecturelib.live.connection import Connection

from .session import Session

IN_BROWSER = {"numpy", "contourpy", "lecturelib", "markdown_it", "mdit_py_plugins", "mdurl", "latex2mathml"}


class Browser:
    """Refuses the imports that the website's Python cannot make."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> None:
        if path is None and name not in IN_BROWSER | sys.stdlib_module_names and not name.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def survey(cells: dict[str, str]) -> dict[str, Any]:
    """Each cell's result, in which a figure also has the scene of each preset."""
    session, results = Session(), dict[str, Any]()
    for cell, source in cells.items():
        results[cell] = session.run(cell, source, [each for each in results if "failed" not in results[each]])
        for output in results[cell]["outputs"]:
            if isinstance(shown := session.shown.get(output.get("key")), Connection):
                output["scenes"] = shown.preset_scenes()
    return results


if __name__ == "__main__":
    if "--as-browser" in sys.argv:
        sys.meta_path.insert(0, Browser)
    os.environ[record.SETTING] = "off"
    os.environ["MPLBACKEND"] = "agg"  # or plt.show() would open a window, and wait
    file = Path(sys.argv[1])
    file.write_text(json.dumps(survey(json.loads(file.read_bytes()))), "utf-8")
