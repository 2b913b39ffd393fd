// The projector's page. Where it stands is kept in the address, so that a reload comes back to it.

import { add, part } from "../live/dom.js";
import { FigureView } from "../live/view.js";
import { listenToKeys } from "./keys.js";

/**
 * @typedef {Record<string, any>} Values
 * @typedef {{figure: string, lesson: string, title: string, ask: string, vote: string[], answer: string,
 *   picture: Values | null, reveal: Values[]}} Step
 */

/** @type {{steps: Step[], start: number, planned: boolean}} */
const { steps, start, planned } = JSON.parse(part(document, "#about").textContent ?? "");
const menu = /** @type {HTMLSelectElement} */ (part(document, "select"));
menu.append(...steps.map(({ lesson, title }) => new Option(`${lesson} · ${title}`)));

/** @type {FigureView | undefined} */
let view;
let [at, beat, answered, turn] = [-1, 0, false, Promise.resolve()];

const python = {
  waiting: "Waiting for the server.",
  async call(/** @type {Record<string, any>} */ message) {
    const reply = await fetch(location.search, { method: "POST", body: JSON.stringify(message) })
      .then((response) => response.json())
      .catch(() => undefined);
    part(document, ".lost").hidden = Boolean(reply);
    if (reply?.error) part(document, "main").dataset.error = `This figure cannot be drawn. ${reply.error}`;
    if (reply?.news && message.key === view?.output.key) view?.hear(reply.news);
    return reply?.answer;
  },
};
setInterval(() => python.call({}), 2000);

/** What each press of the clicker brings, within a step. @param {Step} step */
const beats = (step) =>
  planned ? ["question", ...(step.vote.length ? ["vote"] : []), ...step.reveal.map(() => "reveal")] : ["free"];

const remember = () =>
  view && history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify([at, beat, answered, view.values]))}`);
let remembering = 0;

/** @param {number} to @param {number} toBeat @param {boolean} [answer] @param {Values} [values] */
async function show(to, toBeat, answer, values) {
  const step = steps[to];
  const kind = beats(step)[toBeat];
  const asking = ["question", "vote"].includes(kind);
  document.body.dataset.beat = "changing"; // No picture may stand beside the wrong question.
  if (to !== at || !view) {
    view?.close();
    part(document, "main").replaceChildren();
    delete part(document, "main").dataset.error;
    const output = await python.call({ do: "open", name: step.figure });
    view = output && new FigureView(output, { id: "", needs: "", awake: true, python, wake: async () => {} });
    if (view) {
      part(document, "main").append(view.root);
      await view.adopt(output, true);
      view.onchange = () => {
        clearTimeout(remembering);
        remembering = window.setTimeout(remember, 60);
      };
    }
  }
  values ??= asking ? (step.picture ?? undefined) : step.reveal[toBeat - beats(step).indexOf(kind)];
  if (values) await view?.live.ask({ do: "set", values });
  [at, beat, answered, menu.selectedIndex] = [to, toBeat, answer ?? kind === "reveal", to];
  document.body.dataset.beat = asking ? (step.picture ? "asking" : "asking blind") : kind;
  part(document, ".question").textContent = step.ask;
  part(document, ".vote").replaceChildren();
  for (const option of kind === "vote" ? step.vote : []) add(part(document, ".vote"), "li", "", option);
  part(document, ".answer").textContent = answered ? step.answer : "";
  part(document, ".reveal").textContent = answered ? "Hide" : "Answer";
  remember();
}

/** Presses are carried out in order, however fast they come. @param {() => Promise<unknown> | unknown} action */
const inTurn = (action) => () => void (turn = turn.then(action).then(() => {}));

part(document, ".next").onclick = inTurn(() =>
  beat + 1 < beats(steps[at]).length ? show(at, beat + 1) : at + 1 < steps.length && show(at + 1, 0),
);
part(document, ".back").onclick = inTurn(() =>
  beat ? show(at, beat - 1) : at && show(at - 1, beats(steps[at - 1]).length - 1),
);
part(document, ".reveal").onclick = inTurn(() => {
  const first = beats(steps[at]).indexOf("reveal");
  return beat < first ? show(at, first) : show(at, beat, !answered, view?.values);
});
menu.onchange = () => {
  const to = menu.selectedIndex;
  menu.blur();
  inTurn(() => show(to, 0))();
};
listenToKeys();

try {
  const [to, toBeat, answer, values] = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  if (!beats(steps[to])[toBeat]) throw new RangeError();
  inTurn(() => show(to, toBeat, answer, values))();
} catch {
  inTurn(() => show(start, 0))();
}
