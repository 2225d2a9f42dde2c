// Edits that are offered both in the list of terms and on the map. A term has an id and a label.

import { showForm, suggestionsFor, textInput } from "../parts/dialogs.js";
import { box, button, element, field, fill, hint, select } from "../parts/elements.js";
import { edit, read, store, tryEdit } from "../store.js";
import { t } from "../words.js";

export const dropTerms = (terms) => edit("drop", { terms });

export function renameTerm({ id, label }) {
  const name = textInput(label);
  const help = t("Give the name of another term to merge the two.");
  const submit = () => tryEdit("rename", { term: id, name: name.value });
  return showForm(
    t("Rename {label}", { label }),
    field(t("New name"), name, help),
    t("Rename"),
    submit,
  );
}

export function mergeTerms(terms) {
  const labels = terms.map(({ label }) => label);
  const name = textInput(labels[0]);
  const fields = [
    hint(labels.join(" · ")),
    field(t("Name of the merged term"), name),
    suggestionsFor(name, labels),
  ];
  const submit = () => tryEdit("merge", { terms: terms.map(({ id }) => id), name: name.value });
  return showForm(t("Merge {n} terms", { n: terms.length }), fields, t("Merge"), submit);
}

export function mergeInto({ id, label }) {
  const name = textInput();
  const [names, question] = [suggestionsFor(name), element("div", { role: "alert" })];
  name.oninput = async () => {
    fill(question);
    const { rows = [] } = await read("rows/terms", { search: name.value, count: 12 }).catch(() => ({}));
    names.offer(rows.filter(([other]) => other !== id).map(([, label]) => label));
  };

  // A name that no term has may be a slip, or be meant as a new name.
  function ask(typed, nearest) {
    const choose = (action, given) => async () =>
      (await edit(action, given)) && question.closest("dialog")?.close("done");
    const merges = nearest
      .filter((other) => other !== label)
      .map((other) =>
        button(t("Merge into {other}", { other }), choose("merge", { terms: [id], name: other })),
      );
    const rename = choose("rename", { term: id, name: typed });
    fill(
      question,
      element("p", {}, t("No term is called “{typed}”. What did you mean?", { typed })),
      box("choices", merges, button(t("Rename it to {typed}", { typed }), rename)),
    );
  }

  async function submit() {
    const typed = name.value;
    const { found, nearest } = await read("term", { name: typed });
    if (found) return tryEdit("merge", { terms: [id], name: typed });
    ask(typed, nearest);
    return false;
  }

  return showForm(
    t("Merge {label}", { label }),
    [field(t("Into the term"), name), names, question],
    t("Merge"),
    submit,
  );
}

export function keepWhole(phrase = "", isAbsent = false) {
  const words = textInput(phrase);
  const help = isAbsent
    ? t("These two words never stand together in the text.")
    : t("Wherever these words stand together, they count as one term.");
  const submit = () => tryEdit("keep_whole", { phrase: words.value });
  return showForm(
    t("Keep a phrase whole"),
    field(t("Phrase"), words, help),
    t("Keep whole"),
    submit,
  );
}

export function nameTheme(theme) {
  const name = textInput(theme.label, { required: false });
  const help = t("Leave it empty to have the theme as it was found.");
  const submit = () => tryEdit("name_theme", { term: theme.nodes[0].id, name: name.value });
  return showForm(
    t("Name theme {number}", { number: theme.community }),
    field(t("Name"), name, help),
    t("Save"),
    submit,
  );
}

// Themes that have one name are one theme.
export function joinTheme(theme) {
  const others = store.study.network.themes.label.filter((label) => label !== theme.label);
  const other = select(others.map((label) => [label, label]));
  const help = t("The two take its name. To part them again, give the theme an empty name.");
  const submit = () => tryEdit("name_theme", { term: theme.nodes[0].id, name: other.value });
  return showForm(t("Join {label}", theme), field(t("With the theme"), other, help), t("Join"), submit);
}

export function raiseSubtheme(subtheme) {
  const name = textInput(subtheme.label);
  const help = t("Give a theme's name to move the subtheme there.");
  const submit = () => tryEdit("name_subtheme", { term: subtheme.nodes[0].id, name: name.value });
  return showForm(
    t("Make a theme of {number}", { number: subtheme.subtheme }),
    [field(t("Name"), name, help), suggestionsFor(name, store.study.network.themes.label)],
    t("Save"),
    submit,
  );
}
