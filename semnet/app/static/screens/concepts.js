// The user's own concepts, and what each of them matches.

import {
  box,
  button,
  cross,
  element,
  filePicker,
  fill,
  heading,
  hint,
  isolated,
  link,
  primary,
} from "../parts/elements.js";
import { passageList } from "../parts/evidence.js";
import { showFailure, working } from "../parts/messages.js";
import { isText, optionControls } from "../parts/options.js";
import { titleBar } from "../parts/viewers.js";
import { edit, importList, read, store } from "../store.js";
import { documents, t, whole } from "../words.js";

const TYPING_PAUSE_MS = 600;
const RULES = [
  ["loud, quiet, study room", t("Any of these words or phrases, in any inflection")],
  ["nois*", t("Any word that begins so")],
  ["open and (late or night)", t("Both, in one paragraph")],
  ["space and not parking", t("The first without the second")],
  ["near(book-late)[5]", t("At most five words apart")],
];
const UNIT = {
  name: "concept_unit",
  when: isText,
  choices: [
    ["sentence", t("Sentence")],
    ["paragraph", t("Paragraph")],
    ["document", t("Document")],
  ],
};

function editorRow([name, words], remove) {
  const concept = element("input", {
    type: "text",
    value: name,
    dir: "auto",
    ariaLabel: t("Concept"),
    placeholder: t("Concept"),
  });
  const rule = element("textarea", {
    value: words,
    rows: 1,
    dir: "auto",
    ariaLabel: t("Its words"),
    placeholder: t("Its words, with commas between"),
  });
  const counted = box("matches");
  const row = box(
    "concept",
    concept,
    rule,
    counted,
    cross(t("Remove this concept"), () => remove(row)),
  );
  return Object.assign(row, { counted, cells: () => [concept.value.trim(), rule.value.trim()] });
}

// The study's concepts, with what the user has typed and removed since they were `before`.
function withTyping(concepts, before, typed) {
  const among = (rows) => (row) => rows.some((one) => JSON.stringify(one) === JSON.stringify(row));
  const [isOld, isTyped, isApplied] = [before, typed, concepts].map(among);
  if (JSON.stringify(concepts) === JSON.stringify(before)) return typed;
  return [
    ...concepts.filter((row) => isTyped(row) || !isOld(row)),
    ...typed.filter((row) => !isOld(row) && !isApplied(row)),
  ];
}

export function conceptsScreen() {
  const [rows, found, state] = [box("concepts"), box("side padded found"), element("small")];
  const unit = optionControls(UNIT);
  const typed = () =>
    [...rows.children].map((row) => row.cells()).filter((cells) => cells.some(Boolean));
  let [applied, chosen, turn, pause] = ["[]", null, 0, 0];

  function showState() {
    apply.disabled = JSON.stringify(typed()) === applied;
    state.textContent = apply.disabled ? "" : t("Not applied yet");
    sessionStorage.setItem(store.study.folder, JSON.stringify({ applied, typed: typed() }));
  }

  function addRow(cells = ["", ""]) {
    const remove = (row) => {
      row.remove();
      add.focus();
      showState();
      showCounts();
    };
    rows.append(editorRow(cells, remove));
    return rows.lastChild;
  }

  // Rows that are typed and not yet applied go along with each question.
  function onTrial() {
    const concepts = JSON.stringify(typed().filter((cells) => cells.every(Boolean)));
    return concepts === applied ? {} : { concepts };
  }

  async function showMatches(term) {
    const [mine, about] = [(turn += 1), { term, ...onTrial() }];
    chosen = term;
    const spellings = await read("spellings", about).catch(() => []);
    if (mine !== turn) return;
    const chip = ({ spelling, count }) =>
      element(
        "span",
        { className: "chip" },
        isolated(spelling),
        element("small", {}, whole(count)),
      );
    fill(
      found,
      element("h2", {}, isolated(term)),
      box("chips", spellings.map(chip)),
      passageList(about, term),
    );
  }

  async function showCounts() {
    const [mine, isEmpty] = [(turn += 1), !typed().some((cells) => cells.every(Boolean))];
    const answer = isEmpty
      ? []
      : await working(read("concepts", onTrial())).catch((error) => ({ error }));
    if (mine !== turn) return;
    const counts = new Map(answer.error ? [] : answer);
    for (const row of rows.children) {
      const [term] = row.cells();
      const none =
        counts.has(term) && element("small", { className: "none" }, t("matches nothing"));
      fill(
        row.counted,
        counts.get(term)
          ? link(documents(store.study, counts.get(term)), () => showMatches(term))
          : none,
      );
    }
    const shown = counts.get(chosen) ? chosen : [...counts.keys()].find((term) => counts.get(term));
    if (shown) return showMatches(shown);
    const problem = answer.error && element("p", { className: "problem" }, answer.error.message);
    fill(
      found,
      heading(t("What a concept matches")),
      problem || hint(t("As you type a concept, its words and passages appear here.")),
    );
  }

  function onTyping({ target }) {
    [chosen] = target.closest(".concept").cells();
    showState();
    clearTimeout(pause);
    pause = setTimeout(showCounts, TYPING_PAUSE_MS);
  }

  function refresh(study) {
    const isFirst = !rows.children.length;
    if (JSON.stringify(study.concepts) !== applied || isFirst) {
      const stored = isFirst && JSON.parse(sessionStorage.getItem(study.folder)); // before a reload
      const draft = stored || { applied, typed: typed() };
      const wanted = withTyping(study.concepts, JSON.parse(draft.applied), draft.typed);
      applied = JSON.stringify(study.concepts);
      if (isFirst || JSON.stringify(wanted) !== JSON.stringify(typed())) {
        fill(rows);
        for (const cells of wanted) addRow(cells);
      }
      while (rows.children.length < 3) addRow();
    }
    back.hidden = !study.concepts.length;
    unit.sync(study);
    showState();
    showCounts();
  }

  const setConcepts = (change) => edit("set_list", { name: "concepts", ...change });
  const apply = primary(t("Apply"), () => setConcepts({ rows: typed(), was: JSON.parse(applied) }));
  const back = button(t("Count words again"), () => setConcepts({ rows: [] }));
  const add = button(t("Add a concept"), () => addRow().firstChild.focus());
  const load = filePicker(t("Import"), ([file]) => importList("concepts", file).catch(showFailure));
  const rules = RULES.map(([rule, meaning]) => [
    element("dt", {}, element("code", {}, rule)),
    element("dd", {}, meaning),
  ]);
  rows.oninput = onTyping;
  const editor = box(
    "viewer",
    titleBar(t("Concepts"), state, load, back, apply),
    box(
      "scrolling",
      hint(
        t(
          "Name your concepts and list their words. The map, tables and comparisons then count concepts in place of words.",
        ),
      ),
      rows,
      add,
      heading(t("How to write rules")),
      element("dl", { className: "pairs" }, rules),
      hint(t("Import also reads the coding rules of KH Coder.")),
      unit,
    ),
  );
  return { element: box("screen split reversed", editor, found), refresh };
}
