// The passages behind a term, link or theme, and the record that each comes from.

import { edit, read, store } from "../store.js";
import { documents, fieldName, t } from "../words.js";
import { showDialog } from "./dialogs.js";
import { box, button, directionOf, element, fill, hint, isolated, link } from "./elements.js";
import { pair, passageFigure } from "./elements.js";
import { linked } from "./links.js";
import { showFailure, working } from "./messages.js";

function passage({ document, title, text, marks }, isWork) {
  const source = isWork ? isolated(document) : link(isolated(title || document), () => showRecord(document));
  return passageFigure(text, marks, source, [...text]);
}

// `about` has a term, perhaps with another, or a theme's number. `name` says it in words.
export function passageList(about, name) {
  const [extent, list] = [element("small"), box("")];
  const more = button(t("More passages"), load, "action wide", { hidden: true });
  const records = link("", () => showRecords({ about, name }), { hidden: true });
  // Two journals are linked by works that both cite, which are no records of the study.
  const isOfWorks = Boolean(about.other) && store.study.options.items === "sources";
  let next = 0;

  async function load() {
    more.disabled = true;
    try {
      const page = await read("passages", { ...about, start: next });
      ({ next } = page);
      list.append(...page.passages.map((one) => passage(one, isOfWorks)));
      extent.textContent = t("{shown} of {n}", { shown: next, n: page.total });
      const theirs = about.theme ? t("See its records") : documents(store.study, page.documents);
      Object.assign(records, {
        textContent: `${theirs} →`,
        hidden: !page.total || Boolean(about.concepts) || isOfWorks,
      });
      Object.assign(more, { disabled: false, hidden: next >= page.total });
    } catch (error) {
      fill(list, hint(linked(error.message)));
    }
  }

  load();
  const title = isOfWorks ? t("Works that both cite") : t("Passages");
  return box("evidence", element("h3", {}, title, extent), records, list, more);
}

// `which` has `about` and `name`, or a `kind` of the menu of records.
export function showRecords(which) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dispatchEvent(new CustomEvent("show-records", { detail: which }));
}

export async function showRecord(id, canLeaveOut = true) {
  const found = await working(read("record", { id })).catch(showFailure);
  if (!found) return;
  const { title, ...fields } = found.fields;
  const facts = Object.entries({ document: id, ...fields }).filter(
    ([name, value]) => value && value !== "." && (name !== "file" || value !== id),
  );
  const rest = title && found.text.startsWith(title) ? found.text.slice(title.length) : found.text;
  const text = element("div", { className: "reading", dir: directionOf(found.text) }, rest.trimStart());
  let { next } = found;
  const readOn = async () => {
    const page = await read("record", { id, start: next }).catch(showFailure);
    if (!page) return;
    text.append(page.text);
    more.hidden = !(next = page.next);
  };
  const more = button(t("Read on"), readOn, "action wide", { hidden: !next });
  const leaveOut = () => {
    dialog.close();
    edit("leave_out", { documents: [id] });
  };
  const pairs = facts.map(([name, value]) => pair([fieldName(name), isolated(value)]));
  const actions = canLeaveOut && box("buttons", button(t("Leave this record out"), leaveOut));
  const content = [element("dl", { className: "pairs" }, pairs), actions, text, more];
  const dialog = showDialog(title || id, content, "broad");
}
