// What a command gives for the study: a list of its figures and tables, and the chosen one.

import { read } from "../store.js";
import { t, tableTitle } from "../words.js";
import { box, button, commandBox, fill, folded, heading, hint, switcher } from "./elements.js";
import { noteList, problem } from "./links.js";
import { working } from "./messages.js";
import { figureTitle } from "./titles.js";
import { figureViewer, tableViewer } from "./viewers.js";

// `kinds` says which to list, and `chosen` which to show first. `columns` is for its tables.
export function createExhibit({ kinds = ["figure", "table"], chosen = "", columns, onshow } = {}) {
  const [list, view, foot] = [box(""), box("viewer"), box("")];
  let turn = 0;

  function present(place, found, command, extras) {
    const pages = new Map(extras.map(([key, , make]) => [key, () => make(place)]));
    const open = (key) => fill(view, pages.get((chosen = key))());
    const menu = switcher("menu", [], open);
    const add = (kind, title, names, titleOf, make) => {
      if (!kinds.includes(kind) || !names.length) return;
      menu.append(heading(title));
      for (const name of names) {
        pages.set(`${kind} ${name}`, () => make(name));
        menu.add(`${kind} ${name}`, titleOf(name));
      }
    };
    const figure = (name) => figureViewer(place, name, found.captions[name]);
    add("figure", t("Figures"), found.figures, figureTitle, figure);
    const tables = Object.keys(found.tables).filter((name) => found.tables[name]);
    add("table", t("Tables"), tables, tableTitle, (name) => tableViewer(place, name, columns));
    if (extras.length) menu.append(heading(t("For the paper")));
    for (const [key, title] of extras) menu.add(key, title);
    const hadFocus = list.contains(document.activeElement);
    fill(list, menu);
    const asCommand = command !== "build" && folded(t("As a command"), commandBox(found.command));
    fill(foot, noteList(found.notes), asCommand);
    menu.choose(pages.has(chosen) ? chosen : menu.querySelector("button")?.value);
    onshow?.(place);
    if (!pages.size) return fill(view, box("sheet", hint(t("Nothing here."))));
    open(menu.value);
    if (hadFocus) menu.querySelector("[aria-pressed=true]").focus();
  }

  // `extras` are further pages, each a key, a title and what makes its view.
  async function show(command, options = {}, extras = []) {
    const mine = (turn += 1);
    const place = { path: `exhibits/${command}`, query: { options: JSON.stringify(options) } };
    fill(view, box("sheet", hint(t("Working"))));
    const found = await working(read(place.path, place.query)).catch((error) => ({ error }));
    if (mine !== turn) return;
    if (!found.error) return present(place, found, command, extras);
    const { cancelled, message } = found.error;
    const again = button(t("Try again"), () => show(command, options, extras));
    if (cancelled) fill(view, box("sheet", box("", hint(t("Cancelled.")), again)));
    else say(problem(message));
  }

  function say(content) {
    turn += 1;
    onshow?.(null);
    fill(list);
    fill(foot);
    fill(view, box("sheet", content));
  }

  function choose(key) {
    chosen = key;
    list.querySelector(`[value="${key}"]`)?.click();
  }

  return { list, view, foot, show, say, choose };
}
