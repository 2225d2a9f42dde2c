// Keywords of the whole corpus or of each group, as a cloud, bars or a table.

import { box, chip, cross, element, field, fill, heading, isolated, select } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";
import { MOST_AT_ONCE } from "../parts/rows.js";
import { edit, read } from "../store.js";
import { optionChoices, optionLabel, t } from "../words.js";
import { groupingControls } from "./groups.js";

const CHIPS = 80; // as many as the cloud holds

const remover = ({ keyword }) =>
  cross(t("Drop {keyword}", { keyword }), () => edit("drop_keyword", { keyword }));

export function keywordsScreen() {
  const chips = box("chips keyword-chips");
  const columns = (_, all) => [...all, { cell: remover, className: "narrow" }];
  const exhibit = createExhibit({ chosen: "figure cloud", columns, onshow: showChips });
  const grouping = groupingControls(show, t("The whole corpus"));
  const method = select(optionChoices("method"), show, { name: "method" });

  // A figure can't be clicked, so its keywords are dropped from here.
  async function showChips(place) {
    if (!place) return fill(chips);
    const { top, ...others } = JSON.parse(place.query.options);
    const options = JSON.stringify({ ...others, top: top ?? (others.by ? null : CHIPS) });
    const asked = read(`${place.path}/rows/keywords`, { options, count: MOST_AT_ONCE });
    const { rows = [], columns = [] } = await asked.catch(() => ({}));
    const focus = [...chips.querySelectorAll("button")].indexOf(document.activeElement);
    const keywords = new Set(rows.map((row) => row[columns.indexOf("keyword")]));
    fill(chips, [...keywords].map((keyword) => chip(isolated(keyword), remover({ keyword }))));
    chips.querySelectorAll("button")[focus]?.focus();
  }

  const top = element("input", {
    type: "number",
    name: "top",
    min: 1,
    placeholder: t("Automatic"),
    onchange: show,
  });

  function show() {
    exhibit.show("keywords", {
      ...grouping.options(),
      method: method.value,
      top: top.value || null,
    });
  }

  function refresh(study) {
    grouping.sync(study);
    show();
  }

  const controls = [
    heading(t("Keywords")),
    grouping,
    box("pair-of-fields", field(optionLabel("method"), method), field(optionLabel("top"), top)),
  ];
  return {
    element: box(
      "screen split",
      box("side padded", controls, exhibit.list, box("", heading(t("Drop from the study")), chips), exhibit.foot),
      exhibit.view,
    ),
    refresh,
  };
}
