// The page's language. A sentence is written in English where it is used, and looked up in zh.js.

import { CHINESE } from "./zh.js";

const preferred = localStorage.getItem("language") ?? navigator.language;
export const language = preferred.startsWith("zh") ? "zh" : "en";

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

export const whole = (number) => number.toLocaleString("en-US");

// "{n} term|{n} terms" has a singular and a plural, and `values.n` chooses.
export function t(sentence, values) {
  const translated = language === "zh" && Object.hasOwn(CHINESE, sentence);
  const text = translated ? CHINESE[sentence] : sentence;
  if (!values) return text;
  const filled = (_, name) =>
    typeof values[name] === "number" ? whole(values[name]) : values[name];
  return text
    .split("|")
    .at(values.n === 1 ? 0 : -1)
    .replace(/\{(\w+)\}/g, filled);
}

// A note may end with the option that changes what it says. Here, a control does that.
export const withoutOption = (note) =>
  note.replace(/^((?:(?!--).)*)[;；][^;；]*--[a-z][^;；]*([.。])$/, "$1$2");

export function documents(study, n) {
  if (study.facts.noun === "record") return t("{n} record|{n} records", { n });
  return t("{n} document|{n} documents", { n });
}

// What the tables' columns and the records' fields are called, where their names don't say.
const NAMES = new Map(
  Object.entries({
    document: t("Document"),
    title: t("Title"),
    authors: t("Authors"),
    year: t("Year"),
    source: t("Source"),
    type: t("Type"),
    citations: t("Citations"),
    doi: "DOI",
    abstract: t("Abstract"),
    keywords: t("Keywords"),
    index_keywords: t("Index keywords"),
    speaker: t("Speaker"),
    section: t("Section"),
    file: t("File"),
    folder: t("Folder"),
    frequency: t("Frequency"),
    documents: t("Documents"),
    mean_year: t("Mean year"),
    pagerank: "PageRank",
    degree: t("Number of links"),
    strength: t("Strength of links"),
    betweenness: t("Betweenness"),
    closeness: t("Closeness"),
    citations_normalized: t("Citations for their year"),
  }),
);
export const fieldName = (name) => NAMES.get(name) ?? name;
