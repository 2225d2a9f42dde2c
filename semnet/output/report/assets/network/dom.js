// Building elements and wording numbers. Strings become text nodes, never markup.

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...present(children));
  return made;
}

export const present = (children) => children.flat(Infinity).filter((child) => child);
export const isolated = (text) => element("bdi", {}, text);
export const aside = (...children) => element("p", { className: "aside" }, children);
export const subheading = (text, note) => element("h3", {}, text, note && element("small", {}, note));

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, children);
}

export function swatch(color, number = "") {
  const dot = element("span", { className: number ? "swatch numbered" : "swatch" }, `${number}`);
  dot.style.background = color;
  return dot;
}

// `marks` are the starts and ends of parts of `letters`, the text or an array of its characters.
export function passageFigure(text, marks, caption, letters = text) {
  const quote = element("blockquote", { dir: directionOf(text) });
  const part = (start, end) => [...letters.slice(start, end)].join("");
  let done = 0;
  for (const [start, end] of marks) {
    quote.append(part(done, start), element("mark", {}, part(Math.max(start, done), end)));
    done = Math.max(done, end);
  }
  quote.append(part(done));
  const source = element("figcaption", {}, caption);
  return element("figure", { className: "passage", tabIndex: -1 }, quote, source);
}

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const whole = (number) => number.toLocaleString("en-US");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const figure = (number) =>
  Math.abs(number) >= 100 ? whole(Math.round(number)) : String(Number(number.toPrecision(3)));
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/gu;

// By most of the letters: a Persian passage may well begin with a Latin word.
export function directionOf(text) {
  const leftwards = text.match(RIGHT_TO_LEFT)?.length ?? 0;
  return 2 * leftwards > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}
