// The report's page: the network view, and what leads to it from the other sections.

import { watchFigures } from "./enlarging.js";
import { mountNetwork } from "./network/view.js";
import { say, verdictName } from "./network/words.js";
import { watchTables } from "./sorting.js";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// From bytes, a font is ready at once, and so before the labels are measured.
for (const [family, encoded] of data.fonts) {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  document.fonts.add(new FontFace(family, bytes));
}
const view = mountNetwork(byId("explorer"), data);

function explainMarks() {
  const marked = new Set(data.themes.verdict.filter((_, row) => data.themes.dashes[row].length));
  const rim = (word) => {
    if (word === "tentative") return say("A dashed rim: tentative.");
    if (word === "unstable") return say("A dotted rim: unstable.");
    return say("A dash-dotted rim: {verdict}.", { verdict: verdictName(word) });
  };
  const sentences = [
    say("Area shows {size}, and thicker lines are stronger links.", { size: data.sizedBy }),
    ...[...marked].map(rim),
    data.nodes.community.includes(0) ? say("Grey terms: {kind}.", { kind: data.themeless }) : "",
  ];
  byId("marks").textContent = sentences.join(say("{one} {next}", { one: "", next: "" })).trim();
}

async function copyMethods() {
  const [source, control] = [byId("methods-text"), byId("copy")];
  const name = (control.dataset.name ??= control.textContent);
  let copied = true;
  try {
    if (window !== window.top) throw new Error("A notebook's frame has no clipboard.");
    await navigator.clipboard.writeText(source.innerText);
  } catch {
    getSelection().selectAllChildren(source);
    copied = document.execCommand("copy");
  }
  const outcome = copied ? say("Copied") : say("Selected: now copy it");
  byId("status").textContent = control.textContent = outcome;
  setTimeout(() => (control.textContent = name), 2500);
}

async function followLink(event) {
  const link = event.target.closest("[data-node], [data-theme], [data-subtheme]");
  const { node, theme, subtheme } = link?.dataset ?? {};
  if (link) {
    byId("network").scrollIntoView();
    if (node) view.select([...data.nodes.id, ...data.others.id][node]);
    else if (theme) view.isolate(Number(theme));
    else await view.open(...subtheme.split(".").map(Number));
    byId("panel").querySelector("h2").focus({ preventScroll: true });
  }
  // In a notebook's frame, an anchor would load the notebook's own address.
  const anchor = event.target.closest("nav a");
  if (anchor && window !== window.top) {
    event.preventDefault();
    byId(anchor.hash.slice(1)).scrollIntoView();
  }
}

byId("copy").onclick = copyMethods;
document.addEventListener("click", followLink);
addEventListener("beforeprint", () => {
  view.drawOn(byId("printed"));
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
explainMarks();
watchFigures();
watchTables();
