// What was understood of the input, and the controls that correct it.

import { box, chip, element, filePicker, fill, folded, heading } from "../parts/elements.js";
import { isolated, primary } from "../parts/elements.js";
import { linked } from "../parts/links.js";
import { fieldsRead, isText, optionControls } from "../parts/options.js";
import { addFiles, pickedFiles } from "../parts/uploading.js";
import { titleBar } from "../parts/viewers.js";
import { edit, read, store } from "../store.js";
import { documents, fieldName, t, whole } from "../words.js";
import { hasChoice, questionForm } from "./questions.js";
import { RARE, USUAL, languageName } from "./reading.js";
import { reasonInWords } from "./records.js";

const FILES_SHOWN = 200;

const tile = (value, label) => box("tile", element("b", {}, value), element("span", {}, label));
const tableRow = (cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell)));
const plainTable = (rows) => element("table", { className: "listed" }, rows.map(tableRow));

function overview(study) {
  const { facts, records, files, fields } = study;
  const languages = Object.entries(facts.languages)
    .sort((a, b) => b[1] - a[1])
    .filter(([, n], at) => !at || (at === 1 && n > facts.analysed / 20));
  const leftOut = Object.entries(records.leftOut).map(([reason, n]) => [
    reasonInWords(reason),
    documents(study, n),
  ]);
  const seeThem = element("a", { href: "#records", className: "plain" }, t("See the records"), " →");
  const listed = files
    .slice(0, FILES_SHOWN)
    .map(([name, format, encoding]) => [isolated(name), format, encoding?.toUpperCase()]);
  return [
    box(
      "tiles",
      tile(whole(facts.documents), t("read")),
      tile(whole(records.used), t("in the study")),
      records.byTextAlone > 0 && tile(whole(facts.analysed), t("with keywords")),
      tile(whole(study.terms), t("different terms")),
      tile(
        facts.mode === "text" ? t("Running text") : t("Keywords"),
        fieldsRead(study).map(fieldName).join(" + ") || t("of each file"),
      ),
      languages.length > 0 &&
        tile(languages.map(([code]) => languageName(code)).join(", "), t("language")),
    ),
    element("ul", { className: "notes" }, study.notes.map((note) => element("li", {}, linked(note)))),
    leftOut.length > 0 && [
      heading(t("Left out"), seeThem),
      plainTable(leftOut),
    ],
    heading(t("{n} file|{n} files", { n: files.length })),
    box("table", plainTable(listed)),
    fields.length > 0 && [heading(t("Fields")), box("chips", fields.map((name) => chip(fieldName(name))))],
  ];
}

// What belongs to one sheet's rows would be wrong for another's.
const OF_A_SHEET = { where: null, drop_records: null, speakers: null, id_field: null };

function choice(outline) {
  const form = questionForm(outline, (query) => read("outline", query));
  const apply = primary(t("Apply"), () => {
    const chosen = form.chosen();
    edit("options", {
      changes: { keyword_field: null, ...(chosen.sheet && OF_A_SHEET), ...chosen },
    });
  });
  apply.disabled = true;
  form.onchange = () => (apply.disabled = false);
  return box("choosing", form, apply);
}

export function dataScreen() {
  const [usual, rare] = [optionControls(...USUAL), optionControls(...RARE)];
  const [choosing, facts] = [box(""), box("")];
  const add = filePicker(t("Add files"), (files) => addFiles(pickedFiles(files)), {
    multiple: true,
  });
  const page = box("page", titleBar(t("What was read"), element("small"), add), choosing, facts);
  const side = box(
    "side padded",
    heading(t("How to read it")),
    usual,
    folded(t("More options"), rare),
  );
  async function refresh(study) {
    usual.sync(study);
    rare.sync(study);
    fill(facts, overview(study));
    const outline = await read("outline").catch(() => null);
    if (study.revision !== store.study?.revision) return;
    // Where lists of keywords are read, no column is read as answers.
    if (outline && !isText(study)) outline.columns = [];
    const hadFocus = choosing.contains(document.activeElement);
    fill(choosing, outline && hasChoice(outline) && choice(outline));
    if (hadFocus) choosing.querySelector("select, input")?.focus();
  }
  return { element: box("screen split", side, box("scrolling", page)), refresh };
}
