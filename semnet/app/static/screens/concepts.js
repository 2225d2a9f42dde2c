// The user's own concepts, and what each of them matches.

import { box, button, chip, cross, element, filePicker, fill, heading } from "../parts/elements.js";
import { hint, isolated, link, pair, primary } from "../parts/elements.js";
import { passageList, showRecords } from "../parts/evidence.js";
import { problem } from "../parts/links.js";
import { showFailure, working } from "../parts/messages.js";
import { isText, optionControls } from "../parts/options.js";
import { importList } from "../parts/uploading.js";
import { titleBar } from "../parts/viewers.js";
import { ask } from "../server.js";
import { edit, read, store } from "../store.js";
import { documents, t, whole } from "../words.js";

const TYPING_PAUSE_MS = 600;
const RULES = [
  [
    t("loud, quiet, study room"),
    t("Any of these words or phrases, in any inflection. Or write one on each line"),
  ],
  [t("nois*"), t("Any word that begins so")],
  ['"research and development"', t("A phrase that has “and” or “or” in it")],
  [t("open and (late or night)"), t("Both, in one paragraph")],
  [t("space and not parking"), t("The first without the second")],
  [t("near(book-late)[5]"), t("At most five words apart")],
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

const ITEM = /(?:(?<!\w)'(?:[^']|'')+'(?!\w)|"[^"]+"|“[^”]+”|[^,;，；、،؛\n])+/g;
const itemsOf = (words) => (words.match(ITEM) ?? []).map((item) => item.trim()).filter(Boolean);

// As a file would have it. There a lone "and" is part of a phrase, so stored items stay as they are.
function asStored(words) {
  const stored = store.study.concepts.flatMap(([, rule]) => itemsOf(rule));
  const isPlain = (item) => !/ (and not|or|AND|OR|NOT) | and \(|["“|]|^['(]/.test(item);
  const asRule = (item) =>
    isPlain(item) && !stored.includes(item) ? item.replaceAll(" and ", " AND ") : item;
  const [typed, items] = [itemsOf(words), itemsOf(words).map(asRule)];
  return words.includes("\n") || items.some((item, at) => item !== typed[at])
    ? items.join(", ")
    : words;
}

function editorRow([name, words], remove) {
  const concept = element("input", {
    type: "text",
    value: name,
    dir: "auto",
    name: "concepts",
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
  const [counted, mistake] = [
    box("matches"),
    element("small", { className: "mistake", role: "status" }),
  ];
  const row = box(
    "concept",
    concept,
    rule,
    counted,
    cross(t("Remove this concept"), () => remove(row)),
    mistake,
  );
  const cells = () => [concept.value.trim(), asStored(rule.value.trim())];
  function mark(cause = "") {
    mistake.textContent = cause && cause[0].toUpperCase() + cause.slice(1);
    rule.ariaInvalid = String(Boolean(cause));
  }
  return Object.assign(row, { counted, cells, mark });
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
  let [applied, sound, chosen, turn, pause] = ["[]", [], null, 0, 0];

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
    const concepts = JSON.stringify(sound);
    return concepts === applied ? {} : { concepts };
  }

  async function showMatches(term) {
    const [mine, about] = [(turn += 1), { term, ...onTrial() }];
    chosen = term;
    const spellings = await read("spellings", about).catch(() => []);
    if (mine !== turn) return;
    const counted = ({ spelling, count }) => chip(isolated(spelling), element("small", {}, whole(count)));
    const title = element("h2", {}, isolated(term));
    fill(found, title, box("chips", spellings.map(counted)), passageList(about, term));
  }

  // Marks the rows that have a mistake, and resolves to the first. The others are counted.
  async function check() {
    const filled = [...rows.children].filter((row) => row.cells().some(Boolean));
    const asked = filled.map((row) => row.cells());
    const mistakes = await ask("study/concepts/mistakes", {}, { json: { rows: asked } }).catch(
      () => ({}),
    );
    if (JSON.stringify(asked) !== JSON.stringify(typed())) return null;
    // A row that is still being filled in has no mistake yet.
    const isBegun = (row) => row.contains(document.activeElement) && !row.cells().every(Boolean);
    for (const row of rows.children) row.mark(isBegun(row) ? "" : mistakes[filled.indexOf(row)]);
    sound = asked.filter((_, at) => !mistakes[at]);
    return filled.find((_, at) => mistakes[at]);
  }

  async function showCounts() {
    const mine = (turn += 1);
    await check();
    if (mine !== turn) return;
    const answer = sound.length
      ? await working(read("concepts", onTrial())).catch((error) => ({ error }))
      : [];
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
    const help = t("As you type a concept, its words and passages appear here.");
    const content = answer.error ? problem(answer.error.message) : hint(help);
    fill(found, heading(t("What a concept matches")), content);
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
    back.hidden = uncoded.hidden = !study.concepts.length;
    unit.sync(study);
    showState();
    showCounts();
  }

  const setConcepts = (change) => edit("set_list", { name: "concepts", ...change });
  const apply = primary(t("Apply"), async () => {
    const faulty = await check();
    if (faulty) faulty.querySelector("textarea").focus();
    else setConcepts({ rows: typed(), was: JSON.parse(applied) });
  });
  const seeUncoded = () => showRecords({ kind: "uncoded" });
  const uncoded = link([t("Records without a concept"), " →"], seeUncoded);
  const back = button(t("Count words again"), () => setConcepts({ rows: [] }));
  const add = button(t("Add a concept"), () => addRow().firstChild.focus());
  const load = filePicker(t("Import"), ([file]) => importList("concepts", file).catch(showFailure));
  const rules = RULES.map(([rule, meaning]) => pair([element("code", {}, rule), meaning]));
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
      box("buttons apart", add, uncoded),
      heading(t("How to write rules")),
      element("dl", { className: "pairs" }, rules),
      hint(t("Import also reads the coding rules of KH Coder.")),
      unit,
    ),
  );
  return { element: box("screen split reversed", editor, found), refresh };
}
