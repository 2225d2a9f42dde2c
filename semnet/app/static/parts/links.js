// A message names a control or a table by its label in quotation marks. That becomes a link to it.

import { button } from "../../report/network/dom.js";
import { words } from "../words.js";

const PATIENCE_MS = 3000;

const targets = (labels, screenOf) =>
  Object.entries(labels).map(([name, label]) => [`“${label}”`, { name, screen: screenOf(name) }]);
// Of two options that share a control, the first is its name.
const TARGETS = new Map([
  ...targets(words.tables, () => "tables"),
  ...targets(words.labels, (name) => words.screens[name]).reverse(),
]);
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const LABELS = new RegExp(`(${[...TARGETS.keys()].map(escaped).join("|")})`);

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

export const linked = (text) =>
  text
    .split(LABELS)
    .map((part, at) => (at % 2 ? button("plain remedy", () => reveal(TARGETS.get(part)), part) : part));
