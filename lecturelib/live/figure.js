// Draws a scene as SVG. It knows no mathematics and no host: lecturelib/scene says what a scene holds.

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
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {Box & {left: number, right: number, top: number, turned: boolean}} Place A panel's plot, and the room beside it.
 * @typedef {(words: string, size: number, bold?: boolean) => number} Measure
 * @typedef {[string, Record<string, string | number>, (Shape[] | string)?]} Shape A tag, its attributes, its content.
 */

const SMALLEST = 11; // No text has fewer pixels.
const POINT = 1 / 11.5; // of the figure's font size
const FARTHEST = 1e5; // pixels. Browsers stumble over larger coordinates.

/** @type {Record<string, (value: number) => number>} */
const STRETCH = { linear: (v) => v, log: Math.log10, "signed log": (v) => Math.asinh(2 * v) };

/** Maps an axis's values to the pixels from `from` to `to`. @param {Axis} axis @param {number} from @param {number} to */
function ruler(axis, from, to) {
  const stretch = STRETCH[axis.scale];
  const [start, end] = axis.ends.map(stretch);
  return (/** @type {number} */ value) => {
    const pixel = from + ((stretch(value) - start) / (end - start)) * (to - from);
    return Math.round(10 * Math.max(-FARTHEST, Math.min(FARTHEST, pixel))) / 10;
  };
}

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const tickSize = (/** @type {number} */ em) => Math.max(SMALLEST, 0.88 * em);

/** The smallest gap between ticks, as a fraction of the axis. @param {Axis} axis */
function spacing(axis) {
  const at = axis.ticks.map(([value]) => ruler(axis, 0, 1000)(value) / 1000);
  return Math.min(1, ...at.slice(1).map((place, i) => Math.abs(place - at[i])));
}

// Layout

/** The margins that a panel's lettering needs, and the least room for its plot. A `leading` one gets more.
 * @param {Panel} panel @param {boolean} leading @param {number} width @param {number} em @param {Measure} measure */
function needs(panel, leading, width, em, measure) {
  const { x, y } = panel;
  const widest = (/** @type {Axis} */ axis) => Math.max(0, ...axis.ticks.map(([, s]) => measure(s, tickSize(em))));
  const aspect = panel.equal ? Math.abs((x.ends[1] - x.ends[0]) / (y.ends[1] - y.ends[0])) : 0;
  const title = measure(panel.title, em, true) + 0.3 * em;
  const major = leading || (panel.equal && !panel.bare) ? 12 : 7.3 * Math.min(1.65, Math.max(1, panel.width));
  const usual = Math.max(panel.least, panel.width < 0.2 ? 1.5 : x.ticks.length ? major : 2.5) * em;
  if (panel.bare) return { left: 2, right: 2, bottom: 2, least: usual, tall: 0, title, aspect, turned: false };
  let left = (y.label ? 1.35 * em : 0) + widest(y) + 0.6 * em;
  const named = x.named ? (widest(x) + 0.5 * em) / spacing(x) : 0;
  const turned = left + named + em > width;
  const overhangs = (/** @type {number} */ from) =>
    x.ticks.map(([v, s]) => measure(s, tickSize(em)) / 2 - ruler(x, from * usual, (1 - from) * usual)(v) + 1);
  if (!turned) left = Math.max(left, ...overhangs(0));
  const right = Math.max(0.5 * em, ...(turned ? [] : overhangs(1)));
  const bottom = (turned ? widest(x) + 0.7 * em : 1.6 * em) + (x.label ? 1.35 * em : 0);
  const least = Math.max(usual, turned ? width : named, measure(x.label, em) - Math.min(left, 2 * right));
  const tall = y.named ? Math.min(30 * em, (1.25 * tickSize(em)) / spacing(y)) : 0;
  return { left, right, bottom, least, tall, title, aspect, turned };
}

/** Split panels of these widths into as few rows as fit, and as even. @param {number[]} widths @param {number} room
 * @returns {{cost: number, counts: number[]}} */
