// The notebook as a figure's host: anywidget carries the messages, and the controls are ipywidgets.

import { keepKeys } from "./keys.js";
import { LiveFigure } from "./live.js";

const WAITING =
  "Waiting for Python, which is busy or has stopped. The picture shows the earlier values. If no cell is running, run this one again.";
const GONE = "The kernel has stopped, so this figure cannot move. To wake it, run the cells down to this one again.";

/** @typedef {{id: string, digits?: number, low: number, high: number}} Control */

/** A step of a log slider is a number like 0.102329…. Before it is sent, cut it to the digits that tell steps apart.
 * @param {any} slider @param {Control} control */
function keepStepsShort(slider, { digits, low, high }) {
  slider.on("change:value", (/** @type {any} */ _, /** @type {number} */ value, /** @type {any} */ options) => {
    const view = options?.updated_view; // Only the hand sets this: not Python, and not a typed number.
    const short = Math.max(
      low,
      Math.min(high, Math.abs(value) < 1e-12 && low <= 0 ? 0 : Number(value.toPrecision(digits))),
    );
    if (!view || short === value) return;
    slider.set("value", short, options);
    if (view.readout) view.readout.textContent = view.valueToString(short);
  });
}

/** Hold a slider's next value back until the frame for its last has come. @param {any} slider @param {any} model */
function pace(slider, model) {
  const save = slider.save_changes.bind(slider);
  let [sent, held] = [0, false];
  const release = () => {
    clearTimeout(sent);
    sent = 0;
    if (held) slider.save_changes();
  };
  slider.save_changes = (/** @type {any} */ callbacks) => {
    held = sent > 0;
    if (held) return;
    sent = window.setTimeout(release, 400); // A value that Python already has brings no frame.
    save(callbacks);
  };
  model.on("change:frame", release);
}

/** The controls' own models, by name. @param {any} model @returns {Promise<Record<string, any>>} */
async function controlsOf(model) {
  const controls = Object.entries(/** @type {Record<string, Control>} */ (model.get("controls")));
  const entries = controls.map(async ([name, control]) => {
    const widget = await model.widget_manager.get_model(control.id);
    if (control.digits && !widget.prepared) {
      widget.prepared = true; // A figure may be shown twice.
      keepStepsShort(widget, control);
      if (model.get("paced")) pace(widget, model);
    }
    return [name, widget];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Listen to the whole box that holds the picture, its controls and its presets.
 * @param {HTMLElement} el @param {LiveFigure} live @param {Record<string, any>} controls @param {AbortSignal} signal */
function listen(el, live, controls, signal) {
  const options = { capture: true, signal };
  /** The part of this figure that an event is in, if any. @param {Event} event @param {string} selector */
  const within = (event, selector) => {
    const part = event.target instanceof Element ? event.target.closest(selector) : null;
    return part?.closest(".live-figure")?.contains(el) ? part : null;
  };
  const interrupt = (/** @type {Event} */ event) => {
    if (within(event, ".live-controls, .live-presets, .scene-stage, .scene-points")) live.player?.pause();
  };
  for (const type of ["pointerdown", "keydown", "click"]) document.addEventListener(type, interrupt, options);
  document.addEventListener("click", (event) => within(event, ".live-presets button") && live.expect(), options);
  // ipywidgets gives a slider's handle no name for a screen reader.
  const name = (/** @type {Event} */ event) => {
    const label = within(event, ".live-controls > *")?.querySelector("label")?.textContent;
    if (label) within(event, "[role=slider]")?.setAttribute("aria-label", label);
  };
  document.addEventListener("focusin", name, options);
  keepKeys(el, ".live-figure", signal);

  // See control_widget in notebook.py. This is set on the page alone: Python need not hear of it.
  /** @type {any} */
  let dragged;
  const hold = (/** @type {Event} */ event) => {
    const widget = within(event, ".slider-container")?.closest(".live-controls > *");
    if (!widget?.parentElement) return;
    dragged = Object.values(controls)[[...widget.parentElement.children].indexOf(widget)];
    dragged?.set_state({ continuous_update: true });
  };
  const letGo = () => {
    const slider = dragged;
    dragged = undefined;
    setTimeout(() => slider !== dragged && slider?.set_state({ continuous_update: false }));
  };
  document.addEventListener("pointerdown", hold, options);
  for (const type of ["mouseup", "touchend", "touchcancel"]) document.addEventListener(type, letGo, options);
}

/** @param {{model: any, el: HTMLElement}} view */
async function render({ model, el }) {
  const controls = await controlsOf(model);
  /** @type {Map<number, (answer: any) => void>} */
  const asked = new Map();
  const valueOf = (/** @type {any} */ widget) =>
    widget.get("_options_labels")?.[widget.get("index")] ?? widget.get("value");
  const live = new LiveFigure(el.appendChild(document.createElement("div")), {
    send: (request) =>
      new Promise((done) => {
        const id = Math.random();
        asked.set(id, done);
        model.send({ id, request });
      }),
    played: (name, value) => controls[name].set_state({ value }),
    agrees: (values) => Object.entries(controls).every(([name, widget]) => valueOf(widget) === values[name]),
    waiting: WAITING,
  });
  model.on("msg:custom", (/** @type {{id: number, answer: string}} */ { id, answer }) => {
    asked.get(id)?.(JSON.parse(answer));
    asked.delete(id);
  });

  let [packed, still] = ["", /** @type {any} */ (null)];
  const show = () => {
    if (packed !== model.get("still")) still = JSON.parse((packed = model.get("still")));
    live.show(still, JSON.parse(model.get("frame")));
  };
  model.on("change:frame", show);
  show();

  const moved = () => live.watch(false);
  const gone = () => live.end(Object.values(controls).some((widget) => widget.comm_live === false) ? GONE : "");
  for (const widget of Object.values(controls))
    widget.on("change:value change:index", moved).on("comm_live_update", gone);
  const closing = new AbortController();
  listen(el, live, controls, closing.signal);
  return () => {
    closing.abort();
    for (const widget of Object.values(controls)) widget.off(null, moved).off(null, gone);
    live.close();
  };
}

export default { render };
