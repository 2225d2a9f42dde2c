// The page's language. A sentence is written in English where it is used, and the server has its
// translation in the catalogue.

import { translator } from "../report/network/words.js";

const preferred = localStorage.getItem("language") ?? navigator.language;
export const language = preferred.startsWith("zh") ? "zh" : "en";

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

export const whole = (number) => number.toLocaleString("en-US");

const words = await (await fetch(`words.json?language=${language}`)).json();
export const t = translator(words.translations);
export const optionLabel = (name) => words.labels[name];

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
