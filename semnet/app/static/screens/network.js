// The map of a user's own network, which has no terms to clean and no passages.

import { mountNetwork } from "../../report/network/view.js";
import { nameTheme } from "../map/actions.js";
import { settingsPane } from "../map/settings.js";
import { box, button, chip, cross, fill, heading, isolated } from "../parts/elements.js";
import { noteList } from "../parts/links.js";
import { edit, store } from "../store.js";
import { t } from "../words.js";

function details(item) {
  if ("source" in item || item.community === 0) return box("");
  const exclude = () =>
    edit("options", { changes: { exclude: [...store.study.options.exclude, item.id] } });
  const action =
    "nodes" in item
      ? button(t("Name this theme"), () => nameTheme(item))
      : button(t("Drop"), exclude);
  return box("buttons edits", action);
}

function droppedChip(name) {
  const restore = () => edit("take_back", { name: "exclude", firsts: [name] });
  return chip(isolated(name), cross(t("Bring {name} back", { name }), restore));
}

export function networkScreen() {
  const [root, foot, settings] = [box(""), box("padded"), settingsPane()];
  let view = null;

  async function onMove(term, x, y) {
    if (!(await edit("move", { term, x, y }))) view.update(store.study.network);
  }

  function refresh(study) {
    view ??= mountNetwork(root, study.network, { details, onMove });
    view.update(study.network);
    settings.refresh(study);
    const dropped = study.options.exclude.map(droppedChip);
    fill(
      foot,
      dropped.length > 0 && [heading(t("Dropped")), box("chips", dropped)],
      heading(t("What was read")),
      noteList(study.notes),
    );
  }

  const screen = box(
    "screen split map",
    box("side", box("", settings.element, foot)),
    box("board", root),
  );
  return { element: screen, refresh, destroy: () => view?.destroy() };
}
