"""Make the README's animation and gallery: python scripts/readme_pictures.py

The animation is of real JupyterLab in Chromium, with the mouse dragging η.
"""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from lecturelib import explore

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
import browsing  # noqa: E402

IMAGES = ROOT / "docs" / "images"
GALLERY = {
    "projection": None,
    "bias_variance": None,
    "prior_to_posterior": None,
    "fitted_boundary": "Tamed",
    "threshold": None,
    "digit_weights": None,
}
POINTER = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])  # A screenshot shows none.


def drag(page):
    figure = page.locator(".live-figure").filter(has_text="standardize x")
    figure.get_by_role("button", name="Crawl").click()
    figure.evaluate("element => element.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(1000)
    box, track = figure.bounding_box(), figure.locator(".noUi-base").first.bounding_box()
    y = track["y"] + track["height"] / 2
    places = np.concatenate([np.linspace(0.22, 0.64, 16), np.linspace(0.65, 0.72, 10)])
    page.mouse.move(track["x"] + places[0] * track["width"], y)
    page.mouse.down()
    for x in track["x"] + places * track["width"]:
        page.mouse.move(x, y)
        page.wait_for_timeout(400)
        frame = Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")
        corners = POINTER + np.array([x - box["x"], y - box["y"]])
        ImageDraw.Draw(frame).polygon(corners.ravel().tolist(), fill="black", outline="white")
        yield frame


def animation():
    with tempfile.TemporaryDirectory() as scratch, browsing.chromium() as browser:
        command = [sys.executable, "-m", "lecturelib", "lab", scratch, "--no-browser"]
        with browsing.server(command, Path(scratch)) as address:
            page = browsing.new_page(browser, 1400)
            browsing.open_lesson(page, address, "04_gradient_descent.ipynb")
            browsing.run_all(page)
            frames = list(drag(page))
    palette = frames[-4].quantize(128, method=Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses = [700, *[120] * 15, *[260] * 9, 1800]
    first.save(IMAGES / "slider.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


def gallery():
    for name, preset in GALLERY.items():
        declaration = explore.catalog()[name]
        declaration(**declaration.presets.get(preset, {})).figure.savefig(IMAGES / f"{name}.png", dpi=90)


if __name__ == "__main__":
    gallery()
    animation()
