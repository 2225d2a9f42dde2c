// The network, with the lists and settings that change it at its side.

import { mountNetwork } from "../../report/network/view.js";
import { dropTerms, renameTerm } from "../map/actions.js";
import { detailsOf, showTerm, themeMap } from "../map/details.js";
import { editsPane, suggestionsPane } from "../map/lists.js";
import { ITEMS, isOfTerms, settingsPane } from "../map/settings.js";
import { termsPane } from "../map/terms.js";
import { box, element, fill, link, switcher } from "../parts/elements.js";
import { showDialog } from "../parts/dialogs.js";
import { noteList, paragraphs } from "../parts/links.js";
import { optionControls } from "../parts/options.js";
import { edit, idle, store } from "../store.js";
import { documents, fieldName, t } from "../words.js";

const LISTED = ["exclude", "thesaurus", "dictionary", "only_terms"];
const NUDGE = 12;
const DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

function summary(study) {
  const { facts, records, advice } = study;
  const leftOut = facts.documents - records.used;
  const read = [
    documents(study, records.used),
    records.byTextAlone > 0 && t("{n} of them with keywords", { n: facts.analysed }),
    leftOut > 0 && t("{n} left out", { n: leftOut }),
    isOfTerms(study) && facts.field && fieldName(facts.field),
  ];
  const explain = () => showDialog(t("How far the themes hold"), paragraphs(advice), "broad");
  return [
    element(
      "a",
      { href: "#data", className: "plain", title: t("What was read") },
      read.filter(Boolean).join(" · "),
    ),
    element("span", {}, study.size),
    study.settled
      ? link(advice[0], explain, { id: "stability" })
      : element("span", { className: "pending" }, t("Testing stability")),
  ];
}

export function mapScreen() {
  const [root, strip, holder] = [box(""), box("strip"), box("pane")];
  let [view, selected, isHeld, isBehind] = [null, null, false, false];
  const [kinds, limit] = [optionControls(ITEMS), box("around")];
  let items;
  const isOnMap = (id) => store.study.network.nodes.id.includes(id);
  const panes = new Map([
    ["terms", termsPane((term) => (isOnMap(term.id) ? view.select(term.id) : showTerm(term)))],
    ["suggestions", suggestionsPane()],
    ["edits", editsPane()],
    ["settings", settingsPane()],
  ]);
  const titles = [t("Terms"), t("Suggestions"), t("Edits"), t("Settings")];
  const tabs = switcher(
    "subtabs",
    [...panes.keys()].map((key, at) => [key, titles[at]]),
    showPane,
  );

  function showPane() {
    const pane = panes.get(tabs.value);
    if (holder.firstChild !== pane.element) fill(holder, pane.element);
    if (pane.revision !== store.study.revision) pane.refresh(store.study);
    pane.revision = store.study.revision;
  }

  // New data would take a node out of the hand that drags it, so it waits.
  function draw() {
    if ((isBehind = isHeld)) return;
    const panel = root.querySelector("#panel");
    const { scrollTop } = panel;
    view.update(store.study.network);
    showNotes();
    queueMicrotask(() => (panel.scrollTop = scrollTop));
  }

  // Under the list of themes, so that a first map comes with what it was made from.
  function showNotes() {
    const panel = root.querySelector("#panel");
    if (panel.querySelector(".evidence, .as-read")) return;
    const correct = element("a", { href: "#data", className: "plain" }, t("Correct it"), " →");
    panel.append(box("as-read", element("h3", {}, t("What was read"), correct), noteList(store.study.notes)));
  }

  function onSelect(item) {
    selected = item;
    showNotes();
  }

  async function move(term, x, y) {
    if (!(await edit("move", { term, x, y }))) draw();
  }

  function refresh(study) {
    const handlers = { details: detailsOf, themeMap, onMove: move, onSelect };
    // The view's own words are those of one kind of node.
    if (items !== study.options.items) view = view?.destroy();
    ({ items } = study.options);
    view ??= mountNetwork(root, study.network, handlers);
    fill(tabs.firstChild, isOfTerms(study) ? t("Terms") : t("Names"));
    kinds.sync(study);
    const { around } = study.options;
    fill(limit, around && [t("Only around {around}", { around }), link(t("Show the whole map"), showWhole)]);
    draw();
    fill(strip, summary(study));
    showPane();
  }

  function showWhole() {
    root.querySelector("#canvas").focus();
    edit("options", { changes: { around: null, depth: null } });
  }

  function onKey(event) {
    if (event.target.id !== "canvas" || !isOnMap(selected?.id)) return;
    const { id, label } = selected;
    if (event.key === "Delete" || event.key === "Backspace") dropTerms([id]);
    else if (event.key === "F2") renameTerm({ id, label });
    else if (event.shiftKey && DIRECTIONS.has(event.key)) {
      const [x, y] = DIRECTIONS.get(event.key).map((step) => NUDGE * step);
      if (!event.repeat) edit("move", { term: id, x, y, relative: true });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  async function release() {
    isHeld = false;
    await idle();
    if (isBehind) draw();
  }

  document.fonts.onloadingdone = () => view && draw();
  root.addEventListener("keydown", onKey, { capture: true });
  root.addEventListener("pointerdown", ({ target }) => (isHeld = target.id === "canvas"));
  root.addEventListener("lostpointercapture", release);
  const screen = box("screen split map", box("side", kinds, tabs, holder), box("board", limit, root, strip));
  screen.addEventListener("reveal", ({ detail }) => {
    if (detail === "theme_names") return view.isolate(null);
    tabs.choose(LISTED.includes(detail) ? "edits" : "settings");
    showPane();
  });
  return { element: screen, refresh, followsStability: true, destroy: () => view?.destroy() };
}
