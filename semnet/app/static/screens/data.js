// What was understood of the input, and the controls that correct it.

import { box, element, fill, folded, heading, isolated } from "../parts/elements.js";
import { optionControls } from "../parts/options.js";
import { documents, fieldName, t, whole } from "../words.js";
import { RARE, USUAL, languageName } from "./reading.js";
import { reasonInWords } from "./records.js";

const FILES_SHOWN = 200;

const tile = (value, label) => box("tile", element("b", {}, value), element("span", {}, label));
const rowsOf = (rows) =>
  rows.map((cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element("td", {}, cell)),
    ),
  );

function overview(study) {
  const { facts, records, files, fields } = study;
  const languages = Object.entries(facts.languages)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 2);
  const leftOut = Object.entries(records.leftOut).map(([reason, n]) => [
    reasonInWords(reason),
    documents(study, n),
  ]);
  const seeThem = element(
    "a",
    { href: "#records", className: "plain" },
    t("See the records"),
    " →",
  );
  const listed = files
    .slice(0, FILES_SHOWN)
    .map(([name, format, encoding]) => [isolated(name), format, encoding?.toUpperCase()]);
  return [
    element("h2", {}, t("What was read")),
    box(
      "tiles",
      tile(whole(facts.documents), t("read")),
      tile(whole(records.used), t("in the study")),
      records.byTextAlone > 0 && tile(whole(facts.analysed), t("with keywords")),
      tile(whole(study.terms), t("different terms")),
      tile(
        facts.mode === "text" ? t("Running text") : t("Keywords"),
        facts.field ?? t("of each file"),
      ),
      languages.length > 0 &&
        tile(languages.map(([code]) => languageName(code)).join(", "), t("language")),
    ),
    element(
      "ul",
      { className: "notes" },
      study.notes.map((note) => element("li", {}, note)),
    ),
    leftOut.length > 0 && [
      heading(t("Left out"), seeThem),
      element("table", { className: "brief" }, rowsOf(leftOut)),
    ],
    heading(t("{n} file|{n} files", { n: files.length })),
    box("table", element("table", { className: "brief" }, rowsOf(listed))),
    fields.length > 0 && [
      heading(t("Fields")),
      box(
        "chips",
        fields.map((name) => element("span", { className: "chip" }, fieldName(name))),
      ),
    ],
  ];
}

export function dataScreen() {
  const [usual, rare] = [optionControls(...USUAL), optionControls(...RARE)];
  const page = box("page");
  const side = box(
    "side padded",
    heading(t("How to read it")),
    usual,
    folded(t("More options"), rare),
  );
  function refresh(study) {
    usual.sync(study);
    rare.sync(study);
    fill(page, overview(study));
  }
  return { element: box("screen split", side, box("scrolling", page)), refresh };
}
