// The page's small parts. Strings always become text nodes, never markup.

import { element } from "../../report/network/dom.js";
import { t } from "../words.js";
import { showMessage } from "./messages.js";

export { element };
export { aside as hint, directionOf, isolated, passageFigure, swatch } from "../../report/network/dom.js";

export const box = (className, ...children) => element("div", { className }, children);
export const heading = (...children) => element("h3", { className: "part" }, children);
export const chip = (...children) => element("span", { className: "chip" }, children);
export const pair = ([name, value]) => [element("dt", {}, name), element("dd", {}, value)];
export const fill = (parent, ...children) =>
  parent.replaceChildren(...box("", children).childNodes);

export function button(label, onclick, className = "action", more = {}) {
  return element("button", { type: "button", className, onclick, ...more }, label);
}

export const primary = (label, onclick) => button(label, onclick, "action primary");
export const link = (label, onclick, more) => button(label, onclick, "plain", more);
export const cross = (ariaLabel, onclick) =>
  button("×", onclick, "cross", { ariaLabel, title: ariaLabel });

export function field(label, control, help) {
  const name = element("label", {}, element("span", {}, label), control);
  return box("field", name, help && element("small", {}, help));
}

export function checkbox(label, more) {
  const input = element("input", { type: "checkbox", ...more });
  return Object.assign(element("label", { className: "tick" }, input, label), { input });
}

// `choices` are pairs of value and label. A value that is none of them is added.
export function setChoices(menu, choices, value) {
  const known = choices.some(([one]) => String(one) === String(value));
  const all = known || value == null ? choices : [...choices, [value, String(value)]];
  const key = JSON.stringify(all);
  // A menu that is open would close if its options were replaced.
  if (menu.key !== key) fill(menu, all.map(([one, label]) => element("option", { value: one }, label)));
  menu.key = key;
  if (value != null) menu.value = value;
  return menu;
}

export const select = (choices, onchange, more) =>
  setChoices(element("select", { onchange, ...more }), choices);

export function searchBox(label, onsearch) {
  let timer;
  const input = element("input", {
    type: "search",
    placeholder: label,
    ariaLabel: label,
    dir: "auto",
  });
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(onsearch, 120);
  };
  return input;
}

export function filePicker(label, onfiles, { className = "action", ...more } = {}) {
  const input = element("input", { type: "file", hidden: true, ...more });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) onfiles(files);
  };
  return element("span", {}, button(label, () => input.click(), className), input);
}

export const folded = (title, ...children) =>
  element("details", { className: "folded" }, element("summary", {}, title), children);

export function copyButton(text) {
  const copy = () => navigator.clipboard.writeText(text()).then(() => showMessage(t("Copied")));
  return button(t("Copy"), copy);
}

export const commandBox = (text) =>
  box("command", element("code", { dir: "ltr" }, text), copyButton(() => text));

// Buttons of which one is chosen. `choose` shows that without calling back.
export function switcher(className, choices, onchoose) {
  const made = box(className);
  made.choose = (value) => {
    made.value = value;
    for (const one of made.querySelectorAll("button"))
      one.ariaPressed = String(one.value === value);
  };
  const pick = (value) => () => {
    made.choose(value);
    onchoose(value);
  };
  made.add = (value, ...label) => made.append(button(label, pick(value), "", { value }));
  for (const choice of choices) made.add(...choice);
  made.choose(choices[0]?.[0]);
  return made;
}