function rowsOf(widths, room) {
  let best = { cost: widths.length ? Infinity : 0, counts: /** @type {number[]} */ ([]) };
  for (let count = 1; count <= widths.length; count++) {
    const spare = 1 - sum(widths.slice(0, count)) / room;
    if (spare < 0 && count > 1) break;
    const rest = rowsOf(widths.slice(count), room);
    if (10 + spare ** 2 + rest.cost < best.cost)
      best = { cost: 10 + spare ** 2 + rest.cost, counts: [count, ...rest.counts] };
  }
  return best;
}

/** Share out `room` by weight, with nobody under their least.
 * @param {number} room @param {number[]} weights @param {number[]} leasts @returns {number[]} */
function shares(room, weights, leasts) {
  const free = weights.map((weight) => weight > 0);
  for (;;) {
    const unit = (room - sum(leasts.filter((_, i) => !free[i]))) / sum(weights.filter((_, i) => free[i]));
    const short = free.findIndex((open, i) => open && unit * weights[i] < leasts[i]);
    if (short < 0) return weights.map((weight, i) => (free[i] ? unit * weight : leasts[i]));
    free[short] = false;
  }
}

/** Where each panel goes. With a `height`, the rows fill it.
 * @param {Panel[]} panels @param {number} width @param {number} height @param {number} em @param {Measure} measure */
function arrange(panels, width, height, em, measure) {
  const [gap, top] = [0.9 * em, 1.9 * em];
  const all = panels.map((panel, i) => {
    const need = needs(panel, panels.length <= (i ? 2 : 3), width, em, measure);
    const margins = need.left + need.right;
    return { ...need, panel, margins, least: Math.min(width, Math.max(need.least + margins, need.title)) - margins };
  });
  const { counts } = rowsOf(
    all.map((each) => each.least + each.margins + gap),
    width + gap,
  );
  /** @type {Place[]} */
  const places = [];
  let y = 0;
  for (const count of counts) {
    const row = all.slice(places.length, places.length + count);
    const room = width - gap * (count - 1) - sum(row.map((each) => each.margins));
    const bottom = Math.max(...row.map((each) => each.bottom));
    const leasts = row.map((each) => each.least);
    let widths = shares(
      room,
      row.map((each) => each.panel.width),
      leasts,
    );
    let h = counts.length > 1 || width < 34 * em ? 14.5 * em : 19.5 * em;
    h = height
      ? (height - gap * (counts.length - 1)) / counts.length - top - bottom
      : Math.max(h, ...row.map((each) => each.tall));
    // Axes with one scale set the row's height, so that every panel in it lines up.
    const square = row.map((each) => each.aspect > 0 && (!each.panel.bare || count === 1));
    if (square.includes(true)) {
      const others = sum(widths.map((w, i) => (square[i] ? 0 : Math.max(leasts[i], 0.75 * w))));
      const aspects = row.map((each, i) => (square[i] ? each.aspect : 0));
      const floors = leasts.map((least, i) => (square[i] ? Math.max(0, row[i].title - row[i].margins) : least));
      const most = shares(
        room - others,
        aspects,
        floors.map((floor, i) => (square[i] ? floor : 0)),
      );
      h = Math.min(height || count > 1 ? h : 19.5 * em, ...most.map((w, i) => (square[i] ? w / aspects[i] : Infinity)));
      widths = shares(
        room,
        row.map((each, i) => (square[i] ? 0 : each.panel.width)),
        floors.map((w, i) => Math.max(w, h * aspects[i])),
      );
    }
    const spare = (room - sum(widths)) / (count + 1);
    let x = spare;
    row.forEach((each, i) => {
      const w = each.aspect ? Math.min(widths[i], h * each.aspect) : widths[i];
      const own = each.aspect ? w / each.aspect : h;
      const [left, right] = [x, x + each.margins + widths[i]];
      places.push({
        x: x + each.left + (widths[i] - w) / 2,
        y: y + top + (h - own) / 2,
        w,
        h: own,
        left,
        right,
        turned: each.turned,
        top: y,
      });
      x = right + gap + spare;
    });
    y += top + h + bottom + gap;
  }
  return { places, height: y - gap };
}

// Marks

const ink = (/** @type {string} */ role) => `var(--${role})`;
const shade = (/** @type {string} */ role, /** @type {number} */ strength) =>
  `color-mix(in srgb, ${ink(role)} ${Math.round(100 * strength)}%, var(--paper))`;
