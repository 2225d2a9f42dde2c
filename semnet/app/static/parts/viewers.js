// One figure or one table of an exhibit, with its downloads. `place` is its path and query.

import { download, fetchFile, read, store } from "../store.js";
import { t, tableTitle } from "../words.js";
import { box, button, element, fill, folded, hint, pair, searchBox } from "./elements.js";
import { problem } from "./links.js";
import { pagedTable } from "./rows.js";
import { figureTitle } from "./titles.js";

const PIXELS_A_CM = 96 / 2.54;

export function downloadButton(label, { path, query }, name) {
  const save = () => download(`${path}/files/${name}`, query, `${store.study.name}-${name}`);
  return button(label, save);
}

export const offer = (title, about, ...buttons) =>
  box("offer", box("", element("b", {}, title), hint(about)), box("buttons", buttons));

export const reportOffer = (place) =>
  offer(
    t("Report"),
    t("One page with the interactive map, the figures and the methods. It opens in any browser."),
    downloadButton("HTML", place, "report.html"),
  );

export const draftOffer = (place) =>
  offer(
    t("Draft of a paper"),
    t("The methods, findings, figures, tables and references, to edit in Word."),
    downloadButton("Word", place, "study.docx"),
  );

export const workbookOffer = (place) =>
  offer(
    t("All tables"),
    t("One workbook with a sheet for each."),
    downloadButton("Excel", place, "study.xlsx"),
  );

function downloads(place, name, formats) {
  const each = formats.map((format) =>
    downloadButton(format.toUpperCase(), place, `${name}.${format}`),
  );
  const made = box("buttons joined", element("span", {}, t("Download")), each);
  return Object.assign(made, { role: "group", ariaLabel: t("Download") });
}

export const titleBar = (title, ...rest) => box("titlebar", element("h2", {}, title), rest);

// At its printed size if the user has set a width, and otherwise fitted to the window.
export function figureViewer(place, name, caption) {
  const [title, sheet] = [figureTitle(name), box("sheet", hint(t("Drawing the figure")))];
  const isTrueSize = Boolean(store.study.options.width);
  const show = (blob) => {
    const image = element("img", { src: URL.createObjectURL(blob), alt: title });
    image.onload = () => {
      const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
        (side / PIXELS_A_CM).toFixed(1),
      );
      image.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
      size.textContent = t("{width} × {height} cm in print", { width, height });
    };
    sheet.classList.toggle("fitted", !isTrueSize);
    fill(sheet, image);
  };
  const size = element("small");
  const zoom = button(t("Printed size"), () => {
    zoom.ariaPressed = String(!sheet.classList.toggle("fitted"));
  });
  zoom.ariaPressed = String(isTrueSize);
  sheet.tabIndex = 0;
  fetchFile(`${place.path}/files/${name}.svg`, place.query).then(show, (error) =>
    fill(sheet, problem(error.message)),
  );
  const formats = downloads(place, name, ["png", "svg", "pdf", "tiff", "eps"]);
  return [titleBar(title, size, zoom, formats), sheet, caption && hint(caption)];
}

// `columns` is as for `pagedTable`.
export function tableViewer(place, name, columns) {
  const [title, extent] = [tableTitle(name), element("small")];
  const search = searchBox(t("Search the table"), () => table.refresh());
  const load = (page) =>
    read(`${place.path}/rows/${name}`, { ...place.query, ...page, search: search.value });
  const glossary = element("dl", { className: "pairs", tabIndex: 0 });
  function onload({ total, headings, meanings }) {
    extent.textContent = t("{n} row|{n} rows", { n: total });
    const explained = [...headings, ...meanings].filter(([, about]) => about);
    fill(glossary, explained.map(pair));
  }
  const table = pagedTable({ label: title, load, columns, onload });
  table.classList.add("framed", "raw");
  table.refresh();
  const bar = titleBar(title, extent, search, downloads(place, name, ["csv", "xlsx"]));
  return [bar, table, folded(t("What the columns mean"), glossary)];
}
