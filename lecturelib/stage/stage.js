// The projector's page. Where it stands is kept in its address and by the server, so that neither a reload nor a
// restart loses the place.

import { add, part } from "../live/dom.js";
import { FigureView } from "../live/view.js";
import { listenToKeys } from "./keys.js";

/**
 * @typedef {Record<string, any>} Values
 * @typedef {{figure: string, lesson: string, title: string, ask: string, vote: string[], right: number | null,
 *   answer: string, notes: string, picture: Values | null, reveal: Values[]}} Step
 * @typedef {object} Place
 * @property {number} at The step.
 * @property {number} beat How many clicks into it.
 * @property {boolean} [answered] Whether the answer is on show. If not given, it is at a reveal.
 * @property {Values} [values] The figure's. If not given, they are the plan's.
 * @property {string} [figure] Its name, by which a step is found again after a change to the course.
 */

const WATCH = 1000; // ms between one word with the server and the next

/** @type {{steps: Step[], start: number, planned: boolean, then: string, edition: string, place: Place | null}} */
const about = JSON.parse(part(document, "#about").textContent ?? "");
const { steps, planned } = about;
const menu = /** @type {HTMLSelectElement} */ (part(document, "select"));
menu.append(...steps.map(({ lesson, title }) => new Option(`${lesson} · ${title}`)));

/** @type {FigureView | undefined} */
let view;
/** @type {Place} */
let place = { at: -1, beat: 0 };
const here = () => (place.at < 0 ? undefined : { ...place, values: view?.values, figure: steps[place.at].figure });

/** Say what is wrong, or with "", nothing. @param {string} selector @param {string} words */
function alarm(selector, words) {
  Object.assign(part(document, selector), { textContent: words, hidden: !words });
}

const python = {
  waiting: "Waiting for the server.",
  async call(/** @type {Record<string, any>} */ message) {
    const response = await fetch(location.search, { method: "POST", body: JSON.stringify(message) }).catch(() => {});
    const reply = response?.ok ? await response.json().catch(() => {}) : undefined;
    if (reply) alarm(".lost", "");
    else if (response) alarm(".lost", "This address is out of date. Open the one that lecturelib present printed.");
    else alarm(".lost", "The server has stopped. Run the same command again, and this page will go on by itself.");
    if (reply?.error) part(document, "main").dataset.error = `This figure cannot be drawn. ${reply.error}`;
    if (reply?.news && message.key === view?.output.key) view?.hear(reply.news);
    if (reply?.edition) alarm(".fault", reply.fault);
    if (reply?.edition && reply.edition !== about.edition) {
      remember();
      location.reload();
    }
    return reply?.answer;
  },
};
const watch = () => python.call({ do: "watch", edition: about.edition, place: here() });
setInterval(watch, WATCH);

function remember() {
  if (here()) history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(here()))}`);
}

/** What each press of the clicker brings, within a step. @param {number} at */
function beats(at) {
  if (!planned) return ["free"];
  const { vote, reveal } = steps[at];
  const kinds = ["question", ...(vote.length ? ["vote"] : []), ...reveal.map(() => "reveal")];
  return at === steps.length - 1 ? [...kinds, "end"] : kinds;
}

let remembering = 0;
/** Put a figure on the page, in the place of the last. @param {string} name */
async function open(name) {
  const main = part(document, "main");
  view?.close();
  main.replaceChildren();
  delete main.dataset.error;
  const output = await python.call({ do: "open", name });
  view = output && new FigureView(output, { id: "", needs: "", awake: true, python, wake: async () => {} });
  if (!view) return;
  main.append(view.root);
  await view.adopt(output, true);
  view.onchange = () => {
    clearTimeout(remembering);
    remembering = window.setTimeout(remember, 60);
  };
}

/** The question, the vote and the answer, as they stand at this place. @param {Place} place */
function write({ at, beat, answered }) {
  const [step, kind] = [steps[at], beats(at)[beat]];
  const ended = kind === "end";
  const options = part(document, ".vote");
  options.replaceChildren();
  if (kind === "vote" || kind === "reveal") {
    step.vote.forEach((option, i) => add(options, "li", answered && i === step.right ? "right" : "", option));
  }
  part(document, ".question").textContent = ended ? "That is the end of the plan." : step.ask;
  part(document, ".answer").textContent = answered && !ended ? step.answer : "";
  part(document, ".reveal").textContent = answered ? "Hide" : "Answer";
  part(document, ".notes").textContent = ended ? about.then && `Afterward: ${about.then}` : step.notes;
  part(document, ".count").textContent = `${at + 1} of ${steps.length}`;
  menu.selectedIndex = at;
  const blind = ended || !step.picture;
  const asking = blind ? "asking blind" : "asking";
  document.body.dataset.beat = kind === "reveal" || kind === "free" ? kind : asking;
}

/** @param {Place} to */
async function show({ at, beat, answered, values }) {
  const [step, kind] = [steps[at], beats(at)[beat]];
  document.body.dataset.beat = "changing"; // No picture may stand beside the wrong question.
  view?.live.player?.pause();
  if (at !== place.at || !view) await open(step.figure);
  const planValues = kind === "reveal" ? step.reveal[beat - beats(at).indexOf("reveal")] : step.picture;
  const wanted = values ?? (kind === "free" ? step.reveal[0] : planValues);
  if (wanted) await view?.live.ask({ do: "set", values: wanted });
  place = { at, beat, answered: answered ?? kind === "reveal" };
  write(place);
  remember();
  watch();
}

let turn = Promise.resolve();
/** Presses are carried out in order, however fast they come. @param {() => Place | undefined} whereTo */
function go(whereTo) {
  turn = turn.then(async () => {
    const to = whereTo();
    if (to) await show(to);
  });
}

function next() {
  const { at, beat } = place;
  if (beat + 1 < beats(at).length) return { at, beat: beat + 1 };
  return at + 1 < steps.length ? { at: at + 1, beat: 0 } : undefined;
}

function back() {
  const { at, beat } = place;
  if (beat > 0) return { at, beat: beat - 1 };
  return at > 0 ? { at: at - 1, beat: beats(at - 1).length - 1 } : undefined;
}

function revealed() {
  const first = beats(place.at).indexOf("reveal");
  if (place.beat < first) return { at: place.at, beat: first };
  return { ...place, answered: !place.answered, values: view?.values };
}

/** A place that was kept, if the course still has it. @param {Place | null | undefined} kept */
function found(kept) {
  if (!kept) return undefined;
  const at = steps[kept.at]?.figure === kept.figure ? kept.at : steps.findIndex(({ figure }) => figure === kept.figure);
  if (at < 0) return undefined;
  return beats(at)[kept.beat] ? { ...kept, at } : { at, beat: 0 };
}

/** @returns {Place | undefined} */
function inAddress() {
  try {
    return JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined;
  }
}

part(document, ".next").onclick = () => go(next);
part(document, ".back").onclick = () => go(back);
part(document, ".reveal").onclick = () => go(revealed);
menu.onchange = () => {
  const at = menu.selectedIndex;
  menu.blur();
  go(() => ({ at, beat: 0 }));
};
const beginning = { at: about.start, beat: 0 };
listenToKeys(() => go(() => beginning));
go(() => found(inAddress()) ?? found(about.place) ?? beginning);
