// The choice of a workbook's sheet, and of the columns of a table that are read as its text.

import { box, checkbox, element, field, fill, isolated, select } from "../parts/elements.js";
import { showFailure, working } from "../parts/messages.js";
import { optionLabel, t } from "../words.js";

const isQuestion = ({ is_prose, is_read }) => is_prose || is_read;

// Whether the outline of the input leaves anything to choose.
export const hasChoice = ({ sheets, columns }) =>
  sheets.length > 1 || columns.filter(isQuestion).length > 1;

function question({ name, wording, example, is_read }) {
  const title = element("b", {}, isolated(wording ? `${name} · ${wording}` : name));
  const label = box("record", title, element("small", {}, isolated(example)));
  return checkbox(label, { value: name, checked: is_read });
}

// `outlineOf(query)` promises the outline of another sheet. `chosen()` gives the options.
export function questionForm({ sheets, columns }, outlineOf) {
  const ticks = element("fieldset", { className: "questions" });
  const read = sheets.filter(([, isRead]) => isRead).map(([name]) => name);
  const offered = [...(read.length > 1 ? [read] : []), ...sheets.map(([name]) => [name])];
  const sheet = select(
    offered.map((names) => [JSON.stringify(names), names.join(" + ")]),
    async ({ target: { value } }) => {
      const other = await working(outlineOf({ sheet: value })).catch(showFailure);
      if (other && value === sheet.value) showQuestions(other.columns);
    },
    { name: "sheet" },
  );
  sheet.value = JSON.stringify(read);

  function showQuestions(all) {
    const questions = all.filter(isQuestion);
    ticks.hidden = !questions.length;
    fill(ticks, element("legend", {}, t("Answers to analyse")), questions.map(question));
  }

  function chosen() {
    const names = [...ticks.querySelectorAll(":checked")].map(({ value }) => value);
    const isOther = sheets.length > 1 && sheet.value !== JSON.stringify(read);
    return {
      text_field: names.length ? names : null,
      ...(isOther && { sheet: JSON.parse(sheet.value) }),
    };
  }

  showQuestions(columns);
  return Object.assign(
    box("choice", sheets.length > 1 && field(optionLabel("sheet"), sheet), ticks),
    { chosen },
  );
}
