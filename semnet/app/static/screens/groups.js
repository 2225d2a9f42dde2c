// Terms by group as a crosstab, or each group's or period's network side by side.

import { box, element, field, fill, hint, switcher } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";
import { draftOffer, reportOffer, titleBar, workbookOffer } from "../parts/viewers.js";
import { fieldName, optionLabel, t } from "../words.js";

const NOT_FOR_GROUPS = ["title", "abstract", "keywords", "index_keywords", "references", "doi", "id"];

// `none` is what no grouping is called. With `suggest`, a likely field is chosen at first.
export function groupingControls(onchange, none, suggest = false) {
  const cuts = element("input", { type: "text", name: "periods", placeholder: t("Automatic"), onchange });
  const cutting = field(
    optionLabel("periods"),
    cuts,
    t("How many, or where new ones begin: 2015, 2020"),
  );
  const by = element("select", { name: "by" });
  let numeric = [];
  const showCutting = () => (cutting.hidden = !numeric.includes(by.value));
  by.onchange = () => {
    cuts.value = "";
    showCutting();
    onchange();
  };

  function sync({ fieldUses, files, facts }) {
    const places = files.length > 1 ? ["file", "folder"].map((name) => ({ name, groups: true })) : [];
    const fields = [...places, ...fieldUses].filter(
      ({ name }) => ![...NOT_FOR_GROUPS, facts.field].includes(name),
    );
    const [usable, others] = [true, false].map((kind) =>
      fields.filter(({ groups }) => groups === kind).map(({ name }) => name),
    );
    const likely = suggest && !by.length && ["year", "speaker", "file"].find((name) => usable.includes(name));
    const value = [...usable, ...others].includes(by.value) ? by.value : likely || "";
    const option = (name) => element("option", { value: name }, name ? fieldName(name) : none);
    const rest = element("optgroup", { label: t("Fields that hardly make groups") }, others.map(option));
    fill(by, ["", ...usable].map(option), others.length > 0 && rest);
    by.value = value;
    numeric = fields.filter((one) => one.numeric || /date|日期|时间/i.test(one.name)).map(({ name }) => name);
    showCutting();
  }

  const options = () => ({
    by: by.value || null,
    [by.value === "year" ? "periods" : "bins"]: cuts.value.trim() || null,
  });
  return Object.assign(box("", field(optionLabel("by"), by), cutting), { sync, options });
}

const filesPage = (place) => [
  titleBar(t("Files to download")),
  draftOffer(place),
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
