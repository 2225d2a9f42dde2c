// Labels stand where the printed figure has them. Those that would collide wait for more zoom.

import { clamp } from "./dom.js";

// The layout leaves room for a font as narrow as Arial.
export const FONT =
  'Arial, "Liberation Sans", system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", ' +
  '"Carried CJK", "Carried Arabic", sans-serif';
const LEAST_FONT = 9.5;
const FOCUS_FONT = 13;
const MOST_FONT = 26;
const MOST_LABELS = 300;
export const LINE_HEIGHT = 1.15;

const ruler = document.createElement("canvas").getContext("2d");

// The width of a text, in em.
export function emsOf(text) {
  ruler.font = `100px ${FONT}`;
  return ruler.measureText(text).width / 100;
}

function labelBox(node, { x, y }, size) {
  node.ems ??= Math.max(...node.lines.map(emsOf));
  const [across, down] = [(node.ems * size) / 2, (size * LINE_HEIGHT * node.lines.length) / 2];
  return { left: x - across, right: x + across, top: y - down, bottom: y + down };
}

// What a node and its label cover, in the layout's units.
export function layoutBox(node) {
  const label = labelBox(node, node, node.font_size);
  return {
    left: Math.min(label.left, node.x - node.size),
    right: Math.max(label.right, node.x + node.size),
    top: Math.min(label.top, node.y - node.size),
    bottom: Math.max(label.bottom, node.y + node.size),
  };
}

export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
export const radiusOf = (node, camera) => Math.max(node.size * camera.ink, 1.5);

// The figure's own labels come first, then the others by rank. In focus, the order given holds.
export function placeLabels(some, camera, inFocus) {
  const others = camera.zoom > 1.2 ? some.filter((node) => !node.font_size) : [];
  const candidates = inFocus ? some : [...some.filter((node) => node.font_size), ...others];
  const placed = [];
  for (const node of candidates) {
    const point = camera.toScreen(node);
    if (!camera.sees(point)) continue;
    const size = clamp(node.font_size * camera.ink, inFocus ? FOCUS_FONT : LEAST_FONT, MOST_FONT);
    const box = labelBox(node, point, size);
    const inwards = Math.max(2 - box.left, 0) - Math.max(box.right + 2 - camera.width, 0);
    box.left += inwards;
    box.right += inwards;
    const room = node.font_size || inFocus ? 0 : 5;
    const wanted = {
      left: box.left - room - 1,
      right: box.right + room + 1,
      top: box.top - room,
      bottom: box.bottom + room,
    };
    if (placed.some((label) => overlap(label, wanted))) continue;
    if (placed.push(Object.assign(box, { node, size })) === MOST_LABELS) break;
  }
  return placed;
}
