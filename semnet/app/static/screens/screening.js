// Conditions on the records' fields, made by ticking values, giving a range or typing words.

import { textInput } from "../parts/dialogs.js";
import { box, button, checkbox, chip, cross, element, field, fill } from "../parts/elements.js";
import { heading, hint, isolated, link, select, setChoices } from "../parts/elements.js";
import { problem } from "../parts/links.js";
import { working } from "../parts/messages.js";
import { fieldsRead, isText } from "../parts/options.js";
import { edit, read, store } from "../store.js";
import { fieldName, optionLabel, t, whole } from "../words.js";
import { correctSpeaker } from "./speakers.js";

const conditions = () => store.study.options.where;

// Its `sync` shows the study's conditions in it.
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

// `sync` takes the conditions that its records fail. A tick can't lift one such as a range.
function valueRow(name, [value, count], most) {
  const own = `${name}!=${value}`;
  let failed = [];
  const canBeListed = Boolean(value) && !/[,，،]|^[<>=~]/.test(value);
  function lifting(condition) {
    if (condition === own || /^[^=]*!=[^,]*$/.test(condition)) return { remove: condition };
    const isList = canBeListed && condition.startsWith(`${name}=`);
    return isList && { remove: condition, add: `${condition},${value}` };
  }
  const toggle = async ({ target }) => {
    const changes = target.checked ? failed.map(lifting) : [{ add: own }];
    failed = target.checked ? [] : [own];
    const done = await Promise.all(changes.map((change) => edit("screen", change)));
    if (!done.every(Boolean)) target.checked = !target.checked;
  };
  const bar = element("i");
  bar.style.width = `${(100 * count) / most}%`;
  const label = [
    element("span", { title: value }, value ? isolated(value) : element("em", {}, t("empty"))),
    element("small", {}, whole(count)),
    bar,
  ];
  const tick = checkbox(label, { onchange: toggle });
  function sync(now) {
    failed = now;
    const isHeld = !failed.every(lifting);
    Object.assign(tick.input, { checked: !failed.length, disabled: isHeld });
    tick.title = isHeld ? t("Another condition leaves these out.") : "";
  }
  const ariaLabel = t("Change {name}", { name: value || t("empty") });
  const correct =
    name === "speaker" &&
    link(t("Change"), () => correctSpeaker(value), { ariaLabel, name: "speakers" });
  const keepOnly = () => {
    const others = conditions().filter((one) => one.match(/^.*?(?=[!=<>~])/)[0] !== name);
    edit("options", { changes: { where: [...others, `${name}=${value}`] } });
  };
  const only =
    canBeListed &&
    button(t("Only"), keepOnly, "plain only", { ariaLabel: t("Only {value}", { value }) });
  return Object.assign(box("value", tick, only, correct), { sync });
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

function controlsOf(name, { values, total, range }) {
  const most = Math.max(...values.map(([, count]) => count));
  const bounds = range && [
    bound(name, ">=", t("From"), range[0]),
    bound(name, "<=", t("To"), range[1]),
  ];
  const texts = isText(store.study) ? fieldsRead(store.study) : [];
  const isListed = !["title", "abstract", ...texts].includes(name);
  const ticks = isListed && [
    box(
      "values",
      values.map((row) => valueRow(name, row, most)),
    ),
    total > values.length && hint(t("{shown} of {n}", { shown: values.length, n: total })),
  ];
  if (name === "speaker") return ticks;
  return [range ? box("pair-of-fields", bounds) : wordsForm(name), ticks];
}

function conditionChip([condition, what]) {
  const lift = cross(t("Remove {what}", { what }), () => edit("screen", { remove: condition }));
  return chip(isolated(what), lift);
}

export function createScreening() {
  const [active, controls] = [box("chips"), box("")];
  const menu = select([], showField, { name: "where" });
  const focusable = () => [...controls.querySelectorAll("input, button")];
  let shown = null;

  async function showField() {
    const [name, { revision }] = [menu.value, store.study];
    const found = await working(read("values", { field: name })).catch((error) => ({ error }));
    if (name !== menu.value) return;
    // Controls are made anew only for other values, so that no click or typing is lost.
    const key = JSON.stringify([name, found.values]);
    const isNew = key !== shown;
    shown = key;
    if (found.error) return fill(controls, problem(found.error.message));
    if (isNew) {
      const focus = focusable().indexOf(document.activeElement);
      fill(controls, controlsOf(name, found));
      focusable()[focus]?.focus({ preventScroll: true });
    } else if (store.pending || revision !== store.study.revision) return;
    controls.querySelectorAll(".value").forEach((row, at) => row.sync(found.failed[at]));
    focusable().forEach((input) => input.sync?.());
  }

  function sync(study) {
    const names = [...new Set([...study.fields, "file", "folder"])];
    const first = names.includes("speaker") ? "speaker" : names[0];
    const choices = names.map((name) => [name, fieldName(name)]);
    setChoices(menu, choices, names.includes(menu.value) ? menu.value : first);
    const show = (found) =>
      study.revision === store.study?.revision && fill(active, found.map(conditionChip));
    read("conditions").then(show, () => {});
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
