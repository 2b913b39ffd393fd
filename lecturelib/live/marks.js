// Each kind of mark as SVG shapes.

import { patch } from "./dom.js";

/**
 * @typedef {import("./figure.js").Mark} Mark
 * @typedef {import("./dom.js").Shape} Shape
 */

export const POINT = 1 / 11.5; // of the figure's font size

export const ink = (/** @type {string} */ role) => `var(--${role})`;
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
export const KINDS = {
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
