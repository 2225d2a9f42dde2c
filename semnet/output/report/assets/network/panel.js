// The panel beside the network: the themes, one theme's terms, or a term or link with its evidence.

import { aside, button, directionOf, element, figure, isolated, percent } from "./dom.js";
import { present, subheading, swatch, whole } from "./dom.js";
import { isEdge, otherEnd } from "./model.js";
import { passageList } from "./passages.js";
import { profileOf } from "./profile.js";
import { counted, countedDocuments, say, verdictName, withAside } from "./words.js";

const LINKS_AT_FIRST = 5;

const heading = (...children) => element("h2", { tabIndex: -1 }, children);
const themeSwatch = (theme) => swatch(theme.color, theme.community || "");
const known = (value) => value !== null && value !== undefined;

function badge({ verdict }) {
  return verdict && element("span", { className: `verdict ${verdict}` }, verdictName(verdict));
}

function facts(...pairs) {
  const rows = pairs
    .filter((pair) => pair)
    .map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", {}, rows);
}

const recordFacts = (item, data) => [
  known(item.mean) && [data.meanName, figure(item.mean)],
  known(item.mean_year) && [say("Mean year"), item.mean_year.toFixed(1)],
  known(item.citations) && [say("Mean citations"), figure(item.citations)],
];

// Gives a function that shows what is chosen now, and returns its heading.
export function createPanel(panel, model, actions) {
  const { select, isolate, hover, open, close, details, themeMap } = actions;
  const pick = (item) => () => select(item, { reveal: true });
  const chip = (node) => pointable(button("chip", pick(node), isolated(node.label)), node);
  const passages = (item) =>
    details?.(item) ?? passageList(model.data, item.evidence, isEdge(item) && model.data.linksByWorks);

  const overviewName = () => (model.opened ? isolated(model.opened.label) : say("All themes"));

  function themeButton(theme) {
    const name = element("span", { className: "name" }, isolated(theme.label));
    return button("row", () => isolate(theme), themeSwatch(theme), name, badge(theme));
  }

  function pointable(made, item) {
    made.onpointerenter = () => hover(model.nodeShown(item.source ?? item) ? item : null);
    made.onpointerleave = () => hover(null);
    return made;
  }

  function overviewPanel() {
    const hint =
      model.data.excerpts === false || model.data.hasText === false
        ? say("Choose a theme to see it alone, or a term or link for its figures.")
        : say("Choose a theme to see it alone, or a term or link for the passages behind it.");
    if (!model.opened) return [heading(say("Themes")), aside(hint), model.themes.map(themeButton)];
    return [
      button("back", close, "← ", say("All themes")),
      heading(isolated(model.opened.label)),
      aside(say("Its subthemes, with the links in this theme's own documents.")),
      model.themes.map(themeButton),
    ];
  }

  function themePanel(theme) {
    const size = theme.passages
      ? counted(theme.passages, "passage")
      : known(theme.documents) && countedDocuments(theme.documents, model.data);
    const shuffled = known(theme.chance) && { value: theme.chance.toFixed(2) };
    const opens = theme.map || (themeMap && theme.documents && !model.opened);
    const count = whole(theme.nodes.length);
    return [
      button("back", () => isolate(null), "← ", overviewName()),
      heading(theme.subtheme && `${theme.subtheme} `, isolated(theme.label)),
      facts(
        size && [say("Size"), withAside(size, known(theme.share) && percent(theme.share))],
        theme.verdict && [say("Stability"), [badge(theme), ` ${theme.stability}`]],
        shuffled && [say("By chance"), say("{value} in shuffled data", shuffled)],
        ...recordFacts(theme, model.data),
      ),
      opens && button("action", () => open(theme), say("Open its subthemes")),
      profileOf(theme),
      details?.(theme),
      subheading(say("Terms"), say("{count}, most central first", { count })),
      element("div", { className: "chips", dir: directionOf(theme.label) }, theme.nodes.map(chip)),
    ];
  }

  function linkList(node) {
    if (!node.edges.length) return aside(say("None of its links is strong enough to be drawn."));
    const row = (edge) => {
      const other = otherEnd(edge, node);
      const arrow = model.data.directed && (other === edge.target ? "→ " : "← ");
      const name = element("span", { className: "name" }, arrow, isolated(other.label));
      const weight = element("small", {}, figure(edge.weight));
      return pointable(button("row link", pick(edge), swatch(other.color), name, weight), edge);
    };
    const rest = node.edges.slice(LINKS_AT_FIRST);
    const unfold = () => {
      const rows = rest.map(row);
      more.replaceWith(...rows);
      rows[0].focus();
    };
    const more = button("back", unfold, say("Show {count} more", { count: rest.length }));
    return [
      subheading(say("Links"), say("{count}, strongest first", { count: whole(node.edges.length) })),
      node.edges.slice(0, LINKS_AT_FIRST).map(row),
      rest.length > 0 && more,
    ];
  }

  function nodePanel(node) {
    const ranks = [...new Set([node.rank_low, node.rank_high])].join("–");
    const range = known(node.rank_low) && say("{ranks} in resamples", { ranks });
    const times = known(node.frequency) && counted(node.frequency, "time");
    const documents = known(node.documents) && countedDocuments(node.documents, model.data);
    const stays = node.community && known(node.stability) && { share: percent(node.stability) };
    const occurs = documents ? say("{times} in {documents}", { times, documents }) : times;
    return [
      heading(isolated(node.label)),
      themeButton(node.theme),
      facts(
        times && [say("Occurs"), occurs],
        [say("Rank"), withAside(String(node.rank ?? node.index + 1), range)],
        stays && [say("In its theme"), say("{share} of resamples", stays)],
        ...recordFacts(node, model.data),
      ),
      profileOf(node),
      linkList(node),
      passages(node),
    ];
  }

  function otherTermPanel(term) {
    const words = ` ${term.label.toLowerCase()} `;
    const spaced = (label) => (/\p{Script=Han}/u.test(label) ? label : ` ${label} `);
    const parts = model.nodes.filter((node) => words.includes(spaced(node.label.toLowerCase())));
    return [
      heading(isolated(term.label)),
      aside(say("This term is in a table of the report, and is not drawn in the network.")),
      term.evidence && facts([say("Occurs"), counted(term.evidence[0], "time")]),
      parts.length > 0 && [
        subheading(say("Its parts in the network")),
        element("div", { className: "chips" }, parts.map(chip)),
      ],
      profileOf(term),
      passages(term),
    ];
  }

  function edgePanel(edge) {
    const end = (node) => button("term", pick(node), isolated(node.label));
    const title = heading(end(edge.source), model.data.directed ? " → " : " – ", end(edge.target));
    title.dir = edge.source.direction;
    if (model.data.directed && title.dir === "rtl") title.childNodes[1].replaceWith(" ← ");
    const chance = known(edge.expected) && say("{count} by chance", { count: figure(edge.expected) });
    const weighed = { weight: figure(edge.weight), measure: model.data.measure };
    const kept = known(edge.support) && { share: percent(edge.support) };
    return [
      title,
      facts(
        known(edge.count) && [say("Together"), withAside(counted(edge.count, "time"), chance)],
        [say("Strength"), say("{weight}, by {measure}", weighed)],
        kept && [say("Support"), say("kept in {share} of resamples", kept)],
      ),
      passages(edge),
    ];
  }

  function content() {
    const { selected, otherTerm, theme, lastNode } = model;
    if (!selected && !otherTerm) return theme ? themePanel(theme) : overviewPanel();
    if (selected && isEdge(selected)) {
      return [button("back", pick(lastNode), "← ", isolated(lastNode.label)), edgePanel(selected)];
    }
    return [
      button("back", () => select(null), "← ", theme ? say("This theme") : overviewName()),
      selected ? nodePanel(selected) : otherTermPanel(otherTerm),
    ];
  }

  return function showPanel() {
    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren(...present(content()));
    panel.scrollTop = 0;
    const title = panel.querySelector("h2");
    if (hadFocus) title.focus({ preventScroll: true });
    return title.textContent;
  };
}
