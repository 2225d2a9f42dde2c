// Terms by group as a crosstab, or each group's or period's network side by side.

import { box, element, field, hint, select, setChoices, switcher } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";
import { reportOffer, titleBar, workbookOffer } from "../parts/viewers.js";
import { fieldName, optionLabel, t } from "../words.js";

const NOT_FOR_GROUPS = ["title", "abstract", "keywords", "index_keywords", "doi", "id"];

// `none` is what no grouping is called. With `suggest`, a likely field is chosen at first.
export function groupingControls(onchange, none, suggest = false) {
  const cuts = element("input", { type: "text", placeholder: t("Automatic"), onchange });
  const cutting = field(
    t("Periods or ranges"),
    cuts,
    t("How many, or where new ones begin: 2015, 2020"),
  );
  const by = select([], () => {
    [cuts.value, cutting.hidden] = ["", !canCut()];
    onchange();
  });
  const canCut = () =>
    !["", "file", "folder", "type", "source", "authors", "speaker"].includes(by.value);

  function sync({ fields, files, facts }) {
    const places = files.length > 1 ? ["file", "folder"] : [];
    const names = [...new Set([...fields, ...places])].filter(
      (name) => ![...NOT_FOR_GROUPS, facts.field].includes(name),
    );
    const likely =
      (suggest && !by.length && ["year", "speaker", "file"].find((name) => names.includes(name))) ||
      "";
    setChoices(
      by,
      [["", none], ...names.map((name) => [name, fieldName(name)])],
      names.includes(by.value) ? by.value : likely,
    );
    cutting.hidden = !canCut();
  }

  const options = () => ({
    by: by.value || null,
    [by.value === "year" ? "periods" : "bins"]: cuts.value.trim() || null,
  });
  return Object.assign(box("", field(optionLabel("by"), by), cutting), { sync, options });
}

const filesPage = (place) => [
  titleBar(t("Files to download")),
  reportOffer(place),
  workbookOffer(place),
];

export function groupsScreen() {
  const exhibit = createExhibit();
  const extras = [["files", t("Files to download"), filesPage]];
  const grouping = groupingControls(show, t("Choose a field"), true);
  const kind = switcher(
    "segments",
    [
      ["crosstab", t("Crosstab")],
      ["compare", t("Networks and trends")],
    ],
    show,
  );

  function show() {
    const options = grouping.options();
    if (options.by) exhibit.show(kind.value, options, kind.value === "compare" ? extras : []);
    else
      exhibit.say(
        hint(
          t(
            "Choose the field that tells the groups apart. A single text can be cut into chapters under Data.",
          ),
        ),
      );
  }

  function refresh(study) {
    grouping.sync(study);
    show();
  }

  return {
    element: box(
      "screen split",
      box("side padded", kind, grouping, exhibit.list, exhibit.foot),
      exhibit.view,
    ),
    refresh,
  };
}
