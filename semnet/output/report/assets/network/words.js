// The view's own words. The data brings their translation, from the catalogue of --wording.

let translations = new Map();

export function useWords(words = {}) {
  translations = new Map(Object.entries(words));
}

// A whole English phrase, with {names} for what is filled in.
export const say = (english, values = {}) =>
  (translations.get(english) ?? english).replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const withAside = (text, aside) => (aside ? say("{text} ({aside})", { text, aside }) : text);

export function counted(number, noun) {
  const form = translations.get(`{count:,} ${noun}`) ?? `{count:,} ${noun}${number === 1 ? "" : "s"}`;
  return form.replace("{count:,}", number.toLocaleString("en-US"));
}
