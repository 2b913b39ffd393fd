// A figure's sliders, menus and switches, as the browser's own inputs.

import { add } from "./dom.js";

/**
 * @typedef {{kind: string, label: string, low: number, high: number, step: number, log: boolean, digits: number,
 *   whole: boolean, ends: string[]}} Control
 */

/** Add a control, and return a way to show a value in it.
 * @param {HTMLElement} parent @param {Control} control @param {(value: any) => void} moved
 * @returns {(value: any) => void} */
export function addControl(parent, control, moved) {
  const box = add(parent, control.kind === "Slider" ? "div" : "label", `control ${control.kind}`);
  add(box, "span", "", control.label);
  if (control.kind === "Choice") {
    const menu = add(box, "select", "");
    menu.append(...control.ends.map((option) => new Option(option, option)));
    menu.onchange = () => moved(menu.value);
    return (value) => (menu.value = value);
  }
  const input = add(box, "input", "");
  if (control.kind === "Switch") {
    input.type = "checkbox";
    input.onchange = () => moved(input.checked);
    return (value) => (input.checked = value);
  }
  const { label, low, high, step, log, digits, whole } = control;
  const place = log ? Math.log10 : Number;
  const inRange = (/** @type {number} */ value) => Math.max(low, Math.min(high, value));
  // The input counts steps, so that both ends can be reached whatever the rounding.
  const steps = Math.ceil((place(high) - place(low)) / step - 1e-9);
  Object.assign(input, { type: "range", min: 0, max: steps, ariaLabel: label });
  const readout = Object.assign(add(box, "input", "readout"), { ariaLabel: `${label}, as a number` });
  let shown = low;
  const show = (/** @type {number} */ value) => {
    const short = Number((shown = value).toPrecision(6));
    const words = short && Math.abs(short) < 1e-4 ? short.toExponential() : `${short}`;
    readout.value = input.ariaValueText = words.replaceAll("-", "−");
    input.valueAsNumber = value >= high ? steps : Math.round((place(value) - place(low)) / step);
  };
  input.oninput = () => {
    const at = Number((place(low) + input.valueAsNumber * step).toFixed(12));
    moved(inRange(Number((log ? 10 ** at : at).toPrecision(digits))));
  };
  readout.onchange = () => {
    const typed = Number(readout.value.replaceAll("−", "-").replace(",", ".").trim() || NaN);
    if (Number.isNaN(typed)) show(shown);
    else moved(inRange(whole ? Math.round(typed) : typed));
  };
  return show;
}
