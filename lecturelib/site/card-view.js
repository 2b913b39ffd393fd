// A quiz or a drill on the website. practice/cards/card.py says what a card holds.

import { add, part } from "../live/dom.js";

/**
 * @typedef {{lead: string, text: string, buttons: string[], typed: string | null}} Row
 * @typedef {{kind: string, key: string, head: string, rows: Row[], foot: string}} Output
 */

export class CardView {
  /** @param {Output} output @param {import("./cell.js").Cell} cell */
  constructor(output, cell) {
    this.output = output;
    this.cell = cell;
    this.root = Object.assign(document.createElement("div"), { className: "card" });
    const spoken = { ariaLive: "polite" };
    this.head = Object.assign(add(this.root, "div", "head"), spoken);
    this.rows = add(this.root, "div", "rows");
    this.foot = Object.assign(add(this.root, "div", "foot"), spoken);
    this.notice = Object.assign(add(this.root, "div", "notice"), spoken);
    /** What each element was last given, so that only a change is drawn and spoken. @type {WeakMap<Element, string>} */
    this.shown = new WeakMap();
    this.turn = Promise.resolve();
  }

  /** @param {any} output */
  fits(output) {
    return output.kind === "card";
  }

  /** @param {Element} element @param {string} content */
  changed(element, content) {
    return this.shown.get(element) !== content && Boolean(this.shown.set(element, content));
  }

  /** Rows that keep their controls keep their elements, and so the keyboard keeps its place. */
  draw() {
    const [{ head, rows, foot }, focused] = [this.output, this.root.contains(document.activeElement)];
    const turned = this.changed(this.head, head);
    if (turned) this.head.innerHTML = head;
    if (this.changed(this.foot, foot)) this.foot.innerHTML = foot;
    while (this.rows.children.length > rows.length) this.rows.lastElementChild?.remove();
    rows.forEach(({ lead, text, buttons, typed }, row) => {
      const line = this.rows.children[row] ?? add(this.rows, "div", "row");
      if (this.changed(line, JSON.stringify([buttons, typed === null]))) {
        line.replaceChildren();
        if (typed !== null) {
          const box = Object.assign(add(line, "input", ""), {
            ariaLabel: "Answer",
            placeholder: "like 0.25 or -2/3, 4",
          });
          box.onchange = () => this.ask({ row, typed: box.value });
        }
        for (const button of buttons) add(line, "button", "", button).onclick = () => this.ask({ row, button });
        // An option's words are a larger target for a finger than its letter.
        const onclick = buttons.length === 1 ? () => part(line, "button").click() : null;
        Object.assign(add(line, "span", ""), { ariaLive: "polite", onclick });
      }
      const [words, box] = [part(line, "span"), line.querySelector("input")];
      if (this.changed(words, `${lead} ${text}`)) {
        words.replaceChildren(Object.assign(document.createElement("b"), { textContent: lead }), ` ${text}`);
      }
      if (box && (this.changed(box, `${typed}`) || turned)) box.value = `${typed}`;
    });
    if (focused && !this.root.contains(document.activeElement)) part(this.rows, "input, button")?.focus();
  }

  /** @param {Output} output */
  async adopt(output) {
    this.output = output;
    this.draw();
  }

  /** Requests go to Python in the order in which they were made. @param {object} request */
  ask(request) {
    const [{ lesson }, { head }] = [this.cell, this.output];
    const say = () =>
      (this.notice.textContent = this.cell.needs ? `This needs ${this.cell.needs}.` : lesson.python.waiting);
    this.turn = this.turn.then(async () => {
      const [slow, asleep] = [setTimeout(say, 500), !this.cell.awake];
      await lesson.wake(this.cell);
      const meant = !asleep || head === this.output.head; // Waking may have brought another problem.
      const card = this.cell.awake && meant && (await lesson.python.call({ do: "ask", key: this.output.key, request }));
      clearTimeout(slow);
      this.notice.textContent = "";
      if (card) this.adopt({ ...this.output, ...card });
      else if (meant) say();
    });
  }
}