const corners = (/** @type {number} */ count, /** @type {number} */ turn, /** @type {number[]} */ ...radii) =>
  Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * (i / count + turn), radii[i % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
/** @type {Record<string, number[][]>} */
const MARKERS = {
  s: corners(4, 1 / 8, 1.3),
  D: corners(4, 0, 1.35),
  "^": corners(3, 0, 1.3),
  ">": corners(3, 1 / 4, 1.3),
  v: corners(3, 1 / 2, 1.3),
  "<": corners(3, 3 / 4, 1.3),
  "*": corners(10, 0, 1, 0.42),
};

/** A marker's outline, to follow a move to its center. @param {string} marker @param {number} radius */
function outline(marker, radius) {
  const r = +radius.toFixed(2);
  if (marker === "o") return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  if (marker === "x") return `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  const steps = MARKERS[marker].map((corner, i, ring) =>
    corner.map((v, j) => (r * (v - (ring[i - 1]?.[j] ?? 0))).toFixed(2)),
  );
  return `m${steps.flat().join(" ")}z`;
}

/** @typedef {{X: (value: number) => number, Y: (value: number) => number, point: number}} Pen */

/** @param {number[]} x @param {number[]} y @param {Pen} pen */
const joined = (x, y, { X, Y }) => `M${x.map((value, i) => `${X(value)} ${Y(y[i])}`).join("L")}`;
/** @param {Mark} mark @param {Pen} pen @returns {string[]} */
const pieces = (mark, pen) =>
  mark.x.map((/** @type {number[]} */ x, /** @type {number} */ i) => joined(x, mark.y[i], pen));

/** @type {Record<string, (mark: Mark, pen: Pen) => Shape[]>} */
const KINDS = {
  line(mark, pen) {
    const width = mark.width * pen.point;
    const dash = mark.dash.map((/** @type {number} */ length) => length * width).join(" ");
    const style = `fill:none;stroke:${ink(mark.color)};stroke-opacity:${mark.alpha};stroke-width:${width};
      ${dash ? `stroke-dasharray:${dash}` : "stroke-linecap:round"}`;
    // Faint lines are kept apart, so that they darken where they cross.
    return (mark.alpha < 1 ? pieces(mark, pen) : [pieces(mark, pen).join("")]).map((d) => ["path", { d, style }]);
  },
  dots(mark, { X, Y, point }) {
    const shape = outline(mark.marker, (mark.size * point) / 2);
    const style =
      mark.hollow || mark.marker === "x"
        ? `fill:none;stroke:${ink(mark.color)};stroke-width:${1.3 * point}`
        : `fill:${ink(mark.color)};fill-opacity:${mark.alpha};stroke:var(--paper);paint-order:stroke;
          stroke-width:${mark.size > 5.5 ? 1.2 * point : 0}`;
    // Dealt into a few paths, a crowd shows its density at a small part of the cost of an element for each dot.
    const hands = Array(Math.min(8, mark.x.length)).fill("");
    mark.x.forEach(
      (/** @type {number} */ x, /** @type {number} */ i) => (hands[i % 8] += `M${X(x)} ${Y(mark.y[i])}${shape}`),
    );
    return hands.map((d) => ["path", { d, style }]);
  },
  shapes(mark, pen) {
    const edge = mark.edge ? `stroke:${ink(mark.edge)};stroke-width:${pen.point}` : "";
    const fill = (/** @type {number} */ i) => (mark.shades ? shade(mark.color, mark.shades[i]) : ink(mark.color));
    const faint = `fill-opacity:${mark.alpha};stroke-opacity:${Math.min(1, 1.6 * mark.alpha)}`;
    return pieces(mark, pen).map((d, i) => ["path", { d: `${d}z`, style: `fill:${fill(i)};${faint};${edge}` }]);
  },
  region: (mark, pen) => [
    ["path", { d: pieces(mark, pen).join(""), style: `fill:${ink(mark.color)};fill-opacity:${mark.alpha}` }],
  ],
  arrow(mark, { X, Y, point }) {
    const [[x0, x1], [y0, y1]] = [mark.x.map(X), mark.y.map(Y)];
    const length = Math.hypot(x1 - x0, y1 - y0) || 1;
    const [u, v] = [x1 - x0, y1 - y0].map((side) => (side / length) * Math.min(length, 8 * point));
    const [x, y] = [x1 - u, y1 - v];
    return [
      ["path", { d: `M${x0} ${y0}L${x} ${y}`, style: `stroke:${ink(mark.color)};stroke-width:${2 * point}` }],
      [
        "path",
        { d: `M${x1} ${y1}L${x + v / 2} ${y - u / 2}L${x - v / 2} ${y + u / 2}z`, style: `fill:${ink(mark.color)}` },
      ],
    ];
  },
  raster: (mark, { X, Y }) =>
    mark.rows.flatMap((/** @type {number[]} */ row, /** @type {number} */ i) =>
      row.map((value, j) => {
        const [x, y] = [mark.x + j, mark.y + i];
        const d = `M${X(x - 0.5)} ${Y(y - 0.5)}H${X(x + 0.5)}V${Y(y + 0.5)}H${X(x - 0.5)}z`;
        return [
          "path",
          { d, style: `shape-rendering:crispEdges;fill:${shade(mark.colors[+(value >= 0)], Math.abs(value))}` },
        ];
      }),
    ),
};

/** A small picture of a line, dots or both, as in a legend. @param {Mark[]} marks @param {number} em */
export function sample(marks, em) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const width = marks.some((mark) => mark.kind === "line") ? 2.1 : 1.3;
  svg.setAttribute("viewBox", `0 0 ${width * em} ${1.4 * em}`);
  svg.setAttribute("style", `width:${width}em;height:1.4em`);
  svg.setAttribute("aria-hidden", "true");
  const pen = { X: (/** @type {number} */ x) => x * width * em, Y: () => 0.7 * em, point: POINT * em };
  const places = /** @type {Record<string, Mark>} */ ({
    line: { x: [[0.1, 0.9]], y: [[0, 0]] },
    dots: { x: [0.5], y: [0] },
  });
  patch(
    svg,
    marks.flatMap((mark) => KINDS[mark.kind]({ ...mark, ...places[mark.kind] }, pen)),
  );
  return svg;
}

// The page

/** @type {WeakMap<Element, Shape>} */
const shown = new WeakMap();

/** Make an element's children these shapes, touching only what differs. @param {Element} parent @param {Shape[]} shapes */
function patch(parent, shapes) {
  shapes.forEach((shape, i) => {
    const [tag, attributes, content] = shape;
    let node = parent.children[i];
    let before = node && shown.get(node);
    if (before === shape) return;
    if (before?.[0] !== tag || Object.keys(before[1]).some((name) => !(name in attributes))) {
      const fresh = document.createElementNS("http://www.w3.org/2000/svg", tag);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      [node, before] = [fresh, undefined];
    }
    for (const name in attributes)
      if (before?.[1][name] !== attributes[name]) node.setAttribute(name, `${attributes[name]}`);
    if (typeof content !== "string") patch(node, content ?? []);
    else if (before?.[2] !== content) node.textContent = content;
    shown.set(node, shape);
  });
  while (parent.children.length > shapes.length) parent.lastElementChild?.remove();
}

/** @template {keyof HTMLElementTagNameMap} K
 * @param {Element} parent @param {K} tag @param {string} className @param {string} [text] */
export function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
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
      const before = /** @type {Record<string, number>} */ ({ left: 0, center: 0.5, right: 1 })[mark.align];
      const x = Math.max(place.x + 1, Math.min(pen.X(mark.x) - before * width, place.right - width - 1));
      const heights = [0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 2, -2].map((lines) =>
        Math.max(place.y + 0.55 * size, Math.min(pen.Y(mark.y) + lines * size, place.y + place.h - 0.55 * size)),
      );
      const clear = (/** @type {number} */ y) =>
        taken.every((box) => x > box.x + box.w || x + width < box.x || Math.abs(y - box.y) > 0.47 * (size + box.h));
      const y = heights.find(clear) ?? heights[0];
      taken.push({ x, y, w: width, h: size });
      const style = `fill:${ink(mark.color)};font-size:${size}px;font-weight:${mark.bold ? 600 : 400}`;
      over.push(["text", { x, y: y + 0.35 * size, style }, mark.words]);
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
