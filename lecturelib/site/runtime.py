"""Other people's parts of the website: Python for the browser, a code editor and fonts. npm and pip fetch them."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from fontTools import subset
from platformdirs import user_cache_path

PYODIDE = "pyodide@314.0.8"
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
WHEELS = ["numpy==2.6.0rc1", "contourpy==1.4.0"]
WHEELS += ["markdown-it-py==4.4.0", "mdit-py-plugins==0.8.0", "mdurl==0.1.2", "latex2mathml==3.81.1"]
# CodeMirror, with all that it imports. Browsers load these modules as they are, through an import map.
EDITOR = """
    @codemirror/autocomplete@6.20.4 @codemirror/commands@6.11.2 @codemirror/lang-python@6.2.1
    @codemirror/language@6.13.1 @codemirror/state@6.7.6 @codemirror/streamparser@6.0.0 @codemirror/view@6.44.3
    @lezer/common@1.5.7 @lezer/highlight@1.2.5 @lezer/lr@1.4.14 @lezer/python@1.1.21
    @marijn/find-cluster-break@1.0.4 crelt@1.0.7 style-mod@4.1.5 w3c-keyname@2.2.8
""".split()  # noqa: SIM905
TEXT, MATH, LICENSES = "@fontsource/stix-two-text@5.3.0", "@fontsource/stix-two-math@5.3.0", "spdx-license-list@6.12.0"
# ASCII, Greek, their italics, and the common operators. Any other sign comes from the reader's own fonts.
GLYPHS = """
    20-7E A0 B1 B7 D7 2C6 2C9 2DC 391-3C9 3D5 3F5 2016 2026 2032-2033 210E 2112-2113 211D 2190-2192 21D2 2202 2207-2208
    220F 2211-2212 221A 221D-221E 2223 222B 223C 2248 2260-2265 226A-226B 22A4-22A5 22C5 22EE-22F1 27F9-27FA
    1D434-1D467 1D4A9 1D53C 1D6E2-1D71B 1D7CF
"""


def _fetch(command: list[str], folder: Path, what: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise ValueError(f"Could not fetch {what}. The first build of a website needs a network.\n{said}")
    return done.stdout


def _npm(specs: list[str], folder: Path) -> dict[str, dict[str, bytes]]:
    """Each package's files."""
    npm = shutil.which("npm")
    if not npm:
        raise ValueError("The first build of a website needs npm, which comes with Node.js. Install that, and retry.")
    packed = _fetch([npm, "pack", "--json", "--fetch-retries=0", *specs], folder, "Pyodide with npm")
    packages = {}
    for package in json.loads(packed):
        with tarfile.open(folder / package["filename"]) as archive:
            members = {member.name.partition("/")[2]: archive.extractfile(member) for member in archive}
            packages[package["id"]] = {name: file.read() for name, file in members.items() if file}
    return packages


def _trimmed(font: bytes) -> bytes:
    """The mathematics font, cut to an eighth of its size."""
    options, stream = subset.Options(flavor="woff", layout_features=["dtls"], hinting=False), io.BytesIO()
    cutter, loaded = subset.Subsetter(options), subset.load_font(io.BytesIO(font), options)
    cutter.populate(unicodes=subset.parse_unicodes(GLYPHS))
    cutter.subset(loaded)
    subset.save_font(loaded, stream, options)
    return stream.getvalue()


def _gather(folder: Path) -> dict[str, bytes]:
    packages = _npm([PYODIDE, *EDITOR, TEXT, MATH, LICENSES], folder)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1", *PLATFORM]
    _fetch([*pip, *WHEELS], folder, "numpy for the browser with pip")
    core = packages[PYODIDE]
    parts = {f"python/{name}": core[name] for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")}
    # Not every web server knows that .mjs is JavaScript.
    parts |= {f"{name}.js": core[f"{name}.mjs"] for name in ("pyodide", "pyodide.asm")}
    texts = {
        f"{name} ({license})": json.loads(packages[LICENSES][f"licenses/{license}.json"])["licenseText"]
        for name, license in [(PYODIDE, "MPL-2.0"), ("Python 3.14, in Pyodide", "Python-2.0.1")]
    }
    for wheel in sorted(folder.glob("*.whl")):
        parts[f"python/{wheel.name}"] = wheel.read_bytes()
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if "licen" in name.lower().partition(".dist-info/")[2]]
            texts |= {name: archive.read(name).decode(errors="replace") for name in names if not name.endswith("/")}
    for spec in EDITOR:
        about = json.loads(packages[spec]["package.json"])
        module = about.get("module") or about["exports"]["import"]
        parts[_module(spec)] = packages[spec][module.removeprefix("./")]
    for face in ("latin-400-normal", "latin-400-italic", "latin-600-normal"):
        parts[f"{face}.woff2"] = packages[TEXT][f"files/stix-two-text-{face}.woff2"]
    parts["math.woff"] = _trimmed(packages[MATH]["files/stix-two-math-latin-400-normal.woff"])
    texts |= {spec: packages[spec]["LICENSE"].decode() for spec in (*EDITOR, TEXT, MATH)}
    parts["licenses.txt"] = "\n\n".join(f"{'=' * 80}\n{name}\n\n{text}" for name, text in texts.items()).encode()
    return parts


def _module(spec: str) -> str:
    return f"editor/{spec.lstrip('@').replace('/', '-').replace('@', '-')}.js"


def modules() -> dict[str, str]:
    """The editor's files, by the names that they are imported by."""
    return {spec.rpartition("@")[0]: _module(spec) for spec in EDITOR}


def runtime() -> tuple[str, dict[str, bytes]]:
    """A folder's name, which changes whenever this file does, and its files. They are fetched once."""
    name = f"runtime-{hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]}"
    cached = user_cache_path("lecturelib", ensure_exists=True) / f"{name}.zip"
    if not cached.exists():
        print("Fetching Python for the browser, the editor and the fonts. This is needed once.", flush=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            whole = Path(scratch) / "whole.zip"
            whole.write_bytes(zipped(_gather(Path(scratch))))
            whole.replace(cached)
    with zipfile.ZipFile(cached) as archive:
        return name, {part: archive.read(part) for part in archive.namelist()}


def zipped(members: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
