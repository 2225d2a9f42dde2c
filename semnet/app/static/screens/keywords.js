// Keywords of the whole corpus or of each group, as a cloud, bars or a table.

import { box, element, field, heading, select } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";
import { optionLabel, t } from "../words.js";
import { groupingControls } from "./groups.js";

export function keywordsScreen() {
  const exhibit = createExhibit({ chosen: "figure cloud" });
  const grouping = groupingControls(show, t("The whole corpus"));
  const method = select(
    [
      ["phrases", t("Key phrases")],
      ["tfidf", "TF-IDF"],
      ["textrank", "TextRank"],
    ],
    show,
  );
  const top = element("input", {
    type: "number",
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
      box("side padded", controls, exhibit.list, exhibit.foot),
      exhibit.view,
    ),
    refresh,
  };
}
