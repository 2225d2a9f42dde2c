// The network view of the report and the workbench. Its styles are in page.css and explorer.css.
//
//   const view = mountNetwork(element, data, handlers);
//
// `data` is what `network_data` gives in Python, and sets the language; the toolbar keeps that in
// which it was mounted. Every handler is optional:
//   onSelect(item)     A node, an edge (with `source` and `target`) or null was chosen.
//   onMove(id, x, y)   A node was dragged to this place, in the units of the data.
//   details(item)      Elements for the panel of a node, edge or theme, in place of passages.
//   themeMap(theme)    Promises the data of a theme's own map, where `data` doesn't hold it.
//
// The view has update(data), select(id, otherId), isolate(number), open(number, subtheme),
// drawOn(canvas) and destroy().

import { figure } from "./dom.js";
import { ZOOM_STEP, watchGestures } from "./gestures.js";
import { markup } from "./markup.js";
import { Model, endsOf, isEdge } from "./model.js";
import { createPanel } from "./panel.js";
import { drawPicture, linksShown, savePicture } from "./picture.js";
import { watchSearch } from "./search.js";
import { createStage } from "./stage.js";
import { say, useWords } from "./words.js";

const PANEL_IN_SIGHT = 240;

export function mountNetwork(root, data, handlers = {}) {
  root.classList.add("explorer");
  useWords(data.words);
  root.innerHTML = markup();
  const part = (id) => root.querySelector(`#${id}`);
  const [canvas, slider] = [part("canvas"), part("strength")];
  const mounted = new AbortController();
  const model = new Model(data);
  const stage = createStage(canvas, model, mounted.signal);
  const announce = (text) => (part("status").textContent = text);
  const { details, themeMap } = handlers;
  const actions = { select, isolate, hover, dropped, announce, open, close, details, themeMap };
  const showPanel = createPanel(part("panel"), model, actions);

  function filtersChanged() {
    const { strengths, leastWeight } = model;
    const least = leastWeight ? `≥ ${figure(leastWeight)} · ` : "";
    slider.max = Math.max(strengths.length - 1, 0);
    slider.value = Math.max(strengths.indexOf(leastWeight), 0);
    part("links-shown").textContent = slider.ariaValueText = least + linksShown(model);
    part("release").hidden = !model.theme;
    part("release").textContent = model.opened ? say("Show all subthemes") : say("Show all themes");
    stage.repaint();
  }

  function setStrength(stop) {
    model.leastWeight = stop ? model.strengths[stop] : 0;
    if (model.selected && isEdge(model.selected) && !model.edgeShown(model.selected)) select(null);
    filtersChanged();
  }

  function hover(item) {
    if (item === model.hovered) return;
    model.hovered = item;
    canvas.classList.toggle("pointing", Boolean(item));
    stage.refresh();
  }

  function dropped(node) {
    stage.repaint();
    if (!model.opened) handlers.onMove?.(node.id, node.x, -node.y);
  }

  // On a phone the panel is below the network, and its heading may be off the screen either way.
  function scrollToPanel() {
    const { top, left } = part("panel").getBoundingClientRect();
    const isBelow = left < canvas.getBoundingClientRect().right - 1;
    if (isBelow && (top < 0 || top > innerHeight - PANEL_IN_SIGHT)) canvas.scrollIntoView();
  }

  // Whatever is chosen can be seen: the filters give way to it.
  function select(chosen, { reveal = false } = {}) {
    const item = chosen?.undrawn ? null : chosen;
    model.selected = item;
    model.otherTerm = chosen?.undrawn ? chosen : null;
    if (!item || !isEdge(item)) model.lastNode = item;
    else if (!model.lastNode?.edges.includes(item)) model.lastNode = item.source;
    if (item && !endsOf(item).every(model.nodeShown)) {
      model.theme = null;
      filtersChanged();
    }
    if (item && isEdge(item) && !model.edgeShown(item)) {
      setStrength(model.strengths.indexOf(item.weight));
    }
    if (item && reveal) stage.bringIntoView(item);
    hover(null);
    announce(showPanel());
    if (chosen) scrollToPanel();
    stage.refresh();
    handlers.onSelect?.(item);
  }

  function isolate(theme) {
    model.theme = theme;
    select(null);
    filtersChanged();
    stage.fit();
    if (theme) scrollToPanel();
  }

  // Shows a theme's own map, in which its subthemes are the themes.
  async function open(theme) {
    const map = theme.map ?? (await themeMap(theme));
    if (!map) return;
    const { excerpts, hasText, ofKeywords, texts, nodes } = data;
    const evidence = map.nodes.id.map((id) => nodes.evidence?.[nodes.id.indexOf(id)]);
    show({ ...map, excerpts, hasText, ofKeywords, texts, nodes: { ...map.nodes, evidence } }, theme);
    isolate(null);
  }

  function show(shown, opened = null) {
    if (opened !== model.opened) Object.assign(model, { opened, theme: null, leastWeight: 0 });
    model.load(shown);
    stage.camera = stage.camera.showing(model.nodes);
  }

  function close() {
    if (!model.opened) return;
    show(data);
    isolate(null);
  }

  slider.oninput = () => setStrength(slider.valueAsNumber);
  part("reset").onclick = () => {
    // Where the page keeps dragged places, they are no part of the view to reset.
    if (!handlers.onMove) for (const node of model.nodes) Object.assign(node, node.home);
    part("search").value = "";
    close();
    setStrength(0);
    isolate(null);
  };
  part("release").onclick = () => {
    isolate(null);
    canvas.focus({ preventScroll: true });
  };
  part("save").onclick = () => savePicture(model, stage.camera);
  part("zoom-in").onclick = () => stage.zoomBy(ZOOM_STEP);
  part("zoom-out").onclick = () => stage.zoomBy(1 / ZOOM_STEP);
  part("zoom-fit").onclick = stage.fit;
  root.onkeydown = ({ key }) => {
    if (key === "Escape" && (model.selected || model.otherTerm)) select(null);
    else if (key === "Escape" && model.theme) isolate(null);
    else if (key === "Escape") close();
  };
  watchGestures(stage, model, actions, mounted.signal);
  watchSearch(part("search"), part("matches"), model, actions);
  showPanel();
  filtersChanged();

  return {
    // Zoom, filters and what is chosen stay as they are, as far as they still apply.
    update(changed) {
      useWords(changed.words);
      const terms = ({ nodes, themes }) => JSON.stringify([nodes.id, nodes.community, themes.label]);
      const isSame = terms(changed) === terms(data);
      data = changed;
      if (model.opened) return isSame ? undefined : close();
      show(data);
      showPanel();
      filtersChanged();
    },
    select(id, otherId) {
      close();
      const found = model.find(id, otherId) ?? model.others.find((term) => term.id === id);
      select(found ?? null, { reveal: true });
    },
    isolate(number) {
      close();
      isolate(model.themeByNumber.get(number) ?? null);
    },
    async open(number, subtheme) {
      close();
      await open(model.themeByNumber.get(number));
      if (subtheme) isolate(model.themeByNumber.get(subtheme));
    },
    drawOn: (target) => drawPicture(target, model, stage.camera),
    destroy() {
      mounted.abort();
      root.onkeydown = null;
      root.classList.remove("explorer");
      root.replaceChildren();
    },
  };
}
