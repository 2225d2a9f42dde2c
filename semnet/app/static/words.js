// The page's language. A sentence is written in English where it is used, and the server has its
// translation in the catalogue.

import { translator } from "../report/network/words.js";

export { whole } from "../report/network/dom.js";

const preferred = localStorage.getItem("language") ?? navigator.language;
export const language = preferred.startsWith("zh") ? "zh" : "en";

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

export const usualWords = await (await fetch(`words.json?language=${language}`)).json();
export let words = usualWords;
let translate = translator(words.translations);
let fieldNames = new Map(Object.entries(words.fields));

// A map of authors has its own words, and an export adds the names of its database's tags.
export function useWordsOf(study) {
  words = study.words ?? usualWords;
  translate = translator(words.translations);
  fieldNames = new Map(Object.entries({ ...words.fields, ...study.fieldNames }));
}

export const t = (english, values) => translate(english, values);
export const optionLabel = (name) => words.labels[name];
export const optionChoices = (name) => words.choices[name];
export const tableTitle = (name) => words.tables[name] ?? name;
export const valueName = (column, value) => words.values[column][value];
// The field that was read may come with its tag, as in "keywords (DE)".
export const fieldName = (name) => fieldNames.get(name.replace(/ \([A-Z]\w\)$/, "")) ?? name;

export function documents(study, n) {
  if (study.facts.noun === "record") return t("{n} record|{n} records", { n });
  return t("{n} document|{n} documents", { n });
}
