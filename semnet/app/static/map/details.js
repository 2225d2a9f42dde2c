// What the workbench adds to the panel of a term, link or theme: its edits and all its evidence.

import { showDialog } from "../parts/dialogs.js";
import { box, button, element, fill, isolated, link } from "../parts/elements.js";
import { passageList } from "../parts/evidence.js";
import { showFailure, working } from "../parts/messages.js";
import { edit, on, read, store } from "../store.js";
import { t, valueName, whole } from "../words.js";
import { dropTerms, keepWhole, mergeInto, mergeTerms, renameTerm } from "./actions.js";
import { joinTheme, nameTheme, raiseSubtheme } from "./actions.js";
import { isOfWords } from "./settings.js";

const UNSPACED = /^\p{Script=Han}|\p{Script=Han}$/u;

function spellingList(term) {
  const made = box("");
  const row = ({ spelling, count, reason }, _, all) => {
    const isMerged = reason && (all.length > 1 || reason !== "variant");
    const ariaLabel = t("Split off {spelling}", { spelling });
    const split =
      isMerged &&
      link(t("Split off"), () => edit("split", { spelling }), {
        ariaLabel,
        title: valueName("merged_by", reason),
      });
    return element("li", {}, isolated(spelling), split, element("small", {}, whole(count)));
  };
  const show = (found) => {
    if (found.length < 2 && !found[0]?.reason) return;
    const title = element("h3", {}, t("Written as"), element("small", {}, whole(found.length)));
    fill(made, title, element("ul", { className: "spellings" }, found.map(row)));
  };
  read("spellings", { term }).then(show, () => {}); // The passages below say what went wrong.
  return made;
}

function ofTerm(term) {
  const actions = [
    button(t("Drop"), () => dropTerms([term.id])),
    button(t("Merge"), () => mergeInto(term)),
    button(t("Rename"), () => renameTerm(term)),
    store.study.options.items !== "sources" &&
      store.study.options.around !== term.label &&
      button(t("Its own network"), () => edit("options", { changes: { around: term.label } })),
  ];
  return [actions, [spellingList(term.id), passageList({ term: term.id }, term.label)]];
}

function ofLink({ source, target }) {
  const joined = [source.label, target.label].join(UNSPACED.test(source.label) ? "" : " ");
  const asWritten = () =>
    working(read("phrase", { term: source.id, other: target.id })).then(
      ({ phrase }) => keepWhole(phrase ?? joined, !phrase),
      showFailure,
    );
  const actions = [
    button(t("Merge"), () => mergeTerms([source, target])),
    isOfWords(store.study) && button(t("Keep whole"), asWritten),
  ];
  return [
    actions,
    passageList({ term: source.id, other: target.id }, `${source.label} – ${target.label}`),
  ];
}

function ofSubtheme(part) {
  const [theme, subtheme] = part.subtheme.split(".");
  const action = button(t("Make it a theme"), () => raiseSubtheme(part));
  return [action, passageList({ theme, subtheme }, part.label)];
}

export const themeMap = ({ community }) =>
  working(read("theme-map", { theme: community })).catch((error) => void showFailure(error));

function ofTheme(theme) {
  if (theme.subtheme) return ofSubtheme(theme);
  const actions = theme.community > 0 && [
    button(t("Name this theme"), () => nameTheme(theme)),
    store.study.network.themes.label.length > 2 && button(t("Join"), () => joinTheme(theme)),
  ];
  return [actions, passageList({ theme: theme.community }, theme.label)];
}

let last = { key: null };

// The same elements come back when only stability has changed, so the reader keeps their place.
export function detailsOf(item) {
  const [isLink, isTheme] = ["source" in item, "nodes" in item];
  const number = item.subtheme ?? item.community;
  const what = isLink ? [item.source.id, item.target.id] : isTheme ? number : item.id;
  const key = JSON.stringify([store.study.id, store.study.revision, what]);
  if (last.key !== key) {
    const [actions, evidence] = (isLink ? ofLink : isTheme ? ofTheme : ofTerm)(item);
    last = { key, actions: box("buttons edits", actions), evidence: box("", evidence) };
  }
  const { actions, evidence } = last;
  // The view has one place for these. Edits go better under the name, and a theme's passages last.
  queueMicrotask(() => {
    evidence.parentNode?.querySelector("h2").after(actions);
    evidence.parentNode?.append(evidence);
  });
  return evidence;
}

// For a term that is not on the map.
export function showTerm(term) {
  const [actions, evidence] = ofTerm(term);
  const dialog = showDialog(term.label, [box("buttons edits", actions), evidence], "term-dialog");
  const { revision } = store.study;
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  on("study", () => store.study.revision !== revision && dialog.close(), closed);
}
