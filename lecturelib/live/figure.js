// Draws a scene as SVG. It knows no mathematics and no host: lecturelib/scene says what a scene holds.

import { SMALLEST, ruler, spacing, tickSize } from "./axes.js";
import { add, patch } from "./dom.js";
import { arrange } from "./layout.js";
import { KINDS, POINT, ink, sample } from "./marks.js";

/**
 * @typedef {{label: string, ends: number[], scale: string, ticks: [number, string][], named: boolean}} Axis
 * @typedef {Record<string, any>} Mark
 * @typedef {{title: string, x: Axis, y: Axis, marks: Mark[], width: number, least: number, equal: boolean,
 *   bare: boolean}} Panel
 * @typedef {{control: string, low: number, high: number, step: number}} Play
 * @typedef {{description: string, palette: Record<string, string[]>, panels: Panel[],
 *   legend: {label: string, marks: Mark[]}[], play?: Play}} Still
 * @typedef {{panel: number, at: number[], reach: number[][], along: string, label: string, point?: number}} Handle
 * @typedef {{control: string, panel: number, classes: string[], most: number}} Editing
 * @typedef {{words: string, color: string}} Term A piece of a formula. Its color is a role, or "" for none.
 * @typedef {{text: string, values: Record<string, any>, moving?: Mark[][], handles?: Handle[], points?: Editing,
 *   formulas?: Term[][], target?: {words: string, reached: boolean}}} Frame
 * @typedef {import("./layout.js").Box} Box
 * @typedef {import("./layout.js").Place} Place
 * @typedef {import("./layout.js").Measure} Measure
 * @typedef {import("./marks.js").Pen} Pen
 * @typedef {import("./dom.js").Shape} Shape
 */

// In heights of a label's letters:
const SHIFTS = [0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 2, -2]; // the moves down or up that a crowded label tries, in turn
const HALF_LINE = 0.55; // from its middle to the edge of the panel, at least
const HALF_INK = 0.47; // Two labels are clear of each other when so much of each is.
const TO_BASELINE = 0.35; // from its middle

/** The left end and the middle height of a label: inside its panel, and if it can be, clear of those before it.
 * @param {Mark} mark @param {{w: number, h: number}} size @param {Pen} pen @param {Place} place @param {Box[]} taken */
function labelSpot(mark, { w, h }, pen, place, taken) {
  const before = /** @type {Record<string, number>} */ ({ left: 0, center: 0.5, right: 1 })[mark.align];
  const x = Math.max(place.x + 1, Math.min(pen.X(mark.x) - before * w, place.right - w - 1));
  const [top, bottom] = [place.y + HALF_LINE * h, place.y + place.h - HALF_LINE * h];
  const heights = SHIFTS.map((lines) => Math.max(top, Math.min(pen.Y(mark.y) + lines * h, bottom)));
  const clear = (/** @type {number} */ y) =>
    taken.every((box) => x > box.x + box.w || x + w < box.x || Math.abs(y - box.y) > HALF_INK * (h + box.h));
  return { x, y: heights.find(clear) ?? heights[0] };
}

