// Controls for the study's options. A change is an edit like any other, and can be undone.

import { edit, idle, store } from "../store.js";
import { optionLabel, t } from "../words.js";
import { box, checkbox, element, field, link, setChoices } from "./elements.js";

// An option is described by its `name`, perhaps a `label` and `help`, and then by one of
//   choices     pairs of value and label, or a function of the study that gives them
//   number      the attributes of a number input
//   isSwitch
// or else it is text. `when(study)` hides it where it has no effect.
function control(option) {
  const { name, help, choices, number, isSwitch, placeholder } = option;
  const label = new Text(); // It may name the nodes, which differ from map to map.
  const tick = isSwitch && checkbox(label);
  const typed = {
    type: number ? "number" : "text",
    placeholder: placeholder ?? "",
    dir: "auto",
    ...number,
  };
  const input = tick ? tick.input : element(choices ? "select" : "input", choices ? {} : typed);
  const made = tick
    ? box("field", tick, help && element("small", {}, help))
    : field(label, input, help);
  const reset = link(t("Default"), () => apply(null), { className: "plain reset" });
  input.name = name;
  made.append(reset);

  async function apply(value) {
    await edit("options", { changes: option.changes?.(value) ?? { [name]: value } });
    await idle();
    made.sync(store.study, true);
  }

  input.onchange = () => apply(isSwitch ? input.checked : input.value.trim() || null);
  made.sync = (study, isAnswer) => {
    const value = option.value ? option.value(study) : study.options[name];
    label.data = option.label ?? optionLabel(name);
    reset.ariaLabel = t("Default for {label}", { label: label.data });
    made.hidden = !(option.when?.(study) ?? true);
    reset.hidden = !study.chosen.includes(name);
    const offered = typeof choices === "function" ? choices(study) : choices;
    if (isSwitch) input.checked = value;
    else if (offered) setChoices(input, offered, String(value ?? ""));
    else if (isAnswer || input !== document.activeElement) input.value = value ?? "";
  };
  return made;
}

export function optionControls(...options) {
  const controls = options.map(control);
  const sync = (study) => controls.forEach((one) => one.sync(study));
  return Object.assign(box("fields", controls), { sync });
}

export const hasCorpus = (study) => study.hasCorpus;
export const isText = (study) => study.facts.mode === "text";
export const fieldsRead = ({ options, facts }) =>
  options.text_field.length ? options.text_field : (facts.field?.split(" and ") ?? []);
export const hasRecords = (study) => study.facts.field !== null;
