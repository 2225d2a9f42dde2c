// Shows one screen at a time, by the address's #name, and keeps it up with the study.
//
// A screen has an `element` and `refresh(study)`. That is called when it comes into view or the
// study changes, if it has not seen this revision yet; with `followsStability`, also when that arrives.

import { createBar } from "./bar.js";
import { hasCorpus, isText } from "./parts/options.js";
import { briefScreen } from "./screens/brief.js";
import { conceptsScreen } from "./screens/concepts.js";
import { dataScreen } from "./screens/data.js";
import { finishScreen } from "./screens/finish.js";
import { groupsScreen } from "./screens/groups.js";
import { keywordsScreen } from "./screens/keywords.js";
import { mapScreen } from "./screens/map.js";
import { networkScreen } from "./screens/network.js";
import { recordsScreen } from "./screens/records.js";
import { startScreen } from "./screens/start.js";
import { tablesScreen } from "./screens/tables.js";
import { keepPolling, on, openStudy, store } from "./store.js";
import { language, t } from "./words.js";

const hasText = (study) => hasCorpus(study) && (isText(study) || study.fields.includes("abstract"));

// Each has a title, what makes it, and perhaps a test of whether a study has it.
const SCREENS = new Map([
  ["data", [t("Data"), dataScreen, hasCorpus]],
  ["records", [t("Records"), recordsScreen, hasCorpus]],
  ["map", [t("Map"), () => (store.study.hasCorpus ? mapScreen() : networkScreen())]],
  ["concepts", [t("Concepts"), conceptsScreen, hasCorpus]],
  ["keywords", [t("Keywords"), keywordsScreen, hasCorpus]],
  ["brief", [t("Brief"), briefScreen, hasText]],
  ["groups", [t("Compare"), groupsScreen, hasCorpus]],
  ["tables", [t("Tables"), tablesScreen]],
  ["finish", [t("Finish"), finishScreen]],
]);

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
const byId = (id) => document.getElementById(id);
const titles = [...SCREENS].map(([key, [title]]) => [key, title]);
const markTab = createBar(byId("bar"), byId("warning"), titles);
const start = startScreen();
const made = new Map();
let studyId = null;

function screenOf(key) {
  if (!made.has(key)) {
    made.set(key, SCREENS.get(key)[1]());
    byId("screens").append(made.get(key).element);
  }
  return made.get(key);
}

function show() {
  const study = openStudy();
  if (study?.id !== studyId) {
    for (const screen of made.values()) screen.destroy?.();
    made.clear();
    byId("screens").replaceChildren(start.element);
    studyId = study?.id;
  }
  const asked = location.hash.slice(1);
  const offered = [...SCREENS.keys()].filter(
    (key) => study && (SCREENS.get(key)[2]?.(study) ?? true),
  );
  const key = !study || asked === "start" ? "start" : offered.includes(asked) ? asked : "map";
  const screen = key === "start" ? start : screenOf(key);
  const wasHidden = screen.element.hidden;
  for (const one of [start, ...made.values()]) one.element.hidden = one !== screen;
  markTab(key, offered);
  const version = screen.followsStability ? study.stamp : study?.revision;
  if (screen === start ? wasHidden : screen.version !== version) screen.refresh(study);
  screen.version = version;
}

document.fonts.addEventListener("loadingdone", () => document.body.classList.add("font-arrived"));
addEventListener("hashchange", show);
addEventListener("show-records", ({ detail }) => {
  screenOf("records").limitTo(detail);
  location.hash = "records";
});
start.element.hidden = true;
await keepPolling();
on("study", show);
show();