export class Figure {
  /** @param {HTMLElement} root It is filled with the picture, the legend, any formulas and the line of text. */
  constructor(root) {
    this.root = root;
    root.classList.add("scene");
    this.tools = add(root, "div", "scene-tools");
    this.stage = add(root, "div", "scene-stage");
    this.svg = this.stage.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.svg.setAttribute("role", "img");
    this.legend = add(root, "div", "scene-legend");
    this.formulas = add(root, "div", "scene-formulas");
    this.target = add(this.tools, "div", "scene-target");
    this.text = add(root, "div", "scene-text");
    this.text.setAttribute("role", "status");
    /** @type {Still | undefined} */
    this.still = undefined;
    /** @type {Frame} */
    this.frame = { text: "", values: {} };
    /** @type {Place[]} */
    this.places = [];
    /** @type {{axes: Shape, marks: Shape, words: Shape[], taken: Box[], pen: Pen}[]} */
    this.backdrops = [];
    /** @type {Map<string, number>} */
    this.widths = new Map();
    this.em = 14;
    this.family = "sans-serif";
    this.size = "";
    this.ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    /** Called whenever the picture has been drawn. */
    this.ondraw = () => {};
    // Laying out sets the stage's height, which a ResizeObserver may not do in its own callback.
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.layOut(false) && this.paint()));
    this.watcher.observe(this.stage);
  }

  /** Draw a whole scene, or its still part with a frame. @param {Still} still @param {Frame} [frame] */
  draw(still, frame = /** @type {any} */ (still)) {
    this.frame = frame;
    if (this.text.textContent !== frame.text) this.text.textContent = frame.text;
    const goal = frame.target ? `${frame.target.reached ? "✓ Reached" : "◎ Target"}: ${frame.target.words}` : "";
    if (this.target.textContent !== goal) this.target.textContent = goal;
    this.target.classList.toggle("reached", Boolean(frame.target?.reached));
    this.write(frame.formulas ?? []);
    if (still !== this.still) {
      this.still = still;
      for (const [role, colors] of Object.entries(still.palette)) {
        this.root.style.setProperty(`--${role}`, `var(--host-${role}, light-dark(${colors}))`);
      }
      this.svg.setAttribute("aria-label", still.description);
      this.legend.replaceChildren();
      for (const { label, marks } of still.legend) add(this.legend, "span", "").append(sample(marks, 14), label);
      this.layOut(true);
    }
    this.paint();
  }

  /** Set out the formulas. They are text, so a narrow page wraps them between terms. @param {Term[][]} lines */
  write(lines) {
    this.formulas.replaceChildren();
    for (const terms of lines) {
      const line = add(this.formulas, "div", "");
      for (const { words, color } of terms) {
        if (color) add(line, "span", "scene-term", words).style.setProperty("--term", ink(color));
        else line.append(words);
      }
    }
  }

  /** @type {Measure} */
  measure = (words, size, bold = false) => {
    const font = `${bold ? 600 : 400} ${size}px ${this.family}`;
    if (!this.widths.has(font + words)) {
      if (this.widths.size > 2000) this.widths.clear();
      this.ruler.font = font;
      this.widths.set(font + words, this.ruler.measureText(words).width);
    }
    return this.widths.get(font + words) ?? 0;
  };

  /** Place the panels and draw their still parts, if the page has changed or `anew`. @param {boolean} anew */
  layOut(anew) {
    const css = getComputedStyle(this.stage);
    const [width, height] = [this.stage.clientWidth, css.getPropertyValue("--fill") ? this.stage.clientHeight : 0];
    const size = [width, height, css.fontSize, css.fontFamily].join();
    if (anew) [this.size, this.backdrops] = ["", []];
    if (!this.still || !width || size === this.size) return false;
    [this.size, this.em, this.family] = [size, Math.max(SMALLEST, parseFloat(css.fontSize)), css.fontFamily];
    const layout = arrange(this.still.panels, width, height, this.em, this.measure);
    this.places = layout.places;
    this.svg.setAttribute("width", `${width}`);
    this.svg.setAttribute("height", `${Math.ceil(layout.height)}`);
    this.backdrops = this.still.panels.map((panel, i) => {
      const place = this.places[i];
      const [X, Y] = [ruler(panel.x, place.x, place.x + place.w), ruler(panel.y, place.y + place.h, place.y)];
      const pen = { X, Y, point: POINT * this.em };
      /** @type {Box[]} */
      const taken = [];
      const [under, words] = this.layers(panel.marks, place, pen, taken);
      return {
        axes: ["g", { class: "scene-axes" }, this.axes(panel, place, pen)],
        marks: ["g", {}, under],
        words,
        taken,
        pen,
      };
    });
    return true;
  }

  paint() {
    const panels = this.backdrops.map(({ axes, marks, words, taken, pen }, i) => {
      const { x, y, w, h } = this.places[i];
      const [under, over] = this.layers(this.frame.moving?.[i] ?? [], this.places[i], pen, [...taken]);
      const window = { x, y, width: w, height: h, viewBox: `${x} ${y} ${w} ${h}` };
      return /** @type {Shape} */ ([
        "g",
        { class: "scene-panel" },
        [axes, ["svg", window, [marks, ...under]], ...words, ...over],
      ]);
    });
    patch(this.svg, panels);
    this.ondraw();
  }

  /** The marks that the panel's edge cuts off, and those that lie over it: words, and signs of what is off the scale.
   * @param {Mark[]} marks @param {Place} place @param {Pen} pen
   * @param {Box[]} taken Where words stand already. New ones step up or down to keep clear, and are added.
   * @returns {Shape[][]} */
  layers(marks, place, pen, taken) {
    /** @type {Shape[][]} */
    const [under, over] = [[], []];
    for (const mark of marks) {
      if (mark.kind !== "text") {
        (mark.off ? over : under).push([
          "g",
          { "data-kind": mark.kind, "data-color": mark.color ?? "" },
          KINDS[mark.kind](mark, pen),
        ]);
        continue;
      }
      const size = Math.max(SMALLEST, mark.size * pen.point);
      const width = this.measure(mark.words, size, mark.bold);
      if (mark.room && width > Math.abs(pen.X(mark.x + mark.room) - pen.X(mark.x))) continue;
      const { x, y } = labelSpot(mark, { w: width, h: size }, pen, place, taken);
      taken.push({ x, y, w: width, h: size });
      const style = `fill:${ink(mark.color)};font-size:${size}px;font-weight:${mark.bold ? 600 : 400}`;
      over.push(["text", { x, y: y + TO_BASELINE * size, style }, mark.words]);
    }
    return [under, over];
  }

  /** Words that fit in so many pixels. @param {string} words @param {number} room @param {boolean} [bold] */
  fitted(words, room, bold) {
    let letters = [...words];
    while (letters.length > 2 && this.measure(letters.join(""), this.em, bold) > room)
      letters = [...letters.slice(0, -2), "…"];
    return letters.join("");
  }

  /** A panel's title, axes, ticks and labels. @param {Panel} panel @param {Place} place @param {Pen} pen */
  axes(panel, { x, y, w, h, left, right, top, turned }, { X, Y }) {
    const [em, small, bottom] = [this.em, tickSize(this.em), y + h];
    /** @param {string} words @param {number} x @param {number} y @param {string} anchor @param {string} style @returns {Shape} */
    const text = (words, x, y, anchor, style, turn = false) => [
      "text",
      {
        x,
        y,
        ...(turn && { transform: `rotate(-90 ${x} ${y})` }),
        dy: "0.35em",
        style: `text-anchor:${anchor};${style}`,
      },
      words,
    ];
    const title = this.fitted(panel.title, right - left, true);
    const titleX = Math.max(left, Math.min(x, right - this.measure(title, em, true)));
    const shapes = [text(title, titleX, top + 0.75 * em, "start", "font-weight:600")];
    if (panel.bare) return shapes;

    // Where numbers would touch, only every second or third is written.
    const roomy = (/** @type {Axis} */ axis, /** @type {number} */ length, /** @type {number} */ wanted) => {
      const every = Math.ceil(wanted / (spacing(axis) * length));
      const zero = Math.max(
        0,
        axis.ticks.findIndex(([value]) => value === 0),
      );
      return axis.ticks.filter((_, i) => (i - zero) % every === 0);
    };
    const widest = Math.max(0, ...panel.x.ticks.map(([, words]) => this.measure(words, small)));
    const across = roomy(panel.x, w, turned ? 1.2 * small : widest + 0.35 * em);
    const up = roomy(panel.y, h, 1.2 * small);
    const [tick, look] = [0.3 * em, `font-size:${small}px;fill:var(--faint)`];
    const ticks = [
      ...panel.x.ticks.map(([v]) => `M${X(v)} ${bottom}v${tick}`),
      ...panel.y.ticks.map(([v]) => `M${x} ${Y(v)}h${-tick}`),
    ];
    shapes.push([
      "path",
      {
        d: `M${x} ${y}V${bottom}H${x + w}${ticks.join("")}`,
        style: `fill:none;stroke:var(--guide);stroke-width:${em / 14}`,
      },
    ]);
    for (const [v, words] of across) {
      shapes.push(
        turned
          ? text(words, X(v), bottom + 0.5 * em, "end", look, true)
          : text(words, X(v), bottom + 0.95 * em, "middle", look),
      );
    }
    for (const [v, words] of up) shapes.push(text(words, x - 0.5 * em, Y(v), "end", look));
    if (panel.x.label) {
      const label = this.fitted(panel.x.label, right - left);
      const half = this.measure(label, em) / 2;
      const below = (turned ? widest + 0.7 * em : 1.6 * em) + 0.6 * em;
      shapes.push(text(label, Math.max(left + half, Math.min(x + w / 2, right - half)), bottom + below, "middle", ""));
    }
    if (panel.y.label) {
      const beside = Math.max(0, ...panel.y.ticks.map(([, words]) => this.measure(words, small))) + 1.3 * em;
      const label = this.fitted(panel.y.label, bottom - top);
      const middle = Math.max(y + h / 2, top + 1.5 * em + this.measure(label, em) / 2);
      shapes.push(text(label, x - beside, middle, "middle", "", true));
    }
    return shapes;
  }

  close() {
    this.watcher.disconnect();
  }
}
