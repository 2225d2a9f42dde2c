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

export const words = await (await fetch(`words.json?language=${language}`)).json();
export const t = translator(words.translations);
export const optionLabel = (name) => words.labels[name];
export const optionChoices = (name) => words.choices[name];

export function documents(study, n) {
  if (study.facts.noun === "record") return t("{n} record|{n} records", { n });
  return t("{n} document|{n} documents", { n });
}

let fieldNames = new Map(Object.entries(words.fields));
// The field that was read may come with its tag, as in "keywords (DE)".
export const fieldName = (name) => fieldNames.get(name.replace(/ \([A-Z]\w\)$/, "")) ?? name;

// A study of an export adds the names of its database's tags.
export function useFieldNames(names) {
  fieldNames = new Map(Object.entries({ ...words.fields, ...names }));
}

export const tableTitle = (name) => words.tables[name] ?? name;
