// Conditions on the records' fields, made by ticking values, giving a range or typing words.

import { textInput } from "../parts/dialogs.js";
import {
  box,
  checkbox,
  cross,
  element,
  field,
  fill,
  heading,
  hint,
  isolated,
  select,
  setChoices,
} from "../parts/elements.js";
import { working } from "../parts/messages.js";
import { edit, read, store } from "../store.js";
import { fieldName, optionLabel, t, whole } from "../words.js";

const conditions = () => store.study.options.where;

// Each control has `sync`, which shows the study's conditions in it.
function bound(name, sign, label, placeholder) {
  const start = name + sign;
  const input = element("input", { type: "number", placeholder });
  const show = () => {
    const found = conditions().find((condition) => condition.startsWith(start));
    input.value = found?.slice(start.length) ?? "";
  };
  input.sync = () => input === document.activeElement || show();
  input.onchange = async () =>
    (await edit("screen", { bound: start, add: input.value && start + input.value })) || show();
  return field(label, input);
}

function valueRow(name, [value, count], most) {
  const condition = `${name}!=${value}`;
  const toggle = async ({ target }) => {
    const done = await edit("screen", target.checked ? { remove: condition } : { add: condition });
    if (!done) target.checked = !target.checked;
  };
  const bar = element("i");
  bar.style.width = `${(100 * count) / most}%`;
  const label = [
    element("span", { title: value }, isolated(value)),
    element("small", {}, whole(count)),
    bar,
  ];
  const made = checkbox(label, { onchange: toggle });
  made.input.sync = () => (made.input.checked = !conditions().includes(condition));
  return made;
}

function wordsForm(name) {
  const sign = select([
    ["!~", t("Leave out if it contains")],
    ["~", t("Keep only if it contains")],
  ]);
  sign.ariaLabel = t("Condition");
  const words = textInput("", {
    ariaLabel: t("Words to look for"),
    placeholder: t("Words to look for"),
  });
  const form = element(
    "form",
    { className: "stack" },
    sign,
    box("buttons", words, element("button", { className: "action" }, t("Add"))),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { value } = words;
    const done = await edit("screen", { add: name + sign.value + value });
    if (done && words.value === value) words.value = "";
  };
  return form;
}

export function createScreening() {
  const [active, controls] = [box("chips"), box("")];
  const menu = select([], showField);
  const inputs = () => [...controls.querySelectorAll("input")];
  const showConditions = () => inputs().forEach((input) => input.sync?.());
  let shown = null;

  async function showField() {
    const name = menu.value;
    const found = await working(read("values", { field: name })).catch((error) => ({ error }));
    if (name !== menu.value) return;
    // Controls are made anew only for other values, so that no click or typing is lost.
    const key = JSON.stringify([name, found]);
    if (key === shown) return;
    shown = key;
    if (found.error) return fill(controls, hint(found.error.message));
    const { values, total, numeric } = found;
    const most = Math.max(...values.map(([, count]) => count));
    const isProse = ["title", "abstract"].includes(name);
    const focus = inputs().indexOf(document.activeElement);
    const range =
      numeric &&
      values.length > 0 &&
      box(
        "pair-of-fields",
        bound(name, ">=", t("From"), values[0][0]),
        bound(name, "<=", t("To"), values.length === total ? values.at(-1)[0] : ""),
      );
    fill(
      controls,
      range || wordsForm(name),
      !isProse &&
        box(
          "values",
          values.map((row) => valueRow(name, row, most)),
        ),
      !isProse &&
        total > values.length &&
        hint(t("{shown} of {n}", { shown: values.length, n: total })),
    );
    showConditions();
    inputs()[focus]?.focus({ preventScroll: true });
  }

  function sync(study) {
    const names = [...new Set([...study.fields, "file", "folder"])];
    setChoices(
      menu,
      names.map((name) => [name, fieldName(name)]),
      names.includes(menu.value) ? menu.value : names[0],
    );
    const chip = (condition) =>
      element(
        "span",
        { className: "chip" },
        isolated(condition),
        cross(t("Remove {what}", { what: condition }), () => edit("screen", { remove: condition })),
      );
    fill(active, conditions().map(chip));
    showConditions();
    showField();
  }

  return Object.assign(
    box(
      "side padded",
      heading(t("Screen the records")),
      field(optionLabel("where"), menu),
      controls,
      // Last, since a new condition would push the next box from under the pointer.
      active,
    ),
    { sync },
  );
}
