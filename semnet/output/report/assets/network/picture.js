// The present view with a legend, for saving and printing.

import { Camera } from "./camera.js";
import { clamp, figure, saveAs, whole } from "./dom.js";
import { INK, PAPER, drawFocus, drawPart, penFor, traceNode } from "./drawing.js";
import { FONT, emsOf } from "./labels.js";
import { counted, say, verdictName, withAside } from "./words.js";

const PICTURE_PIXELS = 3000;
const LEAST_PICTURE_WIDTH = 900;
const LEGEND = { size: 13, row: 22, margin: 22 };

export function linksShown({ edges, edgeShown }) {
  const shown = whole(edges.filter(edgeShown).length);
  return say("{shown} of the {links} drawn", { shown, links: counted(edges.length, "link") });
}

// What sizes and widths mean, and what the reader's choices leave out.
function notesOf(model) {
  const { data, leastWeight, theme } = model;
  const filters = [
    theme && say("one theme only"),
    leastWeight && say("links of {weight} or more", { weight: figure(leastWeight) }),
  ].filter((filter) => filter);
  const key = say("Area: {size}. Width: {measure}.", { size: data.sizedBy, measure: data.measure });
  const shown = { filters: filters.join(say(", and ")), links: linksShown(model) };
  return filters.length ? [key, say("Shown: {filters} ({links}).", shown)] : [key];
}

function legendOf(model, width) {
  const listed = model.theme ? [model.theme] : model.themes.filter((t) => t.badge || !t.community);
  // The isolates keep a verdict behind a right-to-left name.
  const entries = listed.map(({ community, label, verdict, color, shape }) => ({
    text: withAside(`${community || ""}  \u2068${label}\u2069`.trim(), verdict && verdictName(verdict)),
    color,
    shape,
  }));
  const unlisted = model.theme ? 0 : model.themes.length - listed.length;
  const more = say("and {themes}", { themes: counted(unlisted, "smaller theme") });
  if (unlisted) entries.push({ text: more, shape: [] });
  const longest = Math.max(...entries.map(({ text }) => emsOf(text)));
  const room = width - 2 * LEGEND.margin;
  const columns = clamp(Math.floor(room / (longest * LEGEND.size + 36)), 1, 4);
  const rows = Math.ceil(entries.length / columns);
  return { entries, step: room / columns, rows, notes: notesOf(model) };
}

function drawLegend(pen, { entries, step, rows, notes }, top) {
  Object.assign(pen, { font: `${LEGEND.size}px ${FONT}`, textAlign: "left", direction: "ltr" });
  entries.forEach(({ text, color, shape }, index) => {
    const x = LEGEND.margin + Math.floor(index / rows) * step;
    const y = top + ((index % rows) + 0.5) * LEGEND.row;
    pen.fillStyle = color ?? PAPER;
    traceNode(pen, { x: x + 6, y }, 6, shape);
    pen.fill();
    pen.fillStyle = INK;
    pen.fillText(text, x + 18, y, step - 24);
  });
  notes.forEach((note, row) => {
    pen.fillText(note, LEGEND.margin, top + (rows + row + 0.8) * LEGEND.row);
  });
}

// The whole network gets a picture of its own shape, and a part of it that of the window.
function pictureCamera(camera) {
  const width = Math.max(camera.width, LEAST_PICTURE_WIDTH);
  if (camera.zoom > 1.01) return camera.resized(width, (width * camera.height) / camera.width);
  const { shape } = camera.framing(camera.nodes);
  const height = LEAST_PICTURE_WIDTH * clamp(shape, 0.4, 1.2);
  return new Camera(camera.nodes, LEAST_PICTURE_WIDTH, height);
}

export function drawPicture(target, model, screenCamera) {
  const camera = pictureCamera(screenCamera);
  const { width, height } = camera;
  const legend = legendOf(model, width);
  const below = (legend.rows + legend.notes.length) * LEGEND.row + LEGEND.margin;
  const pen = penFor(target, width, height + below, PICTURE_PIXELS / width);
  drawPart(pen, camera, model.shownPart());
  if (model.selected) drawFocus(pen, camera, model.surroundings(model.selected));
  pen.fillStyle = PAPER;
  pen.fillRect(0, height, width, below + 1);
  drawLegend(pen, legend, height);
  return target;
}

export function savePicture(model, camera) {
  const picture = drawPicture(document.createElement("canvas"), model, camera);
  picture.toBlob((blob) => saveAs(blob, "network-view.png"));
}
