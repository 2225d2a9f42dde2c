// Input that could not be opened as it is: why, and what the user can do about it.

import { box, button, checkbox, element, field, primary, select } from "../parts/elements.js";
import { fieldName, optionLabel, t } from "../words.js";
import { ENCODINGS } from "./reading.js";

function consent({ outside }, open, discard) {
  return [
    element("h2", {}, t("This study reads files outside its folder")),
    element(
      "p",
      {},
      t(
        "Their text would be shown here and quoted in the report. Open them only if they are what you expect.",
      ),
    ),
    element(
      "ul",
      {},
      outside.map((path) => element("li", {}, element("code", {}, path))),
    ),
    box(
      "buttons",
      primary(t("Open these files"), () => open({ again: true, agreed: true })),
      button(t("Cancel"), discard),
    ),
  ];
}

function corrections(fields, open, discard) {
  const columns = [["", t("Automatic")], ...fields.map((name) => [name, fieldName(name)])];
  const column = select(columns);
  const kind = select([
    ["text_field", t("Running text")],
    ["keyword_field", t("Lists of keywords")],
  ]);
  const encoding = select(ENCODINGS);
  const once = checkbox(t("Link terms that meet only once"));
  const retry = () => {
    const options = { [kind.value]: column.value || null, encoding: encoding.value || null };
    open({ again: true, options: { ...options, min_count: once.input.checked ? 1 : null } });
  };
  const ofTables = fields.length > 0 && [
    field(optionLabel("text_field"), column),
    field(t("It holds"), kind),
  ];
  return box(
    "corrections",
    ofTables,
    field(t("Encoding"), encoding),
    once,
    primary(t("Try again"), retry),
    button(t("Cancel"), discard),
  );
}

export function draftCard(draft, open, discard) {
  if (draft.outside.length) return box("draft", consent(draft, open, discard));
  return box(
    "draft",
    element("h2", {}, t("No map could be made of this")),
    element("p", { role: "alert" }, draft.error),
    draft.fields ? corrections(draft.fields, open, discard) : button(t("Close"), discard),
  );
}
