// Every table of the study.

import { box } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";

export function tablesScreen() {
  const exhibit = createExhibit({ kinds: ["table"] });
  const element = box("screen split", box("side padded", exhibit.list), exhibit.view);
  element.addEventListener("reveal", ({ detail }) => exhibit.choose(`table ${detail}`));
  return { element, refresh: () => exhibit.show("build") };
}
