// Modal dialogs. The browser's own keeps the focus inside, closes on Escape and gives focus back.

import { Refusal } from "../server.js";
import { t } from "../words.js";
import { box, button, cross, element, fill } from "./elements.js";
import { linked } from "./links.js";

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
  const problem = element("p", { className: "problem", role: "alert", hidden: true });
  const confirm = element("button", { className: "action primary" }, verb);
  const buttons = box(
    "buttons end",
    button(t("Cancel"), () => dialog.close()),
    confirm,
  );
  const form = element("form", {}, fields, problem, buttons);
  const dialog = showDialog(title, form, className);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      if ((await submit()) !== false) dialog.close("done");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(problem, linked(error.message));
      problem.hidden = false;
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
  element("input", {
    type: "text",
    value,
    dir: "auto",
    required: true,
    autocomplete: "off",
    ...more,
  });
