// A figure joined to Python, whatever carries the messages. It never shows a stale picture in silence.

import { add } from "./dom.js";
import { Figure } from "./figure.js";
import { Hands } from "./hands.js";
import { Player } from "./player.js";

/**
 * @typedef {import("./figure.js").Frame} Frame
 * @typedef {Record<string, any>} Request
 * @typedef {object} Host
 * @property {(request: Request) => Promise<any>} send Resolves once any frame that results has been passed to `show`.
 * @property {(name: string, value: number) => void} played Moves a slider on the page alone.
 * @property {(values: Record<string, any>) => boolean} agrees Whether the page's controls show these values.
 * @property {string} waiting What to say when Python is slow to answer.
 */

const PATIENCE = 900; // ms

export class LiveFigure {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.host = host;
    this.figure = new Figure(root);
    this.hands = new Hands(this.figure, (request) => this.ask(request));
    this.figure.ondraw = () => this.hands.update();
    // A browser scrolls only as far as the ring. Whoever tabs to one needs the axes and the line of text too.
    this.hands.layer.addEventListener("keyup", ({ key, target }) => {
      if (key === "Tab")
        for (const each of [root, /** @type {Element} */ (target)]) each.scrollIntoView({ block: "nearest" });
    });
    this.notice = add(this.figure.stage, "div", "scene-notice");
    this.notice.role = "alert";
    /** @type {Player | undefined} */
    this.player = undefined;
    /** The first is with Python. @type {{request: Request, done: ((answer: any) => void)[]}[]} */
    this.queue = [];
    this.expecting = false;
    this.ended = "";
    this.timer = 0;
  }

  /** Show what Python has sent. @param {import("./figure.js").Still} still @param {Frame} frame */
  show(still, frame) {
    if (still.play && !this.player) {
      this.player = new Player(
        this.figure.tools,
        still.play,
        (request) => this.ask(request),
        (each) => this.played(each),
      );
    }
    // While a later step is on its way to Python, this frame is already past.
    const past = this.queue
      .slice(1)
      .some(({ request }) => request.do === "set" && still.play && still.play.control in request.values);
    if (!past) this.player?.heard(frame);
    if (!this.player?.playing) this.figure.draw(still, frame);
    this.expecting = false;
    this.watch(true);
  }

  /** @param {Frame} frame */
  played(frame) {
    const { still, text } = this.figure;
    if (!still?.play) return;
    text.ariaBusy = `${this.player?.playing}`; // A screen reader speaks when the film stops, and not at every step.
    this.figure.draw(still, frame);
    this.host.played(still.play.control, frame.values[still.play.control]);
  }

  /** One request is with Python at a time. Of those that wait, a drag's last place replaces its earlier ones.
   * @param {Request} request @returns {Promise<any>} */
  ask(request) {
    return new Promise((done) => {
      const last = this.queue.length > 1 ? this.queue.at(-1) : undefined;
      const same = last && request.gesture && last.request.gesture === request.gesture;
      const further = last?.request.do === "nudge" && request.do === "nudge" && this.queue.length > 3; // A key held down.
      if (same || further) Object.assign(last, { request, done: [...last.done, done] });
      else this.queue.push({ request, done: [done] });
      if (this.queue.length === 1) this.work();
    });
  }

  async work() {
    while (this.queue.length) {
      this.watch(false);
      const answer = await this.host.send(this.queue[0].request);
      this.queue.shift()?.done.forEach((done) => done(answer));
      this.watch(true);
    }
  }

  /** The host has sent Python something of its own, and a frame should follow. */
  expect() {
    this.expecting = true;
    this.watch(false);
  }

  /** Python is gone for good. @param {string} words */
  end(words) {
    this.ended = words;
    this.player?.stop();
    this.say(words);
  }

  /** Start the clock if an answer is owed. @param {boolean} heard whether Python has just shown a sign of life */
  watch(heard) {
    if (heard) {
      clearTimeout(this.timer);
      this.timer = 0;
      this.say(this.ended);
    }
    this.timer ||= window.setTimeout(() => {
      this.timer = 0;
      const stale = !this.player?.playing && !this.host.agrees(this.figure.frame.values);
      if (this.expecting || this.queue.length || stale) this.say(this.ended || this.host.waiting);
    }, PATIENCE);
  }

  /** @param {string} words */
  say(words) {
    if (this.notice.textContent === words) return;
    this.notice.textContent = words;
    this.figure.root.classList.toggle("stale", Boolean(words));
  }

  close() {
    clearTimeout(this.timer);
    this.player?.stop();
    this.figure.close();
  }
}
