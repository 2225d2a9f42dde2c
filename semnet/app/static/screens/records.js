// Every record that was read. Each can be read, left out and brought back.

import { box, chip, cross, element, fill, isolated, link, searchBox } from "../parts/elements.js";
import { select, setChoices, swatch } from "../parts/elements.js";
import { showRecord } from "../parts/evidence.js";
import { pagedTable } from "../parts/rows.js";
import { titleBar } from "../parts/viewers.js";
import { edit, read, store } from "../store.js";
import { documents, fieldName, t, valueName } from "../words.js";
import { createScreening } from "./screening.js";
import { correctSpeaker } from "./speakers.js";

const LONGEST_FACT = 40;

const LACKING = { "no keywords": t("No keywords"), "no text": t("No text") };
export const reasonInWords = (reason) =>
  valueName("reason", reason) ?? LACKING[reason] ?? t("Nothing to count");

// Ticks whose edits are on their way, by document.
const wishes = new Map();

function useBox({ document, title, reason }) {
  const toggle = async ({ target }) => {
    const wish = { isUsed: target.checked };
    wishes.set(document, wish);
    const done = await (wish.isUsed
      ? edit("take_back", { name: "drop_records", firsts: [document] })
      : edit("leave_out", { documents: [document] }));
    if (wishes.get(document) === wish) wishes.delete(document);
    if (!done) target.checked = !wish.isUsed;
  };
  return element("input", {
    type: "checkbox",
    checked: wishes.get(document)?.isUsed ?? !reason,
    disabled: Boolean(reason) && reason !== "dropped",
    ariaLabel: t("Use {title}", { title }),
    onchange: toggle,
  });
}

function marked(text, words) {
  const at = words ? text.toLowerCase().indexOf(words.toLowerCase()) : -1;
  if (at < 0) return text;
  const end = at + words.length;
  return [text.slice(0, at), element("mark", {}, text.slice(at, end)), text.slice(end)];
}

// A record without a title is known by its text. The fields that the search has found come first.
function recordCell({ document, title, text, authors, source, others, reason }, words) {
  const holds = (value) => Boolean(words) && value.toLowerCase().includes(words.toLowerCase());
  const isTitled = title !== document || !text;
  const label = element("bdi", {}, marked(isTitled ? title : text, words));
  const name = reason === "unparsed" ? label : link(label, () => showRecord(document, !reason));
  const cells = others.filter(([, value]) => value !== document);
  const facts = [
    ...cells.filter(([, value]) => holds(value)),
    ...cells.filter(([, value]) => !holds(value) && value.length <= LONGEST_FACT),
  ].map(([column, value]) => `${column}: ${value}`);
  const origin = [authors?.split(";")[0], source, ...facts, !isTitled && document].filter(Boolean);
  return box(
    `record${reason ? " out" : ""}${isTitled ? "" : " untitled"}`,
    name,
    isTitled && holds(text) && element("small", {}, element("bdi", {}, marked(text, words))),
    origin.length > 0 &&
      element("small", {}, element("bdi", {}, marked(origin.join(" · "), words))),
  );
}

function speakerCell(row) {
  const correct = () => correctSpeaker(row.speaker ?? "", row);
  return (
    row.file &&
    link(isolated(row.speaker || t("No speaker")), correct, { title: t("Correct who speaks") })
  );
}

function themeCell({ theme, reason, detail, by_text_alone }) {
  if (reason) return box("record", reasonInWords(reason), detail && element("small", {}, detail));
  if (by_text_alone)
    return box("record", t("No keywords"), element("small", {}, t("Its text shapes the themes")));
  const { themes } = store.study.network;
  const at = themes.community.indexOf(theme);
  return at >= 0 && box("themed", swatch(themes.color[at], theme), isolated(themes.label[at]));
}

