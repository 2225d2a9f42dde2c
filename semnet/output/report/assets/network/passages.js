// The passages behind a term or link, a few at first and more on request.

import { aside, button, element, isolated, passageFigure, subheading, whole } from "./dom.js";
import { say } from "./words.js";

const AT_FIRST = 5;
const AT_A_TIME = 50;

function passage([source, text, origin], marks) {
  const when = origin && [element("b", {}, isolated(origin)), " · "];
  return passageFigure(text, marks, [when, isolated(source)]);
}

export function passageList(data, evidence, ofWorks) {
  if (data.hasText === false) return null;
  if (data.excerpts === false) return aside(say("This report was made without excerpts."));
  if (!evidence) return aside(say("This report holds no passages for it."));
  const [total, held] = evidence;
  const kind = data.ofKeywords ? say("Records") : say("Passages");
  const title = subheading(ofWorks ? say("Works that both cite") : kind, " ");
  const list = element("div", {});
  const more = button("back more", () => show(AT_A_TIME).focus({ preventScroll: true }));
  const sampled = aside(
    say("This file holds {count}, drawn from all over the corpus.", { count: whole(held.length) }),
  );

  function show(count) {
    const next = held.slice(list.childElementCount, list.childElementCount + count);
    const added = next.map(([place, marks]) => passage(data.texts[place], marks));
    list.append(...added);
    const left = held.length - list.childElementCount;
    const shown = whole(list.childElementCount);
    title.lastChild.textContent = say("showing {shown} of {total}", { shown, total: whole(total) });
    more.textContent = say("Show {count} more", { count: Math.min(left, AT_A_TIME) });
    more.hidden = !left;
    sampled.hidden = left > 0 || held.length >= total;
    return added[0];
  }

  show(AT_FIRST);
  return [title, list, more, sampled];
}
