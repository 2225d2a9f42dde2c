// Every record that was read. Each can be read, left out and brought back.

import {
  box,
  checkbox,
  cross,
  element,
  fill,
  isolated,
  link,
  searchBox,
  swatch,
} from "../parts/elements.js";
import { showRecord } from "../parts/evidence.js";
import { pagedTable } from "../parts/rows.js";
import { titleBar } from "../parts/viewers.js";
import { edit, read, store } from "../store.js";
import { documents, fieldName, t } from "../words.js";
import { createScreening } from "./screening.js";

const REASONS = new Map(
  Object.entries({
    duplicate: t("Duplicate"),
    unparsed: t("Could not be parsed"),
    screened: t("Fails a condition"),
    dropped: t("Left out by you"),
    "no keywords": t("No keywords"),
    "no text": t("No text"),
  }),
);
export const reasonInWords = (reason) => REASONS.get(reason) ?? reason;

function useBox({ document, title, reason }) {
  const toggle = async ({ target }) => {
    const done = await (target.checked
      ? edit("take_back", { name: "drop_records", firsts: [document] })
      : edit("leave_out", { documents: [document] }));
    if (!done) target.checked = !target.checked;
  };
  return element("input", {
    type: "checkbox",
    checked: !reason,
    disabled: Boolean(reason) && reason !== "dropped",
    ariaLabel: t("Use {title}", { title }),
    onchange: toggle,
  });
}

function titleCell({ document, title, authors, source, reason }) {
  const isReadable = !["duplicate", "unparsed"].includes(reason);
  const name = isReadable
    ? link(isolated(title), () => showRecord(document, !reason))
    : isolated(title);
  const origin = [authors?.split(";")[0], source].filter(Boolean).join(" · ");
  return box(
    reason ? "record out" : "record",
    name,
    origin && element("small", {}, isolated(origin)),
  );
}

function themeCell({ theme, reason, detail }) {
  if (reason) return box("record", reasonInWords(reason), detail && element("small", {}, detail));
  const { themes } = store.study.network;
  const at = themes.community.indexOf(theme);
  return at >= 0 && box("themed", swatch(themes.color[at], theme), isolated(themes.label[at]));
}

function columns() {
  const known = ["year", "type", "citations"].filter((name) => store.study.fields.includes(name));
  return [
    { title: t("Use"), cell: useBox, className: "narrow" },
    { name: "title", title: t("Title"), cell: titleCell, className: "broadest" },
    ...known.map((name) => ({ name, title: fieldName(name) })),
    { name: "theme", title: t("Theme"), cell: themeCell, className: "theme-column" },
  ];
}

export function recordsScreen() {
  let limit = null;
  const [extent, limiter, screening] = [element("small"), box("limiter"), createScreening()];
  const search = searchBox(t("Search the records"), () => table.refresh());
  const leftOut = checkbox(t("Only those left out"), { onchange: () => table.refresh() });
  const load = (page) =>
    read("rows/records", {
      ...page,
      ...limit?.about,
      search: search.value,
      left_out: leftOut.input.checked || null,
    });
  const onload = ({ total }) => (extent.textContent = documents(store.study, total));
  const table = pagedTable({
    label: t("Records"),
    load,
    columns,
    onload,
    empty: t("No record matches."),
  });
  table.classList.add("framed");

  function limitTo(chosen) {
    limit = chosen;
    [search.value, leftOut.input.checked] = ["", false];
    const lift = cross(t("Show all records"), () => limitTo(null));
    fill(limiter, limit && element("span", { className: "chip" }, isolated(limit.name), lift));
    table.reset();
  }

  function refresh(study) {
    screening.sync(study);
    table.refresh(true);
  }

  const bar = titleBar(t("Records"), limiter, extent, leftOut, search);
  return { element: box("screen split", screening, box("viewer", bar, table)), refresh, limitTo };
}
