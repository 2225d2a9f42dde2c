// All the terms, on the map or not. Those that are ticked can be dropped, merged or renamed.

import { box, button, cross, element, isolated, link, searchBox, swatch } from "../parts/elements.js";
import { pagedTable } from "../parts/rows.js";
import { read, store } from "../store.js";
import { t } from "../words.js";
import { dropTerms, keepWhole, mergeInto, mergeTerms, renameTerm } from "./actions.js";
import { isOfTerms, isOfWords } from "./settings.js";

function mark({ id }) {
  const { nodes } = store.study.network;
  const at = nodes.id.indexOf(id);
  const dot = swatch(at < 0 ? "none" : nodes.color[at]);
  if (at < 0) Object.assign(dot, { className: "swatch absent", title: t("Not on the map") });
  return dot;
}

export function termsPane(open) {
  const ticked = new Map();
  const search = searchBox(t("Search all terms"), () => table.refresh());
  const terms = () => [...ticked.values()].sort((a, b) => b.frequency - a.frequency);
  const act = (action) => async () => (await action(terms())) && untick();
  const drop = button(t("Drop"), act((some) => dropTerms(some.map(({ id }) => id))));
  const merge = button(t("Merge"), act((some) => (some[1] ? mergeTerms(some) : mergeInto(some[0]))));
  const rename = button(t("Rename"), act(([term]) => renameTerm(term)));
  const whole = link(t("Keep a phrase whole"), () => keepWhole(search.value));
  const [count, extent] = [element("small"), element("small")];
  const actions = box("buttons", drop, merge, rename, count, cross(t("Untick all"), untick));
  const resting = box("buttons", extent, whole);

  function showTicked() {
    [actions.hidden, resting.hidden] = [!ticked.size, ticked.size > 0];
    rename.disabled = ticked.size !== 1;
    count.textContent = t("{n} ticked", { n: ticked.size });
  }

  function untick() {
    ticked.clear();
    for (const input of table.querySelectorAll("input")) input.checked = false;
    if (actions.contains(document.activeElement)) search.focus();
    showTicked();
  }

  // A ticked term may have been dropped or merged from the map, or by a list.
  async function forgetGone() {
    if (!ticked.size) return;
    const ids = [...ticked.keys()];
    const gone = await read("gone", { terms: JSON.stringify(ids) }).catch(() => ids);
    for (const id of gone) ticked.delete(id);
    showTicked();
  }

  function tickBox(term) {
    const input = element("input", {
      type: "checkbox",
      checked: ticked.has(term.id),
      ariaLabel: term.label,
    });
    input.onchange = () => {
      if (input.checked) ticked.set(term.id, term);
      else ticked.delete(term.id);
      showTicked();
    };
    return input;
  }

  function nameButton(term) {
    const made = button([mark(term), isolated(term.label)], () => open(term), "named", {
      title: isOfTerms(store.study) ? term.label : term.id,
    });
    made.onkeydown = ({ key }) => {
      if (key === "Delete") dropTerms([term.id]);
      if (key === "F2") renameTerm(term);
    };
    return made;
  }

  const table = pagedTable({
    label: t("Terms"),
    load: (page) => read("rows/terms", { ...page, search: search.value }),
    columns: () => [
      {
        title: element("span", { className: "unseen" }, t("Tick")),
        cell: tickBox,
        className: "narrow",
      },
      { name: "label", title: t("Term"), cell: nameButton, className: "broadest" },
      { name: "frequency", title: isOfTerms(store.study) ? t("Count") : t("Records") },
      ...(isOfWords(store.study) ? [{ name: "documents", title: t("Docs") }] : []),
    ],
    empty: () => t("No term matches."),
    onload: ({ total }) => (extent.textContent = t("{n} in the list", { n: total })),
  });

  function refresh(study) {
    whole.hidden = !isOfWords(study);
    search.placeholder = search.ariaLabel = t("Search all terms");
    forgetGone();
    table.refresh(true);
  }

  showTicked();
  return { element: box("listing", box("tools", search, actions, resting), table), refresh };
}