function columns(page, words) {
  const has = (name) => store.study.fields.includes(name);
  const known = ["year", "type", "citations"].filter(has);
  const speaker = {
    name: "speaker",
    title: fieldName("speaker"),
    cell: speakerCell,
    className: "speaker",
  };
  const [name, title] = has("title") ? ["title", t("Title")] : ["text", t("Text")];
  return [
    { title: t("Use"), cell: useBox, className: "narrow" },
    ...(has("speaker") ? [speaker] : []),
    { name, title, cell: (row) => recordCell(row, words), className: "broadest" },
    ...known.map((name) => ({ name, title: fieldName(name) })),
    ...(page.columns.includes("concepts")
      ? [{ name: "concepts", title: t("Concepts"), className: "coded" }]
      : []),
    { name: "theme", title: t("Theme"), cell: themeCell, className: "theme-column" },
  ];
}

// The overlap of terms at which a theme is an earlier one, with its colour and without.
const [AS_HEIR, AS_ALIKE] = [0.15, 0.5];

function themesOf({ network: { nodes, themes } }) {
  return themes.community.map((number, at) => ({
    number,
    label: themes.label[at],
    color: themes.color[at],
    terms: nodes.id.filter((_, node) => nodes.community[node] === number),
  }));
}

// Themes are numbered anew after each edit, so one is known by its terms.
function heirOf(earlier, study) {
  const terms = new Set(earlier.terms);
  const alike = themesOf(study).map((theme) => {
    const common = theme.terms.filter((term) => terms.has(term)).length;
    return { ...theme, overlap: common / (terms.size + theme.terms.length - common) };
  });
  return alike
    .sort((a, b) => b.overlap - a.overlap)
    .find(({ overlap, color }) => overlap >= (color === earlier.color ? AS_HEIR : AS_ALIKE));
}

export function recordsScreen() {
  let limit = null;
  const [extent, limiter, screening] = [element("small"), box("limiter"), createScreening()];
  const search = searchBox(t("Search the records"), () => table.refresh());
  search.placeholder = t("Search");
  const which = select([], () => table.refresh(), {
    name: "drop_records",
    ariaLabel: t("Which records"),
  });
  async function load(page) {
    const theme = limit?.theme && heirOf(limit.theme, store.study);
    const lift = cross(t("Show all records"), () => limitTo(null));
    const name = limit && isolated(theme?.label ?? limit.name);
    fill(limiter, limit && chip(name, lift));
    if (limit?.theme && !theme) {
      extent.textContent = "";
      throw new Error(t("The study no longer has that theme."));
    }
    return read("rows/records", {
      ...page,
      ...(theme ? { theme: theme.number } : limit?.about),
      search: search.value,
      ...(which.value && { [which.value]: true }),
    });
  }

  function onload({ total }) {
    const { facts, records } = store.study;
    const n = total === facts.documents ? total - records.used : 0;
    const counts = [documents(store.study, total), n > 0 && t("{n} left out", { n })];
    extent.textContent = counts.filter(Boolean).join(" · ");
  }

  const table = pagedTable({
    label: t("Records"),
    load,
    columns: (page) => columns(page, search.value.trim()),
    onload,
    empty: () => t("No record matches."),
  });
  table.classList.add("framed");

  function limitTo(chosen) {
    const theme = themesOf(store.study).find(({ number }) => number === chosen?.about?.theme);
    limit = chosen?.about && { ...chosen, theme };
    search.value = "";
    offerKinds(chosen?.kind ?? "");
    table.reset();
  }

  function offerKinds(chosen) {
    const kinds = [
      ["", t("All")],
      ["left_out", t("Only those left out")],
    ];
    if (store.study.concepts.length) kinds.push(["uncoded", t("Without a concept")]);
    setChoices(which, kinds, kinds.some(([kind]) => kind === chosen) ? chosen : "");
  }

  function refresh(study) {
    offerKinds(which.value);
    screening.sync(study);
    table.refresh(true);
  }

  const bar = titleBar(t("Records"), limiter, extent, which, search);
  return {
    element: box("screen split screening", screening, box("viewer", bar, table)),
    refresh,
    limitTo,
  };
}
