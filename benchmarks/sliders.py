"""Kernel time for a move to a new position, for every slider, against building and saving the figure afresh.

python benchmarks/sliders.py [FIGURE ...]
"""

import io
import sys
import time
from statistics import median

import numpy as np
from PIL import Image

from lecturelib import explore
from lecturelib.live import Slider


def seconds(action, *args):
    start = time.perf_counter()
    action(*args)
    return time.perf_counter() - start


def positions(slider, count=9):
    """Values spread over the slider, none of them the opening one and none twice."""
    low, high = np.log10(slider.ends) if slider.log else slider.ends
    steps = np.unique(np.linspace(0, round((high - low) / slider.step), count + 2).round())
    values = np.clip(10 ** (low + steps * slider.step) if slider.log else low + steps * slider.step, *slider.ends)
    return [int(v) if slider.whole else float(v) for v in values if not np.isclose(v, slider.value, atol=0)]


def main(names):
    rows = []
    for name in names or explore.catalog():
        declaration = explore.catalog()[name]

        def afresh(declaration=declaration):
            """Build the figure, which lays it out and draws it once, and encode that as PNG."""
            live = declaration(*declaration.example)
            Image.fromarray(np.asarray(live.figure.canvas.buffer_rgba())).save(io.BytesIO(), "PNG")
            live.close()

        slow = median(seconds(afresh) for _ in range(3))
        live = declaration(*declaration.example)
        _ = live.widget  # With its widget made, a move also encodes and sends the picture.
        for key, control in declaration.controls.items():
            if isinstance(control, Slider):
                live.reset()
                fast = median(seconds(setattr, live.controls[key], "value", value) for value in positions(control))
                rows.append((slow / fast, f"{name}.{key}", fast, slow))
        live.close()
    print(f"{'slider':36}{'move, ms':>10}{'afresh, ms':>12}{'times faster':>14}")
    for ratio, name, fast, slow in sorted(rows):
        print(f"{name:36}{1000 * fast:10.1f}{1000 * slow:12.0f}{ratio:14.1f}")
    move, ratio = median(row[2] for row in rows), median(row[0] for row in rows)
    print(f"{len(rows)} sliders: the median move takes {1000 * move:.1f} ms, and the median ratio is {ratio:.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
