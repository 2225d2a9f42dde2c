// Modal dialogs. The browser's own keeps the focus inside, closes on Escape and gives focus back.

import { Refusal } from "../server.js";
import { t } from "../words.js";
import { box, button, cross, element, fill } from "./elements.js";
import { problem } from "./links.js";

export function showDialog(title, content, className = "") {
  const dialog = element("dialog", { className, ariaLabel: title });
  const close = cross(t("Close"), () => dialog.close());
  dialog.append(box("head", element("h2", { dir: "auto" }, title), close), box("body", content));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// Stays open if `submit` gives false or is refused. Resolves to whether it was done.
export function showForm(title, fields, verb, submit, className) {
  const refusal = box("");
  const confirm = element("button", { className: "action primary" }, verb);
  const buttons = box("buttons end", button(t("Cancel"), () => dialog.close()), confirm);
  const form = element("form", {}, fields, refusal, buttons);
  const dialog = showDialog(title, form, className);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      if ((await submit()) !== false) dialog.close("done");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(refusal, problem(error.message));
    } finally {
      confirm.disabled = false;
    }
  };
  const first = form.querySelector("input, textarea, select");
  (first ?? buttons.firstChild).focus();
  if (first?.type === "text") first.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")),
  );
}

export const textInput = (value = "", more = {}) =>
  element("input", { type: "text", value, dir: "auto", required: true, autocomplete: "off", ...more });

// The list that an input offers as one types. Its `offer` replaces the names.
export function suggestionsFor(input, names = []) {
  const list = element("datalist", { id: "names" });
  input.setAttribute("list", list.id);
  list.offer = (some) => fill(list, some.map((value) => element("option", { value })));
  list.offer(names);
  return list;
}
