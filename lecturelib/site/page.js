// Where every page starts. What the reader sees comes first; Python and the editor follow.

import { Figure } from "../live/figure.js";
import { fetched, part } from "../live/dom.js";
import { Lesson } from "./lesson.js";
import { Python } from "./python.js";
import { offerRecord } from "./record.js";
import { SHELF, guarded } from "./storage.js";

/** @type {{name: string, vendor: string, files: Record<string, number>}} */
const about = JSON.parse(part(document, "#about").textContent ?? "");
const address = (/** @type {string} */ path) => new URL(path, location.href).href;
const files = Object.fromEntries(Object.entries(about.files).map(([path, size]) => [address(path), size]));
const python = new Python({ vendor: address(`${about.vendor}/`), shelf: SHELF, files });
const lesson = new Lesson(about.name, python);
part(document, ".unscripted").remove();

part(document, ".theme").onclick = () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  guarded(() => localStorage.setItem("lecturelib/theme", style.colorScheme));
};

for (const link of document.querySelectorAll("a.download")) {
  link.addEventListener("click", (event) => {
    if (lesson.cells.every(({ text, original }) => text === original)) return;
    event.preventDefault();
    lesson
      .download(link.getAttribute("href") ?? "")
      .catch(() => alert("The notebook could not be fetched. Your edits are still here."));
  });
}

for (const box of document.querySelectorAll(".record")) offerRecord(/** @type {HTMLElement} */ (box), lesson);

function followLink() {
  const [id, query] = location.hash.slice(1).split("?");
  if (query) lesson.figures.find(({ root }) => root.id === id)?.follow(query);
}
addEventListener("hashchange", followLink);
followLink();

/** Do something for an element once it is near the window. @param {Element} element @param {() => void} action */
function whenNear(element, action) {
  const watcher = new IntersectionObserver(
    (seen) => seen.some((each) => each.isIntersecting) && (watcher.disconnect(), action()),
    {
      rootMargin: "600px",
    },
  );
  watcher.observe(element);
}

for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-scene]"))) {
  whenNear(box, async () => new Figure(box).draw(await fetched(box.dataset.scene ?? "")));
}

await document.fonts.ready;
await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
performance.mark("readable");
/** The keyboard must reach whatever scrolls sideways, and only that: a stop at every formula would be tiresome. */
function reachScrollers() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".table, div.math, pre"))) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
new ResizeObserver(reachScrollers).observe(document.body);
// A reader who asks their browser to save data gets Python only when they first use it.
if (lesson.cells.length && !(/** @type {any} */ (navigator).connection?.saveData)) {
  python.start();
  for (const cell of lesson.cells) {
    const alive = cell.ran !== cell.shown || cell.views.some((view) => "adopt" in view);
    if (alive && !cell.needs) whenNear(cell.outputs, () => lesson.wake(cell));
  }
}
if (document.querySelector(".lesson .cell")) {
  const { edit } = await import("./editor.js");
  lesson.edit = edit;
  for (const cell of lesson.cells) cell.editWith(edit);
}
