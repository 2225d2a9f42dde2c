// The words of the view and of the workbench's page. Their translations come from the catalogue.

import { whole } from "./dom.js";

// Gives a function that takes a whole English phrase, with {names} for what is filled in.
// "{n} term|{n} terms" has a singular and a plural, and the value `n` or `count` chooses.
export function translator(words = {}) {
  const translations = new Map(Object.entries(words));
  const written = (value) => (typeof value === "number" ? whole(value) : value);
  return (english, values) => {
    const [one, several = one] = english.split("|");
    const text = translations.get(one) ?? ((values?.n ?? values?.count) === 1 ? one : several);
    return values ? text.replace(/\{(\w+)(?::,)?\}/g, (_, name) => written(values[name])) : text;
  };
}

let translate = translator();

export function useWords(words) {
  translate = translator(words);
}

export const say = (english, values) => translate(english, values);

export const withAside = (text, aside) => (aside ? say("{text} ({aside})", { text, aside }) : text);

export const counted = (count, noun) => translate(`{count:,} ${noun}|{count:,} ${noun}s`, { count });

// These are spelled out, since only a literal key gets its translation from the catalogue.
export const countedDocuments = (count, { documentNoun }) =>
  documentNoun === "record" ? counted(count, "record") : counted(count, "document");

export const verdictName = (verdict) =>
  ({ solid: say("solid"), tentative: say("tentative"), unstable: say("unstable") })[verdict] ??
  say("near-duplicates");
