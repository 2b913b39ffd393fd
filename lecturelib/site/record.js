// The learner's record, which the browser keeps as the text of a record.jsonl. Only Python reads its lines.

import { download, part } from "../live/dom.js";
import { SHELF, guarded, store } from "./storage.js";

let unsaved = ""; // what the browser refused to keep

export const recordText = () => (guarded(() => localStorage.getItem(`${SHELF}record`)) ?? "") + unsaved;

/** @param {string} lines */
export function appendToRecord(lines) {
  const whole = recordText() + lines;
  store("record", whole);
  unsaved = "";
  unsaved = whole.slice(recordText().length);
}

/** The buttons that carry the record in and out. @param {HTMLElement} box @param {import("./lesson.js").Lesson} lesson */
export function offerRecord(box, lesson) {
  const [input, status] = [/** @type {HTMLInputElement} */ (part(box, "input")), part(box, "span")];
  part(box, ".save").onclick = () =>
    recordText() ? download("record.jsonl", recordText()) : (status.textContent = "Nothing has been recorded yet.");
  part(box, ".load").onclick = () => input.click();
  input.onchange = async () => {
    const text = await input.files?.[0]?.slice(0, 20_000_001).text();
    input.value = "";
    status.textContent = "Waiting for Python.";
    status.textContent = (await lesson.python.call({ do: "load", text })) ?? lesson.python.waiting;
    for (const cell of lesson.cells) cell.awake = false;
    lesson.wake(/** @type {import("./cell.js").Cell} */ (lesson.cells.at(-1)));
  };
}
