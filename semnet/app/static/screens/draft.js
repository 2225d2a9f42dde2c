// Input that could not be opened as it is: a question to the user, or the cause and what may help.

import { box, button, checkbox, element, field, folded, primary, select } from "../parts/elements.js";
import { linked } from "../parts/links.js";
import { working } from "../parts/messages.js";
import { ask } from "../server.js";
import { fieldName, optionLabel, t } from "../words.js";
import { hasChoice, questionForm } from "./questions.js";
import { ENCODINGS } from "./reading.js";

const outlineOf = (query) => ask("start/outline", query);

function consent({ outside }, open, cancel) {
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
      cancel,
    ),
  ];
}

// `chosen()` gives the options that the user has changed.
function corrections(fields) {
  const columns = [["", t("Automatic")], ...fields.map((name) => [name, fieldName(name)])];
  const column = select(columns, null, { name: "text_field" });
  const kind = select([
    ["text_field", t("Running text")],
    ["keyword_field", t("Lists of keywords")],
  ]);
  const encoding = select(ENCODINGS, null, { name: "encoding" });
  const once = checkbox(t("Link terms that meet only once"), { name: "min_count" });
  const chosen = () => ({
    ...(column.value && { text_field: null, [kind.value]: column.value }),
    encoding: encoding.value || null,
    min_count: once.input.checked ? 1 : null,
  });
  const ofTables = fields.length > 0 && [
    field(optionLabel("text_field"), column),
    field(t("It holds"), kind),
  ];
  const made = box("corrections", ofTables, field(optionLabel("encoding"), encoding), once);
  return Object.assign(made, { chosen });
}

// `tried` has the options of the attempt that failed.
export async function draftCard(draft, tried, open, discard) {
  const cancel = button(t("Cancel"), discard);
  if (draft.outside.length) return box("draft", consent(draft, open, cancel));
  const outline = draft.isNew && (await working(outlineOf()).catch(() => null));
  const failure = [
    element("h2", {}, t("No map could be made of this")),
    element("p", { role: "alert" }, linked(draft.error)),
  ];
  if (!outline) return box("draft", failure, button(t("Close"), discard));

  const [questions, others] = [
    hasChoice(outline) && questionForm(outline, outlineOf),
    corrections(outline.fields),
  ];
  const retry = () =>
    open({ again: true, options: { ...questions.chosen?.(), ...others.chosen() } });
  const isUnread = !outline.columns.some(({ is_read }) => is_read);
  if (!questions || !isUnread || tried.text_field || tried.keyword_field || tried.sheet)
    return box(
      "draft",
      failure,
      questions,
      others,
      box("buttons", primary(t("Try again"), retry), cancel),
    );
  questions.querySelector("[type=checkbox]")?.click();
  return box(
    "draft asking",
    element("h2", {}, t("Which question do you want to study?")),
    element(
      "p",
      {},
      t("Tick several to read them together. You can change this later, under Data."),
    ),
    questions,
    folded(t("More options"), others),
    box("buttons", primary(t("Make the map"), retry), cancel),
  );
}
