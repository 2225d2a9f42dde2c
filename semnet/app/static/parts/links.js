// A message names a control or a table by its label in quotation marks. That becomes a link to it.

import { aside, button, element } from "../../report/network/dom.js";
import { usualWords, words } from "../words.js";

const PATIENCE_MS = 3000;

const named = (labels, screenOf) =>
  Object.entries(labels).map(([name, label]) => [`“${label}”`, { name, screen: screenOf(name) }]);
// Of two options that share a control, the first is its name.
const targetsIn = ({ tables, labels, screens }) => [
  ...named(tables, () => "tables"),
  ...named(labels, (name) => screens[name]).reverse(),
];

const shownScreen = () => document.querySelector("#screens > :not([hidden])");
const controlOf = (name) => shownScreen().querySelector(`[name="${name}"]`);

async function reveal({ name, screen }) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A table may have the name of an option, and a control may be on more than one screen.
  const isTable = screen === "tables";
  if ((isTable || !controlOf(name)) && location.hash !== `#${screen}`) {
    location.hash = screen;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }
  shownScreen().dispatchEvent(new CustomEvent("reveal", { detail: name }));
  if (isTable) return;
  const end = Date.now() + PATIENCE_MS;
  while (!controlOf(name) && Date.now() < end) await new Promise(requestAnimationFrame);
  const control = controlOf(name);
  if (!control) return;
  control.closest("details")?.toggleAttribute("open", true);
  control.scrollIntoView({ block: "center" });
  control.focus({ focusVisible: true });
  control.closest(".field")?.animate([{ background: "#ffe9a8" }, {}], 2500);
}

export function linked(text) {
  const targets = new Map([usualWords, words].flatMap(targetsIn));
  const remedy = (label) => button("plain remedy", () => reveal(targets.get(label)), label);
  return text.split(/(“(?:[^“”]|“[^“”]*”)*”)/).map((part) => (targets.has(part) ? remedy(part) : part));
}

export const problem = (text) => element("p", { className: "problem", role: "alert" }, linked(text));
export const noteList = (notes) => notes.map((note) => aside(linked(note)));
export const paragraphs = (texts) => texts.map((text) => element("p", {}, linked(text)));
