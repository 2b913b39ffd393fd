// Play, pause and one step. Frames are fetched ahead, so the pace never depends on the round trip to Python.

import { add } from "./dom.js";

/**
 * @typedef {import("./figure.js").Frame} Frame
 * @typedef {import("./figure.js").Mark} Mark
 * @typedef {import("./figure.js").Play} Play
 */

const RUN = 6; // seconds from the first step to the last, within these limits on the steps in a second:
const [SLOWEST, FASTEST] = [2.5, 60];

/** Numbers, or lists of them, part of the way from a to b. A path that gains a point grows toward it.
 * @param {any} a @param {any} b @param {number} t @returns {any} */
function between(a, b, t) {
  if (typeof b === "number") return a + t * (b - a);
  return b.map((/** @type {any} */ each, /** @type {number} */ i) => between(a[i] ?? a.at(-1) ?? each, each, t));
}

/** A mark on its way to the next frame's. One that cannot be matched with it waits, and then jumps.
 * @param {Mark} mark @param {Mark | undefined} next @param {number} t */
function gliding(mark, next, t) {
  const alike =
    next && next !== mark && ["kind", "color", "marker", "words"].every((name) => mark[name] === next[name]);
  if (!alike || mark.traced || mark.rows || mark.x.length !== next.x.length) return mark;
  if (
    mark.kind === "line" &&
    mark.x.some((/** @type {number[]} */ x, /** @type {number} */ i) => x.length > next.x[i].length)
  )
    return mark;
  return { ...mark, x: between(mark.x, next.x, t), y: between(mark.y, next.y, t) };
}

export class Player {
  /**
   * @param {HTMLElement} parent
   * @param {Play} play
   * @param {import("./hands.js").Ask} ask
   * @param {(frame: Frame) => void} show
   */
  constructor(parent, play, ask, show) {
    this.play = play;
    this.ask = ask;
    this.show = show;
    /** The present settings' frames, by step. @type {Map<number, Frame>} */
    this.film = new Map();
    this.settings = "";
    this.step = play.low;
    this.playing = false;
    this.fetching = false;
    this.request = 0;
    const bar = add(parent, "div", "scene-player");
    parent.prepend(bar);
    this.button = add(bar, "button", "scene-button scene-play", "Play");
    this.button.onclick = () => (this.playing ? this.pause() : this.start());
    add(bar, "button", "scene-button scene-step", "One step").onclick = () => this.once();
  }

  /** Python has sent a frame. If anything but the step has changed, the film is out of date. @param {Frame} frame */
  heard({ values }) {
    const { [this.play.control]: step, ...others } = values;
    if (JSON.stringify(others) !== this.settings) {
      this.stop();
      [this.settings, this.film] = [JSON.stringify(others), new Map()];
    }
    if (!this.playing) this.step = step;
  }

  /** Fetch reel after reel, from the present step to the end. */
  async fetch() {
    if (this.fetching) return;
    this.fetching = true;
    while (this.playing) {
      let start = this.step;
      while (this.film.has(start)) start += this.play.step;
      if (start > this.play.high) break;
      const film = this.film;
      /** @type {Frame[] | null} */
      const reel = await this.ask({ do: "reel", start });
      if (!reel) this.pause(); // Python could not draw a frame. Going to that step by hand shows why.
      reel?.forEach((frame, n) => {
        frame.moving = frame.moving?.map((marks, p) => marks.map((mark, i) => mark || reel[n - 1].moving?.[p][i]));
        film.set(frame.values[this.play.control], frame);
      });
    }
    this.fetching = false;
  }

  start() {
    const { low, high, step } = this.play;
    if (this.step + step > high) this.step = low;
    this.playing = true;
    this.button.textContent = "Pause";
    this.button.classList.add("playing");
    this.fetch();
    const rate = Math.max(SLOWEST, Math.min(FASTEST, (high - low) / step / RUN));
    let [part, before] = [0, 0];
    const tick = (/** @type {number} */ now) => {
      // After a hitch or in a hidden tab it goes on from where it was, and skips nothing.
      part += before && this.film.has(this.step + step) ? (Math.min(now - before, 50) / 1000) * rate : 0;
      before = now;
      for (; part >= 1 && this.film.has(this.step + step); part--) this.step += step;
      const [frame, next] = [this.film.get(this.step), this.film.get(this.step + step)];
      const glide = next && rate < FASTEST && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (frame && glide) {
        const moving = frame.moving?.map((marks, p) =>
          marks.map((mark, i) => gliding(mark, next.moving?.[p][i], part)),
        );
        const handles = frame.handles?.map((each, i) => ({
          ...each,
          at: between(each.at, next.handles?.[i]?.at ?? each.at, part),
        }));
        this.show({ ...frame, moving, handles });
      } else if (frame) this.show(frame);
      if (this.step + step > high) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.button.textContent = "Play";
    this.button.classList.remove("playing");
  }

  /** Stop on a whole step, and tell Python which. */
  pause() {
    if (this.playing) this.goTo(this.step);
  }

  once() {
    const { low, high, step } = this.play;
    this.goTo(this.step + step > high ? low : this.step + step);
  }

  /** @param {number} step */
  goTo(step) {
    this.stop();
    this.step = step;
    const frame = this.film.get(step);
    if (frame) this.show(frame);
    this.ask({ do: "set", values: { [this.play.control]: step } });
  }
}
