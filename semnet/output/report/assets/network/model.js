// The network, and what the reader has chosen to see of it.

import { directionOf } from "./dom.js";

// Terms that belong to no theme stand in this one.
const SHARED = { community: 0, color: "#d4d7dc", shade: "#78828f" };

function rowsOf(columns) {
  const names = Object.keys(columns);
  const cells = (index) => names.map((name) => [name, columns[name][index]]);
  return columns[names[0]].map((_, index) => ({ index, ...Object.fromEntries(cells(index)) }));
}

// The data has y upwards, and a screen downwards.
const flipped = ([x, y]) => ({ x, y: -y });

export const isEdge = (item) => "source" in item;
export const otherEnd = (edge, node) => (edge.source === node ? edge.target : edge.source);
export const endsOf = (item) => (isEdge(item) ? [item.source, item.target] : [item]);

export class Model {
  selected = null; // a node or an edge
  otherTerm = null; // a chosen term that is in a table, and not in the network
  lastNode = null; // the node whose links are being read
  hovered = null;
  dragged = null;
  theme = null; // the one theme that is shown alone
  opened = null; // the theme whose own map this is
  leastWeight = 0;

  constructor(data) {
    this.load(data);
  }

  // What was chosen stays chosen, if the new data still has it.
  load(data) {
    const [nodes, edges, themes] = [data.nodes, data.edges, data.themes].map(rowsOf);
    if (nodes.some((node) => !node.community)) {
      const label = data.themeless[0].toUpperCase() + data.themeless.slice(1);
      themes.push({ ...SHARED, label, documents: null, chance: null, shape: [], rim: [] });
    }
    const themeByNumber = new Map(themes.map((theme) => [theme.community, theme]));
    for (const theme of themes) {
      const [shape, rim] = [theme.shape.map(flipped), theme.rim.map(flipped)];
      Object.assign(theme, { nodes: [], shape, rim, badge: theme.badge && flipped(theme.badge) });
    }
    for (const node of nodes) {
      node.home = flipped([node.x, node.y]);
      Object.assign(node, node.home, { direction: directionOf(node.label), edges: [] });
      node.theme = themeByNumber.get(node.community);
      node.theme.nodes.push(node);
    }
    for (const edge of edges) {
      Object.assign(edge, { source: nodes[edge.source], target: nodes[edge.target] });
      edge.source.edges.push(edge);
      edge.target.edges.push(edge);
    }
    // The slider's stops, weakest first. Links of equal weight come and go together.
    const strengths = [...new Set(edges.map((edge) => edge.weight))].sort((a, b) => a - b);
    if (data.measure !== this.data?.measure) this.leastWeight = 0;
    this.leastWeight &&= strengths.find((weight) => weight >= this.leastWeight) ?? 0;
    Object.assign(this, { data, nodes, edges, themes, themeByNumber, strengths });
    this.others = data.others ? rowsOf(data.others).map((term) => ({ ...term, undrawn: true })) : [];
    this.nodeById = new Map(nodes.map((node) => [node.id, node]));
    this.selected &&= this.find(...endsOf(this.selected).map((node) => node.id));
    this.lastNode &&= this.find(this.lastNode.id);
    this.theme &&= this.heirOf(this.theme);
    if (this.selected && !endsOf(this.selected).every(this.nodeShown)) this.theme = null;
    this.hovered = this.dragged = this.otherTerm = null;
  }

  // The node with this id, or the edge between the two; null if there is none.
  find(id, otherId) {
    const node = this.nodeById.get(id) ?? null;
    if (!node || otherId === undefined) return node;
    const links = node.edges.filter((edge) => otherEnd(edge, node).id === otherId);
    return links.find((edge) => edge.source === node) ?? links[0] ?? null;
  }

  heirOf(former) {
    const ids = new Set(former.nodes.map((node) => node.id));
    const kept = this.themes.map((theme) => theme.nodes.filter((node) => ids.has(node.id)).length);
    const most = Math.max(...kept);
    return most ? this.themes[kept.indexOf(most)] : null;
  }

  nodeShown = (node) => !this.theme || node.theme === this.theme;
  edgeShown = (edge) =>
    edge.weight >= this.leastWeight && this.nodeShown(edge.source) && this.nodeShown(edge.target);

  shownPart() {
    const themes = this.theme ? [this.theme] : this.themes;
    const [nodes, edges] = [this.nodes.filter(this.nodeShown), this.edges.filter(this.edgeShown)];
    return { themes, nodes, edges, directed: this.data.directed };
  }

  // An edge with its ends, or a node (first) with its links and neighbours.
  surroundings(item) {
    const edges = isEdge(item) ? [item] : item.edges.filter(this.edgeShown);
    const nodes = [...new Set([...endsOf(item), ...edges.flatMap(endsOf)])];
    return { item, nodes, edges, directed: this.data.directed };
  }
}
