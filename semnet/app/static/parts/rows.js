// A table of any length. The server searches and sorts, and rows arrive as they scroll into view.

import { t, whole } from "../words.js";
import { box, button, element, fill, hint, isolated } from "./elements.js";
import { linked } from "./links.js";

const PAGE = 100;
export const MOST_AT_ONCE = 2000;
const CONTROLS = "button, input";

function plainCell(value, name) {
  if (typeof value === "boolean") return value ? "✓" : "";
  if (typeof value !== "number") return value && isolated(String(value));
  // A column of a matrix is named after its term, which may be "year".
  if (value >= 1000 && /year|^start$|^end$/.test(name)) return String(Number(value.toFixed(1)));
  if (Number.isInteger(value)) return whole(value);
  return Math.abs(value) >= 1000 ? whole(Math.round(value)) : String(Number(value.toPrecision(3)));
}

// `load(query)` gives a page. `columns(page, all)` describes those to show, each with a `title`, and
// either the `name` of the server's column or a `cell(row)` or both; by default all are shown.
export function pagedTable({ label, load, columns, empty = () => t("Nothing here."), onload }) {
  const [head, body] = [element("thead"), element("tbody")];
  const foot = box("foot");
  const made = box("rows", element("table", { ariaLabel: label }, head, body), foot);
  made.tabIndex = 0;
  let [order, shown, total, turn, loading] = [{}, [], 0, 0, false];

  // A click is lost if its row is replaced between the press and the release.
  let released = null;
  made.onpointerdown = ({ target }) => {
    if (!target.closest(CONTROLS)) return;
    released = new Promise((done) => {
      for (const kind of ["pointerup", "pointercancel", "contextmenu"])
        addEventListener(kind, () => setTimeout(done), { once: true });
    });
  };

  function headCell(column, page) {
    const at = page.columns.indexOf(column.name);
    const cell = element("th", { scope: "col", className: column.className });
    if (at < 0) fill(cell, column.title);
    else {
      const isSorted = order.sort === at;
      const falling = isSorted ? !order.falling : page.numeric[at];
      const sort = () => {
        order = { sort: at, falling: falling || null };
        refresh();
      };
      if (isSorted) cell.ariaSort = order.falling ? "descending" : "ascending";
      cell.append(button(column.title, sort, "", { title: column.about ?? "" }));
    }
    return cell;
  }

  function bodyRows(page) {
    return page.rows.map((values) => {
      const row = Object.fromEntries(page.columns.map((name, at) => [name, values[at]]));
      const cells = shown.map(({ cell, name, at, className }) =>
        element("td", { className }, cell ? cell(row) : plainCell(values[at], name)),
      );
      return element("tr", {}, cells);
    });
  }

  function describe(page) {
    const all = page.columns.map((name, at) => {
      const [title, about] = page.headings?.[at] ?? [];
      return { name, title: title || name, about, at };
    });
    return (columns?.(page, all) ?? all).map((column) => {
      const at = column.at ?? page.columns.indexOf(column.name);
      return { at, className: page.numeric[at] ? "number" : "", ...column };
    });
  }

  async function fetchPage(start, count, show) {
    const mine = (turn += 1);
    [loading, made.ariaBusy] = [true, "true"];
    const page = await load({ ...order, start, count }).catch((error) => ({ error }));
    await released;
    if (mine !== turn) return;
    [loading, made.ariaBusy, total] = [false, "false", page.total ?? 0];
    if (page.error) {
      body.replaceChildren();
      return fill(foot, hint(linked(page.error.message)));
    }
    show(page);
    const wider = page.moreColumns && t("The file has {n} more columns.", { n: page.moreColumns });
    fill(foot, !total && hint(empty()), wider && hint(wider));
    onload?.(page);
  }

  // With `inPlace`, the scroll position and the keyboard's place stay.
  function refresh(inPlace = false) {
    const count = inPlace ? Math.min(Math.max(body.rows.length, PAGE), MOST_AT_ONCE) : PAGE;
    return fetchPage(0, count, (page) => {
      const focus = [...made.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
      shown = describe(page);
      fill(head, element("tr", {}, shown.map((column) => headCell(column, page))));
      fill(body, bodyRows(page));
      if (!inPlace) made.scrollTop = 0;
      if (focus >= 0)
        (made.querySelectorAll(CONTROLS)[focus] ?? made).focus({ preventScroll: true });
    });
  }

  made.onscroll = () => {
    const isNearEnd = made.scrollTop + 2 * made.clientHeight > made.scrollHeight;
    if (isNearEnd && !loading && body.rows.length < total) {
      fetchPage(body.rows.length, PAGE, (page) => body.append(...bodyRows(page)));
    }
  };
  body.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const cell = step && event.target.closest("td");
    const next = cell && body.rows[cell.parentNode.sectionRowIndex + step]?.cells[cell.cellIndex];
    if (!next?.querySelector(CONTROLS)) return;
    event.preventDefault();
    next.querySelector(CONTROLS).focus();
  };
  const reset = () => {
    order = {};
    return refresh();
  };
  return Object.assign(made, { refresh, reset });
}
