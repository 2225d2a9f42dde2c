// The merges that semnet suggests, and the entries of the user's own word lists.

import { showDialog, showForm } from "../parts/dialogs.js";
import { box, button, cross, element, field, hint, isolated, link } from "../parts/elements.js";
import { primary, searchBox, select, switcher } from "../parts/elements.js";
import { passageList } from "../parts/evidence.js";
import { showFailure } from "../parts/messages.js";
import { MOST_AT_ONCE, pagedTable } from "../parts/rows.js";
import { importList } from "../parts/uploading.js";
import { edit, idle, read } from "../store.js";
import { t, whole } from "../words.js";

const LISTS = new Map(
  Object.entries({
    thesaurus: t("Thesaurus: terms to merge or drop"),
    dictionary: t("Phrases to keep whole"),
    stopwords: t("Stop words, in place of the built-in ones"),
    only_terms: t("The only terms to count"),
  }),
);
const REASONS = new Map([
  ["spelling", t("another spelling")],
  ["form of a name", t("another form of the name")],
  ["word order", t("the same words, put differently")],
  ["page of a book", t("another page of the book")],
  ["likely typo", t("likely a typing error")],
  ["same words", t("the same words, put differently")],
  ["form of a word", t("another form of the word")],
  ["short form", t("short and long form")],
  ["an empty word added", t("differs by a word that adds little")],
  ["synonym", t("a common synonym")],
  ["similar meaning", t("similar meaning")],
  ["same neighbours", t("similar spelling, and found with the same terms")],
  ["similar meaning and neighbours", t("similar meaning, and found with the same terms")],
  ["long form with its acronym", t("long form with its acronym")],
  ["acronym, by its initials", t("acronym, by its initials")],
  [
    "acronym with several meanings, of which this is the commonest",
    t("acronym with several meanings"),
  ],
]);

const entry = (label, replacement, note) =>
  box(
    "record",
    element("span", {}, isolated(label), replacement && [" → ", isolated(replacement)]),
    element("small", {}, note),
  );

// `name()` says which of the server's lists it shows.
function listPane(name, tools, columns, empty) {
  const search = searchBox(t("Search the list"), () => table.refresh());
  const load = (page) => read(`rows/${name()}`, { ...page, search: search.value });
  const table = pagedTable({ label: t("List"), load, columns: () => columns, empty });
  table.classList.add("headless");
  return {
    element: box("listing", box("tools", search, tools), table),
    refresh: () => table.refresh(true),
    search,
  };
}

const counted = (label, count) => [isolated(label), count && element("small", {}, `\u00a0${whole(count)}`)];
const reasonOf = ({ reason }) => REASONS.get(reason) ?? t("may be the same");
const accept = ({ label, replacement }) => edit("accept", { lines: [[label, replacement]] });
const reject = ({ label }) => edit("reject", { labels: [label] });

// The passages of both terms side by side, to judge by.
function showSuggestion(row, isRejected) {
  const side = (name) =>
    box(
      "",
      element("h2", {}, counted(row[name], row[`${name}_count`])),
      row[`${name}_id`] && passageList({ term: row[`${name}_id`] }, row[name]),
    );
  const decide = (action) => async () => (await action(row)) && dialog.close();
  const choices = [
    primary(t("Merge"), decide(accept)),
    !isRejected && button(t("Keep apart"), decide(reject)),
    hint(reasonOf(row)),
  ];
  const content = [box("buttons", choices), box("side-by-side", side("label"), side("replacement"))];
  const dialog = showDialog(t("Are these the same?"), content, "term-dialog");
}

export function suggestionsPane() {
  const isRejected = () => which.value === "rejected";
  const which = switcher(
    "segments",
    [
      ["suggestions", t("Waiting")],
      ["rejected", t("Kept apart")],
    ],
    () => {
      all.hidden = isRejected();
      pane.refresh();
    },
  );
  const pair = (row) => {
    const [one, other] = ["label", "replacement"].map((it) => counted(row[it], row[`${it}_count`]));
    const open = link([one, " → ", other], () => showSuggestion(row, isRejected()), {
      title: t("Read the passages of both"),
    });
    return box("record suggestion", open, element("small", {}, reasonOf(row)));
  };
  const verdict = (row) =>
    isRejected()
      ? link(t("Take back"), () => edit("reconsider", { labels: [row.label] }), {
          ariaLabel: t("Take back {label}", row),
        })
      : box(
          "buttons",
          button(t("Merge"), () => accept(row), "action small", { ariaLabel: t("Merge {label}", row) }),
          cross(t("Keep {label} apart", row), () => reject(row)),
        );
  const columns = [
    { cell: pair, className: "broadest" },
    { cell: verdict, className: "narrow" },
  ];
  // Those that the search leaves, once any that were just rejected have gone.
  async function acceptAll() {
    const search = pane.search.value;
    await idle();
    const page = await read("rows/suggestions", { search, count: MOST_AT_ONCE }).catch(showFailure);
    if (page.total) edit("accept", { lines: page.rows.map((row) => row.slice(0, 2)) });
  }
  const all = link(t("Merge all"), acceptAll);
  const pane = listPane(() => which.value, box("buttons which", which, all), columns, () => t("None."));
  return pane;
}

function kindOf({ list, label, replacement, matched }) {
  if (!matched) return t("matches nothing");
  if (list === "dictionary") return t("kept whole");
  if (list === "stopwords") return t("stop word");
  if (list === "only_terms") return t("listed term");
  if (!replacement) return t("dropped");
  return label === replacement ? t("kept apart") : t("merged or renamed");
}

function importDialog() {
  const [kind, file] = [select([...LISTS]), element("input", { type: "file", required: true })];
  const fields = [
    field(t("Kind of list"), kind),
    field(t("File"), file, t("Text, CSV or Excel. Its entries are added to yours.")),
  ];
  showForm(t("Import a word list"), fields, t("Import"), () => importList(kind.value, file.files[0]));
}

export function editsPane() {
  const remove = ({ list, label }) =>
    cross(t("Take back {label}", { label }), () =>
      edit("take_back", { name: list, firsts: [label] }),
    );
  const describe = (row) =>
    entry(row.label, row.replacement !== row.label && row.replacement, kindOf(row));
  const columns = [
    { cell: describe, className: "broadest" },
    { cell: remove, className: "narrow" },
  ];
  const tools = box("buttons", link(t("Import a word list"), importDialog));
  const empty = () => t("The terms that you drop, merge or keep whole are listed here.");
  return listPane(() => "edits", tools, columns, empty);
}
