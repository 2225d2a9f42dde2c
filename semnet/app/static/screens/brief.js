// A report's main topics, each with a sentence and its place, to take away as a Word file.

import { box, button, chip, element, field, fill, heading, hint } from "../parts/elements.js";
import { isolated, link, passageFigure, select } from "../parts/elements.js";
import { showRecord } from "../parts/evidence.js";
import { problem } from "../parts/links.js";
import { working } from "../parts/messages.js";
import { downloadButton, titleBar } from "../parts/viewers.js";
import { fetchFile, read, store } from "../store.js";
import { t } from "../words.js";

function topicItem({ topic, keywords, share, sentence, document, place }) {
  const size = element("small", {}, t("{n}% of the text", { n: Math.round(100 * share) }));
  const source = store.study.options.excerpts && link(isolated(place), () => showRecord(document));
  const name = element("h3", {}, isolated(topic), size);
  return element("li", {}, name, hint(isolated(keywords)), sentence && passageFigure(sentence, [], source));
}

export function briefScreen() {
  const [body, files] = [box("scrolling"), box("buttons")];
  const top = select([3, 5, 10, 15, 20].map((n) => [n, String(n)]), show);
  top.value = 10;
  let turn = 0;

  async function show() {
    const [mine, place] = [(turn += 1), { path: "brief", query: { top: top.value } }];
    fill(files);
    fill(body, hint(t("Working")));
    const brief = await working(read("brief", place.query)).catch((error) => ({ error }));
    if (mine !== turn) return;
    if (brief.error?.cancelled) return fill(body, button(t("Try again"), show));
    if (brief.error) return fill(body, problem(brief.error.message));
    const word = downloadButton(t("Download as Word"), place, "brief.docx");
    word.classList.add("primary");
    fill(
      files,
      word,
      downloadButton("Excel", place, "brief.xlsx"),
      downloadButton("PNG", place, "topics.png"),
    );
    const picture = element("img", { alt: brief.caption, hidden: true });
    const keywords = box("chips", brief.keywords.map((word) => chip(isolated(word))));
    const halves = [
      box("", heading(t("Topics")), element("ol", {}, brief.topics.map(topicItem))),
      box("", heading(t("Keywords")), keywords, picture, hint(brief.caption)),
    ];
    fill(body, box("briefing", halves));
    const draw = (blob) =>
      Object.assign(picture, { src: URL.createObjectURL(blob), hidden: false });
    fetchFile("brief/files/topics.svg", place.query).then(draw, () => picture.remove());
  }

  body.tabIndex = 0;
  const bar = titleBar(t("Brief"), element("small"), field(t("Most topics"), top), files);
  return { element: box("screen viewer", bar, body), refresh: show };
}
