// The bar above every screen: the study's name, the screens, undo and redo, and whether it is saved.

import { box, button, element, fill, isolated, link } from "./parts/elements.js";
import { linked } from "./parts/links.js";
import { clearMessage, showFailure, showMessage } from "./parts/messages.js";
import { Refusal } from "./server.js";
import { edit, on, openStudy, store } from "./store.js";
import { language, switchLanguage, t } from "./words.js";

const actions = () => ({
  add_files: t("Files added"),
  drop: t("Dropped"),
  drop_keyword: t("Dropped"),
  reconsider: t("Taken back"),
  name_speaker: t("Speaker changed"),
  merge: t("Merged"),
  rename: t("Renamed"),
  split: t("Split off"),
  accept: t("Accepted"),
  reject: t("Rejected"),
  keep_whole: t("Kept whole"),
  leave_out: t("Left out"),
  take_back: t("Taken back"),
  set_list: t("List changed"),
  add_to_list: t("List changed"),
  screen: t("Setting changed"),
  options: t("Setting changed"),
  name_theme: t("Theme named"),
  name_subtheme: t("Subtheme made a theme"),
  move: t("Moved"),
  arrange: t("Arranged afresh"),
});

function inWords({ action, subject }) {
  const done = actions()[action] ?? t("Changed outside the workbench");
  return subject ? t("{done}: {subject}", { done, subject }) : done;
}

function troubleInWords() {
  const [study, { status, reachable, pending, lost }] = [openStudy(), store];
  if (reachable) {
    if (status?.unsaved) return t("Not saved. {unsaved}", status);
    if (!status?.trouble) return "";
    return t("Your edits are saved, but the results in the folder are behind. {trouble}", status);
  }
  if (!study) return t("The workbench has stopped. Start it again to go on.");
  return pending || lost || status?.unsaved
    ? t(
        "The workbench has stopped, and your last edit may be lost. Start it again, and open {name} under Your studies.",
        study,
      )
    : t(
        "The workbench has stopped. Your work is saved. Start it again, and open {name} under Your studies.",
        study,
      );
}

export function createBar(bar, warning, titles) {
  const name = element("a", { href: "#start", className: "study-name" });
  const icon = element("img", { src: "static/icon.svg", alt: "" });
  const home = element(
    "a",
    { href: "#start", className: "brand", title: t("Start or open a study") },
    icon,
    "semnet",
  );
  const tabs = titles.map(([key, title]) => element("a", { href: `#${key}` }, title));
  const steps = element("div", { className: "tabs", role: "navigation" }, tabs);
  const [undo, redo] = [
    button(t("Undo"), () => step("undo")),
    button(t("Redo"), () => step("redo")),
  ];
  const saved = element("span", { id: "saved" });
  const history = box("buttons", saved, undo, redo);
  const other = language === "zh" ? ["English", { lang: "en" }] : ["中文", { lang: "zh" }];
  fill(bar, home, name, steps, history, link(other[0], switchLanguage, other[1]));
  let known = null;

  async function step(action) {
    if (!(openStudy()?.[action] || store.pending) || !(await edit(action))) return;
    const what = store.study[action === "undo" ? "redo" : "undo"];
    if (!what) return;
    const words = { what: inWords(what) };
    showMessage(action === "undo" ? t("Undone. {what}", words) : t("Redone. {what}", words));
  }

  function showStudy() {
    const study = openStudy();
    steps.hidden = history.hidden = name.hidden = !study;
    if (!study) return void (document.title = "semnet");
    fill(name, isolated(study.name));
    name.title = study.folder;
    document.title = `${study.name} · semnet`;
    for (const [control, what] of [
      [undo, study.undo],
      [redo, study.redo],
    ]) {
      Object.assign(control, { ariaDisabled: String(!what), title: what ? inWords(what) : "" });
    }
    if (known?.id !== study.id) clearMessage();
    else if (known.folder !== study.folder) {
      showFailure(
        new Refusal(
          t("Another program has changed the study's folder. Your work goes on in {folder}", study),
        ),
      );
    } else if (study.revision > known.revision && study.undo && !study.redo && !store.refused) {
      const isPlain = ["options", "screen", "move"].includes(study.undo.action);
      if (isPlain) clearMessage();
      else showMessage(inWords(study.undo), link(t("Undo"), () => step("undo")));
    }
    known = study;
  }

  function showStatus() {
    const { study, status, reachable, pending } = store;
    const trouble = troubleInWords();
    if (warning.textContent !== trouble) fill(warning, linked(trouble));
    warning.hidden = !trouble;
    const isSaved = reachable && !pending && !status?.unsaved;
    const isComplete = isSaved && Boolean(status?.written);
    if (isSaved) saved.textContent = t("Saved");
    else saved.textContent = !reachable ? "" : status?.unsaved ? t("Not saved") : t("Saving");
    saved.className = isComplete ? "complete" : status?.unsaved ? "unsaved" : "";
    const following = isSaved ? t("Your edits are saved. The figures and the report follow.") : "";
    saved.title = isComplete ? study?.folder : following;
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=range])");
    if (!(event.ctrlKey || event.metaKey) || isTyping || document.querySelector("dialog")) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    step(key === "z" && !event.shiftKey ? "undo" : "redo");
  });
  on("study", showStudy);
  on("status", showStatus);
  showStudy();

  return (key, offered) => {
    for (const tab of tabs) {
      tab.ariaCurrent = tab.hash === `#${key}` ? "page" : null;
      tab.hidden = !offered.includes(tab.hash.slice(1));
    }
  };
}
